"""The proof of a world of many maps of 40x30, with 20 keys and 8 levers."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import Figure, in_turns
from levelsmith.kit.capabilities import HasOverview
from levelsmith.play.effort import Effort
from levelsmith.play.judge import judge
from levelsmith.play.rules import Rules
from levelsmith.play.search import PlainSearch
from levelsmith.play.solver import Solver
from levelsmith.play.zones import ground
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter

WIDTH, HEIGHT, ACROSS = 40, 30, 10
KEYS, LEVERS, GATES = ascii_lowercase[:20], "12345678", "!%&*+=?^"
_PLAIN_STATES = 200_000


def _table(maps: int) -> str:
    rows = [[f"m{number}" for number in range(first, first + ACROSS)] for first in range(0, maps, ACROSS)]
    layout = [row[::-1] if y % 2 else row for y, row in enumerate(rows)]
    tiles = ['"." = {}', '"#" = { kind = "solid" }', '"@" = { kind = "start" }', '">" = { kind = "exit" }']
    for key in KEYS:
        tiles += [f'{key} = {{ gives = "{key}" }}', f'{key.upper()} = {{ uses = "{key}" }}']
    for lever, gate in zip(LEVERS, GATES, strict=True):
        tiles += [f'{lever} = {{ toggles = "{lever}" }}', f'"{gate}" = {{ open-when = "{lever}" }}']
    keys = ['kind = "grid"', 'files = ["*.txt"]', 'movement = "walk"', f"world.layout = {json.dumps(layout)}"]
    return "\n".join(["[formats.land]", *keys, "[formats.land.tiles]", *tiles])


def _map(number: int, maps: int, seed: int) -> str:
    """The maps make one winding road. Each lock bars it, and its key or lever lies in the map before."""
    random, (row, column) = Random(seed), divmod(number, ACROSS)
    cells = [["#", *random.choices("....#", k=WIDTH - 2), "#"] for _ in range(HEIGHT)]
    cells[0], cells[-1] = ["#"] * WIDTH, ["#"] * WIDTH
    x, y = WIDTH // 2, HEIGHT // 2
    cells[y][1:-1] = "." * (WIDTH - 2)
    for line in cells[1:-1]:
        line[x] = "."
    pairs = [*((key, key.upper()) for key in KEYS), *zip(LEVERS, GATES, strict=True)]
    Random(0).shuffle(pairs)
    locks = {(index + 1) * maps // (len(pairs) + 1): pair for index, pair in enumerate(pairs)}
    back, onward = (-1, 0) if row % 2 else (0, -1)
    if number:
        cells[y if column else 0][back if column else x] = "."
    way_on = locks[number][1] if number in locks else ">" if number == maps - 1 else "."
    cells[y if column < ACROSS - 1 else -1][onward if column < ACROSS - 1 else x] = way_on
    cells[y - 1][x - 1] = locks[number + 1][0] if number + 1 in locks else "." if number else "@"
    return "".join("".join(line) + "\n" for line in cells)


def write(folder: Path, maps: int) -> Path:
    folder.mkdir()
    (folder / "levelsmith.toml").write_text(_table(maps))
    for number in range(maps):
        (folder / f"m{number}.txt").write_text(_map(number, maps, number))
    return folder


def _rules(folder: Path) -> Rules[Any]:
    whole = HasOverview.require(Workspace().open(folder / "m0.txt").document, "a world").whole_world()
    assert whole is not None
    rules: Rules[Any] = whole.generate(0).verdict.rules
    return rules


def _prove(rules: Rules[Any]) -> None:
    """It can be won, has no soft-lock and nothing out of reach. No summary is known beforehand."""
    ground.remembered_summary.cache_clear()
    verdict = judge(rules)
    assert verdict.playable
    assert not list(verdict.faults())


def _plainly(rules: Rules[Any]) -> None:
    """It gives up long before it knows even whether the world can be won."""
    assert (
        Solver(rules, Effort(_PLAIN_STATES), PlainSearch).can_win(rules.arrivals(rules.map.starts[0])) is None
    )


def edit(folder: Path, maps: int, seed: int) -> None:
    path = folder / "m5.txt"
    path.write_text(_map(5, maps, seed))
    assert not linter.check(Workspace().open(path))


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as top:
        hundred, thousand = (write(Path(top, str(maps)), maps) for maps in (100, 1000))
        small, large, seeds = _rules(hundred), _rules(thousand), count(10_000)
        quick, plain = in_turns(lambda: _prove(small), lambda: _plainly(small), repeats=1)
        detail = f"{quick:.2f} s; the plain search gives up after {plain:.1f} s"
        yield Figure("100 maps, quicker than a plain search by over", plain / quick, "x", detail, at_least=10)
        edit(hundred, 100, next(seeds))
        [edited] = in_turns(lambda: edit(hundred, 100, next(seeds)), repeats=5)
        yield Figure("An edit to one of 100 maps, to the world's findings", edited, "s", at_most=0.5)
        few, many = in_turns(lambda: _prove(small), lambda: _prove(large), repeats=3)
        yield Figure("The proof of 1,000 maps, against 100", many / few, "x", f"{many:.1f} s", at_most=12)
