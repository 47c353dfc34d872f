"""Bitboards: sets of cells as integers, in which bit N is cell N."""

from collections.abc import Collection, Iterable, Iterator

from levelsmith.tilemap.board import BLOCKED
from levelsmith.tilemap.grid import cells_of

LARGEST_FLOOD = 10_000
"""Each step costs a flood the whole map, so past this many cells a search is quicker."""


class Cells(Collection[int]):
    """A bitboard as a collection."""

    def __init__(self, cells: int) -> None:
        self._cells = cells

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, int) and bool(self._cells >> cell & 1)

    def __iter__(self) -> Iterator[int]:
        return iter(members(self._cells))

    def __len__(self) -> int:
        return self._cells.bit_count()


def selector(tiles: Iterable[int]) -> bytes:
    """Prepares a set of tiles for `mask`."""
    chosen = set(tiles)
    return bytes(ord("1") if tile in chosen else ord("0") for tile in range(256))


FREE = selector(traits for traits in range(256) if not traits & BLOCKED)


def mask(cells: bytes, chosen: bytes) -> int:
    """Return the cells that hold one of the tiles that `selector` was given."""
    return int(cells.translate(chosen)[::-1], 2)


def fenced(cells: bytes, width: int, fence: int) -> bytes:
    """Puts a fence after each row, so that a step sideways cannot wrap round to the next row."""
    post = bytes([fence])
    return post.join(cells[start : start + width] for start in range(0, len(cells), width)) + post


def neighbours(cells: int, stride: int) -> int:
    """Return the four neighbours of each cell of a fenced board whose rows are `stride` apart."""
    return cells << 1 | cells >> 1 | cells << stride | cells >> stride


def lowest(cells: int) -> int:
    """Return the first cell in reading order."""
    return (cells & -cells).bit_length() - 1


def of(cells: Iterable[int]) -> int:
    listed = list(cells)
    bits = bytearray(max(listed, default=0) // 8 + 1)
    for cell in listed:
        bits[cell >> 3] |= 1 << (cell & 7)
    return int.from_bytes(bits, "little")


def members(cells: int, first: int = 0) -> list[int]:
    """Return the cells of a bitboard, the lowest first. Bit 0 stands for the cell `first`."""
    if not cells:
        return []
    skipped = lowest(cells)
    found = cells_of(f"{cells >> skipped:b}"[::-1].encode(), ord("1"))
    return [cell + first + skipped for cell in found]


def shifted(cells: int, offset: int) -> int:
    return cells << offset if offset > 0 else cells >> -offset


def flood(cells: int, floor: int, stride: int) -> int:
    """Return some cells, and all the floor that joins them."""
    slant, ring, unvisited = stride - 1, cells, floor & ~cells
    while ring:
        pair = ring | ring << slant  # Two shifts of this reach all four neighbours.
        ring = (pair << 1 | pair >> stride) & unvisited
        unvisited ^= ring
    return cells | floor ^ unvisited
