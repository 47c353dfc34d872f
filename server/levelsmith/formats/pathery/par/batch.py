"""Scores one map under thousands of sets of walls at once. It is the quick form of `scoring.Score`."""

from dataclasses import dataclass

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
                self._legs(color, targets_of(color, cells)),
            )
            for color in COLORS
            if color.start in cells
        ]
        """For each color that has a start, the places that bar it and its stages."""

    def _legs(self, color: Color, targets: tuple[Block, ...]) -> list[_Stage]:
        places = [self.layout.places([block]) for block in (color.start, *targets)]
        return [
            _Stage(origins, copies, target != FINISH and len(copies) > 1)
            for origins, copies, target in zip(places, places[1:], targets, strict=False)
        ]


class WallBatch:
    """The scores of many sets of walls. Each lane is a column of flags, one for each cell."""

    def __init__(self, course: Course, walls: Flags) -> None:
        self._course, self._shape = course, walls.shape
        layout, lanes = course.layout, np.arange(walls.shape[1])
        unwalled = ~np.pad(packed(walls), ((0, len(layout.ice)), (0, 0)))
        self._runs = []
        for barred, legs in course.runners:
            floor = unwalled.copy()
            floor[barred] = 0
            self._runs.append([(leg, DistanceField(layout, floor, leg.targets)) for leg in legs])
        self.steps = sum(field.unreached for run in self._runs for _, field in run)
        """The steps that the floods took, as a measure of work."""
        self.scores = np.zeros_like(lanes)
        moves = np.zeros_like(lanes)
        for run in self._runs:
            lanes = _Runners(course, moves, None).run(run, lanes)
        self.scores[lanes] = moves[lanes]

    def routes(self, lanes: Numbers) -> Flags:
        """Returns a column for each of some lanes, with the cells of its routes, even if blocked."""
        trodden = np.zeros(self._shape, np.bool_)
        for run in self._runs:
            _Runners(self._course, np.zeros_like(self.scores), trodden).run(run, lanes)
        return trodden[:, lanes]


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

    def run(self, legs: list[tuple[_Stage, DistanceField]], lanes: Numbers) -> Numbers:
        """Adds the moves of some lanes, and returns those that are not blocked."""
        for number, (leg, field) in enumerate(legs):
            if number == 0:
                self._enter(field, leg.origins, lanes)
            elif len(lanes):
                copy = np.searchsorted(leg.origins, self._at[lanes]) if len(leg.origins) > 1 else 0
                self._left[lanes] = field.moves(leg.origins)[copy, lanes]
            going, entrances = lanes, field.moves(self._course.entrances)
            while len(going := going[self._left[going] < field.unreached]):
                going = self._advance(leg, field, going, entrances)
            lanes = lanes[self._left[lanes] < field.unreached]
        return lanes

    def _enter(self, field: DistanceField, places: Numbers, lanes: Numbers) -> None:
        """Puts runners on the nearest of some places. Of equals, the first in reading order wins."""
        size = len(self._board)
        ranks = field.moves(places).take(lanes, axis=1).astype(np.intp) * size + places[:, None]
        nearest = ranks.min(axis=0, initial=field.unreached * size)
        self._left[lanes], self._at[lanes] = np.divmod(nearest, size)

    def _advance(self, leg: _Stage, field: DistanceField, lanes: Numbers, entrances: Numbers) -> Numbers:
        """Takes runners to the target or through the first teleport on their way. Returns those that jump."""
        course, left = self._course, self._left[lanes]
        self._moves[lanes] += left
        if self._trodden is None and not leg.ends_anywhere:
            nearest = np.where(self._live, entrances, field.unreached).min(axis=0, initial=field.unreached)
            steps = left - nearest[lanes]
        else:
            steps = left
        walkers, origins = lanes[steps > 0], self._at[lanes[steps > 0]]
        self._at[lanes] = leg.targets[0]
        if not len(walkers):
            return lanes[:0]
        field.stop_at(course.entrances, self._live)
        ends = field.walk(origins, walkers, int(steps.max()), self._trodden)
        if leg.ends_anywhere:
            self._at[walkers] = ends
        jumpers = [walkers[:0]]
        for block, exits in course.exits.items():
            landed = np.flatnonzero(self._board[ends] == block)
            rows = np.searchsorted(course.entrances, ends[landed])
            is_live = self._live[rows, walkers[landed]]
            if len(jumping := walkers[landed[is_live]]):
                self._moves[jumping] -= entrances[rows[is_live], jumping]
                self._live[np.ix_(self._board[course.entrances] == block, jumping)] = False
                self._enter(field, exits, jumping)
                jumpers.append(jumping)
        return np.concatenate(jumpers)
