"""The least and the greatest count of each block, followed through the program.

The true counts always lie between them. They are cheap, and clear most commands without any more work.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.flaws import highest_checkpoint
from levelsmith.formats.pathery.keywords import SURROUNDS, Keyword
from levelsmith.formats.pathery.odds.running import Running
from levelsmith.formats.pathery.odds.zones import Zones
from levelsmith.formats.pathery.program import BaseMap, Command, Program, Statement, Target
from levelsmith.formats.pathery.tiles import CHECKPOINTS, Block

_Counts = tuple[list[int], list[int]]


@dataclass(frozen=True, slots=True)
class Stock:
    """What a command finds of its FromBlock."""

    least: int
    most: int
    doubted: bool
    """A broken statement or tile may have been meant to change the count."""
    positional: bool
    """The count depends on where a Surround landed."""
    may_overflow: bool
    waypoints_positional: bool

    def decides(self, command: Command) -> bool:
        """Whether this count has a say in how many blocks the command places."""
        return command.verb is not Keyword.REPLACE_POINT or self.least < command.need


class Bounds:
    """After it is made, the attributes describe the finished map, and `stocks` each command by its offset."""

    def __init__(self, program: Program, base: BaseMap, running: Mapping[int, Running]) -> None:
        self.least, self.most = list(base.counts), list(base.counts)
        self.doubted: set[Target] = set(base.doubts)
        self.positional: set[Block] = set()
        self.stocks: dict[int, Stock] = {}
        self._base, self._running = base, running
        self._overflowed = False
        self._zones = Zones(base) if any(c.verb in SURROUNDS for c in program.commands()) else None
        for statement in program.statements:
            self._advance(statement)

    def _advance(self, statement: Statement) -> None:
        doubted, positional = set(statement.doubts), set[Block]()
        outcomes: list[_Counts] = []
        for command in statement.options:
            running = self._running[command.span.start]
            if running.can_skip or command.source is None:
                outcomes.append((self.least, self.most))
            if running.can_run and command.source is not None:
                outcomes.append(self._run(command, command.source, doubted, positional))
        self.doubted |= doubted
        self.positional |= positional
        if len(outcomes) == 1:
            self.least, self.most = outcomes[0]
        elif outcomes:
            self.least = list(map(min, *(least for least, _ in outcomes)))
            self.most = list(map(max, *(most for _, most in outcomes)))

    def _run(self, command: Command, source: Block, doubted: set[Target], positional: set[Block]) -> _Counts:
        counts = self.least.copy(), self.most.copy()
        self._overflowed = False
        if command.verb is Keyword.REPLACE_POINT:
            self._replace_points(command, source, counts)
        elif command.verb is Keyword.FILL:
            self._fill(command, source, counts)
        elif self.most[source]:
            positional |= self._surround(command, source, counts)
        in_doubt = source in self.doubted or self._running[command.span.start].doubted
        waypoints = command.places_waypoints
        stock = self.stocks[command.span.start] = Stock(
            self.least[source],
            self.most[source],
            in_doubt,
            source in self.positional,
            self._overflowed and self.doubted.isdisjoint(CHECKPOINTS),
            waypoints and not self.positional.isdisjoint(CHECKPOINTS),
        )
        if in_doubt:
            doubted |= {source, *command.placed}
        if waypoints and not self.doubted.isdisjoint(CHECKPOINTS):
            doubted.update(CHECKPOINTS)
        if stock.positional and stock.decides(command):
            positional |= command.placed
        if stock.waypoints_positional:
            positional.update(CHECKPOINTS)
        return counts

    def _replace_points(self, command: Command, source: Block, counts: _Counts) -> None:
        least, most = counts
        sure = least[source]
        for index, target in enumerate(command.targets[: most[source]]):
            candidates = self._candidates(target, counts)
            least[source] -= index < sure
            most[source] -= 1
            self._add(candidates, index < sure, 1, counts)
            if self._zones:
                self._zones.inherit(candidates, source)

    def _fill(self, command: Command, source: Block, counts: _Counts) -> None:
        least, most = counts
        if most[source]:
            candidates = self._candidates(command.targets[0], counts)
            moved = least[source], most[source]
            least[source] = most[source] = 0
            self._add(candidates, *moved, counts)
            if self._zones:
                self._zones.inherit(candidates, source)

    def _surround(self, command: Command, source: Block, counts: _Counts) -> set[Block]:
        """Gives the blocks whose counts it may change."""
        assert self._zones is not None
        least, most = counts
        one_point = command.verb is Keyword.SURROUND_POINT
        reach = 4 if one_point else 4 * most[source]
        candidates = self._candidates(command.targets[0], counts)
        disturbed = set(candidates)
        for block, exposed in self._zones.surround(source, candidates).items():
            if most[block] and (one_point or block != source) and [block] != candidates:
                centre_stays = block == source and least[block] > 0
                least[block] = max(least[block] - min(reach, exposed), int(centre_stays))
                disturbed.add(block)
        self._add(candidates, 0, reach, counts)
        return disturbed

    def _candidates(self, target: Target, counts: _Counts) -> list[Block]:
        if isinstance(target, int):
            return [target]
        step = target is Keyword.NEXT_WAYPOINT
        low, high = (highest_checkpoint(each) + step for each in counts)
        self._overflowed |= high > len(CHECKPOINTS)
        return list(range(tiles.checkpoint(low), tiles.checkpoint(high) + 1))

    def _add(self, candidates: list[Block], surely: int, possibly: int, counts: _Counts) -> None:
        least, most = counts
        if len(candidates) == 1:
            least[candidates[0]] += surely
        for block in candidates:
            most[block] = min(most[block] + possibly, len(self._base.cells))
