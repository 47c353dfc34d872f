"""Numbers each `Progress` that a flood meets, so that a swarm can carry it and look up what it means."""

from collections.abc import Callable, Hashable

import numpy as np

from levelsmith.play.effort import Budget
from levelsmith.play.physics.frame import HELD, ON_GROUND
from levelsmith.play.physics.motion import BITS, CELL, Motion
from levelsmith.play.physics.rules import Box, PhysicsRules, Progress
from levelsmith.play.physics.swarm import (
    FIELDS,
    FOOTING,
    JUMP_KEY,
    VY,
    Flags,
    Numbers,
    Swarm,
    Terrains,
    X,
    Y,
)

STAGE = FIELDS
"""The row of a swarm that has the number of each body's progress."""
LAYER, RANK, MOTION, OFFSET, IS_BUSY, IS_WON = range(6)
"""The facts of a stage. Bodies of one layer may be merged. A busy stage changes even away from any mark."""
_SPAN = 16
"""A box overlaps fewer cells than this each way."""
_REFUSED = -1
_CELLS_A_STATE = 2_000


class Stages:
    def __init__(self, rules: PhysicsRules, layer_of: Callable[[Progress], Hashable], budget: Budget) -> None:
        self._rules, self._layer_of, self._budget = rules, layer_of, budget
        self.terrains = Terrains(rules.terrain(Progress()))
        self.progress: list[Progress] = []
        self.facts = np.zeros((IS_WON + 1, 8), np.int64)
        self._numbers: dict[Progress, int] = {}
        self._layers: dict[Hashable, int] = {}
        self.motions: list[Motion] = []
        self._outcomes: dict[int, tuple[int, int, int, int]] = {}
        self._is_near = self._near_marks()

    def number(self, progress: Progress) -> int:
        if progress not in self._numbers:
            number = self._numbers[progress] = len(self.progress)
            self.progress.append(progress)
            if number == self.facts.shape[1]:
                self.facts = np.hstack([self.facts, self.facts])
            if (motion := self._rules.motion(progress)) not in self.motions:
                self.motions.append(motion)
            self._budget.spend(1 + len(self._is_near) / _CELLS_A_STATE)
            self.facts[:, number] = (
                self._layers.setdefault((progress.won, self._layer_of(progress)), len(self._layers)),
                progress.collected.bit_count(),
                self.motions.index(motion),
                self.terrains.offset(self._rules.terrain(progress)),
                bool(progress.trodden or progress.touched or progress.has_teleported),
                progress.won,
            )
        return self._numbers[progress]

    def meet(self, swarm: Swarm, is_alive: Flags) -> Numbers:
        """Do what `PhysicsRules.meet` says to each body. Return those that it has thrown or led on."""
        bodies, motion = swarm.bodies, self.motions[0]
        left, top = bodies[X] >> BITS, bodies[Y] >> BITS
        corners = left * self.terrains.stride + top
        is_near = self._is_near.take(corners, mode="clip")
        if self.facts[IS_BUSY].any():
            is_near |= self.facts[IS_BUSY, bodies[STAGE]] != 0
        near: Numbers = (is_near & is_alive).nonzero()[0]
        if not len(near):
            return near
        across = (bodies[X, near] + motion.width - 1 >> BITS) - left[near] + 1
        down = (bodies[Y, near] + motion.height - 1 >> BITS) - top[near] + 1
        before = bodies[STAGE, near]
        codes = ((before * len(self._is_near) + corners[near]) * _SPAN + across) * _SPAN + down
        codes, which = np.unique(2 * codes + (bodies[FOOTING, near] == ON_GROUND), return_inverse=True)
        outcomes = np.array([self._outcomes.get(code) or self._outcome(code) for code in codes.tolist()])
        stage, throw, to_x, to_y = outcomes[which].T

        is_refused = stage == _REFUSED
        is_alive[near[is_refused]] = False
        bodies[STAGE, near] = np.where(is_refused, before, stage)
        swarm.offsets[near] = self.facts[OFFSET, bodies[STAGE, near]]
        if throw.any():
            thrown = near[throw != 0]
            jump_key = np.minimum(bodies[JUMP_KEY, thrown], HELD)
            bodies[VY:FIELDS, thrown] = 0
            bodies[VY, thrown], bodies[JUMP_KEY, thrown] = -throw[throw != 0], jump_key
        if to_x.any():
            sent = near[to_x != 0]
            bodies[:FIELDS, sent] = 0
            bodies[X, sent], bodies[Y, sent] = to_x[to_x != 0], to_y[to_x != 0]
        changed: Numbers = near[(stage != before) & ~is_refused]
        return changed

    def _outcome(self, code: int) -> tuple[int, int, int, int]:
        """Return the stage after a meeting, the speed of a throw, and where a teleport puts the body."""
        rest, is_on_ground = divmod(code, 2)
        rest, down = divmod(rest, _SPAN)
        rest, across = divmod(rest, _SPAN)
        stage, corner = divmod(rest, len(self._is_near))
        meeting = self._rules.meet(self.progress[stage], Box(corner, across, down), bool(is_on_ground))
        outcome = _REFUSED, 0, 0, 0
        if meeting:
            x, y = meeting.arrival[:2] if meeting.arrival else (0, 0)
            outcome = self.number(meeting.progress), meeting.throw, x, y
        self._budget.spend(0.25)
        self._outcomes[code] = outcome
        return outcome

    def _near_marks(self) -> Flags:
        """Return the places in which the corner of a body may be that overlaps a mark, or stands on one."""
        motion, board = self._rules.motion(Progress()), self._rules.map.board
        marks, is_near = np.array([*self._rules.marks], np.int64), np.zeros(len(board.cells), np.bool_)
        for across in range(motion.width // CELL + 2):
            for down in range(motion.height // CELL + 2):
                is_near[np.maximum(marks - across * board.stride - down, 0)] = True
        return is_near
