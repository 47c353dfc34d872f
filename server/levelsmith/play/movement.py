"""Walking, and the plain form of the cell jump. `quick/jumps.py` is tested against it."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from levelsmith.text.phrases import count
from levelsmith.tilemap.board import LADDER, Board

if TYPE_CHECKING:
    from levelsmith.play.physics.table import Physics

Path = tuple[int, ...]

DROPS_A_SHIFT = 2
"""A falling player can shift one cell sideways after dropping this many."""


class Model(Enum):
    PLATFORMER = "platformer"
    """From a supported cell the player rises and goes sideways, or steps down, and then falls."""
    WALK = "walk"
    """The player steps in four directions, and there is no gravity."""


@dataclass(frozen=True)
class Movement:
    model: Model = Model.PLATFORMER
    rise: int = 2
    """The most cells that a jump goes up."""
    run: int = 3
    """The most cells that a jump goes sideways."""
    diagonals: bool = False
    """Whether a walker goes in eight directions, even between two corners."""
    powered: tuple[tuple[str, int, int], ...] = ()
    """Things, each with the rise and the run of a player who holds it. The last that is held counts."""
    physics: "Physics | None" = None
    """The numbers of a game in real time, which take the place of the cell jump."""

    @property
    def powers(self) -> frozenset[str]:
        """The things that change how the player moves."""
        return frozenset(self.physics.with_ if self.physics else (thing for thing, _, _ in self.powered))

    def holding(self, things: Container[str]) -> "Movement":
        jumps = (
            Movement(self.model, rise, run) for thing, rise, run in self.powered[::-1] if thing in things
        )
        return next(jumps, self)

    @property
    def has_gravity(self) -> bool:
        return self.model is Model.PLATFORMER

    @property
    def shifts(self) -> int:
        """How often the player can steer in one fall."""
        return self.run if self.rise else 0

    @property
    def advice(self) -> str:
        if not self.has_gravity:
            return f"the player walks in {'eight' if self.diagonals else 'four'} directions"
        if self.physics:
            return self.physics.advice
        return f"a jump goes {count(self.rise, 'cell')} up and {self.run:,} sideways"

    def sky(self, width: int) -> int:
        """Return the rows above a map that a player who stands on its top can use.

        Height beyond the first row of a jump serves only to steer in the fall.
        """
        if self.physics:
            return self.physics.headroom
        useful_shifts = min(self.shifts, max(width - self.run, 0))
        powered = (self.holding([thing]).sky(width) for thing in self.powers)
        return max([1 + min(self.rise, 1 + DROPS_A_SHIFT * useful_shifts), *powered])

    def takeoffs(self, board: Board, place: int, is_free: Callable[[int], bool]) -> Iterator[Path]:
        """Yield each way for a supported player to go before falling. Crossing a gap takes a rise."""
        if is_free(place + 1):
            yield (place + 1,)
        if not self.rise and board.cells[place] & LADDER and is_free(place - 1):
            yield (place - 1,)
        for top in range(place, place - self.rise - 1, -1):
            if top != place and not is_free(top):
                return
            risen = tuple(range(place - 1, top - 1, -1))
            if risen:
                yield risen
            for side in (-board.stride, board.stride):
                for end in range(top + side, top + side * (self.run + 1), side):
                    if not is_free(end):
                        break
                    yield (*risen, *range(top + side, end + side, side))
                    if not risen and not board.is_supported(end):
                        break

    def falls(
        self,
        board: Board,
        takeoffs: Iterable[Path],
        is_free: Callable[[int], bool],
        marks: Container[int],
        stops: Container[int],
    ) -> Iterator[Path]:
        """Yield the takeoffs with each fall that ends on support or in a stop, the least steered first.

        Of the paths that pass the same marks and end alike, only one is yielded.
        """
        longest_drop: dict[tuple[int, Path], int] = {}
        falls = [
            (path[:-1], range(0), path[-1], tuple(at for at in path[:-1] if at in marks)) for path in takeoffs
        ]
        for _ in range(self.shifts + 1):
            shifted = []
            for before, dropped, top, passed in falls:
                here = top
                while is_free(here):
                    if here in marks:
                        passed = (*passed, here)
                    has_ended = here in stops or board.is_supported(here)
                    drop = 0 if has_ended else min(here - top, DROPS_A_SHIFT)
                    if longest_drop.get((here, passed), -1) >= drop:
                        break
                    longest_drop[here, passed] = drop
                    if here == top:
                        before = (*before, *dropped)
                    if has_ended:
                        yield (*before, *range(top, here + 1))
                        break
                    if drop == DROPS_A_SHIFT:
                        shifted.append((before, range(top, here + 1), here - board.stride, passed))
                        shifted.append((before, range(top, here + 1), here + board.stride, passed))
                    here += 1
            if not (falls := shifted):
                return


WALKING = Movement(Model.WALK)
