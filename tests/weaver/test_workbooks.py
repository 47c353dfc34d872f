"""What only a workbook has: fills, formulas, dates, and many ways to be unreadable."""

import datetime
import io
import re
import subprocess
import sys
import zipfile
from random import Random

import pytest
from openpyxl.chart import BarChart
from openpyxl.styles import Color, PatternFill

from tests.support import EXAMPLES, run
from tests.weaver.worlds import as_workbook, book_of, brief, example_world, findings, level, repacked, saved

BOOK = "world.weaver.xlsx"
FIRST_TAB = "xl/worksheets/sheet1.xml"
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)
SMALL = as_workbook({"lvl01": [["s", "1"], ["2", "pp"]]})


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_line_and_column_are_the_row_and_column(folder):
    folder({BOOK: as_workbook({"lvl01": [["s"], [], ["1", "x"]]})})
    [found] = findings(BOOK)
    assert (found["file"], found["cell"], found["fix"]) == (BOOK, "lvl01!B3", None)
    assert (found["start"], found["end"]) == ({"line": 3, "column": 2}, {"line": 3, "column": 3})


def test_the_lowest_level_is_first_and_level_picks_another(folder):
    tabs = {"Notes": [["to do"]], "lvl10": [["s"]], "Level 2": [["s", "lvl10"]], "Cave": [["s", "2"]]}
    book = book_of(tabs)
    book.create_chartsheet("1").add_chart(BarChart())
    folder({BOOK: saved(book)})
    assert findings(BOOK) == []
    assert level(BOOK)["name"] == "Level 2"
    picked = [level(BOOK, "--level", name)["name"] for name in ("LVL10", "10", "lvl02", "cave")]
    assert picked == ["lvl10", "lvl10", "Level 2", "Cave"]
    refused = run("generate", BOOK, "--level", "Notes")
    assert refused.code == 2
    assert "it has Level 2, lvl10 and Cave" in refused.err


def test_a_mistake_blocks_only_the_level_of_its_tab(folder):
    folder(
        {BOOK: as_workbook({"lvl01": [["s", "lvl02"]], "lvl02": [["s", "x"]], "colours": [["1", "teal"]]})}
    )
    assert level(BOOK)["playable"]
    blocked = run("generate", BOOK, "--level", "lvl02")
    assert (blocked.code, re.findall(r"\[(.+)\]", blocked.err)) == (1, ["unknown-tile"])


def test_a_workbook_without_a_level(folder):
    folder({BOOK: as_workbook({"Sheet1": [["to do"]], "npcs": [["id", "name", "text"], ["1", "A", "B"]]})})
    assert brief(BOOK) == [(None, "no-levels")]
    assert run("generate", BOOK).code == 1


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        (Color(rgb="FFE07A5F"), "#e07a5f"),
        (Color(indexed=10), "#ff0000"),
        (Color(theme=0), "#ffffff"),
        (Color(theme=1), "#000000"),
        (Color(theme=4), "#4f81bd"),
        (Color(theme=4, tint=0.4), "#95b3d7"),
        (Color(theme=0, tint=-0.25), "#bfbfbf"),
    ],
)
def test_a_fill_is_a_colour_unless_the_cell_has_one_in_writing(folder, colour, expected):
    book = book_of({"lvl01": [["s"]], "colours": [["level"], ["1", "", "#123456"]]})
    for cell in ("B1", "A2", "B2", "C2", "E2"):
        book["colours"][cell].fill = PatternFill("solid", fgColor=colour)
    folder({BOOK: saved(book)})
    assert findings(BOOK) == []
    assert level(BOOK)["details"]["colors"] == [expected, "#123456", expected]


def test_a_formula_counts_as_its_stored_value(folder):
    data = as_workbook({"lvl01": [["s", "=3-1"]]})
    stored = repacked(data, FIRST_TAB, lambda xml: re.sub(b"<v ?/>|<v></v>", b"<v>2</v>", xml))
    folder({BOOK: stored, "new.weaver.xlsx": data})
    assert level(BOOK)["cells"][1] == ["#", "s", "2", "#"]
    assert "has no stored value" in findings("new.weaver.xlsx")[0]["message"]


