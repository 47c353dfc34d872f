"""The quick search for mends, against trying every change."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.measure import EXAMPLES, Figure, in_turns
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.mending.quick import QuickMender
from levelsmith.kit.game.mending.search import PlainMender
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.effort import FULL_EFFORT
from levelsmith.project.workspace import Workspace

_WIDTH, _HEIGHT = 40, 30


def run() -> Iterator[Figure]:
    for walls in (1, 2):
        level = _walled(walls)
        quick, plain = (partial(_changes, kind, level) for kind in (QuickMender, PlainMender))
        assert quick() == walls
        (seconds,), (slow,) = in_turns(quick), in_turns(plain, repeats=1)
        yield Figure(f"A mend of {walls} on 40x30", seconds, "s", at_most=0.3)
        detail = f"{slow:.2f} s, " + (
            "to the same answer" if plain() == walls else "to its limit, with no answer"
        )
        yield Figure(
            f"Trying every change, against a mend of {walls}", slow / seconds, "x", detail, at_least=20
        )


def _changes(kind: type[PlainMender], level: GameLevel) -> int | None:
    mends = kind(level, lambda rule: rule is UNPLAYABLE, FULL_EFFORT).search(3).mends
    return len(mends[0].changes) if mends else None


def _walled(walls: int) -> GameLevel:
    """Returns a cave whose exit lies in a chamber with walls that are so thick."""
    dice = Random(1)
    rows = [dice.choices(".#", (3, 1), k=_WIDTH) for _ in range(_HEIGHT)]
    for y, row in enumerate(rows):
        for x in range(_WIDTH):
            distance = max(abs(x - 32), abs(y - 22))
            if x in (0, _WIDTH - 1) or y in (0, _HEIGHT - 1) or 1 < distance <= 1 + walls:
                row[x] = "#"
            elif distance <= 1 or y == 1 or x == 32:
                row[x] = "."
    rows[1][1], rows[22][32] = "@", "E"
    text = "\n".join(map("".join, rows))
    level: GameLevel = (
        Workspace().from_bytes(text.encode(), Path(EXAMPLES, "dungeon/cave.txt")).document.generate(0)
    )
    return level
