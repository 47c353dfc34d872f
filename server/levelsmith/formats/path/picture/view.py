"""Lays the picture out: how much of the plane it shows, how large, and where the names fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import atan2, ceil, cos, floor, log10, pi, sin
from statistics import fmean

from levelsmith.formats.path.geometry import distance
from levelsmith.formats.path.mesh import Mesh
from levelsmith.play.route import Point
from levelsmith.scene.colors import INK, MUTED, WHITE
from levelsmith.scene.shapes import Image, Label, Rulers
from levelsmith.text.characters import width
from levelsmith.text.phrases import shortened

_WIDEST, _TALLEST = 840, 600
_MARGIN = 60
_BETWEEN_MARKS = 70
_TALLEST_FIGURE = 3
"""A giant is drawn at most this many times the full size, so that the floor still shows."""

# A name's measures, in the picture's pixels.
_HALF_CHARACTER, _HALF_HEIGHT, _CLEARANCE, _DOT = 3.6, 6, 4.5, 4
_EDGE = 10
_LONGEST = 24


@dataclass(frozen=True)
class Viewport:
    rulers: Rulers
    width: int
    height: int
    scale: float
    """The number of the picture's pixels to one of the game's."""
    full_size: float
    """The height of the figure at scale 1000. A path does not say how tall its characters are."""

    def figure_height(self, scale: float) -> float:
        return self.full_size * min(scale / 1000, _TALLEST_FIGURE)


def view_of(mesh: Mesh, art: Image | None, ends: Sequence[Point]) -> Viewport:
    """The view does not depend on the seed, so that the picture keeps still from one walk to the next."""
    points = [*mesh.spots.values(), *(((0, 0), art.size) if art else ())] or [(0, 0), (320, 200)]
    xs, ys = zip(*points, *ends, strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    # A mesh of many triangles is most likely a wide view, with small people in it.
    crowding = 7 + len(mesh.shapes) ** 0.35
    full_size = art.size[1] / 4 if art else max(right - left, bottom - top, 1) / crowding
    for name, (_, y) in mesh.spots.items():
        top = min(top, y - full_size * min(mesh.file.point(name).look.scale / 1000, _TALLEST_FIGURE))
    scale = float(f"{min(_WIDEST / max(right - left, 1), _TALLEST / max(bottom - top, 1), 80):.3g}")
    margin = _MARGIN / scale
    x, y = floor(left - margin), floor(top - margin)
    rulers = Rulers((x, y), _round_step(_BETWEEN_MARKS / scale))
    return Viewport(rulers, ceil(right + margin) - x, ceil(bottom + margin) - y, scale, full_size)


def _round_step(least: float) -> int:
    power: int = 10 ** max(floor(log10(least)), 0)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


class _FreeSpace:
    def __init__(self, mesh: Mesh, view: Viewport) -> None:
        self._scale = view.scale
        self._left = view.rulers.origin[0]
        self._right = self._left + view.width
        self._taken: list[tuple[Point, float, float]] = [(spot, _DOT, _DOT) for spot in mesh.spots.values()]

    def take(self, at: Point, text: str) -> bool:
        half = width(text) * _HALF_CHARACTER
        if min(at[0] - self._left, self._right - at[0]) * self._scale < half + _EDGE:
            return False
        for (x, y), across, down in self._taken:
            is_in_line = abs(y - at[1]) * self._scale < _HALF_HEIGHT + down
            if is_in_line and abs(x - at[0]) * self._scale < half + across:
                return False
        self._taken.append((at, half, _HALF_HEIGHT))
        return True


def names(mesh: Mesh, view: Viewport) -> Iterator[Label]:
    """Draws the names that cover no other. A triangle's is in brackets, as it may be a point's too."""
    file, room, scale = mesh.file, _FreeSpace(mesh, view), view.scale
    for name, (x, y) in mesh.spots.items():
        text = _short(name)
        for angle in _free_ways(mesh, name):
            reach = width(text) * _HALF_CHARACTER + _CLEARANCE, _HALF_HEIGHT + _CLEARANCE
            stretch = 1 / max(abs(cos(angle)), abs(sin(angle))) / scale
            at = round(x + cos(angle) * reach[0] * stretch, 3), round(y + sin(angle) * reach[1] * stretch, 3)
            if room.take(at, text):
                yield Label(at, text, INK, file.span(file.points[name]), WHITE, (x, y))
                break
    for index, (a, b, c) in mesh.shapes.items():
        if title := file.statements[index].name:
            text, weights = f"[{_short(title)}]", (distance(b, c), distance(a, c), distance(a, b))
            across, down = (round(fmean(axis, weights), 3) for axis in zip(a, b, c, strict=True))
            inner_radius = 2 * mesh.area(index) / sum(weights) * scale
            fits = inner_radius > max(_HALF_HEIGHT, width(text) * _HALF_CHARACTER / 2)
            if fits and room.take((across, down), text):
                yield Label((across, down), text, MUTED, file.span(index), WHITE)


def _free_ways(mesh: Mesh, name: str) -> list[float]:
    """The directions from a point that keep clear of its sides, the clearest first; then up and down."""
    (x, y), file = mesh.spots[name], mesh.file
    others = {other for index in file.users.get(name, ()) for other in file.statements[index].corners}
    ends = (mesh.spots[other] for other in others - {name} if other in mesh.spots)
    ways = sorted(atan2(end[1] - y, end[0] - x) for end in ends) or [pi / 2]
    gaps = zip(ways, [*ways[1:], ways[0] + 2 * pi], strict=True)
    widest = sorted(gaps, key=lambda gap: gap[0] - gap[1])[:3]
    return [*((a + b) / 2 for a, b in widest), -pi / 2, pi / 2]


def _short(name: str) -> str:
    return shortened(name, _LONGEST)
