"""Reads a file of BlockCode in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from levelsmith.generators.blockcode.catalogue import MISSING_MAP
from levelsmith.generators.blockcode.dialect import quoted, unquoted
from levelsmith.generators.blockcode.keywords import TEXT_SETTINGS, Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.program import MOST_WORK, BaseMap, Header, Program, Statement
from levelsmith.generators.blockcode.syntax import errors, pieces
from levelsmith.generators.blockcode.syntax.pieces import Fragment
from levelsmith.generators.blockcode.syntax.reader import (
    WORDS,
    ParseError,
    Reader,
    map_size,
    number,
    too_large,
)
from levelsmith.generators.blockcode.syntax.rows import read_map, starter_rows
from levelsmith.generators.blockcode.syntax.statements import read_statement
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE, UNKNOWN_TILE
from levelsmith.text.characters import QUOTES, describe, quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span, Word
from levelsmith.text.statements import Mismatch
from levelsmith.text.suggestions import nearest

_ODD_SPACE = r"[^\S \t\r\n\f\v]|\u200b|(?<!\A)\ufeff"
_MAPS = ("map", "size")

_EXAMPLES = {Keyword.FORMAT: '"cave"', Keyword.NAME: '"Castle"', Keyword.WALLS: "5", Keyword.EXTRA: '"A.B.C"'}


def read_format(reader: Reader) -> Word | None:
    """Returns the name in a file's `Format` line, which says in what dialect to read the rest.

    It raises a `ParseError` if that line is broken, because every tile would then be unknown too.
    """
    _check_size(reader.source)
    lines = (piece for piece in pieces.cut(reader.source.text, reader.dialect) if piece.rule == "format")
    return next((_read_value(reader, piece) for piece in lines), None)


def parse(reader: Reader) -> Script:
    with reader.recovering():
        _check_size(reader.source)
        cut = list(pieces.cut(reader.source.text, reader.dialect))
        statements = tuple(_statement(reader, each) for each in cut if each.rule in ("statement", "loose"))
        program = Program(reader.dialect, _header(reader, cut), _base_map(reader, cut), statements)
        if not any(piece.rule in (*_MAPS, "stray") for piece in cut):
            reader.report(MISSING_MAP, _missing_map(reader.source, program))
        _report_odd_spaces(reader, program)
        comments = _outside_text("(?!)", "comment", reader, program) if "//" in reader.source.text else ()
        return reader.script(_within_work_limit(reader, program), list(comments))
    return reader.script(None)


def _outside_text(pattern: str, group: str, reader: Reader, program: Program) -> Iterator[Span]:
    """Finds the groups `comment` and `found`, the pattern, but in no quoted text and no verbatim row."""
    names = "|".join(WORDS.pattern(keyword.name) for keyword in TEXT_SETTINGS)
    string, word, comment = map(WORDS.pattern, ("STRING", "QUOTED", "COMMENT"))
    texts = rf"(?:{names})[ \t]*{string}|{pieces.WORD_START}{word}"
    rows = program.base.text if program.base and reader.dialect.has_verbatim_rows else None
    for match in re.finditer(f"{texts}|(?P<comment>{comment})|(?P<found>{pattern})", reader.source.text):
        if match[group] and not (rows and rows.cell_at(match.start())):
            yield reader.source.span(*match.span())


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


def _within_work_limit(reader: Reader, program: Program) -> Program:
    """Drops the commands from the one that passes the limit, so that nothing ever tries to run them.

    The original language has no limit: its work grows only with the length of the file.
    """
    base, work = program.base, 0
    if base is not None and base.text and not any(command.is_extension for command in program.commands()):
        return program
    for index, statement in enumerate(program.statements):
        work += max((each.work(len(base.cells) if base else 0) for each in statement.options), default=0)
        if work > MOST_WORK:
            message = f"up to here a level takes {work:,} cell visits, and the limit is {MOST_WORK:,}"
            hint = "use a smaller map, a lower Times or fewer rounds of Smooth"
            reader.report(TOO_LARGE, Finding(statement.span, message, help=hint))
            rest = ((each.span, each.words) for each in program.statements[index:])
            dropped = (Statement(span, words, doubts=errors.doubts(reader, words)) for span, words in rest)
            return replace(program, statements=(*program.statements[:index], *dropped))
    return program


def _report_odd_spaces(reader: Reader, program: Program) -> None:
    """Reports, once a line, the odd spaces that web pages and word processors leave."""
    source = reader.source
    if not re.search(_ODD_SPACE, source.text):
        return
    spans = _outside_text(f"(?:{_ODD_SPACE})+", "found", reader, program)
    for _, on_line in groupby(spans, key=lambda span: source.position(span.start).line):
        edits = tuple(Edit(span, " " * len(source.read(span))) for span in on_line)
        message = f"{describe(source.text[edits[0].span.start])} stands where a plain space should"
        fix = Fix("Use plain spaces", edits, safe=True)
        reader.report(SYNTAX_ERROR, Finding(edits[0].span, message, fix=fix))


def _statement(reader: Reader, piece: Fragment) -> Statement:
    source = reader.source

    def locate(start: int, end: int) -> Span:
        return source.span(piece.start + start, piece.start + end)

    def close(last: Span) -> Fix:
        return Fix.of("Add EndOfLine", last.after, " EndOfLine", safe=True)

    return read_statement(reader, piece.rule, source.text[piece.start : piece.end], locate, close)


def _header(reader: Reader, cut: list[Fragment]) -> Header:
    header = Header()
    seen: dict[str, Fragment] = {}
    for piece in cut:
        if piece.rule in pieces.SETTINGS:
            with reader.recovering():
                header = _read_setting(reader, piece, header)
                if (first := seen.setdefault(piece.rule, piece)) != piece:
                    _report_second(reader, piece, first)
    return header


def _base_map(reader: Reader, cut: list[Fragment]) -> BaseMap | None:
    for piece in cut:
        if piece.rule == "stray":
            reader.report(SYNTAX_ERROR, _stray_end_of_map(reader.source, piece))
    maps = [piece for piece in cut if piece.rule in _MAPS]
    if not maps:
        return None
    text = reader.source.text
    # A title such as "Map of the castle" is the mistake, not the real map below it.
    closed = (piece for piece in maps if text[piece.start : piece.end].lower().endswith("endofmap"))
    chosen = next(closed, maps[0])
    for piece in maps:
        if piece != chosen:
            _report_second(reader, piece, chosen)
    with reader.recovering():
        return (read_map if chosen.rule == "map" else _read_size)(reader, chosen)
    return None


def _report_second(reader: Reader, piece: Fragment, other: Fragment) -> None:
    here, there = (reader.source.span(each.start, each.start + len(each.rule)) for each in (piece, other))
    keyword, first = (Keyword[each.rule.upper()] for each in (piece, other))
    message, related = f"a file may have only one {keyword}", Related(there, f"the other {first}")
    if keyword is not first:
        message, related = "a file has a Size or a Map, not both", Related(there, f"the {first}")
    reader.report(SYNTAX_ERROR, Finding(here, message, related=(related,)))


def _stray_end_of_map(source: Source, piece: Fragment) -> Finding:
    first = source.word(*next(pieces.words(source.text, piece.start)).span())
    if first.span.end < piece.end and nearest(first.text, ["Map"]):
        message = f"expected Map, but found {quote(first.text)}"
        return Finding(first.span, message, fix=replacement(first.span, "Map"))
    span = source.span(piece.end - len(Keyword.END_OF_MAP.value), piece.end)
    return Finding(span, "EndOfMap has no Map before it", help="put a line that says Map above the first row")


def _missing_map(source: Source, program: Program) -> Finding:
    rows = map(program.dialect.write_row, starter_rows(program))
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
    hint = "write the base map between Map and EndOfMap, or give its Size"
    return replace(finding, help=hint, fix=Fix("Insert a map", (edit,)))


# Settings: the lines `Format`, `Name`, `Walls`, `Extra` and `Size`


def _read_value(reader: Reader, piece: Fragment) -> Word:
    """Returns what follows a setting's keyword. A text loses its quotation marks, but its span keeps them."""
    source, keyword = reader.source, Keyword[piece.rule.upper()]
    text = source.text[piece.start : piece.end]
    heading = Word(keyword.value, source.span(piece.start, piece.start + len(keyword.value)))
    reader.settings.append(heading)
    if keyword not in reader.dialect.keywords:
        raise errors.foreign(reader.dialect, heading)
    written = re.sub(r"\A[\s\u200b\ufeff]+", "", text[len(keyword.value) :])
    value = source.word(piece.end - len(written), piece.end)
    if not written:
        message = f"{keyword} needs a value, as in {keyword} {_EXAMPLES[keyword]}"
        raise ParseError(SYNTAX_ERROR, Finding(heading.span, message))
    tree = reader.parser.parse(WORDS, piece.rule, text)
    if keyword is Keyword.WALLS:
        return value
    if isinstance(tree, Mismatch):
        raise ParseError(SYNTAX_ERROR, _badly_quoted(keyword, value))
    return value._replace(text=unquoted(str(tree.children[1])) or "")


