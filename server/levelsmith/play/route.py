"""A route answers a question about the way through a level."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import floor
from typing import TYPE_CHECKING

from levelsmith.play.effort import FULL_EFFORT, STATES_TO_CHECK, Effort
from levelsmith.play.game import Game
from levelsmith.play.walk_search import WalkSearch
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Cell, Grid

# Every format imports this module, and `check` of most needs no search, so each is imported where it is used.
if TYPE_CHECKING:
    from levelsmith.play.replay import Replay

Point = tuple[float, float]


@dataclass(frozen=True)
class RouteQuery:
    """A query with nothing set asks for the level's own route."""

    walls: str | Sequence[Cell] | None = None
    """The player builds on these cells, which may be given as a solution in the format's own notation."""
    ends: tuple[Point, Point] | None = None
    moves: str | None = None
    """The player makes these moves, as `--moves` takes them."""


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


def route_of(game: Game, played: "Replay") -> Route:
    """Returns the route of a play that wins."""
    return with_moves(Route(True, len(played.moves), list(map(game.board.cell, played.places))), game, played)


def with_moves(route: Route, game: Game, played: "Replay | None") -> Route:
    """Adds a walker's moves to a route. They are empty where there is no play."""
    return (
        route
        if game.movement.has_gravity
        else replace(route, details={"moves": played.letters if played else ""})
    )


def route_by_moves(game: Game, letters: str) -> Route:
    """Plays some moves. If they do not win, the route shows how far they get, and says which one fails."""
    from levelsmith.play.replay import letters_of, play

    played = play(game, letters)
    route, made = route_of(game, played), len(played.moves)
    if played.end.won:
        return route
    here = spelt(game.board.cell(played.end.place))
    if played.refused:
        reason = f"move {made + 1:,}, {letters_of(played.refused)}, cannot be made from {here}"
    else:
        reason = f"after {count(made, 'move')} the player is at {here}, and has not won"
    return replace(route, reachable=False, length=0, reason=reason)


def route_between(
    game: Game, grid: Grid, start: Point, goal: Point, *, straight: bool = False, effort: Effort = FULL_EFFORT
) -> Route:
    """Returns the fewest moves between two points. With `straight`, a walker's route has few turns."""
    from levelsmith.play.search import explore
    from levelsmith.play.solver import Solver

    board, cells = game.board, []
    for point in (start, goal):
        if (cell := cell_holding(point, board.size)) is None:
            return outside(point)
        cells.append(cell)
    first, last = places = [board.place(cell) for cell in cells]
    for cell, place in zip(cells, places, strict=True):
        if not board.is_free(place) or (place == first and place in game.mechanics.boxes):
            return no_route(f"the player cannot be at {spelt(cell)}, which is {grid.at(cell).name}")
    reason = f"the player cannot get from {spelt(cells[0])} to {spelt(cells[1])}"
    if game.mechanics:
        errand = replace(game.aimless, starts=[first], goals=[last])
        solution = Solver(errand, effort).solve(errand.start())
        if solution.winnable is None:
            reason = f"after {count(effort.states, 'state')} no way is known; --states raises the limit"
        return route_of(errand, solution.play) if solution.play else with_moves(no_route(reason), game, None)
    search = explore(board, game.movement, [first], [last])
    if search.moves is not None:
        way = search.straight_route(last) if straight and isinstance(search, WalkSearch) else search.route()
        return Route(True, search.moves, list(way))
    if isinstance(search, WalkSearch) and WalkSearch(board, [first], [last], past_portals=True).goal:
        reason += " without leaving the map on the way"
    return no_route(reason)


def reached_from(game: Game, start: Point) -> Collection[Cell]:
    """Returns the cells of the map that a player can get to from a point."""
    from levelsmith.play.reach import Reach

    board, cell = game.board, cell_holding(start, game.board.size)
    starts = [board.place(cell)] if cell and board.is_free(board.place(cell)) else []
    places = Reach(replace(game, starts=starts), Effort(STATES_TO_CHECK)).reached
    return [cell for cell in map(board.cell, places) if cell[1] >= 0]
