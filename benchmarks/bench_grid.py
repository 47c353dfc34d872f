"""Grids of the user's own tiles: an edit, sampling, and growth with the map and with the jump."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.measure import EXAMPLES, Figure, in_turns
from levelsmith.formats.grid.document import GridDocument
from levelsmith.kit.game.options import MovementKind
from levelsmith.lint.context import Context
from levelsmith.project.neighbours import Folder
from levelsmith.project.workspace import Workspace
from levelsmith.text.source import Source

LEVELS = EXAMPLES / "grid" / "levels"
SEEDS = range(2000)
_MINE = Workspace().open(LEVELS / "adit.txt").entry.definition


def _checked(text: str, **settings: object) -> GridDocument:
    definition = replace(_MINE, table=replace(_MINE.table, **settings))
    document = GridDocument(Source("level.txt", text), Folder(None, {}), definition)
    list(document.check(Context(sampling=False)))
    return document


def _maze(width: int, height: int) -> str:
    turns = ("#" * (width - 1) + ".", "." + "#" * (width - 1))
    rows = [turns[y // 2 % 2] if y % 2 else "." * width for y in range(height - 1)]
    return "@" + "\n".join([*rows, "$>" + "." * (width - 2)])[1:]


def run() -> Iterator[Figure]:
    [edit] = in_turns(partial(_checked, (LEVELS / "adit.txt").read_text("utf-8")), repeats=51)
    yield Figure("Grid: first pass after an edit, with reach", 1000 * edit, "ms")

    document = _checked((LEVELS / "cave-in.txt").read_text("utf-8"))
    together, alone = in_turns(
        lambda: [level.playable for level in document.generate_many(SEEDS)],
        lambda: [document.generate(seed).playable for seed in SEEDS],
        repeats=3,
    )
    detail = f"{together:.2f} s against {alone:.2f} s of CPU"
    yield Figure(f"Grid: {len(SEEDS):,} seeds flooded against searched", alone / together, "x", detail)

    walked = partial(_checked, size=None, movement=MovementKind.WALK)
    small, large = in_turns(partial(walked, _maze(1000, 100)), partial(walked, _maze(1000, 1000)), repeats=3)
    detail = f"{large:.2f} s, {small:.2f} s"
    yield Figure("Grid: a 1000x1000 maze against 1000x100", large / small, "x", detail, at_most=13)

    ladders = partial(_checked, "@" + (("H" * 298 + "#>\n") * 300)[1:], size=None, pits=False)
    short, long = in_turns(partial(ladders, jump=(4, 8)), partial(ladders, jump=(200, 200)), repeats=3)
    detail = f"{long:.2f} s, {short:.2f} s"
    yield Figure("Grid: a jump of 200x200 against 4x8, on 300x300", long / short, "x", detail, at_most=2)
