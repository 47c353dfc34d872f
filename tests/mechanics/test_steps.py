"""These examples pin the one rule of movement, against which all the searches are tested."""

import pytest

from levelsmith.play.replay import play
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
    game = keep.level(rows).game
    played = play(game, moves)
    assert (len(played.moves), game.board.cell(played.end.place)) == (made, cell)
    assert game.holding(played.end) == holding


def test_a_box_does_not_slide():
    game = keep.level("@B~~.E").game
    assert game.boxes(play(game, "r").end) == [(2, 0)]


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
