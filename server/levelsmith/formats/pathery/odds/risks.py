"""All that can be known about a program's flaws without sampling it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from levelsmith.formats.pathery.flaws import RESULT_FLAWS, Flaw, FlawKind, flaws_between, result_flaws
from levelsmith.formats.pathery.generate import Generator
from levelsmith.formats.pathery.keywords import SURROUNDS
from levelsmith.formats.pathery.odds import exact
from levelsmith.formats.pathery.odds.bounds import Bounds
from levelsmith.formats.pathery.odds.exact import Answer, Question
from levelsmith.formats.pathery.odds.running import how_often
from levelsmith.formats.pathery.program import Command
from levelsmith.formats.pathery.tiles import Block

_WORK = 150_000
"""The states that all the questions about one program may visit, together: under a second."""
_LEAST_WORK = 5_000


@dataclass(frozen=True, slots=True)
class Risk:
    chance: float | None = None
    """The exact share of all maps. None if it is not known whether this happens at all."""
    certain: bool = False
    """Proved for every map or, for a command, for every map in which it runs."""
    found: tuple[int, int] = (0, 0)
    """The least and the most From cells that a command finds when it is short."""


class Odds:
    """`risks` holds every flaw that is not ruled out, but for those that only echo a broken statement."""

    def __init__(self, generator: Generator) -> None:
        self._program, self._base = generator.program, generator.base
        self._running = how_often(self._program)
        self._bounds = Bounds(self._program, self._base, self._running)
        self._work = _WORK
        self.risks = dict([*self._shortages(), *self._overflows(), *self._results()])
        if not generator.has_dice and self._base.whole:
            self._settle_by_running(generator)

    def never_finds(self, flaw: Flaw) -> bool:
        risk = self.risks.get(flaw)
        return flaw.kind is FlawKind.SHORTAGE and risk is not None and risk.certain and risk.found[1] == 0

    def _ask(self, question: Question) -> Answer:
        limit = max(self._work, _LEAST_WORK)
        answer = exact.answer(self._program, self._base, self._bounds.stocks, question, limit)
        self._work -= answer.work
        return answer

    def _shortages(self) -> Iterator[tuple[Flaw, Risk]]:
        stocks = self._bounds.stocks
        by_block: dict[Block | None, list[Command]] = defaultdict(list)
        for command in self._program.commands():
            stock = stocks.get(command.span.start)
            if stock and not stock.doubted and stock.least < command.need:
                by_block[command.source].append(command)
        for commands in by_block.values():
            offsets = (command.span.start for command in commands)
            open_ = {at for at in offsets if not stocks[at].positional and stocks[at].least < stocks[at].most}
            found = self._ask(Question(stocks=open_)).stocks if open_ else {}
            for command in commands:
                if risk := self._shortage(command, found.get(command.span.start)):
                    yield Flaw(FlawKind.SHORTAGE, command.span.start), risk

    def _shortage(self, command: Command, found: dict[int, float] | None) -> Risk | None:
        if found is not None:
            short = {count: chance for count, chance in found.items() if count < command.need}
            if not short:
                return None
            return Risk(_tidy(sum(short.values())), len(short) == len(found), (min(short), max(short)))
        stock = self._bounds.stocks[command.span.start]
        if stock.most < command.need:
            return Risk(_tidy(self._running[command.span.start].chance), True, (stock.least, stock.most))
        return Risk()

    def _overflows(self) -> Iterator[tuple[Flaw, Risk]]:
        suspects, countable = [], set()
        for command in self._program.commands():
            stock = self._bounds.stocks.get(command.span.start)
            if stock and stock.may_overflow and not stock.doubted:
                suspects.append(command.span.start)
                by_place = stock.waypoints_positional or (stock.positional and stock.decides(command))
                if not by_place and command.verb not in SURROUNDS:
                    countable.add(command.span.start)
        chances = self._ask(Question(overflows=countable)).overflows if countable else {}
        for offset in suspects:
            if offset not in chances:
                yield Flaw(FlawKind.OVERFLOW, offset), Risk()
            elif (chance := chances[offset]) is not None:
                yield Flaw(FlawKind.OVERFLOW, offset), Risk(_tidy(chance))

    def _results(self) -> Iterator[tuple[Flaw, Risk]]:
        bounds = self._bounds
        if not self._base.whole:
            return
        certain = flaws_between(bounds.most, bounds.least)
        for flaw in flaws_between(bounds.least, bounds.most):
            deciding = RESULT_FLAWS[flaw]
            if not bounds.doubted.isdisjoint(deciding):
                continue
            if flaw in certain:
                yield flaw, Risk(1.0, certain=True)
                continue
            countable = bounds.positional.isdisjoint(deciding)
            maps = self._ask(Question(finished=deciding)).finished if countable else None
            if maps is None:
                yield flaw, Risk()
            elif flawed := [chance for counts, chance in maps if flaw in result_flaws(counts)]:
                yield flaw, Risk(_tidy(sum(flawed)), certain=len(flawed) == len(maps))

    def _settle_by_running(self, generator: Generator) -> None:
        """Without dice there is one map, and making it is proof."""
        if unsettled := [flaw for flaw, risk in self.risks.items() if risk.chance is None]:
            flaws = set(generator.plan(0).flaws())
            for flaw in unsettled:
                if flaw in flaws:
                    self.risks[flaw] = Risk(1.0, certain=True)
                else:
                    del self.risks[flaw]


def _tidy(chance: float) -> float:
    """Drops the noise that adding floats leaves in the last digits."""
    return min(float(f"{chance:.13g}"), 1.0)
