from itertools import pairwise
from random import Random

import pytest

from levelsmith.play.effort import Effort
from levelsmith.play.judge import judge, judge_together
from levelsmith.play.map import Map
from levelsmith.play.movement import WALKING, Movement
from levelsmith.play.quick import jumps
from levelsmith.play.search import PlainSearch
from levelsmith.play.solver import Solver
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.tilemap.board import board_of_rows
from levelsmith.tilemap.tile import Trait
from tests.play.reference import World

TRAITS = {"#": Trait.SOLID, "=": Trait.PLATFORM, "H": Trait.LADDER, "^": Trait.HAZARD}
TRAITS |= {"%": Trait.SOLID | Trait.HAZARD, ".": Trait.OPEN, "S": Trait.START, "G": Trait.EXIT}
TABLE = {ord(tile): traits.value for tile, traits in TRAITS.items()}
MOVEMENTS = [Movement(), Movement(rise=1, run=1), Movement(rise=0, run=5), Movement(rise=4, run=0), WALKING]
LETTERS = {(0, -1): "u", (1, 0): "r", (0, 1): "d", (-1, 0): "l"}


def crossing(rows, start, goal, movement):
    board = board_of_rows(rows, TABLE)
    return TileRules(Map(board, [board.place(start)], [board.place(goal)]), movement)


def drawn(picture, movement):
    rows = picture.split()
    cells = {tile: (x, y) for y, row in enumerate(rows) for x, tile in enumerate(row)}
    return crossing(rows, cells["S"], cells["G"], movement)


def random_world(random, movement, size=(9, 8)):
    weights = (random.choice((14, 40)), 4, 1, 1, 2)
    rows = ["".join(random.choices(".#=H^", weights, k=size[0])) for _ in range(size[1])]
    return rows, World(rows, (movement.rise, movement.run), not movement.has_gravity)


def alone(rules):
    return judge(rules).moves


def in_a_batch(rules):
    verdict = judge(rules)
    judge_together([verdict])
    return verdict.moves


def plainly(rules):
    solution = Solver(rules, Effort(), PlainSearch).solve(rules.arrivals(rules.map.starts[0]))
    return solution and len(solution.play.steps)


@pytest.mark.parametrize("count_moves", [alone, in_a_batch, plainly])
@pytest.mark.parametrize(
    ("picture", "moves"),
    [
        pytest.param("S..G", 1, id="three cells sideways are one move"),
        pytest.param("S...G", 2, id="four are two"),
        pytest.param(".G .# S#", 1, id="a ledge two high"),
        pytest.param(".G .# .# S#", None, id="a ledge three high"),
        pytest.param(".G H# H# H# S#", 2, id="a ladder"),
        pytest.param("G = S", 1, id="up through a platform"),
        pytest.param("S = . G", 1, id="down through a platform"),
        pytest.param(".... S..G #^^#", 1, id="over two spikes"),
        pytest.param("S..G #^^#", None, id="not without headroom"),
        pytest.param("..... S...G #^^^#", None, id="not over three"),
        pytest.param("..... ..... S...G #^^^#", 1, id="unless the fall is long enough to steer"),
        pytest.param("S...G #%%%#", 2, id="a solid hazard can be stood on"),
        pytest.param("S . G", 0, id="the first fall is no move"),
        pytest.param("S. .G ^#", None, id="a first fall on to spikes"),
        pytest.param("S# .# .G ^#", 1, id="steering the first fall is a move"),
        pytest.param("S. #. G. #^", 1, id="into an alcove after a drop of two"),
        pytest.param("S.## #.## #.## #... #^^G", None, id="one shift for each two cells"),
        pytest.param(".G. S.. #^#", 1, id="a goal passed on the way over spikes"),
        pytest.param("SG# #^#", None, id="a goal that only a deadly move passes"),
        pytest.param("S. #G #. #.", 1, id="a goal passed in a fall"),
        pytest.param("S#G", None, id="no way round the outside"),
    ],
)
def test_the_rules_of_a_platformer(count_moves, picture, moves):
    assert count_moves(drawn(picture, Movement())) == moves


@pytest.mark.parametrize("count_moves", [alone, in_a_batch, plainly])
def test_steering_is_bounded_by_the_jump(count_moves):
    shaft, jumps = "S.## #.## #..# #..# #..G #^^#", [(1, 2), (1, 1), (0, 2)]
    assert [count_moves(drawn(shaft, Movement(rise=up, run=side))) for up, side in jumps] == [1, None, None]


