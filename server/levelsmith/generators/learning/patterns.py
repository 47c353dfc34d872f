"""The small windows of some example levels, and which of them may lie side by side.

A set of patterns is an integer with a bit for each, in the order in which the examples first show them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate
from operator import getitem, or_
from typing import Generic, NamedTuple, TypeVar

from levelsmith.tilemap import bitboard

OUTSIDE = 255
"""The tile beyond a map's edge. Windows take it in, and so the borders are learnt too."""

_ROW_WEIGHT = 200
"""With gravity, a pattern is this much likelier in a row for each time that the examples have it there."""
_MOST_REMEMBERED = 50_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Terrain(NamedTuple):
    """A rectangle with a byte for each cell, in reading order."""

    width: int
    cells: bytes

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    def rows(self) -> list[bytes]:
        return [self.cells[start : start + self.width] for start in range(0, len(self.cells), self.width)]

    def inside(self) -> bytes:
        """Return all but the outermost cells."""
        return b"".join(row[1:-1] for row in self.rows()[1:-1])

    def windows(self, side: int) -> Iterator[list[bytes]]:
        """Yield each row of windows, from those that stick out at the top to those that do at the bottom."""
        edge = bytes([OUTSIDE])
        beyond = edge * (self.width + 2)
        rows = [beyond, *(edge + row + edge for row in self.rows()), beyond]
        strips = [[row[x : x + side] for x in range(len(row) - side + 1)] for row in rows]
        for y in range(len(rows) - side + 1):
            yield list(map(b"".join, zip(*strips[y : y + side], strict=True)))


class _Memo(dict[Key, Value], Generic[Key, Value]):
    """A function's results, which are quicker to look up here than through `lru_cache`."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Patterns:
    def __init__(self, examples: Sequence[Terrain], side: int, *, by_row: bool) -> None:
        self.side, self.by_row = side, by_row
        self._rows = max(each.height for each in examples) + 3 - side
        self._uses: Counter[bytes] = Counter()
        self._uses_by_row: defaultdict[int, Counter[bytes]] = defaultdict(Counter)
        for example in examples:
            rows = list(example.windows(side))
            for y, row in enumerate(rows):
                self._uses.update(row)
                self._uses_by_row[len(rows) - 1 - y].update(row)
        self.windows = list(self._uses)
        self.all = (1 << len(self.windows)) - 1
        self.having: list[Counter[int]] = [Counter() for _ in range(side * side)]
        """For each cell of a window, the patterns that have each tile there."""
        for number, window in enumerate(self.windows):
            for place, tile in enumerate(window):
                self.having[place][tile] |= 1 << number
        places = range(side * side)
        left, right = ([each for each in places if each % side != column] for column in (side - 1, 0))
        top, bottom = places[:-side], places[side:]
        overlaps = ((left, right), (right, left), (top, bottom), (bottom, top))
        self.beside = [self._neighbours(ours, theirs) for ours, theirs in overlaps]
        """The patterns that may lie to the left of, to the right of, above and below any of a set."""
        self.odds = _Memo(self._odds)
        """For a set and a `row`, its patterns and the running totals of their weights."""

    def row(self, from_bottom: int, rows: int) -> int:
        """Return the examples' row of windows that stands for one of a map's, which may be higher."""
        if not self.by_row:
            return 0
        if from_bottom < min(rows, self._rows) // 2:
            return from_bottom
        return max(from_bottom + self._rows - rows, self._rows // 2)

    def _neighbours(self, ours: Sequence[int], theirs: Sequence[int]) -> _Memo[int, int]:
        """Two patterns fit if some cells of the one equal as many cells of the other."""
        by_overlap: Counter[bytes] = Counter()
        for number, window in enumerate(self.windows):
            by_overlap[bytes(window[place] for place in theirs)] |= 1 << number
        fitting = [by_overlap[bytes(window[place] for place in ours)] for window in self.windows]

        def fitting_some(first: int, patterns: int) -> int:
            return reduce(or_, (fitting[first + number] for number in bitboard.members(patterns)), 0)

        # A large set is looked up a byte at a time.
        by_byte = [_Memo(partial(fitting_some, first)) for first in range(0, len(fitting), 8)]

        def fitting_any(patterns: int) -> int:
            return reduce(
                or_, filter(None, map(getitem, by_byte, patterns.to_bytes(len(by_byte), "little"))), 0
            )

        return _Memo(fitting_any)

    def _odds(self, key: tuple[int, int]) -> tuple[list[int], list[int]]:
        patterns, row = key
        numbers = sorted(bitboard.members(patterns))
        windows = [self.windows[number] for number in numbers]
        if self.by_row:
            weights = [1 + _ROW_WEIGHT * self._uses_by_row[row][window] for window in windows]
        else:
            weights = [self._uses[window] for window in windows]
        return numbers, list(accumulate(weights))
