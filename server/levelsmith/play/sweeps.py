"""Finds the cells of a long jump that are still new, so that its cost does not grow with its length."""

import re
from collections.abc import Iterator

from levelsmith.play.movement import Movement
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, Board


def _symbol(traits: int) -> str:
    """`#` is blocked and a floor, `^` is blocked and none; `H` holds the player, `=` is a free floor."""
    if traits & BLOCKED:
        return "#" if traits & FLOOR else "^"
    return "H" if traits & LADDER else "=" if traits & FLOOR else "."


_SYMBOLS = "".join(map(_symbol, range(256))).encode()
_DEADLY_FALL_UPWARDS = re.compile(rb"\^\.*=?")
_IS_BLOCKED = bytes(bool(traits & BLOCKED) for traits in range(256))
_IS_ZERO = bytes(not byte for byte in range(256))
_IS_SAFE = bytes(byte in b".=H" for byte in range(256))


class Sweeps:
    """Each question is a scan of bytes. Those along a row use copies of the map that run row by row."""

    def __init__(self, board: Board, movement: Movement) -> None:
        self._stride, self._pitch = board.stride, board.width + 2
        self._rise, self._run = min(movement.rise, board.height), min(movement.run, board.width)
        cells = bytes(board.cells)
        self._blocked = cells.translate(_IS_BLOCKED)
        self._unrisen = bytearray(b"\1" * len(cells))
        upwards = _DEADLY_FALL_UPWARDS.sub(lambda fall: b"^" * len(fall[0]), cells.translate(_SYMBOLS)[::-1])
        self._walls = self._by_rows(self._blocked)
        self._safe = self._by_rows(upwards[::-1].translate(_IS_SAFE))
        self._unswept = bytearray(self._walls.translate(_IS_ZERO))
        self._headroom = movement.headroom
        if movement.headroom:
            self._support = self._by_rows(bytes(map(board.is_supported, range(len(cells) - 1))) + b"\0")

    def tops(self, here: int) -> Iterator[int]:
        """Yields the places that a player can rise to and none has risen to yet, from the bottom up.

        The player's own place is one of them, unless crossing a gap takes headroom.
        """
        highest = max(here - self._rise, 0)
        highest = max(highest, self._blocked.rfind(1, highest, here) + 1)
        top = here if self._headroom else here + 1
        while (top := self._unrisen.rfind(1, highest, top)) >= 0:
            self._unrisen[top] = 0
            yield top

    def ends(self, top: int, *, needs_support: bool = False) -> Iterator[int]:
        """Yields the new places that moves sideways pass through: to the left, then to the right.

        Each way stops at the last cell that is safe to fall from.
        """
        column, y = divmod(top, self._stride)
        at, unswept = y * self._pitch + column, self._unswept
        first, stop = at - min(self._run, column), at + min(self._run + 1, self._pitch - column)
        if needs_support:
            gap = self._support.find(0, at, stop)
            first, stop = max(first, self._support.rfind(0, first, at)), stop if gap < 0 else gap + 1
        unswept[at] = 0
        if unswept.find(1, first, stop) < 0:
            return
        first = self._safe.find(1, max(first, self._walls.rfind(1, first, at)), at + 1)
        end = at
        while (end := unswept.rfind(1, first, end)) >= 0:
            unswept[end] = 0
            yield top + (end - at) * self._stride
        wall = self._walls.find(1, at, stop)
        last = self._safe.rfind(1, at, stop if wall < 0 else wall)
        end = at
        while (end := unswept.find(1, end + 1, last + 1)) >= 0:
            unswept[end] = 0
            yield top + (end - at) * self._stride

    def _by_rows(self, cells: bytes) -> bytes:
        return b"".join(cells[y :: self._stride] for y in range(self._stride))
