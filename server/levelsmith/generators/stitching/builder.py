"""Makes a level of rooms that can be finished: it stitches, tests, repairs and starts afresh.

A seed's rolls come in this order, which must never change. For each attempt: those of `Stitcher.stitch`; the
entrance and the exit, if both rooms have a foothold; then one for each tile that repair removes; then
those of `Builder.finish`.
"""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from random import Random
from typing import Generic

from levelsmith.generators.dice import pick
from levelsmith.generators.stitching.room_grid import Roll
from levelsmith.generators.stitching.stitcher import OwnTemplate, Stitched, Stitcher
from levelsmith.lint.context import CancelToken
from levelsmith.play.effort import STEPS_A_STATE, Effort
from levelsmith.play.games import rules_of
from levelsmith.play.judge import Verdict, judge, judge_together
from levelsmith.play.map import Map
from levelsmith.play.movement import Movement
from levelsmith.tilemap.bitboard import LARGEST_FLOOD
from levelsmith.tilemap.board import SOLID, Board

_CELLS_IN_A_BATCH = 330_000
_FIRST_BATCH = 8
"""Batches double from this size, so that a sample can stop early where each seed is much work."""
_MOST_WORK_IN_A_BATCH = 10_000
_CELLS_A_STEP = 14

# These decide when a seed gives up, so they are as fixed as the order of the rolls.
_MOST_WORK = 5_000_000
"""One seed tests at most this many cells: all the usual tries and restarts, up to 16x16 rooms of 10x8."""
_WORK_FOR_A_ROOM = 4
_LEAST_WORK = 1000


@dataclass(frozen=True)
class Repair:
    tiles: int = 3
    """The tiles that each try removes."""
    tries: int = 10
    restarts: int = 20


@dataclass(frozen=True, slots=True)
class Attempt(Generic[OwnTemplate]):
    stitched: Stitched[OwnTemplate]
    doors: tuple[int, int] | None
    """The places of the entrance and the exit, or None if either's room has no foothold."""
    verdict: Verdict
    """The verdict on the way from door to door or, once `is_judged`, on all that the game asks."""
    removed: Sequence[int] = ()
    is_crossed: bool = False
    """Whether there is a way to the exit."""
    placed: Mapping[int, str] = field(default_factory=dict)
    """The tiles that were added after repair. `board` does not show them."""
    fails: bool = False
    """Whether it has a way to its exit, but falls short of something else that its game asks."""
    is_judged: bool = False

    @property
    def board(self) -> Board:
        """The board after repair."""
        return self.verdict.map.board


@dataclass(frozen=True, slots=True)
class Plan(Generic[OwnTemplate]):
    seed: int
    first: Attempt[OwnTemplate]
    """The level as the dice first made it, before any repair."""
    last: Attempt[OwnTemplate]
    restarts: int
    trials: int
    """How often a map was tested."""
    work: float
    """What all its attempts took, in states."""


_Work = Generator[Verdict, None, Plan[OwnTemplate]]
"""The making of one seed's level. It pauses before each test, so that many maps are tested together."""


