"""The cells of a run-length board, of which many share one character of the text."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from levelsmith.formats.sokoban.detect import AS_SIGNS
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.splices import Splice
from levelsmith.tilemap.textgrid import TextGrid


class PackedGrid(TextGrid):
    def __init__(self, source: Source, board: Span, offsets: Sequence[Sequence[int]]) -> None:
        rows = ["".join(map(source.text.__getitem__, row)).translate(AS_SIGNS) for row in offsets]
        super().__init__(source, rows, [row[0] for row in offsets])
        self._board = board
        self._offsets = offsets

    def span_of(self, cell: Cell) -> Span:
        offset = self._offsets[cell[1]][cell[0]]
        return self.source.span(offset, offset + 1)

    def row_span(self, y: int) -> Span:
        return self.source.span(min(self._offsets[y]), max(self._offsets[y]) + 1)

    def cell_at(self, offset: int) -> Cell | None:
        return self._first_cells.get(offset)

    @cached_property
    def _first_cells(self) -> dict[int, Cell]:
        cells: dict[int, Cell] = {}
        for y, row in enumerate(self._offsets):
            for x, offset in enumerate(row):
                cells.setdefault(offset, (x, y))
        return cells

    def set_cells(self, cells: Mapping[Cell, str], fill: str) -> list[Edit]:
        """One cell of a run cannot change alone, so the edit writes the board out in full."""
        changed = {cell: new for cell, new in cells.items() if new != (self.spelling_at(cell) or fill)}
        rows = [list(row) for row in self.rows]
        for (x, y), spelling in changed.items():
            rows[y] += fill * (x + 1 - len(rows[y]))
            rows[y][x] = spelling
        return self._in_full(rows) if changed else []

    def resized(self, splice: Splice, painted: Mapping[Cell, str], fill: str) -> list[Edit]:
        rows = [list("".join(row).ljust(max(self.lengths), fill)) for row in self.rows]
        return self._in_full(splice.applied(rows, painted))

    def _in_full(self, rows: Sequence[Sequence[str]]) -> list[Edit]:
        text = self.source.newline.join("".join(row).rstrip() or "-" for row in rows)
        return [Edit(self._board, text)]
