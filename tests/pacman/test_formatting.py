import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.tasks import levels, linter
from tests.pacman.maps import jumbles, mazes
from tests.support import EXAMPLES, loaded


def formatted(text):
    return loaded(text, "pacman").document.editor.formatted()


def test_the_layout():
    text = "\n X = 5y=3  \n\n\n\tspeed = fast\nmapchange =  a b \nmapstart\n\n ### \t\n #R#\n\n"
    assert formatted(text) == "x=5\ny=3\n\nspeed=fast\nmapchange=a b\nMAPSTART\n\n ###\n #R#\n"


def test_each_line_keeps_its_own_end():
    assert formatted("x=1 \r\ny=2\rMAPSTART\nR \r\n*") == "x=1\r\ny=2\rMAPSTART\nR\r\n*\r\n"


def test_a_blank_row_between_a_cr_and_an_lf_is_kept():
    assert formatted("MAPSTART\rR\r \n*\r") == "MAPSTART\rR\r\r*\r"


@pytest.mark.parametrize(
    "text", ["", "x=5\n#R#\n", "// mine\nMAPSTART\n", "MAPSTART\n#R#\nx=3\n", "MAPSTART\n# // a"]
)
def test_text_that_is_not_understood_is_left_alone(text):
    assert formatted(text) is None


@pytest.mark.parametrize("path", sorted((EXAMPLES / "pacman").glob("*.pacman")), ids=lambda path: path.name)
def test_the_examples_are_formatted(path):
    assert formatted(path.read_text()) == path.read_text()


@st.composite
def untidy_maps(draw):
    blanks = st.text(" \t", max_size=2)
    ends = st.sampled_from(draw(st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])))
    extras = [
        ("dot_Score", "2"),
        ("DOT_score", "3"),
        ("mapchange", "a b"),
        ("MapChange", "c"),
        ("speed", "9"),
    ]
    options = draw(
        st.permutations([("x", "7"), ("Y", "8"), *draw(st.lists(st.sampled_from(extras), max_size=4))])
    )
    lines = []
    for name, value in options:
        lines += [""] * draw(st.integers(0, 2))
        lines.append(f"{draw(blanks)}{name}{draw(blanks)}={draw(blanks)}{value}")
    lines += [
        draw(st.sampled_from(["MAPSTART", " mapstart"])),
        *draw(mazes()),
        *[""] * draw(st.integers(0, 2)),
    ]
    return "".join(line + draw(blanks) + draw(ends) for line in lines)


def level_of(text):
    file = loaded(text, "pacman")
    record = levels.level_record(file, file.document.generate(0))
    # A problem's message gives its line, which may move.
    return {**record, "problems": [problem["rule"] for problem in record["problems"]]}


def line_ends(text):
    return set(re.findall(r"\r\n|\r|\n", text))


@given(untidy_maps())
def test_formatting_is_idempotent_and_keeps_the_line_ends_and_the_level(text):
    tidy = formatted(text)
    assert formatted(tidy) == tidy
    assert line_ends(tidy) <= line_ends(text)
    assert level_of(tidy) == level_of(text)


@given(jumbles, jumbles)
def test_formatting_any_text_is_idempotent_and_brings_no_new_finding(header, rows):
    text = f"{header}\nMAPSTART\n{rows}"
    if (tidy := formatted(text)) is not None:
        assert formatted(tidy) == tidy
        before, after = ({each.rule for each in linter.check(loaded(it, "pacman"))} for it in (text, tidy))
        assert after <= before
