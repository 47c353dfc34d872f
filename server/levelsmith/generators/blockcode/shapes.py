"""Chooses the cells that the sweeping commands write.

A mask is a set of cells as one integer with a byte for each cell, which is 1 or 0. Whole maps are then
shifted and added at once, and a byte has room for the sum of nine neighbours.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import compress, count, islice

from levelsmith.generators.dice import pick
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.bitboard import LARGEST_FLOOD

Mask = int
_FLAGGED = bitboard.selector([1])
_RUN = re.compile(b"\x01+")


def mask_of(cells: bytes | bytearray, block: int) -> Mask:
    return _mask(_flags_of(cells, block))


def places_of(cells: bytes | bytearray, block: int) -> list[int]:
    return list(compress(range(len(cells)), _flags_of(cells, block)))


def _flags_of(cells: bytes | bytearray, block: int) -> bytes | bytearray:
    return cells.translate(_flag_table(block))


@cache
def _flag_table(block: int) -> bytes:
    return bytes(each == block for each in range(256))


def _mask(flags: bytes | bytearray) -> Mask:
    return int.from_bytes(flags, "little")


class Masks:
    """The masks that all maps of one size share."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.all = _mask(b"\x01" * (width * height))
        self._has_left = _mask((b"\x00" + b"\x01" * (width - 1)) * height)
        self._has_right = self._has_left >> 8
        self._row = 8 * width

    @cached_property
    def border(self) -> Mask:
        inner = self._has_left & self._has_right & self.all << self._row & self.all >> self._row
        return self.all ^ inner

    def places(self, mask: Mask) -> Iterator[int]:
        return compress(count(), self._flags(mask))

    def painted(self, cells: bytes | bytearray, mask: Mask, block: int) -> bytes:
        return self._flags(_mask(cells) & ~(mask * 0xFF) | mask * block)

    def neighbours(self, mask: Mask) -> Mask:
        sideways = mask << 8 & self._has_left | mask >> 8 & self._has_right
        return sideways | mask << self._row & self.all | mask >> self._row

    def above(self, mask: Mask) -> Mask:
        return mask >> self._row

    def scattered(self, percent: int, dice: Iterator[float]) -> Mask:
        """Rolls once for each cell of the map, so that a higher chance only adds cells."""
        share = percent / 100
        return _mask(bytes([roll < share for roll in islice(dice, self.width * self.height)]))

    def smoothed(self, first: Mask, second: Mask, rounds: int) -> Mask:
        """Returns the cells of the first block after some rounds of majority votes between two blocks."""
        either = first | second
        for _ in range(rounds):
            # Five votes and the three that are given reach 8, which is one bit to test.
            first = (self._sum_of_nine(first) + self._given_votes) >> 3 & either
        return first

    def all_but_largest_area(self, mask: Mask) -> Mask:
        """Returns the cells outside the largest four-connected area. Of equals, the first is the largest."""
        flags = bytearray(self._flags(mask))
        if len(flags) <= LARGEST_FLOOD and (rest := self._all_but_a_majority(flags)) is not None:
            return rest
        for start, end in max(self._areas(flags), key=_cells_in, default=()):
            flags[start:end] = bytes(end - start)
        return _mask(flags)

    def maze(self, mask: Mask, dice: Iterator[float]) -> Mask:
        """Returns passages within a mask, dug depth first between the cells whose x and y are odd."""
        width = self.width
        # Two spare rows let a step look past the bottom, or past the top by a negative index.
        undug = bytearray(self._flags(mask & ~self.border) + bytes(2 * width))
        passages = bytearray(width * self.height)
        for start in (y * width + x for y in range(1, self.height, 2) for x in range(1, width, 2)):
            if undug[start]:
                _dig(start, undug, passages, (-width, 1, width, -1), dice)
        return _mask(passages)

    @cached_property
    def _given_votes(self) -> int:
        """Each cell has a vote for each neighbour that is outside the map, and three more."""
        return self.all * (9 + 3) - (self._sum_of_nine(self.all) & self.all * 0xFF)

    def _sum_of_nine(self, mask: Mask) -> int:
        across = mask + (mask << 8 & self._has_left) + (mask >> 8 & self._has_right)
        return across + (across << self._row) + (across >> self._row)

    def _flags(self, mask: Mask) -> bytes:
        return mask.to_bytes(self.width * self.height, "little")

    def _all_but_a_majority(self, flags: bytearray) -> Mask | None:
        """Floods the area in the middle. If it has most of the cells, as is usual, it is the largest."""
        floor = bitboard.mask(bitboard.fenced(bytes(flags), self.width, 0), _FLAGGED)
        middle = floor.bit_length() // 2
        half = floor >> middle << middle
        rest = floor ^ bitboard.flood(half & -half, floor, self.width + 1)
        if 2 * rest.bit_count() >= floor.bit_count():
            return None
        return sum(1 << 8 * (place - place // (self.width + 1)) for place in bitboard.members(rest))

    def _areas(self, flags: bytearray) -> list[list[tuple[int, int]]]:
        """Returns each area as runs of cells within a row. The areas are in reading order."""
        width = self.width
        runs = [
            run.span()
            for start in range(0, len(flags), width)
            for run in _RUN.finditer(flags, start, start + width)
        ]
        leaders = list(range(len(runs)))
        above = 0
        for index, (start, end) in enumerate(runs):
            while runs[above][1] <= start - width:
                above += 1
            touching, leader = above, index
            while runs[touching][0] < end - width:
                other = touching
                while leaders[other] != other:
                    leaders[other] = other = leaders[leaders[other]]
                if other < leader:
                    leaders[leader] = leader = other
                else:
                    leaders[other] = leader
                touching += 1
        areas: dict[int, list[tuple[int, int]]] = {}
        for index, run in enumerate(runs):
            # A leader always comes first, so its own entry is final by now.
            leader = leaders[index] = leaders[leaders[index]]
            areas.setdefault(leader, []).append(run)
        return list(areas.values())


@lru_cache(maxsize=4)
def frame_of(width: int, height: int) -> Masks:
    return Masks(width, height)


def _cells_in(runs: list[tuple[int, int]]) -> int:
    return sum([end - start for start, end in runs])


def _dig(
    start: int, undug: bytearray, passages: bytearray, steps: tuple[int, ...], dice: Iterator[float]
) -> None:
    undug[start], passages[start] = 0, 1
    trail = [start]
    while trail:
        here = trail[-1]
        if ways := [step for step in steps if undug[here + step] and undug[here + 2 * step]]:
            step = ways[pick(next(dice), len(ways))]
            for cell in (here + step, here + 2 * step):
                undug[cell], passages[cell] = 0, 1
            trail.append(here + 2 * step)
        else:
            trail.pop()
