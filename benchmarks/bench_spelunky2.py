"""Re-checking a real `.lvl` after an edit, and how the cost grows with the number of rooms."""

import re
from collections.abc import Iterator
from itertools import count
from random import Random

from benchmarks.measure import EXAMPLES, Figure, in_turns, shared
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.tasks import linter

_ROW = re.compile(r"(?m)^0(?=0{9})")


class Typist:
    """Holds the last version, as an editor does, and makes a new one at each call."""

    def __init__(self, file: LoadedFile, text: str) -> None:
        self._file = file
        self._text = text
        self._places = [found.start() for found in _ROW.finditer(text)]
        self._turns = count()

    def __call__(self) -> None:
        at = self._places[next(self._turns) % len(self._places)]
        self._file = self._file.with_text(self._text[:at] + "1" + self._text[at:])
        assert [each.rule.name for each in linter.check(self._file)] == ["wrong-room-size"]


def _with_rooms(text: str, rooms: int) -> str:
    random = Random(rooms)
    rows = ("".join(random.choices("0000012", k=10)) for _ in count())
    return text + "".join("\n" + "".join(next(rows) + "\n" for _ in range(8)) for _ in range(rooms))


def run() -> Iterator[Figure]:
    example = Workspace().open(EXAMPLES / "spelunky2" / "dwellingarea.lvl")
    text = example.document.source.text
    (small,) = in_turns(Typist(example, text), repeats=51)
    yield Figure("Re-check of the example after an edit", 1000 * small, "ms")

    few, many = in_turns(*(Typist(example, _with_rooms(text, rooms)) for rooms in (1000, 10_000)), repeats=5)
    yield Figure(
        "Re-check: 10,000 rooms against 1,000", many / few, "x", f"{many:.2f} s, {few:.2f} s", at_most=12
    )

    (seeds,) = in_turns(
        lambda: [each.metrics for each in example.document.generate_many(range(1000))], repeats=3
    )
    yield Figure("1,000 levels with their metrics", seeds, "s")

    path = max(shared("corpus/spelunky2").rglob("*.lvl"), key=lambda path: path.stat().st_size)
    largest = Workspace().open(path)
    (large,) = in_turns(Typist(largest, largest.document.source.text), repeats=51)
    detail = f"{path.name}, {largest.document.source.line_count:,} lines"
    yield Figure("Re-check of the largest real file after an edit", 1000 * large, "ms", detail, at_most=50)
