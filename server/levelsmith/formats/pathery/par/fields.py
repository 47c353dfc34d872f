"""Floods one map under thousands of sets of walls at once. Each set has a lane: one bit in every row of bits.

As in `distances`, an ice cell is two places. Its own row joins left and right, and a row past the end of the
board joins above and below.
"""

from collections.abc import Iterable
from functools import cached_property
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
_STOP, _SLIDE = 4, 5
"""The signs on a cell besides 0 to 3, which say up, right, down and left."""
_STEPS_BETWEEN_LOOKS = 4


class PlaceGraph:
    """A fenced board as a graph of places. Place 0 is a fence, and stands for no neighbour."""

    def __init__(self, cells: bytes, width: int) -> None:
        self.stride = stride = width + 1
        self.board = np.frombuffer(fenced_board(cells, width), np.uint8)
        self.size = size = len(self.board)
        self.open = self.board == EMPTY
        self.ice = self.places([ICE])
        self.steps = np.array([-stride, 1, stride, -1])
        self.blocks = np.concatenate([self.board, self.board[self.ice]])
        on_the_grid = np.clip(np.arange(size) + self.steps[:, None], 0, size - 1)
        downward = np.arange(size)
        downward[self.ice] = np.arange(size, len(self.blocks))
        self.neighbours = np.zeros((4, len(self.blocks)), np.intp)
        self.neighbours[1::2, :size] = on_the_grid[1::2]
        self.neighbours[::2, downward] = downward[on_the_grid[::2]]
        is_irregular = (self.neighbours[:, :size] != on_the_grid).any(axis=0)
        self.irregular = np.concatenate([np.flatnonzero(is_irregular), downward[self.ice]])
        """The places whose neighbours are not the four round them."""

    def places(self, blocks: Iterable[Block]) -> Numbers:
        return np.flatnonzero(np.isin(self.board, list(blocks)))


def packed(flags: Flags) -> Bits:
    return np.packbits(flags, axis=-1).view(np.uint64)


def _unpacked(bits: Bits) -> NDArray[np.uint8]:
    return np.unpackbits(bits.view(np.uint8), axis=-1)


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
        moves = np.zeros((len(places), self._lanes), np.uint16)
        for digit in reversed(self._digits):
            moves += moves
            moves += _unpacked(digit[places])
        return moves

    def stop_at(self, places: Numbers, stopping: Flags) -> None:
        """Makes walks end on each of some places, in just the lanes that its row of flags picks."""
        self._signs[places] = _signs_of(self._turns[0][places], self._turns[1][places])
        self._signs[places] = np.where(stopping, _STOP, self._signs[places])

    def walk(self, places: Numbers, lanes: Numbers, steps: int, trodden: Flags | None = None) -> Numbers:
        """Returns where some lanes are after so many steps, and marks their way in `trodden`."""
        signs, has_ice = self._signs.ravel(), len(self._layout.ice) > 0
        strides = np.array([*self._layout.steps, 0, 0]) * self._lanes
        at, stride, trail = places * self._lanes + lanes, np.zeros_like(lanes), []
        for step in range(1, steps + 1):
            sign = signs.take(at)
            stride = np.where(sign == _SLIDE, stride, strides.take(sign)) if has_ice else strides.take(sign)
            at = at + stride
            if trodden is not None:
                trail.append(at)
            if step % _STEPS_BETWEEN_LOOKS == 0 and not np.count_nonzero(stride):
                break
        if trodden is not None:
            trodden.ravel()[np.array(trail)] = True
        return np.asarray(at // self._lanes)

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
    def _turns(self) -> tuple[Bits, Bits]:
        """The two digits of each cell's first step that leads nearer.

        A neighbour is one move nearer, as near, or one farther, so the two lowest digits of the moves tell.
        """
        size = self._layout.size
        ones, twos = self._digits[:2]
        own_ones, changed = ones[:size], ones[:size] ^ twos[:size]
        up, right, down = (
            (ones.take(beside, axis=0) ^ own_ones)
            & (twos.take(beside, axis=0) ^ changed)
            & self._reached.take(beside, axis=0)
            for beside in self._layout.neighbours[:3, :size]
        )
        return ~up & (right | ~down), ~(up | right)

    @cached_property
    def _signs(self) -> NDArray[np.uint8]:
        signs = _signs_of(*self._turns)
        signs[self._layout.ice] = _SLIDE
        signs[self._targets] = _STOP
        return signs


def _signs_of(ones: Bits, twos: Bits) -> NDArray[np.uint8]:
    signs = _unpacked(twos)
    signs += signs
    signs += _unpacked(ones)
    return signs
