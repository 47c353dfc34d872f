"""A stroke changes the template that its cell came from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.tasks.levels import spellings
from levelsmith.text.edits import apply_edits
from tests.spelunky2.files import CODES, OPEN, WALL, document, level, rows
from tests.support import loaded

MORE = CODES + "\\?spikes ^\n\\?chain_ceiling /\n"
MIRRORED = level(
    *("setroom0_0", "\\!onlyflip\n" + rows(OPEN, "0060000000")),
    *("setroom0_1", "\\!dual\n" + rows(fill=f"{OPEN} {WALL}")),
    *("chunk_air", "\\!onlyflip\n11100\n10000\n00001\n"),
    codes=MORE,
)
SHEET = level("my_room", "11\n11\n\n19\n91\n", codes=MORE)


def made(text):
    file = loaded(text, "spelunky2").document
    level = file.generate(0)
    return file.painter(level), spellings(level)


@given(st.integers(0, 19), st.integers(0, 7), st.sampled_from(["\n", "\r\n"]))
def test_a_stroke_changes_one_character_and_one_cell(x, y, newline):
    text = MIRRORED.replace("\n", newline)
    painter, wanted = made(text)
    assert painter.spelling_at((x, y)) == wanted[y][x]
    after = apply_edits(text, painter.paint({(x, y): "^"}))
    wanted[y][x] = "^"
    assert made(after)[1] == wanted
    assert sum(a != b for a, b in zip(text, after, strict=True)) == 1


def test_a_sheet_of_rooms_is_painted_but_not_its_gaps():
    painter, _ = made(SHEET)
    assert apply_edits(SHEET, painter.paint({(4, 0): "^"})) == SHEET.replace("19\n", "1^\n")
    assert painter.spelling_at((2, 0)) is None
    with pytest.raises(UsageError, match="2,0 is in no room of this file"):
        painter.paint({(2, 0): "^"})


def test_a_stroke_that_would_turn_a_row_into_a_comment_is_refused():
    with pytest.raises(UsageError, match="would read as a comment"):
        made(SHEET)[0].paint({(0, 0): "/", (1, 0): "/"})


@pytest.mark.parametrize(("parent", "why"), [("", "comes from generic.lvl"), ("game/", "the game's own")])
def test_a_chunk_of_another_file_is_refused(folder, parent, why):
    folder(
        {
            f"{parent}generic.lvl": level("chunk_air", "11111\n" * 3),
            "levelsmith.toml": 'spelunky2.game-files = "game"',
            "mine.lvl": level("setroom0_0", rows("6" + OPEN[1:])),
        }
    )
    file = document("mine.lvl")
    painter = file.painter(file.generate(0))
    assert [edit.span.source for edit in painter.paint({(9, 0): "1"})] == ["mine.lvl"]
    with pytest.raises(UsageError, match=why):
        painter.paint({(9, 0): "1", (1, 1): "0"})
