"""These show a file's structure: its outline, folds, colors and hints."""

from collections.abc import Iterator

from levelsmith.formats.rooms import facts
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Section
from levelsmith.formats.rooms.syntax.parser import Comment, Remark
from levelsmith.kit.editor import Hint, Kind, Symbol, Token, kind_of
from levelsmith.kit.tile_editor import tile_tokens
from levelsmith.text.phrases import count
from levelsmith.text.source import Span


def symbols(file: RoomsFile) -> Iterator[Symbol]:
    for spelling, entry in file.legend.described.items():
        tile = file.tiles[spelling]
        yield Symbol(spelling, kind_of(tile), entry.span, entry.span, tile.name)
    for section in file.sections:
        rooms = [
            Symbol(f"Room {room.number}", Kind.NAME, room.span, room.first_row, facts.shape(file, room))
            for room in section.rooms
            if not file.is_prose(room)
        ]
        if heading := section.heading:
            yield Symbol(
                heading.name, Kind.HEADING, _extent(section), heading.span, count(len(rooms), "room"), rooms
            )
        else:
            yield from rooms


def folds(file: RoomsFile) -> list[Span]:
    spans = [comment.span for comment in file.each(Comment)] + [room.span for room in file.rooms]
    spans += map(_extent, file.sections[1:])
    return sorted(spans)


def tokens(file: RoomsFile) -> Iterator[Token]:
    """Yields them in no order. A tile has its own color in the legend too."""
    entries = file.legend.entries[::-1]
    for comment in file.each(Comment):
        start = comment.span.start
        while entries and entries[-1].span.start < comment.span.end:
            entry = entries.pop()
            yield Token(start, entry.span.start, Kind.COMMENT)
            yield Token.of(entry.span, kind_of(file.tiles[entry.spelling]))
            start = entry.span.end
        yield Token(start, comment.span.end, Kind.COMMENT)
    yield from (Token.of(remark.span, Kind.COMMENT) for remark in file.each(Remark))
    yield from (Token.of(each.heading.span, Kind.HEADING) for each in file.sections if each.heading)
    for room in file.templates:
        yield from tile_tokens(room.text, file.tiles)


def hints(file: RoomsFile) -> Iterator[Hint]:
    for section in file.sections:
        if section.heading and section.set:
            yield Hint(section.heading.span.end, facts.set_size(file, section.set))
            for room in section.rooms:
                if not file.is_prose(room):
                    yield Hint(room.first_row.end, f"{room.label}: {facts.shape(file, room)}")


def _extent(section: Section) -> Span:
    assert section.heading is not None
    return section.heading.span.to(section.rooms[-1].span) if section.rooms else section.heading.span
