"""A shape is where an object lies on the map, and which cells it takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, floor, radians, sin
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.grid.tiled.tilesets import SetTile
from levelsmith.formats.grid.tiled.tree import Budget, Cost, Node, UnreadableError
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Cell

Pixel = tuple[float, float]
Box = tuple[int, int, int, int]
"""A box of cells is its left, top, right and bottom, the last two exclusive."""

_Numbers = TypeVar("_Numbers", float, NDArray[np.float64])
_NUDGE = 1e-6, 1e-7
"""A centre is tested this far right and down, in pixels, so that left and top edges count and no others."""
_AXIS = {axis: re.compile(rf'"{axis}"\s*:\s*([^\s,}}]*)') for axis in "xy"}


@dataclass(frozen=True)
class Shape:
    form: str
    """The form is one of `FORMS`, or empty for a rectangle."""
    origin: Pixel
    turn: float
    """The shape is turned clockwise round its origin by this many radians."""
    corners: Sequence[Pixel]
    """These count from the origin, before the turn. An ellipse has those of its rectangle."""

    def centre(self, cell: Pixel) -> Cell:
        """Returns the cell at the middle of the shape. `cell` is the size of one."""
        left, top, right, bottom = _bounds(self.corners)
        x, y = self._on_the_map(((left + right) / 2, (top + bottom) / 2))
        return floor((x + _NUDGE[0]) / cell[0]), floor((y + _NUDGE[1]) / cell[1])

    def box(self, cell: Pixel) -> Box:
        """Returns the cells whose centres lie within the shape's bounds."""
        bounds = _bounds(list(map(self._on_the_map, self.corners)))
        left, top, right, bottom = (ceil((bounds[n] - _NUDGE[n % 2]) / cell[n % 2] - 0.5) for n in range(4))
        return (left, top, left, top) if self.form in ("point", "polyline") else (left, top, right, bottom)

    @property
    def fills_its_box(self) -> bool:
        return not self.form and not self.turn

    def holds(self, box: Box, cell: Pixel) -> NDArray[np.bool_]:
        """Returns whether the shape holds the centre of each cell of a box."""
        across = (np.arange(box[0], box[2]) + 0.5) * cell[0] + _NUDGE[0] - self.origin[0]
        down = (np.arange(box[1], box[3]) + 0.5) * cell[1] + _NUDGE[1] - self.origin[1]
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


def shape_of(
    node: Node, form: tuple[Source, Node] | None, tile: SetTile | None, offset: Pixel, budget: Budget
) -> Shape:
    """`form` is the element that makes the object more than a rectangle, with the file that it stands in."""
    origin, turn = (node.number("x") + offset[0], node.number("y") + offset[1]), node.number("rotation")
    tag = form[1].tag if form else ""
    if form and tag.startswith("poly"):
        return Shape(tag, origin, radians(turn), _corners(*form, node, budget))
    width, height = (0, 0) if tag == "point" else (node.number("width"), node.number("height"))
    left = top = 0.0
    if tile:
        width, height = width or tile.tileset.tile_size[0], height or tile.tileset.tile_size[1]
        anchor = tile.tileset.alignment.replace("unspecified", "") or "bottomleft"
        left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
        top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    return Shape(tag, origin, radians(turn), [(left + x, top + y) for x in (0, width) for y in (0, height)])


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
