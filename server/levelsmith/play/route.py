"""A question about the way through a level, and its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from levelsmith.errors import UsageError
from levelsmith.tilemap.grid import Cell

Point = tuple[float, float]


@dataclass(frozen=True)
class RouteQuery:
    """With nothing set, it asks for the level's own route."""

    walls: str | Sequence[Cell] | None = None
    """Cells to build on, or a solution in the format's own notation."""
    ends: tuple[Point, Point] | None = None


@dataclass(frozen=True)
class Route:
    reachable: bool
    length: float
    """0 where there is no route."""
    points: Sequence[Point]
    reason: str | None = None
    """Why there is no route."""
    details: Mapping[str, object] = field(default_factory=dict)
    """What the format adds to the JSON."""


def no_route(reason: str) -> Route:
    return Route(False, 0, [], reason)


def spelt(point: Point) -> str:
    """As `--from` and `--to` take it."""
    return f"{point[0]:.10g},{point[1]:.10g}"


def exact_cell(point: Point, size: tuple[int, int]) -> Cell:
    """For a format whose routes run between whole cells."""
    (x, y), (width, height) = point, size
    if not (0 <= x < width and 0 <= y < height and x == int(x) and y == int(y)):
        raise UsageError(f"{spelt(point)} is not a cell: they run from 0,0 to {width - 1},{height - 1}")
    return int(x), int(y)
