"""Anneals many chains of walls side by side. In each round, each chain takes one of several moves, or none.

Only integers and the four exact operations on floats decide anything, so every machine finds the same walls.
"""

from functools import cache
from math import log
from random import Random

import numpy as np

from levelsmith.formats.pathery.par.batch import Course, WallBatch
from levelsmith.formats.pathery.par.fields import LANES_IN_A_WORD, Flags, Numbers
from levelsmith.lint.context import CancelToken

_MOVES_A_CHAIN = LANES_IN_A_WORD
_FIRST_HEAT, _LAST_HEAT = 0.04, 0.008
"""The temperature, as a share of the highest score so far."""
_NUDGES = 0.2
"""The share of moves that shift a wall to a cell beside it. The others put a wall on the route."""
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


class Annealer:
    """The chains, as flags with a row for each cell of the fenced board and a column for each chain."""

    def __init__(self, course: Course, allowed: int, chains: int, seed: int) -> None:
        self._course, self._allowed = course, allowed
        self._chains = np.arange(chains)
        self._lanes = np.arange(chains * _MOVES_A_CHAIN)
        self._dice = _Dice(seed, len(self._lanes))
        size, stride = course.layout.size, course.layout.stride
        self._around = np.array([y * stride + x for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y])
        bare = WallBatch(course, np.zeros((size, LANES_IN_A_WORD), np.bool_))
        self._walls = np.zeros((size, chains), np.bool_)
        self._routes = bare.routes(np.zeros(chains, np.intp))
        self._scores = np.full(chains, bare.scores[0])
        self.best_score, self.best_walls = int(bare.scores[0]), np.zeros(0, np.intp)
        self.scorings = 0

    def run(self, steps: int, cancel: CancelToken) -> None:
        """Cools the chains while the floods take so many steps."""
        taken = 0
        while taken < steps:
            cancel.check()
            heat = 1 / (1 / _FIRST_HEAT + (1 / _LAST_HEAT - 1 / _FIRST_HEAT) * taken / steps)
            taken += self._round(heat * self.best_score)

    def _round(self, temperature: float) -> int:
        candidates = self._candidates()
        batch = WallBatch(self._course, candidates)
        self.scorings += len(self._lanes)
        if batch.scores.max() > self.best_score:
            best = batch.scores.argmax()
            self.best_score, self.best_walls = int(batch.scores[best]), np.flatnonzero(candidates[:, best])
        merits = np.where(batch.scores > 0, batch.scores + self._dice.luck() * temperature, -np.inf)
        winners = merits.reshape(-1, _MOVES_A_CHAIN).argmax(axis=1) + self._chains * _MOVES_A_CHAIN
        moved = merits[winners] > self._scores + self._dice.luck()[self._chains] * temperature
        winners = winners[moved]
        self._walls[:, moved] = candidates[:, winners]
        self._routes[:, moved] = batch.routes(winners)
        self._scores[moved] = batch.scores[winners]
        return batch.steps

    def _candidates(self) -> Flags:
        """Returns each chain's walls after each of its moves, with a column for each lane."""
        is_open, lanes, dice = self._course.layout.open, self._lanes, self._dice
        candidates = np.empty((len(is_open), len(lanes)), np.bool_)
        candidates.reshape(*self._walls.shape, _MOVES_A_CHAIN)[:] = self._walls[:, :, None]
        taken, built = self._pick(self._walls), self._pick(self._routes & is_open[:, None])
        beside = np.maximum(taken + self._around.take(dice.below(len(self._around))), 0)
        is_nudge = (dice.shares() < _NUDGES) & (taken > 0) & is_open.take(beside, mode="clip")
        has_spare = np.repeat(self._walls.sum(axis=0) < self._allowed, _MOVES_A_CHAIN)
        candidates[np.where(has_spare & ~is_nudge, 0, taken), lanes] = False
        candidates[np.where(is_nudge, beside, built), lanes] = True
        candidates[0] = False
        return candidates

    def _pick(self, cells: Flags) -> Numbers:
        """Returns for each lane one of its chain's cells, or the fence at 0 if that chain has none."""
        choices = cells.T.copy()
        choices[:, 0] = ~choices.any(axis=1)
        counts = choices.sum(axis=1)
        firsts = np.repeat(counts.cumsum() - counts, _MOVES_A_CHAIN)
        listed = np.flatnonzero(choices) % len(cells)
        return np.asarray(listed.take(firsts + self._dice.below(np.repeat(counts, _MOVES_A_CHAIN))))
