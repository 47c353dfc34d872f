"""How many cells of a block are left at one point of a program."""

from dataclasses import dataclass, replace

from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.odds import exact
from levelsmith.formats.pathery.odds.bounds import Bounds
from levelsmith.formats.pathery.odds.exact import Question
from levelsmith.formats.pathery.odds.running import how_often
from levelsmith.formats.pathery.program import BaseMap, Command, Condition, Program, Statement
from levelsmith.formats.pathery.tiles import Block
from levelsmith.text.phrases import between
from levelsmith.text.source import Span

_WORK = 30_000
"""Small, because a hover waits for it."""


@dataclass(frozen=True)
class Supply:
    least: int
    most: int
    exact: bool
    """Both ends occur. If not, they are only bounds."""

    def __str__(self) -> str:
        return between(self.least, self.most) if self.exact else f"at most {self.most:,}"


def supply(
    program: Program, base: BaseMap, index: int, block: Block, condition: Condition | None
) -> Supply | None:
    """The cells of a block that a command with this condition would find as the statement at that index.

    None if it would never run, or if a broken statement leaves the count in doubt.
    """
    span = Span(base.heading.source, -1, -1)  # Commands are known by their offset, and none has this one.
    probe = Command(Keyword.FILL, span, block, (block,), condition=condition)
    probed = replace(program, statements=(*program.statements[:index], Statement(span, (), (probe,))))
    stocks = Bounds(probed, base, how_often(probed)).stocks
    stock = stocks.get(span.start)
    if stock is None or stock.doubted:
        return None
    if stock.least < stock.most and not stock.positional:
        answer = exact.answer(probed, base, stocks, Question(stocks={span.start}), _WORK)
        if found := answer.stocks.get(span.start):
            return Supply(min(found), max(found), exact=True)
    return Supply(stock.least, stock.most, exact=stock.least == stock.most)
