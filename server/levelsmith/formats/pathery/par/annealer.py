"""Anneals a population of chains of walls. In each round, each chain takes one of several moves, or none.

Every few rounds the worst chains give way to copies of good ones, so that the work goes where it pays.
Only integers and the four exact operations on floats decide anything, so every machine finds the same walls.
"""

from functools import cache
from math import log
from random import Random

import numpy as np

from levelsmith.formats.pathery.par.batch import Course, WallBatch
from levelsmith.formats.pathery.par.fields import LANES_IN_A_WORD, Flags, Numbers
from levelsmith.lint.context import CancelToken

_MOVES_A_CHAIN = 8
_ROUNDS_A_GENERATION = 4
"""Tracing the routes costs half a round, so they serve for this many."""
_FIRST_HEAT, _LAST_HEAT = 0.04, 0.008
"""The temperature, as a share of the highest score so far."""
_FIRST_HEAT_A_WALL = 0.25
"""With very few walls, a chain must start warm enough to give up this share of what one of them is worth."""
_NUDGES = 0.4
"""The share of moves that try to shift a wall to a cell beside it. The others put a wall on the route."""
_TURNOVER = 7
"""In a whole run, as many chains are replaced as this many populations have."""
_MOST_LOSERS = 0.1
"""The largest share that is replaced at once. With more, a short run would soon be copies of one chain."""
_PARENTS = 0.25
"""The share of the chains, from the best down, that may be copied."""
_KEPT_ROLLS = 16_384
_LUCK_LEVELS = 1024


class _Dice:
    """Rolls that are made once and handed out in stretches, because each round needs thousands."""

    def __init__(self, seed: int, lanes: int) -> None:
        self._random, self._lanes = Random(seed).random, lanes
        self._rolls = np.fromiter(iter(self._random, None), float, _KEPT_ROLLS + lanes)

    def shares(self) -> Numbers:
        first = int(self._random() * _KEPT_ROLLS)
        return self._rolls[first : first + self._lanes]

    def below(self, limits: Numbers | int) -> Numbers:
        return (self.shares() * limits).astype(np.intp)

    def luck(self) -> Numbers:
        """Returns Gumbel noise. The highest of some scores plus noise is a fair draw at that temperature."""
        return _luck_levels().take(self.below(_LUCK_LEVELS))


@cache
def _luck_levels() -> Numbers:
    # Rounding hides the last digit of a logarithm, in which machines differ.
    return np.array([round(-log(-log((level + 0.5) / _LUCK_LEVELS)), 3) for level in range(_LUCK_LEVELS)])


def _keep_freed_memory() -> None:
    """Stops glibc from giving back each round's arrays, which takes as long as the round itself.

    It keeps twice the size of the largest block that has been freed, as mallopt(3) says.
    """
    np.empty(8 << 20, np.uint8)


class _Routes:
    """The open cells of each chain's route, listed so that each lane can draw one of its chain's."""

    def __init__(self, cells: Flags, owners: Numbers) -> None:
        choices = cells.T.copy()
        choices[:, 0] = ~choices.any(axis=1)
        counts = choices.sum(axis=1)
        self._listed = np.flatnonzero(choices) % len(cells)
        self._firsts, self._counts = (counts.cumsum() - counts)[owners], counts[owners]

    def pick(self, dice: _Dice) -> Numbers:
        """Returns a cell for each lane, or the fence at 0 if its chain's route has none."""
        return np.asarray(self._listed.take(self._firsts + dice.below(self._counts)))


