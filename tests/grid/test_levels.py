import json
from random import Random
from xml.etree import ElementTree

import pytest

import levelsmith
from levelsmith.text import toml
from tests.grid.games import JUMP, RUNNER, WALK, config, document, lines
from tests.play.reference import World
from tests.support import EXAMPLES, run


def rows(level):
    return " ".join("".join(tile.spelling for tile in row) for row in level.grid.rows())


def test_a_seed_always_gives_the_same_level():
    file = document("?*?*?*?* *?*?*?*?")
    assert [rows(file.generate(seed)) for seed in (0, 7)] == ["...*.*.* *...*...", ".*.*.*?. *.*?*.*?"]


def test_a_missing_tile_leaves_the_commonest_open_tile():
    tiles = '\n"i" = {}\n"-" = {}\n"?" = { kind = "solid", chance = 0 }'
    file = document("i--?", tiles=tiles)
    assert (rows(file.generate(0)), file.has_dice) == ("i---", False)


def test_ingredients_are_the_chance_tiles_that_appeared():
    for level in document("?.*").generate_many(range(20)):
        written = [("loose rock at 0,0", "?"), ("gem at 2,0", "*")]
        expected = [label for label, tile in written if tile in rows(level)]
        assert [each.label for each in level.ingredients] == expected
        assert level.metrics["appeared"] == len(expected)
        assert level.playable is None


@pytest.mark.slow
@pytest.mark.parametrize("jump", [(2, 3), (1, 2), (4, 8)])
@pytest.mark.parametrize(
    "keys", [RUNNER, f"{JUMP}\npits = true", JUMP, f"{JUMP}\npits = false", f'{WALK}\ngoal = "right-edge"']
)
def test_levels_follow_the_written_rules_alone_and_in_batches(keys, jump):
    random, verdicts = Random(keys), set()
    sky = jump[0] + 1 if "pits = true" in keys else 0
    pit = ["^" * 12] if JUMP in keys and "pits = false" not in keys else []
    for number in range(25):
        ends = ".>>" if "right-edge" in keys and number % 2 else "@>>"
        cells = random.choices(".#=H^?$", (12, 7, 1, 1, 2, 3, 1), k=60)
        for place, tile in zip(random.sample(range(60), 3), ends, strict=True):
            cells[place] = tile
        text = " ".join("".join(cells[at : at + 12]) for at in range(0, 60, 12))
        file = document(text, f"{keys}\njump = {list(jump)}")
        for level in file.generate_many(range(3)):
            made = rows(level).replace("?", "#").split()
            world = World(["." * 12] * sky + made + pit, jump, WALK in keys)
            where = {tile: [cell for cell in world.tiles if world.at(cell) == tile] for tile in "@>$"}
            starts, goals = where["@"], where[">"]
            if "right-edge" in keys:
                starts = starts or [(0, y) for y in range(sky, sky + 5) if world.free((0, y))]
                goals = [cell for cell in world.tiles if cell[0] == 11]
            distances = list(map(world.distances, starts))
            moves = min((each[goal] for each in distances for goal in goals if goal in each), default=None)
            assert (level.playable, level.metrics["route_length"]) == (moves is not None, moves or 0), made
            assert file.generate(level.seed).metrics == level.metrics
            lost = [cell for cell in where["$"] + where[">"] if not any(cell in each for each in distances)]
            assert sorted(level.details["unreachable"]) == sorted([x, y - sky] for x, y in lost if starts)
            verdicts.add(level.playable)
    assert verdicts == {True, False}


def test_the_json_of_a_level_and_of_a_route(folder):
    folder({"levelsmith.toml": config(f"{JUMP}\npits = true"), "a.txt": lines("@#>#. ###.$")})
    level = json.loads(run("generate", "a.txt", "--output-format", "json").out)
    route = [[0, 0], [0, -1], [1, -1], [2, -1], [2, 0]]
    assert (level["format"], level["seed"], level["playable"]) == ("cave", 0, True)
    assert level["details"] == {"route": route, "unreachable": [[4, 1]], "moves": "(urr)"}
    assert [each["rule"] for each in level["problems"]] == ["unreachable-item"]
    answer = json.loads(run("route", "a.txt", "--output-format", "json").out)
    assert answer == {"reachable": True, "length": 1, "points": route, "moves": "(urr)"}


@pytest.mark.parametrize(
    ("keys", "arguments", "code", "words"),
    [
        (WALK, ["--from", "0,0", "--to", "1,0"], 0, "Length 1"),
        (WALK, ["--from", "0,0", "--to", "2,0"], 1, "cannot be at 2,0, which is wall"),
        (WALK, ["--from", "0,0", "--to", "3,0"], 1, "cannot get from 0,0 to 3,0"),
        (WALK, ["--from", "0,0", "--to", "4,0"], 1, "4,0 is outside the map"),
        (WALK, [], 1, "gets as far as 1,0"),
        (WALK, ["--walls", ".1,1.:"], 2, "the cave format does not support --walls"),
        ("", [], 2, "the cave format has no movement"),
    ],
)
def test_routes(folder, keys, arguments, code, words):
    folder({"levelsmith.toml": config(keys), "a.txt": "@.#>"})
    result = run("route", "a.txt", *arguments)
    assert result.code == code
    assert words in result.out + result.err


@pytest.mark.parametrize("kind", ["open", "solid", "item", "hazard"])
def test_any_character_may_be_a_tile(folder, kind):
    row = "//\\ \t\"'<&]^-$}\xe9\u58c1\U0001f600\f\u2028\u0301\x1b "
    tiles = "".join(f'\n{toml.string(each)} = {{ kind = "{kind}", name = "<b>" }}' for each in set(row))
    folder({"levelsmith.toml": config(tiles=tiles), "a.txt": f"{row}\r\n{row[::-1]}\r\n"})
    file = levelsmith.load("a.txt")
    assert file.check() == []
    assert file.generate().cells == [list(row), list(row[::-1])]
    ElementTree.fromstring(run("generate", "a.txt", "--output-format", "svg").out)
    drawn = run("generate", "a.txt")
    assert (drawn.code, "\x1b" in drawn.out) == (0, False)
    assert run("fmt", "--check").code == 0


@pytest.mark.parametrize("name", ["adit", "cave-in"])
def test_the_picture(snapshot, name):
    assert run("generate", EXAMPLES / f"grid/levels/{name}.txt", "--seed", 1).out == snapshot


@pytest.mark.parametrize("form", ["png", "html", "tmj"])
def test_exports(folder, form):
    home = folder({})
    result = run("generate", EXAMPLES / "grid/levels/adit.txt", "--output-format", form, "-o", f"out.{form}")
    assert result.code == 0
    assert (home / f"out.{form}").stat().st_size > 1000


@pytest.mark.slow
def test_analyze_finds_the_odds_and_the_tile_on_any_number_of_workers(folder):
    folder({"levelsmith.toml": config(WALK), "a.txt": lines("@.?.> ?#.#?")})
    file = levelsmith.load("a.txt")
    analysis = file.analyze(range(4000))
    assert analysis.playable == pytest.approx(0.75, abs=0.02)
    assert analysis.blame[0].label == "loose rock at 2,0"
    assert file.analyze(range(4000), jobs=2) == analysis
