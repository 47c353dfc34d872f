"""Whole-number geometry.

"Left" and "anticlockwise" are meant as in mathematics. On a screen, y runs down and all are mirrored.
"""

from math import hypot

Spot = tuple[int, int]
Triangle = tuple[Spot, Spot, Spot]
"""Anticlockwise, and with some area."""


def turn(a: Spot, b: Spot, c: Spot) -> int:
    """Twice the area of a triangle: positive if `c` is left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def distance(a: Spot, b: Spot) -> float:
    """Unlike `math.dist`, it subtracts before it rounds."""
    return hypot(b[0] - a[0], b[1] - a[1])


def bounds(triangle: Triangle) -> tuple[int, int, int, int]:
    """The least x and y, and the greatest."""
    (ax, ay), (bx, by), (cx, cy) = triangle
    return min(ax, bx, cx), min(ay, by, cy), max(ax, bx, cx), max(ay, by, cy)


def holds(triangle: Triangle, spot: Spot) -> bool:
    """Its outline counts."""
    a, b, c = triangle
    return turn(a, b, spot) >= 0 and turn(b, c, spot) >= 0 and turn(c, a, spot) >= 0


def overlap(one: Triangle, other: Triangle) -> bool:
    """Whether their interiors meet. If they do not, a side of one has the other wholly beyond it."""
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
