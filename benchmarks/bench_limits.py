"""The stated limits through the command line, and how the cost of BlockCode grows below them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import levelsmith
from benchmarks.measure import PROGRAM, Figure, cost_of, in_turns
from tests.test_limits import PAST_A_LIMIT


def _winding(cells: int) -> str:
    side = round(cells**0.5) // 2 * 2
    wall = ["r1"] * (side - 1)
    walls = [*wall, "."], [".", *wall]
    rows = [list(walls[y // 2 % 2]) if y % 2 else ["."] * side for y in range(side)]
    rows[0][0], rows[-2][side // 2] = "s1", "f1"
    return "\n".join(["Map", *map(" ".join, rows), "EndOfMap"])


_MAP = "Map\n  s1 1 1 f1\n  . . . .\nEndOfMap\n"
GROWTH: list[tuple[str, int, Callable[[int], str]]] = [
    ("one line of 5 MB, a comment", 5_000_000, lambda size: _MAP + "//" + "x" * size),
    ("one line of 5 MB, a word", 5_000_000, lambda size: _MAP + "x" * size),
    (
        "one line of 5 MB, a map code",
        1_000_000,
        lambda size: f"1000.{size // 1000}.0.A...:,s1.,f1." + "0,p1." * (size - 2),
    ),
    (
        "5,000 commands",
        5000,
        lambda size: (
            _MAP
            + "".join(f"Fill {n % 2 + 1} {2 - n % 2} Percent {n % 99 + 1} EndOfLine\n" for n in range(size))
        ),
    ),
    (
        "1,000 ORs",
        1000,
        lambda size: (
            _MAP + " OR ".join(f"ReplacePoint 1 Ice Percent {n % 99 + 1}" for n in range(size)) + " EndOfLine"
        ),
    ),
    ("a 1000x1000 winding maze", 1_000_000, _winding),
]


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        costs = {}
        for name, content in PAST_A_LIMIT.items():
            (path := Path(folder, name)).write_text(content())
            costs[name] = cost_of([*PROGRAM, "check", path])
            path.unlink()
    for what, index, unit, most in (("Slowest", 0, "s", 2), ("Hungriest", 1, "MB", 500)):
        name = max(costs, key=lambda name: costs[name][index])
        yield Figure(f"{what} of {len(costs)} refusals", costs[name][index], unit, name, at_most=most)
    for what, size, make in GROWTH:
        texts = make(size), make(size // 10)
        large, small = in_turns(
            *(lambda text=text: levelsmith.parse(text, "blockcode").check() for text in texts), repeats=3
        )
        yield Figure(
            f"BlockCode, {what}, against a tenth",
            large / small,
            "x",
            f"{large:.2f} s, against {small:.3f}",
            at_most=15,
        )
