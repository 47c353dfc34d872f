"""The builder makes a level of rooms that can be finished: it stitches, tests, repairs and starts afresh.

A seed's rolls come in this order, which must never change. For each attempt: those of `Stitcher.stitch`; the
entrance and the exit, if both rooms have a foothold; then one for each tile that repair removes; then
those of `Builder.finish`.
"""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from random import Random
from typing import Generic

from levelsmith.generators.dice import pick
from levelsmith.generators.stitching.room_grid import Roll
from levelsmith.generators.stitching.stitcher import OwnTemplate, Stitched, Stitcher
from levelsmith.play.flood import LARGEST_FLOOD, Crossing, MoveCounter, fewest_moves
from levelsmith.play.movement import Movement
from levelsmith.play.proof import Proof
from levelsmith.tilemap.board import SOLID, Board

_CELLS_IN_A_BATCH = 330_000
_MOST_IN_A_BATCH = 256
_MOST_IN_A_SAMPLED_BATCH = 25
"""A batch of a sample is so short that an editor's next keystroke soon stops the run."""
_MOST_IN_A_JUDGED_BATCH = 4
"""Where attempts are judged, floods are a small part of the work, and a proof takes much memory."""
_SAMPLE_BUDGET = 64_000_000
"""A sample floods at most this many cells: every try and restart of 200 hopeless levels of the usual size."""
_SEARCH_COST = 30

# These decide when a seed gives up, so they are as fixed as the order of the rolls.
_MOST_WORK = 5_000_000
"""One seed tests at most this many cells: all the usual tries and restarts, up to 16x16 rooms of 10x8."""
_WORK_FOR_A_ROOM = 4
_LEAST_WORK = 1000


@dataclass(frozen=True)
class Repair:
    tiles: int = 3
    """Each try removes this many tiles."""
    tries: int = 10
    restarts: int = 20


@dataclass(frozen=True, slots=True)
class Attempt(Generic[OwnTemplate]):
    stitched: Stitched[OwnTemplate]
    doors: tuple[int, int] | None
    """These are the places of the entrance and the exit, or None if either's room has no foothold."""
    moves: int | None = None
    """The exit is this many moves from the entrance, or None if there is no way."""
    removed: Sequence[int] = ()
    placed: Mapping[int, str] = field(default_factory=dict)
    """These tiles were added after repair. `board` does not show them."""
    fails: bool = False
    """The level has a way to its exit, but falls short of something else that its game asks."""
    proof: Proof | None = None
    """This is what `Builder.finish` has learnt of the level, kept so that nothing is searched twice."""

    @property
    def board(self) -> Board:
        """This is the board after repair."""
        cells = bytearray(self.stitched.board.cells)
        for place in self.removed:
            cells[place] = 0
        return self.stitched.board._replace(cells=cells)


@dataclass(frozen=True, slots=True)
class Plan(Generic[OwnTemplate]):
    seed: int
    first: Attempt[OwnTemplate]
    """This is the level as the dice first made it, before any repair."""
    last: Attempt[OwnTemplate]
    restarts: int
    trials: int
    """A map was tested this often, which measures the work that the seed took."""


_Work = Generator[Crossing, int | None, Plan[OwnTemplate]]
"""This makes one seed's level. It pauses at each test, so that many seeds' maps can be tested together."""