class Builder(Generic[OwnTemplate]):
    """A game that asks more of a level overrides `footholds`, `has_detour` and `finish`."""

    def __init__(self, stitcher: Stitcher[OwnTemplate], movement: Movement, repair: Repair) -> None:
        self.stitcher = stitcher
        self.movement = movement
        self.repair = repair
        rooms = stitcher.rooms
        self._trial_cost = max(rooms.cell_count + _WORK_FOR_A_ROOM * rooms.across * rooms.down, _LEAST_WORK)
        self.most_trials = max(_MOST_WORK // self._trial_cost, 1)
        """A seed gives up after this many, whatever tries and restarts are left."""

    def plans(self, seeds: Iterable[int], cancel: CancelToken) -> Iterator[Plan[OwnTemplate]]:
        """Yield plans in order. A seed's plan does not depend on the seeds around it."""
        remaining, cells, effort = iter(seeds), self.stitcher.rooms.cell_count, Effort(cancel=cancel)
        most = _CELLS_IN_A_BATCH // max(cells, _LEAST_WORK) if cells <= LARGEST_FLOOD else 1
        at_once = min(_FIRST_BATCH, most)
        while batch := list(islice(remaining, at_once)):
            plans = self._together([self._work(seed, effort) for seed in batch], cancel)
            yield from plans
            is_light = sum(plan.work for plan in plans) < _MOST_WORK_IN_A_BATCH
            at_once = min(2 * at_once, most) if is_light else max(at_once // 2, 1)

    def spellings(self, attempt: Attempt[OwnTemplate]) -> list[str]:
        """Return the spellings of an attempt's cells after repair, in reading order."""
        spellings, board = self.stitcher.spellings(attempt.stitched), attempt.stitched.board
        changes = dict.fromkeys(attempt.removed, self.stitcher.palette.empty) | dict(attempt.placed)
        for (x, y), spelling in zip(map(board.cell, changes), changes.values(), strict=True):
            spellings[y * board.width + x] = spelling
        return spellings

    def rows(self, attempt: Attempt[OwnTemplate]) -> list[list[str]]:
        spellings, width = self.spellings(attempt), attempt.stitched.board.width
        return [spellings[first : first + width] for first in range(0, len(spellings), width)]

    def footholds(self, stitched: Stitched[OwnTemplate], room: int) -> list[int]:
        """Return the places of a room where a door may go, in reading order."""
        return self.stitcher.footholds(stitched, room, self.movement)

    def has_detour(self, attempt: Attempt[OwnTemplate]) -> bool:
        """Say whether there is a way to the exit that plain movement does not find."""
        return False

    def finish(self, attempt: Attempt[OwnTemplate], roll: Roll) -> Attempt[OwnTemplate]:
        """Complete an attempt that has a way to its exit, and say whether it `fails` all the same."""
        return attempt

    def _together(self, works: list[_Work[OwnTemplate]], cancel: CancelToken) -> list[Plan[OwnTemplate]]:
        done: dict[_Work[OwnTemplate], Plan[OwnTemplate]] = {}
        waiting = works
        while waiting:
            cancel.check()
            trials = {}
            for work in waiting:
                try:
                    trials[work] = next(work)
                except StopIteration as finished:
                    done[work] = finished.value
            judge_together(list(trials.values()))
            waiting = list(trials)
        return [done[work] for work in works]

    def _work(self, seed: int, effort: Effort) -> _Work[OwnTemplate]:
        roll = Random(seed).random
        first, restarts, trials, searched = None, 0, 0, 0.0
        while True:
            stitched = self.stitcher.stitch(roll)
            doors = self._roll_doors(stitched, roll)
            repairs = islice(self._repairs(stitched, roll), self.most_trials - trials - 1) if doors else ()
            for removed in chain([()], repairs):
                verdict = self._crossing(stitched.board, doors or (), removed, effort)
                yield verdict
                last = Attempt(stitched, doors, verdict, removed, is_crossed=verdict.can_win is not False)
                if doors and not last.is_crossed and self.has_detour(last):
                    last = replace(last, is_crossed=True)
                first = first or last
                trials += 1
                searched += verdict.work
                if last.is_crossed:
                    last = self.finish(last, roll)
                    searched += (
                        last.verdict.work + (last.verdict is not verdict) * self._trial_cost / STEPS_A_STATE
                    )
                    break
            is_sound = last.is_crossed and not last.fails
            if is_sound or restarts == self.repair.restarts or trials == self.most_trials:
                work = searched + trials * self._trial_cost / _CELLS_A_STEP / STEPS_A_STATE
                return Plan(seed, first or last, last, restarts, trials, work)
            restarts += 1

    def _crossing(
        self, board: Board, doors: Sequence[int], removed: Sequence[int], effort: Effort
    ) -> Verdict:
        if removed:
            cells = bytearray(board.cells)
            for place in removed:
                cells[place] = 0
            board = board._replace(cells=cells)
        return judge(rules_of(Map(board, doors[:1], doors[1:]), self.movement), effort=effort)

    def _roll_doors(self, stitched: Stitched[OwnTemplate], roll: Roll) -> tuple[int, int] | None:
        entrances = self.footholds(stitched, stitched.route[0])
        exits = self.footholds(stitched, stitched.route[-1])
        if not entrances or not exits:
            return None
        entrance = entrances[pick(roll(), len(entrances))]
        if len(stitched.route) == 1 and len(exits) > 1:
            exits.remove(entrance)
        return entrance, exits[pick(roll(), len(exits))]

    def _repairs(self, stitched: Stitched[OwnTemplate], roll: Roll) -> Iterator[tuple[int, ...]]:
        """Yield all that has been removed after each try, until the tries or the solid tiles run out."""
        cells = stitched.board.cells
        solid = [place for place in dict.fromkeys(self._seams(stitched.route)) if cells[place] & SOLID]
        removed: tuple[int, ...] = ()
        for _ in range(self.repair.tries):
            if not (number := min(self.repair.tiles, len(solid))):
                return
            removed += tuple(solid.pop(pick(roll(), len(solid))) for _ in range(number))
            yield removed

    def _seams(self, route: Sequence[int]) -> Iterator[int]:
        """Yield both sides of each edge that the route crosses."""
        for room, following in pairwise(route):
            edge = self.stitcher.rooms.edge_towards(room, following)
            yield from self.stitcher.places(room, edge)
            yield from self.stitcher.places(following, edge.opposite)
