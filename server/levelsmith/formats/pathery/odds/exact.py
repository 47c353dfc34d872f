"""Exact chances, from the distribution of counts.

`ReplacePoint` and `Fill` change counts in the same way wherever their cells lie, so maps that agree in their
counts can be followed as one. Only the blocks that bear on the question are counted, and only while they do.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.flaws import highest_checkpoint
from levelsmith.formats.pathery.keywords import SURROUNDS, Keyword
from levelsmith.formats.pathery.odds.bounds import Stock
from levelsmith.formats.pathery.odds.running import branches
from levelsmith.formats.pathery.program import BaseMap, Command, Program, Statement
from levelsmith.formats.pathery.tiles import CHECKPOINTS, Block

Counts = tuple[int, ...]
_States = dict[tuple[bool, Counts], float]
"""The chance of each pair of the latest `Percent` and the counts. A pair that can occur is there even if
its chance is too small for a float, so what is said of all maps is proved."""


@dataclass(frozen=True)
class Question:
    """Commands are named by their offsets. Ask about no count that is positional."""

    stocks: Collection[int] = ()
    overflows: Collection[int] = ()
    finished: Collection[Block] = ()


@dataclass
class Answer:
    """What the work limit did not leave time for is missing."""

    stocks: dict[int, dict[int, float]] = field(default_factory=dict)
    """The share of all maps in which the command runs and finds so many From cells."""
    overflows: dict[int, float | None] = field(default_factory=dict)
    """None if it cannot happen."""
    finished: list[tuple[Counts, float]] | None = None
    work: int = 0


def answer(
    program: Program, base: BaseMap, stocks: Mapping[int, Stock], question: Question, limit: int
) -> Answer:
    return _Distribution(program, stocks, question).follow(base, limit)


class _Distribution:
    def __init__(self, program: Program, stocks: Mapping[int, Stock], question: Question) -> None:
        self._program, self._question = program, question
        self._answer = Answer()
        self._needed_until = _needed_until(program, stocks, question)
        self._counted = set(self._needed_until)
        # Of a block that is never a FromBlock, it only matters whether there is any.
        self._taken = {command.source for command in program.commands()}
        self._looks_back = any(command.looks_back for command in program.commands())

    def follow(self, base: BaseMap, limit: int) -> Answer:
        start = [0] * len(base.counts)
        for block in self._counted:
            self._place(start, block, base.counts[block])
        states: _States = {(False, tuple(start)): 1.0}
        for index, statement in enumerate(self._program.statements):
            if not self._counted:
                return self._answer
            if any(map(self._matters, statement.options)):
                self._answer.work += len(states) * len(statement.options)
                if self._answer.work > limit:
                    return self._answer
                done = [block for block in self._counted if self._needed_until[block] == index]
                states = self._advance(states, statement, done)
                self._counted.difference_update(done)
        self._answer.finished = [(counts, chance) for (_, counts), chance in states.items()]
        return self._answer

    def _matters(self, command: Command) -> bool:
        if self._looks_back and command.percent is not None:
            return True
        return command.source in self._counted or not self._counted.isdisjoint(command.placed)

    def _advance(self, states: _States, statement: Statement, done: list[Block]) -> _States:
        following: _States = defaultdict(float)
        for command in statement.options:
            offset, source = command.span.start, command.source
            found: dict[int, float] = defaultdict(float)
            overflow: float | None = None
            ways = [branches(command, fired) for fired in (False, True)]
            for (fired, before), share in states.items():
                for chance, runs, after in ways[fired]:
                    weight, counts = share * chance / len(statement.options), list(before)
                    if runs and source is not None:
                        found[counts[source]] += weight
                        if self._run(command, source, counts):
                            overflow = (overflow or 0) + weight
                    for block in done:
                        counts[block] = 0
                    following[after and self._looks_back, tuple(counts)] += weight
            if offset in self._question.stocks:
                self._answer.stocks[offset] = found
            if offset in self._question.overflows:
                self._answer.overflows[offset] = overflow
        return following

    def _run(self, command: Command, source: Block, counts: list[int]) -> bool:
        """Changes the counts, and says whether the waypoints ran out."""
        if command.verb in SURROUNDS:
            return False
        counted = source in self._counted
        # A FromBlock that is not counted is plentiful, or else nothing that it turns into is asked about.
        found = counts[source] if counted else command.need
        each = found if command.verb is Keyword.FILL else 1
        overflow = False
        for target in command.targets[:found]:
            if not isinstance(target, int):
                number = highest_checkpoint(counts) + (target is Keyword.NEXT_WAYPOINT)
                overflow |= number > len(CHECKPOINTS)
                target = tiles.checkpoint(number)
            if counted:
                counts[source] -= each
            if target in self._counted:
                self._place(counts, target, each)
        return overflow

    def _place(self, counts: list[int], block: Block, number: int) -> None:
        counts[block] = counts[block] + number if block in self._taken else min(counts[block] + number, 1)


def _needed_until(program: Program, stocks: Mapping[int, Stock], question: Question) -> dict[Block, int]:
    """For each block that bears on the question, the last statement that needs its count."""
    until = dict.fromkeys(question.finished, len(program.statements))
    for index in reversed(range(len(program.statements))):
        needed: list[Block] = []
        for command in program.statements[index].options:
            offset = command.span.start
            if command.source is None or offset not in stocks:
                continue
            placed = set() if command.verb in SURROUNDS else command.placed
            feeds = offset in question.overflows or not placed.isdisjoint(until)
            if offset in question.stocks or (feeds and stocks[offset].decides(command)):
                needed.append(command.source)
            if command.places_waypoints and (
                offset in question.overflows or (feeds and _any_checkpoint(until))
            ):
                needed += CHECKPOINTS
        for block in needed:
            until.setdefault(block, index)
    return until


def _any_checkpoint(counted: Collection[Block]) -> bool:
    return any(block in counted for block in CHECKPOINTS)
