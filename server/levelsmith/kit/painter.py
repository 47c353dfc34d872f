"""Painters, which turn what a designer does to a picture into the smallest edits of the text."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Self

from levelsmith.errors import UsageError
from levelsmith.play.route import point_text
from levelsmith.text.edits import Edit
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet

if TYPE_CHECKING:
    from levelsmith.kit.resizer import Resizer


class Painter:
    """A painter that changes nothing. A method that cannot do as asked says why in a `UsageError`."""

    palette: Sequence[Tile] = ()
    resizer: "Callable[[], Resizer] | None" = None
    """Makes the resizer of a level that is written as one grid."""

    def __init__(self, note: str = "") -> None:
        self.note = note
        """A sentence on what a stroke changes, where that is not obvious, or on where to edit instead."""

    def spelling_at(self, cell: Cell) -> str | None:
        """Returns what the text has for a cell, before any dice, or None if it cannot be painted."""
        return None

    def why_unpaintable(self, cell: Cell) -> str:
        """Returns the reason that a cell has no spelling."""
        return f"{point_text(cell)} is not written in this file, so it cannot be painted"

    def paint(self, cells: Mapping[Cell, str]) -> Sequence[Edit]:
        """Returns the edits that put a spelling of the palette in each of some cells of the level."""
        raise self.refusal()

    def resized_by(self, resizer: "Callable[[], Resizer]") -> Self:
        self.resizer = resizer
        return self

    def refusal(self) -> UsageError:
        return UsageError(self.note or "this level cannot be changed from its picture")


Locator = Callable[[Cell], tuple[TextGrid, Cell] | None]
"""Gives the text grid in which a cell of the level is written, and the cell's position there."""


class GridPainter(Painter):
    """Paints a level whose cells come from text grids: one whole map, or many templates."""

    def __init__(self, tiles: TileSet, locate: Locator, note: str = "", fill: str | None = None) -> None:
        """The cells past the end of a short row hold `fill`, or else the empty tile."""
        super().__init__(note)
        self.palette = list(tiles.values())
        self._tiles = tiles
        self._locate = locate
        self._fill = tiles.empty.spelling if fill is None else fill

    @classmethod
    def of_map(
        cls, tiles: TileSet, text: TextGrid, width: int, note: str = "", fill: str | None = None
    ) -> "GridPainter":
        """Returns the painter of a level that is written cell for cell."""

        def locate(cell: Cell) -> tuple[TextGrid, Cell] | None:
            return (text, cell) if 0 <= cell[0] < width and 0 <= cell[1] < len(text.rows) else None

        return cls(tiles, locate, note, fill)

    def spelling_at(self, cell: Cell) -> str | None:
        if (found := self._locate(cell)) is None:
            return None
        written = found[0].spelling_at(found[1])
        return self._fill if written is None else written

    def paint(self, cells: Mapping[Cell, str]) -> Sequence[Edit]:
        strokes: dict[TextGrid, dict[Cell, str]] = {}
        for cell, spelling in cells.items():
            if spelling not in self._tiles:
                raise UsageError("the palette has no such tile")
            if (found := self._locate(cell)) is None:
                raise UsageError(self.why_unpaintable(cell))
            strokes.setdefault(found[0], {})[found[1]] = spelling
        return [edit for text, stroke in strokes.items() for edit in text.set_cells(stroke, self._fill)]
