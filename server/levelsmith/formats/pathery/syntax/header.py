"""The header of a map code: all that comes before the colon."""

import re
from dataclasses import dataclass

from levelsmith.generators.blockcode.program import NO_EXTRA, Header
from levelsmith.generators.blockcode.syntax.reader import ParseError, Reader, map_size, number
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.source import LINE_BREAK, Span, Word
from levelsmith.text.statements import Grammar, Mismatch, extent, tokens

CODE = Grammar("mapcode", ["header", "item", "legacy_item"])
_SHAPE = "a map code opens with WIDTH.HEIGHT.WALLS.NAME...: as in 13.6.8.Simple...:"


@dataclass(frozen=True)
class CodeHeader:
    header: Header
    width: int
    height: int
    width_span: Span
    height_span: Span
    legacy: bool
    span: Span


def read_header(reader: Reader) -> CodeHeader:
    source = reader.source
    start = len(source.text) - len(source.text.lstrip("\ufeff").lstrip())
    if start == len(source.text):
        raise ParseError(SYNTAX_ERROR, Finding(source.span(0, 0), "the file is empty", help=_SHAPE))
    end = source.text.find(":") + 1 or len(source.text)
    raw = source.text[start:end]
    text = LINE_BREAK.sub("", raw)

    def locate(first: int, last: int) -> Span:
        return source.span(start + _unwrapped(raw, first), start + _unwrapped(raw, last - 1) + 1)

    tree = reader.parser.parse(CODE, "header", text)
    if isinstance(tree, Mismatch):
        raise ParseError(SYNTAX_ERROR, _mismatch(text, tree, locate(*_culprit(text, tree))))
    legacy = tree.data == "legacy"
    words = [(token.type, Word(str(token), locate(*extent(token)))) for token in tokens(tree)]
    numbers = [word for kind, word in words if kind == "NUMBER"]
    width, height = map_size(numbers[0], numbers[1])
    walls = number(numbers[4 if legacy else 2], "the number of walls")
    span = source.span(start, end)
    label = next((word for kind, word in words if kind == "TEXT"), Word("", span))
    name, extra = (label.text.removesuffix("."), NO_EXTRA) if legacy else _name_and_extra(reader, label)
    return CodeHeader(
        Header(name, walls, extra), width, height, numbers[0].span, numbers[1].span, legacy, span
    )


def _unwrapped(raw: str, offset: int) -> int:
    """Returns where a character stood before the line breaks were taken out."""
    for line_break in LINE_BREAK.finditer(raw):
        if line_break.start() > offset:
            break
        offset += len(line_break[0])
    return offset


def _culprit(text: str, mismatch: Mismatch) -> tuple[int, int]:
    if mismatch.offset < len(text):
        return mismatch.offset, mismatch.offset + 1
    return 0, min(len(text), 1 + len(re.split(r"[,\s]", text[1:40])[0]))


def _mismatch(text: str, mismatch: Mismatch, span: Span) -> Finding:
    if mismatch.offset >= len(text):
        return Finding(span, "the header of the map code does not end in a colon", help=_SHAPE)
    found = text[mismatch.offset]
    shown = strange_character(found) or quote(found)
    for terminal, wanted in (("NUMBER", "a number"), ("DOT", "a dot")):
        if terminal in mismatch.expected:
            return Finding(span, f"expected {wanted} in the header, but found {shown}", help=_SHAPE)
    return Finding(span, f"{shown} cannot stand here", help=_SHAPE)


def _name_and_extra(reader: Reader, label: Word) -> tuple[str, str]:
    name, *extra = label.text.rsplit(".", 3)
    if len(extra) == 3:
        return name, ".".join(extra)
    message = "the name must be followed by three dots before the colon"
    if "\u2026" in label.text:
        message += f", not by {strange_character(chr(0x2026))}"
    reader.report(SYNTAX_ERROR, Finding(label.span, message, help=_SHAPE))
    return name, NO_EXTRA
