"""`check`, `generate`, Python and Play repeat one verdict, and an exported level keeps it."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import levelsmith
from tests.mechanics import keep
from tests.mechanics.test_searches import random_rows
from tests.pacman.maps import boxed
from tests.preview.desk import Desk
from tests.rooms.files import TOMB
from tests.support import run

ROUNDS = 12
LOSING = {"unplayable", "dead-box", "box-count"}
OF_PLAY = {*LOSING, "unreachable-item", "soft-lock", "dead-start", "sealed-area", "undecided"}
ROOM_TILES = """
"@" = { name = "hero", kind = "start" }
">" = { name = "door", kind = "exit" }
"$" = { name = "gold", kind = "item" }
"""


def own_grid(*keys):
    def make(random):
        rows = random_rows(random, "....##", "E$kD@" if keep.JUMP in keys else "E$kD>B~", (5, 4))
        return keep.project(Path.cwd(), rows, *keys)

    return make


def blockcode(random):
    keep.project(Path.cwd(), "@E")
    lines = [
        'Format "cave"',
        "Size 5 By 4 Of floor",
        f"Scatter floor wall {random.randint(35, 60)} EndOfLine",
    ]
    return written(
        "a.blockcode", "\n".join([*lines, "ReplacePoint floor player stairs key door gold EndOfLine"])
    )


def sokoban(random):
    rows = random_rows(random, "     #", "", (4, 4)).replace(" ", "$", 1)[::-1].replace(" ", ".", 1)
    rows = [" " + row for row in rows.split("/")]
    return written(
        "a.xsb", "\n".join(["#" * 8, *(f"#{row} #" for row in [" " * 5, *rows, " " * 5]), "#" * 8])
    )


def pacman(random):
    return written("a.pacman", boxed("".join(random.sample("rr***#  ", 8))))


def weaver(random):
    rows = random_rows(random, "111.", "", (4, 3)).replace("1", "E", 1).split("/")
    words = {"@": "s", "E": "lvl01", ".": "", "1": "1"}
    return written("lvl01.weaver.csv", "".join(",".join(words[each] for each in row) + "\n" for row in rows))


def rooms(random):
    written(
        "levelsmith.toml",
        f"[rooms]\ngrid = [2, 2]\nrestarts = 0\nrepair-tries = 1\n[rooms.tiles]{ROOM_TILES}",
    )
    rough = "".join(random.choice("1$0000000000") if each == "0" else each for each in TOMB.split("*/")[1])
    return written("a.rooms", TOMB.split("*/")[0] + "*/" + rough)


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name).absolute()


def rules_of(problems):
    return {each["rule"] if isinstance(each, dict) else each.rule for each in problems} & OF_PLAY


MAKERS = {
    "walker": own_grid(),
    "collector": own_grid('goal = "items-then-exit"'),
    "platformer": own_grid(keep.JUMP, "jump = [1, 2]", "pits = false"),
    "blockcode": blockcode,
    "sokoban": sokoban,
    "pacman": pacman,
    "weaver": weaver,
    "rooms": rooms,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
def test_every_way_of_asking_gives_one_verdict(folder, name):
    folder({})
    random, verdicts = Random(name), Counter()
    for _ in range(ROUNDS):
        path = MAKERS[name](random)
        level = levelsmith.load(path).generate(0)
        generated = json.loads(run("generate", path, "--seed", 0, "--output-format", "json").out)
        checked = json.loads(run("check", path, "--seeds", 1, "--output-format", "json").out)
        outlook = Desk(path, seed=0).call("outlook", moves=[])
        context = path.read_text(encoding="utf-8")
        assert level.playable is generated["playable"] is outlook["canWin"], context
        assert rules_of(level.problems) == rules_of(generated["problems"]) == rules_of(checked), context
        assert not (level.playable and LOSING & rules_of(checked)), context
        assert level.playable is not False or rules_of(checked), context
        assert not level.playable or level.play("".join(outlook["solution"])).won, context
        verdicts[level.playable] += 1
    assert verdicts[True], verdicts
    assert verdicts[False], verdicts


@pytest.mark.slow
@pytest.mark.parametrize("name", ["blockcode", "rooms"])
def test_an_exported_level_gets_the_verdict_of_its_source(folder, name):
    folder({})
    random, found = Random(name), set()
    for _ in range(ROUNDS):
        path = MAKERS[name](random)
        source = levelsmith.load(path).generate(0)
        run("generate", path, "--seed", 0, "--output-format", "source", "-o", "out.txt", "--force")
        if name == "rooms":
            kinds = {tile.spelling: tile for tile in Desk(path).shown.level.grid.palette}
            entries = (
                f'"{key}" = {{ kind = "{(tile.traits.name or "open").lower()}" }}'
                for key, tile in kinds.items()
            )
            table = (
                '[formats.out]\nkind = "grid"\nfiles = ["out.txt"]\nmovement = "platformer"\npits = false\n'
            )
            written("levelsmith.toml", table + "[formats.out.tiles]\n" + "\n".join(entries))
        export = levelsmith.load("out.txt").generate(0)
        assert export.playable is source.playable
        assert export.metrics.get("route_length") == source.metrics.get("route_length")
        assert not source.playable or rules_of(export.problems) == rules_of(source.problems)
        found |= rules_of(source.problems)
    assert found >= {"unplayable", "unreachable-item"}
