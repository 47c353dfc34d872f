"""The shapes of a picture. Cell `(x, y)` covers the square from `(x, y)` to `(x + 1, y + 1)`."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.engine.grid import Cell, Grid
from levelsmith.engine.route import Point
from levelsmith.text.source import Span


@dataclass(frozen=True)
class Tiles:
    grid: Grid
    origins: Sequence[Span | None] = ()


@dataclass(frozen=True)
class Tint:
    """A wash of colour over some cells."""

    cells: Sequence[Cell]
    color: str
    span: Span | None = None


@dataclass(frozen=True)
class Frame:
    """A border round a block of cells, such as a room, with a short label in its corner."""

    at: Cell
    size: tuple[int, int]
    color: str
    label: str = ""
    span: Span | None = None


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    color: str
    dashed: bool = False
    """A jump, not a walk."""
    span: Span | None = None


@dataclass(frozen=True)
class Polygon:
    points: Sequence[Point]
    fill: str
    outline: str
    span: Span | None = None


@dataclass(frozen=True)
class Label:
    at: Point
    text: str
    color: str
    span: Span | None = None


@dataclass(frozen=True)
class Image:
    at: Point
    size: Point
    media_type: str
    data: bytes
    span: Span | None = None


Shape = Tiles | Tint | Frame | Line | Polygon | Label | Image


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
