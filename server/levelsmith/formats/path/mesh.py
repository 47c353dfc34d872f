"""The shape that a file's triangles make, as far as they can be read, and its faults."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from levelsmith.formats.path.geometry.junctions import Corners
from levelsmith.formats.path.geometry.overlaps import overlaps
from levelsmith.formats.path.geometry.pieces import pieces
from levelsmith.formats.path.geometry.plane import Spot, Triangle, turn
from levelsmith.formats.path.reading import Reading

Side = tuple[str, str]
"""The names of its ends, in alphabetical order."""


class Junction(NamedTuple):
    """Corners that lie inside a side, in order from its first end."""

    triangle: int
    side: Side
    corners: list[str]


def side(a: str, b: str) -> Side:
    return (a, b) if a < b else (b, a)


class Mesh:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        statements = reading.statements
        self.spots = {
            name: at for name, index in reading.points.items() if (at := statements[index].position)
        }
        self.shapes: dict[int, Triangle] = {}
        """The triangles that have three known corners and some area."""
        self.corners: dict[int, tuple[str, str, str]] = {}
        """Their points, in the order of `shapes`."""
        self.sides: dict[Side, list[int]] = {}
        """The triangles that name each side."""
        self.degenerate: list[int] = []
        self.doubtful: list[int] = []
        """The triangles that may not name the points that they were meant to."""
        for index in reading.triangles:
            self._add(index)

    def _add(self, index: int) -> None:
        statement = self.reading.statements[index]
        if len(statement.corners) != 3 or statement.outline.mismatch:
            self.doubtful.append(index)
            return
        a, b, c = sorted(statement.corners)
        if b in (a, c):
            self.degenerate.append(index)
            self.doubtful.append(index)
            return
        sides, spots = self.sides, self.spots
        for each in ((a, b), (b, c), (a, c)):
            sides.setdefault(each, []).append(index)
        p, q, r = spots.get(a), spots.get(b), spots.get(c)
        if not (p and q and r):
            self.doubtful.append(index)
        elif (area := turn(p, q, r)) > 0:
            self.shapes[index], self.corners[index] = (p, q, r), (a, b, c)
        elif area < 0:
            self.shapes[index], self.corners[index] = (p, r, q), (a, c, b)
        else:
            self.degenerate.append(index)
            self.doubtful.append(index)

    def area(self, index: int) -> float:
        return turn(*self.shapes[index]) / 2

    def neighbours(self, index: int) -> list[int | None]:
        """Across the side from each corner to the next, as the file lists them."""
        a, b, c = self.reading.statements[index].corners
        return [self.across(index, *ends) for ends in ((a, b), (b, c), (c, a))]

    def across(self, index: int, a: str, b: str) -> int | None:
        return next((other for other in self.sides.get(side(a, b), ()) if other != index), None)

    @cached_property
    def overlaps(self) -> dict[int, int]:
        """An earlier triangle for each one that overlaps any."""
        return overlaps(self.shapes)

    @cached_property
    def pieces(self) -> list[list[int]]:
        """The largest first: by triangles, and then by area."""
        joined = pieces(self.reading.triangles, [*self.sides.values(), *self._possible_links()])
        found = [kept for piece in joined if (kept := [index for index in piece if index in self.shapes])]
        if len(found) > 1:
            found.sort(key=lambda piece: (-len(piece), -sum(map(self.area, piece)), piece[0]))
        return found

    def _possible_links(self) -> Iterator[list[int]]:
        """A doubtful triangle is taken to join all that it touches, so that its mistake makes no island."""
        reading = self.reading
        names = {name for index in self.doubtful for name in reading.statements[index].corners}
        yield from (reading.users[name] for name in names)
        # One with hardly a corner that can be read might have joined anything.
        known = (reading.points.keys() & reading.statements[index].corners for index in self.doubtful)
        if any(len(corners) < 2 for corners in known):
            yield reading.triangles

    @cached_property
    def junctions(self) -> list[Junction]:
        """Triangles that overlap are left out: they have a finding already."""
        clear = self.shapes.keys() - self.overlaps.keys() - set(self.overlaps.values())
        walls = [(ends, own[0]) for ends, own in self.sides.items() if len(own) == 1 and own[0] in clear]
        spots = self.spots
        names: dict[Spot, str] = {spots[name]: name for ends, _ in walls for name in ends}
        corners = Corners(names)
        return [
            Junction(index, (a, b), [names[spot] for spot in inside])
            for (a, b), index in walls
            if (inside := corners.between(spots[a], spots[b]))
        ]
