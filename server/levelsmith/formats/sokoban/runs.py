"""Run-length rows of SOK files: `3#` is `###`, `2(#-)` is `#-#-`, and `|` ends a row."""

import re

from levelsmith.text.source import Source, Span

MOST_CELLS = 100_000
"""A few characters can ask for any number of cells, so such a board has a lower limit than others."""

_PART = re.compile(r"([0-9]*)([^0-9]?)")
_MOST_DIGITS = len(str(MOST_CELLS))


class BrokenRunError(Exception):
    def __init__(self, span: Span, message: str) -> None:
        self.span = span
        self.message = message


class TooManyCellsError(Exception):
    """The board unpacks to more than `MOST_CELLS`."""


def unpacked(source: Source, board: Span) -> list[list[int]]:
    """Return the rows of a board, with each cell as the offset of its tile's character."""
    rows: list[list[int]] = []
    room = MOST_CELLS
    for line in re.compile(r"[^\r\n]*\S").finditer(source.text, board.start, board.end):
        offsets = _unpacked_line(source, line.start(), line.end(), room)
        room -= len(offsets)
        rows.append([])
        for offset in offsets:
            if source.text[offset] == "|":
                rows.append([])
            elif source.text[offset] != "\t" or rows[-1]:
                rows[-1].append(offset)
    rows = [row for row in rows if row]
    if len(rows) * max(map(len, rows), default=0) > MOST_CELLS:
        raise TooManyCellsError
    return rows


def _unpacked_line(source: Source, start: int, end: int, room: int) -> list[int]:
    offsets: list[int] = []
    groups: list[tuple[int, int, Span]] = []
    """For each open bracket: where its cells begin, how often they repeat, and its text."""
    for part in _PART.finditer(source.text, start, end):
        digits, sign = part.groups()
        span = source.span(*part.span())
        if len(digits) > _MOST_DIGITS:
            raise TooManyCellsError
        times = int(digits or 1)
        if digits and (times == 0 or sign in ("", ")", "|")):
            raise BrokenRunError(span, "this number repeats no tile")
        first = len(offsets)
        if sign == "(":
            groups.append((first, times, span))
            continue
        if sign == ")":
            if not groups:
                raise BrokenRunError(span, "this bracket was never opened")
            first, times, _ = groups.pop()
        elif sign:
            offsets.append(part.start(2))
        if first + (len(offsets) - first) * times > room:
            raise TooManyCellsError
        if times > 1:
            offsets += offsets[first:] * (times - 1)
    if groups:
        raise BrokenRunError(groups[-1][2], "this bracket is never closed")
    return offsets
