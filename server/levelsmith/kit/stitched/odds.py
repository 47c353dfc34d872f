"""This sample turns the faults of stitched levels into findings, with odds, a seed and templates to blame."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.generators.sampler import Sample
from levelsmith.generators.stitching.obstacles import Obstacle
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.level import NO_REPAIR, StitchedLevel
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import TILE_COUNT, UNDECIDED, UNPAIRED_TELEPORT, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.effort import Effort
from levelsmith.play.movement import Movement
from levelsmith.text.phrases import count, percentage

_FEWEST_CROSSINGS = 10
_SEVERITIES = {
    UNDECIDED: Severity.INFO,
    **dict.fromkeys((TILE_COUNT, UNREACHABLE_ITEM, UNPAIRED_TELEPORT), Severity.WARNING),
}
"""These stay what they are even if every sampled level has them."""


class _RoomEvent(Enum):
    """The sample counts each of these together with a template, for the first attempts of its seeds."""

    CROSSED = auto()
    """The route goes through the template."""
    MET = auto()
    """No earlier room stops the player."""
    STUCK = auto()


class _Trouble(NamedTuple):
    """A trouble is one way to get stuck in a template."""

    room: WrittenRoom
    obstacle: Obstacle
    repaired: bool = False
    """This counts apart the levels that were not started afresh, and so still hold the room."""


class _Failure(NamedTuple):
    rule: Rule
    topic: Hashable


class StitchedSample(Sample[StitchedLevel]):
    def __init__(self, context: Context, builder: GameBuilder | None) -> None:
        """Makes and judges the levels at once. Without a builder, the sample stays empty."""
        super().__init__(context)
        self._rooms = builder.stitcher.templates if builder else []
        if builder := builder and builder.with_effort(Effort.of(context)):
            for plan in builder.affordable_plans(self.seeds(), at_any_cost=context.seeds is not None):
                self._judge(StitchedLevel("", builder, plan))

    def findings(self, rule: Rule) -> Iterator[Finding]:
        for failure in self.counts:
            if isinstance(failure, _Failure) and failure.rule is rule and (odds := self.odds(failure)):
                fault = next(each for each in odds.example.faults if (each.rule, each.topic) == failure)
                finding = odds.introduce(self._blamed(fault.describe(), failure))
                yield replace(finding, severity=_SEVERITIES.get(rule, finding.severity))

    def rooms_that_need_repair(self) -> Iterator[Finding]:
        """Yields a finding for each template that stops the player in most first attempts."""
        for room in self._rooms:
            crossed, met, stuck = (self.counts[room, event] for event in _RoomEvent)
            if crossed < _FEWEST_CROSSINGS or 2 * stuck <= max(met, _FEWEST_CROSSINGS):
                continue
            troubles = (each for each in self.counts if isinstance(each, _Trouble) and each.room is room)
            obstacle = max(troubles, key=self.counts.__getitem__).obstacle
            odds = self.odds(_Trouble(room, obstacle, repaired=True)) or self.odds(_Trouble(room, obstacle))
            assert odds is not None
            yield Finding(
                room.first_row,
                f"{obstacle.describe(room.title)} (see seed {odds.seed})",
                note=f"it stopped the player in {stuck:,} of the {count(met, 'first attempt')} that got as "
                f"far as it ({percentage(stuck / met)}); {self._unrepaired} of all levels {NO_REPAIR}",
                help=_advice(odds.example.builder.movement),
                chance=stuck / met,
                seed=odds.seed,
            )

    def lost_levels(self) -> Iterator[Finding]:
        """Yields the finding of the levels that cannot be finished, if there are too many."""
        odds = self.odds(UNPLAYABLE)
        if odds is None or self.accepts(UNPLAYABLE):
            return
        if (stuck := odds.example.stuck) is None:
            fault = next(each for each in odds.example.faults if each.rule is UNPLAYABLE)
            yield self.unplayable(odds, self._blamed(fault.describe(), UNPLAYABLE))
            return
        (room, obstacle), *others = stuck.obstacles
        note, trials = f"{self._unrepaired} {NO_REPAIR}", odds.example.plan.trials
        if trials == odds.example.builder.most_trials:
            note += f"; repair gives up after testing {count(trials, 'map')} of this size"
        related = tuple(
            Related(other.first_row, each.describe(other.title))
            for other, each in others
            if other is not room
        )
        finding = Finding(
            room.first_row,
            obstacle.describe(room.title),
            note=note,
            help=_advice(odds.example.builder.movement),
            related=related,
        )
        yield self.unplayable(odds, finding)

    @property
    def _unrepaired(self) -> str:
        return percentage(self.counts[NO_REPAIR] / self.size)

    def _judge(self, level: StitchedLevel) -> None:
        """Counts a level. One that cannot be finished, for whatever reason, is the event `UNPLAYABLE`."""
        failures: list[Hashable] = [_Failure(fault.rule, fault.topic) for fault in level.faults]
        failures += [UNPLAYABLE] if level.playable is False else []
        is_blamed = level.builder.is_strict or level.builder.table.has_allowances
        self.add(
            level.seed,
            level,
            failures,
            events=dict.fromkeys(_events(level)),
            ingredients=level.ingredients if is_blamed else (),
        )

    def _blamed(self, finding: Finding, failure: Hashable) -> Finding:
        return replace(finding, related=(*finding.related, *self.blame(failure)))


def _events(level: StitchedLevel) -> Iterator[Hashable]:
    first, stuck = level.plan.first.stitched, level.first_stuck
    route = [first.templates[index] for index in first.route]
    yield from ((room, _RoomEvent.CROSSED) for room in route)
    yield from ((room, _RoomEvent.MET) for room in ([*stuck.visited, *stuck.culprits] if stuck else route))
    if level.merits[NO_REPAIR]:
        yield NO_REPAIR
    for room, obstacle in stuck.obstacles if stuck else ():
        yield room, _RoomEvent.STUCK
        yield _Trouble(room, obstacle)
        yield _Trouble(room, obstacle, repaired=level.plan.restarts == 0)


def _advice(player: Movement) -> str:
    if not player.has_gravity:
        return "open a way through the room that meets its neighbours' openings"
    jump = f"{count(player.rise, 'cell')} up and {player.run:,} sideways"
    return f"open a way through the room; a jump goes {jump}"
