"""Where each cell of a map is written, and how to write another tile there."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from typing import TYPE_CHECKING, overload

from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell

if TYPE_CHECKING:
    from levelsmith.tilemap.splices import Splice

_WORD = re.compile(r"\S+")


class Origins(Sequence[Span | None]):
    """Each cell's span in reading order, found on demand: a click needs one of perhaps a million."""

    def __init__(self, size: tuple[int, int], span_of: Callable[[Cell], Span | None]) -> None:
        self._width, self._indices = size[0], range(size[0] * size[1])
        self._span_of = span_of

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Span | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Span | None]: ...
    def __getitem__(self, index: int | slice) -> Span | list[Span | None] | None:
        if isinstance(index, slice):
            return [self[each] for each in self._indices[index]]
        y, x = divmod(self._indices[index], self._width)
        return self._span_of((x, y))


class TextGrid(ABC):
    """A map's rows as they are written, so they may be ragged and hold what is no tile."""

    separator = ""
    """The text between two cells, for making a row longer."""

    def __init__(self, source: Source, rows: Sequence[Sequence[str]], starts: Sequence[int]) -> None:
        self.source = source
        self.rows = rows
        self.starts = starts
        """The offset of each row."""

    @abstractmethod
    def span_of(self, cell: Cell) -> Span:
        """Returns the text of a cell that is written."""

    @abstractmethod
    def cell_at(self, offset: int) -> Cell | None:
        """Returns the cell whose text holds an offset, or None between and outside the cells."""

    @property
    def source_ids(self) -> Collection[str]:
        """The files that its cells stand in."""
        return {self.source.id}

    def cell_near(self, offset: int) -> Cell | None:
        """Returns the cell that a cursor stands in, or right after."""
        return self.cell_at(offset) or self.cell_at(offset - 1)

    def where(self, cell: Cell) -> str | None:
        """Returns the words for a cell's place, where its text alone does not show that."""
        return None

    def row_span(self, y: int) -> Span:
        last = len(self.rows[y]) - 1
        start = self.starts[y]
        return self.source.span(start, self.span_of((last, y)).end if last >= 0 else start)

    def spelling_at(self, cell: Cell) -> str | None:
        """Returns None for a cell past the end of its row, or outside the map."""
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else None

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.rows))

    @cached_property
    def lengths(self) -> Counter[int]:
        return Counter(map(len, self.rows))

    def cells_of(self, *spellings: str) -> Iterator[Cell]:
        if wanted := {spelling for spelling in spellings if self.uses[spelling]}:
            for y, row in enumerate(self.rows):
                yield from ((x, y) for x in compress(count(), map(wanted.__contains__, row)))

    def spans_of(self, spelling: str) -> Iterator[Span]:
        return map(self.span_of, self.cells_of(spelling))

    def origins(self, size: tuple[int, int]) -> Origins:
        """Returns the span of each cell of a level of some size. A cell that is not written has none."""
        return Origins(size, lambda cell: None if self.spelling_at(cell) is None else self.span_of(cell))

    def set_cells(self, cells: Mapping[Cell, str], fill: str) -> list[Edit]:
        """Returns the smallest edits that put spellings in cells. A short row is filled up to its cell."""
        edits = []
        added: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for (x, y), spelling in sorted(cells.items()):
            written = self.spelling_at((x, y))
            if written is None and spelling != fill:
                added[y][x] = spelling
            elif written not in (None, spelling):
                edits.append(Edit(self.span_of((x, y)), self.spell(spelling, y)))
        for y, new in added.items():
            spellings = [new.get(x, fill) for x in range(len(self.rows[y]), max(new) + 1)]
            edits.append(self.extend_row(y, spellings))
        return edits

    def resized(self, splice: "Splice", painted: Mapping[Cell, str], fill: str) -> list[Edit]:
        """Returns the edits of a splice, and of some cells that are painted with it."""
        return self.splice(splice, fill) + (self.set_cells(painted, fill) if painted else [])

    def splice(self, splice: "Splice", fill: str) -> list[Edit]:
        """Returns the smallest edits that add or remove a row or a column."""
        from levelsmith.tilemap.splices import splice_edits

        return list(splice_edits(self, splice, fill))

    @property
    def is_padded(self) -> bool:
        """Whether runs of blanks stand between cells, as they do to line up columns."""
        spans = map(self.row_span, range(len(self.rows)))
        return any("  " in self.source.text[span.start : span.end].lstrip() for span in spans)

    def spell(self, spelling: str, y: int) -> str:
        """Returns the text that stands for a spelling in a row, which may need escapes."""
        return spelling

    def extend_row(self, y: int, spellings: Sequence[str]) -> Edit:
        lead = self.separator if self.rows[y] else ""
        cells = self.separator.join(self.spell(each, y) for each in spellings)
        return Edit(self.row_span(y).after, lead + cells)

    def cut_row(self, y: int, width: int) -> Edit:
        return Edit(self.span_of((width - 1, y)).after.to(self.row_span(y)), "")


