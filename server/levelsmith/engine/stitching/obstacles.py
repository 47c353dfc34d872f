"""Finds the room that stops a player."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.engine.stitching.builder import Attempt, Builder
from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.engine.stitching.stitcher import OwnTemplate
from levelsmith.play.search import explore


class Cause(Enum):
    NO_FOOTHOLD = auto()
    """There is nowhere to put the entrance or the exit."""
    NO_WAY_IN = auto()
    NO_WAY_OUT = auto()
    EXIT_CUT_OFF = auto()


class Obstacle(NamedTuple):
    room: int
    cause: Cause
    edge: Edge | None = None


@dataclass(frozen=True)
class Stuck:
    obstacles: Sequence[Obstacle]
    """One, or two where neither room is at fault alone."""
    visited: Sequence[int] = ()
    """The rooms of the route as far as the player gets."""
    reached: Collection[int] = ()


def where_stuck(builder: Builder[OwnTemplate], attempt: Attempt[OwnTemplate]) -> Stuck:
    """For an attempt that failed. It looks at the last room of the route that the player gets into."""
    board, route, stitcher = attempt.board, attempt.stitched.route, builder.stitcher
    if attempt.doors is None:
        ends = dict.fromkeys((route[0], route[-1]))
        bare = [room for room in ends if not stitcher.footholds(attempt.stitched, room, builder.movement)]
        return Stuck([Obstacle(room, Cause.NO_FOOTHOLD) for room in bare])

    reached = explore(board, builder.movement, attempt.doors[:1]).reached

    def touches(room: int, edge: Edge | None = None) -> bool:
        return any(place in reached for place in stitcher.places(room, edge))

    furthest = next(index for index in reversed(range(len(route))) if touches(route[index]))
    room, visited = route[furthest], route[: furthest + 1]
    if room == route[-1]:
        return Stuck([Obstacle(room, Cause.EXIT_CUT_OFF)], visited, reached)

    following = route[furthest + 1]
    edge = stitcher.rooms.edge_towards(room, following)
    way_out = Obstacle(room, Cause.NO_WAY_OUT, edge)
    way_in = Obstacle(following, Cause.NO_WAY_IN, edge.opposite)
    holes = list(filter(board.is_free, stitcher.places(room, edge)))
    is_deadly_drop = (
        builder.movement.has_gravity
        and edge is Edge.BOTTOM
        and any(board.landing(place) is None for place in holes)
    )
    if not touches(room, edge) and not is_deadly_drop:
        return Stuck([way_out], visited, reached)
    if not any(map(board.is_free, stitcher.places(following, edge.opposite))):
        return Stuck([way_in], visited, reached)
    return Stuck([way_out, way_in], visited, reached)
