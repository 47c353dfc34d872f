"""Crossings of many small maps at once, as bitboards that share one integer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.movement import Movement
from levelsmith.play.quick.jumps import Jumps, steps_a_pass
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import Board

_CELLS_TOGETHER = 48_000
_MOST_STEPS_A_PASS = 400


class Crossing(NamedTuple):
    """How does a player get from any of some free places to any of some others?"""

    board: Board
    starts: Sequence[int]
    goals: Sequence[int]


def batch_size(board: Board, movement: Movement) -> int:
    """Return how many boards like this one make a batch, or 0 if a search of each is quicker."""
    cells = len(board.cells)
    is_long_jump = (
        movement.has_gravity and steps_a_pass(cells, board.width, board.stride, movement) > _MOST_STEPS_A_PASS
    )
    return 0 if cells > bitboard.LARGEST_FLOOD or is_long_jump else _CELLS_TOGETHER // cells


class _Flood(NamedTuple):
    """A flood back from the goals, which stops once it has met the starts."""

    moves: Sequence[int | None]
    layer: int
    """The cells that it would cover next."""
    dry: int


class Batch:
    """Crossings on boards of one size, with no portals."""

    def __init__(self, crossings: Sequence[Crossing], movement: Movement) -> None:
        self._crossings, self._movement = crossings, movement
        self._size, self._stride = len(crossings[0].board.cells), crossings[0].board.stride
        self._cells = b"".join([each.board.cells for each in crossings])
        self._goals = self._bits(each.goals for each in crossings)
        self._starts = self._bits(each.starts for each in crossings)

    @property
    def moves(self) -> Sequence[int | None]:
        """The fewest moves of each crossing, or None where there is no way."""
        return self._flood.moves

    @cached_property
    def _flood(self) -> _Flood:
        falls = [self._first_falls(each) for each in self._crossings]
        answers: list[int | None] = [None] * len(falls)
        waiting = self._starts | self._bits([fall[-1] for fall in each] for each in falls)
        for number, (crossing, own) in enumerate(zip(self._crossings, falls, strict=True)):
            if any(goal in fall for fall in own for goal in crossing.goals):
                answers[number] = 0
                waiting ^= waiting & self._board(number)
        moves, layer, dry = 0, self._last_moves & self._sources, self._sources
        while layer and waiting:
            moves += 1
            for number in self._numbers(layer & waiting):
                answers[number] = moves
                waiting ^= waiting & self._board(number)
            layer, dry = self._cover(layer, dry)
        return _Flood(answers, layer, dry)

    @cached_property
    def traps(self) -> Mapping[int, int]:
        """For each crossing with a soft-lock, the first place from which it is lost."""
        if not self._movement.has_gravity or not any(moves is not None for moves in self.moves):
            return {}
        until_the_goal = Jumps(self._cells, self._stride, self._movement, stops=self._goals)
        traps = {}
        layer = seen = self._starts & self._winnable
        while layer := until_the_goal.after(layer) & ~seen:
            seen |= layer
            lost = layer ^ layer & self._winnable
            for number in self._numbers(lost):
                traps[number] = bitboard.lowest(lost >> number * self._size)
                layer ^= layer & self._board(number)
        return traps

    def reached(self, number: int) -> Collection[int]:
        """Return all the places that the player of one crossing gets to."""
        return bitboard.Cells((self._reached & self._board(number)) >> number * self._size)

    @cached_property
    def _reached(self) -> int:
        if not self._movement.has_gravity:
            return bitboard.flood(self._starts, self._free, self._stride)
        return self._starts | self._jumps.passed(_spread(self._starts, self._jumps))

    @cached_property
    def _winnable(self) -> int:
        _, layer, dry = self._flood
        while layer:
            layer, dry = self._cover(layer, dry)
        return self._sources ^ dry

    @cached_property
    def _sources(self) -> int:
        """The cells from which a move can be made."""
        return self._starts | (self._jumps.ground if self._movement.has_gravity else self._free)

    @cached_property
    def _jumps(self) -> Jumps:
        return Jumps(self._cells, self._stride, self._movement)

    @cached_property
    def _free(self) -> int:
        return bitboard.mask(self._cells, bitboard.FREE)

    @cached_property
    def _last_moves(self) -> int:
        """The cells from which one move wins."""
        return (
            self._jumps.before_passing(self._goals)
            if self._movement.has_gravity
            else self._before(self._goals)
        )

    def _cover(self, layer: int, dry: int) -> tuple[int, int]:
        """Flood a layer. Return the next, which is one move further from the goals, and what is still dry."""
        dry ^= layer
        return self._before(layer) & dry, dry

    def _before(self, cells: int) -> int:
        return (
            self._jumps.before(cells)
            if self._movement.has_gravity
            else bitboard.neighbours(cells, self._stride)
        )

    def _first_falls(self, crossing: Crossing) -> list[range]:
        """Return each start with its straight fall, unless that ends in a hazard."""
        landing = crossing.board.landing if self._movement.has_gravity else lambda start: start
        return [range(start, (landing(start) or start) + 1) for start in crossing.starts]

    def _bits(self, places: Iterable[Sequence[int]]) -> int:
        return bitboard.of(number * self._size + place for number, own in enumerate(places) for place in own)

    def _board(self, number: int) -> int:
        return (1 << self._size) - 1 << number * self._size

    def _numbers(self, cells: int) -> list[int]:
        """Return the numbers of the boards that hold any of some cells."""
        numbers = []
        while cells:
            numbers.append((cells.bit_length() - 1) // self._size)
            cells &= (1 << numbers[-1] * self._size) - 1
        return numbers


class BatchedCrossing(NamedTuple):
    """The answers that a batch has for one of its crossings."""

    batch: Batch
    number: int

    @property
    def moves(self) -> int | None:
        return self.batch.moves[self.number]

    @property
    def trap(self) -> int | None:
        return self.batch.traps.get(self.number)

    @property
    def reached(self) -> Collection[int]:
        return self.batch.reached(self.number)


def _spread(cells: int, jumps: Jumps) -> int:
    """Return some cells, with all on which moves from them come to stand."""
    layer = cells
    while layer := jumps.after(layer) & ~cells:
        cells |= layer
    return cells
