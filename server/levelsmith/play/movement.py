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

    def path(self, board: Board, place: int, move: Move) -> list[int] | None:
        """Returns the places that a move passes through after its start, or None if it cannot be made."""
        if not self._allows(board, place, move):
            return None
        passed = []
        for distance, step in ((move.dy, 1), (move.dx, board.stride)):
            for _ in range(abs(distance)):
                place += step if distance > 0 else -step
                if not board.is_free(place):
                    return None
                passed.append(place)
        fall = self.fall(board, place)
        return None if fall is None else passed + fall

    def fall(self, board: Board, place: int) -> list[int] | None:
        """Returns the places under a free one that a player drops through, or None above a hazard."""
        landing = board.landing(place) if self.has_gravity else place
        return None if landing is None else list(range(place + 1, landing + 1))

    def _allows(self, board: Board, place: int, move: Move) -> bool:
        if not self.has_gravity:
            return move in STEPS
        if move == DOWN or (move == UP and board.cells[place] & LADDER):
            return True
        return move != (0, 0) and 0 <= -move.dy <= self.rise and abs(move.dx) <= self.run


WALKING = Movement(Model.WALK)
