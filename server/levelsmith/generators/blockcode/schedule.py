"""Gives each roll of a seed its job.

A statement takes the same number of rolls whatever happens: one to pick among `OR`s, one for `Percent`, and
one for each cell or number that its hungriest command picks. A command with `Times` or a shape takes a single
roll, which seeds dice of its own. So a changed number does not reshuffle the commands after it. Stored seeds
depend on this layout: it must never change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.generators.blockcode.keywords import POINT_VERBS, Keyword
from levelsmith.generators.blockcode.program import Command, Program
from levelsmith.generators.dice import pick, rolls, stream

_RANDOM_VERBS = (*POINT_VERBS, Keyword.SCATTER, Keyword.MAZE, Keyword.LEARN)
_FOLLOWS = {Keyword.LAST_PERCENT: True, Keyword.NOT_LAST_PERCENT: False}


class _Option(NamedTuple):
    command: Command
    rolls: slice
    has_own_dice: bool
    percent: int | None
    follows: bool | None
    """The outcome of the latest `Percent` that the command waits for."""


class _Turn(NamedTuple):
    options: tuple[_Option, ...]
    option_roll: int
    percent_roll: int


class Schedule:
    def __init__(self, program: Program) -> None:
        self._turns: list[_Turn] = []
        self.rolls = 0
        for statement in program.statements:
            if commands := statement.options:
                percent_roll = self.rolls + (len(commands) > 1)
                first_pick = percent_roll + any(command.percent is not None for command in commands)
                options = tuple(_option(command, first_pick) for command in commands)
                self._turns.append(_Turn(options, self.rolls, percent_roll))
                self.rolls = max(option.rolls.stop for option in options)

    def firings(self, seed: int) -> Iterator[tuple[Command, Iterator[float]]]:
        dice = rolls(seed, self.rolls)
        fired = False
        for options, option_roll, percent_roll in self._turns:
            chosen = pick(dice[option_roll], len(options)) if len(options) > 1 else 0
            command, its_rolls, has_own_dice, percent, follows = options[chosen]
            if percent is not None:
                if not (fired := pick(dice[percent_roll], 100) < percent):
                    continue
            elif follows is not None and follows is not fired:
                continue
            yield command, _own_dice(dice[its_rolls.start]) if has_own_dice else iter(dice[its_rolls])


def picks_cells(command: Command) -> bool:
    return command.verb in _RANDOM_VERBS and bool(command.targets)


def _option(command: Command, first: int) -> _Option:
    picks_walls = command.walls is not None and command.walls.low < command.walls.high
    has_dice = picks_cells(command) or picks_walls or command.times.low < command.times.high
    has_own_dice = has_dice and command.is_extension
    count = 1 if has_own_dice or picks_walls else len(command.targets)
    if not has_dice:
        count = 0
    follows = _FOLLOWS.get(command.condition.keyword) if command.condition else None
    return _Option(command, slice(first, first + count), has_own_dice, command.percent, follows)


def _own_dice(roll: float) -> Iterator[float]:
    return stream(pick(roll, 2**53))
