"""The shapes of a picture. Cell `(x, y)` covers the square from `(x, y)` to `(x + 1, y + 1)`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from levelsmith.play.route import Point
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Stroke

ROUTE_WIDTH = 3.5


@dataclass(frozen=True)
class Tiles:
    grid: Grid
    origins: Sequence[Span | None] = ()


@dataclass(frozen=True)
class Tint:
    """A wash of color over some cells."""

    cells: Sequence[Cell]
    color: str
    span: Span | None = None
    meaning: str = ""
    """Its words in the legend."""


@dataclass(frozen=True)
class Frame:
    """A border round a block of cells, such as a room, with a short label in its corner."""

    at: Cell
    size: tuple[int, int]
    color: str
    label: str = ""
    span: Span | None = None
    field: tuple[Cell, tuple[int, int]] | None = None
    """A larger block that lines up with those of other frames. A terminal draws that instead."""


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    color: str
    dashed: bool = False
    """A jump, not a walk."""
    span: Span | None = None
    width: float = ROUTE_WIDTH
    """In the picture's pixels."""
    faint: bool = False
    """A guide, which a renderer with too little room leaves out."""


@dataclass(frozen=True)
class Polygon:
    points: Sequence[Point]
    fill: str
    outline: str | None
    """Polygons that have none join without a seam."""
    span: Span | None = None
    opacity: float = 1
    """Of the fill."""
    hatched: bool = False
    """Whether it must stand out where there is no color, too."""


@dataclass(frozen=True)
class Dot:
    at: Point
    color: str
    radius: float
    """In the picture's pixels."""
    glyph: str
    """The character that stands for it in a terminal."""
    span: Span | None = None
    minor: bool = False
    """A renderer with too little room leaves it out."""


@dataclass(frozen=True)
class Label:
    at: Point
    text: str
    color: str
    span: Span | None = None
    halo: str | None = None
    """A rim that keeps it legible on any ground. With one, `at` is the text's very middle."""
    about: Point | None = None
    """The place that it names, which it must stay beside if a renderer moves it."""


@dataclass(frozen=True)
class Callout:
    """A frame that draws the eye to some cells, with a few words at the first. A terminal leaves it out."""

    cells: Sequence[Cell]
    color: str
    text: str = ""
    span: Span | None = None


@dataclass(frozen=True)
class Sprite:
    """A figure in a square of 32, with `at` in the middle of its lower edge. A terminal leaves it out."""

    at: Point
    size: float
    figure: Sequence[Stroke]
    opacity: float = 1
    span: Span | None = None


@dataclass(frozen=True)
class Rulers:
    """Numbers along the top and the left of a scene that has no grid, and guide lines across it."""

    origin: Cell
    """The position of the scene's top left. Without rulers, that is 0,0."""
    step: int
    span: Span | None = None

    def marks(self, axis: int, length: int) -> range:
        """The positions to number within a length from the origin, along x (0) or y (1)."""
        start = self.origin[axis]
        return range(start - start % self.step + self.step, start + length, self.step)


@dataclass(frozen=True)
class Image:
    at: Point
    size: Point
    media_type: str
    data: bytes
    span: Span | None = None
    is_pixel_art: bool = False
    """It is enlarged without smoothing."""


Shape = Tiles | Tint | Frame | Line | Polygon | Dot | Label | Callout | Sprite | Rulers | Image


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def origin(shapes: Iterable[Shape]) -> Cell:
    return next((shape.origin for shape in shapes if isinstance(shape, Rulers)), (0, 0))
