"""Where a room lets a player in and out, going by its own tiles alone. A chance tile may be absent."""

from collections.abc import Iterable

from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.movement import Model, Movement
from levelsmith.play.search import explore
from levelsmith.tilemap.board import board_of_rows, trait_table

_WITHOUT_GRAVITY = Movement(Model.WALK)


class Openings:
    """For rooms of the right size."""

    def __init__(self, file: RoomsFile) -> None:
        palette, size = file.palette, file.options.size
        self._table = trait_table(palette.tiles) | {ord(spelling): 0 for spelling in palette.chances}
        blank = board_of_rows([palette.empty * size[0]] * size[1], self._table)
        self._edges = {edge: [blank.place(cell) for cell in edge.cells(size)] for edge in Edge}

    def open_edges(self, room: Room) -> list[Edge]:
        board = board_of_rows(room.rows, self._table)
        return [edge for edge, places in self._edges.items() if any(map(board.is_free, places))]

    def is_sealed(self, room: Room) -> bool:
        if room.set is None or room.set.needs is None:
            return False
        starts, goals = map(self._places, room.set.needs)
        return explore(board_of_rows(room.rows, self._table), _WITHOUT_GRAVITY, starts, goals).moves is None

    def _places(self, edges: Iterable[Edge]) -> list[int]:
        return [place for edge in edges for place in self._edges[edge]]
