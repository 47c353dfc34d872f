"""Questions about the way through a level, and their answers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import floor
from typing import TYPE_CHECKING, Any

from levelsmith.play.effort import FULL_EFFORT, STATES_TO_SAMPLE, Effort
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Cell, Grid

# Every format imports this module, and `check` of most needs no search, so each is imported where it is used.
if TYPE_CHECKING:
    from levelsmith.play.replay import Replay
    from levelsmith.play.rules import Rules

Point = tuple[float, float]


@dataclass(frozen=True)
class RouteQuery:
    """A query with nothing set asks for the level's own route."""

    walls: str | Sequence[Cell] | None = None
    """The cells on which the player builds, or a solution in the format's own notation."""
    ends: tuple[Point, Point] | None = None
    moves: str | None = None
    """The player's moves, as `--moves` takes them."""


@dataclass(frozen=True)
class Route:
    reachable: bool
    length: float
    """0 where there is no route."""
    points: Sequence[Point]
    reason: str | None = None
    """Why there is no route."""
    details: Mapping[str, object] = field(default_factory=dict)
    """The keys that the format adds to the JSON."""


def no_route(reason: str) -> Route:
    return Route(False, 0, [], reason)


def no_play(reason: str) -> Route:
    """Return no route, for a game whose routes have moves."""
    return Route(False, 0, [], reason, {"moves": ""})


def outside(point: Point) -> Route:
    """Return the answer that every format gives when an end of a route lies off its map."""
    return no_route(f"{point_text(point)} is outside the map")


def point_text(point: Point) -> str:
    """Return a point as `--from` and `--to` take it."""
    return f"{point[0]:.10g},{point[1]:.10g}"


def cell_holding(point: Point, size: tuple[int, int]) -> Cell | None:
    """Return the cell in which a point lies, or None outside a map of that size."""
    (x, y), (width, height) = point, size
    return (floor(x), floor(y)) if 0 <= x < width and 0 <= y < height else None


def route_of(rules: "Rules[Any]", play: "Replay[Any]") -> Route:
    points = list(map(rules.map.board.cell, play.places))
    details: dict[str, object] = {"moves": play.letters}
    if rules.is_real_time:
        details |= {"inputs": play.letters, "seconds": round(play.seconds, 3)}
    return Route(True, len(play.steps), points, details=details)


def route_by_moves(rules: "Rules[Any]", written: str, where: Callable[[Cell], str] = point_text) -> Route:
    """Play some moves. If they do not win, the route shows how far they get, and says which one fails."""
    from levelsmith.play.replay import play

    played = play(rules, written)
    route, made = route_of(rules, played), len(played.steps)
    if played.won:
        return route
    here = where(rules.map.board.cell(rules.view(played.end).place))
    if played.refused:
        reason = f"move {made + 1:,}, {played.refused}, cannot be made from {here}"
    else:
        reason = f"after {count(made, 'move')} the player is at {here}, and has not won"
    return replace(route, reachable=False, length=0, reason=reason)


def route_between(
    rules: "Rules[Any]",
    grid: Grid,
    start: Point,
    goal: Point,
    *,
    straight: bool = False,
    effort: Effort = FULL_EFFORT,
) -> Route:
    """Return the fewest moves between two points. With `straight`, a walker's route has few turns."""
    from levelsmith.play.judge import judge
    from levelsmith.play.walk_search import WalkSearch

    if rules.is_scripted:
        return no_route("a game with rules of its own has no routes between two points")
    board, cells = rules.map.board, []
    for point in (start, goal):
        if (cell := cell_holding(point, board.size)) is None:
            return outside(point)
        cells.append(cell)
    first, last = places = [board.place(cell) for cell in cells]
    for cell, place in zip(cells, places, strict=True):
        if not board.is_free(place) or (place == first and place in rules.map.mechanics.boxes):
            return no_route(f"the player cannot be at {point_text(cell)}, which is {grid.at(cell).name}")
    reason = f"the player cannot get from {point_text(cells[0])} to {point_text(cells[1])}"
    if straight:
        walk = WalkSearch(board, [first], [last])
        if walk.moves is not None:
            return Route(True, walk.moves, list(walk.straight_route(last)))
        must_leave = WalkSearch(board, [first], [last], past_portals=True).goal
        return no_route(f"{reason} without leaving the map on the way" if must_leave else reason)
    travel = rules.for_travel()
    errand = travel.on(replace(travel.map, starts=[first], goals=[last], needs_items=False))
    verdict = judge(errand, effort=effort)
    if verdict.solution:
        return route_of(errand, verdict.solution.play)
    if verdict.can_win is not False:
        reason = f"after {count(effort.states, 'state')} no way is known; --states raises the limit"
    return no_play(reason)


def reached_from(rules: "Rules[Any]", start: Point) -> Collection[Cell]:
    """Return the cells of the map that a player can get to from a point."""
    from levelsmith.play.reach import Reach

    board, cell = rules.map.board, cell_holding(start, rules.map.board.size)
    starts = [board.place(cell)] if cell and board.is_free(board.place(cell)) else []
    places = Reach(rules.on(replace(rules.map, starts=starts)), Effort(STATES_TO_SAMPLE)).reached
    return [cell for cell in map(board.cell, places) if cell[1] >= 0]
