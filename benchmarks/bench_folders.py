"""Measures how `check` grows with the number of files that refer to each other."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, in_turns
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from tests.pacman.maps import boxed

Files = dict[str, str]


def run() -> Iterator[Figure]:
    yield _growth("WeaverMap tabs", _tabs)
    yield _growth("linked Pacman maps", _maps)


def _tabs(total: int) -> Files:
    numbers = range(1, total + 1)
    floor = "1,1,2,1,pp,1,1,1\n" * 6
    return {
        **{f"lvl{n:02}.weaver.csv": f"s,npc{n},1,lvl{n % total + 1}\n{floor}" for n in numbers},
        "npcs.weaver.csv": "id,name,text\n" + "".join(f"{n},Ada,Hello\n" for n in numbers),
        "colors.weaver.csv": "".join(f"{n},#e07a5f\n" for n in numbers),
    }


def _maps(total: int) -> Files:
    rows = ["R******0", *["********"] * 6]
    return {f"map{n}.pacman": boxed(*rows, header=[f"mapchange=map{(n + 1) % total}"]) for n in range(total)}


def _growth(what: str, make: Callable[[int], Files]) -> Figure:
    with TemporaryDirectory() as few, TemporaryDirectory() as many:
        for folder, total in ((few, 100), (many, 1000)):
            for name, text in make(total).items():
                Path(folder, name).write_text(text)
        # Without a collection between them, a run would reuse the tabs that the one before left behind.
        runs = (partial(_check, Path(few)), gc.collect, partial(_check, Path(many)), gc.collect)
        small, _, large, _ = in_turns(*runs, repeats=9)
    detail = f"{large:.2f} s against {small:.3f} s of CPU"
    return Figure(f"check, 1,000 {what} / 100", large / small, "x", detail, at_most=12)


def _check(folder: Path) -> None:
    """It runs in one process and without start-up, which would flatter the ratio."""
    workspace = Workspace()
    for path in sorted(folder.iterdir()):
        assert not linter.check(workspace.open(path))
