"""A rectangle of tile numbers, and how to read one that is written with commas."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.lint.shared import SYNTAX_ERROR, WRONG_ROOM_SIZE
from levelsmith.scene.art import Stamp
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Source, Span

Numbers = NDArray[np.int64] | NDArray[np.uint32]
Extents = NDArray[np.intp]
"""The start and the end of each cell's text, in reading order."""

BLANKS = " \t\r\n"
_GOOD_NUMBERS = re.compile(rf"(?:[{BLANKS}]*[0-9]{{1,10}}[{BLANKS}]*(?:,|\Z)){{0,1000}}[{BLANKS}]*")
"""A run has a bound, because `re` keeps memory for each repeat."""


class TileBlock:
    def __init__(
        self,
        numbers: Numbers,
        at: tuple[int, int],
        content: Span,
        find_extents: Callable[[], Extents | None] | None = None,
    ) -> None:
        """0 is no tile. Without `find_extents`, a tile has no text of its own within the `content`."""
        self.numbers, self.content, self._find_extents = numbers, content, find_extents
        self.x, self.y = at
        self.height, self.width = numbers.shape

    @cached_property
    def extents(self) -> Extents | None:
        return self._find_extents() if self._find_extents else None

    def uses(self) -> dict[int, int]:
        numbers, uses = np.unique(self.numbers[self.numbers != 0], return_counts=True)
        return dict(zip(numbers.tolist(), uses.tolist(), strict=True))

    def cells_of(self, numbers: Collection[int]) -> Iterator[tuple[int, int]]:
        """Yields the column and the row, within the block, of each tile with one of some numbers."""
        for y, x in np.argwhere(np.isin(self.numbers, list(numbers))).tolist():
            yield x, y

    def stamps(self, tiles: Mapping[int, Stamp], cell: tuple[float, float]) -> Iterator[Stamp]:
        """Yields a stamp for each cell. `tiles` has that of each number, as it lies in the cell 0,0."""
        for y, row in enumerate(self.numbers.tolist() if tiles else (), start=self.y):
            for x, number in enumerate(row, start=self.x):
                if stamp := tiles.get(number):
                    yield Stamp(stamp.cutout, stamp.x + x * cell[0], stamp.y + y * cell[1])

    def span_of(self, index: int) -> Span | None:
        return None if self.extents is None else Span(self.content.source, *self.extents[index].tolist())

    def index_at(self, offset: int) -> int | None:
        """Returns the first cell whose text holds an offset."""
        if self.extents is None or not self.content.holds(offset):
            return None
        holding = np.flatnonzero((self.extents[:, 0] <= offset) & (offset < self.extents[:, 1]))
        return int(holding[0]) if len(holding) else None


def read_numbers(source: Source, content: Span, size: tuple[int, int], head: Span) -> NDArray[np.int64]:
    """Returns the rows of some numbers between commas. A wrong count of them is reported on `head`."""
    text, needed = source.read(content), size[0] * size[1]
    if (commas := text.count(",")) > needed:
        raise wrong_size(size, f"{commas + 1 - text.rstrip().endswith(','):,}", head)
    end = 0
    while (good := _GOOD_NUMBERS.match(text, end)) and good.end() > end:
        end = good.end()
    if end < len(text):
        word = text[end : end + 100].partition(",")[0].rstrip()
        start, shown = content.start + end, word.partition("\n")[0].rstrip()
        message = f"{quote(shown)} is not the number of a tile" if word else "a number is missing here"
        if re.match(rf"[0-9]{{1,10}}[{BLANKS}]+[0-9]", word):
            message, shown = "a comma is missing after this number", word.split()[0]
        raise UnreadableError(SYNTAX_ERROR, source.span(start, start + max(len(shown), 1)), message)
    numbers = np.fromstring(text.rstrip(BLANKS + ","), np.int64, sep=",")
    if len(numbers) != needed:
        raise wrong_size(size, f"{len(numbers):,}", head)
    return numbers.reshape(size[::-1])


def extents_finder(source: Source, content: Span) -> Callable[[], Extents]:
    """Returns what finds the numbers that `read_numbers` has read."""
    return partial(_extents, source, content)


def _extents(source: Source, content: Span) -> Extents:
    characters = np.frombuffer(f" {source.read(content)} ".encode(), np.uint8)
    return np.flatnonzero(np.diff(characters >= ord("0"))).reshape(-1, 2) + content.start


def wrong_size(size: tuple[int, int], held: str, head: Span) -> UnreadableError:
    needed = f"{size[0]:,}x{size[1]:,} needs {count(size[0] * size[1], 'tile')}"
    return UnreadableError(WRONG_ROOM_SIZE, head, f"{needed}, but the data here holds {held}")
