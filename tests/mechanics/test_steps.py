"""Examples of the rules of movement, against which all the searches are tested."""

import pytest

from levelsmith.errors import UsageError
from levelsmith.play.replay import play, read_moves
from tests.mechanics import keep
from tests.mechanics.keep import JUMP


@pytest.mark.parametrize(
    ("rows", "moves", "made", "cell", "holding"),
    [
        ("@k.E", "rlrl", 4, (0, 0), {"key": 1}),
        ("@bF.E", "rrr", 3, (3, 0), {"boots": 1}),
        ("@cCcE", "rr", 1, (1, 0), {"chip": 1}),
        ("@kD.E", "rrrllr", 6, (2, 0), {}),
        ("@kJJ.E", "rrrr", 4, (4, 0), {}),
        ("@kDD.E", "rrr", 2, (2, 0), {}),
        ("@T#T.E", "r", 1, (3, 0), {}),
        ("@T#T.E", "rrl", 3, (1, 0), {}),
        ("@>.E", "rlrrl", 4, (2, 0), {}),
        ("@~~..E", "r", 1, (3, 0), {}),
        ("@~i#E", "r", 1, (2, 0), {"key": 1}),
        ("@~~^E", "r", 0, (0, 0), {}),
        ("@~B.E", "r", 1, (1, 0), {}),
        ("@BB.E", "r", 0, (0, 0), {}),
        ("@B$E", "r", 0, (0, 0), {}),
    ],
)
def test_a_walker(rows, moves, made, cell, holding):
    rules = keep.level(rows).verdict.rules
    played = play(rules, moves)
    view = rules.view(played.end)
    assert (len(played.moves), rules.map.board.cell(view.place), view.holding) == (made, cell, holding)


def test_a_box_does_not_slide():
    rules = keep.level("@B~~.E").verdict.rules
    assert rules.view(play(rules, "r").end).boxes == [rules.map.board.place((2, 0))]


@pytest.mark.parametrize(
    ("written", "keys", "moves"),
    [("3R", (), "rrr"), ("2(rd) 2r", (), "rdrdrr"), ("12r", (), "r" * 12), ("2(ur)", (JUMP,), "(ur)(ur)")],
)
def test_a_number_repeats_a_move(written, keys, moves):
    assert "".join(read_moves(written, keep.level("@E", *keys).verdict.rules)) == moves


@pytest.mark.parametrize("written", ["3", "rx", "(r", "9999999r", "(ux)"])
def test_what_is_no_move_is_refused(written):
    with pytest.raises(UsageError):
        read_moves(written, keep.level("@E").verdict.rules)


@pytest.mark.parametrize(
    ("rows", "keys", "length"),
    [
        ("k@X", (), 3),
        ("@E$", ('goal = "items-then-exit"',), 3),
        ("@E$", ('goal = "items"',), 2),
        ("@B.x", ('goal = "targets"',), 2),
        ("@bFE/####", (JUMP,), 2),
        ("@kDE/####", (JUMP,), 3),
        ("@$E./####", (JUMP, 'goal = "items-then-exit"'), 1),
    ],
)
def test_the_fewest_moves(rows, keys, length):
    assert keep.level(rows, *keys).metrics["route_length"] == length
