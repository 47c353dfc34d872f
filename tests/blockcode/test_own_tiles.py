"""These tests are about programs with a `Format`: how they are read, judged and written."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelsmith
from levelsmith.cli.snippet import snippet
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.render.styled import plain
from levelsmith.tasks import linter
from tests.blockcode.games import CAVE, TABLES, findings, loaded, made, program
from tests.support import run


@pytest.mark.parametrize("word", ["spikes", "SPIKES", '"Spikes"', '"^"', "^"])
def test_a_tile_is_its_name_or_its_spelling(word):
    assert made(program("@1>", f"Fill 1 {word}")) == "@^>"


@pytest.mark.parametrize(
    ("rows", "commands", "game", "expected"),
    [
        ("  @12>  // a comment", "Fill 1 rock", "cave", "@,#,.,>"),
        ("Size 2 By 1 Of border", "", "cave", "b,b"),
        ("@.>", "Fill floor border", "cave", "@,b,>"),
        ("?1, 7,300|-1,?2,1", 'Fill ?1 coin; Fill "7" ground; Fill "1" "500"', "sheet", "15,0,300|-1,-1,500"),
        ("?1,1", "Fill 1 coin", "sheet", "15,1"),
        ("2,1", "Fill 1 coin", "sheet", "2,15"),
        ("D: //1|/", 'Fill 1 "/"', "loose", " ,/,/,/|/, , , "),
    ],
)
def test_rows_are_written_as_in_the_formats_files(rows, commands, game, expected):
    assert made(program(rows, commands, game), separator=",") == expected


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_ends_do_not_matter(newline):
    text = program(" /1|/ /", "ReplacePoint 1 slope", "loose")
    assert made(text.replace("\n", newline)) == made(text) == " //|/ /"


def test_chance_tiles_are_rolled_apart_from_the_commands():
    text = program("1?", "Fill 1 gold Percent 50")
    assert {made(text, seed) for seed in range(30)} == {"$?", "$.", ".?", ".."}
    assert loaded(program("?")).document.has_dice


def test_each_cell_knows_the_word_that_wrote_it():
    document = loaded(program("Size 5 By 5 Of floor", 'Border "#"; Smooth rock floor 1')).document
    words = [document.source.read(span) for span in document.generate(0).origins]
    assert words[5:15] == ['"#"', "rock", "floor", "rock", '"#"', '"#"', "floor", "floor", "floor", '"#"']


MISTAKES = {
    "unknown format": 'Format "caev"\nSize 3 By 3 Of floor\nFill floor rock EndOfLine',
    "format of rooms": 'Format "tomb"\nSize 3 By 3 Of floor',
    "format without quotes": "Format cave\nSize 3 By 3 Of floor",
    "unknown tiles": program("@O>|.1.", 'Fill 1 rok; Fill floor loose rock; Fill floor "%"'),
    "unknown filler": program("Size 3 By 3 Of flor"),
    "half a size": program("Size 3 x 3"),
    "size and map": program("@>") + "Size 3 By 3 Of floor",
    "words of pathery": program("@1>", "WallCount 3; Fill 1 NextWaypoint") + "Walls 4",
    "arguments": program("@.>", "Scatter floor rock; Smooth rock floor 4 5; Border floor rock"),
    "values": program("@.>", "Scatter floor rock 101; Smooth rock floor 101; Border rock Times 1001"),
    "times": program("@..>", "Fill floor gold Times 4 To 2; Fill floor key Percent 5 Times 2"),
    "idle": program("@.>", "Scatter floor gold 0; Fill floor gold Times 0"),
    "too much work": program("Size 1000 By 1000 Of air", "Smooth ground air 30; Fill air coin", "sheet"),
    "short": program("@...>", "ReplacePoint floor gold Times 2 To 5"),
    "written over": program("@1>", "Border floor; Fill 1 gold"),
    "cut off": program("@..>|.11.", "Fill 1 rock; Scatter floor rock 20"),
    "count": program("Size 4 By 1 Of air", "ReplacePoint air coin Times 1 To 4", "sheet"),
    "sealed gold": program("@...>|.....|..$..", "SurroundPoint gold spikes Percent 30"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_mistakes(name, snapshot):
    file = loaded(MISTAKES[name])
    printed = plain(line for each in linter.check(file) for line in snippet(file, each))
    assert printed.replace(file.name, "level.blockcode") == snapshot


def test_counts_have_exact_odds_after_a_scatter():
    ((found, text),) = findings(program("Size 5 By 3 Of air", "Border ground; Scatter air coin 50", "sheet"))
    assert (found.rule.name, found.finding.chance, text) == ("tile-count", 0.5, "Scatter air coin 50")
    assert "about" not in found.finding.message


def test_what_no_seed_would_show_is_no_finding():
    text = program("Size 20 By 20 Of air", "Scatter air ground 45; ReplacePoint air coin coin", "sheet")
    assert findings(text) == []


def test_an_unplayable_level_is_blamed_on_the_command_that_cut_the_way():
    ((found, text),) = findings(program("@1>", "Fill 1 rock Percent 30; Fill 1 gold NotLastPercent"))
    assert (found.rule.name, found.severity, text) == ("unplayable", "warning", "Fill 1 rock Percent 30")
    assert found.finding.chance == pytest.approx(0.3, abs=0.08)
    assert (
        made(program("@1>", "Fill 1 rock Percent 30; Fill 1 gold NotLastPercent"), found.finding.seed)
        == "@#>"
    )


def test_too_many_tiles_are_refused():
    ((found, _),) = findings(program(",".join(map(str, range(300))), game="sheet"))
    assert found.rule.name == "too-large"
    row = ",".join(map(str, range(500, 720)))
    assert made(program(row, game="sheet"), separator=",") == row


def test_a_generated_level_is_a_level_of_its_format(folder):
    folder({"levelsmith.toml": TABLES, "cave.blockcode": CAVE})
    generated = json.loads(run("generate", "cave.blockcode", "--seed", 1, "--output-format", "json").out)
    assert (
        run("generate", "cave.blockcode", "--seed", 1, "--output-format", "source", "-o", "caves/").code == 0
    )
    read_back = json.loads(run("generate", *Path("caves").iterdir(), "--output-format", "json").out)
    assert generated["format"] == "blockcode"
    for key in ("cells", "playable", "metrics", "details"):
        assert generated[key] == read_back[key]


@pytest.mark.slow
def test_workers_know_the_format(folder):
    folder({"levelsmith.toml": TABLES, "cave.blockcode": CAVE})
    alone, together = (
        run("analyze", "cave.blockcode", "--seeds", 600, "--jobs", jobs, "--output-format", "json")
        for jobs in (1, 2)
    )
    assert json.loads(alone.out)["playable"] > 0.9
    assert alone.out == together.out


def test_a_header_that_cannot_be_written_is_mentioned(folder):
    folder({"levelsmith.toml": TABLES, "a.blockcode": program("/ /", game="loose")})
    result = run("generate", "a.blockcode", "--output-format", "source")
    assert result.out == "D:/ /\n"
    assert "header" in result.err


WORDS = [
    *map(str, Keyword),
    "floor",
    "rock",
    "border",
    '"loose rock"',
    '"',
    "1",
    "?1",
    "3",
    "45",
    "//",
    "\n",
    "\n",
    "#.@",
]


@settings(max_examples=80)
@given(
    st.sampled_from(["cave", "sheet", "loose"]),
    st.sampled_from(["", "Size 4 By 3 Of 1\n", "Map\n1\n"]),
    st.lists(st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8"), max_size=2), max_size=14),
)
def test_any_text_gives_findings_and_never_a_traceback(game, base, words):
    file = loaded(f'Format "{game}"\n{base}' + " ".join(words).replace("\0", ""))
    found = linter.check(file, linter.Selection(seeds=2))
    editor, length = file.document.editor, len(file.document.source.text)
    assert all(0 <= each.finding.span.start <= each.finding.span.end <= length for each in found)
    for offset in range(length, 0, -5):
        editor.hover(offset), editor.completions(offset), editor.signature(offset), editor.name_at(offset)
    editor.symbols(), list(editor.tokens()), list(editor.hints())
    if not any(each.blocks for each in found):
        assert made(editor.formatted()) == made(file.document.source.text)


@pytest.mark.parametrize("name", ["cave", "caev"])
def test_a_cave_is_checked_without_any_of_pathery(folder, name):
    table = '[formats.cave]\nkind = "grid"\ntiles."." = { name = "floor" }\n'
    folder({"levelsmith.toml": table, "a.blockcode": f'Format "{name}"\nSize 3 By 3 Of floor\n'})
    script = (
        "import sys, levelsmith\n"
        "print([each.rule for each in levelsmith.load('a.blockcode').check()])\n"
        "print([name for name in sys.modules if name.startswith('levelsmith.formats.pathery')])"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == ["[]" if name == "cave" else "['invalid-value']", "[]"]


def test_a_map_code_may_have_the_word_format_in_its_name():
    code = "3.1.1.A Format test...:,s1.1,f1."
    assert levelsmith.parse(code, "blockcode").generate(0).name == "A Format test"
