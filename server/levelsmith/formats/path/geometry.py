"""Exact geometry in whole numbers.

"Left" and "anticlockwise" are meant as in mathematics. On a screen, y runs down and all are mirrored.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from math import gcd, hypot

_FEW_PIXELS = 8

Spot = tuple[int, int]
Triangle = tuple[Spot, Spot, Spot]
"""Anticlockwise, and with some area."""


def turn(a: Spot, b: Spot, c: Spot) -> int:
    """Returns twice the area of a triangle: positive if `c` is left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def distance(a: Spot, b: Spot) -> float:
    """Returns the distance, subtracting before it rounds, which `math.dist` does not."""
    return hypot(b[0] - a[0], b[1] - a[1])


def bounds(triangle: Triangle) -> tuple[int, int, int, int]:
    """Returns a triangle's least x and y, and its greatest."""
    (ax, ay), (bx, by), (cx, cy) = triangle
    return min(ax, bx, cx), min(ay, by, cy), max(ax, bx, cx), max(ay, by, cy)


def holds(triangle: Triangle, spot: Spot) -> bool:
    """Tells whether a spot is inside a triangle or on its outline."""
    a, b, c = triangle
    return turn(a, b, spot) >= 0 and turn(b, c, spot) >= 0 and turn(c, a, spot) >= 0


def overlap(one: Triangle, other: Triangle) -> bool:
    """Tells whether two interiors meet. If not, a side of one triangle has the other wholly beyond it."""
    return not (_shuts_out(one, other) or _shuts_out(other, one))


def _shuts_out(one: Triangle, other: Triangle) -> bool:
    (px, py), (qx, qy), (rx, ry) = other
    ax, ay = one[2]
    for bx, by in one:
        dx, dy = bx - ax, by - ay
        line = dx * ay - dy * ax
        if dx * py - dy * px <= line and dx * qy - dy * qx <= line and dx * ry - dy * rx <= line:
            return True
        ax, ay = bx, by
    return False


class Corners:
    def __init__(self, spots: Collection[Spot]) -> None:
        self._spots = spots
        self._by_x = sorted(spots)
        self._by_y = sorted([(y, x) for x, y in spots])

    def between(self, a: Spot, b: Spot) -> list[Spot]:
        """Returns the corners strictly between two spots, in order from `a` to `b`.

        It tries whichever are fewest: the whole pixels on the line, the corners in its columns, or in its
        rows.
        """
        (ax, ay), (bx, by) = a, b
        steps = gcd(bx - ax, by - ay)
        if steps > _FEW_PIXELS:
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
