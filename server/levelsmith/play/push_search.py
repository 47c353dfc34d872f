"""The push search decides any game with boxes. The floor that the player can walk to is one place."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.play.effort import Budget
from levelsmith.play.game import NO_ROOM_FOR_A_BOX, Game, State, Step
from levelsmith.play.movement import STEPS, Move
from levelsmith.play.tours import Tour
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import BLOCKED, Board

_FREE = bitboard.selector(traits for traits in range(256) if not traits & BLOCKED)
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

    @cached_property
    def _dead(self) -> int:
        game = self._game
        has_spares = game.targets is None or len(game.mechanics.boxes) > len(game.targets)
        return 0 if has_spares else bitboard.of(dead_cells(game))

    def _visits(self, starts: Sequence[State]) -> Iterator[tuple[_Visit, int]]:
        """Yields each visit with the floor that it gives the player, in order of pushes."""
        game, stride = self._game, self._game.board.stride
        queue = deque(_Visit(Step(start, ()), None) for start in starts)
        seen: set[tuple[int, int, int]] = set()
        while queue:
            state = (visit := queue.popleft()).step.state
            floor = self._plain & ~state.boxes
            is_on_floor = floor >> state.place & 1
            region = bitboard.flood(1 << state.place, floor if is_on_floor else 0, stride)
            yield visit, region
            key = region.bit_length(), state.collected, state.boxes
            if key in seen or state.boxes & self._dead:
                continue
            seen.add(key)
            self._budget.spend(state_cost(game.board))
            beyond = self._free & ~region
            for move in STEPS:
                offset = move.dx * stride + move.dy
                for place in bitboard.members(region & bitboard.shifted(beyond, -offset)):
                    if step := game.step(state._replace(place=place), move):
                        is_push = step.state.boxes != state.boxes
                        (queue.append if is_push else queue.appendleft)(_Visit(step, (visit, place, move)))


def free_cells(board: Board) -> int:
    return bitboard.mask(bytes(board.cells), _FREE)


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


def pushes_to(board: Board, targets: Iterable[int]) -> dict[int, int]:
    """Returns, for each place from which a lone box can be pushed to a target, at least how often."""
    cells, pushes = board.cells, dict.fromkeys(targets, 0)
    queue = list(pushes)
    for here in queue:
        for offset in (-1, 1, -board.stride, board.stride) if not cells[here] & NO_ROOM_FOR_A_BOX else ():
            before = here + offset
            if before not in pushes and not cells[before] & BLOCKED and not cells[before + offset] & BLOCKED:
                pushes[before] = pushes[here] + 1
                queue.append(before)
    return pushes


def dead_cells(game: Game) -> list[int]:
    """Returns the free places from which no push can ever bring a box to a target."""
    alive = pushes_to(game.board, game.targets or ())
    return [place for place in bitboard.members(free_cells(game.board)) if place not in alive]
