"""Cuts a collection into levels with their titles. A row is only tiles, so there is no grammar."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from levelsmith.formats.sokoban.detect import AS_SIGNS, RUN_LENGTH_ROW, boards, is_xml
from levelsmith.formats.sokoban.slc import read_elements
from levelsmith.formats.sokoban.tiles import DEFINITION
from levelsmith.formats.sokoban.titles import titles_of
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.limits import MAX_CELLS, MAX_LEVELS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid

_LINE = re.compile(r"[^\r\n]+")
_RUN_LENGTH_ROW = re.compile(RUN_LENGTH_ROW)
_HOW_TO_DRAW = "write rows of # for walls, @ for the player, $ for boxes and . for targets"


def read_levels(source: Source) -> tuple[list[LevelText], list[Violation]]:
    """Returns the levels of a file, or else the error that keeps it from being read."""
    if is_xml(source):
        elements = read_elements(source)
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
            for span, title in zip(spans, titles_of(source, spans), strict=True)
        ]
    top = source.span(0, 0)
    if len(levels) > MAX_LEVELS:
        message = f"the file has more levels than the limit of {MAX_LEVELS:,}"
        return [], [Violation(TOO_LARGE, Finding(top, message))]
    if not levels:
        return [], [Violation(SYNTAX_ERROR, Finding(top, "the file has no board", help=_HOW_TO_DRAW))]
    return levels, []


def _read_lines(source: Source, board: Span, name: str) -> WrittenMap | Violation:
    lines = islice(_LINE.finditer(source.text, board.start, board.end), MAX_CELLS + 1)
    return _read(source, board, [source.span(*line.span()) for line in lines], name)


def _read(source: Source, board: Span, lines: Sequence[Span], name: str) -> WrittenMap | Violation:
    texts = list(map(source.read, lines))
    if not any(map(str.strip, texts)):
        return Violation(SYNTAX_ERROR, Finding(board.before, "the level has no board", help=_HOW_TO_DRAW))
    for line, text in zip(lines, texts, strict=True):
        if _RUN_LENGTH_ROW.fullmatch(text):
            advice = "write each row in full on a line of its own, as #### for 4#"
            return Violation(SYNTAX_ERROR, Finding(line, "run-length rows are not supported", help=advice))
    # A tab has no width that all agree on, so it may only indent the whole board.
    indent = min(len(text) - len(text.lstrip("\t")) for text in texts)
    rows = [text[indent:].rstrip(" \t").translate(AS_SIGNS) for text in texts]
    if len(rows) * max(map(len, rows)) > MAX_CELLS:
        message = f"the level has more cells than the limit of {MAX_CELLS:,}"
        return Violation(TOO_LARGE, Finding(board.before, message))
    return WrittenMap(name, CharacterGrid(source, rows, [line.start + indent for line in lines]), DEFINITION)
