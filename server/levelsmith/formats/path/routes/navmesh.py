"""A sound mesh, laid out for walking.

Corner `3 * t + i` is corner `i` of triangle `t`, anticlockwise, and the side of that number runs from it to
the next. Positions are whole numbers of a tiny step, so that every test is exact for decimal ends too.
"""

from collections.abc import Iterator
from decimal import Decimal
from math import isqrt
from typing import NamedTuple

from levelsmith.formats.path.attributes import Appearance, blended
from levelsmith.formats.path.geometry import Spot, Triangle, bounds, distance, holds, turn
from levelsmith.formats.path.mesh import Mesh
from levelsmith.play.route import Point

STEPS = 10**12
"""The number of steps to a pixel."""
WALL = -1
_SLACK = STEPS // 10**6
"""A position this near the outline is on it: no decimal can name a third of the way along a side."""


class Location(NamedTuple):
    spot: Spot
    triangles: list[int]


def following(corner: int) -> int:
    return corner - 2 if corner % 3 == 2 else corner + 1


def preceding(corner: int) -> int:
    return corner - 1 if corner % 3 else corner + 2


def to_steps(point: Point) -> Spot:
    """A number means the decimal that it is written as, which few floats are exactly."""
    x, y = point
    return round(Decimal(str(float(x))) * STEPS), round(Decimal(str(float(y))) * STEPS)


def to_pixels(spot: Spot) -> Point:
    x, y = (steps / STEPS if steps % STEPS else steps // STEPS for steps in spot)
    return x, y


class NavMesh:
    def __init__(self, mesh: Mesh) -> None:
        names = [name for corners in mesh.corners.values() for name in corners]
        self._looks = [mesh.file.point(name).look for name in names]
        scaled = {name: (x * STEPS, y * STEPS) for name, (x, y) in mesh.spots.items()}
        self.spots = [scaled[name] for name in names]
        ends = [(name, names[following(corner)]) for corner, name in enumerate(names)]
        numbers = {pair: number for number, pair in enumerate(ends)}
        self.twins = [numbers.get((b, a), WALL) for a, b in ends]
        """Each side's number in the triangle across it."""
        self.is_reflex = bytearray(len(ends))
        """A corner is reflex if the floor wraps over half way round it. Routes bend nowhere else."""
        for corner in (number for number, twin in enumerate(self.twins) if twin == WALL):
            self._mark_if_reflex(corner)
        self.exits = self._exits()
        """The next triangle on the only way out, for each triangle in a blind alley."""
        self._bounds = [bounds(self.triangle(number)) for number in range(len(mesh.shapes))]
        self._left = min((box[0] for box in self._bounds), default=0)
        right = max((box[2] for box in self._bounds), default=0)
        self._strip_width = (right - self._left) // (isqrt(len(self._bounds)) + 1) + 1
        self._strips: dict[int, list[int]] = {}
        for number, (left, _, right, _) in enumerate(self._bounds):
            for strip in range(self._strip(left - _SLACK), self._strip(right + _SLACK) + 1):
                self._strips.setdefault(strip, []).append(number)

    def triangle(self, number: int) -> Triangle:
        return self.spots[3 * number], self.spots[3 * number + 1], self.spots[3 * number + 2]

    def fan(self, corner: int, *, anticlockwise: bool) -> Iterator[int]:
        """Yields the same corner in each further triangle round it, up to a wall."""
        while (twin := self.twins[preceding(corner) if anticlockwise else corner]) != WALL:
            corner = twin if anticlockwise else following(twin)
            yield corner

    def locate(self, point: Point) -> Location | None:
        x, y = spot = to_steps(point)
        near = [
            number
            for number in self._strips.get(self._strip(x), ())
            if self._bounds[number][1] - _SLACK <= y <= self._bounds[number][3] + _SLACK
        ]
        inside = [number for number in near if holds(self.triangle(number), spot)]
        if not inside:
            spot = self._nearest_on((3 * number + side for number in near for side in range(3)), spot)
            if distance(spot, (x, y)) <= _SLACK:
                inside = [number for number in near if holds(self.triangle(number), spot)]
        return Location(spot, inside) if inside else None

    def look(self, triangle: int, spot: Spot) -> Appearance:
        """The corners' attributes, each weighted by the share of the triangle that lies opposite it."""
        looks = self._looks[3 * triangle : 3 * triangle + 3]
        if looks[0] == looks[1] == looks[2]:
            return looks[0]
        a, b, c = self.triangle(triangle)
        return blended(looks, (turn(spot, b, c), turn(a, spot, c), turn(a, b, spot)))

    def _strip(self, x: int) -> int:
        return (x - self._left) // self._strip_width

    def _mark_if_reflex(self, first: int) -> None:
        fan = [first, *self.fan(first, anticlockwise=True)]
        centre, wall = self.spots[first], self.spots[following(first)]
        if any(turn(centre, wall, self.spots[preceding(corner)]) < 0 for corner in fan):
            for corner in fan:
                self.is_reflex[corner] = True

    def _exits(self) -> dict[int, int]:
        neighbours = [
            [twin // 3 for twin in self.twins[side : side + 3] if twin != WALL]
            for side in range(0, len(self.twins), 3)
        ]
        exits = {}
        ends = [number for number, own in enumerate(neighbours) if len(own) == 1]
        for number in ends:
            if neighbours[number]:
                exits[number] = out = neighbours[number][0]
                neighbours[out].remove(number)
                if len(neighbours[out]) == 1:
                    ends.append(out)
        return exits

    def _nearest_on(self, sides: Iterator[int], spot: Spot) -> Spot:
        """A spot that lies exactly on one of the sides, or the same spot if there are none."""
        nearest = []
        for side in sides:
            (ax, ay), (bx, by) = self.spots[side], self.spots[following(side)]
            dx, dy = (bx - ax) // STEPS, (by - ay) // STEPS
            along = min(max(((spot[0] - ax) * dx + (spot[1] - ay) * dy) // (dx * dx + dy * dy), 0), STEPS)
            nearest.append((ax + dx * along, ay + dy * along))
        return min(nearest, key=lambda each: distance(each, spot), default=spot)