@pytest.mark.parametrize(
    "value", [datetime.date(2024, 1, 2), datetime.datetime(2024, 1, 2, 3), datetime.time(1, 2)]
)
def test_a_date_is_named_as_one(folder, value):
    folder({BOOK: as_workbook({"lvl01": [["s", value]]})})
    assert "turned this cell into a date" in findings(BOOK)[0]["message"]


def test_formatting_and_a_wrong_stated_size_change_nothing(folder):
    rows = b"".join(b'<row r="%d" s="0"><c r="XFD%d" s="0"/></row>' % (y, y) for y in range(3, 3000))

    def format_rows(xml):
        return xml.replace(b"</sheetData>", rows + b"</sheetData>").replace(b'ref="A1:B2"', b'ref="A1"')

    folder({BOOK: repacked(SMALL, FIRST_TAB, format_rows), "plain.weaver.xlsx": SMALL})
    assert level(BOOK) == level("plain.weaver.xlsx")


def test_xml_with_prefixes_is_read(folder):
    def prefixed(xml):
        return re.sub(b"<(/?)(?=[a-z])", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")

    folder({BOOK: repacked(SMALL, FIRST_TAB, prefixed), "plain.weaver.xlsx": SMALL})
    assert level(BOOK) == level("plain.weaver.xlsx")


UNREADABLE = {
    "cut short": (SMALL[: len(SMALL) // 2], "damaged"),
    "broken tab": (repacked(SMALL, FIRST_TAB, lambda xml: xml[:-90]), "damaged"),
    "entities": (repacked(SMALL, FIRST_TAB, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml), "damaged"),
    "another zip": (zipped({"a.txt": "a"}), "damaged"),
    "noise": (b"\x00\x01\x02\xff" * 9, "not a workbook"),
    "encrypted": (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "old": (COMPOUND_FILE + "Workbook".encode("utf-16-le"), "old .xls"),
    "opendocument": (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument"),
    "text": (b"s,1,1", "holds text"),
    "empty": (b"", "empty"),
}


@pytest.mark.parametrize("name", [BOOK, "world.xlsx", "world.xls"])
@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_workbook_gets_one_error_that_says_why(folder, case, name):
    data, cause = UNREADABLE[case]
    folder({name: data})
    [found] = findings(name)
    assert found["rule"] == "syntax-error"
    assert cause in found["message"]
    blocked = run("generate", name, "--level", "1")
    assert blocked.code == 1
    assert cause in blocked.err


def test_random_damage_never_raises(folder):
    data, random = as_workbook(example_world()), Random(5)
    for _ in range(40):
        start = random.randrange(len(data))
        folder({BOOK: data[:start] + random.randbytes(3) + data[start + 3 :]})
        assert {each["rule"] for each in findings(BOOK)} <= {"syntax-error", "too-large"}


def test_a_workbook_that_unpacks_past_the_limit_is_refused(folder):
    folder({BOOK: zipped({"big.xml": bytes(128 * 2**20 + 1)})})
    [found] = findings(BOOK)
    assert found["rule"] == "too-large"
    assert "128 MB" in found["message"]


@pytest.mark.parametrize(("tab", "expected"), [("lvl02", [("lvl02!A1", "too-large")]), ("Sales", [])])
def test_a_tab_past_the_limit_is_refused_unless_it_is_ignored(folder, tab, expected):
    rows = (b"<row>" + b"<c><v>7</v></c>" * 1000 + b"</row>") * 1001
    data = as_workbook({tab: [["7"]], "lvl01": [["s"]]})
    folder(
        {BOOK: repacked(data, FIRST_TAB, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))}
    )
    assert brief(BOOK) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["1", "1"], ["2", "pp"]], [("Beach!A1", "missing-start")]),
        ([["s", "1", "1", "wet"]], [("Beach!D1", "unknown-tile")]),
        ([["1", "sand"], ["2", "waves"]], []),
    ],
)
def test_a_level_with_a_mistake_is_not_taken_for_notes(folder, rows, expected):
    folder({BOOK: as_workbook({"lvl01": [["s"]], "Beach": rows})})
    assert brief(BOOK) == expected


def test_csv_files_do_not_import_openpyxl():
    code = "import sys, levelsmith; levelsmith.load(sys.argv[1]).check(); print('openpyxl' in sys.modules)"
    path = EXAMPLES / "weaver/lvl01.weaver.csv"
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True).strip() == "False"
