"""Finds where a thin or slanted wall passes between the centres of two cells."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from levelsmith.kit.layered.shapes import Box, Footprint
from levelsmith.tilemap.grid import Cell


class Crossing(NamedTuple):
    """Where a wall's edge cuts the step between the centres of two neighbouring cells."""

    distance: float
    """From the centre of the near cell."""
    near: Cell
    far: Cell
    axis: int
    """The step is along x (0) or y (1)."""
    at: float
    """On that axis, in cells."""

    def beside(self, point: tuple[float, float]) -> Cell:
        """Returns the neighbour of the near cell that lies on a point's side of the wall."""
        step = 1 if point[self.axis] >= self.at else -1
        x, y = self.near
        return (x, y + step) if self.axis else (x + step, y)


def crossings(shape: Footprint, window: Box, spend: Callable[[int], None]) -> list[Crossing]:
    """Returns the nearest to a centre first. Cells count from the window's corner, and may lie outside it."""
    size = window[2] - window[0], window[3] - window[1]
    corners = [(x - window[0], y - window[1]) for x, y in shape.outline]
    found: list[Crossing] = []
    for start, end in pairwise(corners):
        for axis in (0, 1):
            low, high = sorted((start[1 - axis], end[1 - axis]))
            lines = range(max(ceil(low - 0.5), 0), min(ceil(high - 0.5), size[1 - axis]))
            if lines:
                spend(len(lines))
                found += _on_lines(start, end, axis, lines)
    return sorted(found)


def _on_lines(
    start: tuple[float, float], end: tuple[float, float], axis: int, lines: range
) -> Iterator[Crossing]:
    slope = (end[axis] - start[axis]) / (end[1 - axis] - start[1 - axis])
    for line in lines:
        at = start[axis] + (line + 0.5 - start[1 - axis]) * slope
        near = floor(at)
        far = near + (1 if at - near > 0.5 else -1)
        cells = ((line, near), (line, far)) if axis else ((near, line), (far, line))
        yield Crossing(abs(at - near - 0.5), *cells, axis, at)
