"""Sokoban collections as people publish them."""

import json
import re
from random import Random

import pytest

import levelsmith
from levelsmith.formats.sokoban.document import SokobanDocument
from levelsmith.tasks import linter
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source
from tests.support import EXAMPLES, loaded, rules, run, shared

ONE = "#####\n#@$.#\n#####\n"
TWO = "######\n#@$ .#\n######\n"
LOST = "#######\n#@$$..#\n#######\n"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("#####/#$ .#/# @ #/#####", ["dead-box"]),
        ("#######/#@$$..#/#######", ["unplayable"]),
        ("######/#@$$.#/######", ["box-count"]),
        ("######/#+$*.#/######", ["box-count"]),
        ("#####/# $.#/#####", ["missing-start"]),
        ("######/#@$.@#/######", ["tile-count"]),
        ("######/#@$.x#/######", ["unknown-tile"]),
        ("# ###/#@$.#/#####", ["open-border"]),
        ("5#|#@$.#|5#//6#|#$@-.#|6#", ["dead-box"]),
        ("5#|#@$.#|5(#|", ["syntax-error"]),
        ("5#|#@$.#|5#)", ["syntax-error"]),
        ("5#|#@$.#2|5#", ["syntax-error"]),
        ("5#|#@$.0-#|5#", ["syntax-error"]),
        ("5#/#@$x#/5#", ["unknown-tile"]),
        ("999(999(999#))", ["too-large"]),
        ("9999(#|)9999#", ["too-large"]),
        ("9" * 5000 + "#", ["too-large"]),
        ("only words", ["syntax-error"]),
        ("#####/#@$.#/#####//###/#.#/#$#/#@#/###", ["duplicate-room"]),
        ("  ####/###-_#/#@$._#/######", []),
        ("####/#@*#/####", ["unplayable"]),
        ("#######/#@    #/#  *  #/#     #/#######", []),
        ("*####/#@$.#/#####", []),
        ("#####/#@$.#/##x##", ["unknown-tile"]),
        ("#####/#@$.#/#####x/Author: A", ["unknown-tile"]),
        ("#####/#@$.#/#xxx#", ["unknown-tile"]),
        ("##x##/#@$.#/#####", ["unknown-tile"]),
        ("#####/#@$.#/#####/  $", ["box-count"]),
        ("######/#Pb B#/#    #/######", []),
        ("#####/#@$.#/#####//#####/#pb.#/#####", ["duplicate-room"]),
        ("5#|#pb.#|5#", []),
        ("#####/#@$.#/#####//###/# #/###", ["missing-start"]),
    ],
)
def test_the_rules(rows, expected):
    assert rules(rows.replace("/", "\n"), "sokoban") == expected


PACKED = [
    "2-5#|3#3-#|#@2-$-#|#.$2-.#|7#",
    "2-5#2-/3#3-#/#p2-b-#/#.b2-.#|/7#",
    "--#####/2(#)#3(-)#/#@--$-#/#.$2-.#/3(2(#))#",
]
UNPACKED = "--#####\n###---#\n#@--$-#\n#.$--.#\n#######"


@pytest.mark.parametrize("rows", PACKED)
def test_a_run_length_board_is_the_board_in_full(folder, rows):
    folder({"packed.txt": "; Bay\n" + rows.replace("/", "\n"), "full.txt": f"; Bay\n{UNPACKED}"})
    packed, full = (levelsmith.load(name).generate() for name in ("packed.txt", "full.txt"))
    assert ["".join(row).rstrip("- ") for row in packed.cells] == UNPACKED.split()
    assert (packed.name, packed.playable, packed.metrics["pushes"]) == ("Bay", True, full.metrics["pushes"])


