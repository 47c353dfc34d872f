from random import Random

import pytest

from levelsmith.play import jump_search
from levelsmith.play.flood import Crossing, fewest_moves, searched_moves
from levelsmith.play.game import Game
from levelsmith.play.movement import Model, Movement
from levelsmith.play.search import explore
from levelsmith.play.solver import solve
from levelsmith.tilemap.board import board_of_rows
from levelsmith.tilemap.tile import Trait
from tests.play.reference import World

TRAITS = {"#": Trait.SOLID, "=": Trait.PLATFORM, "H": Trait.LADDER, "^": Trait.HAZARD}
TRAITS |= {"%": Trait.SOLID | Trait.HAZARD, ".": Trait.OPEN, "S": Trait.START, "G": Trait.EXIT}
TABLE = {ord(tile): traits.value for tile, traits in TRAITS.items()}
MOVEMENTS = [Movement(), Movement(rise=1, run=1), Movement(rise=0, run=5), Movement(rise=4, run=0)]


def trial(picture):
    rows = picture.split()
    board = board_of_rows(rows, TABLE)
    cells = {tile: (x, y) for y, row in enumerate(rows) for x, tile in enumerate(row)}
    return Crossing(board, [board.place(cells["S"])], [board.place(cells["G"])])


@pytest.mark.parametrize("count_moves", [fewest_moves, searched_moves])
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
        pytest.param("S..G #^^#", 1, id="over two spikes"),
        pytest.param("S...G #^^^#", None, id="not over three"),
        pytest.param("S...G #%%%#", 2, id="a solid hazard can be stood on"),
        pytest.param("S . G", 0, id="the first fall is no move"),
        pytest.param("S. .G ^#", None, id="a first fall on to spikes"),
        pytest.param("SG. #^#", 1, id="a goal passed on the way over spikes"),
        pytest.param("SG# #^#", None, id="a goal that only a deadly move passes"),
        pytest.param("S. #G #. #.", 1, id="a goal passed in a fall"),
        pytest.param("S#G", None, id="no way round the outside"),
    ],
)
def test_the_rules_of_a_platformer(count_moves, picture, moves):
    assert count_moves([trial(picture)], Movement()) == [moves]


@pytest.mark.parametrize("count_moves", [fewest_moves, searched_moves])
def test_a_walker_ignores_gravity_but_not_hazards(count_moves):
    trials = [trial(".G .# .# S#"), trial(".G ^# .# S#")]
    assert count_moves(trials, Movement(Model.WALK)) == [4, None]


@pytest.mark.parametrize("count_moves", [fewest_moves, searched_moves])
def test_a_jump_larger_than_the_map_costs_nothing(count_moves):
    assert count_moves([trial("...G .### S###")], Movement(rise=10**9, run=10**9)) == [1]


@pytest.mark.parametrize("movement", [*MOVEMENTS, Movement(Model.WALK)], ids=str)
def test_search_and_flood_follow_the_written_rules_on_random_maps(movement):
    random = Random(str(movement))
    trials, expected = [], []
    for _ in range(250):
        rows = ["".join(random.choices(".#=H^", (14, 4, 1, 1, 2), k=9)) for _ in range(7)]
        world = World(rows, (movement.rise, movement.run), not movement.has_gravity)
        start, goal = random.choices(list(filter(world.free, world.tiles)), k=2)
        distances, board = world.distances(start), board_of_rows(rows, TABLE)
        everywhere = explore(board, movement, [board.place(start)])
        assert set(map(board.cell, everywhere.reached)) == set(distances), rows
        for each in (goal, random.choice(sorted(distances))):
            trials.append(Crossing(board, [board.place(start)], [board.place(each)]))
            expected.append(distances.get(each))
            if each in distances:
                route = explore(board, movement, [board.place(start)], [board.place(each)]).route()
                assert (route[0], route[-1]) == (start, each)
                assert world.fewest_moves_along(route) == distances[each], rows
    assert searched_moves(trials, movement) == expected
    assert fewest_moves(trials, movement) == expected
    assert None in expected


@pytest.mark.parametrize("count_moves", [fewest_moves, searched_moves])
def test_a_player_who_cannot_jump_still_climbs_a_ladder(count_moves):
    assert count_moves([trial("...G .H## .H.. SH.. ####")], Movement(rise=0, run=1)) == [6]


@pytest.mark.parametrize("movement", [*MOVEMENTS, Movement(Model.WALK)], ids=str)
def test_step_follows_the_written_rules_and_the_search_follows_step(movement):
    random, won = Random(str(movement)), 0
    for _ in range(120):
        rows = ["".join(random.choices(".#=H^", (14, 4, 1, 1, 2), k=8)) for _ in range(6)]
        world, board = (
            World(rows, (movement.rise, movement.run), not movement.has_gravity),
            board_of_rows(rows, TABLE),
        )
        here = random.choice(list(filter(world.supported, world.tiles)))
        endless = Game(board, movement, [board.place(here)], goals=())
        paths = {(here, *map(board.cell, step.path)) for _, step in endless.moves(endless.start())}
        assert paths == {tuple(path) for path in world.moves(here) if len(path) > 1}, rows

        start, goal = map(board.place, random.choices(list(filter(world.free, world.tiles)), k=2))
        game = Game(board, movement, [start], [goal])
        solution = solve(game, game.start(), limit=10_000)
        moves = len(solution.moves) if solution.winnable else None
        assert moves == explore(board, movement, [start], [goal]).moves, rows
        won += solution.winnable
    assert 0 < won < 120


def test_a_search_takes_several_starts_and_goals():
    board = board_of_rows([".#..", "....", ".#.#"], TABLE)
    first, last = ([board.place((x, y)) for y in range(3)] for x in (0, 3))
    assert explore(board, Movement(Model.WALK), first, last).route() == [(0, 1), (1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize("jump", [(2, 3), (0, 20), (20, 0), (3, 5), (10**9, 10**9)])
def test_sweeps_give_the_very_routes_that_trying_each_cell_gives(monkeypatch, jump):
    random, movement = Random(str(jump)), Movement(Model.PLATFORMER, *jump)
    for _ in range(150):
        rows = ["".join(random.choices(".#=H^%", (20, 3, 1, 1, 3, 1), k=14)) for _ in range(7)]
        board = board_of_rows(rows, TABLE, pits=random.random() < 0.5)
        start, goal = (board.place((random.randrange(14), random.randrange(7))) for _ in range(2))
        answers = []
        for short_jump in (0, 10**20):
            monkeypatch.setattr(jump_search, "_SHORT_JUMP", short_jump)
            route = explore(board, movement, [start], [goal]).route()
            answers.append((route, set(explore(board, movement, [start]).reached)))
        assert answers[0] == answers[1], rows
