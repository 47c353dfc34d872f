"""Reshapes the floor, and finds the triangles for its new shape. Those that still fit it are kept."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from math import isclose

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPoint, Point, Polygon, STRtree
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from levelsmith.errors import UsageError
from levelsmith.formats.path.attributes import PLAIN, Appearance, blended
from levelsmith.formats.path.editor.writer import Patch
from levelsmith.formats.path.geometry import Spot, Triangle, holds, turn
from levelsmith.formats.path.mesh import Mesh, Side, side
from levelsmith.text.characters import quote

_SNAP = 0.7
"""A corner this near a side was meant to lie on it, and only missed because pixels are whole."""
_ROUNDING = 0.75
"""Rounding to whole pixels moves a corner less far than this."""
_MARGIN = 2
"""Triangles this near a change are looked at too, since snapping and rounding may reach them."""

_Segment = tuple[Spot, Spot]


class Floor:
    """The ground that a mesh covers. None of its triangles may overlap or be flat."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._indexes = list(mesh.shapes)
        polygons = _polygons_of(mesh.shapes.values())
        self._polygons = dict(zip(self._indexes, polygons, strict=True))
        self._tree = STRtree(polygons)

    def traced(self, outline: Sequence[Spot], *, is_obstacle: bool) -> Patch:
        """Adds the inside of an outline to the floor, or takes it out."""
        if len(set(outline)) < 3 or MultiPoint(outline).convex_hull.area == 0:
            raise UsageError("an outline needs three corners that are not in one line")
        if not Polygon(outline).is_valid:
            raise UsageError("the outline crosses itself")
        near = self._near(Polygon(outline))
        before = _snapped(self._union(near), outline)
        shape = _snapped(Polygon(outline), self._corners(near))
        after = before.difference(shape) if is_obstacle else before.union(shape)
        if isclose(after.area, before.area, rel_tol=1e-12):
            raise UsageError("that obstacle is not on the floor" if is_obstacle else "that is floor already")
        return self._filled(_in_whole_pixels(after), near, (), self._corners(near))

    def with_point(self, spot: Spot) -> Patch:
        holders = [index for index in self._near(Point(spot)) if holds(self._mesh.shapes[index], spot)]
        if holders:
            return self._patch(holders, _split_at(spot, [self._mesh.shapes[index] for index in holders]))
        facing = (wall for wall in self._walls() if turn(*wall, spot) < 0)
        a, b = min(facing, key=lambda wall: LineString(wall).distance(Point(spot)))
        return self._patch((), [(b, a, spot)])

    def with_point_in(self, ends: Side, spot: Spot) -> Patch:
        """The side bends a little, if it passes through no whole pixel there."""
        mesh = self._mesh
        old = mesh.sides[ends]
        tips = [mesh.spots[name] for index in old for name in mesh.corners[index] if name not in ends]
        return self._patch(old, [(mesh.spots[end], spot, tip) for tip in tips for end in ends])

    def with_point_moved(self, name: str, to: Spot) -> Patch:
        ends = self._along_walls(name)
        return self._rerouted(name, [(end, to) for end in ends], [to])

    def without_point(self, name: str) -> Patch:
        """At the edge of the floor, a straight side joins the point's two neighbors."""
        ends = self._along_walls(name)
        if len(ends) > 2:
            raise UsageError(f"two edges of the floor meet in {quote(name)}. Trace floor over one of them")
        return self._rerouted(name, [(ends[0], ends[1])] if ends else [], [])

    def look_at(self, spot: Spot) -> Appearance:
        """Returns a character's look at the nearest place on the floor."""
        if not self._indexes:
            return PLAIN
        index = self._indexes[min(self._tree.query_nearest(Point(spot)))]
        x, y = shapely.shortest_line(self._polygons[index], Point(spot)).coords[0]
        a, b, c = self._mesh.shapes[index]
        weights = [
            (q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]) for p, q in ((b, c), (c, a), (a, b))
        ]
        return blended([self._mesh.file.point(name).look for name in self._mesh.corners[index]], weights)

    def _rerouted(self, name: str, walls: Sequence[_Segment], added: Sequence[Spot]) -> Patch:
        """Takes a point out, puts other walls in the place of its own, and adds some points."""
        mesh, spot = self._mesh, self._mesh.spots[name]
        near = self._near(MultiPoint([spot, *added, *(end for wall in walls for end in wall)]).convex_hull)
        sides = [pair for index in near for pair in combinations(mesh.shapes[index], 2) if spot not in pair]
        # A side that two triangles have is no edge. Nor is a new wall that lies on an old one.
        uses = Counter((min(pair), max(pair)) for pair in [*sides, *walls])
        edges = [pair for pair, number in uses.items() if number % 2]
        if not MultiLineString(edges).is_simple:
            raise UsageError("the edge of the floor would cross itself")
        shape = _enclosed(edges)
        others = {other: mesh.spots[other] for index in near for other in mesh.corners[index]}
        del others[name]
        for other, at in [*others.items(), *((name, at) for at in added)]:
            if not (shape.is_empty or shape.covers(Point(at))):
                raise UsageError(f"point {quote(other)} would be left outside the floor")
        moved_onto = [index for at in added for index in near if holds(mesh.shapes[index], at)]
        return self._filled(shape, near, {*mesh.file.users[name], *moved_onto}, {*others.values(), *added})

    def _filled(
        self, shape: BaseGeometry, near: Sequence[int], unfit: Collection[int], points: Collection[Spot]
    ) -> Patch:
        """Makes the triangles `near` into a shape. Those of `points` that lie in it are corners after."""
        mesh = self._mesh
        corners = set(_spots(shape))
        new_corners = MultiPoint(sorted(corners - self._corners(near)))
        shapely.prepare([shape, new_corners])
        kept = {
            index
            for index in near
            if index not in unfit
            and shape.covers(self._polygons[index])
            and not new_corners.dwithin(self._polygons[index], _ROUNDING)
        }
        rest = shape.difference(self._union(sorted(kept)))
        unused = (mesh.spots[name] for name in mesh.file.unused)
        wanted = {*corners, *points, *(spot for spot in unused if rest.contains(Point(spot)))}
        return self._patch([index for index in near if index not in kept], _triangulated(rest, wanted))

    def _patch(self, old: Collection[int], new: Sequence[Triangle]) -> Patch:
        """An old triangle's heir is the new one that covers most of it. Those with names choose first."""
        polygons = _polygons_of(new)
        tree = STRtree(polygons)
        claims = []
        for index in old:
            is_nameless = not self._mesh.file.statements[index].name
            for heir in tree.query(self._polygons[index]).tolist():
                if share := self._polygons[index].intersection(polygons[heir]).area:
                    claims.append((is_nameless, -share, index, heir))
        heirs: dict[int, int] = {}
        taken = set()
        for _, _, index, heir in sorted(claims):
            if index not in heirs and heir not in taken:
                heirs[index] = heir
                taken.add(heir)
        return Patch(old, new, heirs)

    def _near(self, shape: BaseGeometry) -> list[int]:
        return sorted(self._indexes[each] for each in self._tree.query(shape, "dwithin", _MARGIN))

    def _union(self, indexes: Iterable[int]) -> BaseGeometry:
        return shapely.union_all([self._polygons[index] for index in indexes])

    def _corners(self, indexes: Iterable[int]) -> set[Spot]:
        return {spot for index in indexes for spot in self._mesh.shapes[index]}

    def _walls(self) -> Iterator[_Segment]:
        """Yields the sides that only one triangle has. The floor is to the left of each."""
        mesh = self._mesh
        for a, b, c in mesh.corners.values():
            for start, end in ((a, b), (b, c), (c, a)):
                if len(mesh.sides[side(start, end)]) == 1:
                    yield mesh.spots[start], mesh.spots[end]

    def _along_walls(self, name: str) -> list[Spot]:
        """Returns the far end of each wall that starts at a point."""
        mesh = self._mesh
        others = (other for index in mesh.file.users[name] for other in mesh.corners[index] if other != name)
        return [mesh.spots[other] for other in others if len(mesh.sides[side(name, other)]) == 1]


