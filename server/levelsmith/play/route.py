"""A route answers a question about the way through a level."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import floor

from levelsmith.play.game import Game
from levelsmith.play.search import explore
from levelsmith.play.walk_search import WalkSearch
from levelsmith.tilemap.grid import Cell, Grid

Point = tuple[float, float]


@dataclass(frozen=True)
class RouteQuery:
    """A query with nothing set asks for the level's own route."""

    walls: str | Sequence[Cell] | None = None
    """The player builds on these cells, which may be given as a solution in the format's own notation."""
    ends: tuple[Point, Point] | None = None


@dataclass(frozen=True)
class Route:
    reachable: bool
    length: float
    """The length is 0 where there is no route."""
    points: Sequence[Point]
    reason: str | None = None
    """The reason says why there is no route."""
    details: Mapping[str, object] = field(default_factory=dict)
    """The format adds these keys to the JSON."""


def no_route(reason: str) -> Route:
    return Route(False, 0, [], reason)


def outside(point: Point) -> Route:
    """Returns the answer that every format gives when an end of a route lies off its map."""
    return no_route(f"{spelt(point)} is outside the map")


def spelt(point: Point) -> str:
    """Returns a point as `--from` and `--to` take it."""
    return f"{point[0]:.10g},{point[1]:.10g}"


def cell_holding(point: Point, size: tuple[int, int]) -> Cell | None:
    """Returns the cell in which a point lies, or None outside a map of that size."""
    (x, y), (width, height) = point, size
    return (floor(x), floor(y)) if 0 <= x < width and 0 <= y < height else None


def route_between(game: Game, grid: Grid, start: Point, goal: Point, *, straight: bool = False) -> Route:
    """Returns the fewest moves between two points. With `straight`, a walker's route has few turns."""
    board, cells = game.board, []
    for point in (start, goal):
        if (cell := cell_holding(point, board.size)) is None:
            return outside(point)
        cells.append(cell)
    first, last = places = [board.place(cell) for cell in cells]
    for cell, place in zip(cells, places, strict=True):
        if not board.is_free(place):
            return no_route(f"the player cannot be at {spelt(cell)}, which is {grid.at(cell).name}")
    search = explore(board, game.movement, [first], [last])
    if search.moves is not None:
        way = search.straight_route(last) if straight and isinstance(search, WalkSearch) else search.route()
        return Route(True, search.moves, list(way))
    reason = f"the player cannot get from {spelt(cells[0])} to {spelt(cells[1])}"
    if isinstance(search, WalkSearch) and WalkSearch(board, [first], [last], past_portals=True).goal:
        reason += " without leaving the map on the way"
    return no_route(reason)


def reached_from(game: Game, start: Point) -> Collection[Cell]:
    """Returns the cells of the map that a player can get to from a point."""
    board, cell = game.board, cell_holding(start, game.board.size)
    places = explore(board, game.movement, [board.place(cell)] if cell else []).reached
    return [cell for cell in map(board.cell, places) if cell[1] >= 0]