def test_any_board_reads_the_same_with_its_runs_counted():
    random = Random(0)
    for _ in range(200):
        inner = ["".join(random.choices("##---$.*@", k=random.randint(1, 12))) for _ in range(3)]
        rows = ["--###", *(f"#{row}#" for row in inner), "####"]
        counted = (re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", row) for row in rows)
        text = "".join(row + random.choice(["|", "\n", "|\r\n"]) for row in counted)
        assert [each.text.rows for each in SokobanDocument(Source("a.sok", text)).maps()] == [rows], text


def test_the_editor_finds_the_cells_of_a_run():
    text = "2(3(#-)#)|#@$.#|5#"
    editor = SokobanDocument(Source("a.sok", text)).editor
    assert editor.hover(text.index("$")).title == "$ = box"
    ends = [offset for token in editor.tokens() for offset in (token.start, token.end)]
    assert ends == sorted(ends) != []


def test_a_stroke_writes_only_its_run_length_board_in_full():
    text = "; A\r\n6#|#@$-.#|6#\r\n\r\n; B\r\n5#|#@$.#|5#\r\n"
    document = SokobanDocument(Source("a.sok", text))
    painter = document.painter(document.generate(0))
    assert painter.paint({(0, 0): "#"}) == []
    painted = apply_edits(text, painter.paint({(2, 1): "-", (3, 1): "$"}))
    assert painted == text.replace("6#|#@$-.#|6#", "######\r\n#@-$.#\r\n######")


def test_an_open_border_is_only_a_warning():
    [finding] = levelsmith.parse("# ###\n#@$.#\n#####", "sokoban").check()
    assert finding.severity == "warning"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"; 1\n\n{ONE}\n; 2\n\n{TWO}", ["1", "2"]),
        (f"My set\nby me\n\nFirst\n{ONE}Second\n{TWO}", ["First", "Second"]),
        (f"{ONE}Title: First\nAuthor: A\n\n{TWO}Title: Second\n", ["First", "Second"]),
        (f"# Level 1\n{ONE}// Level 2\n{TWO}", ["Level 1", "Level 2"]),
        (f"{ONE}\n{TWO}", ["level #1", "level #2"]),
        (f"Title: First\nAuthor: A\n{ONE}\nTitle: Second\n\n{TWO}", ["First", "Second"]),
        (f"Title: Set\n\n{ONE}\nTitle: First\n\n{TWO}\nTitle: Second", ["First", "Second"]),
        (f"; 1\n'Gate'\n\n{ONE}\nTwo lines\nof notes\n\n{TWO}", ["'Gate'", "level #2"]),
        (f"Easy: one\n{ONE}Solution\nR\n\n:: remark\n{TWO}", ["Easy: one", "level #2"]),
        (f"## A\n{ONE}-----\n\n#########\n\n### 12 ###\n{TWO}", ["A", "12"]),
        (f"##########\n# My set #\n##########\n\n; 1\n{ONE}#2\n{TWO}", ["1", "2"]),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_other_line_is_a_title_or_a_comment(text, names, newline):
    text = text.replace("\n", newline)
    assert loaded(text, "sokoban").document.names == names
    assert rules(text, "sokoban") == []


@pytest.mark.parametrize(
    ("name", "titles", "heights"),
    [
        ("banner", ["1"], [3]),
        ("empty-row", ["Two parts"], [7]),
        ("letters3", ["one", "two"], [3, 5]),
        ("title-after-blank", ["First", "Second", "Third"], [3, 3, 3]),
        ("no-title", ["", "", ""], [3, 3, 3]),
    ],
)
def test_the_forms_that_sok_describes(name, titles, heights):
    document = loaded(shared(f"corpus/faults/sokoban/{name}.sok").read_text(), "sokoban").document
    assert document.titles == titles
    assert [len(each.rows) for each in document.maps() if each.is_readable] == heights


