"""Floods one map under thousands of sets of walls at once. Each set has a lane: one bit in every row of bits.

As in `distances`, an ice cell is two places. Its own row joins left and right, and a row past the end of the
board joins above and below.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.pathery.scoring import fenced_board
from levelsmith.formats.pathery.tiles import EMPTY, ICE
from levelsmith.generators.blockcode.dialect import Block

Bits = NDArray[np.uint64]
"""Each place has a row, in which a word holds 64 lanes."""
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]

LANES_IN_A_WORD = 64
_EVEN_BITS = np.uint64(0x5555_5555_5555_5555)
_STEPS_BETWEEN_LOOKS = 4


class PlaceGraph:
    """A fenced board as a graph of places. Place 0 is a fence, and stands for no neighbour."""

    def __init__(self, cells: bytes, width: int) -> None:
        self.stride = stride = width + 1
        self.board = np.frombuffer(fenced_board(cells, width), np.uint8)
        self.size = size = len(self.board)
        self.open = self.board == EMPTY
        self.ice = self.places([ICE])
        self.blocks = np.concatenate([self.board, self.board[self.ice]])
        on_the_grid = np.clip(np.arange(size) + np.array([[-stride], [1], [stride], [-1]]), 0, size - 1)
        downward = np.arange(size)
        downward[self.ice] = np.arange(size, len(self.blocks))
        self.neighbours = np.zeros((4, len(self.blocks)), np.intp)
        """Each place's neighbours up, right, down and left."""
        self.neighbours[1::2, :size] = on_the_grid[1::2]
        self.neighbours[::2, downward] = downward[on_the_grid[::2]]
        is_irregular = (self.neighbours[:, :size] != on_the_grid).any(axis=0)
        self.irregular = np.concatenate([np.flatnonzero(is_irregular), downward[self.ice]])
        """The places whose neighbours are not the four round them."""

    def places(self, blocks: Iterable[Block]) -> Numbers:
        return np.flatnonzero(np.isin(self.board, list(blocks)))


def packed(flags: Flags) -> Bits:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


class DistanceField:
    """Each place's fewest moves to a target, in every lane."""

    def __init__(self, layout: PlaceGraph, floor: Bits, targets: Numbers) -> None:
        self._layout, self._targets = layout, targets
        self._lanes = floor.shape[1] * LANES_IN_A_WORD
        self.unreached = 0
        """The moves of a place that cannot reach the target, which are more than any other's."""
        self._digits: list[Bits] = []
        """The moves are held as binary digits, the lowest first."""
        self._reached = self._flood(floor)

    def moves(self, places: Numbers) -> Numbers:
        """Returns a row for each of some places, with its moves in each lane."""
        moves = np.zeros((len(places), self._lanes), np.min_scalar_type(self.unreached))
        for digit in reversed(self._digits):
            moves += moves
            moves += np.unpackbits(digit.take(places, axis=0).view(np.uint8), axis=-1, bitorder="little")
        return moves

    def walk(self, places: Numbers, lanes: Numbers, steps: int) -> Numbers:
        """Returns the trail of some lanes, with a row of places for each step from 0. Targets hold them."""
        neighbours = self._layout.neighbours.T.copy()
        neighbours[self._targets] = self._targets[:, None]
        word, bit = np.divmod(lanes, LANES_IN_A_WORD)
        rows, shifts = (2 * word + bit % 2) * len(neighbours), bit - bit % 2
        directions, trail = self._directions, np.empty((steps + 1, len(lanes)), np.intp)
        trail[0] = places
        for here, there in pairwise(trail):
            way = directions.take(rows + here)
            way >>= shifts
            way &= 3
            way += here << 2
            neighbours.take(way, out=there, mode="clip")
        return trail

    def _flood(self, floor: Bits) -> Bits:
        """Widens the reach of the targets until it stands still, and returns it.

        A count in Gray code changes one digit a step, so a single operation counts for every place and lane.
        """
        layout, digits = self._layout, self._digits
        stride, size, irregular = layout.stride, layout.size, layout.irregular
        beside, irregular_floor = layout.neighbours[:, irregular], floor[irregular]
        reach, before = np.zeros_like(floor), np.zeros_like(floor)
        reach[self._targets] = floor[self._targets]
        pairs = np.empty_like(floor[: size - stride + 1])
        left, right = reach[: len(pairs)], reach[stride - 1 : size]
        upper, lower = pairs[: size - 2 * stride], pairs[stride + 1 :]
        inner, inner_floor = reach[stride : size - stride], floor[stride : size - stride]
        step = 0
        while True:
            step += 1
            if (digit := (step & -step).bit_length() - 1) < len(digits):
                digits[digit] ^= reach
            else:
                digits.append(reach.copy())
            if looks := step % _STEPS_BETWEEN_LOOKS == 0:
                before[:] = reach
            if len(irregular):
                slid = np.bitwise_or.reduce(reach.take(beside, axis=0)) & irregular_floor
            np.bitwise_or(left, right, pairs)  # Two of these pairs are all four neighbours.
            np.bitwise_or(upper, lower, inner)
            inner &= inner_floor
            if len(irregular):
                reach[irregular] = slid
            if step == 1:  # From here on, each place that is reached has a neighbour that keeps it so.
                reach[self._targets] = floor[self._targets]
            if looks and np.array_equal(before, reach):
                break
        # The steps were counted while a place was reached, and its moves are the steps before that.
        for digit in reversed(range(len(digits) - 1)):
            digits[digit] ^= digits[digit + 1]
        for digit, bits in enumerate(digits):
            if step >> digit & 1:
                np.invert(bits, bits)
        self.unreached = step
        return reach

    @cached_property
    def _directions(self) -> Numbers:
        """Each place's first step that leads nearer, in two bits a lane, with a column for each place.

        A word of lanes becomes two rows: one of its even lanes, and one of its odd ones.
        """
        # A neighbour is one move nearer, as near, or one farther, so the two lowest digits of the moves tell.
        ones, twos = self._digits[:2]
        changed = ones ^ twos
        up, right, down = (
            (ones.take(beside, axis=0) ^ ones)
            & (twos.take(beside, axis=0) ^ changed)
            & self._reached.take(beside, axis=0)
            for beside in self._layout.neighbours[:3]
        )
        low, high = ~up & (right | ~down), ~(up | right)
        even = low & _EVEN_BITS | (high & _EVEN_BITS) << 1
        odd = low >> 1 & _EVEN_BITS | high & ~_EVEN_BITS
        return np.stack([even.T, odd.T], axis=1).ravel().view(np.int64)
