"""Reads `Name`, `Walls` and `Extra`."""

import re
from dataclasses import replace

from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import Header, Word
from levelsmith.formats.pathery.syntax.pieces import Piece
from levelsmith.formats.pathery.syntax.reader import WORDS, FaultError, Reader, number
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.statements import Mismatch

_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def read_setting(reader: Reader, piece: Piece, header: Header) -> Header:
    source, keyword = reader.source, Keyword[piece.rule.upper()]
    text = source.text[piece.start : piece.end]
    heading = Word(keyword.value, source.span(piece.start, piece.start + len(keyword.value)))
    reader.settings.append(heading)
    written = re.sub(r"\A[\s\u200b\ufeff]+", "", text[len(keyword.value) :])
    value = Word(written, source.span(piece.end - len(written), piece.end))
    if not written:
        example = "5" if keyword is Keyword.WALLS else '"Castle"' if keyword is Keyword.NAME else '"A.B.C"'
        message = f"{keyword} needs a value, as in {keyword} {example}"
        raise FaultError(SYNTAX_ERROR, Finding(heading.span, message))
    tree = reader.parser.parse(WORDS, piece.rule, text)
    if keyword is Keyword.WALLS:
        return replace(header, walls=number(value, "Walls"))
    if isinstance(tree, Mismatch):
        raise FaultError(SYNTAX_ERROR, _badly_quoted(keyword, value))
    content = re.sub(r'\\(["\\])', r"\1", str(tree.children[1])[1:-1])
    if keyword is Keyword.NAME:
        return replace(header, name=content)
    if content.count(".") != 2 or ":" in content:
        message = 'Extra takes three fields with a dot between each two and no colon, as in "A.B.C"'
        raise FaultError(INVALID_VALUE, Finding(value.span, message))
    return replace(header, extra=content)


def _badly_quoted(keyword: Keyword, value: Word) -> Finding:
    ends = value.text[0] + value.text[-1]
    if any(end in _QUOTES and not end.isascii() for end in ends):
        message = f'{keyword} takes straight quotes ("), but here is {strange_character(ends)}'
    elif value.text.count('"') == 1:
        message = f"a quote is missing from this {keyword}"
    else:
        message = f"{keyword} takes one text in double quotes, not {quote(value.text)}"
    fix = Fix("Put it in straight double quotes", (Edit(value.span, quoted(value.text.strip(_QUOTES))),))
    return Finding(value.span, message, fix=fix)
