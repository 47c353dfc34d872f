"""The structure of a file for an editor: symbols, folds, links and colours."""

import re
from collections.abc import Iterator
from itertools import groupby

from levelsmith.formats.editor import Kind, Link, Symbol, Token, kind_of
from levelsmith.formats.spelunky2.codes import Origin
from levelsmith.formats.spelunky2.looks import look_of
from levelsmith.formats.spelunky2.reading import Reading, runs_of
from levelsmith.formats.spelunky2.syntax.lines import Line, LineKind
from levelsmith.formats.spelunky2.syntax.mistakes import line_span
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import DOORS
from levelsmith.text.phrases import count
from levelsmith.text.source import Span

_FILE = re.compile(r"(?<![\w-])[\w-]+\.lvl\b", re.IGNORECASE)
_NAMES = {
    LineKind.SETTING: Kind.PROPERTY,
    LineKind.CHANCE: Kind.PROPERTY,
    LineKind.TILE_CODE: Kind.NAME,
    LineKind.SECTION: Kind.HEADING,
    LineKind.FLAG: Kind.KEYWORD,
}
_ABOVE_SECTIONS = (LineKind.SETTING, LineKind.CHANCE, LineKind.TILE_CODE)


def symbols(reading: Reading) -> list[Symbol]:
    found = [
        _directive(reading, line)
        for line in reading.outline.lines
        if line.kind in _ABOVE_SECTIONS and line.words
    ]
    for section in reading.outline.sections:
        rooms = list(map(_room, section.rooms))
        found.append(
            Symbol(section.name, Kind.HEADING, section.extent, section.span, count(len(rooms), "room"), rooms)
        )
    return sorted(found, key=lambda symbol: symbol.span)


def _directive(reading: Reading, line: Line) -> Symbol:
    span, first, last = line_span(reading.source, line), line.words[0], line.words[-1]
    if line.kind is LineKind.TILE_CODE:
        kind, name = kind_of(look_of(last.text, reading.codes[last.text])), line.text[2:-1].rstrip(" \t")
        return Symbol(name, kind, span, reading.source.span(last.start, last.end), last.text)
    values = " ".join(word.text for word in line.words[1:])
    return Symbol(first.text, Kind.PROPERTY, span, reading.source.span(first.start, first.end), values)


def _room(room: Room) -> Symbol:
    detail = ", ".join(["{}x{}".format(*room.size), *filter(None, sorted(room.flags))])
    return Symbol(f"Room {room.number}", Kind.NAME, room.span, room.row_span(room.rows[0]), detail)


def folds(reading: Reading) -> list[Span]:
    outline, source = reading.outline, reading.source
    spans = [*(section.extent for section in outline.sections), *(room.span for room in outline.rooms)]
    for kind, run in groupby(outline.lines, lambda line: line.kind):
        if kind in (*_ABOVE_SECTIONS, LineKind.COMMENT):
            lines = list(run)
            spans.append(source.span(lines[0].start, (lines[-1].comment or lines[-1]).end))
    return sorted(span for span in spans if source.position(span.start).line < source.position(span.end).line)


def links(reading: Reading) -> list[Link]:
    """No directive names a parent, so the first tile taken from it leads there. So do names in comments."""
    files = {name.lower(): name for name in reading.neighbours.list() if name != reading.source.id}
    found = [
        Link(reading.source.span(comment.start + match.start(), comment.start + match.end()), file)
        for comment in (line.comment for line in reading.outline.lines if line.comment)
        for match in _FILE.finditer(comment.text)
        if (file := files.get(match[0].lower()))
    ]
    inherited = [code for code in reading.codes.values() if code.origin is Origin.PARENT]
    for parent in reading.parents:
        characters = {code.character for code in inherited if code.outline is parent.outline}
        if first := next(runs_of(characters, reading.rooms), None):
            found.append(Link(reading.source.span(first.start, first.start + 1), parent.name))
    return sorted(found, key=lambda link: link.span)


def tokens(reading: Reading) -> Iterator[Token]:
    kinds = {each: kind_of(look_of(each, code)) for each, code in reading.codes.items()}
    doors = [each for each, code in reading.codes.items() if code.name in DOORS]
    in_section: dict[str, Kind] = {}
    sections = {section.span.start: section.name for section in reading.outline.sections}
    for line in reading.outline.lines:
        if name := sections.get(line.start):
            in_section = kinds | {each: kind_of(look_of(each, reading.codes[each], name)) for each in doors}
        if line.kind is LineKind.ROW:
            start = line.start
            for kind, run in groupby(line.text, in_section.get):
                end = start + len(list(run))
                if kind:
                    yield Token(start, end, kind)
                start = end
        elif line.kind in _NAMES:
            yield Token(line.start, line.words[0].end if line.words else line.start + 2, _NAMES[line.kind])
            for word in line.words[1:]:
                value = Kind.NAME if word.terminal == "NAME" else Kind.NUMBER
                yield Token(word.start, word.end, kinds[word.text] if word.terminal == "CODE" else value)
        if line.comment:
            yield Token(line.comment.start, line.comment.end, Kind.COMMENT)
