"""The rows of one version of a file. Any character may be a tile, so there is no syntax beyond line ends."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from levelsmith.formats.grid.legend import Legend
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.own import Definition
from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell

_LINE_END = r"(?>\r\n|\r|\n)"


class Reading:
    def __init__(self, source: Source, definition: Definition[GridOptions]) -> None:
        self.source = source
        self.key = definition.key
        self.options = options = definition.table
        self._blanks = "".join(blank for blank in " \t" if blank not in options.tiles)
        self.rows: list[str] = []
        """The lines that hold anything, without the blanks at their ends that are no tiles."""
        self.starts: list[int] = []
        self.is_too_large = options.size is not None and options.size[0] * options.size[1] > MAX_CELLS
        if not self.is_too_large:
            self._read()
        self.cells = "".join(self.rows)
        self.uses = Counter(self.cells)
        self.legend = Legend(options.tiles, self.uses)
        self.lengths = Counter(map(len, self.rows))
        self.width = options.size[0] if options.size else max(self.lengths, key=self._votes, default=0)
        """What each row should have."""

    @cached_property
    def gaps(self) -> list[Span]:
        """Each run of blank lines between two rows, with its line ends."""
        if not self.rows:
            return []
        blanks = f"[{self._blanks}]*+" if self._blanks else ""
        runs = re.compile(f"{_LINE_END}((?:{blanks}{_LINE_END})++)")
        found = runs.finditer(self.source.text, self.starts[0], self.starts[-1])
        return [self.source.span(*each.span(1)) for each in found]

    @cached_property
    def unknown(self) -> set[str]:
        return self.uses.keys() - self.legend.meanings.keys()

    @property
    def is_readable(self) -> bool:
        """False exactly if a finding blocks the level, whether or not its rule is ignored."""
        height = self.options.size[1] if self.options.size else len(self.rows)
        return self.lengths == {self.width: height} and not self.unknown and not self.gaps

    def row_span(self, y: int) -> Span:
        return self.source.span(self.starts[y], self.starts[y] + len(self.rows[y]))

    def span_of(self, cell: Cell) -> Span:
        start = self.starts[cell[1]] + cell[0]
        return self.source.span(start, start + 1)

    def cell_at(self, offset: int) -> Cell | None:
        y = bisect_right(self.starts, offset) - 1
        return (offset - self.starts[y], y) if y >= 0 and self.row_span(y).holds(offset) else None

    def cells_of(self, *spellings: str) -> Iterator[Cell]:
        """In reading order."""
        if used := "".join(spelling for spelling in spellings if self.uses[spelling]):
            find = re.compile(f"[{re.escape(used)}]").finditer
            for y, row in enumerate(self.rows):
                yield from ((found.start(), y) for found in find(row))

    def is_prose(self, row: str) -> bool:
        """Whether a line is too unlike tiles to have been meant as a row."""
        return len(row) != self.width and 2 * sum(each in self.unknown for each in row) > len(row)

    def _read(self) -> None:
        text, cells = self.source.text, 0
        for line in re.finditer(rf"(?<![^\r\n])[^\r\n]*[^\r\n{self._blanks}]", text):
            cells += line.end() - line.start()
            if cells > MAX_CELLS:
                self.is_too_large, self.rows, self.starts = True, [], []
                return
            self.rows.append(line[0])
            self.starts.append(line.start())

    def _votes(self, length: int) -> tuple[int, bool]:
        """Between lengths that are equally common, one whose rows hold only tiles wins."""
        return self.lengths[length], length not in self._doubtful_lengths

    @cached_property
    def _doubtful_lengths(self) -> set[int]:
        return {len(row) for row in self.rows if not self.unknown.isdisjoint(row)} if self.unknown else set()
