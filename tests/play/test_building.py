"""The engine alone, with sets, sizes and tiles that no format has."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from levelsmith.generators.stitching.builder import Builder, Repair
from levelsmith.generators.stitching.obstacles import Hindrance, where_stuck
from levelsmith.generators.stitching.room_grid import ROLES, Edge, RoomGrid, RoomRole
from levelsmith.generators.stitching.stitcher import Chance, Palette, RoomTemplate, Stitcher
from levelsmith.lint.context import CancelToken
from levelsmith.play.movement import Model, Movement
from levelsmith.tilemap.tile import Tile, Trait

TRAITS = {" ": Trait.OPEN, "█": Trait.SOLID, "^": Trait.HAZARD, "?": Trait.HAZARD}
TILES = {spelling: Tile(spelling, spelling, traits) for spelling, traits in TRAITS.items()}
PALETTE = Palette(TILES, {"?": Chance(0.25, "█")}, " ")
LEFT, RIGHT, DOWN = 0.1, 0.5, 0.9


def stitcher(across, down, rows_for):
    first = rows_for(RoomRole.OFF_ROUTE)
    rooms = RoomGrid(across, down, (len(first[0]), len(first)))
    return Stitcher(rooms, PALETTE, lambda role: [RoomTemplate(rows_for(role))])


@pytest.mark.parametrize(
    ("rolls", "route"),
    [
        ([0.0, RIGHT, DOWN, DOWN], [0, 1, 4]),
        pytest.param([0.0, LEFT, DOWN, DOWN], [0, 1, 4], id="a step off the grid takes the other side"),
        pytest.param([0.0, RIGHT, LEFT, DOWN, DOWN], [0, 1, 2, 5], id="so does one into a visited room"),
        pytest.param([0.5, LEFT, LEFT, RIGHT, DOWN], [1, 0, 3, 4], id="with neither side free it goes down"),
    ],
)
def test_the_route_follows_its_rolls(rolls, route):
    remaining = iter(rolls)
    assert RoomGrid(3, 2, (1, 1)).roll_route(remaining.__next__) == route
    assert list(remaining) == []


def test_the_first_step_has_odds_of_two_to_two_to_one():
    rooms, roll = RoomGrid(1001, 2, (1, 1)), Random(0).random
    steps = Counter(route[1] - route[0] for route in (rooms.roll_route(roll) for _ in range(5000)))
    assert [steps[step] / 5000 for step in (-1, 1, 1001)] == pytest.approx([0.4, 0.4, 0.2], abs=0.02)


def test_roles_tell_the_ends_and_the_drops():
    on = RoomRole.ON_ROUTE
    assert [ROLES[role] for role in RoomGrid(2, 3, (1, 1)).roles([0, 2, 4, 5])] == [
        on | RoomRole.ENTRANCE | RoomRole.LEFT_DOWNWARDS,
        RoomRole.OFF_ROUTE,
        on | RoomRole.ENTERED_FROM_ABOVE | RoomRole.LEFT_DOWNWARDS,
        RoomRole.OFF_ROUTE,
        on | RoomRole.ENTERED_FROM_ABOVE,
        on | RoomRole.EXIT,
    ]


def test_a_chance_tile_can_give_way_to_another_tile():
    made = stitcher(20, 10, lambda role: ["  ", "??"])
    stitched = made.stitch(Random(1).random)
    cells = {(x, y): tile for y, row in enumerate(made.grid(stitched).rows()) for x, tile in enumerate(row)}
    assert Counter(tile.spelling for tile in cells.values())["?"] == pytest.approx(100, abs=25)
    assert all(stitched.board.cells[stitched.board.place(at)] == cells[at].traits.value for at in cells)
    for room in range(200):
        assert made.footholds(stitched, room, Movement()) == stitched.board.footholds(
            made.places(room), gravity=True
        )


def test_repair_takes_only_solid_tiles_from_the_edges_that_the_route_crosses():
    made = stitcher(3, 3, lambda role: ["█   █", "█   █", "██^██"])
    builder = Builder(made, Movement(Model.WALK), Repair(4, 6, 3))
    plans = list(builder.plans(range(100), CancelToken()))
    for plan in plans:
        route, removed = plan.last.stitched.route, plan.last.removed
        crossings = [pair for a, b in pairwise(route) for pair in ((a, b), (b, a))]
        seams = {place for a, b in crossings for place in made.places(a, made.rooms.edge_towards(a, b))}
        assert len(set(removed)) == len(removed) <= 24
        assert seams.issuperset(removed)
        assert all(plan.last.stitched.board.cells[place] == Trait.SOLID.value for place in removed)
        assert (plan.first.is_crossed, plan.first.removed) == (False, ())
        assert plan.last.is_crossed or plan.restarts == 3
    assert {plan.last.is_crossed for plan in plans} == {True, False}
    one_by_one = (next(builder.plans([seed], CancelToken())) for seed in range(100))
    assert [(plan.last.removed, plan.last.verdict.moves) for plan in one_by_one] == [
        (plan.last.removed, plan.last.verdict.moves) for plan in plans
    ]


@pytest.mark.parametrize(
    ("upper", "lower", "obstacles"),
    [
        (["   ", "███"], ["   ", "███"], [(0, Hindrance.NO_WAY_OUT, Edge.BOTTOM)]),
        (["   ", "█ █"], ["███", "   "], [(1, Hindrance.NO_WAY_IN, Edge.TOP)]),
        (
            ["   ", "█ █"],
            [" █ ", "   "],
            [(0, Hindrance.NO_WAY_OUT, Edge.BOTTOM), (1, Hindrance.NO_WAY_IN, Edge.TOP)],
        ),
        (
            ["    ", "█ ██"],
            ["    ", "^^^█"],
            [(0, Hindrance.NO_WAY_OUT, Edge.BOTTOM), (1, Hindrance.NO_WAY_IN, Edge.TOP)],
        ),
        (["   ", "█ █"], ["███", "███"], [(1, Hindrance.NO_FOOTHOLD, None)]),
    ],
)
def test_the_room_at_fault_takes_the_blame(upper, lower, obstacles):
    made = stitcher(1, 2, lambda role: lower if RoomRole.EXIT in role else upper)
    builder = Builder(made, Movement(), Repair(0, 0, 0))
    [plan] = builder.plans([0], CancelToken())
    templates = plan.first.stitched.templates
    assert [
        (templates.index(room), *each) for room, each in where_stuck(builder, plan.first).obstacles
    ] == obstacles
