"""A path is the same for every seed. The dice only pick the ends of a sample walk."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, islice
from math import dist

from levelsmith.engine import dice
from levelsmith.engine.level import Level, Problem
from levelsmith.formats.path import converter
from levelsmith.formats.path.geometry import Spot, Triangle, holds, turn
from levelsmith.formats.path.routes import no_route, walk
from levelsmith.formats.path.routes.navmesh import NavMesh
from levelsmith.formats.path.rules import FLOOR_CHECKS
from levelsmith.formats.path.rules.subject import Subject
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.rule import Severity
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.text.source import Span

_CANDIDATES = 4
"""The goal is the furthest of this many positions, so that the walk is worth looking at."""


class Generator:
    """The state that all the seeds of one file share."""

    def __init__(self, name: str, subject: Subject) -> None:
        self.name = name
        self.subject = subject
        self.mesh = subject.mesh

    @cached_property
    def problems(self) -> list[Problem]:
        return [
            Problem(check.rule.name, finding.message)
            for check in FLOOR_CHECKS
            for finding in islice(check.find(self.subject), MAX_FINDINGS_PER_RULE)
        ]

    @cached_property
    def navmesh(self) -> NavMesh | None:
        """The mesh laid out for walking, or None if an error rules that out."""
        errors = {check.rule.name for check in FLOOR_CHECKS if check.rule.severity is Severity.ERROR}
        return None if any(problem.rule in errors for problem in self.problems) else NavMesh(self.mesh)

    @cached_property
    def corner(self) -> Spot:
        """The greatest x and y of the points."""
        spots = self.mesh.spots.values()
        return max((x for x, _ in spots), default=0), max((y for _, y in spots), default=0)

    @cached_property
    def origin(self) -> Spot:
        """The top left of the background, or of the path if that reaches further."""
        spots = [(0, 0), *self.mesh.spots.values()]
        return min(x for x, _ in spots), min(y for _, y in spots)

    @cached_property
    def _triangles(self) -> list[Triangle]:
        return list(self.mesh.shapes.values())

    @cached_property
    def _running_areas(self) -> list[int]:
        """Twice the area of each triangle and all before it."""
        return list(accumulate(turn(*triangle) for triangle in self._triangles))

    @property
    def area(self) -> float:
        return self._running_areas[-1] / 2 if self._triangles else 0

    def ends(self, seed: int) -> tuple[Point, Point]:
        rolls = dice.rolls(seed, 3 * (1 + _CANDIDATES))
        start, *others = (self._position(*rolls[first : first + 3]) for first in range(0, len(rolls), 3))
        return start, max(others, key=lambda other: round(dist(start, other), 6))

    def _position(self, which: float, u: float, v: float) -> Point:
        """Picks a position evenly over the floor: a whole pixel, or failing that a corner."""
        share = min(dice.pick(which, self._running_areas[-1]), self._running_areas[-1] - 1)
        a, b, c = triangle = self._triangles[bisect_right(self._running_areas, share)]
        if u + v > 1:
            u, v = 1 - u, 1 - v
        x, y = (a[axis] + u * (b[axis] - a[axis]) + v * (c[axis] - a[axis]) for axis in (0, 1))
        if holds(triangle, pixel := (round(x), round(y))):
            return pixel
        return min(triangle, key=lambda corner: round(dist(corner, (x, y)), 6))


class PathLevel(Level):
    def __init__(self, generator: Generator, seed: int) -> None:
        self.name = generator.name
        self.seed = seed
        self.generator = generator

    @property
    def size(self) -> tuple[int, int]:
        (left, top), (right, bottom) = self.generator.origin, self.generator.corner
        return right - left, bottom - top

    @property
    def grid(self) -> None:
        return None

    @property
    def origins(self) -> Sequence[Span | None]:
        return ()

    @property
    def playable(self) -> bool:
        return self._own_route.reachable

    @property
    def problems(self) -> Sequence[Problem]:
        return self.generator.problems

    @property
    def metrics(self) -> Mapping[str, float]:
        mesh = self.generator.mesh
        return {
            "points": len(mesh.spots),
            "triangles": len(mesh.file.triangles),
            "area": self.generator.area,
            "route_length": round(self._own_route.length, 6),
        }

    @property
    def details(self) -> Mapping[str, object]:
        return converter.records(self.generator.mesh)

    def route(self, query: RouteQuery) -> Route:
        navmesh = self.generator.navmesh
        return walk(navmesh, *query.ends) if navmesh and query.ends else self._own_route

    @cached_property
    def _own_route(self) -> Route:
        generator = self.generator
        if generator.navmesh is None:
            return no_route("the path has errors")
        if not generator.mesh.shapes:
            return no_route("the path has no triangle")
        return walk(generator.navmesh, *generator.ends(self.seed))
