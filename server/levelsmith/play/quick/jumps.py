"""The quick form of the cell jump: every move from many places at once, on bitboards.

A move passes through stages: standing, each cell of its rise and its run, and the fall after each shift. An
edge leads from one stage to a later one, so one pass over the edges makes all moves, in either direction.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from itertools import count
from operator import and_, or_
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.movement import DROPS_A_SHIFT, Movement
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.bitboard import shifted
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, Board

_FLOOR = bitboard.selector(traits for traits in range(256) if traits & FLOOR)
_LADDER = bitboard.selector(traits for traits in range(256) if traits & LADDER)
_HAZARD = bitboard.selector(traits for traits in range(256) if traits & BLOCKED and not traits & FLOOR)
_STANDING, _LANDED = 0, 1
_CELLS_A_STRIP = 8_000
_BITS_A_STEP = 4_000
_PASSES_TO_BUILD = 40
"""Building a strip takes the time of a few passes. It counts as more, to bound their memory."""


class _Edge(NamedTuple):
    source: int
    target: int
    offset: int = 0
    leaves: int | None = None
    """The bitboard of the cells from which it leads, unless it leads from all."""


class Jumps:
    """The moves on some whole columns of cells. A move ends, without landing, where it enters a stop."""

    def __init__(self, cells: bytes, stride: int, movement: Movement, stops: int = 0) -> None:
        self._cells = cells
        self._free = free = bitboard.mask(cells, bitboard.FREE)
        self._ladders = bitboard.mask(cells, _LADDER)
        self._open = free & ~stops
        self.ground = self._open & (bitboard.mask(cells, _FLOOR) >> 1 | self._ladders)
        self._air = self._open ^ self.ground
        self._numbers = count(_LANDED + 1)
        self._edges: list[_Edge] = []
        self._add_falls(self._add_takeoffs(stride, movement), stride, movement)
        self._stages = next(self._numbers)

    def after(self, sources: int) -> int:
        """Return where the moves from some cells land. From a cell in the air, the player only falls."""
        return self._forward(sources)[_LANDED]

    def before(self, landings: int) -> int:
        """Return the cells from which a move lands on one of some others."""
        return self._backward(landings)[_STANDING]

    def before_passing(self, cells: int) -> int:
        """Return the cells from which a move passes through one of some others, and lands safely."""
        return self._backward(0, [cells & safe for safe in self._safe])[_STANDING]

    def before_entering(self, cells: int) -> int:
        """Return the cells from which a move enters one of some others, whatever comes after that."""
        return self._backward(0, [cells] * self._stages)[_STANDING]

    def passed(self, sources: int, safe_stops: int = 0) -> int:
        """Return the cells on the moves from some others that land safely, or end in a safe stop."""
        safe = (
            self._backward(-1, [safe_stops] * self._stages)
            if safe_stops or self._open != self._free
            else self._safe
        )
        return int(reduce(or_, map(and_, self._forward(sources), safe)))

    @cached_property
    def _safe(self) -> Sequence[int]:
        """The cells at each stage from which the move can end without a hazard."""
        return self._backward(-1) if bitboard.mask(self._cells, _HAZARD) else [self._free] * self._stages

    def _forward(self, sources: int) -> list[int]:
        stages = [0] * self._stages
        stages[_STANDING] = sources
        for source, target, offset, leaves in self._edges:
            if cells := stages[source]:
                if leaves is not None:
                    cells &= leaves
                if offset:
                    cells = cells << offset if offset > 0 else cells >> -offset
                stages[target] = stages[target] | cells if stages[target] else cells
        return stages

    def _backward(self, landings: int, also: Sequence[int] = ()) -> list[int]:
        stages = list(also) or [0] * self._stages
        stages[_LANDED] |= landings & self.ground
        # A copy of a large integer costs as much as a shift, so no step that would do nothing is taken.
        for source, target, offset, leaves in reversed(self._edges):
            if cells := stages[target]:
                if offset:
                    cells = cells >> offset if offset > 0 else cells << -offset
                if leaves is not None:
                    cells &= leaves
                stages[source] = stages[source] | cells if stages[source] else cells
        return stages

    def _step(self, source: int, target: int, offset: int, leaves: int) -> None:
        self._edges.append(_Edge(source, target, offset, leaves & shifted(self._free, -offset)))

    def _add_line(self, source: int, target: int, offset: int, most: int, leaves: int) -> None:
        """Add the ways from one stage to another by one to `most` equal steps."""
        leaves &= shifted(self._free, -offset)
        can_go_on = leaves
        for _ in range(most):
            if not can_go_on:
                break
            stage = next(self._numbers)
            self._edges += [_Edge(source, stage, offset, leaves), _Edge(stage, target)]
            source, can_go_on = stage, shifted(can_go_on, offset) & leaves

    def _add_takeoffs(self, stride: int, movement: Movement) -> int:
        """Return the stage at which the fall begins."""
        supported, risen, falling = (next(self._numbers) for _ in range(3))
        self._edges += [_Edge(_STANDING, supported, 0, self.ground), _Edge(_STANDING, falling, 0, self._air)]
        self._step(supported, falling, 1, self.ground)
        if not movement.rise:
            self._step(supported, falling, -1, self._ladders)
        self._add_line(supported, risen, -1, movement.rise, self._open)
        self._edges.append(_Edge(risen, falling))
        for side in (-stride, stride):
            self._add_line(supported, falling, side, movement.run, self.ground)
            self._add_line(risen, falling, side, movement.run if movement.rise else 0, self._open)
        return falling

    def _add_falls(self, falling: int, stride: int, movement: Movement) -> None:
        air = self._air
        drops = [(1, air & self._free >> 1)]
        """For 1, 2, 4 and so on cells, where a drop that long can begin."""
        while longer := drops[-1][1] & drops[-1][1] >> drops[-1][0]:
            drops.append((2 * drops[-1][0], longer))
        sides = [(side, air & shifted(self._free, -side)) for side in (-stride, stride)]
        for _ in range(min(movement.shifts, stride // DROPS_A_SHIFT)):
            for _ in range(DROPS_A_SHIFT):
                dropped = next(self._numbers)
                self._edges += [_Edge(falling, _LANDED, 0, self.ground), _Edge(falling, dropped, *drops[0])]
                falling = dropped
            self._add_drop(falling, drops)
            steered = next(self._numbers)
            self._edges += [_Edge(falling, steered, *side) for side in sides]
            falling = steered
        self._add_drop(falling, drops)

    def _add_drop(self, stage: int, drops: Iterable[tuple[int, int]]) -> None:
        self._edges += [_Edge(stage, stage, *drop) for drop in drops]
        self._edges.append(_Edge(stage, _LANDED, 0, self.ground))


def steps_a_pass(cells: int, width: int, stride: int, movement: Movement) -> int:
    """Return the work of one pass over the edges of some cells, at most."""
    lines = min(movement.rise, stride) + 4 * min(movement.run, width)
    falls = (min(movement.shifts, stride // DROPS_A_SHIFT) + 1) * (stride.bit_length() + 6)
    return (2 * lines + falls) * (1 + cells // _BITS_A_STEP) // 4


class BoardJumps:
    """The `Jumps` of a whole board, on places. It works in strips, so a move costs the same on any map."""

    def __init__(self, board: Board, movement: Movement, budget: Budget, stops: Collection[int] = ()) -> None:
        self._board, self._movement, self._budget, self._stops = board, movement, budget, stops
        self._margin = (min(movement.run + movement.shifts, board.width) + 1) * board.stride
        self._size = max(_CELLS_A_STRIP // board.stride * board.stride, 2 * self._margin)
        window = min(self._size + 2 * self._margin, len(board.cells))
        self._cost = steps_a_pass(window, board.width, board.stride, movement)
        self._strips: dict[int, Jumps] = {}

    def after(self, sources: Iterable[int]) -> set[int]:
        return self._each(sources, lambda jumps, cells, _: jumps.after(cells))

    def before(self, landings: Iterable[int], airborne: Collection[int] = ()) -> set[int]:
        """Of the places in the air, only the `airborne` ones are returned. The same holds below."""
        return self._sources(landings, Jumps.before, airborne)

    def before_passing(self, places: Iterable[int], airborne: Collection[int] = ()) -> set[int]:
        return self._sources(places, Jumps.before_passing, airborne)

    def before_entering(self, places: Iterable[int]) -> set[int]:
        return self._each(places, lambda jumps, cells, _: jumps.before_entering(cells))

    def passed(self, sources: Iterable[int], safe_stops: Collection[int] = ()) -> set[int]:
        return self._each(
            sources, lambda jumps, cells, first: jumps.passed(cells, self._bits(safe_stops, first))
        )

    def _sources(
        self, places: Iterable[int], ask: Callable[[Jumps, int], int], airborne: Collection[int]
    ) -> set[int]:
        return self._each(
            places,
            lambda jumps, cells, first: ask(jumps, cells) & (jumps.ground | self._bits(airborne, first)),
        )

    def _each(self, places: Iterable[int], ask: Callable[[Jumps, int, int], int]) -> set[int]:
        """Ask each strip about its share of some places. `ask` also gets the strip's first place."""
        strips, found = defaultdict(list), set[int]()
        for place in places:
            strips[place // self._size].append(place)
        for strip, own in strips.items():
            self._budget.spend_steps(self._cost + len(own))
            first = max(strip * self._size - self._margin, 0)
            if strip not in self._strips:
                self._budget.spend_steps(_PASSES_TO_BUILD * self._cost)
                cells = bytes(self._board.cells[first : (strip + 1) * self._size + self._margin])
                stops = self._bits(self._stops, first)
                self._strips[strip] = Jumps(cells, self._board.stride, self._movement, stops)
            answer = ask(self._strips[strip], self._bits(own, first), first)
            found.update(bitboard.members(answer, first))
        self._budget.spend_steps(len(found) // 4)
        return found

    def _bits(self, places: Collection[int], first: int) -> int:
        last = first + self._size + 2 * self._margin
        return bitboard.of([place - first for place in places if first <= place < last])
