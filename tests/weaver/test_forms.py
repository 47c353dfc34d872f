"""One world gives the same levels and findings in every form."""

import csv
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Color, PatternFill

import levelsmith
from levelsmith.formats.weaver.tables import TabFile
from tests.support import needs, run
from tests.weaver.worlds import (
    as_files,
    as_text,
    as_workbook,
    book_of,
    brief,
    example_world,
    findings,
    level,
    saved,
)

FLAWED = {
    "lvl01": [["", "", "", ""], ["", "S", " 1 ", "NPC1"], ["", "2", "", "lvl9"], ["", "lvl2", "1", "npc07"]],
    "Level 2": [["s", "1.0", "s"], ["", "", ""], ["p" * 51, "", "2"]],
    "3": [["1", "npc02"]],
    "lvl04": [["The cellar", ""], ["s", "ncp01"]],
    "NPCs": [
        ["Who says what", "", "", ""],
        ["", "", "", ""],
        ["Text", "notes", "ID", "Name"],
        ['Well, "well"; well,\n\nwell, well, well.', "a, b", "npc01", "Zoë"],
        ["Two\nlines", "", "2", "Bo"],
        ["Again", "", "02", "Bob"],
        ["Idle", "", "4", "Cy"],
        ["Lost", "", "five", "Di"],
    ],
    "Colors": [["level", "first", "second"], ["1", "#E07A5F", "f2cc8f"], ["lvl02", "#abc", "teal"]],
}
FLAWS = [
    ("3!A1", "missing-start"),
    ("3!A1", "unreachable-level"),
    ("Colors!C3", "invalid-value"),
    ("Level 2!A3", "too-many-plants"),
    ("Level 2!C1", "duplicate-start"),
    ("Level 2!C3", "unreachable-item"),
    ("NPCs!C6", "duplicate-id"),
    ("NPCs!C7", "unused-npc"),
    ("NPCs!C8", "invalid-value"),
    ("lvl01!D3", "unknown-level"),
    ("lvl01!D4", "unknown-npc"),
    ("lvl01!D4", "unreachable-item"),
    ("lvl04!A1", "unknown-tile"),
    ("lvl04!A2", "unreachable-level"),
    ("lvl04!B2", "unknown-tile"),
]


def padded(world):
    return {tab: [row + [""] * 20 for row in rows] + [[""] * 26] * 1200 for tab, rows in world.items()}


def with_ends(world, end):
    return {name: data.replace(b"\r\n", b"\n").replace(b"\n", end) for name, data in as_files(world).items()}


FORMS = {
    "comma": as_files,
    "semicolon": lambda world: as_files(world, separator=";", encoding="cp1252"),
    "tsv": lambda world: as_files(world, "{}.weaver.tsv", "\t"),
    "unicode text": lambda world: as_files(world, "{}.WEAVER.TSV.txt", "\t", "utf-16"),
    "bom, all quoted": lambda world: as_files(world, encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "declared": lambda world: {
        name: b"sep=;\r\n" + data for name, data in as_files(world, separator=";").items()
    },
    "lone cr": lambda world: with_ends(world, b"\r"),
    "cr cr lf": lambda world: with_ends(world, b"\r\r\n"),
    "trailing blanks": lambda world: with_ends(world, b" \t\n"),
    "trailing rows and columns": lambda world: as_files(padded(world)),
    "workbook": lambda world: {"world.weaver.xlsx": as_workbook(world)},
}


def outcome(place, levels):
    some_file = max(
        place.iterdir(), key=lambda path: "lvl04" in path.name
    )  # Its errors block no other level.
    found = findings(place, "--ignore", "guessed-encoding")
    said = sorted((each["cell"], each["rule"], each["severity"], each["message"]) for each in found)
    return said, [level(some_file, "--level", name) for name in levels]


def written(folder, name, files):
    return folder({f"{name}/{file}": data for file, data in files.items()}) / name


@pytest.mark.parametrize("form", FORMS)
def test_a_flawed_world_has_the_same_findings_and_levels(folder, form):
    place, plain = written(folder, "form", FORMS[form](FLAWED)), written(folder, "plain", as_files(FLAWED))
    assert brief(place, "--ignore", "guessed-encoding") == FLAWS
    assert outcome(place, "123") == outcome(plain, "123")


@pytest.mark.parametrize("form", FORMS)
def test_the_example_is_the_same(folder, form):
    world = example_world()
    said, levels = outcome(written(folder, "form", FORMS[form](world)), "123")
    assert said == []
    assert levels == outcome(written(folder, "plain", as_files(world)), "123")[1]


@pytest.mark.libreoffice
def test_a_workbook_saved_again_by_libreoffice_is_the_same(folder):
    soffice = needs(shutil.which("soffice"), "LibreOffice")
    book = book_of(example_world())
    book["lvl01"]["D1"] = "=3-2"
    book["lvl01"]["C1"] = '=REPT("p",2)'
    book["lvl01"]["A1"] = '=IF(1,"","s")'
    book["colours"]["B2"] = None
    book["colours"]["B2"].fill = PatternFill("solid", fgColor="E0906A")
    tinted = book_of({"lvl01": [["s"]], "colours": [["1"]]})
    tinted["colours"]["B1"].fill = PatternFill("solid", fgColor=Color(theme=4, tint=0.4))
    top = folder(
        {"a.weaver.xlsx": as_workbook(FLAWED), "b.weaver.xlsx": saved(book), "c.weaver.xlsx": saved(tinted)}
    )
    profile = f"-env:UserInstallation={(top / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", "again"]
    subprocess.run(
        [*command, *(f"{name}.weaver.xlsx" for name in "abc")], check=True, capture_output=True, timeout=180
    )

    for name, world in (("a", FLAWED), ("b", example_world())):
        again = written(folder, name, {"w.weaver.xlsx": (top / f"again/{name}.weaver.xlsx").read_bytes()})
        assert outcome(again, "123") == outcome(written(folder, f"plain-{name}", as_files(world)), "123")
    ours, theirs = (level(path)["details"]["colors"][0] for path in ("c.weaver.xlsx", "again/c.weaver.xlsx"))
    assert list(bytes.fromhex(ours[1:])) == pytest.approx(list(bytes.fromhex(theirs[1:])), abs=1)


