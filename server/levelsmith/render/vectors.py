"""The few things that pictures are made of, which SVG and the preview's canvas can both draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from levelsmith.play.route import Point


@dataclass(frozen=True)
class Path:
    """An outline in SVG's notation, with round ends and corners."""

    d: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    """In the picture's pixels, or within a figure in the figure's units."""
    opacity: float = 1
    dotted: bool = False


@dataclass(frozen=True)
class Text:
    """One line of text in a figure. `at` lies on its baseline."""

    at: Point
    text: str
    color: str
    size: float
    bold: bool = False
    centered: bool = True
    halo: str | None = None
    length: float | None = None
    """A width to fit the text to, because fonts differ."""


@dataclass(frozen=True)
class Figure:
    """Paths and text around a point of the scene."""

    at: Point
    parts: Sequence[Path | Text]
    unit: float | None = None
    """The scene's units to one unit of the parts. By default that is one of the picture's pixels."""
    opacity: float = 1


@dataclass(frozen=True)
class Facets:
    """Filled paths that join without a seam."""

    paths: Sequence[Path]
    opacity: float


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join([f"{x:.10g},{y:.10g}" for x, y in points])


def polygon(points: Iterable[Point]) -> str:
    return polyline(points) + "z"


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g},{radius:g} 0 1 0"
    return f"M{x - radius:g},{y:g}{half} {2 * radius:g},0{half} {-2 * radius:g},0z"


def rectangle(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    if not radius:
        return f"M{x:.10g},{y:.10g}h{width:.10g}v{height:.10g}h{-width:.10g}z"
    turn, across, down = f"a{radius:g},{radius:g} 0 0 1", width - 2 * radius, height - 2 * radius
    return (
        f"M{x + radius:g},{y:g}h{across:g}{turn} {radius:g},{radius:g}v{down:g}{turn} {-radius:g},{radius:g}"
        f"h{-across:g}{turn} {-radius:g},{-radius:g}v{-down:g}{turn} {radius:g},{-radius:g}z"
    )
