"""Finds the corners that lie inside a side."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from math import gcd

from levelsmith.formats.path.geometry.plane import Spot, turn

_FEW = 8


class Corners:
    def __init__(self, spots: Collection[Spot]) -> None:
        self._spots = spots
        self._by_x = sorted(spots)
        self._by_y = sorted([(y, x) for x, y in spots])

    def between(self, a: Spot, b: Spot) -> list[Spot]:
        """Those strictly between two spots, from `a` to `b`.

        It tries whichever are fewest: the whole pixels on the line, the corners in its columns, or in its
        rows.
        """
        (ax, ay), (bx, by) = a, b
        steps = gcd(bx - ax, by - ay)
        if steps > _FEW:
            columns, rows = _strip(self._by_x, a, b), _strip(self._by_y, (ay, ax), (by, bx))
            if len(columns) <= min(len(rows), steps):
                return [spot for index in columns if not turn(a, b, spot := self._by_x[index])]
            if len(rows) <= steps:
                return [(x, y) for y, x in map(self._by_y.__getitem__, rows) if not turn(a, b, (x, y))]
        dx, dy = (bx - ax) // steps, (by - ay) // steps
        return [spot for step in range(1, steps) if (spot := (ax + dx * step, ay + dy * step)) in self._spots]


def _strip(ordered: list[Spot], a: Spot, b: Spot) -> range:
    if a < b:
        return range(bisect_right(ordered, a), bisect_left(ordered, b))
    return range(bisect_left(ordered, a) - 1, bisect_right(ordered, b) - 1, -1)