@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("tsv", "\t")])
def test_googles_file_names_make_a_world_of_each_title(folder, suffix, separator):
    files = as_files(example_world(), "Tides - part 2 - {}." + suffix, separator)
    others = {
        "Other - lvl01.csv": "s,npc01",
        "Tides - part 2 - budget.csv": "a,b\n1,2",
        "Tides - part 2 - 2024.csv": "a,b",
    }
    folder(files | others)
    assert [(each["file"], each["rule"]) for each in findings(".")] == [("Other - lvl01.csv", "unknown-npc")]
    assert "Checked 6 files" in run("check").err
    first = level(f"Tides - part 2 - npcs.{suffix}")
    assert (first["name"], first["details"]["npcs"][0]["name"]) == ("lvl01", "Bobbin")


def test_files_named_only_by_their_tabs_are_a_world(folder):
    folder(as_files(example_world(), "{}.csv"))
    assert findings(".") == []
    assert level("lvl02.csv")["details"]["colors"][0] == "#5b8fc7"


@pytest.mark.parametrize(
    ("name", "text", "claimed"),
    [
        ("cave.csv", "s,1,1,1,1\n1,2,p,pp,oops", True),
        ("cave.csv", "s,1,1,1\n1,2,p,pp,oops", False),
        ("cave.TSV", "1\tS", True),
        ("Game - lvl02.csv", "1,1,oops", True),
        ("survey.csv", "1,2,1\n2,2,1", False),
        ("Survey - 2024.csv", "1,2,1\n2,2,1", False),
        ("Results - level 1.csv", "name,score\nAda,1", False),
        ("sizes.csv", "size,stock\ns,1\nm,2\nl,1", False),
        ("messages.csv", "id,name,text\n1,Ada,Hello", False),
        ("Quest - npcs.csv", "name,health\nAda,3", False),
        ("Paint - colors.csv", "name,hex\nred,#ff0000", False),
        ("README.md", "s,1,1", False),
        ("notes.txt", "s,1,1", False),
        ("empty.csv", "", False),
    ],
)
def test_only_a_sheet_of_the_game_is_claimed(folder, name, text, claimed):
    folder({name: text})
    assert ("Checked 1 file" in run("check").err) == claimed


def test_a_plain_workbook_is_read_only_when_it_is_named_and_holds_a_level(folder):
    folder(
        {"game.xlsx": as_workbook({"Sheet1": [["s", "1"]]}), "budget.xlsx": as_workbook({"1": [["a", "2"]]})}
    )
    assert "found no level file" in run("check").err
    assert level("game.xlsx")["name"] == "Sheet1"
    assert "cannot tell the format" in run("check", "budget.xlsx").err


def test_blank_lines_at_the_top_move_the_names_of_cells_but_not_the_level(folder):
    folder({"a/lvl01.weaver.csv": "s,lvl09", "b/lvl01.weaver.csv": "\n \r\ns,lvl09"})
    assert level("a/lvl01.weaver.csv")["cells"] == level("b/lvl01.weaver.csv")["cells"]
    assert brief("b") == [("lvl01!B3", "unknown-level")]


def test_a_decimal_comma_is_not_a_separator():
    assert levelsmith.parse("1,0;s;2,00E+00\n", "weaver").generate().cells[1] == ["#", "1", "s", "2", "#"]


def test_speech_that_opens_with_a_quotation_is_read_as_google_writes_it_in_tsv(folder):
    folder(
        {"lvl01.weaver.csv": "s,npc01", "npcs.weaver.tsv": 'id\tname\ttext\n1\tAda\t"Hello," I said, twice'}
    )
    assert level("npcs.weaver.tsv")["details"]["npcs"][0]["text"] == '"Hello," I said, twice'


@pytest.mark.parametrize(("gap", "height"), [(999, 1003), (5000, 5004)])
@pytest.mark.parametrize("form", ["comma", "workbook"])
def test_reading_goes_on_after_any_number_of_empty_rows(folder, form, gap, height):
    place = folder(FORMS[form]({"lvl01": [["s"], *[[]] * gap, ["1"]]}))
    assert level(next(place.iterdir()))["height"] == height


@given(
    st.lists(st.lists(st.text('s1,;\t"\n\r é', max_size=5), max_size=4), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back_with_each_cell_in_its_place(rows, separator, quoting):
    rows = [["first"], *rows]
    sheet = TabFile("x.csv", f"sep={separator}\n" + as_text(rows, separator, quoting=quoting))
    expected = [
        ((x, y), value.strip()) for y, row in enumerate(rows) for x, value in enumerate(row) if value.strip()
    ]
    assert list(sheet.table.filled()) == expected
    for at, value in expected:
        span = sheet.place(*at)
        assert next(csv.reader([sheet.read(span)], delimiter=separator))[0].strip() == value
        assert {sheet.locate(offset) for offset in range(span.start, span.end + 1)} == {at}
