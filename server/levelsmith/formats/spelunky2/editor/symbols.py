"""The symbols, folds, links and semantic tokens of a file."""

import re
from collections.abc import Iterator
from itertools import groupby

from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.syntax.lines import WITH_VALUES, Line, LineKind
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.kit.editor import Kind, Link, Symbol, Token, kind_of
from levelsmith.kit.tile_editor import tile_tokens
from levelsmith.text.phrases import count
from levelsmith.text.source import Span

_FILE = re.compile(r"(?<![\w-])[\w-]+\.lvl\b", re.IGNORECASE)
_HEADS = {
    LineKind.SETTING: Kind.PROPERTY,
    LineKind.CHANCE: Kind.PROPERTY,
    LineKind.TILE_CODE: Kind.NAME,
    LineKind.SECTION: Kind.HEADING,
    LineKind.FLAG: Kind.KEYWORD,
}


def symbols(file: Spelunky2File) -> list[Symbol]:
    found = [_directive(file, line) for line in file.outline.lines if line.kind in WITH_VALUES and line.words]
    for each in file.outline.sections:
        rooms = list(map(_room, each.rooms))
        detail = count(len(rooms), "room")
        found.append(Symbol(each.name, Kind.HEADING, each.span, each.header.span, detail, rooms))
    return sorted(found, key=lambda symbol: symbol.span)


def _directive(file: Spelunky2File, line: Line) -> Symbol:
    if line.kind is LineKind.TILE_CODE:
        (character, span), name = line.words[-1], line.text[2:-1].rstrip(" \t")
        return Symbol(name, kind_of(file.tiles_in()[character]), line.span, span, character)
    values = " ".join(word.text for word in line.words[1:])
    return Symbol(line.name, Kind.PROPERTY, line.span, line.words[0].span, values)


def _room(room: Room) -> Symbol:
    detail = ", ".join(["{}x{}".format(*room.size), *filter(None, sorted(room.flags))])
    return Symbol(f"Room {room.number}", Kind.NAME, room.span, room.rows[0].span, detail)


def folds(file: Spelunky2File) -> list[Span]:
    spans = [section.span for section in file.outline.sections] + [room.span for room in file.outline.rooms]
    for kind, run in groupby(file.outline.lines, lambda line: line.kind):
        if kind in (*WITH_VALUES, LineKind.COMMENT):
            lines = list(run)
            spans.append(lines[0].span.to(lines[-1].comment or lines[-1].span))
    return sorted(spans)


def links(file: Spelunky2File) -> list[Link]:
    """No directive names a parent, so the first tile taken from it leads there. So do names in comments."""
    names = {name.lower(): name for name in file.neighbours.list() if name != file.source.id}
    found = [
        Link(file.source.span(*match.span()), name)
        for comment in (line.comment for line in file.outline.lines if line.comment)
        for match in _FILE.finditer(file.source.text, comment.start, comment.end)
        if (name := names.get(match[0].lower()))
    ]
    for parent in file.sources.keys() - {file.source.id}:
        if first := next(file.runs_of([each for each in file.codes if file.home_of(each) == parent]), None):
            found.append(Link(file.source.span(first.start, first.start + 1), parent))
    return sorted(found, key=lambda link: link.span)


def tokens(file: Spelunky2File) -> list[Token]:
    found = [each for line in file.outline.lines for each in _line_tokens(file, line)]
    for room in file.outline.rooms:
        found += tile_tokens(room.text, file.tiles_in(room.section))
    return sorted(found)


def _line_tokens(file: Spelunky2File, line: Line) -> Iterator[Token]:
    if line.kind in _HEADS:
        yield Token(line.start, line.words[0].span.end if line.words else line.start + 2, _HEADS[line.kind])
    for number, (text, span) in enumerate(line.words[1:], start=1):
        kind = Kind.NAME if line.kind is LineKind.TILE_CODE and number == 2 else Kind.NUMBER
        is_code = line.kind is LineKind.TILE_CODE and span.end == line.end
        yield Token.of(span, kind_of(file.tiles_in()[text]) if is_code else kind)
    if line.comment:
        yield Token.of(line.comment, Kind.COMMENT)
