"""Paints the room or the chunk that a cell of the level came from."""

from collections.abc import Mapping, Sequence

from levelsmith.errors import UsageError
from levelsmith.formats.spelunky2.level import Spelunky2Level
from levelsmith.kit.painter import GridPainter
from levelsmith.play.route import cell_holding, point_text
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid


class RoomPainter(GridPainter):
    def __init__(self, level: Spelunky2Level) -> None:
        self._level, self._file = level, level.file
        note = "A stroke changes the room or chunk that the tile came from, so every copy changes."
        super().__init__(level.file.tiles_in(), self._written_at, note)

    def why_unpaintable(self, cell: Cell) -> str:
        span = self._origin(cell)
        if span and span.source != self._file.source.id:
            return f"{point_text(cell)} comes from {span.source}; open that file to paint it"
        return f"{point_text(cell)} is in no room of this file, and the game's own cannot be painted"

    def paint(self, cells: Mapping[Cell, str]) -> Sequence[Edit]:
        edits = super().paint(cells)
        if self._file.is_misread_after(edits):
            raise UsageError("with that tile there, the row would read as a comment or a directive")
        return edits

    def _origin(self, cell: Cell) -> Span | None:
        return self._level.origin(cell) if cell_holding(cell, self._level.size) else None

    def _written_at(self, cell: Cell) -> tuple[TextGrid, Cell] | None:
        span = self._origin(cell)
        if span is None or span.source != self._file.source.id:
            return None
        room = self._file.room_at(span.start)
        place = room.text.cell_at(span.start) if room else None
        return (room.text, place) if room and place else None
