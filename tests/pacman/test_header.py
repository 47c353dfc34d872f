import re

import pytest

from levelsmith.formats.pacman.settings import SETTINGS
from levelsmith.tasks import linter
from tests.pacman.maps import broken_rules, found, parsed
from tests.support import loaded, mended, report, run, shared

MAP = "#####\n#R**#\n#####\n"
CLEAN = f"x=5\ny=3\nMAPSTART\n{MAP}"


def fixed(text):
    return linter.fix(loaded(text, "pacman"))[0].document.source.text


@pytest.mark.parametrize(
    "text",
    [
        f"\n\n  x = 5  \n\ny\t=\t3\n\n  MAPSTART \t\n{MAP}",
        f"y=3\r\nx=005\rMAPSTART\n{MAP}",
        CLEAN.replace("#\n", "# \t \n") + " \n\t\n\n",
        CLEAN.rstrip(),
    ],
)
def test_blanks_and_line_ends_make_no_difference(text):
    assert found(text) == []
    assert parsed(text).generate().cells == parsed(CLEAN).generate().cells


MISTAKES = {
    "colon": (CLEAN.replace("x=5", "x: 5"), "syntax-error"),
    "space for equals": (CLEAN.replace("x=5", "x 5"), "syntax-error"),
    "name alone": (CLEAN.replace("x=5", "x"), "syntax-error"),
    "space in name": ("dot score=1\n" + CLEAN, "syntax-error"),
    "no name": ("=1\n" + CLEAN, "syntax-error"),
    "title": ("My first map\n" + CLEAN, "syntax-error"),
    "comment": ("# made on a train\n" + CLEAN, "syntax-error"),
    "no-break space in header": (CLEAN.replace("x=5", "x\xa0=5"), "syntax-error"),
    "rows above mapstart": (f"x=5\ny=3\n#####\n#####\nMAPSTART\n{MAP}", "syntax-error"),
    "row beside mapstart": (CLEAN.replace("MAPSTART\n", "MAPSTART"), "syntax-error"),
    "words beside mapstart": (CLEAN.replace("MAPSTART", "MAPSTART here"), "syntax-error"),
    "second mapstart": (CLEAN.replace("MAPSTART", "MAPSTART\nMAPSTART"), "syntax-error"),
    "empty": (" \n", "missing-mapstart"),
    "header alone": ("x=5\ny=3\n", "missing-mapstart"),
    "no mapstart": (CLEAN.replace("MAPSTART\n", ""), "missing-mapstart"),
    "misspelt mapstart": (CLEAN.replace("MAPSTART", "MAP STRAT"), "missing-mapstart"),
    "no height": (CLEAN.replace("y=3\n", ""), "missing-option"),
    "zero": (CLEAN.replace("x=5", "x=0"), "invalid-value"),
    "negative": ("dot_Score=-1\n" + CLEAN, "invalid-value"),
    "no value": (CLEAN.replace("x=5", "x="), "invalid-value"),
    "ten digits": (CLEAN.replace("x=5", "x=1234567890"), "invalid-value"),
    "arabic digit": (CLEAN.replace("x=5", "x=\u0665"), "invalid-value"),
    "curly quotes": (CLEAN.replace("x=5", "x=\u201c5\u201d"), "invalid-value"),
    "comment after value": (CLEAN.replace("x=5", "x=5 // wide"), "invalid-value"),
    "percentage": ("fruit_probability=25%\n" + CLEAN, "invalid-value"),
    "joined": (CLEAN.replace("x=5\n", "x=5"), "joined-options"),
    "late option": (CLEAN.replace("x=5\n", "") + "\nx=5\n", "option-after-mapstart"),
    "late unknown option": (CLEAN.replace("#R", "speed = 3\n#R"), "option-after-mapstart"),
    "typo": ("fruit_respawn=9\n" + CLEAN, "unknown-option"),
    "dot probability": ("dot_probability=2\n" + CLEAN, "unknown-option"),
    "capital": (CLEAN.replace("x=5", "X=5"), "option-case"),
    "small mapstart": (CLEAN.replace("MAPSTART", "MapStart"), "option-case"),
    "twice": ("x=9\n" + CLEAN, "duplicate-option"),
    "too many cells": (CLEAN.replace("x=5", "x=333334"), "too-large"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_one_mistake_gives_one_finding(name, snapshot):
    text, rule = MISTAKES[name]
    assert broken_rules(text) == [rule]
    assert report(text, "pacman") == snapshot


@pytest.mark.parametrize(
    "name",
    [
        *["colon", "space for equals", "comment", "no-break space in header", "row beside mapstart"],
        *["words beside mapstart", "second mapstart", "no mapstart", "misspelt mapstart", "no height"],
        *["joined", "capital", "small mapstart", "twice"],
    ],
)
def test_the_quick_fix_gives_the_clean_file(name):
    text, rule = MISTAKES[name]
    assert mended(text, "pacman", rule) == CLEAN


@pytest.mark.parametrize("name", ["empty", "late option", "typo"])
def test_the_quick_fix_leaves_nothing_to_find(name):
    text, rule = MISTAKES[name]
    assert found(mended(text, "pacman", rule)) == []


def test_both_sizes_are_measured_in_either_order():
    for first in found(f"MAPSTART\n{MAP}"):
        assert first.fix.title in ("Insert x=5", "Insert y=3")
    once = mended(f"MAPSTART\n{MAP}", "pacman", "missing-option")
    assert mended(once, "pacman", "missing-option") == CLEAN


@pytest.mark.parametrize("glue", ["", " ", "\t", ", ", ";"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fix_parts_a_header_that_is_all_on_one_line(glue, newline):
    lines = ["x=5", "y=3", "mapchange=2nd floor", "mapchange=galaxy", "dot_Score=1", "speed=2", "MAPSTART"]
    rows = MAP.replace("\n", newline)
    assert fixed(glue.join(lines) + newline + rows) == newline.join(lines) + newline + rows


@pytest.mark.parametrize("name", SETTINGS)
def test_the_grammar_parts_every_option_from_a_map_name(name):
    assert fixed(f"mapchange=cellar{name}=1\n{CLEAN}") == f"mapchange=cellar\n{name}=1\n{CLEAN}"


@pytest.mark.parametrize("name", ["mapstart", "old_mapstart", "x", "level 2, part 1", "MAPSTART"])
def test_a_map_name_is_not_taken_apart(name):
    [zone] = parsed(f"mapchange={name}\n{CLEAN}").generate().details["zones"]
    assert zone["map"] == name


def test_the_last_of_two_values_counts():
    assert parsed("x=9\n" + CLEAN).generate().width == 5


def test_a_header_past_the_limit_gets_one_finding():
    assert broken_rules("a=1\n" * 10_001 + CLEAN) == ["too-large"]
    assert broken_rules("a=1" * 10_001 + "\n" + CLEAN) == ["too-large"]


def test_utf_16_is_read_with_a_note(folder):
    folder({"a.pacman": CLEAN.encode("utf-16")})
    result = run("check", "a.pacman", "--strict")
    assert result.code == 0
    assert result.out.startswith("info[not-portable]")


def test_the_published_sample_has_no_error():
    path = shared("corpus/pacman/sample.pacman")
    assert broken_rules(path.read_text()) == ["unused-mapchange"]
    level = parsed(path.read_text()).generate()
    drawing = path.read_text().partition("MAPSTART")[2]
    dots = len(re.findall("[*RG_]", drawing))
    assert (level.width, level.height, level.playable, level.problems) == (30, 25, True, [])
    assert (level.metrics["dots"], level.metrics["score"]) == (dots, dots + 4 * 5)


def test_both_kinds_of_damage_to_the_pasted_sample_are_named(folder):
    text = shared("corpus/pacman/sample-as-pasted.pacman").read_text()
    joined, collapsed = (each for each in found(text) if each.severity != "info")
    assert (joined.rule, collapsed.rule, collapsed.severity) == ("joined-options", "ragged-row", "error")
    assert "collapsed" in collapsed.message
    assert [each.start.line for each in (collapsed, *collapsed.related)] == [
        19,
        23,
        25,
        27,
        28,
        29,
        31,
        33,
        37,
    ]
    path = folder({"pasted.pacman": text}) / "pasted.pacman"
    run("check", path, "--fix")
    assert path.read_text() == text.replace("y=25", "y=25\n")
