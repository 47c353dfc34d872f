"""Reads the rows between `Map` and `EndOfMap`."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence

from lark import Token

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import BaseMap, Word
from levelsmith.formats.pathery.syntax.guessing import doubted_tiles
from levelsmith.formats.pathery.syntax.pieces import Piece
from levelsmith.formats.pathery.syntax.reader import WORDS, FaultError, Reader, too_large
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.shared import SYNTAX_ERROR, WRONG_ROW_LENGTH
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.text.statements import Mismatch, extent, tokens
from levelsmith.text.suggestions import nearest

_TILE = re.compile(r"[^\s\u200b\ufeff]+")


def read_map(reader: Reader, piece: Piece) -> BaseMap:
    source = reader.source
    text = source.text[piece.start : piece.end]
    heading = source.span(piece.start, piece.start + len(Keyword.MAP.value))
    if len(re.sub(WORDS.pattern("COMMENT"), "", text).split(maxsplit=MAX_CELLS + 2)) > MAX_CELLS + 2:
        raise too_large(heading)
    tree = reader.parser.parse(WORDS, "map", text)
    if isinstance(tree, Mismatch):
        raise FaultError(SYNTAX_ERROR, Finding(heading, "expected rows of tiles between Map and EndOfMap"))

    def word(token: Token) -> Word:
        start = piece.start + extent(token)[0]
        return Word(token.rstrip(), source.span(start, start + len(token.rstrip())))

    rows = [word(token) for token in tokens(tree) if token.type == "ROW"]
    reader.settings += (word(token) for token in tokens(tree) if token.type != "ROW")
    if not rows:
        hint = "write the rows between Map and EndOfMap, with spaces between the tiles"
        raise FaultError(SYNTAX_ERROR, Finding(heading, "the map has no rows", help=hint))
    if tokens(tree)[-1].type != "END_OF_MAP":
        rows = _report_unclosed(reader, heading, rows)
    return _base_map(reader, heading, rows)


def _report_unclosed(reader: Reader, heading: Span, rows: list[Word]) -> list[Word]:
    """Gives back the rows, less a misspelt `EndOfMap`."""
    last, closer = rows[-1], Keyword.END_OF_MAP.value
    if len(rows) > 1 and nearest(last.text, [closer]):
        message = f"expected EndOfMap, but found {quote(last.text)}"
        reader.report(SYNTAX_ERROR, Finding(last.span, message, fix=replacement(last.span, closer)))
        return rows[:-1]
    source = reader.source
    line = source.position(last.span.end).line
    end = source.line_start(line) + len(source.line(line))
    fix = Fix("Add EndOfMap", (Edit(source.span(end, end), source.newline + closer),))
    reader.report(SYNTAX_ERROR, Finding(heading, "this Map is not closed by EndOfMap", fix=fix))
    return rows


def _base_map(reader: Reader, heading: Span, rows: Sequence[Word]) -> BaseMap:
    cells, starts, ends = bytearray(), array("i"), array("i")
    # A row with an unreadable tile has its finding, and its length is only a guess: it is not sound.
    sound: list[tuple[Word, int]] = []
    for row in rows:
        first = len(cells)
        for tile in _TILE.finditer(reader.source.text, row.span.start, row.span.end):
            cells.append(tiles.BY_WORD.get(tile[0].lower(), tiles.UNREADABLE))
            starts.append(tile.start())
            ends.append(tile.end())
        if cells.find(tiles.UNREADABLE, first) < 0:
            sound.append((row, len(cells) - first))
    lengths = Counter(length for _, length in sound)
    width = max(lengths, key=lengths.__getitem__, default=0)
    odd = [(row, length) for row, length in sound if length != width]
    if odd:
        model = next(row.span for row, length in sound if length == width)
        for row, length in odd:
            reader.report(WRONG_ROW_LENGTH, _wrong_length(row, length, width, model))
    if not odd and len(sound) == len(rows):
        return BaseMap(width, len(rows), bytes(cells), heading, starts, ends)
    doubts = doubted_tiles(reader, cells, starts, ends)
    return BaseMap(len(cells), 1, bytes(cells), heading, starts, ends, whole=False, doubts=doubts)


def _wrong_length(row: Word, length: int, width: int, model: Span) -> Finding:
    fix: Fix | None = None
    if length > width:
        keep = row.span.start + list(_TILE.finditer(row.text))[width - 1].end()
        fix = Fix("Trim the row", (Edit(row.span._replace(start=keep), ""),))
    elif width - length <= 1000:
        fix = Fix("Pad the row with open cells", (Edit(row.span.after, " ." * (width - length)),))
    return Finding(
        row.span,
        f"this row has {count(length, 'tile')}, but the map is {width} wide",
        help="write . for an open cell" if length < width else None,
        related=(Related(model, f"this row has {width}"),),
        fix=fix,
    )
