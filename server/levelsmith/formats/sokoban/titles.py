"""Finds each board's title in the text between the boards, as the SOK format describes."""

import re
from collections.abc import Sequence

from levelsmith.text.source import LINE_START, ROW_END, Source, Span

_TITLE_KEY = re.compile(rf"(?i){LINE_START}[; \t]*title[ \t]*:[ \t]*(\S(?:[^\r\n]*\S)?)")
_BLANK_LINE = re.compile(rf"(?:{ROW_END.pattern})[ \t]*[\r\n]")
_LINE_OF_TEXT = re.compile(rf"{LINE_START}(?!::)(?=[^\r\n]*?[^\W_])([;#/*\t ]*)([^\r\n]*[^\s#*])[^\r\n]*")
_NOTE = re.compile(r"[^\W\d][^\d:]*:.*|(?=.*[udlr])[udlr\d()\[\] ]+", re.IGNORECASE)
"""A property such as `Author: Ann`, or the moves of a solution."""
_FURTHEST_TITLE = 10_000


def titles_of(source: Source, boards: Sequence[Span]) -> list[Span | None]:
    """A `Title:` among a board's notes wins over the title line above it."""
    text = source.text
    starts = [0, *(board.end for board in boards)]
    ends = [*(board.start for board in boards), len(text)]
    titles = [_title_line(source, start, end) for start, end in zip(starts, ends[:-1], strict=False)]
    keys_lead = _TITLE_KEY.search(text, 0, ends[0]) and not _TITLE_KEY.search(text, starts[-1])
    for below, (start, end) in enumerate(zip(starts, ends, strict=True)):
        key = _TITLE_KEY.search(text, start, end)
        if key is None:
            continue
        is_apart = below == 0 or _BLANK_LINE.search(text, start, key.start())
        runs_into_board = below < len(boards) and not _BLANK_LINE.search(text, key.end(), end)
        owner = below if keys_lead or (is_apart and runs_into_board) else below - 1
        if owner >= 0:
            titles[owner] = source.span(*key.span(1))
    return titles


def _title_line(source: Source, start: int, end: int) -> Span | None:
    """Returns the last line of text above a board, if it is a comment or has only comments next to it."""
    text = source.text
    lines = list(_LINE_OF_TEXT.finditer(text, max(start, end - _FURTHEST_TITLE), end))
    if not lines or _TITLE_KEY.match(lines[-1][0]):
        return None
    last = lines[-1]
    is_marked = bool(last[1].strip())
    is_alone = (
        len(lines) == 1 or ";" in lines[-2][1] or _BLANK_LINE.search(text, lines[-2].end(), last.start())
    )
    is_note = _NOTE.fullmatch(last[2]) and _BLANK_LINE.search(text, last.end(), end)
    return source.span(*last.span(2)) if is_marked or (is_alone and not is_note) else None
