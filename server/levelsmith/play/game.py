"""A game is a level as it is played. Its `step` is what the proof, the route and the preview all follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from levelsmith.play.movement import Move, Movement
from levelsmith.tilemap.board import PORTAL, Board
from levelsmith.tilemap.grid import Cell


class State(NamedTuple):
    """A state is all that decides how a play can go on."""

    place: int
    collected: int = 0
    """Bit N is set once the game's item N has been picked up."""
    won: bool = False


class Step(NamedTuple):
    state: State
    path: Sequence[int]
    """The move passes through these places after its start."""


@dataclass(frozen=True, eq=False)
class Game:
    board: Board
    movement: Movement
    starts: Sequence[int] = ()
    goals: Sequence[int] | None = None
    """To enter one of these places wins. If there is no such list, to collect every item does."""
    items: Sequence[int] = ()

    def start(self, place: int | None = None) -> State:
        """Returns the state after the player's first fall, from a place or else from the first start."""
        place = self.starts[0] if place is None else place
        return self._after(State(place), [place, *(self.movement.fall(self.board, place) or ())]).state

    def step(self, state: State, move: Move) -> Step | None:
        """Returns what a move leads to, or None if it cannot be made."""
        has_left = self.board.cells[state.place] & PORTAL and state.place not in self.starts
        if state.won or has_left or self.movement.fall(self.board, state.place) is None:
            return None
        path = self.movement.path(self.board, state.place, move)
        return None if path is None else self._after(state, path)

    def moves(self, state: State) -> Iterator[tuple[Move, Step]]:
        """Yields every move that can be made, with what it leads to."""
        for move in self.movement.moves(self.board):
            if step := self.step(state, move):
                yield move, step

    def holding(self, state: State) -> Mapping[str, int]:
        """Returns how many of each thing the player holds."""
        return {"item": state.collected.bit_count()} if state.collected else {}

    def cleared(self, state: State) -> list[Cell]:
        """Returns the cells whose tile is gone, because the player took it."""
        return [self.board.cell(place) for place, bit in self._bits.items() if state.collected >> bit & 1]

    @cached_property
    def _bits(self) -> Mapping[int, int]:
        return {place: bit for bit, place in enumerate(self.items)}

    @cached_property
    def _goals(self) -> frozenset[int]:
        return frozenset(self.goals or ())

    def _after(self, state: State, path: Sequence[int]) -> Step:
        """Follows a path as far as the play lasts: a win ends it, even in the middle of a move."""
        collected = state.collected
        for length, place in enumerate(path, start=1):
            if place in self._bits:
                collected |= 1 << self._bits[place]
            if place in self._goals or (self.goals is None and collected.bit_count() == len(self.items)):
                return Step(State(place, collected, won=True), path[:length])
        return Step(State(path[-1], collected), path)
