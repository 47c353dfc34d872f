"""Reads the settings: the lines `Format`, `Name`, `Walls`, `Extra` and `Size`."""

import re
from dataclasses import replace

from levelsmith.generators.blockcode.dialect import quoted, unquoted
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.program import BaseMap, Header
from levelsmith.generators.blockcode.syntax import errors, pieces
from levelsmith.generators.blockcode.syntax.pieces import Fragment
from levelsmith.generators.blockcode.syntax.reader import WORDS, ParseError, Reader, map_size, number
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, UNKNOWN_TILE
from levelsmith.text.characters import QUOTES, quote, strange_character
from levelsmith.text.source import Word
from levelsmith.text.statements import Mismatch

_EXAMPLES = {Keyword.FORMAT: '"cave"', Keyword.NAME: '"Castle"', Keyword.WALLS: "5", Keyword.EXTRA: '"A.B.C"'}


def read_value(reader: Reader, piece: Fragment) -> Word:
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


def read_setting(reader: Reader, piece: Fragment, header: Header) -> Header:
    value = read_value(reader, piece)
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


def read_size(reader: Reader, piece: Fragment) -> BaseMap:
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
