"""The strokes that tiles' own figures are made of. Every renderer can draw points joined by lines."""

from math import cos, sin, tau

from levelsmith.play.route import Point
from levelsmith.tilemap.look import Stroke

_STEP = 15


def polar(x: float, y: float, radius: float, turns: float) -> Point:
    """Returns the point at a distance from another, at an angle in turns clockwise from the right."""
    return round(x + radius * cos(turns * tau), 2), round(y + radius * sin(turns * tau), 2)


def arc(x: float, y: float, radius: float, start: float, end: float) -> tuple[Point, ...]:
    """Angles are in degrees, clockwise from the right."""
    steps = max(round(abs(end - start) / _STEP), 1)
    angles = (start + (end - start) * step / steps for step in range(steps + 1))
    return tuple(polar(x, y, radius, angle / 360) for angle in angles)


def disc(x: float, y: float, radius: float, fill: str, outline: str | None = None) -> Stroke:
    return Stroke(arc(x, y, radius, 0, 360)[:-1], fill, outline)


def box(x: float, y: float, width: float, height: float, fill: str, outline: str | None = None) -> Stroke:
    return Stroke(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), fill, outline)


def line(color: str, width: float, *points: Point) -> Stroke:
    return Stroke(points, None, color, width)
