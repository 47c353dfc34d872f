"""Switches, plates, gates, counted gifts, doorways and diagonals."""

import pytest

from levelsmith.play.replay import play
from tests.mechanics import keep
from tests.mechanics.keep import JUMP

DIAGONALS = "diagonals = true"


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        ("s@GE", "lrrr"),
        ("@GsE", ""),
        ("@sgE", "rlrrr"),
        ("@+.+GE", "rrrrr"),
        ("@+-GE", ""),
        ("@+-gE", "rrrr"),
        ("@_GE", "rrr"),
        ("@_.GE", ""),
        ("o@OE", "lrrr"),
        ("@Oo.E", ""),
        ("@3DDDE", "rrrrr"),
        ("@3DDDDE", ""),
    ],
)
def test_a_row_is_won_by(rows, moves):
    level = keep.level(rows)
    assert (level.playable, level.details["moves"]) == (bool(moves), moves)


def test_a_plate_that_only_a_crate_can_hold():
    assert keep.level("@B_#/..../##G#/##E#").playable
    [finding] = keep.findings("@._#/..../##G#/##E#").values()
    assert finding.message == "the gate at 2,2 is open only while the plate at 2,0 is held down"


def test_a_switch_that_shuts_the_gate_behind_the_player_is_named():
    finding = keep.findings("E@g+.")["soft-lock"]
    assert finding.message == (
        "after the moves rr, the player has shut the trap at 2,0 with the button at 3,0, "
        "and can no longer win"
    )
    assert not keep.findings("E@g.+/###-.")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("@GE", "the gate at 1,0 opens when `red` is on, and nothing turns that on"),
        ("@GsE", "the gate at 1,0 is opened by the lever at 2,0, which the player cannot get to"),
        ("@+gE", "the trap at 2,0 is shut whenever the player gets to it"),
    ],
)
def test_a_shut_gate_is_blamed(rows, words):
    assert keep.findings(rows)["unplayable"].message == words


def test_a_platformer_flips_a_lever_in_the_air_and_stands_on_a_shut_gate():
    assert keep.level("s.#./@.GE/####", JUMP).playable
    assert not keep.level("..#./@.GE/####", JUMP).playable
    assert keep.level("@.E/#G#", JUMP, "jump = [0, 1]").playable
    assert not keep.level("@+.E/##G#", JUMP, "jump = [0, 1]").playable


def test_touching_cells_of_a_teleport_are_one_doorway():
    assert keep.level("@T#TE/.T#T#").details["moves"] == "rur"
    assert keep.level(".T#T./@T#TE/#####", JUMP).playable
    assert not keep.findings("@T#TE/.T#T#")


def test_a_diagonal_goes_between_two_corners():
    level = keep.level("@#/#E", DIAGONALS)
    assert level.details["moves"] == "(dr)"
    assert play(level.verdict.rules, "(RD)").won
    assert not keep.level("@#/#E").playable


def test_a_gap_between_corners_makes_a_lock_needless():
    rows = "@..#.E/k.#.../..D..."
    [(rule, finding)] = keep.findings(rows, DIAGONALS).items()
    assert rule == "needless-lock"
    assert finding.message == "with the door at 2,2 shut for good, the player still gets everywhere else"
    assert [each.span.start for each in finding.related] == [2]
    assert not keep.findings(rows)


def test_a_door_may_waste_the_key_that_an_exit_needs():
    assert "soft-lock" in keep.findings("Dk@X")
