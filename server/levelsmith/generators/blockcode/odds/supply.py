"""The number of cells of a block that are left at one point of a program."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.odds import exact
from levelsmith.generators.blockcode.odds.bounds import Bounds
from levelsmith.generators.blockcode.odds.exact import Question
from levelsmith.generators.blockcode.program import Command, Guard, Program, Statement
from levelsmith.text.phrases import between
from levelsmith.text.source import Span

_WORK = 30_000
"""The limit for each block is small, because a hover waits for the answer."""


class Probe(NamedTuple):
    """Asks what a command would find of a block, if it stood before the statement at an index."""

    before: int
    block: Block
    condition: Guard | None = None
    """Only a probe that is asked alone may have a condition."""


@dataclass(frozen=True)
class Supply:
    least: int
    most: int
    exact: bool
    """Both ends occur. If not, they are only bounds."""

    def __str__(self) -> str:
        return between(self.least, self.most) if self.exact else f"at most {self.most:,}"


def supplies(program: Program, probes: Iterable[Probe]) -> dict[Probe, Supply]:
    """Answers the probes, but for those that would never run or that a broken statement leaves in doubt."""
    # Commands are known by their offset, and no real one has a negative offset.
    offsets = {probe: -1 - number for number, probe in enumerate(probes)}
    if program.base is None or not offsets:
        return {}
    bounds = Bounds(_with_probes(program, offsets), program.base)
    stocks = {probe: bounds.stocks[at] for probe, at in offsets.items() if at in bounds.stocks}
    uncertain: dict[Block, set[int]] = defaultdict(set)
    for probe, stock in stocks.items():
        if stock.least < stock.most and not stock.positional:
            uncertain[probe.block].add(offsets[probe])
    found: dict[int, dict[int, float]] = {}
    for asked in uncertain.values():
        found |= exact.answer(bounds, Question(stocks=asked), _WORK).stocks
    left = {}
    for probe, stock in stocks.items():
        counts = found.get(offsets[probe])
        if not stock.doubted:
            ends = counts or (stock.least, stock.most)
            left[probe] = Supply(min(ends), max(ends), exact=bool(counts) or stock.least == stock.most)
    return left


def _with_probes(program: Program, offsets: dict[Probe, int]) -> Program:
    """Each probe becomes a `Fill` of its block with itself, and the program ends at the last probe."""
    statements: list[Statement] = []
    done = 0
    for probe in sorted(offsets, key=lambda probe: probe.before):
        block, span = probe.block, Span("", offsets[probe], offsets[probe])
        fill = Command(
            Keyword.FILL, span, block, (block,), placed=frozenset([block]), condition=probe.condition
        )
        statements += (*program.statements[done : probe.before], Statement(span, (), (fill,)))
        done = probe.before
    return replace(program, statements=tuple(statements))
