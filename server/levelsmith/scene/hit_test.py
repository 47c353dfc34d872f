"""From a place in a picture to the text that made it, and back."""

from collections.abc import Iterator, Sequence
from math import dist

from levelsmith.play.route import Point
from levelsmith.scene.figures import arc
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Dot, Frame, Label, Polygon, Shape, Tiles
from levelsmith.text.source import Span

_NEAR_A_LABEL = 14
_ROUND_A_DOT = 5
"""Both in pixels."""

Outline = Sequence[Point]


def source_at(scene: Scene, point: Point) -> Span | None:
    """A tile knows its text best; of other shapes, the topmost wins."""
    shapes = (*scene.each(Tiles), *reversed(list(scene.shapes())))
    return next((span for shape in shapes if (span := _source_in(shape, point, scene.scale))), None)


def outlines_of(scene: Scene, text: Span) -> Iterator[Outline]:
    """Those of the cells and shapes that a stretch of text made. A label only names one of them."""

    def is_from(span: Span | None) -> bool:
        if span is None or span.source != text.source:
            return False
        return span.start < text.end and text.start < span.end

    for shape in scene.shapes():
        match shape:
            case Tiles():
                cells = (
                    divmod(cell, shape.grid.width) for cell, span in enumerate(shape.origins) if is_from(span)
                )
                yield from (box(x, y, 1, 1) for y, x in cells)
            case Polygon() if is_from(shape.span):
                yield shape.points
            case Dot() if is_from(shape.span):
                (x, y), reach = shape.at, (shape.radius + _ROUND_A_DOT) / scene.scale
                yield arc(x, y, reach, 0, 360)


def _source_in(shape: Shape, point: Point, scale: float) -> Span | None:
    x, y = point
    match shape:
        case Tiles() if shape.origins and 0 <= x < shape.grid.width and 0 <= y < shape.grid.height:
            return shape.origins[int(y) * shape.grid.width + int(x)]
        case Frame() if _is_inside(point, box(*shape.at, *shape.size)):
            return shape.span
        case Polygon() if _is_inside(point, shape.points):
            return shape.span
        case Dot() if dist(point, shape.at) * scale <= shape.radius + _ROUND_A_DOT:
            return shape.span
        case Label() if dist(point, shape.at) * scale <= _NEAR_A_LABEL:
            return shape.span
    return None


def box(x: float, y: float, width: float, height: float) -> Outline:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _is_inside(point: Point, outline: Outline) -> bool:
    x, y = point
    sides = zip(outline, [*outline[1:], *outline[:1]], strict=True)
    crossed = (
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides
    )
    return sum(crossed) % 2 == 1
