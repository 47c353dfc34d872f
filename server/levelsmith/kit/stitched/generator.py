"""The generator of stitched levels, and what a sample of them says about each room."""

from collections.abc import Hashable, Iterator
from copy import copy
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.generators.generator import Generator
from levelsmith.generators.sampler import MOST_BLAMED, Sample
from levelsmith.generators.stitching.obstacles import Obstacle
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.level import NO_REPAIR, StitchedLevel
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import SOFT_LOCK
from levelsmith.play.effort import Effort
from levelsmith.text.phrases import count, percentage

_FEWEST_CROSSINGS = 10
_ROLLED_AGAIN = "Levelsmith starts these afresh, so the seed's own level is another; your game may not"


class RoomsGenerator(Generator[StitchedLevel]):
    def __init__(self, name: str, builder: GameBuilder) -> None:
        self._name, self._builder = name, builder
        self.heading = builder.heading

    def levels(self, seeds: range, effort: Effort) -> Iterator[StitchedLevel]:
        for plan in self._builder.plans(seeds, effort.cancel):
            yield StitchedLevel(self._name, self._builder, plan, self._builder.verdict(plan.last, effort))


class _RoomEvent(Enum):
    """What happens to a template in a seed's first attempt."""

    CROSSED = auto()
    """The route goes through it."""
    MET = auto()
    """No earlier room stops the player."""
    STUCK = auto()


class _Trouble(NamedTuple):
    """One way to get stuck in a template."""

    room: WrittenRoom
    obstacle: Obstacle
    repaired: bool = False
    """Whether the level was not started afresh, and so still holds the room."""


class RoomsSample(Sample[StitchedLevel]):
    """The levels before any is started afresh for a requirement, which would hide what the rooms do."""

    def __init__(self, builder: GameBuilder | None, context: Context) -> None:
        self._rooms = builder.stitcher.templates if builder else []
        self._required = builder.required if builder else []
        if builder:
            builder = copy(builder)
            builder.required = []
        super().__init__(RoomsGenerator("", builder) if builder else None, context, self._observe_rooms)

    def findings(self, rule: Rule, levels: str = "levels") -> Iterator[Finding]:
        if rule not in self._required:
            return super().findings(rule, levels)
        found = super().findings(rule, "first attempts")
        return (replace(each, note=_ROLLED_AGAIN, moves=()) for each in found)

    def blame(self, failure: Hashable) -> tuple[Related, ...]:
        """A soft-lock is blamed on the rooms in which the player is trapped."""
        if failure != (SOFT_LOCK, None):
            return super().blame(failure)
        shares = {room: self.share((room, SOFT_LOCK)) for room in self._rooms}
        worst = sorted(filter(shares.__getitem__, shares), key=shares.__getitem__, reverse=True)
        return tuple(
            Related(room.first_row, f"{percentage(shares[room])} of levels trap the player in {room.title}")
            for room in worst[:MOST_BLAMED]
        )

    def _observe_rooms(self, level: StitchedLevel) -> Iterator[Hashable]:
        yield from _events(level)
        verdict = level.verdict
        if self.context.wants(SOFT_LOCK) and verdict.minds_soft_locks and verdict.lost_at is not None:
            end = verdict.map.board.cell(verdict.lost_at)
            if found := level.builder.stitcher.rooms.locate(end):
                yield level.rooms[found[0]], SOFT_LOCK

    def rooms_that_need_repair(self) -> Iterator[Finding]:
        """Yield a finding for each template that stops the player in most first attempts."""
        for room in self._rooms:
            crossed, met, stuck = (self.count((room, event)) for event in _RoomEvent)
            if crossed < _FEWEST_CROSSINGS or 2 * stuck <= max(met, _FEWEST_CROSSINGS):
                continue
            troubles = (each for each in self.events if isinstance(each, _Trouble) and each.room is room)
            trouble = max(troubles, key=self.count)
            if odds := self.odds(trouble._replace(repaired=True)) or self.odds(trouble):
                yield Finding(
                    room.first_row,
                    f"{trouble.obstacle.describe(room.title)}{odds.see_seed}",
                    note=f"it stopped the player in {stuck:,} of the {count(met, 'first attempt')} "
                    f"that got as far as it ({percentage(stuck / met)}); "
                    f"{percentage(self.share(NO_REPAIR))} of all levels {NO_REPAIR}",
                    help=odds.example.builder.advice,
                    chance=stuck / met,
                    seed=odds.seed,
                )


def _events(level: StitchedLevel) -> Iterator[Hashable]:
    first, stuck = level.plan.first.stitched, level.first_stuck
    route = [first.templates[index] for index in first.route]
    yield from ((room, _RoomEvent.CROSSED) for room in route)
    yield from ((room, _RoomEvent.MET) for room in ([*stuck.visited, *stuck.culprits] if stuck else route))
    if level.merits[NO_REPAIR]:
        yield NO_REPAIR
    if stuck:
        for room, obstacle in stuck.obstacles:
            yield room, _RoomEvent.STUCK
            yield _Trouble(room, obstacle)
            yield _Trouble(room, obstacle, repaired=level.plan.restarts == 0)
