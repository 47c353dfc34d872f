"""The shape that a file's triangles make, as far as they can be read, and its faults."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.formats.path.geometry import Corners, Spot, Triangle, turn
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.overlaps import overlaps

Side = tuple[str, str]
"""The names of its ends, in alphabetical order."""


class Junction(NamedTuple):
    """A side with corners inside it, which are in order from its first end."""

    triangle: int
    side: Side
    corners: list[str]


def side(a: str, b: str) -> Side:
    return (a, b) if a < b else (b, a)


class Mesh:
    def __init__(self, file: PathFile) -> None:
        self.file = file
        statements = file.statements
        self.spots = {name: at for name, index in file.points.items() if (at := statements[index].position)}
        self.shapes: dict[int, Triangle] = {}
        """The triangles that have three known corners and some area."""
        self.corners: dict[int, tuple[str, str, str]] = {}
        """The names of each shape's corners, in the shape's own order."""
        self.sides: dict[Side, list[int]] = {}
        """The triangles that name each side."""
        self.degenerate: list[int] = []
        self.doubtful: list[int] = []
        """The triangles that may not name the points that they were meant to."""
        for index in file.triangles:
            self._add(index)

    def _add(self, index: int) -> None:
        statement = self.file.statements[index]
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
        """Returns the triangle across each side, in the order that the file lists the corners."""
        a, b, c = self.file.statements[index].corners
        return [self.across(index, *ends) for ends in ((a, b), (b, c), (c, a))]

    def across(self, index: int, a: str, b: str) -> int | None:
        return next((other for other in self.sides.get(side(a, b), ()) if other != index), None)

    @cached_property
    def overlaps(self) -> dict[int, int]:
        """An earlier triangle for each one that overlaps any."""
        return overlaps(self.shapes)

    @cached_property
    def pieces(self) -> list[list[int]]:
        """The connected pieces, the largest first: by triangles, and then by area."""
        joined = _connected(self.file.triangles, [*self.sides.values(), *self._possible_links()])
        found = [kept for piece in joined if (kept := [index for index in piece if index in self.shapes])]
        if len(found) > 1:
            found.sort(key=lambda piece: (-len(piece), -sum(map(self.area, piece)), piece[0]))
        return found

    def _possible_links(self) -> Iterator[list[int]]:
        """A doubtful triangle is taken to join all that it touches, so that its mistake makes no island."""
        file = self.file
        names = {name for index in self.doubtful for name in file.statements[index].corners}
        yield from (file.users[name] for name in names)
        # One with hardly a corner that can be read might have joined anything.
        known = (file.points.keys() & file.statements[index].corners for index in self.doubtful)
        if any(len(corners) < 2 for corners in known):
            yield file.triangles

    @cached_property
    def junctions(self) -> list[Junction]:
        """The T-junctions, except on triangles that overlap, which have a finding already."""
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


def _connected(members: Collection[int], links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The groups that links join, each in the order of `members`. A link joins all that it lists."""
    leaders = {member: member for member in members}

    def leader(member: int) -> int:
        while (above := leaders[member]) != member:
            leaders[member] = member = leaders[above]
        return member

    for link in links:
        if len(link) > 1:
            first = leader(link[0])
            for other in link[1:]:
                leaders[leader(other)] = first
    groups: dict[int, list[int]] = {}
    for member in members:
        groups.setdefault(leader(member), []).append(member)
    return list(groups.values())
