"""All that can be known about a program's failures without sampling it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from levelsmith.generators.blockcode.canvas import overflow, shortage
from levelsmith.generators.blockcode.dialect import Block, FailureEvent
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.odds import exact
from levelsmith.generators.blockcode.odds.bounds import Bounds, is_countable
from levelsmith.generators.blockcode.odds.exact import Chances, Question
from levelsmith.generators.blockcode.program import BaseMap, Command, Program
from levelsmith.limits import MAX_SEED

_MOST_TAKERS = 3

_WORK = 150_000
"""All the questions about one program may visit this many states together, which takes under a second."""
_LEAST_WORK = 5_000


class BlockHistory:
    def __init__(self, bounds: Bounds) -> None:
        self._statement_of: dict[int, int] = {}
        self._takers: dict[Block, list[Command]] = defaultdict(list)
        self._placers: dict[Block, list[Command]] = defaultdict(list)
        for index, statement in enumerate(bounds.program.statements):
            for command in statement.options:
                self._statement_of[command.span.start] = index
                stock = bounds.stocks.get(command.span.start)
                if stock and (stock.most or not command.need(1)):
                    for block in stock.removes:
                        self._takers[block].append(command)
                for block in command.placed - ({command.source} if command.need(1) else set()):
                    self._placers[block].append(command)

    def takers(self, block: Block, before: Command | None = None) -> list[Command]:
        """Returns the last few commands that may remove cells of a block, in all or before a command."""
        takers = self._takers.get(block, [])
        end = bisect_left(takers, self._statement(before), key=self._statement) if before else len(takers)
        return takers[max(end - _MOST_TAKERS, 0) : end]

    def placer(self, block: Block, after: Command | None = None) -> Command | None:
        """Returns the first command that may place a block, of all or after a command."""
        placers = self._placers.get(block, [])
        index = bisect_right(placers, self._statement(after), key=self._statement) if after else 0
        return placers[index] if index < len(placers) else None

    def _statement(self, command: Command) -> int:
        return self._statement_of[command.span.start]


@dataclass(frozen=True, slots=True)
class Risk:
    chance: float | None = None
    """The exact share of all maps, or None if it is not known whether the failure occurs at all."""
    certain: bool = False
    """The failure is proved for every map or, for a command, for every map in which it runs."""
    found: tuple[int, int] = (0, 0)
    """The least and the most From cells that a command finds when it is short."""
    never_finds: bool = False
    """The command's FromBlock is not on the map whenever it runs."""


class Risks:
    """Every failure of a program that is not ruled out, but for those that only echo a broken statement."""

    def __init__(self, program: Program, base: BaseMap) -> None:
        self._program, self._base = program, base
        self.bounds = Bounds(program, base)
        self._work = _WORK
        # A Scatter might always take every cell. That is no finding while no seed is likely to show it.
        scatters = any(command.verb is Keyword.SCATTER for command in program.commands())
        self.risks = {
            event: risk
            for event, risk in (*self._shortages(), *self._overflows(), *self._results())
            if not scatters or risk.certain or risk.chance is None or risk.chance > 1 / MAX_SEED
        }

    @cached_property
    def history(self) -> BlockHistory:
        return BlockHistory(self.bounds)

    def never_finds(self, event: FailureEvent) -> bool:
        return event in self.risks and self.risks[event].never_finds

    def _ask(self, question: Question) -> Chances:
        answer = exact.answer(self.bounds, question, max(self._work, _LEAST_WORK))
        self._work -= answer.work
        return answer

    def _shortages(self) -> Iterator[tuple[FailureEvent, Risk]]:
        stocks = self.bounds.stocks
        by_block: dict[Block | None, list[Command]] = defaultdict(list)
        for command in self._program.commands():
            stock = stocks.get(command.span.start)
            if stock and not stock.doubted and stock.least < command.needs.high:
                by_block[command.source].append(command)
        for commands in by_block.values():
            offsets = (command.span.start for command in commands)
            open_ = {at for at in offsets if not stocks[at].positional and stocks[at].least < stocks[at].most}
            found = self._ask(Question(stocks=open_)).stocks if open_ else {}
            for command in commands:
                if risk := self._shortage(command, found.get(command.span.start)):
                    yield shortage(command), risk

    def _shortage(self, command: Command, found: dict[int, float] | None) -> Risk | None:
        stock, needs = self.bounds.stocks[command.span.start], command.needs
        runs = self.bounds.frequencies[command.span.start].chance
        if found is None and stock.least == stock.most:
            found = {stock.least: runs}
        if found is None:
            return Risk(_tidy(runs), True, (stock.least, stock.most)) if stock.most < needs.low else Risk()
        short = [count for count in found if count < needs.high]
        if not short:
            return None
        each_need = [command.need(times) for times in command.times.numbers]
        total = sum(found[count] * sum(count < need for need in each_need) for count in short)
        chance = total / len(each_need)
        return Risk(_tidy(chance), max(found) < needs.low, (min(short), max(short)), max(found) == 0)

    def _overflows(self) -> Iterator[tuple[FailureEvent, Risk]]:
        suspects, countable = [], set()
        for command in self._program.commands():
            stock = self.bounds.stocks.get(command.span.start)
            if overflow(command) in self.bounds.settled_failures:
                yield overflow(command), Risk(1.0, certain=True)
            elif stock and stock.may_overflow and not stock.doubted:
                suspects.append(command)
                by_place = stock.waypoints_positional or (stock.positional and stock.decides(command))
                if is_countable(command) and not by_place:
                    countable.add(command.span.start)
        chances = self._ask(Question(overflows=countable)).overflows if countable else {}
        for command in suspects:
            if command.span.start not in chances:
                yield overflow(command), Risk()
            elif (chance := chances[command.span.start]) is not None:
                yield overflow(command), Risk(_tidy(chance))

    def _results(self) -> Iterator[tuple[FailureEvent, Risk]]:
        bounds, dialect = self.bounds, self._program.dialect
        if not self._base.whole:
            return
        certain = dialect.events_between(bounds.most, bounds.least)
        for event in dialect.events_between(bounds.least, bounds.most):
            deciding = dialect.deciding_blocks(event)
            if not bounds.doubted.isdisjoint(deciding):
                continue
            if event in certain:
                yield event, Risk(1.0, certain=True)
                continue
            countable = bounds.positional.isdisjoint(deciding)
            maps = self._ask(Question(finished=deciding)).finished if countable else None
            if maps is None:
                yield event, Risk()
                continue
            flawed = [chance for counts, chance in maps if event in dialect.events_between(counts, counts)]
            if flawed:
                yield event, Risk(_tidy(sum(flawed)), certain=len(flawed) == len(maps))


def _tidy(chance: float) -> float:
    """Drops the noise that adding floats leaves in the last digits."""
    return min(float(f"{chance:.13g}"), 1.0)
