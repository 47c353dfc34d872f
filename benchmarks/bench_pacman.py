"""JMaPacman: start-up, a keystroke, and growth with the size of the maze."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import EXAMPLES, PROGRAM, Figure, cost_of, cpu_seconds, seconds
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from tests.pacman.maps import winding

EXAMPLE = EXAMPLES / "pacman" / "courtyard.pacman"


def run() -> Iterator[Figure]:
    yield start_up()
    yield keystroke()
    yield from large_maze()


def start_up() -> Figure:
    commands = [[*PROGRAM, "check", EXAMPLE], [sys.executable, "-c", "import lark"]]
    # In turns, so that a busy spell of the machine falls on both.
    rounds = [[*map(cpu_seconds, commands)] for _ in range(15)]
    check, lark = map(median, zip(*rounds, strict=True))
    detail = f"{check * 1000:.0f} ms against {lark * 1000:.0f} ms of CPU"
    return Figure("check on the Pacman example / import lark", check / lark, "x", detail, at_most=2)


def keystroke() -> Figure:
    file = Workspace().open(EXAMPLE)
    text, scores = file.document.source.text, count()

    def edit() -> None:
        linter.check(file.with_text(text.replace("=300", f"={next(scores)}")), sampling=False)

    return Figure("re-check of the example after an edit", seconds(edit, 200) * 1000, "ms")


def large_maze() -> Iterator[Figure]:
    def check(side: int) -> float:
        data = winding(side).encode()
        start = process_time()
        linter.check(Workspace().from_bytes(data, Path("maze.pacman")))
        return process_time() - start

    small, large = map(median, zip(*((check(316), check(1000)) for _ in range(5)), strict=True))
    detail = f"{large:.2f} s against {small:.3f} s of CPU"
    yield Figure("winding maze, 1000x1000 / a tenth of the cells", large / small, "x", detail, at_most=12)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "maze.pacman"
        path.write_text(winding(1000))
        taken, peak = cost_of([*PROGRAM, "check", path])
    yield Figure("peak memory of check on that maze", peak, "MB", f"in {taken:.2f} s", at_most=500)
