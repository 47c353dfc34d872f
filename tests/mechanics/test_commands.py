"""These tests use mechanics as a designer does: on the command line, in Python, in pictures and in hovers."""

import json
import os
import subprocess
import sys

import pytest

import levelsmith
from levelsmith.lint.context import CancelledError, CancelToken, Context
from levelsmith.play.effort import Effort
from levelsmith.play.route import RouteQuery
from levelsmith.scene.shapes import Label, Line, Tint
from tests.mechanics import keep
from tests.mechanics.keep import JUMP, NO_SOFT_LOCK
from tests.support import PROGRAM, run

TARGETS = 'goal = "targets"'
HARD = "xx.x.#../.....#../.BxBBx#./.@..#B../x.B...#./..B...Bx/........"
MANY_DOORS = "/".join(["@" + "k" * 14 + "D" * 15 + "E", "#" + "D#" * 15, "#" + ".#" * 15])


def test_route_gives_the_moves_and_plays_them(tmp_path):
    path = keep.project(tmp_path, "@.Bx/....", TARGETS)
    assert json.loads(run("route", path, "--output-format", "json").out)["moves"] == "rR"
    assert run("route", path, "--moves", "rR").code == 0
    for moves, why in (("ru", "move 2, u, cannot be made from 1,0"), ("rd", "has not won")):
        result = run("route", path, "--moves", moves)
        assert (result.code, why in result.out) == (1, True)
    assert run("route", path, "--moves", "rx").code == 2


def test_python_plays_moves(tmp_path):
    level = levelsmith.load(keep.project(tmp_path, "@kDE")).generate()
    plays = [level.play(moves) for moves in ("r", "rrr")]
    assert [(each.position, each.holding, each.won) for each in plays] == [
        ((1, 0), {"key": 1}, False),
        ((3, 0), {}, True),
    ]


@pytest.mark.parametrize("command", ["check", "generate", "route", "analyze"])
def test_the_limit_is_configured_and_a_flag_overrides_it(tmp_path, command):
    path = keep.project(tmp_path, "@B......x", TARGETS, more="[check]\nstates = 3\n")
    cut, whole = run(command, path), run(command, path, "--states", 10)
    assert "undecided" in (cut.out + cut.err).lower()
    assert (whole.code, "undecided" in (whole.out + whole.err).lower()) == (0, False)


@pytest.mark.parametrize(
    ("rows", "keys"),
    [(HARD, [TARGETS]), (HARD.replace("@.", "@~"), [TARGETS]), (MANY_DOORS, [])],
    ids=["boxes", "boxes and ice", "doors"],
)
def test_a_search_reports_its_progress_and_stops_when_it_is_cancelled(rows, keys):
    cancel, reports = CancelToken(), []

    def progress(states):
        reports.append(states)
        cancel.cancelled = True

    document = keep.document(rows, *keys)
    with pytest.raises(CancelledError):
        document.with_effort(Effort(10**9, cancel, progress)).generate(0).playable  # noqa: B018
    assert reports == [2_000, 0]
    # An editor's first pass says nothing that it does not know, and never gets as far as a report.
    assert list(document.check(Context(sampling=False, progress=progress))) == []
    assert len(reports) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_only_a_terminal_shows_progress(tmp_path):
    command = [*PROGRAM, "check", "--states", "2500", keep.project(tmp_path, HARD, TARGETS)]
    ours, theirs = os.openpty()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.startswith(f"\rSearching: 2,000 states\r\r{' ' * 23}\rChecked 1 file")
    assert "Searching" not in run(*command[len(PROGRAM) :]).err


def shapes(rows, *keys, kind):
    document = keep.document(rows, *keys)
    return [
        each
        for each in document.picture(document.generate(0), RouteQuery()).shapes()
        if isinstance(each, kind)
    ]


def test_a_picture_numbers_the_solution_and_dots_a_teleport():
    rows = "k@DT#TE"
    assert [(label.text, int(label.at[0])) for label in shapes(rows, kind=Label)] == [
        ("1", 0),
        ("2", 2),
        ("3", 3),
    ]
    assert [line.points for line in shapes(rows, kind=Line) if line.dashed] == [[(3.5, 0.5), (5.5, 0.5)]]


@pytest.mark.parametrize(
    ("rows", "keys", "meaning", "cells"),
    [
        (
            "...../@...E/##.##/##.##/##.##/#####",
            (JUMP, NO_SOFT_LOCK),
            "the player is trapped",
            {(2, 2), (2, 3), (2, 4)},
        ),
        ("E@>..", (NO_SOFT_LOCK,), "the player is trapped", {(3, 0), (4, 0)}),
        ("@E#..", ('require = ["connected"]',), "out of reach", {(3, 0), (4, 0)}),
        ("@Bx.", (TARGETS,), "a box here is lost", {(0, 0), (3, 0)}),
    ],
)
def test_a_picture_shades_what_is_lost(rows, keys, meaning, cells):
    [tint] = [each for each in shapes(rows, *keys, kind=Tint) if each.meaning == meaning]
    assert set(tint.cells) == cells


def test_a_key_has_the_color_of_its_door_and_of_no_other():
    key, door, boots, fire = (keep.level("@kDbFE").grid.at((x, 0)).look.color for x in range(1, 5))
    assert key == door != boots == fire


@pytest.mark.parametrize(
    ("tile", "words"),
    [
        ("k", "It gives a key, once."),
        ("C", "It needs 2 chips"),
        ("D", "uses up a key"),
        ("T", "It leads to 7,0."),
        (">", "only by moving right"),
        ("~", "slides"),
    ],
)
def test_a_hover_says_what_a_tile_does(tile, words):
    rows = "@kDT>~CTE"
    assert words in " ".join(keep.document(rows).editor.hover(rows.index(tile)).paragraphs)
