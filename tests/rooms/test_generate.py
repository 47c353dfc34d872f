import json
from hashlib import sha256
from itertools import product

import pytest

import levelsmith
from levelsmith.generators.stitching import builder
from levelsmith.play.movement import Model
from levelsmith.play.route import RouteQuery
from levelsmith.render import terminal
from levelsmith.render.styled import plain
from levelsmith.tilemap.kinds import TileKind, TileSetting
from tests.play.reference import World
from tests.rooms.files import HOLE, OPEN, PILLAR, ROCK, STEP, TOMB, TOMB_PATH, WALLED, document, file
from tests.support import run

ROUGH = file(
    sides=(OPEN, WALLED, PILLAR, STEP), drop=(HOLE, OPEN), landing=(OPEN, STEP.replace("112", "^L^"))
)
AS_WORLD = str.maketrans("012LP^s$", ".##H=^^.")


def rows_of(level):
    return ["".join(tile.spelling for tile in row) for row in level.grid.rows()]


def assert_layout_is_a_route(layout, entrance, exit):
    column = entrance[0] // 10
    assert (entrance[1] // 8, exit[1] // 8) == (0, len(layout) - 1)
    for y, row in enumerate(layout):
        last = exit[0] // 10 if y == len(layout) - 1 else row.index("2")
        expected = ["1" if min(column, last) <= x <= max(column, last) else "0" for x in range(len(row))]
        if y:
            expected[column] = "3"
        if y < len(layout) - 1:
            expected[last] = "2"
        assert row == "".join(expected)
        column = last


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "options", "seeds"),
    [
        (TOMB, {}, 60),
        (ROUGH, {"restarts": 1}, 60),
        (ROUGH, {"movement": Model.WALK, "grid": (3, 2)}, 30),
        (ROUGH, {"jump": (6, 1), "grid": (1, 3)}, 20),
        (ROUGH, {"grid": (2, 1)}, 20),
    ],
    ids=["example", "rough", "walk", "shaft", "one row"],
)
def test_levels_obey_the_manual(text, options, seeds):
    source = text.splitlines()
    headings = {name: source.index(f"//{name}") for name in ("Random", "Sides", "Drop", "Landing")}
    for level in document(text, **options).generate_many(range(seeds)):
        details, rows = level.details, rows_of(level)
        assert_layout_is_a_route(details["layout"], details["entrance"], details["exit"])
        for y, x in product(range(len(rows)), range(len(rows[0]))):
            line = details["rooms"][y // 8][x // 10]
            written = source[line - 1 + y % 8][x % 10]
            assert sum(at < line for at in headings.values()) - 1 == int(details["layout"][y // 8][x // 10])
            assert text[level.origins[y * len(rows[0]) + x].start] == written
            if [x, y] in details["removed"]:
                assert (written in "12", rows[y][x], x % 10 in (0, 9) or y % 8 in (0, 7)) == (True, "0", True)
            else:
                assert rows[y][x] in (written + "0" if written in "2s$" else written)

        walk = options.get("movement") is Model.WALK
        world = World([row.translate(AS_WORLD) for row in rows], options.get("jump", (2, 3)), walk)
        entrance, exit = tuple(details["entrance"]), tuple(details["exit"])
        assert entrance != exit
        assert details["removed"] or (world.supported(entrance) and world.supported(exit))
        moves = world.distances(entrance).get(exit)
        assert (level.playable, level.metrics["route_length"]) == (moves is not None, moves or 0)
        route = [tuple(cell) for cell in details["route"]]
        if level.playable:
            assert (route[0], route[-1], world.fewest_moves_along(route)) == (entrance, exit, moves)
        else:
            assert (route, [problem.rule for problem in level.problems]) == ([], ["unplayable"])


def made(level):
    return level.source_rows, level.doors, level.metrics, list(level.faults())


@pytest.mark.parametrize(("text", "seeds"), [(TOMB, 300), (ROUGH, 20)], ids=["example", "rough"])
def test_a_search_of_each_map_makes_the_same_levels_as_a_batch(text, seeds, monkeypatch):
    together = [made(level) for level in document(text).generate_many(range(seeds))]
    monkeypatch.setattr(builder, "judge_together", lambda verdicts: None)
    assert [made(level) for level in document(text).generate_many(range(seeds))] == together


def test_a_batch_gives_the_levels_that_single_seeds_give():
    rooms, seeds = document(ROUGH), range(200, 500)
    assert [made(level) for level in rooms.generate_many(seeds)][::7] == [
        made(rooms.generate(n)) for n in seeds[::7]
    ]


@pytest.mark.parametrize(
    ("options", "left_out", "digest"),
    [
        ({}, {46, 48, 55, 61, 70}, "fac49559e9c25baf"),
        ({"movement": Model.WALK, "grid": (5, 3)}, set(), "a3f926d3529bc2c3"),
    ],
)
def test_a_seed_gives_the_same_level_for_ever(options, left_out, digest):
    """Users keep seeds. If this fails, the order of the rolls has changed: mend that, not the digest.

    The digests are those of release 0.2.0, whose repair of the seeds left out rested on a wrong verdict.
    """
    levels = document(ROUGH, **options).generate_many(range(100))
    levels = [level for level in levels if level.seed not in left_out]
    made = [(rows_of(level), level.doors or None, level.removed, level.plan.restarts) for level in levels]
    assert sha256(json.dumps(made).encode()).hexdigest()[:16] == digest


def test_chance_tiles_appear_as_often_as_the_legend_says():
    text = file(random=("2222222222 " * 8,), top="/* 2 = wall, 30% */\n")
    levels = list(document(text).generate_many(range(50)))
    cells = sum(80 * "".join(level.details["layout"]).count("0") for level in levels)
    assert sum("".join(rows_of(level)).count("2") for level in levels) / cells == pytest.approx(0.3, abs=0.01)


def test_thin_walls_are_repaired_or_restarted_and_the_level_says_so():
    rooms = document(file(sides=(OPEN, WALLED)))
    levels = list(rooms.generate_many(range(100)))
    assert all(level.playable for level in levels)
    assert any(level.details["removed"] for level in levels)
    assert any(level.details["restarts"] for level in levels)
    for level in levels:
        untouched = level.metrics["removed"] == level.metrics["restarts"] == 0
        assert level.merits == {"needed no repair or restart": untouched}
        assert [each.label for each in level.obstacles] == ([] if untouched else ["Sides room 2"])
        lines = {rooms.source.position(each.span.start).line for each in level.ingredients}
        assert lines == {line for row in level.details["rooms"] for line in row}


def test_solid_rock_ends_unplayable_with_no_entrance():
    level = levelsmith.parse(file(*[(ROCK,)] * 4), "rooms").generate(0)
    metrics = {name: value for name, value in level.metrics.items() if value}
    assert (level.playable, level.metrics["route_length"]) == (False, 0)
    assert metrics == {"restarts": 20, "count.wall": 40 * 32}
    assert [level.details[key] for key in ("entrance", "exit", "route")] == [None, None, []]
    assert "nowhere to stand" in level.route().reason


def test_a_level_too_large_to_flood_is_searched():
    level = document(TOMB, grid=(15, 10)).generate(3)
    assert (level.size, level.playable, level.own_route.length) == (
        (150, 80),
        True,
        level.metrics["route_length"],
    )


def test_the_configuration_can_swap_the_built_in_tiles():
    swapped = file(top="").translate(str.maketrans("012", "100"))
    tiles = {"0": TileSetting(kind=TileKind.SOLID), "1": TileSetting(kind=TileKind.OPEN)}
    level = document(swapped.replace("0000110000", "0000000000"), tiles=tiles).generate(0)
    assert level.removed
    assert {rows_of(level)[y][x] for x, y in level.removed} == {"1"}


def test_route_prints_the_proof_and_takes_two_ends():
    def route(*arguments):
        result = run("route", TOMB_PATH, "--seed", 7, "--output-format", "json", *arguments)
        return result.code, json.loads(result.out or "null"), result.err

    level = levelsmith.load(TOMB_PATH).generate(7)
    proof = {"reachable": True, "length": level.metrics["route_length"], "points": level.details["route"]}
    proof["moves"] = level.details["moves"]
    assert route()[:2] == (0, proof)
    entrance, exit = ("{},{}".format(*level.details[key]) for key in ("entrance", "exit"))
    assert route("--from", entrance, "--to", exit)[:2] == (0, proof)
    assert route("--from", entrance, "--to", "0,0")[:2] == (
        1,
        {"reachable": False, "length": 0, "points": []},
    )
    assert "40,0 is outside the map" in route("--from", "40,0", "--to", exit)[2]
    assert "does not support --walls" in route("--walls", ".1,1.:")[2]


@pytest.mark.parametrize("options", [{}, {"repair_tries": 0, "restarts": 0}], ids=["repaired", "unplayable"])
def test_the_picture(options, snapshot):
    rooms = document(file(sides=(WALLED,)), grid=(2, 2), **options)
    assert plain(terminal.draw(rooms.picture(rooms.generate(1), RouteQuery()))) == snapshot