class Annealer:
    """The chains, each with a slot for every wall allowed. A slot holds a place, or the fence at 0 if unused.

    Their number is a multiple of 8, so that their moves fill whole words of lanes.
    """

    def __init__(self, course: Course, allowed: int, chains: int, seed: int) -> None:
        self._course = course
        self._chains = np.arange(chains)
        self._lanes = np.arange(chains * _MOVES_A_CHAIN)
        self._owners = self._lanes % chains
        """The chain whose move each lane tries."""
        self._dice = _Dice(seed, len(self._lanes))
        stride = course.layout.stride
        self._around = np.array([y * stride + x for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y])
        self._slots = np.zeros((chains, allowed), np.intp)
        self._scores = np.zeros(chains, np.intp)
        self._replaced = 0
        self.best_score, self.best_walls = 0, np.zeros(0, np.intp)
        self.scorings = 0

    def run(self, steps: int, cancel: CancelToken) -> None:
        """Cools the chains while the floods and walks take so many steps."""
        _keep_freed_memory()
        first_heat = max(_FIRST_HEAT, _FIRST_HEAT_A_WALL / max(self._slots.shape[1], 1))
        taken = 0
        while taken < steps:
            progress = taken / steps
            self._select(int(progress * _TURNOVER * len(self._chains)) - self._replaced)
            traced = self._trace()
            taken += traced.steps
            routes = _Routes(traced.routes[:, self._chains] & self._course.layout.open[:, None], self._owners)
            heat = 1 / (1 / first_heat + (1 / _LAST_HEAT - 1 / first_heat) * progress)
            for _ in range(_ROUNDS_A_GENERATION):
                cancel.check()
                taken += self._round(routes, heat * self.best_score)

    def _select(self, count: int) -> None:
        """Replaces so many of the worst chains by copies of good ones."""
        ranking = np.argsort(-self._scores, kind="stable")
        losers = ranking[::-1][: min(count, int(len(ranking) * _MOST_LOSERS))]
        parents = ranking[self._dice.below(int(len(ranking) * _PARENTS))[: len(losers)]]
        self._slots[losers] = self._slots[parents]
        self._replaced += count

    def _trace(self) -> WallBatch:
        """Scores the chains as they stand, with their routes."""
        spare_lanes = -len(self._chains) % LANES_IN_A_WORD
        batch = WallBatch(self._course, np.pad(self._walls(), ((0, 0), (0, spare_lanes))), traced=True)
        self._scores = batch.scores[self._chains]
        self.best_score = max(self.best_score, int(self._scores.max()))
        return batch

    def _round(self, routes: _Routes, temperature: float) -> int:
        walls, dice = self._walls(), self._dice
        slots = dice.below(self._slots.shape[1])
        removed = self._slots[self._owners, slots]
        built = self._destinations(removed, walls, routes)
        candidates = np.tile(walls, _MOVES_A_CHAIN)
        candidates[removed, self._lanes] = False
        candidates[built, self._lanes] = built > 0
        batch = WallBatch(self._course, candidates)
        self.scorings += len(self._lanes)
        if batch.scores.max() > self.best_score:
            best = batch.scores.argmax()
            self.best_score, self.best_walls = int(batch.scores[best]), np.flatnonzero(candidates[:, best])
        merits = np.where(batch.scores > 0, batch.scores + dice.luck() * temperature, -np.inf)
        winners = merits.reshape(_MOVES_A_CHAIN, -1).argmax(axis=0) * len(self._chains) + self._chains
        moved = merits[winners] > self._scores + dice.luck()[self._chains] * temperature
        winners = winners[moved]
        self._slots[moved, slots[winners]] = built[winners]
        self._scores[moved] = batch.scores[winners]
        return batch.steps

    def _destinations(self, removed: Numbers, walls: Flags, routes: _Routes) -> Numbers:
        """Returns where each lane builds the wall that it has removed, or 0 if a wall stands there."""
        dice, is_free = self._dice, self._course.layout.open[:, None] & ~walls
        beside = np.clip(removed + self._around.take(dice.below(len(self._around))), 0, len(walls) - 1)
        is_nudge = (dice.shares() < _NUDGES) & (removed > 0) & is_free[beside, self._owners]
        built = np.where(is_nudge, beside, routes.pick(dice))
        return np.asarray(built * is_free[built, self._owners])

    def _walls(self) -> Flags:
        """Returns flags with a row for each cell of the fenced board and a column for each chain."""
        walls = np.zeros((self._course.layout.size, len(self._chains)), np.bool_)
        walls[self._slots, self._chains[:, None]] = self._slots > 0
        return walls
