"""Reads the base map: the rows between `Map` and `EndOfMap`."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain

from lark import Token

from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.program import BaseMap, Program
from levelsmith.generators.blockcode.syntax.pieces import Fragment
from levelsmith.generators.blockcode.syntax.reader import WORDS, ParseError, Reader, too_large
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.shared import SYNTAX_ERROR, WRONG_ROW_LENGTH
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Mismatch, extent, tokens
from levelsmith.text.suggestions import nearest
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Trait

_WHOLE_LINE = re.compile(r"(?<=[\r\n])[^\r\n]+")
_MOST_PADDING = 1000
_NARROWEST_STARTER = 6


def read_map(reader: Reader, piece: Fragment) -> BaseMap:
    source = reader.source
    text = source.text[piece.start : piece.end]
    heading = source.span(piece.start, piece.start + len(Keyword.MAP.value))
    if len(re.sub(WORDS.pattern("COMMENT"), "", text).split(maxsplit=MAX_CELLS + 2)) > MAX_CELLS + 2:
        raise too_large(heading)
    tree = reader.parser.parse(WORDS, "map", text)
    if isinstance(tree, Mismatch):
        raise ParseError(SYNTAX_ERROR, Finding(heading, "expected rows of tiles between Map and EndOfMap"))

    def word(token: Token) -> Word:
        start = piece.start + extent(token)[0]
        return source.word(start, start + len(token.rstrip()))

    lines = [word(token).span for token in tokens(tree) if token.type == "ROW"]
    headings = [word(token) for token in tokens(tree) if token.type != "ROW"]
    reader.settings += headings
    if reader.dialect.has_verbatim_rows:
        end = source.line_at(headings[1].start).start if headings[1:] else piece.end
        lines = [source.span(*line.span()) for line in _WHOLE_LINE.finditer(source.text, heading.end, end)]
    if lines and not headings[1:]:
        lines = _report_unclosed(reader, heading, lines)
    rows = reader.dialect.read_rows(source, lines)
    if not rows.rows:
        hint = "write the rows between Map and EndOfMap"
        raise ParseError(SYNTAX_ERROR, Finding(heading, "the map has no rows", help=hint))
    if sum(map(len, rows.rows)) > MAX_CELLS:
        raise too_large(heading)
    return base_map(reader, heading, rows)


def base_map(reader: Reader, heading: Span, text: TextGrid, *, whole: bool = True) -> BaseMap:
    dialect = reader.dialect
    blocks = {spelling: dialect.cell(spelling) for spelling in text.uses}
    unknown = [spelling for spelling, block in blocks.items() if block is None]
    known = {spelling: dialect.unreadable if block is None else block for spelling, block in blocks.items()}
    cells = bytes(map(known.__getitem__, chain.from_iterable(text.rows)))
    base = BaseMap(len(text.rows[0]), len(text.rows), cells, heading, text)
    if dialect.padding and not unknown:
        pad, width = bytes([dialect.padding[0]]), max(dialect.padding[1], *text.lengths)
        if width * base.height > MAX_CELLS:
            raise too_large(heading)
        rows = (bytes(map(known.__getitem__, row)).ljust(width, pad) for row in text.rows)
        return replace(base, width=width, cells=b"".join(rows))
    if (dialect.padding or _check_row_lengths(reader, text, set(unknown))) and whole and not unknown:
        return base
    guesses = (dialect.guess_cell(spelling, reader.speller) for spelling in unknown)
    doubts = {dialect.open, *(dialect.cell(each) for each in guesses if each)}
    doubts.update(block for spelling in unknown for block in dialect.blocks_within(spelling))
    base = replace(base, whole=False, doubts=frozenset(block for block in doubts if block is not None))
    return base if len(text.lengths) == 1 else replace(base, width=len(cells), height=1)


def starter_rows(program: Program, width: int | None = None) -> list[list[Block]]:
    """Returns a map for a program that has none: a clear way, and each FromBlock as often as is needed."""
    dialect, needs = program.dialect, Counter[Block]()
    for command in program.commands():
        if command.source is not None:
            needs[command.source] += command.need(1)
    # One to spare, so that a start or finish is left and a `ReplacePoint` has a choice.
    stock = [block for block, need in needs.items() for _ in range(need + 1)]
    width = width or max(_NARROWEST_STARTER, int(len(stock) ** 0.5))
    way = [dialect.first_with(Trait.START), *[dialect.open] * (width - 2), dialect.first_with(Trait.EXIT)]
    cells = [*way, *[dialect.open] * width, *stock]
    cells += [dialect.open] * (-len(cells) % width)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _report_unclosed(reader: Reader, heading: Span, lines: list[Span]) -> list[Span]:
    source, last, closer = reader.source, lines[-1], Keyword.END_OF_MAP.value
    if len(lines) > 1 and nearest(source.read(last), [closer]):
        message = f"expected EndOfMap, but found {quote(source.read(last))}"
        reader.report(SYNTAX_ERROR, Finding(last, message, fix=replacement(last, closer)))
        return lines[:-1]
    fix = Fix.of("Add EndOfMap", source.line_at(last.end).span.after, source.newline + closer)
    reader.report(SYNTAX_ERROR, Finding(heading, "this Map is not closed by EndOfMap", fix=fix))
    return lines


def _check_row_lengths(reader: Reader, text: TextGrid, unknown: set[str]) -> bool:
    """Reports the rows that are not of the commonest length, and tells whether there are none."""
    if len(text.lengths) == 1:
        return True
    # A row with an unreadable tile has its finding, and its length is only a guess.
    lengths = {y: len(row) for y, row in enumerate(text.rows) if unknown.isdisjoint(row)}
    for width, _ in Counter(lengths.values()).most_common(1):
        model = next(text.row_span(y) for y, length in lengths.items() if length == width)
        for y, length in lengths.items():
            if length != width:
                reader.report(WRONG_ROW_LENGTH, _wrong_length(reader, text, y, width, model))
    return False


def _wrong_length(reader: Reader, text: TextGrid, y: int, width: int, model: Span) -> Finding:
    length, fill = len(text.rows[y]), reader.dialect.spelling(reader.dialect.open)
    fix: Fix | None = None
    if length > width:
        fix = Fix("Trim the row", (text.cut_row(y, width),))
    elif width - length <= _MOST_PADDING:
        fix = Fix("Pad the row with open cells", (text.extend_row(y, [fill] * (width - length)),))
    return Finding(
        text.row_span(y),
        f"this row has {count(length, 'tile')}, but the map is {width} wide",
        help=f"write {quote(fill)} for an open cell" if length < width else None,
        related=(Related(model, f"this row has {width}"),),
        fix=fix,
    )
