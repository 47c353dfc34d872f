"""A level that is exported as a Tiled map reads back with the verdict of its source."""

from pathlib import Path
from random import Random

import pytest

import levelsmith
from tests.support import EXAMPLES, run

ANYWHERE = """
"." = {}
"#" = { kind = "solid" }
"%" = { kind = "solid", chance = 0.5 }
"@" = { kind = "start" }
">" = { kind = "exit" }
"!" = { kind = "exit", needs = { chip = 2 } }
"$" = { kind = "item", gives = "chip" }
"^" = { kind = "hazard" }
"H" = { kind = "ladder" }
"=" = { kind = "platform" }
"k" = { gives = "red key" }
"D" = { uses = "red key" }
"1..2" = { uses = "red key", joined = true }
"G" = { needs = "chip" }
"T" = { teleport = "T" }
"p" = { teleport = "a" }
"a" = {}
"""
WALKING = """
"~" = { kind = "ice" }
"R" = { one-way = "right" }
"B" = { kind = "box" }
"x" = { kind = "target" }
"*" = { kind = ["box", "target"] }
"""


def game(keys, tiles=""):
    """The maps' table has the rules of the game, and no tile."""
    maps = f'[formats.maps]\nkind = "grid"\nfiles = ["*.tmj"]\ncells = "tiled"\n{keys}\n'
    rows = f'[formats.rows]\nkind = "grid"\nfiles = ["*.txt"]\n{keys}\n[formats.rows.tiles]{tiles}'
    return maps + (rows if tiles else "")


def outcome(level):
    return level.playable, level.metrics.get("route_length"), sorted({each.rule for each in level.problems})


def read_back(source, seed):
    result = run("generate", source, "--seed", seed, "-o", "out.tmj", "--force")
    assert result.code == 0, result.err
    return levelsmith.load("out.tmj").generate(0)


@pytest.mark.slow
@pytest.mark.parametrize("movement", ["walk", "platformer"])
def test_random_levels_with_every_mechanic(folder, movement):
    random, verdicts = Random(movement), []
    tiles, more, goals = (WALKING, "~RBx*", ["targets"]) if movement == "walk" else ("", "H=", [])
    for seed in range(60):
        goal = random.choice(["exit", "exit", "items", "items-then-exit", *goals])
        palette = random.sample([*"#%^$kDG!", "TT", "pa", "12", *more], 4)
        pieces = ["@", *random.choices([">", ""], [9, 1]), *palette, *random.choices([*palette, "#"], k=3)]
        pieces += "." * (16 - len("".join(pieces)))
        random.shuffle(pieces)
        cells = "".join(pieces)
        rows = f"{cells[:8]}\n{cells[8:16]}\n########\n"
        table = game(f'movement = "{movement}"\ngoal = "{goal}"', ANYWHERE + tiles)
        folder({"levelsmith.toml": table, "a.txt": rows})
        source = levelsmith.load("a.txt").generate(seed)
        assert outcome(read_back("a.txt", seed)) == outcome(source), (goal, rows)
        verdicts.append(source.playable)
    assert min(verdicts.count(True), verdicts.count(False)) > 10


@pytest.mark.parametrize(
    ("row", "playable"), [("@k12>", True), ("@kDD>", False), ("@.D.>", False), ("@....", False)]
)
def test_doors_and_an_exit_that_is_missing(folder, row, playable):
    folder({"levelsmith.toml": game('movement = "walk"', ANYWHERE), "a.txt": row})
    assert read_back("a.txt", 0).playable is playable


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("dungeon/crypt.txt", 'movement = "walk"'),
        ("ice/tarn.txt", 'movement = "walk"'),
        ("tiled/mill.tmx", 'movement = "walk"'),
        ("generators/grotto.blockcode", 'movement = "walk"'),
        ("sokoban/depot.xsb", 'movement = "walk"\ngoal = "targets"'),
        ("rooms/tomb.rooms", 'movement = "platformer"\npits = false'),
    ],
)
def test_the_examples(folder, name, keys):
    folder({"levelsmith.toml": game(keys)})
    for seed in range(2):
        source = levelsmith.load(EXAMPLES / name).generate(seed)
        assert outcome(read_back(EXAMPLES / name, seed))[:2] == outcome(source)[:2]


def test_the_table_of_a_tiled_game_reads_its_own_exports(folder):
    keys = '"0" = { kind = "solid" }\n"1" = { kind = "start" }\n"2" = { kind = "exit" }\n'
    table = game('movement = "walk"') + "[formats.maps.tiles]\n" + keys
    folder({"levelsmith.toml": table, "a.blockcode": 'Format "maps"\nMap\n1,0,2\nEndOfMap\n'})
    first = read_back("a.blockcode", 0)
    Path("out.tmj").rename("first.tmj")
    assert (first.playable, read_back("first.tmj", 0).cells) == (False, first.cells)
