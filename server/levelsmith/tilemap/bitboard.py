"""A bitboard is a set of cells as one integer: bit N is cell N."""

from collections.abc import Iterable


def selector(tiles: Iterable[int]) -> bytes:
    """Prepares a set of tiles for `mask`."""
    chosen = set(tiles)
    return bytes(ord("1") if tile in chosen else ord("0") for tile in range(256))


def mask(cells: bytes, chosen: bytes) -> int:
    """Returns the cells that hold one of the tiles that `selector` was given."""
    return int(cells.translate(chosen)[::-1], 2)


def fenced(cells: bytes, width: int, fence: int) -> bytes:
    """Puts a fence after each row, so that a step sideways cannot wrap round to the next row."""
    post = bytes([fence])
    return post.join(cells[start : start + width] for start in range(0, len(cells), width)) + post


def neighbours(cells: int, stride: int) -> int:
    """Returns the four neighbours of each cell of a fenced board whose rows are `stride` apart."""
    return cells << 1 | cells >> 1 | cells << stride | cells >> stride


def lowest(cells: int) -> int:
    """Returns the first cell in reading order."""
    return (cells & -cells).bit_length() - 1
