"""The shortest route across a floor, after Polyanya (Cui, Harabor and Grastien, 2017).

An A* search whose steps are cones of sight. A cone spreads from the start through one triangle after another.
Where it grazes a reflex corner, that corner starts new cones into the shadow behind it. A cone's two edges
are whole-number directions, so what it sees is decided exactly; only lengths are rounded. A cone always has
some width, and so it never slips through a place where two triangles merely touch.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import hypot, inf
from typing import NamedTuple

from levelsmith.formats.path.geometry import Spot, distance, turn
from levelsmith.formats.path.routes.navmesh import WALL, Location, NavMesh, following, preceding


class Waypoint(NamedTuple):
    spot: Spot
    triangle: int
    length: float
    """The length of the route up to here, in the mesh's steps."""
    previous: "Waypoint | None"


class _Cone(NamedTuple):
    """The view from `root` between two directions, as it enters a triangle by `side`."""

    root: Waypoint
    side: int
    right: Spot
    left: Spot


class _Bend(NamedTuple):
    behind: Spot
    at: Waypoint
    corner: int


def shortest(navmesh: NavMesh, start: Location, goal: Location) -> list[Waypoint]:
    """Returns the start, each bend and the goal, or nothing if there is no way."""
    route: list[Waypoint] = []
    waypoint = _Search(navmesh, goal).run(start)
    while waypoint:
        if len(route) > 1 and _is_straight(waypoint.spot, route[-1].spot, route[-2].spot):
            route.pop()
        route.append(waypoint)
        waypoint = waypoint.previous
    return route[::-1]


def _is_straight(a: Spot, b: Spot, c: Spot) -> bool:
    return not turn(a, b, c) and (a < b) == (b < c)


