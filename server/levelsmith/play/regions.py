"""The places that `enclosed` and `connected` look at."""

from collections.abc import Iterator, Sequence
from typing import Any

from levelsmith.play.rules import Rules
from levelsmith.play.walk_search import areas
from levelsmith.tilemap.board import SOLID, Board


def free_places(board: Board) -> list[int]:
    """Return the free places of the map itself, in reading order."""
    width, height = board.size
    rows = (range(board.place((0, y)), board.place((width, y)), board.stride) for y in range(height))
    return [place for row in rows for place in row if board.is_free(place)]


def edge_places(board: Board) -> list[int]:
    """Return the free places of the map's outermost cells, in reading order."""
    width, height = board.size
    cells = (
        (x, y) for y in range(height) for x in (range(width) if y in (0, height - 1) else (0, width - 1))
    )
    return list(filter(board.is_free, dict.fromkeys(map(board.place, cells))))


def sealed_areas(rules: Rules[Any], unreached: Sequence[int]) -> Iterator[list[int]]:
    """Yield each area of the free places that no play reaches.

    Air that is merely too high for a jump is no such area, nor is a box that cannot be moved.
    """
    board, boxes = rules.map.board, set(rules.map.mechanics.boxes)
    cells = bytearray([SOLID]) * len(board.cells)
    for place in unreached:
        cells[place] = 0
    for area in areas(board._replace(cells=cells), unreached):
        if not boxes.issuperset(area) and board.footholds(area, gravity=rules.has_gravity):
            yield area
