"""A program with `Learn` makes drafts of a level until its game passes one. Stored seeds rely on all here."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from levelsmith.generators.blockcode.program import BaseMap, Command
from levelsmith.generators.dice import pick, stream
from levelsmith.generators.learning.lesson import SIDES, Fill
from levelsmith.generators.learning.patterns import Terrain
from levelsmith.generators.learning.wave import ANY, FREE, Steps
from levelsmith.tilemap.grid import Cell

_LEAST_STEPS, _STEPS_A_CELL, _MOST_STEPS = 100_000, 300, 2_000_000
_PATIENCE = 40
_MOST_REPAIRS = 7
_SEEDS_APART = 2**32
"""A later draft takes the rolls of a seed that no level has."""


class Grade(IntEnum):
    """How good a draft is. The first of the best is kept."""

    UNLEARNT = 0
    UNPLAYABLE = 1
    UNDECIDED = 2
    FLAWED = 3
    WALLED_OFF = 4
    SOUND = 5


_COSTS = {
    Grade.UNLEARNT: _PATIENCE // 2,
    Grade.UNPLAYABLE: 1,
    Grade.UNDECIDED: 10,
    Grade.FLAWED: 2,
    Grade.WALLED_OFF: 4,
}
"""What a draft takes of the patience."""


class Review(NamedTuple):
    grade: Grade
    stop: Cell | None = None
    """Where the route of an unplayable draft stops."""


class Drafts:
    """The state of one seed's attempts."""

    def __init__(self, seed: int, base: BaseMap) -> None:
        self.seed = seed
        """The seed whose rolls the next draft takes."""
        self._width = base.width
        self._budget = min(_LEAST_STEPS + _STEPS_A_CELL * len(base.cells), _MOST_STEPS)
        self._steps = Steps(self._budget)
        self._patience = _PATIENCE
        self._repairs = 0
        self._stop: Cell | None = None
        self._earlier: Mapping[int, Fill] = {}

    @property
    def spent(self) -> int:
        return self._budget - self._steps.left

    def fill(self, command: Command, cells: bytes, dice: Iterator[float]) -> Fill:
        lesson = command.lesson
        if lesson is None:
            raise TypeError("only Learn has a lesson")
        known = (tile if tile in lesson.tiles else ANY for tile in range(256))
        table = bytes(FREE if command.source in (None, tile) else kept for tile, kept in enumerate(known))
        given = Terrain(self._width, cells.translate(table))
        own_dice = stream(pick(next(dice), 2**53) + self._repairs)
        earlier = self._earlier.get(command.span.start)
        if earlier and self._stop:
            return lesson.refill(given, earlier, self._stop, own_dice, self._steps)
        return lesson.fill(given, own_dice, self._steps, earlier.side if earlier else SIDES[0])

    def go_on(self, review: Review, fills: Mapping[int, Fill]) -> bool:
        """Prepare the draft that follows one, unless that is good enough or the budget is spent."""
        if review.grade is Grade.SOUND or not fills:
            return False
        self._patience -= _COSTS[review.grade]
        self._earlier = fills
        if review.stop and self._repairs < _MOST_REPAIRS:
            self._stop, self._repairs = review.stop, self._repairs + 1
        else:
            self._stop, self._repairs = None, 0
            self.seed += _SEEDS_APART
        return self._patience > 0 and self._steps.left > 0
