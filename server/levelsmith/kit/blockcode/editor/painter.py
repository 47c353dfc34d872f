"""Painting a generated level changes its base map."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from levelsmith.generators.blockcode.program import BaseMap, Program
from levelsmith.kit.painter import GridPainter, Painter
from levelsmith.kit.resizer import Resizer, borders_for, fixed_size
from levelsmith.text.edits import Edit
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.look import Icon
from levelsmith.tilemap.splices import Splice
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tileset import TileSet


def painter_of(program: Program) -> Painter:
    base = program.base
    if base is None or base.text is None:
        return Painter("Commands make all of this level. To paint, write a Map in place of the Size line.")
    return _BasePainter(program, base, base.text)


class _BasePainter(GridPainter):
    """A cell may be written in several ways, such as `Rock` and `r1`. To paint it alike is no edit."""

    def __init__(self, program: Program, base: BaseMap, text: TextGrid) -> None:
        self._dialect = dialect = program.dialect
        self._base = base
        tiles = [replace(tile, spelling=dialect.spelling(block)) for block, tile in enumerate(dialect.tiles)]
        for block in dialect.selectors:  # No level holds them, so they have no look of their own.
            tiles[block] = tiles[block].restyled(icon=Icon.FLAT, label=tiles[block].spelling)
        filler = tiles[dialect.padding[0] if dialect.padding else dialect.open]
        note = "Painting changes the base map, and the commands may write over it."
        super().__init__(
            TileSet((tiles[block] for block in dialect.cell_blocks), filler),
            lambda cell: None if self.spelling_at(cell) is None else (text, cell),
            note if any(program.commands()) else "",
        )
        self.resizer = partial(self._resizer, text)

    def _resizer(self, text: TextGrid) -> Resizer:
        dialect = self._dialect

        def restate(splice: Splice) -> Sequence[Edit]:
            if dialect.sized_by:
                raise fixed_size(dialect.sized_by)
            return ()

        blocks = {spelling: dialect.cell(spelling) for spelling in text.uses}
        blocks |= {dialect.spelling(block): block for block in (dialect.open, *dialect.cell_blocks)}
        return Resizer(
            text,
            (self._base.width, self._base.height),
            {spelling: dialect.tiles[block] for spelling, block in blocks.items() if block is not None},
            dialect.spelling(dialect.open),
            dialect.spelling(dialect.padding[0]) if dialect.padding else None,
            borders_for(has_gravity=dialect.has_gravity),
            restate=restate,
        )

    def spelling_at(self, cell: Cell) -> str | None:
        (x, y), base = cell, self._base
        is_inside = 0 <= x < base.width and 0 <= y < base.height
        return self._dialect.spelling(base.cells[y * base.width + x]) if is_inside else None

    def paint(self, cells: Mapping[Cell, str]) -> Sequence[Edit]:
        return super().paint({cell: new for cell, new in cells.items() if new != self.spelling_at(cell)})
