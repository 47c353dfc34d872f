"""Cuts a collection into levels with their titles. A row is only tiles, so there is no grammar."""

import re
from functools import partial
from itertools import islice

from levelsmith.formats.sokoban.detect import RUN_LENGTH_ROW, boards
from levelsmith.formats.sokoban.tiles import DEFINITION
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.limits import MAX_CELLS, MAX_LEVELS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.source import ROW_END, Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid

_LINE = re.compile(r"[^\r\n]+")
_BREAK = f"(?>{ROW_END.pattern})"
_TITLE_MARK = r"[; \t]*+title[ \t]*+:[ \t]*+"
_TITLE = re.compile(rf"(?i)(?<![^\r\n])(?>{_TITLE_MARK}|[;#/\t ]*+)((?=[^\r\n]*?[^\W_])[^\r\n]*\S)")
_NOTES = re.compile(rf"(?:{_BREAK}[ \t]*+\S[^\r\n]*+)++")
_BLANK_LINE = re.compile(rf"{_BREAK}[ \t]*+[\r\n]")
_NOTED_TITLE = re.compile(rf"(?i)[\r\n]{_TITLE_MARK}([^\r\n]*\S)")
_FURTHEST_TITLE = 10_000


def read_levels(source: Source) -> tuple[list[LevelText], list[Violation]]:
    """Returns the levels of a file, or else the error that keeps it from being read."""
    spans = [source.span(*found.span()) for found in islice(boards(source), MAX_LEVELS + 1)]
    if len(spans) > MAX_LEVELS:
        message = f"the file has more levels than the limit of {MAX_LEVELS:,}"
        return [], [Violation(TOO_LARGE, Finding(source.span(0, 0), message))]
    if not spans:
        advice = "write rows of # for walls, @ for the player, $ for boxes and . for targets"
        return [], [Violation(SYNTAX_ERROR, Finding(source.span(0, 0), "the file has no board", help=advice))]
    levels, start = [], 0
    for span, following in zip(spans, [*spans[1:], None], strict=True):
        # Many programs write "Title:" and "Author:" right under a board, and then a blank line.
        notes = _NOTES.match(source.text, span.end) if _has_notes(source, span, following) else None
        noted = _NOTED_TITLE.search(source.text, *notes.span()) if notes else None
        above = _TITLE.finditer(source.text, max(start, span.start - _FURTHEST_TITLE), span.start)
        title = noted or max(above, key=lambda found: found.start(), default=None)
        levels.append(LevelText(span, partial(_read, source, span), title and source.span(*title.span(1))))
        start = notes.end() if notes and noted else span.end
    return levels, []


def _has_notes(source: Source, span: Span, following: Span | None) -> bool:
    """Lines that run on into the next board belong to that one."""
    return following is None or bool(_BLANK_LINE.search(source.text, span.end, following.start))


def _read(source: Source, span: Span, name: str) -> WrittenMap | Violation:
    lines = list(islice(_LINE.finditer(source.text, span.start, span.end), MAX_CELLS + 1))
    if packed := next((line for line in lines if re.fullmatch(RUN_LENGTH_ROW, line[0])), None):
        advice = "write each row in full on a line of its own, as #### for 4#"
        finding = Finding(source.span(*packed.span()), "run-length rows are not supported", help=advice)
        return Violation(SYNTAX_ERROR, finding)
    # A tab has no width that all agree on, so it may only indent the whole board.
    indent = min(len(line[0]) - len(line[0].lstrip("\t")) for line in lines)
    rows = [line[0][indent:].rstrip(" \t") for line in lines]
    if len(rows) * max(map(len, rows)) > MAX_CELLS:
        message = f"the level has more cells than the limit of {MAX_CELLS:,}"
        return Violation(TOO_LARGE, Finding(span.before, message))
    return WrittenMap(
        name, CharacterGrid(source, rows, [line.start() + indent for line in lines]), DEFINITION
    )
