"""Finds the commands that explain why a block is or is not there."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.odds.bounds import Bounds
from levelsmith.generators.blockcode.program import Command

_MOST_TAKERS = 3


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
