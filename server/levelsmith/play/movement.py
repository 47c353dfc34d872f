"""Movement is the one rule of how a player moves. The searches and floods are tested against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from levelsmith.tilemap.board import LADDER, Board


class Model(Enum):
    PLATFORMER = "platformer"
    """From a supported cell the player rises and goes sideways, or steps down, and then falls."""
    WALK = "walk"
    """The player steps in four directions, and there is no gravity."""


class Move(NamedTuple):
    """A move goes `dy` cells down, or up if that is negative, and then `dx` cells to the right."""

    dx: int
    dy: int


UP, RIGHT, DOWN, LEFT = Move(0, -1), Move(1, 0), Move(0, 1), Move(-1, 0)
STEPS = (LEFT, RIGHT, UP, DOWN)


@dataclass(frozen=True)
class Movement:
    model: Model = Model.PLATFORMER
    rise: int = 2
    """One jump rises at most this many cells."""
    run: int = 3
    """One jump goes at most this many cells sideways."""
    headroom: bool = False
    """A move that does not rise ends at the first cell without support."""

    @property
    def has_gravity(self) -> bool:
        return self.model is Model.PLATFORMER

    def moves(self, board: Board) -> Iterator[Move]:
        """Yields every move that could be made somewhere on a board, the shortest first."""
        yield from STEPS
        if self.has_gravity:
            for rise in range(min(self.rise, board.height) + 1):
                for run in range(min(self.run, board.width) + 1):
                    if rise + run > 1:
                        yield from dict.fromkeys((Move(-run, -rise), Move(run, -rise)))

    def trail(self, board: Board, place: int, move: Move) -> Iterator[int]:
        """Yields the places that a move enters. The caller stops at one that is not free: it is not made."""
        for _ in range(abs(move.dy)):
            yield (place := place + (1 if move.dy > 0 else -1))
        for _ in range(abs(move.dx)):
            yield (place := place + (board.stride if move.dx > 0 else -board.stride))
            if self.headroom and not move.dy and not board.is_supported(place):
                break
        yield from self.drop(board, place)

    def drop(self, board: Board, place: int) -> Iterator[int]:
        """Yields the places under a free one that a player drops through. The caller stops at a hazard."""
        while self.has_gravity and not board.is_supported(place):
            yield (place := place + 1)

    def allows(self, board: Board, place: int, move: Move) -> bool:
        if not self.has_gravity:
            return move in STEPS
        if move == DOWN or (move == UP and board.cells[place] & LADDER):
            return True
        return move != (0, 0) and 0 <= -move.dy <= self.rise and abs(move.dx) <= self.run


WALKING = Movement(Model.WALK)
