"""Reads a file of BlockCode in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from levelsmith.formats.pathery.catalogue import MISSING_MAP
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import BaseMap, Header, Program, Statement, Word
from levelsmith.formats.pathery.syntax import pieces, starter
from levelsmith.formats.pathery.syntax.pieces import Piece
from levelsmith.formats.pathery.syntax.reader import WORDS, FaultError, Reader, too_large
from levelsmith.formats.pathery.syntax.rows import read_map
from levelsmith.formats.pathery.syntax.settings import read_setting
from levelsmith.formats.pathery.syntax.statements import read_statement
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import describe, quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import nearest

_ODD_SPACE = r"[^\S \t\r\n\f\v]|\u200b|(?<!\A)\ufeff"


def read_words(reader: Reader) -> Program:
    source = reader.source
    _check_size(source)
    cut = list(pieces.cut(source.text))
    _report_odd_spaces(reader)
    statements = tuple(_statement(reader, piece) for piece in cut if piece.rule in ("statement", "loose"))
    program = Program(_header(reader, cut), _base_map(reader, cut), statements)
    if not any(piece.rule in ("map", "stray") for piece in cut):
        reader.report(MISSING_MAP, _missing_map(source, program))
    return program


def comments(source: Source) -> Iterator[Span]:
    matches = _outside_names("(?!)", source) if "//" in source.text else ()
    return (source.span(*match.span()) for match in matches if match["comment"])


def _outside_names(pattern: str, source: Source) -> Iterator[re.Match[str]]:
    """Finds comments, and the pattern where it is in neither a comment nor a quoted name."""
    name, extra, string, comment = map(WORDS.pattern, ("NAME", "EXTRA", "STRING", "COMMENT"))
    whole = rf"(?:{name}|{extra})[ \t]*{string}|(?P<comment>{comment})|(?P<found>{pattern})"
    return re.finditer(whole, source.text)


def _check_size(source: Source) -> None:
    """A program must fit in a map code, where each word takes a cell. The map's own tiles count apart."""
    if len(source.text) <= 2 * MAX_CELLS:
        return
    text = re.sub(WORDS.pattern("COMMENT"), "", source.text).lower()
    before, _, rest = text.partition("map")
    rows, closed, after = rest.rpartition("endofmap") if "endofmap" in rest else (rest, "", "")
    if len((before + after).split(maxsplit=MAX_CELLS)) > MAX_CELLS:
        raise too_large(source.span(0, 1), "the commands have", "words")
    # `read_map` has the exact count, but cutting a file this long into pieces would take seconds.
    if closed and len(rows.split(maxsplit=2 * MAX_CELLS)) > 2 * MAX_CELLS:
        raise too_large(source.span(0, 1))


def _report_odd_spaces(reader: Reader) -> None:
    """Web pages and word processors leave these. The grammar takes them as spaces: one finding each."""
    source = reader.source
    if not re.search(_ODD_SPACE, source.text):
        return
    runs = _outside_names(f"(?:{_ODD_SPACE})+", source)
    spans = (source.span(*match.span()) for match in runs if match["found"])
    for _, on_line in groupby(spans, key=lambda span: source.position(span.start).line):
        edits = tuple(Edit(span, " " * len(source.read(span))) for span in on_line)
        message = f"{describe(source.text[edits[0].span.start])} stands where a plain space should"
        fix = Fix("Use plain spaces", edits, safe=True)
        reader.report(SYNTAX_ERROR, Finding(edits[0].span, message, fix=fix))


def _statement(reader: Reader, piece: Piece) -> Statement:
    source = reader.source

    def locate(start: int, end: int) -> Span:
        return source.span(piece.start + start, piece.start + end)

    def close(last: Span) -> Fix:
        return Fix("Add EndOfLine", (Edit(last.after, " EndOfLine"),), safe=True)

    return read_statement(reader, piece.rule, source.text[piece.start : piece.end], locate, close)


def _header(reader: Reader, cut: list[Piece]) -> Header:
    header = Header()
    seen: dict[str, Piece] = {}
    for piece in cut:
        if piece.rule in ("name", "walls", "extra"):
            try:
                header = read_setting(reader, piece, header)
                if (first := seen.setdefault(piece.rule, piece)) != piece:
                    _report_second(reader, piece, first)
            except FaultError as fault:
                reader.faults.append(fault.violation)
    return header


def _base_map(reader: Reader, cut: list[Piece]) -> BaseMap | None:
    for piece in cut:
        if piece.rule == "stray":
            reader.report(SYNTAX_ERROR, _stray_end_of_map(reader.source, piece))
    maps = [piece for piece in cut if piece.rule == "map"]
    if not maps:
        return None
    text = reader.source.text
    # A title such as "Map of the castle" is the mistake, not the real map below it.
    closed = (piece for piece in maps if text[piece.start : piece.end].lower().endswith("endofmap"))
    chosen = next(closed, maps[0])
    for piece in maps:
        if piece != chosen:
            _report_second(reader, piece, chosen)
    try:
        return read_map(reader, chosen)
    except FaultError as fault:
        reader.faults.append(fault.violation)
        return None


def _report_second(reader: Reader, piece: Piece, other: Piece) -> None:
    keyword = Keyword[piece.rule.upper()]
    here, there = (reader.source.span(p.start, p.start + len(keyword.value)) for p in (piece, other))
    related = (Related(there, f"the other {keyword}"),)
    reader.report(SYNTAX_ERROR, Finding(here, f"a file may have only one {keyword}", related=related))


def _stray_end_of_map(source: Source, piece: Piece) -> Finding:
    match = next(pieces.words(source.text, piece.start))
    first = Word(match[0], source.span(*match.span()))
    if first.span.end < piece.end and nearest(first.text, ["Map"]):
        message = f"expected Map, but found {quote(first.text)}"
        return Finding(first.span, message, fix=replacement(first.span, "Map"))
    span = source.span(piece.end - len(Keyword.END_OF_MAP.value), piece.end)
    return Finding(span, "EndOfMap has no Map before it", help="put a line that says Map above the first row")


def _missing_map(source: Source, program: Program) -> Finding:
    rows = ["  " + " ".join(f"{word:2}" for word in row).rstrip() for row in starter.spelt_rows(program)]
    block = source.newline.join(["Map", *rows, "EndOfMap", "", ""])
    if program.statements:
        span = program.statements[0].words[0].span
        finding = Finding(span, "there is no Map for the commands to work on")
        edit = Edit(span.before, block)
    else:
        span = source.span(0, 0)
        finding = Finding(span, "the file has no Map" if source.text.strip() else "the file is empty")
        lead = source.newline if source.text and source.text[-1] not in "\r\n" else ""
        edit = Edit(source.span(0, len(source.text)).after, lead + block.removesuffix(source.newline))
    hint = "write the base map between Map and EndOfMap"
    return replace(finding, help=hint, fix=Fix("Insert a map", (edit,)))