SLC = """<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels>
  <Title>Склад</Title>
  <LevelCollection Copyright="Zoë">
    <Level Id="Push &amp; go" Width="6" Height="4">
      <L> ####</L>
      <L>##  #</L>
      <L>#@$ .#</L>
      <L><![CDATA[######]]></L>
    </Level>
    <Level Id="Typo"><L>#####</L><L>#@$x#</L><L>#####</L></Level>
    <Level Id="Nothing"/>
  </LevelCollection>
</SokobanLevels>
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_slc_file_is_read_with_positions(folder, newline):
    folder({"set.slc": SLC.replace("\n", newline).encode()})
    file = levelsmith.load("set.slc", level="Push & go")
    assert file.generate().details["moves"] == "RR"
    found = [(each.rule, each.start.line, each.start.column) for each in file.check()]
    assert found == [("unknown-tile", 11, 40), ("syntax-error", 12, 5)]


def test_broken_xml_is_one_error_at_its_place():
    [found] = levelsmith.parse(SLC.replace("##  #</L>", "##  #"), "sokoban").check()
    assert (found.rule, found.start.line) == ("syntax-error", 10)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "shift_jis", "utf-16"])
def test_text_outside_the_boards_may_be_in_any_encoding(tmp_path, encoding):
    (path := tmp_path / "set.SOK").write_bytes(f"; Уровень\n{ONE}\n; Склад\n{TWO}".encode(encoding))
    assert run("check", path, "--strict").code == 0
    assert run("route", path, "--level", 2, "--moves", "RR").code == 0


def test_a_txt_is_claimed_only_when_it_is_named(tmp_path):
    (tmp_path / "set.txt").write_text(f"A set\n\n{LOST}")
    (tmp_path / "other.txt").write_text("#####\n#@..#\n#####\n")
    assert run("check", tmp_path).code == 0
    assert "unplayable" in run("check", tmp_path / "set.txt").out
    other = run("check", tmp_path / "other.txt")
    assert (other.code, "init" in other.err) == (2, True)
    (tmp_path / "levelsmith.toml").write_text('[files]\n"set.txt" = "sokoban"\n')
    assert run("check", tmp_path).code == 1


def test_a_broken_level_blocks_no_other(tmp_path):
    (path := tmp_path / "set.xsb").write_text(f"{ONE.replace('$', 'x')}\n; Good\n{TWO}")
    assert run("generate", path).code == 1
    level = json.loads(run("generate", path, "--level", "good", "--output-format", "json").out)
    assert (level["metrics"]["pushes"], level["details"]["moves"]) == (2, "RR")


def test_ignoring_two_rules_skips_the_search(monkeypatch):
    monkeypatch.delattr("levelsmith.play.solver.Solver.can_win")
    assert run("check", EXAMPLES / "sokoban", "--ignore", "unplayable,undecided").code == 0


def test_workers_find_what_one_process_does(monkeypatch, eager_pool):
    def found(floor, jobs):
        """Another spelling of the floor keeps the levels from being remembered."""
        text = "\n".join(
            ["#####\n#$ .#\n# @ #\n#####\n", TWO, LOST.replace("@", "@  #\n#  #"), "# ##\n#@*#\n####"]
        )
        done = []
        selection = linter.Selection(jobs=jobs, levels_done=lambda *told: done.append(told))
        violations = linter.check(loaded(text.replace(" ", floor), "sokoban"), selection)
        return violations, done

    alone, _ = found("-", 1)
    here, check_level = [], SokobanDocument.check_level
    monkeypatch.setattr(
        SokobanDocument,
        "check_level",
        lambda self, n, context: here.append(n) or check_level(self, n, context),
    )
    assert found("_", None) == (alone, [(1, 4), (2, 4), (3, 4), (4, 4)])
    assert here == [0]
    assert len(alone) > 2


def test_an_edit_leaves_the_verdicts_of_other_levels_standing():
    slow = "#######\n#@ .  #\n##$$  #\n## $  #\n#   ..#\n#######\n"
    assert linter.check(loaded(f"{ONE}\n{slow}", "sokoban"), sampling=False) == []
    [before] = linter.check(loaded(f"{ONE}\n{slow}", "sokoban"))
    [after] = linter.check(loaded(f"{TWO}\n{slow}", "sokoban"), sampling=False)
    assert (after.rule.name, after.finding.span.start) == ("unplayable", before.finding.span.start + 3)
