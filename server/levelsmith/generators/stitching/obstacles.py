"""The room that stops a player."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Generic, NamedTuple

from levelsmith.generators.stitching.builder import Attempt, Builder
from levelsmith.generators.stitching.room_grid import Edge
from levelsmith.generators.stitching.stitcher import OwnTemplate


class Hindrance(Enum):
    NO_FOOTHOLD = "there is nowhere to stand in {room}"
    NO_WAY_IN = "the player cannot get into {room} by its {edge} edge"
    NO_WAY_OUT = "the player cannot get out of {room} by its {edge} edge"
    EXIT_CUT_OFF = "the player cannot get to the exit within {room}"


class Obstacle(NamedTuple):
    cause: Hindrance
    edge: Edge | None = None

    def describe(self, room: str) -> str:
        return self.cause.value.format(room=room, edge=self.edge)


@dataclass(frozen=True)
class Stuck(Generic[OwnTemplate]):
    obstacles: Sequence[tuple[OwnTemplate, Obstacle]]
    """There is one obstacle, or two where neither room is at fault alone."""
    visited: Sequence[OwnTemplate] = ()
    """The rooms of the route that the player gets into."""
    reached: Collection[int] = ()

    @property
    def culprits(self) -> list[OwnTemplate]:
        return list(dict.fromkeys(template for template, _ in self.obstacles))


def where_stuck(builder: Builder[OwnTemplate], attempt: Attempt[OwnTemplate]) -> Stuck[OwnTemplate] | None:
    """Look at the last room of the route that the player gets into. Return None if the exit is reached."""
    if attempt.is_crossed:
        return None
    board, stitcher = attempt.board, builder.stitcher
    route, templates = attempt.stitched.route, attempt.stitched.templates
    if attempt.doors is None:
        ends = dict.fromkeys((route[0], route[-1]))
        bare = [room for room in ends if not builder.footholds(attempt.stitched, room)]
        return Stuck([(templates[room], Obstacle(Hindrance.NO_FOOTHOLD)) for room in bare])

    reached = attempt.verdict.reach.reached or attempt.doors[:1]

    def touches(room: int, edge: Edge | None = None) -> bool:
        return any(place in reached for place in stitcher.places(room, edge))

    furthest = next(index for index in reversed(range(len(route))) if touches(route[index]))
    room, visited = route[furthest], [templates[each] for each in route[: furthest + 1]]
    if room == route[-1]:
        return Stuck([(templates[room], Obstacle(Hindrance.EXIT_CUT_OFF))], visited, reached)

    following = route[furthest + 1]
    edge = stitcher.rooms.edge_towards(room, following)
    way_out = templates[room], Obstacle(Hindrance.NO_WAY_OUT, edge)
    way_in = templates[following], Obstacle(Hindrance.NO_WAY_IN, edge.opposite)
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
