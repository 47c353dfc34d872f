"""Answers a question about the way between two positions."""

from math import isfinite

from levelsmith.errors import UsageError
from levelsmith.formats.path.attributes import Appearance
from levelsmith.formats.path.routes.navmesh import STEPS, NavMesh, to_pixels
from levelsmith.formats.path.routes.search import shortest
from levelsmith.play.route import Point, Route, outside


def look_record(look: Appearance) -> dict[str, object]:
    return {"scale": look.scale, "color": list(look.color), "alpha": look.alpha, "z": look.z}


def no_walk(reason: str | None) -> Route:
    return Route(False, 0, [], reason, {"attributes": [], "reason": reason})


def walk(navmesh: NavMesh, start: Point, goal: Point) -> Route:
    if not all(isfinite(number) for number in (*start, *goal)):
        raise UsageError("the ends of a route must be finite numbers")
    first, last = navmesh.locate(start), navmesh.locate(goal)
    if first is None or last is None:
        return no_walk(outside(goal if first else start).reason)
    waypoints = shortest(navmesh, first, last)
    if not waypoints:
        return no_walk("no chain of shared sides leads from the start to the goal")
    points = [start, *(to_pixels(each.spot) for each in waypoints[1:-1]), goal]
    looks = [look_record(navmesh.look(each.triangle, each.spot)) for each in waypoints]
    return Route(True, waypoints[-1].length / STEPS, points, details={"attributes": looks})