def _polygons_of(triangles: Collection[Triangle]) -> list[Polygon]:
    corners = np.array(list(triangles), float).reshape(-1, 3, 2)
    return list(np.asarray(shapely.polygons(corners)))


def _spots(shape: BaseGeometry) -> list[Spot]:
    return [(round(x), round(y)) for x, y in shapely.get_coordinates(shape).tolist()]


def _snapped(shape: BaseGeometry, spots: Collection[Spot]) -> BaseGeometry:
    """Bends a shape's sides through the spots that lie almost on them."""
    bent = shapely.snap(shape, MultiPoint(sorted(spots)), _SNAP)
    return bent if bent.is_valid else shape


def _in_whole_pixels(shape: BaseGeometry) -> BaseGeometry:
    """Rounds the corners. Only if sides would cross then are parts thinner than a pixel closed up too."""
    rounded = shapely.transform(shape, np.round)
    return rounded if rounded.is_valid else shapely.set_precision(shapely.set_precision(shape, 1), 0)


def _enclosed(edges: Sequence[_Segment]) -> BaseGeometry:
    """Returns the ground from which a line to the outside crosses an odd number of edges."""

    def is_inside(point: Point) -> bool:
        x, y = point.x, point.y
        level = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
        return sum(x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in level) % 2 == 1

    faces = shapely.polygonize([LineString(edge) for edge in edges]).geoms
    return shapely.union_all([face for face in faces if is_inside(face.representative_point())])


def _triangulated(shape: BaseGeometry, points: Collection[Spot]) -> list[Triangle]:
    try:
        parts = shapely.constrained_delaunay_triangles(shape).geoms
    except GEOSException as error:
        raise UsageError("that shape could not be cut into triangles. Try it a little to one side") from error
    found = sorted(sorted(_spots(part)[:3]) for part in parts)
    triangles = [(a, b, c) if turn(a, b, c) > 0 else (a, c, b) for a, b, c in found if turn(a, b, c)]
    # GEOS knows only a shape's edges, and may make a flat triangle of three corners that are in line.
    missing = set(points).difference(*triangles).union(*(each for each in found if not turn(*each)))
    for spot in sorted(missing):
        triangles = _split_at(spot, triangles)
    return triangles


def _split_at(spot: Spot, triangles: Iterable[Triangle]) -> list[Triangle]:
    """Makes a spot a corner of each triangle that holds it."""
    parts = []
    for a, b, c in triangles:
        if holds((a, b, c), spot):
            parts += [(p, q, spot) for p, q in ((a, b), (b, c), (c, a)) if turn(p, q, spot)]
        else:
            parts.append((a, b, c))
    return parts
