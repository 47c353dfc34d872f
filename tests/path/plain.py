"""Slow and obvious versions of the geometry, which share no code with the real ones."""

from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, pairwise
from math import dist


def cross(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def sides(shape):
    """Each with the inside on its left."""
    a, b, c = shape if cross(*shape) > 0 else shape[::-1]
    return (a, b), (b, c), (c, a)


def interiors_meet(one, other):
    """Cuts one triangle down to the other, and asks whether any area is left."""
    polygon = list(one)
    for a, b in sides(other):
        cut = []
        for p, q in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            here, there = cross(a, b, p), cross(a, b, q)
            cut += [p] * (here >= 0)
            if here * there < 0:
                share = Fraction(here) / (here - there)
                cut.append((p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share))
        polygon = cut
    return any(cross(*corners) for corners in combinations(polygon, 3))


class VisibilityGraph:
    """Every corner is a node once for each of its triangles, so that a route cannot leak through a point."""

    def __init__(self, plan):
        self.sides = [sides(plan.shape(triangle)) for triangle in plan.triangles]
        self.corners = {spot for triangle in plan.triangles for spot in plan.shape(triangle)}
        self.neighbours = [
            [number for number, other in enumerate(plan.triangles) if len(set(own) & set(other)) == 2]
            for own in plan.triangles
        ]
        self.stretch = cache(self._stretch)

    def _stretch(self, triangle, p, q):
        """The part of the way from p to q that lies in a triangle, as shares of the whole."""
        low, high = 0, 1
        for a, b in self.sides[triangle]:
            here, there = cross(a, b, p), cross(a, b, q)
            if here < 0 and there < 0:
                return None
            if here < 0:
                low = max(low, here / (here - there))
            if there < 0:
                high = min(high, here / (here - there))
        return (low, high) if low <= high else None

    def holding(self, spot):
        return [number for number in range(len(self.sides)) if self.stretch(number, spot, spot)]

    def arrivals(self, p, triangle, q):
        """The triangles in which a straight walk from p can reach q."""
        reached = [triangle]
        for number in reached:
            low, high = self.stretch(number, p, q)
            for other in self.neighbours[number]:
                part = other not in reached and self.stretch(other, p, q)
                if part and part[0] <= high and low <= part[1]:
                    reached.append(other)
        return [number for number in reached if self.stretch(number, p, q)[1] == 1]

    def length(self, start, goal):
        queue = [(dist(start, goal), 0, start, triangle) for triangle in self.holding(start)]
        done = set()
        while queue:
            _, length, spot, triangle = heappop(queue)
            if spot == goal:
                return length
            if (spot, triangle) not in done:
                done.update((spot, other) for other in self.arrivals(spot, triangle, spot))
                for target in {*self.corners, goal} - {spot}:
                    further = length + dist(spot, target)
                    for arrival in self.arrivals(spot, triangle, target):
                        heappush(queue, (further + dist(target, goal), further, target, arrival))
        return None

    def can_walk(self, points):
        triangles = self.holding(points[0])
        for p, q in pairwise(points):
            triangles = {arrival for triangle in triangles for arrival in self.arrivals(p, triangle, q)}
        return bool(triangles)
