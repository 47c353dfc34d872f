"""Exact chances, from the distribution of counts.

`ReplacePoint`, `Fill` and `Scatter` change counts in the same way wherever their cells lie, so maps that
agree in their counts can be followed as one. Only the blocks that bear on the question are counted, and only
while they do.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import exp, expm1, lgamma, log

from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.odds.bounds import Bounds, is_countable
from levelsmith.generators.blockcode.odds.frequency import branches
from levelsmith.generators.blockcode.program import Command, Statement, Target

Counts = tuple[int, ...]
_States = dict[tuple[bool, Counts], float]
"""The chance of each pair of the latest `Percent` and the counts. A pair that can occur is there
even if its chance is too small for a float, so what is said of all maps is proved."""
_Outcome = tuple[float, list[int], bool]
"""A chance, the counts after a command, and whether the waypoints ran out."""


@dataclass(frozen=True)
class Question:
    """The counts to follow, none of which may be positional. Commands are named by their offsets."""

    stocks: Collection[int] = ()
    overflows: Collection[int] = ()
    finished: Collection[Block] = ()


@dataclass
class Chances:
    """The answer to a `Question`, less what the work limit left no time for."""

    stocks: dict[int, dict[int, float]] = field(default_factory=dict)
    """For each command, the share of all maps in which it runs and finds so many From cells."""
    overflows: dict[int, float | None] = field(default_factory=dict)
    """None for a command that cannot run out of waypoints."""
    finished: list[tuple[Counts, float]] | None = None
    work: int = 0


def answer(bounds: Bounds, question: Question, limit: int) -> Chances:
    return _Distribution(bounds, question).follow(limit)


class _Distribution:
    def __init__(self, bounds: Bounds, question: Question) -> None:
        self._bounds, self._question, self._dialect = bounds, question, bounds.program.dialect
        self._statements = bounds.program.statements[bounds.settled :]
        self._answer = Chances()
        self._needed_until = self._last_needs()
        self._counted = set(self._needed_until)
        self._taken = {command.source for command in bounds.program.commands()}
        self._looks_back = any(command.looks_back for command in bounds.program.commands())

    def follow(self, limit: int) -> Chances:
        start = [0] * len(self._dialect.tiles)
        for block in self._counted:
            self._place(start, block, self._bounds.settled_counts[block])
        states: _States = {(False, tuple(start)): 1.0}
        for index, statement in enumerate(self._statements):
            if not self._counted:
                return self._answer
            if any(map(self._matters, statement.options)):
                self._answer.work += sum(self._work(command, states) for command in statement.options)
                if self._answer.work > limit:
                    return self._answer
                done = [block for block in self._counted if self._needed_until[block] == index]
                states = self._advance(states, statement, done)
                self._counted.difference_update(done)
        self._answer.finished = [(counts, chance) for (_, counts), chance in states.items()]
        return self._answer

    def _last_needs(self) -> dict[Block, int]:
        """Returns, for each block that bears on the question, the last statement that needs its count."""
        question, stocks, waypoints = self._question, self._bounds.stocks, self._dialect.waypoints
        until = dict.fromkeys(question.finished, len(self._statements))
        for index in reversed(range(len(self._statements))):
            needed: list[Block] = []
            for command in self._statements[index].options:
                offset = command.span.start
                if command.source is None or offset not in stocks:
                    continue
                may_overflow = offset in question.overflows
                feeds = may_overflow or (is_countable(command) and not command.placed.isdisjoint(until))
                if offset in question.stocks or (feeds and stocks[offset].decides(command)):
                    needed.append(command.source)
                feeds_waypoints = may_overflow or (feeds and not until.keys().isdisjoint(waypoints))
                if command.places_waypoints and feeds_waypoints:
                    needed += waypoints
            for block in needed:
                until.setdefault(block, index)
        return until

    def _matters(self, command: Command) -> bool:
        if self._looks_back and command.percent is not None:
            return True
        return command.source in self._counted or not self._counted.isdisjoint(command.placed)

    def _work(self, command: Command, states: _States) -> int:
        if command.verb is Keyword.SCATTER and command.source is not None:
            return len(command.times.numbers) * sum(counts[command.source] + 1 for _, counts in states)
        moves = command.times.high * len(command.targets) if command.is_extension else 1
        return len(states) * max(moves, 1)

    def _advance(self, states: _States, statement: Statement, done: list[Block]) -> _States:
        following: _States = defaultdict(float)
        for command in statement.options:
            offset, source = command.span.start, command.source
            found: dict[int, float] = defaultdict(float)
            overflow: float | None = None
            ways = [branches(command, fired) for fired in (False, True)]
            is_followed = is_countable(command)
            for (fired, before), share in states.items():
                for chance, runs, after in ways[fired]:
                    weight = share * chance / len(statement.options)
                    outcomes = [(1.0, list(before), False)]
                    if runs and source is not None:
                        found[before[source]] += weight
                        outcomes = list(self._outcomes(command, source, before)) if is_followed else outcomes
                    for part, counts, overflows in outcomes:
                        if overflows:
                            overflow = (overflow or 0) + weight * part
                        for block in done:
                            counts[block] = 0
                        following[after and self._looks_back, tuple(counts)] += weight * part
            if offset in self._question.stocks:
                self._answer.stocks[offset] = found
            if offset in self._question.overflows:
                self._answer.overflows[offset] = overflow
        return following

    def _outcomes(self, command: Command, source: Block, before: Counts) -> Iterator[_Outcome]:
        part = 1 / len(command.times.numbers)
        if command.verb is Keyword.SCATTER and source in self._counted and before[source]:
            for runs in command.times.numbers:
                for moved, chance in _scattered(before[source], command.amount or 0, runs):
                    counts = list(before)
                    yield part * chance, counts, self._move(counts, source, command.targets[0], moved)
            return
        counts, overflows = list(before), False
        for runs in range(command.times.high + 1):
            if runs:
                # A FromBlock that is not counted is plentiful, or nothing that it turns into is asked about.
                found = counts[source] if source in self._counted else len(command.targets)
                each = found if command.verb is Keyword.FILL else 1
                for target in command.targets[:found]:
                    overflows |= self._move(counts, source, target, each)
            if runs >= command.times.low:
                yield part, counts.copy(), overflows

    def _move(self, counts: list[int], source: Block, target: Target, cells: int) -> bool:
        """Turns some cells of a block into a ToBlock, and tells whether the waypoints ran out."""
        overflows = False
        if not isinstance(target, int):
            number = self._dialect.waypoint_number(target, counts)
            overflows, target = number > len(self._dialect.waypoints), self._dialect.waypoint(number)
        if source in self._counted:
            counts[source] -= cells
        if target in self._counted:
            self._place(counts, target, cells)
        return overflows

    def _place(self, counts: list[int], block: Block, cells: int) -> None:
        """A block that is never a FromBlock is counted only as far as a failure can tell the difference."""
        total = counts[block] + cells
        counts[block] = total if block in self._taken else min(total, self._dialect.count_ceiling)


def _scattered(cells: int, percent: int, runs: int) -> Iterator[tuple[int, float]]:
    """Yields each number of cells that some runs of a `Scatter` can change, with its binomial chance."""
    if not runs or percent in (0, 100):
        yield cells if runs and percent else 0, 1.0
        return
    log_missed = runs * log(1 - percent / 100)
    log_hit = log(-expm1(log_missed))
    for hits in range(cells + 1):
        log_ways = lgamma(cells + 1) - lgamma(hits + 1) - lgamma(cells - hits + 1)
        yield hits, exp(log_ways + hits * log_hit + (cells - hits) * log_missed)
