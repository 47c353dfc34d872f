"""Finds the commands that explain why a block is or is not there."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from levelsmith.formats.pathery.keywords import SURROUNDS
from levelsmith.formats.pathery.program import Command, Program
from levelsmith.formats.pathery.tiles import Block


class History:
    def __init__(self, program: Program) -> None:
        self._statement_of: dict[int, int] = {}
        self._takers: dict[Block | None, list[Command]] = defaultdict(list)
        self._placers: dict[Block, list[Command]] = defaultdict(list)
        for index, statement in enumerate(program.statements):
            for command in statement.options:
                self._statement_of[command.span.start] = index
                if command.verb not in SURROUNDS and set(command.targets) != {command.source}:
                    self._takers[command.source].append(command)
                for block in command.placed - {command.source}:
                    self._placers[block].append(command)

    def _statement(self, command: Command) -> int:
        return self._statement_of[command.span.start]

    def takers(self, block: Block, before: Command | None = None, most: int = 3) -> list[Command]:
        """The last few commands that replace cells of a block, before a command or in the whole program."""
        takers = self._takers[block]
        end = (
            len(takers)
            if before is None
            else bisect_left(takers, self._statement(before), key=self._statement)
        )
        return takers[max(end - most, 0) : end]

    def placer(self, block: Block, after: Command | None = None) -> Command | None:
        """The first command that may place a block, after a command or in the whole program."""
        placers = self._placers[block]
        index = 0 if after is None else bisect_right(placers, self._statement(after), key=self._statement)
        return placers[index] if index < len(placers) else None
