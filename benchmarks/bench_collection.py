"""An edit in a file of 1,000 levels, over the protocol."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import PROGRAM, Figure
from benchmarks.wire import Wire

_TABLE = """
[formats.caves]
kind = "grid"
files = ["*.txt"]
many = true
skip = [";"]
movement = "walk"

[formats.caves.tiles]
"." = {}
"#" = { kind = "solid" }
"@" = { kind = "start" }
">" = { kind = "exit" }
"""


def _level(number: int) -> str:
    random = Random(number)
    rows = ["." + "".join(random.choices("..#", k=9)) for _ in range(8)]
    return "\n".join([f"; cave {number}", "@" + "." * 9, *rows, "." * 9 + ">", "", ""])


def run() -> Iterator[Figure]:
    """Each edit writes one level anew and lengthens its title, so all that follow it move."""
    levels, times = [_level(number) for number in range(1000)], []
    with TemporaryDirectory() as folder, Wire([*PROGRAM, "server"]) as wire:
        Path(folder, "levelsmith.toml").write_text(_TABLE)
        wire.open(path := Path(folder, "caves.txt"), "".join(levels))
        for index in range(0, 1000, 25):
            levels[index] = _level(10_000 + index)
            times.append(wire.edit(path, "".join(levels)))
    yield Figure("Edit to diagnostics, a file of 1,000 levels", median(times) * 1000, "ms", at_most=50)