class CharacterGrid(TextGrid):
    rows: Sequence[str]

    def span_of(self, cell: Cell) -> Span:
        start = self.starts[cell[1]] + cell[0]
        return self.source.span(start, start + 1)

    def cell_at(self, offset: int) -> Cell | None:
        y = bisect_right(self.starts, offset) - 1
        return (offset - self.starts[y], y) if y >= 0 and self.row_span(y).holds(offset) else None


class WordGrid(TextGrid):
    """A grid whose cells are the matches of a pattern. A row's spans are found when first needed."""

    def __init__(
        self,
        source: Source,
        lines: Sequence[Span],
        word: re.Pattern[str] = _WORD,
        separator: str = " ",
        rows: Sequence[Sequence[str]] | None = None,
    ) -> None:
        """The pattern's last group to match, if any, is the cell. `rows` saves splitting them again."""
        if rows is None:
            rows = [word.findall(source.text, line.start, line.end) for line in lines]
        super().__init__(source, rows, [line.start for line in lines])
        self.separator = separator

        @lru_cache(maxsize=8)
        def extents(y: int) -> list[tuple[int, int]]:
            found = word.finditer(source.text, lines[y].start, lines[y].end)
            return [each.span(each.lastindex or 0) for each in found][: len(self.rows[y])]

        self._extents = extents

    def span_of(self, cell: Cell) -> Span:
        return self.source.span(*self._extents(cell[1])[cell[0]])

    def cell_at(self, offset: int) -> Cell | None:
        if (y := bisect_right(self.starts, offset) - 1) < 0:
            return None
        extents = self._extents(y)
        x = bisect_right(extents, offset, key=lambda extent: extent[0]) - 1
        # An empty cell has no character, and is found at the place where it would be typed.
        return (x, y) if x >= 0 and (offset < extents[x][1] or offset == extents[x][0]) else None

    def set_cells(self, cells: Mapping[Cell, str], fill: str) -> list[Edit]:
        """Keeps columns that are lined up with blanks. Single blanks stay single, as a game may need them."""
        edits = super().set_cells(cells, fill)
        resized = {cell[0] for cell, new in cells.items() if len(new) != len(self.spelling_at(cell) or new)}
        if resized and self.separator == " " and self.is_padded:
            edits += self._realigned(resized, cells)
        return edits

    def _realigned(self, columns: Collection[int], cells: Mapping[Cell, str]) -> Iterator[Edit]:
        """Yields the edits of the blanks after some columns. A column grows if a new word needs the room."""
        gaps: defaultdict[int, dict[int, Span]] = defaultdict(dict)
        for y, row in enumerate(self.rows):
            extents = self._extents(y)
            for x in columns:
                if x + 1 < len(row):
                    gaps[x][y] = self.source.span(extents[x][1], extents[x + 1][0])
        for x, column in gaps.items():
            blanks = {y: self.source.text[gap.start : gap.end] for y, gap in column.items()}
            widths = {len(self.rows[y][x] + blanks[y]) for y in column}
            if len(widths) > 1 or "".join(blanks.values()).strip(" "):
                continue
            words = {y: cells.get((x, y), self.rows[y][x]) for y in column}
            width = max(*widths, *(len(word) + 1 for word in words.values()))
            for y, gap in column.items():
                wanted = " " * (width - len(words[y]))
                if wanted != blanks[y]:
                    yield Edit(gap, wanted)