def _read_setting(reader: Reader, piece: Fragment, header: Header) -> Header:
    value = _read_value(reader, piece)
    match Keyword[piece.rule.upper()]:
        case Keyword.WALLS:
            return replace(header, walls=number(value, "Walls"))
        case Keyword.NAME:
            return replace(header, name=value.text)
        case Keyword.EXTRA if value.text.count(".") != 2 or ":" in value.text:
            message = 'Extra takes three fields with a dot between each two and no colon, as in "A.B.C"'
            raise ParseError(INVALID_VALUE, Finding(value.span, message))
        case Keyword.EXTRA:
            return replace(header, extra=value.text)
        case _:
            return header  # `Format` has chosen the dialect already.


def _read_size(reader: Reader, piece: Fragment) -> BaseMap:
    source, dialect = reader.source, reader.dialect
    text = source.text[piece.start : piece.end]
    words = [source.word(piece.start + each.start(), piece.start + each.end()) for each in pieces.words(text)]
    reader.settings.append(words[0])
    if isinstance(reader.parser.parse(WORDS, "size", text), Mismatch) or len(words) != 6:
        example = f"Size 40 By 24 Of {dialect.name(dialect.open)}"
        message = f"Size takes a width, a height and a tile, as in {example}"
        raise ParseError(SYNTAX_ERROR, Finding(source.span(piece.start, piece.end), message))
    heading, width, by, height, of, filler = words
    reader.settings += (by, of)
    size, block = map_size(width, height), dialect.block(filler.text)
    if block is None:
        finding = errors.unknown_word(reader, [filler], filler, is_source=True).violation.finding
        raise ParseError(UNKNOWN_TILE, finding)
    return BaseMap(*size, bytes([block]) * (size[0] * size[1]), heading.span, filler=filler.span)


def _badly_quoted(keyword: Keyword, value: Word) -> Finding:
    ends = value.text[0] + value.text[-1]
    if any(end in QUOTES and not end.isascii() for end in ends):
        message = f'{keyword} takes straight quotes ("), but here is {strange_character(ends)}'
    elif value.text.count('"') == 1:
        message = f"a quote is missing from this {keyword}"
    else:
        message = f"{keyword} takes one text in double quotes, not {quote(value.text)}"
    fix = Fix.of("Put it in straight double quotes", value.span, quoted(value.text.strip(QUOTES)))
    return Finding(value.span, message, fix=fix)
