"""Gives each roll of a seed its job.

A statement takes the same number of rolls whatever happens: one to pick among `OR`s, one for `Percent`, and
one for each cell or number that its hungriest command picks. So a changed percentage does not reshuffle the
commands after it. Stored seeds depend on this layout: it must never change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from levelsmith.engine.dice import pick
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import Command, Program


@dataclass(frozen=True, slots=True)
class _Turn:
    options: tuple[Command, ...]
    option_roll: int
    percent_roll: int
    first_pick: int


class Schedule:
    def __init__(self, program: Program) -> None:
        self._turns: list[_Turn] = []
        self.rolls = 0
        for statement in program.statements:
            if options := statement.options:
                percent_roll = self.rolls + (len(options) > 1)
                first_pick = percent_roll + any(command.percent is not None for command in options)
                self._turns.append(_Turn(options, self.rolls, percent_roll, first_pick))
                self.rolls = first_pick + max(map(_picks, options))

    def firings(self, rolls: Sequence[float]) -> Iterator[tuple[Command, int]]:
        """The commands that run, each with the place of its first roll."""
        fired = False
        for turn in self._turns:
            options = turn.options
            command = options[pick(rolls[turn.option_roll], len(options)) if len(options) > 1 else 0]
            condition = command.condition
            if condition is None:
                runs = True
            elif condition.keyword is Keyword.PERCENT:
                runs = fired = pick(rolls[turn.percent_roll], 100) < condition.percent
            else:
                runs = fired == (condition.keyword is Keyword.LAST_PERCENT)
            if runs:
                yield command, turn.first_pick


def _picks(command: Command) -> int:
    if command.walls:
        return int(command.walls[0] < command.walls[1])
    return command.need if command.verb in (Keyword.REPLACE_POINT, Keyword.SURROUND_POINT) else 0
