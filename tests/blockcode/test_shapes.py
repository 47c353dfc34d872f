"""The quick commands are held against their plain versions."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.blockcode import plain
from tests.blockcode.games import CAVE, loaded, made, program, rows_of


@st.composite
def maps(draw, tiles="...##^"):
    width, height = draw(st.integers(1, 11)), draw(st.integers(1, 9))
    random = draw(st.randoms(use_true_random=True))
    return [random.choices(tiles, k=width) for _ in range(height)]


def after(rows, commands, seed=0):
    return [list(row) for row in made(program("|".join(map("".join, rows)), commands), seed).split("|")]


@given(maps(), st.integers(0, 5))
def test_smooth(rows, rounds):
    found = after(rows, f"Smooth rock floor {rounds}")
    plain.smooth(rows, "#", ".", rounds)
    assert found == rows


@given(maps())
def test_keep_largest(rows):
    found = after(rows, "KeepLargest floor gold")
    plain.keep_largest(rows, ".", "$")
    assert found == rows


@given(maps())
def test_border(rows):
    found = after(rows, "Border gold")
    plain.border(rows, "$")
    assert found == rows


@given(maps("########^"), st.integers(0, 99))
def test_a_maze_has_one_way_between_any_two_places(rows, seed):
    found = after(rows, "Maze rock floor", seed)
    inner = {
        (x, y) for x, y in plain.cells_of(rows, "#") if 0 < x < len(rows[0]) - 1 and 0 < y < len(rows) - 1
    }
    junctions = {(x, y) for x, y in inner if x % 2 and y % 2}
    links = {
        (x, y)
        for x, y in inner
        if {(x - 1, y), (x + 1, y)} <= junctions or {(x, y - 1), (x, y + 1)} <= junctions
    }
    carved = set(plain.cells_of(found, "."))
    assert junctions <= carved <= junctions | links
    assert plain.cells_of(found, "^") == plain.cells_of(rows, "^")
    plain.put(rows, junctions | links, ".")
    regions = len(plain.areas(rows, "."))
    assert len(plain.areas(found, ".")) == regions
    assert len(carved & links) == len(junctions) - regions


def test_each_maze_that_can_be_dug_is_dug():
    mazes = {made(program("Size 5 By 5 Of rock", "Maze rock floor"), seed) for seed in range(30)}
    assert mazes == {"#####|#...#|###.#|#...#|#####", "#####|#.#.#|#.#.#|#...#|#####"}


def test_scatter_takes_its_share_of_its_from_cells_only():
    rows = [list("." * 99 + "^") for _ in range(100)]
    counts = Counter(tile for row in after(rows, "Scatter floor rock 45") for tile in row)
    assert counts["^"] == 100
    assert counts["#"] / 9900 == pytest.approx(0.45, abs=0.02)


def test_a_changed_number_does_not_reshuffle_the_rest():
    def rocks_and_gold(chance, times):
        commands = f"Scatter floor rock {chance} Times {times}; ReplacePoint 1 gold"
        rows = made(program("." * 30 + "|" + "1" * 30, commands), 5).split("|")
        return set(plain.cells_of(rows, "#")), rows[1]

    (few, gold), (many, same_gold) = rocks_and_gold(20, 1), rocks_and_gold(60, 2)
    assert few < many
    assert gold == same_gold


def test_times_runs_so_often_and_its_condition_is_rolled_once():
    document = loaded(program("." * 9, "ReplacePoint floor gold Times 3 To 5 Percent 50")).document
    assert {rows_of(document.generate(seed))[0].count("$") for seed in range(60)} == {0, 3, 4, 5}


def test_caves_are_proved_as_a_plain_search_proves_them():
    document, lost = loaded(CAVE).document, 0
    for level in document.generate_many(range(70)):
        moves, unreached = plain.prove(rows_of(level))
        assert (level.metrics["route_length"], level.playable) == (moves, moves > 0)
        assert [tuple(cell) for cell in level.details["unreachable"]] == unreached
        assert rows_of(level) == rows_of(document.generate(level.seed))
        lost += bool(unreached)
    assert 5 < lost < 35


def test_seeds_give_the_same_levels_for_ever(snapshot):
    """Users store seeds. If this fails, mend the code and leave the snapshot alone."""
    maze = program("Size 11 By 7 Of rock", 'Maze rock floor; SurroundPoint floor "?" Times 1 To 3')
    levels = [made(CAVE, 0), made(CAVE, 999_999_999), *(made(maze, seed) for seed in range(3))]
    assert "\n\n".join(levels).replace("|", "\n") == snapshot