class Builder(Generic[OwnTemplate]):
    """A game that asks more of a level overrides `footholds`, `detour` and `finish`."""

    restart_cost = 0
    """To finish one attempt costs as much as this many trials."""

    def __init__(
        self,
        stitcher: Stitcher[OwnTemplate],
        movement: Movement,
        repair: Repair,
        count_moves: MoveCounter = fewest_moves,
    ) -> None:
        self.stitcher = stitcher
        self.movement = movement
        self.repair = repair
        self._count_moves = count_moves
        rooms = stitcher.rooms
        self.trial_cost = max(rooms.cell_count + _WORK_FOR_A_ROOM * rooms.across * rooms.down, _LEAST_WORK)
        self.most_trials = max(_MOST_WORK // self.trial_cost, 1)
        """A seed gives up after this many, whatever tries and restarts are left."""

    def plans(self, seeds: Iterable[int], at_once: int = _MOST_IN_A_BATCH) -> Iterator[Plan[OwnTemplate]]:
        """Yields plans in order. A seed's plan does not depend on the seeds around it."""
        remaining, cells = iter(seeds), self.stitcher.rooms.cell_count
        at_once = min(at_once, _MOST_IN_A_JUDGED_BATCH) if self.restart_cost else at_once
        at_once = min(at_once, _CELLS_IN_A_BATCH // cells) if cells <= LARGEST_FLOOD else 1
        while batch := list(islice(remaining, at_once)):
            yield from self._together([self._work(seed) for seed in batch])

    def affordable_plans(self, seeds: Iterable[int], *, at_any_cost: bool) -> Iterator[Plan[OwnTemplate]]:
        """Yields the plans of as many seeds as a sample's budget allows, and always of the first."""
        cost = self.trial_cost * (1 if self.stitcher.rooms.cell_count <= LARGEST_FLOOD else _SEARCH_COST)
        worst = min(self.most_trials, (self.repair.tries + 1) * (self.repair.restarts + 1)) * cost
        worst += (self.repair.restarts + 1) * self.restart_cost * self.trial_cost
        # A batch runs to its end, so a hopeless one must not take much of the budget.
        at_once = max(min(_MOST_IN_A_SAMPLED_BATCH, _SAMPLE_BUDGET // (8 * worst)), 1)
        spent = 0
        for plan in self.plans(
            seeds if at_any_cost else islice(seeds, max(_SAMPLE_BUDGET // cost, 1)), at_once
        ):
            yield plan
            spent += plan.trials * cost + (plan.restarts + 1) * self.restart_cost * self.trial_cost
            if spent > _SAMPLE_BUDGET and not at_any_cost:
                return

    def rows(self, attempt: Attempt[OwnTemplate]) -> list[list[str]]:
        """Returns the spellings of an attempt's cells, after repair."""
        spellings, board = self.stitcher.spellings(attempt.stitched), attempt.stitched.board
        rows = [spellings[first : first + board.width] for first in range(0, len(spellings), board.width)]
        for x, y in map(board.cell, attempt.removed):
            rows[y][x] = self.stitcher.palette.empty
        for (x, y), spelling in zip(map(board.cell, attempt.placed), attempt.placed.values(), strict=True):
            rows[y][x] = spelling
        return rows

    def footholds(self, stitched: Stitched[OwnTemplate], room: int) -> list[int]:
        """Returns the places of a room where a door may go, in reading order."""
        return self.stitcher.footholds(stitched, room, self.movement)

    def detour(self, attempt: Attempt[OwnTemplate]) -> int | None:
        """Returns the moves of a way to the exit that plain movement does not find, if there is one."""
        return None

    def finish(self, attempt: Attempt[OwnTemplate], roll: Roll) -> Attempt[OwnTemplate]:
        """Completes an attempt that has a way to its exit, and says whether it `fails` all the same."""
        return attempt

    def _together(self, works: list[_Work[OwnTemplate]]) -> list[Plan[OwnTemplate]]:
        done: dict[_Work[OwnTemplate], Plan[OwnTemplate]] = {}
        answers: dict[_Work[OwnTemplate], int | None] = dict.fromkeys(works)
        while True:
            trials = {}
            for work, answer in answers.items():
                try:
                    trials[work] = work.send(answer)
                except StopIteration as finished:
                    done[work] = finished.value
            if not trials:
                return [done[work] for work in works]
            answers = dict(zip(trials, self._count_moves(list(trials.values()), self.movement), strict=True))

    def _work(self, seed: int) -> _Work[OwnTemplate]:
        roll = Random(seed).random
        first, restarts, trials = None, 0, 0
        while True:
            stitched = self.stitcher.stitch(roll)
            doors = self._roll_doors(stitched, roll)
            moves = (yield Crossing(stitched.board, doors[:1], doors[1:])) if doors else None
            if doors and moves is None:
                moves = self.detour(Attempt(stitched, doors))
            last = Attempt(stitched, doors, moves)
            first = first or last
            trials += 1
            if doors and moves is None:
                for removed in islice(self._repairs(stitched, roll), self.most_trials - trials):
                    repaired = Attempt(stitched, doors, None, removed)
                    if (moves := (yield Crossing(repaired.board, doors[:1], doors[1:]))) is None:
                        moves = self.detour(repaired)
                    last = Attempt(stitched, doors, moves, removed)
                    trials += 1
                    if moves is not None:
                        break
            if moves is not None:
                last = self.finish(last, roll)
            is_sound = moves is not None and not last.fails
            if is_sound or restarts == self.repair.restarts or trials == self.most_trials:
                return Plan(seed, first, last, restarts, trials)
            restarts += 1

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
        """Yields all that has been removed after each try, until the tries or the solid tiles run out."""
        cells = stitched.board.cells
        solid = [place for place in dict.fromkeys(self._seams(stitched.route)) if cells[place] & SOLID]
        removed: tuple[int, ...] = ()
        for _ in range(self.repair.tries):
            if not (number := min(self.repair.tiles, len(solid))):
                return
            removed += tuple(solid.pop(pick(roll(), len(solid))) for _ in range(number))
            yield removed

    def _seams(self, route: Sequence[int]) -> Iterator[int]:
        """Yields both sides of each edge that the route crosses."""
        for room, following in pairwise(route):
            edge = self.stitcher.rooms.edge_towards(room, following)
            yield from self.stitcher.places(room, edge)
            yield from self.stitcher.places(following, edge.opposite)