@pytest.mark.parametrize("count_moves", [alone, in_a_batch, plainly])
def test_a_walker_ignores_gravity_but_not_hazards(count_moves):
    assert [count_moves(drawn(each, WALKING)) for each in (".G .# .# S#", ".G ^# .# S#")] == [4, None]


@pytest.mark.parametrize("count_moves", [alone, in_a_batch, plainly])
def test_a_jump_larger_than_the_map_costs_nothing(count_moves):
    assert count_moves(drawn("...G .### S###", Movement(rise=10**9, run=10**9))) == 1


@pytest.mark.parametrize("count_moves", [alone, in_a_batch, plainly])
def test_a_player_who_cannot_jump_still_climbs_a_ladder(count_moves):
    assert count_moves(drawn("...G .H## .H.. SH.. ####", Movement(rise=0, run=1))) == 6


@pytest.mark.slow
@pytest.mark.parametrize("strip", [8_000, 1], ids=["one strip", "many strips"])
@pytest.mark.parametrize("movement", MOVEMENTS, ids=str)
def test_the_quick_form_follows_the_written_rules_on_random_maps(monkeypatch, movement, strip):
    monkeypatch.setattr(jumps, "_CELLS_A_STRIP", strip)
    random, together, expected = Random(str(movement)), [], []
    for _ in range(60):
        rows, world = random_world(random, movement, (9 if strip > 1 else 30, 8))
        start, goal = random.choices(list(filter(world.free, world.tiles)), k=2)
        distances = world.distances(start)
        for each in (goal, random.choice(sorted(distances))):
            verdict = judge(crossing(rows, start, each, movement))
            cell = verdict.map.board.cell
            assert set(map(cell, verdict.reach.reached)) == set(distances), rows
            assert verdict.moves == distances.get(each), rows
            if verdict.solution:
                route = list(map(cell, verdict.solution.play.places))
                assert (route[0], route[-1]) == (start, each)
                assert world.fewest_moves_along(route) == len(verdict.solution.play.steps) == distances[each]
            together.append(judge(verdict.rules))
            expected.append((verdict.moves, verdict.lost_at, list(verdict.faults())))
    judge_together(together)
    assert [(each.moves, each.lost_at, list(each.faults())) for each in together] == expected
    assert any(moves is None for moves, *_ in expected)


@pytest.mark.parametrize("movement", MOVEMENTS, ids=str)
def test_the_plain_form_makes_exactly_the_written_moves(movement):
    random = Random(str(movement))
    for _ in range(80):
        rows, world = random_world(random, movement)
        board = board_of_rows(rows, TABLE)
        here, *items = random.sample(list(filter(world.free, world.tiles)), 9)
        rules = TileRules(Map(board, goals=(), items=list(map(board.place, items))), movement)
        state, legal = TileState(board.place(here)), world.moves(here)
        listed = {(here, *map(board.cell, step.path)): step for step in rules.moves(state)}
        assert listed.keys() <= legal, rows
        outcomes = [
            {(path[-1], frozenset(items) & set(path[1:])) for path in each} for each in (listed, legal)
        ]
        assert outcomes[0] == outcomes[1], rows
        assert all(rules.step(state, step.move) == step for step in listed.values()), rows
        for path in random.sample(sorted(legal), min(len(legal), 5)):
            letters = "".join(LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path))
            step = rules.step(state, f"({letters})" if movement.has_gravity else letters)
            assert (here, *map(board.cell, step.path)) == path, rows
        for _ in range(20 * movement.has_gravity):
            step = rules.step(state, "({})".format("".join(random.choices("urdl", k=random.randint(1, 5)))))
            assert step is None or (here, *map(board.cell, step.path)) in legal, rows


@pytest.mark.parametrize("jump", [(2, 3), (9, 1), (30, 2), (10**9, 10**9)])
def test_the_sky_is_as_good_as_one_without_end(jump):
    random, movement = Random(str(jump)), Movement(rise=jump[0], run=jump[1])
    for _ in range(40):
        board = board_of_rows(random_world(random, movement, (12, 3))[0], TABLE)
        answers = []
        for sky in (movement.sky(board.width), 40):
            edged = board.with_edges(sky, pit=True)
            reach = judge(TileRules(Map(edged, [edged.place((0, -1))], ()), movement)).reach
            answers.append({cell for cell in map(edged.cell, reach.reached) if cell[1] >= 0})
        assert answers[0] == answers[1]
