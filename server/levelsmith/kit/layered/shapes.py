"""Where an object lies on the map, and which cells it takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, cos, floor, sin
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from levelsmith.caching import cached_property
from levelsmith.tilemap.grid import Cell

Pixel = tuple[float, float]
Box = tuple[int, int, int, int]
"""The left, top, right and bottom of some cells, the last two exclusive."""

_Numbers = TypeVar("_Numbers", float, NDArray[np.float64])
_NUDGE = 1e-6, 1e-7
"""A centre is tested this far right and down, in pixels, so that left and top edges count and no others."""
_NEAR = 1 / 8
"""A point that was placed by hand is on a line if it is within this share of a cell."""


@dataclass(frozen=True)
class Footprint:
    form: str
    """An ellipse, a capsule, a point, a polygon or a polyline, or empty for a rectangle."""
    origin: Pixel
    turn: float
    """Radians, clockwise round the origin."""
    corners: Sequence[Pixel]
    """From the origin, before the turn. An ellipse has those of its rectangle."""
    cell: Pixel
    """The size of one of the map's cells."""

    @property
    def middle(self) -> tuple[float, float]:
        """In cells."""
        left, top, right, bottom = _bounds(self.corners)
        x, y = self._on_the_map(((left + right) / 2, (top + bottom) / 2))
        return (x + _NUDGE[0]) / self.cell[0], (y + _NUDGE[1]) / self.cell[1]

    @property
    def centre(self) -> Cell:
        x, y = self.middle
        return floor(x), floor(y)

    @property
    def outline(self) -> list[tuple[float, float]]:
        """Its edge as a line through points, in cells. That of a round shape is its two axes."""
        corners = list(self.corners)
        if self.form in ("ellipse", "capsule"):
            left, top, right, bottom = _bounds(corners)
            x, y = (left + right) / 2, (top + bottom) / 2
            corners = [(left, y), (right, y), (x, y), (x, top), (x, bottom)]
        elif self.form != "polyline":
            corners.append(corners[0])
        points = map(self._on_the_map, corners)
        return [((x - _NUDGE[0]) / self.cell[0], (y - _NUDGE[1]) / self.cell[1]) for x, y in points]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom on the map, in cells."""
        left, top, right, bottom = _bounds(list(map(self._on_the_map, self.corners)))
        return left / self.cell[0], top / self.cell[1], right / self.cell[0], bottom / self.cell[1]

    @cached_property
    def box(self) -> Box:
        """The cells whose centres lie within its bounds."""
        nudge = _NUDGE[0] / self.cell[0], _NUDGE[1] / self.cell[1]
        left, top, right, bottom = (ceil(self.bounds[n] - nudge[n % 2] - 0.5) for n in range(4))
        return left, top, right, bottom

    @property
    def strip(self) -> Box:
        """The `box`, but with the row or the column of its centre where it is too thin to have one."""
        (left, top, right, bottom), (x, y) = self.box, self.centre
        if left == right:
            left, right = x, x + 1
        if top == bottom:
            top, bottom = y, y + 1
        return left, top, right, bottom

    @property
    def has_area(self) -> bool:
        return self.form not in ("point", "polyline") and not is_empty(self.box)

    @property
    def may_leak(self) -> bool:
        """Whether a player could cross it by cells whose centres it does not hold."""
        if self.form.startswith("poly") or not self.has_area:
            return True
        left, top, right, bottom = _bounds(self.corners)
        return not self.fills_its_box and min(right - left, bottom - top) < max(self.cell)

    @property
    def is_on_a_top_edge(self) -> bool:
        """Whether it is a point on the line between its cell and the one above."""
        _, top, _, bottom = self.bounds
        return top == bottom and top % 1 <= _NEAR

    def carried(self, move: Callable[[Pixel], Pixel]) -> "Footprint":
        """Returns the shape after a shift, a stretch, a flip or a quarter turn of the whole map."""
        form = "polygon" if self.turn and not self.form.startswith("poly") else self.form
        return Footprint(form, (0, 0), 0, [move(self._on_the_map(each)) for each in self.corners], self.cell)

    def touches(self, box: Box) -> bool:
        """Whether some of it lies within a box. A point or a line may lie on the edge."""
        left, top, right, bottom = self.bounds
        return _overlaps(left, right, box[0], box[2]) and _overlaps(top, bottom, box[1], box[3])

    @property
    def fills_its_box(self) -> bool:
        return not self.form and not self.turn

    def holds(self, box: Box) -> NDArray[np.bool_]:
        """Returns whether it holds the centre of each cell of a box. A line holds those that it passes."""
        if self.form == "polyline":
            return self._passes(box)
        across = (np.arange(box[0], box[2]) + 0.5) * self.cell[0] + _NUDGE[0] - self.origin[0]
        down = (np.arange(box[1], box[3]) + 0.5) * self.cell[1] + _NUDGE[1] - self.origin[1]
        x, y = _turned(across[None, :], down[:, None], -self.turn)
        if self.form == "polygon":
            import shapely

            outline = shapely.Polygon([*self.corners, *[self.corners[0]] * 3])
            shapely.prepare(outline)
            return np.asarray(shapely.contains_xy(outline, x, y))
        left, top, right, bottom = _bounds(self.corners)
        x, y = abs(x - (left + right) / 2), abs(y - (top + bottom) / 2)
        wide, high = (right - left) / 2, (bottom - top) / 2
        if self.form == "ellipse":
            return np.hypot(x * high, y * wide) < wide * high
        if self.form == "capsule":
            radius = min(wide, high)
            return np.asarray(np.hypot((x - wide + radius).clip(0), (y - high + radius).clip(0)) < radius)
        return (x < wide) & (y < high)

    def _passes(self, box: Box) -> NDArray[np.bool_]:
        import shapely

        line = shapely.LineString(
            np.array([*map(self._on_the_map, [*self.corners, self.corners[-1]])]) / self.cell
        )
        shapely.prepare(line)
        x, y = np.meshgrid(np.arange(box[0], box[2]), np.arange(box[1], box[3]))
        return np.asarray(shapely.intersects(line, shapely.box(x, y, x + 1 - _NUDGE[0], y + 1 - _NUDGE[0])))

    def _on_the_map(self, corner: Pixel) -> Pixel:
        x, y = _turned(*corner, self.turn)
        return self.origin[0] + x, self.origin[1] + y


def is_empty(box: Box) -> bool:
    return box[0] >= box[2] or box[1] >= box[3]


def clipped(box: Box, window: Box) -> Box:
    left, top = max(box[0], window[0]), max(box[1], window[1])
    return left, top, max(min(box[2], window[2]), left), max(min(box[3], window[3]), top)


def _overlaps(start: float, end: float, low: int, high: int) -> bool:
    return low <= start <= high if start == end else start < high and end > low


def rectangle(corner: Pixel, size: Pixel) -> list[Pixel]:
    (left, top), (width, height) = corner, size
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def flipped(point: Pixel, size: Pixel, flips: tuple[bool, bool, bool]) -> Pixel:
    """Returns where a point of a tile lies once that is transposed, and then mirrored across and down."""
    across, down, is_transposed = flips
    (x, y), (width, height) = (point[::-1], size[::-1]) if is_transposed else (point, size)
    return width - x if across else x, height - y if down else y


def _bounds(corners: Sequence[Pixel]) -> tuple[float, float, float, float]:
    across, down = zip(*corners, strict=True)
    return min(across), min(down), max(across), max(down)


def _turned(x: _Numbers, y: _Numbers, turn: float) -> tuple[_Numbers, _Numbers]:
    if not turn:
        return x, y
    return x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)
