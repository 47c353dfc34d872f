"""Traces the outline of a block of cells, from the pattern of each cell's eight neighbours."""

from collections.abc import Iterable

UP, RIGHT, DOWN, LEFT = SIDES = 0, 2, 4, 6
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Neighbours count clockwise from above, and bit N of a pattern is neighbour N."""
JOINTS = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""A joint's index is the sum of 1 for a line up, 2 for right, 4 for down and 8 for left."""


def patterns(filled: bytes | bytearray, right: int, down: int) -> bytes:
    """Returns the pattern round each cell. A filled cell is 1, and its neighbours lie these steps away."""
    size, margin = len(filled), right + down
    padded = bytes(margin) + filled + bytes(margin)
    # With a byte for each cell in one integer, a neighbour is added to all the cells at once.
    starts = (margin + dx * right + dy * down for dx, dy in AROUND)
    total = sum(int.from_bytes(padded[start : start + size]) << bit for bit, start in enumerate(starts))
    return total.to_bytes(size)


def has(pattern: int, neighbour: int) -> bool:
    return bool(pattern >> neighbour % len(AROUND) & 1)


def onward(pattern: int) -> list[int]:
    """Returns the sides at which an outline goes on: to a filled cell, but not through a block's inside."""
    return [
        side
        for side in SIDES
        if has(pattern, side) and not all(has(pattern, side + turn) for turn in (-2, -1, 1, 2))
    ]


def joint(sides: Iterable[int]) -> str:
    return JOINTS[sum(1 << side // 2 for side in sides)]
