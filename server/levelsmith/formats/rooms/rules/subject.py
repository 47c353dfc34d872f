"""The subject is what the checks look at: a template file, and how a player fares in its levels."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.engine.stitching.obstacles import Obstacle
from levelsmith.formats.game.stitched.builder import GameBuilder
from levelsmith.formats.game.stitched.level import NO_REPAIR
from levelsmith.formats.game.stitched.odds import StitchedSample
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.context import Context
from levelsmith.play.effort import Effort


class RoomEvent(Enum):
    """The sample counts each of these together with a template, for the first attempts of its seeds."""

    CROSSED = auto()
    """The route goes through the template."""
    MET = auto()
    """No earlier room stops the player."""
    STUCK = auto()


class Trouble(NamedTuple):
    """A trouble is one way to get stuck in a template."""

    room: Room
    obstacle: Obstacle
    repaired: bool = False
    """This counts apart the levels that were not started afresh, and so still hold the room."""


@dataclass
class Subject:
    file: RoomsFile
    context: Context
    builder: GameBuilder[Room] | None
    """There is no builder in an editor's first pass, or if no level can be made."""
    _sample: StitchedSample[RoomsLevel] | None = None

    # Python 3.11 shares a `cached_property`'s lock among instances, so a first pass would wait for sampling.
    @property
    def sample(self) -> StitchedSample[RoomsLevel]:
        if self._sample is None:
            self._sample = sample = StitchedSample[RoomsLevel](self.context)
            if builder := self.builder and self.builder.with_effort(Effort.of(self.context)):
                for plan in builder.affordable_plans(
                    sample.seeds(), at_any_cost=self.context.seeds is not None
                ):
                    level = RoomsLevel("", builder, plan)
                    sample.judge(level, dict.fromkeys(_events(level)))
        return self._sample


def _events(level: RoomsLevel) -> Iterator[Hashable]:
    first, stuck = level.plan.first.stitched, level.first_stuck
    route = [first.templates[index] for index in first.route]
    yield from ((room, RoomEvent.CROSSED) for room in route)
    yield from ((room, RoomEvent.MET) for room in ([*stuck.visited, *stuck.culprits] if stuck else route))
    if level.merits[NO_REPAIR]:
        yield NO_REPAIR
    for room, obstacle in stuck.obstacles if stuck else ():
        yield room, RoomEvent.STUCK
        yield Trouble(room, obstacle)
        yield Trouble(room, obstacle, repaired=level.plan.restarts == 0)
