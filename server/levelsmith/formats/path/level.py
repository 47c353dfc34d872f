"""A path is the same for every seed. The dice only pick the ends of a sample walk."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from math import dist

from levelsmith.formats.path import converter
from levelsmith.formats.path.geometry import Triangle, holds, turn
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.routes import no_walk, walk
from levelsmith.formats.path.routes.navmesh import NavMesh
from levelsmith.formats.path.rules import FLOOR_CHECKS
from levelsmith.generators import dice
from levelsmith.generators.level import Level, Metric, Problem, problems_of
from levelsmith.lint.rule import Severity
from levelsmith.play.route import Point, Route

METRICS = (
    Metric("points", "The points"),
    Metric("triangles", "The triangles"),
    Metric("area", "The floor's area in square pixels"),
    Metric("route_length", "The length of the seed's walk in pixels"),
)
_CANDIDATES = 4
"""The goal is the furthest of this many positions, so that the walk is worth looking at."""


class WalkablePath:
    """The state that all the seeds of one file share."""

    def __init__(self, name: str, mesh: Mesh) -> None:
        self.name = name
        self.mesh = mesh

    @cached_property
    def problems(self) -> list[Problem]:
        return problems_of(FLOOR_CHECKS, self.mesh, lambda finding: finding.message)

    @cached_property
    def navmesh(self) -> NavMesh | None:
        """The mesh laid out for walking, or None if an error rules that out."""
        errors = {check.rule.name for check in FLOOR_CHECKS if check.rule.severity is Severity.ERROR}
        return None if any(problem.rule in errors for problem in self.problems) else NavMesh(self.mesh)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The size from the background's top left, or from a negative point, to the furthest point."""
        xs, ys = zip(*self.mesh.spots.values() or [(0, 0)], strict=True)
        return max(xs) - min(0, *xs), max(ys) - min(0, *ys)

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
    grid = None
    origins = ()

    def __init__(self, walkable: WalkablePath, seed: int) -> None:
        self.name = walkable.name
        self.seed = seed
        self.walkable = walkable

    @property
    def size(self) -> tuple[int, int]:
        return self.walkable.size

    @property
    def playable(self) -> bool:
        return self.own_route.reachable

    @property
    def problems(self) -> Sequence[Problem]:
        return self.walkable.problems

    @property
    def metrics(self) -> Mapping[str, float]:
        mesh = self.walkable.mesh
        return {
            "points": len(mesh.spots),
            "triangles": len(mesh.file.triangles),
            "area": self.walkable.area,
            "route_length": round(self.own_route.length, 6),
        }

    @property
    def details(self) -> Mapping[str, object]:
        return converter.records(self.walkable.mesh)

    @property
    def landmarks(self) -> Mapping[str, Point]:
        return self.walkable.mesh.spots

    @cached_property
    def own_route(self) -> Route:
        if self.walkable.mesh.shapes:
            return self.route_between(*self.walkable.ends(self.seed))
        return no_walk("the path has no triangle" if self.walkable.navmesh else "the path has errors")

    def route_between(self, start: Point, goal: Point) -> Route:
        navmesh = self.walkable.navmesh
        return walk(navmesh, start, goal) if navmesh else no_walk("the path has errors")
