"""Where an object lies on the map, and which cells it takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, floor, radians, sin
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from levelsmith.caching import cached_property
from levelsmith.formats.grid.tiled.tilesets import SetTile
from levelsmith.formats.grid.tiled.tree import Budget, Cost, Node, Pixel, UnreadableError
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Cell

Box = tuple[int, int, int, int]
"""The left, top, right and bottom of some cells, the last two exclusive."""

_Numbers = TypeVar("_Numbers", float, NDArray[np.float64])
_NUDGE = 1e-6, 1e-7
"""A centre is tested this far right and down, in pixels, so that left and top edges count and no others."""
_NEAR = 1 / 8
"""A point that was placed by hand is on a line if it is within this share of a cell."""
_AXIS = {axis: re.compile(rf'"{axis}"\s*:\s*([^\s,}}]*)') for axis in "xy"}


@dataclass(frozen=True)
class Footprint:
    form: str
    """One of `FORMS`, or empty for a rectangle."""
    origin: Pixel
    turn: float
    """Radians, clockwise round the origin."""
    corners: Sequence[Pixel]
    """From the origin, before the turn. An ellipse has those of its rectangle."""
    cell: Pixel
    """The size of one of the map's cells."""

    @property
    def centre(self) -> Cell:
        left, top, right, bottom = _bounds(self.corners)
        x, y = self._on_the_map(((left + right) / 2, (top + bottom) / 2))
        return floor((x + _NUDGE[0]) / self.cell[0]), floor((y + _NUDGE[1]) / self.cell[1])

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
    def is_on_a_top_edge(self) -> bool:
        """Whether it is a point on the line between its cell and the one above."""
        _, top, _, bottom = self.bounds
        return top == bottom and top % 1 <= _NEAR

    def touches(self, box: Box) -> bool:
        """Whether some of it lies within a box. A point or a line may lie on the edge."""
        left, top, right, bottom = self.bounds
        return _overlaps(left, right, box[0], box[2]) and _overlaps(top, bottom, box[1], box[3])

    @property
    def fills_its_box(self) -> bool:
        return not self.form and not self.turn

    def holds(self, box: Box) -> NDArray[np.bool_]:
        """Returns whether it holds the centre of each cell of a box."""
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

    def _on_the_map(self, corner: Pixel) -> Pixel:
        x, y = _turned(*corner, self.turn)
        return self.origin[0] + x, self.origin[1] + y


def footprint_of(
    node: Node,
    form: tuple[Source, Node] | None,
    tile: SetTile | None,
    offset: Pixel,
    cell: Pixel,
    budget: Budget,
) -> Footprint:
    """`form` is the element that makes the object more than a rectangle, with the file that it stands in."""
    origin = node.number("x") + offset[0], node.number("y") + offset[1]
    tag, size = form[1].tag if form else "", (node.number("width"), node.number("height"))
    if form and tag.startswith("poly"):
        corners = _corners(*form, node, budget)
    elif tile:
        corners = _tile_corners(tile, size)
    else:
        corners = [(0, 0)] if tag == "point" else _rectangle((0, 0), size)
    return Footprint(tag, origin, radians(node.number("rotation")), corners, cell)


def is_empty(box: Box) -> bool:
    return box[0] >= box[2] or box[1] >= box[3]


def clipped(box: Box, window: Box) -> Box:
    left, top = max(box[0], window[0]), max(box[1], window[1])
    return left, top, max(min(box[2], window[2]), left), max(min(box[3], window[3]), top)


def _overlaps(start: float, end: float, low: int, high: int) -> bool:
    return low <= start <= high if start == end else start < high and end > low


def _rectangle(corner: Pixel, size: Pixel) -> list[Pixel]:
    return [(corner[0] + x, corner[1] + y) for x in (0, size[0]) for y in (0, size[1])]


def _tile_corners(tile: SetTile, size: Pixel) -> list[Pixel]:
    """The tileset's offset is stretched with the tile."""
    natural, offset = tile.size, tile.tileset.offset
    width, height = size[0] or natural[0], size[1] or natural[1]
    anchor = tile.tileset.alignment.replace("unspecified", "") or "bottomleft"
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    if min(natural) >= 1:
        left += offset[0] * width / natural[0]
        top += offset[1] * height / natural[1]
    return _rectangle((left, top), (width, height))


def _corners(source: Source, form: Node, owner: Node, budget: Budget) -> list[Pixel]:
    text = form.text("points") or (source.read(form.content) if form.content else "")
    budget.spend(Cost.CORNERS, max(text.count(",") // (1 if "points" in form.values else 2), 1), owner.head)
    if "points" in form.values:
        numbers = text.replace(",", " ").split(maxsplit=2 * Cost.CORNERS.value[0])
        across, down = numbers[::2], numbers[1::2]
    else:
        across, down = _AXIS["x"].findall(text), _AXIS["y"].findall(text)
    try:
        corners = list(zip(map(float, across), map(float, down), strict=True))
        if all(abs(number) < 10**MAX_DIGITS for corner in corners for number in corner):
            return corners or [(0, 0)]
    except ValueError:
        pass
    raise UnreadableError(
        INVALID_VALUE, owner.head, f"the corners of this {form.tag} are not pairs of numbers"
    )


def _bounds(corners: Sequence[Pixel]) -> tuple[float, float, float, float]:
    across, down = zip(*corners, strict=True)
    return min(across), min(down), max(across), max(down)


def _turned(x: _Numbers, y: _Numbers, turn: float) -> tuple[_Numbers, _Numbers]:
    if not turn:
        return x, y
    return x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)
