"""The search of any game with boxes, in which the floor that the player can walk to is one place."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.mechanics import SIGNAL_KINDS
from levelsmith.play.quick.tile_search import TileSearch
from levelsmith.play.quick.warehouse import Warehouse, free_cells
from levelsmith.play.rules import Move, Step
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileRules, TileState, TileStep
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import Board

_CELLS_A_STATE = 2_000
_STEPS_A_TRY = 2
_WALKS_A_STATE = 2
"""A whole walk counts as one state, so a state for each of its steps counts for less."""


class _Visit(NamedTuple):
    step: TileStep
    before: "tuple[_Visit, int, Move] | None"
    """The player came from this visit, by walking to this place and making this move."""


class PushSearch(TileSearch):
    mechanics = SIGNAL_KINDS | {
        "boxes",
        "gifts",
        "gates",
        "doors",
        "teleports",
        "doorways",
        "one_ways",
        "ice",
    }
    state_cost = 1 / _WALKS_A_STATE

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return not rules.has_gravity and bool(rules.map.mechanics.boxes or rules.map.targets is not None)

    def can_win(self, states: Sequence[TileState]) -> bool:
        if any(state.won for state in states):
            return True
        if tuple(states) not in self._tours:
            self._tours[tuple(states)] = self._tour(states)
        return self._tours[tuple(states)] is not None

    def solve(self, states: Sequence[TileState], *, best: bool = True) -> Tour[TileState]:
        return self._tours.get(tuple(states)) or Tour(next(state for state in states if state.won), [])

    def soft_lock(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        way = self.way_to_a_loss(states, lambda state: [step.state for step in self.rules.moves(state)])
        return self.tour_through(way) if way else None

    def can_win_after(self, state: TileState, after: TileState) -> bool:
        is_undone = any(step.state == state for step in self.rules.moves(after))
        return is_undone or self.can_win([after])

    @cached_property
    def _tours(self) -> dict[tuple[TileState, ...], Tour[TileState] | None]:
        return {}

    @cached_property
    def _free(self) -> int:
        return free_cells(self.map.board)

    @cached_property
    def _plain(self) -> int:
        """The floor on which nothing happens."""
        map, mechanics = self.map, self.map.mechanics
        return self._free & ~bitboard.of(
            [*mechanics.obstacles, *mechanics.gifts, *map.items, *(map.goals or ())]
        )

    @cached_property
    def _warehouse(self) -> Warehouse:
        return Warehouse(self.map)

    def _tour(self, starts: Sequence[TileState]) -> Tour[TileState] | None:
        """Return a winning play with the fewest pushes, or None if there is none."""
        for visit, _ in self._visits(starts):
            if visit.step.state.won:
                moves: list[Move] = []
                while visit.before:
                    visit, place, move = visit.before
                    state = visit.step.state
                    moves[:0] = [*walk(self.rules, self._plain & ~state.boxes, state.place, place), move]
                return Tour(visit.step.state, moves)
        return None

    def explore(self, states: Sequence[TileState]) -> Iterator[Iterable[int]]:
        """Yield, a few at a time, all the places that any play passes through."""
        shown = 0
        for visit, region in self._visits(states):
            yield [*visit.step.path, *bitboard.members(region & ~shown)]
            shown |= region

    def _visits(self, starts: Sequence[TileState]) -> Iterator[tuple[_Visit, int]]:
        """Yield each visit in order of pushes, with the new floor that it gives the player.

        A push is made only when its turn comes, so that memory holds only the states that were counted.
        """
        board, cost = self.map.board, position_cost(self.map.board)
        seen: dict[tuple[int, int], int] = {}
        arrivals: Iterable[_Visit] = [_Visit(Step("", start, ()), None) for start in starts]
        while True:
            layer = []
            for arrival in arrivals:
                waiting = [arrival]
                while waiting:
                    visit = waiting.pop()
                    place, collected, won, boxes = visit.step.state
                    known = seen.get((collected, boxes), 0)
                    if won or known >> place & 1 or (self.map.targets and self._warehouse.is_jammed(boxes)):
                        yield visit, 0
                        continue
                    floor = self._plain & ~boxes
                    region = bitboard.flood(1 << place, floor if floor >> place & 1 else 0, board.stride)
                    yield visit, region
                    self.budget.spend(cost)
                    seen[collected, boxes] = known | region if known else region
                    layer.append((visit, region))
                    waiting += self._onwards(visit, region, self._free & ~region & ~boxes)
            if not layer:
                return
            arrivals = (
                each for at, region in layer for each in self._onwards(at, region, at.step.state.boxes)
            )

    def _onwards(self, visit: _Visit, region: int, into: int) -> Iterator[_Visit]:
        """Yield what comes of each step from a region into some places beside it."""
        _, collected, _, boxes = visit.step.state
        for move, offset in self.rules.offsets.items():
            for place in bitboard.members(region & bitboard.shifted(into, -offset)):
                self.budget.spend_steps(_STEPS_A_TRY)
                if step := self.rules.step(TileState(place, collected, False, boxes), move):
                    yield _Visit(step, (visit, place, move))


def position_cost(board: Board) -> float:
    """A state of a large map takes more time and memory, so it counts as several."""
    return math.pow(max(len(board.cells) / _CELLS_A_STATE, 1), 1.5)


def walk(rules: TileRules, floor: int, start: int, end: int) -> list[Move]:
    """Return the fewest steps from one place to another, which a bitboard of floor must join."""
    onwards: dict[int, tuple[Move, int] | None] = {end: None}
    queue = deque([end])
    while start not in onwards:
        here = queue.popleft()
        for move, offset in rules.offsets.items():
            if (before := here - offset) not in onwards and floor >> before & 1:
                onwards[before] = move, here
                queue.append(before)
    moves = []
    while following := onwards[start]:
        moves.append(following[0])
        start = following[1]
    return moves
