"""Cuts a collection into levels with their titles. A row is only tiles, so there is no grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from levelsmith.formats.sokoban import runs
from levelsmith.formats.sokoban.detect import AS_SIGNS, boards, is_packed, is_xml
from levelsmith.formats.sokoban.packed_grid import PackedGrid
from levelsmith.formats.sokoban.tiles import DEFINITION
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.limits import MAX_CELLS, MAX_LEVELS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.source import LINE_START, ROW_END, Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid

_LINE = re.compile(r"[^\r\n]+")
_HOW_TO_DRAW = "write rows of # for walls, @ for the player, $ for boxes and . for targets"

_TITLE_KEY = re.compile(rf"(?i){LINE_START}[; \t]*title[ \t]*:[ \t]*(\S(?:[^\r\n]*\S)?)")
_BLANK_LINE = re.compile(rf"(?:{ROW_END.pattern})[ \t]*[\r\n]")
_LINE_OF_TEXT = re.compile(rf"{LINE_START}(?!::)(?=[^\r\n]*?[^\W_])([;#/*\t ]*)([^\r\n]*[^\s#*])[^\r\n]*")
_NOTE = re.compile(r"[^\W\d][^\d:]*:.*|(?=.*[udlr])[udlr\d()\[\] ]+", re.IGNORECASE)
"""A property such as `Author: Ann`, or the moves of a solution."""
_FURTHEST_TITLE = 10_000

_ID = re.compile(r"""<[^<>]*?\sId\s*=\s*(["'])(.*?)\1""")


def read_levels(source: Source) -> tuple[list[LevelText], list[Violation]]:
    """Returns the levels of a file, or else the error that keeps it from being read."""
    if is_xml(source):
        elements = _read_elements(source)
        if isinstance(elements, Finding):
            return [], [Violation(SYNTAX_ERROR, elements)]
        levels = [
            LevelText(each.span, partial(_read, source, each.span, each.rows), each.title)
            for each in elements
        ]
    else:
        spans = list(islice(boards(source), MAX_LEVELS + 1))
        levels = [
            LevelText(span, partial(_read_lines, source, span), title)
            for span, title in zip(spans, _titles_of(source, spans), strict=True)
        ]
    top = source.span(0, 0)
    if len(levels) > MAX_LEVELS:
        message = f"the file has more levels than the limit of {MAX_LEVELS:,}"
        return [], [Violation(TOO_LARGE, Finding(top, message))]
    if not levels:
        return [], [Violation(SYNTAX_ERROR, Finding(top, "the file has no board", help=_HOW_TO_DRAW))]
    return levels, []


def _read_lines(source: Source, board: Span, name: str) -> WrittenMap | Violation:
    if is_packed(source, board):
        return _read_runs(source, board, name)
    lines = islice(_LINE.finditer(source.text, board.start, board.end), MAX_CELLS + 1)
    return _read(source, board, [source.span(*line.span()) for line in lines], name)


def _read_runs(source: Source, board: Span, name: str) -> WrittenMap | Violation:
    try:
        return WrittenMap(name, PackedGrid(source, board, runs.unpacked(source, board)), DEFINITION)
    except runs.BrokenRunError as error:
        return Violation(SYNTAX_ERROR, Finding(error.span, error.message))
    except runs.TooManyCellsError:
        message = f"the run-length board has more cells than the limit of {runs.MOST_CELLS:,}"
        return Violation(TOO_LARGE, Finding(board.before, message))


def _read(source: Source, board: Span, lines: Sequence[Span], name: str) -> WrittenMap | Violation:
    texts = list(map(source.read, lines))
    if not any(map(str.strip, texts)):
        return Violation(SYNTAX_ERROR, Finding(board.before, "the level has no board", help=_HOW_TO_DRAW))
    # A tab has no width that all agree on, so it may only indent the whole board.
    indent = min(len(text) - len(text.lstrip("\t")) for text in texts)
    rows = [text[indent:].rstrip(" \t").translate(AS_SIGNS) for text in texts]
    if len(rows) * max(map(len, rows)) > MAX_CELLS:
        message = f"the level has more cells than the limit of {MAX_CELLS:,}"
        return Violation(TOO_LARGE, Finding(board.before, message))
    return WrittenMap(name, CharacterGrid(source, rows, [line.start + indent for line in lines]), DEFINITION)


# Titles stand in the text between the boards, as the SOK format describes.


def _titles_of(source: Source, boards: Sequence[Span]) -> list[Span | None]:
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


# An `.slc` file is XML, with a `Level` for each board and an `L` for each row.


@dataclass
class LevelElement:
    span: Span
    title: Span | None
    rows: list[Span] = field(default_factory=list)


def _read_elements(source: Source) -> list[LevelElement] | Finding:
    """Returns the levels, or else where the XML is broken."""
    from xml.parsers import expat

    text = source.text
    lead = len(text) - len(text.lstrip())  # XML allows no blank line at the top, but editors add them.
    parser = expat.ParserCreate("iso-8859-1")
    levels: list[LevelElement] = []
    pieces: list[Span] = []
    """The text since the last opening tag."""

    def here(length: int = 0) -> Span:
        start = lead + parser.CurrentByteIndex
        return source.span(start, start + length)

    def open_element(tag: str, attributes: dict[str, str]) -> None:
        pieces.clear()
        if tag == "Level":
            title = _ID.match(text, here().start)
            levels.append(LevelElement(here(), title and source.span(*title.span(2))))

    def close_element(tag: str) -> None:
        if tag == "L" and levels:
            levels[-1].rows.append(pieces[0].to(pieces[-1]) if pieces else here())
            levels[-1].span = levels[-1].span.to(here())

    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.CharacterDataHandler = lambda data: pieces.append(here(len(data)))
    parser.DefaultHandler = lambda markup: None  # With this, the file's own entities are not expanded.
    try:
        # One byte for each character makes the parser's offsets those of the text.
        parser.Parse(text[lead:].encode("iso-8859-1", errors="replace"), True)
    except expat.ExpatError as error:
        offset = lead + max(parser.ErrorByteIndex, 0)
        return Finding(
            source.span(offset, offset), f"the XML is broken here: {expat.ErrorString(error.code)}"
        )
    return levels