class _Search:
    def __init__(self, navmesh: NavMesh, goal: Location) -> None:
        self._navmesh = navmesh
        self._goal = goal.spot
        self._goal_triangles = set(goal.triangles)
        self._open: list[tuple[float, int, _Cone | _Bend | Waypoint]] = []
        self._ticket = count(0, -1)
        """Among equal steps the newest goes first, which follows a straight view to its end."""
        self._shortest: dict[Spot, float] = {}
        self._alleys_to_goal: set[int] = set()
        for triangle in goal.triangles:
            while triangle in navmesh.exits:
                self._alleys_to_goal.add(triangle)
                triangle = navmesh.exits[triangle]

    def run(self, start: Location) -> Waypoint | None:
        spots = self._navmesh.spots
        self._shortest[start.spot] = 0
        for triangle in start.triangles:
            root = Waypoint(start.spot, triangle, 0, None)
            if triangle in self._goal_triangles:
                return Waypoint(self._goal, triangle, distance(start.spot, self._goal), root)
            for side in range(3 * triangle, 3 * triangle + 3):
                if turn(spots[side], spots[following(side)], start.spot) > 0:
                    self._shine(root, side)
        while self._open:
            step = heappop(self._open)[2]
            if isinstance(step, _Cone):
                self._spread(*step)
            elif isinstance(step, Waypoint):
                return step
            elif step.at.length <= self._shortest[step.at.spot]:
                for side, right, left in self._shadow(step):
                    self._shine(step.at, side, right, left)
        return None

    def _shine(self, root: Waypoint, side: int, right: Spot | None = None, left: Spot | None = None) -> None:
        """Starts a cone towards a side of the root's own triangle. It is as wide as the side, unless cut."""
        spots, (x, y) = self._navmesh.spots, root.spot
        if right is None:
            right = spots[side][0] - x, spots[side][1] - y
            self._see_corner(root, side)
        if left is None:
            end = following(side)
            left = spots[end][0] - x, spots[end][1] - y
            self._see_corner(root, end)
        self._see_goal(root, side // 3, right, left)
        self._push(root, side, right, left)

    def _spread(self, root: Waypoint, entry: int, right: Spot, left: Spot) -> None:
        """Carries a cone on until the far corner of some triangle splits it, or a wall stops it."""
        spots, twins, (x, y) = self._navmesh.spots, self._navmesh.twins, root.spot
        while entry != WALL:
            self._see_goal(root, entry // 3, right, left)
            right_side, far = following(entry), preceding(entry)
            dx, dy = spots[far][0] - x, spots[far][1] - y
            past_right, short_of_left = right[0] * dy - right[1] * dx, left[1] * dx - left[0] * dy
            if past_right >= 0 and short_of_left >= 0:
                self._see_corner(root, far)
            if past_right > 0 and short_of_left > 0:
                self._push(root, right_side, right, (dx, dy))
                self._push(root, far, (dx, dy), left)
                return
            entry = twins[right_side if past_right > 0 else far]

    def _shadow(self, bend: _Bend) -> Iterator[tuple[int, Spot | None, Spot | None]]:
        """The cones behind a corner: from straight ahead, round to the wall."""
        navmesh, behind, here = self._navmesh, bend.behind, bend.at.spot
        ahead = here[0] - behind[0], here[1] - behind[1]
        for anticlockwise in (True, False):
            in_shadow = False
            for corner in navmesh.fan(bend.corner, anticlockwise=anticlockwise):
                opposite = following(corner)
                if in_shadow:
                    yield opposite, None, None
                elif anticlockwise and turn(behind, here, navmesh.spots[preceding(corner)]) > 0:
                    in_shadow = True
                    yield opposite, ahead if turn(behind, here, navmesh.spots[opposite]) else None, None
                elif not anticlockwise and turn(behind, here, navmesh.spots[opposite]) < 0:
                    in_shadow = True
                    is_cut = turn(behind, here, navmesh.spots[preceding(corner)])
                    yield opposite, None, ahead if is_cut else None

    def _see_corner(self, root: Waypoint, corner: int) -> None:
        if self._navmesh.is_reflex[corner]:
            spot = self._navmesh.spots[corner]
            length = root.length + distance(root.spot, spot)
            if length < self._shortest.get(spot, inf):
                self._shortest[spot] = length
                bend = _Bend(root.spot, Waypoint(spot, corner // 3, length, root), corner)
                heappush(self._open, (length + distance(spot, self._goal), next(self._ticket), bend))

    def _see_goal(self, root: Waypoint, triangle: int, right: Spot, left: Spot) -> None:
        if triangle in self._goal_triangles:
            dx, dy = self._goal[0] - root.spot[0], self._goal[1] - root.spot[1]
            if right[0] * dy >= right[1] * dx and left[1] * dx >= left[0] * dy:
                length = root.length + hypot(dx, dy)
                arrival = Waypoint(self._goal, triangle, length, root)
                heappush(self._open, (length, next(self._ticket), arrival))

    def _push(self, root: Waypoint, side: int, right: Spot, left: Spot) -> None:
        """Queues a cone that leaves by a side, at the length of the best route that could pass through it."""
        entry = self._navmesh.twins[side]
        if entry == WALL:
            return
        if self._navmesh.exits.get(entry // 3) == side // 3 and entry // 3 not in self._alleys_to_goal:
            return
        x, y = root.spot
        (ax, ay), (bx, by) = self._navmesh.spots[side], self._navmesh.spots[entry]
        ex, ey = bx - ax, by - ay
        gx: float = self._goal[0] - x
        gy: float = self._goal[1] - y
        depth = (ax - x) * ey - (ay - y) * ex
        if (short := depth - (gx * ey - gy * ex)) > 0:
            # To come back across the side is as far as to go on to the goal's mirror image.
            shift = 2 * short / (ex * ex + ey * ey)
            gx, gy = gx + shift * ey, gy - shift * ex
        is_past_right = right[0] * gy < right[1] * gx
        if is_past_right or left[0] * gy > left[1] * gx:
            edge = right if is_past_right else left
            reach = depth / (edge[0] * ey - edge[1] * ex)
            px, py = edge[0] * reach, edge[1] * reach
            rest = hypot(px, py) + hypot(gx - px, gy - py)
        else:
            rest = hypot(gx, gy)
        heappush(self._open, (root.length + rest, next(self._ticket), _Cone(root, entry, right, left)))
