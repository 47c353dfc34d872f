"""Scores one map under thousands of sets of walls at once. It is the quick form of `scoring.Score`."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from levelsmith.formats.pathery.par.fields import DistanceField, Flags, Numbers, PlaceGraph, packed
from levelsmith.formats.pathery.scoring import COLORS, Color, targets_of
from levelsmith.formats.pathery.tiles import FINISH, OTHER_END, TELEPORTS_IN
from levelsmith.generators.blockcode.dialect import Block


@dataclass(frozen=True)
class _Stage:
    """A color's way to one of its targets."""

    origins: Numbers
    targets: Numbers
    starts_nearest: bool
    """The runner sets out from the nearest origin: those are starts, or there is no choice."""
    ends_anywhere: bool
    """The next stage sets out from whichever copy of the target is reached, and only a walk shows which."""


class Course:
    """What is the same for a map under any walls."""

    def __init__(self, cells: bytes, width: int) -> None:
        self.layout = layout = PlaceGraph(cells, width)
        self.entrances = layout.places(TELEPORTS_IN)
        self.exits = {block: layout.places([OTHER_END[block]]) for block in TELEPORTS_IN if block in cells}
        self.runners = [
            (
                np.flatnonzero(np.isin(layout.blocks, color.barred)),
                self._stages(color, targets_of(color, cells)),
            )
            for color in COLORS
            if color.start in cells
        ]
        """For each color that has a start, the places that bar it and its stages."""

    def _stages(self, color: Color, targets: tuple[Block, ...]) -> list[_Stage]:
        stages = []
        for origin, target in pairwise((color.start, *targets)):
            origins, copies = self.layout.places([origin]), self.layout.places([target])
            starts_nearest = origin == color.start or len(origins) < 2
            stages.append(_Stage(origins, copies, starts_nearest, target != FINISH and len(copies) > 1))
        return stages


class WallBatch:
    """The scores of many sets of walls. Each lane is a column of flags, one for each cell."""

    def __init__(self, course: Course, walls: Flags, *, traced: bool = False) -> None:
        layout, lanes = course.layout, np.arange(walls.shape[1])
        bits = packed(walls)
        unwalled = ~np.concatenate([bits, np.zeros_like(bits[layout.ice])])
        self.steps = 0
        """The steps that the floods and walks took, as a measure of work."""
        trodden = np.zeros((len(unwalled) if traced else 0, len(lanes)), np.bool_)
        self.routes = trodden[: layout.size]
        """If it is traced, a column for each lane with the cells of its routes, even if blocked."""
        self.scores = np.zeros_like(lanes)
        moves = np.zeros_like(lanes)
        for barred, stages in course.runners:
            floor = unwalled.copy()
            floor[barred] = 0
            runners = _Runners(course, moves, trodden if traced else None)
            for stage in stages:
                lanes = runners.run(stage, DistanceField(layout, floor, stage.targets), lanes)
            self.steps += runners.steps
        if course.runners:
            self.scores[lanes] = moves[lanes]


class _Runners:
    """One color's runner in each lane. Unless they are traced, they take only the steps that matter."""

    def __init__(self, course: Course, moves: Numbers, trodden: Flags | None) -> None:
        self._course, self._moves, self._trodden = course, moves, trodden
        self._board = course.layout.board
        self._at = np.zeros_like(moves)
        self._left = np.zeros_like(moves)
        """Each runner's moves to its target."""
        self._live = np.ones((len(course.entrances), len(moves)), np.bool_)
        """Each cell of a teleport's entrance has a row, which says in which lanes it is not spent."""
        self._behind: Numbers = np.zeros(self._live.shape, np.uint8)
        """The least moves from each runner to each entrance, as far as the last stage's flood tells."""
        self.steps = 0

    def run(self, stage: _Stage, field: DistanceField, lanes: Numbers) -> Numbers:
        """Adds the moves of some lanes, and returns those that are not blocked."""
        if stage.starts_nearest:
            self._enter(field, stage.origins, lanes)
        else:
            copies = np.searchsorted(stage.origins, self._at[lanes])
            self._left[lanes] = field.moves(stage.origins)[copies, lanes]
        self.steps += field.unreached
        ahead, going = field.moves(self._course.entrances), lanes
        while len(going := going[self._left[going] < field.unreached]):
            going = self._advance(stage, field, going, ahead)
            self._behind[:] = 0
        self._behind = ahead
        return lanes[self._left[lanes] < field.unreached]

    def _enter(self, field: DistanceField, places: Numbers, lanes: Numbers) -> None:
        """Puts runners on the nearest of some places. Of equals, the first in reading order wins."""
        shift = len(self._board).bit_length()
        ranks = field.moves(places).take(lanes, axis=1).astype(np.int32) << shift
        ranks |= places.astype(np.int32)[:, None]
        nearest = ranks.min(axis=0, initial=field.unreached << shift)
        self._left[lanes], self._at[lanes] = nearest >> shift, nearest & (1 << shift) - 1

    def _advance(self, stage: _Stage, field: DistanceField, lanes: Numbers, ahead: Numbers) -> Numbers:
        """Takes runners to the target or through the first teleport on their way. Returns those that jump.

        `ahead` has the moves from each entrance to the target.
        """
        entrances, left = self._course.entrances, self._left[lanes]
        self._moves[lanes] += left
        # A runner can be on an entrance at one step only: when it is as far from the target as that is.
        due = left - ahead.take(lanes, axis=1)
        due *= self._live.take(lanes, axis=1) & (due >= self._behind.take(lanes, axis=1))
        steps = left if stage.ends_anywhere or self._trodden is not None else due.max(axis=0, initial=0)
        walking = np.flatnonzero(steps)
        if not len(walking):
            return lanes[:0]
        walkers, due, left = lanes[walking], due.take(walking, axis=1), left[walking]
        trail = field.walk(self._at[walkers], walkers, int(steps.max()))
        self.steps += len(trail)
        columns = np.arange(len(walkers))
        landings = np.where(trail[due, columns] == entrances[:, None], due, left)
        taken = np.minimum(landings.min(axis=0, initial=len(trail) - 1), left)
        self._at[walkers] = trail[taken, columns]
        if self._trodden is not None:
            self._trodden[trail * (np.arange(len(trail))[:, None] <= taken), walkers] = True
        jumping = np.flatnonzero((landings < left).any(axis=0))
        self._moves[walkers[jumping]] -= (left - taken)[jumping]
        self._jump(field, walkers[jumping])
        return np.asarray(walkers[jumping])

    def _jump(self, field: DistanceField, lanes: Numbers) -> None:
        """Sends runners from the entrances that they stand on to the exits, and spends those teleports."""
        landed = self._board[self._at[lanes]]
        for block, exits in self._course.exits.items():
            if len(jumpers := lanes[landed == block]):
                self._live[np.ix_(self._board[self._course.entrances] == block, jumpers)] = False
                self._enter(field, exits, jumpers)
