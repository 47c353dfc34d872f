"""Where a template lets a player in and out, going by its own tiles alone."""

from collections.abc import Iterable

from levelsmith.generators.stitching.room_grid import Edge
from levelsmith.generators.stitching.stitcher import Palette, RoomTemplate
from levelsmith.play.walk_search import WalkSearch
from levelsmith.tilemap.board import board_of_rows, trait_table


class Openings:
    """Looks at templates of one size. A chance tile may be absent, so it counts as free."""

    def __init__(self, palette: Palette, size: tuple[int, int]) -> None:
        self._table = trait_table(palette.tiles) | {ord(spelling): 0 for spelling in palette.chances}
        blank = board_of_rows([palette.empty * size[0]] * size[1], self._table)
        self._edges = {edge: [blank.place(cell) for cell in edge.cells(size)] for edge in Edge}

    def open_edges(self, template: RoomTemplate) -> list[Edge]:
        board = board_of_rows(template.rows, self._table)
        return [edge for edge, places in self._edges.items() if any(map(board.is_free, places))]

    def joins(self, template: RoomTemplate, first: Iterable[Edge], second: Iterable[Edge]) -> bool:
        """Say whether free cells lead from one of the first edges to one of the second, without gravity."""
        starts, goals = (
            [place for edge in edges for place in self._edges[edge]] for edges in (first, second)
        )
        return WalkSearch(board_of_rows(template.rows, self._table), starts, goals).moves is not None
