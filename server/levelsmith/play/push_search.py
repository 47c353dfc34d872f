"""The push search decides any game with boxes. The floor that the player can walk to is one place."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from levelsmith.play.effort import Budget
from levelsmith.play.game import Game, State, Step
from levelsmith.play.movement import STEPS, Move
from levelsmith.play.tours import Tour
from levelsmith.play.warehouse import Warehouse, free_cells
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import Board

_CELLS_A_STATE = 2_000


class _Visit(NamedTuple):
    step: Step
    before: "tuple[_Visit, int, Move] | None"
    """The player came from this visit, by walking to this place and making this move."""


class PushSearch:
    def __init__(self, game: Game, budget: Budget) -> None:
        self._game, self._budget = game, budget
        self._free = free_cells(game.board)
        special = [*game.mechanics.obstacles, *game.mechanics.gifts, *game.items, *(game.goals or ())]
        self._plain = self._free & ~bitboard.of(special)
        self._warehouse = Warehouse(game) if game.targets else None

    def tour(self, starts: Sequence[State]) -> Tour | None:
        """Returns a winning play with the fewest pushes, or None if there is none."""
        for visit, _ in self._visits(starts):
            if visit.step.state.won:
                moves: list[Move] = []
                while visit.before:
                    visit, place, move = visit.before
                    state = visit.step.state
                    moves[:0] = [
                        *walk(self._game.board, self._plain & ~state.boxes, state.place, place),
                        move,
                    ]
                return visit.step.state, moves
        return None

    def explore(self, starts: Sequence[State]) -> Iterator[Iterable[int]]:
        """Yields, a few at a time, all the places that any play passes through."""
        shown = 0
        for visit, region in self._visits(starts):
            yield [*visit.step.path, *bitboard.members(region & ~shown)]
            shown |= region

    def _visits(self, starts: Sequence[State]) -> Iterator[tuple[_Visit, int]]:
        """Yields each visit in order of pushes, with the new floor that it gives the player.

        A push is made only when its turn comes, so that memory holds only the states that were counted.
        """
        game, cost = self._game, state_cost(self._game.board)
        seen: dict[tuple[int, int], int] = {}
        arrivals: Iterable[_Visit] = [_Visit(Step(start, ()), None) for start in starts]
        while True:
            layer = []
            for arrival in arrivals:
                waiting = [arrival]
                while waiting:
                    place, collected, won, boxes = (visit := waiting.pop()).step.state
                    known = seen.get((collected, boxes), 0)
                    if won or known >> place & 1 or (self._warehouse and self._warehouse.is_jammed(boxes)):
                        yield visit, 0
                        continue
                    floor = self._plain & ~boxes
                    region = bitboard.flood(1 << place, floor if floor >> place & 1 else 0, game.board.stride)
                    yield visit, region
                    self._budget.spend(cost)
                    seen[collected, boxes] = known | region if known else region
                    layer.append((visit, region))
                    waiting += self._onwards(visit, region, self._free & ~region & ~boxes)
            if not layer:
                return
            arrivals = (
                each for at, region in layer for each in self._onwards(at, region, at.step.state.boxes)
            )

    def _onwards(self, visit: _Visit, region: int, into: int) -> Iterator[_Visit]:
        """Yields what comes of each step from a region into some places beside it."""
        _, collected, _, boxes = visit.step.state
        self._budget.spend(0)
        for move in STEPS:
            offset = move.dx * self._game.board.stride + move.dy
            for place in bitboard.members(region & bitboard.shifted(into, -offset)):
                if step := self._game.step(State(place, collected, False, boxes), move):
                    yield _Visit(step, (visit, place, move))


def state_cost(board: Board) -> float:
    """A state of a large map takes more time and memory, so it counts as several."""
    return math.pow(max(len(board.cells) / _CELLS_A_STATE, 1), 1.5)


def walk(board: Board, floor: int, start: int, end: int) -> list[Move]:
    """Returns the fewest steps from one place to another, which a bitboard of floor must join."""
    steps = [(move, move.dx * board.stride + move.dy) for move in STEPS]
    onwards: dict[int, tuple[Move, int] | None] = {end: None}
    queue = deque([end])
    while start not in onwards:
        here = queue.popleft()
        for move, offset in steps:
            if (before := here - offset) not in onwards and floor >> before & 1:
                onwards[before] = move, here
                queue.append(before)
    moves = []
    while following := onwards[start]:
        moves.append(following[0])
        start = following[1]
    return moves
