"""Finds room in the picture for the names of points and triangles."""

from collections.abc import Iterator
from math import atan2, cos, pi, sin
from statistics import fmean

from levelsmith.formats.path.geometry.plane import distance
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.picture import palette
from levelsmith.formats.path.picture.view import View
from levelsmith.play.route import Point
from levelsmith.scene.colors import INK
from levelsmith.scene.shapes import Label
from levelsmith.text.characters import width

# In the picture's pixels.
_HALF_CHARACTER, _HALF_HEIGHT, _CLEARANCE, _DOT = 3.6, 6, 4.5, 4
_EDGE = 10
_LONGEST = 24


class _Room:
    def __init__(self, mesh: Mesh, view: View) -> None:
        self._scale = view.scale
        self._left = view.rulers.origin[0]
        self._right = self._left + view.width
        self._taken: list[tuple[Point, float, float]] = [(spot, _DOT, _DOT) for spot in mesh.spots.values()]

    def take(self, at: Point, text: str) -> bool:
        half = width(text) * _HALF_CHARACTER
        if min(at[0] - self._left, self._right - at[0]) * self._scale < half + _EDGE:
            return False
        for (x, y), across, down in self._taken:
            if (
                abs(x - at[0]) * self._scale < half + across
                and abs(y - at[1]) * self._scale < _HALF_HEIGHT + down
            ):
                return False
        self._taken.append((at, half, _HALF_HEIGHT))
        return True


def names(mesh: Mesh, view: View) -> Iterator[Label]:
    """Those that fit without covering another. A triangle's is in brackets, as it may be a point's too."""
    reading, room, scale = mesh.reading, _Room(mesh, view), view.scale
    for name, (x, y) in mesh.spots.items():
        text = _short(name)
        for angle in _free_ways(mesh, name):
            reach = width(text) * _HALF_CHARACTER + _CLEARANCE, _HALF_HEIGHT + _CLEARANCE
            stretch = 1 / max(abs(cos(angle)), abs(sin(angle))) / scale
            at = round(x + cos(angle) * reach[0] * stretch, 3), round(y + sin(angle) * reach[1] * stretch, 3)
            if room.take(at, text):
                yield Label(at, text, INK, reading.span(reading.points[name]), palette.WHITE, (x, y))
                break
    for index, (a, b, c) in mesh.shapes.items():
        if title := reading.statements[index].name:
            text, weights = f"[{_short(title)}]", (distance(b, c), distance(a, c), distance(a, b))
            across, down = (round(fmean(axis, weights), 3) for axis in zip(a, b, c, strict=True))
            inner_radius = 2 * mesh.area(index) / sum(weights) * scale
            if inner_radius > max(_HALF_HEIGHT, width(text) * _HALF_CHARACTER / 2) and room.take(
                (across, down), text
            ):
                yield Label((across, down), text, palette.MUTED, reading.span(index), palette.WHITE)


def _free_ways(mesh: Mesh, name: str) -> list[float]:
    """The directions from a point that keep clear of its sides, the clearest first; then up and down."""
    (x, y), reading = mesh.spots[name], mesh.reading
    others = {other for index in reading.users.get(name, ()) for other in reading.statements[index].corners}
    ends = (mesh.spots[other] for other in others - {name} if other in mesh.spots)
    ways = sorted(atan2(end[1] - y, end[0] - x) for end in ends) or [pi / 2]
    gaps = zip(ways, [*ways[1:], ways[0] + 2 * pi], strict=True)
    widest = sorted(gaps, key=lambda gap: gap[0] - gap[1])[:3]
    return [*((a + b) / 2 for a, b in widest), -pi / 2, pi / 2]


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST else name[: _LONGEST - 3] + "..."
