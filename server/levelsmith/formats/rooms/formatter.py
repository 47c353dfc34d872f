"""Lays a file out as the game's own is. It only trims and respells, so comments and line ends stay."""

import re
from collections.abc import Iterator

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.syntax.parser import Comment, Gap, Heading, Remark
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import LINE_BREAK, Source, Span

_BLANKS_TO_THE_END = re.compile(r"[ \t]+(?![^\r\n])")


def formatted(file: RoomsFile) -> str | None:
    source = file.source
    if file.is_too_large or any(comment.damage for comment in file.each(Comment)):
        return None
    text = apply_edits(source.text, _edits(file))
    return text + source.newline if text.strip("\ufeff") and text[-1] not in "\r\n" else text


def extra_blank_lines(source: Source, gap: Gap) -> Span | None:
    """All but the first."""
    first = LINE_BREAK.search(source.text, gap.span.start, gap.span.end)
    return source.span(first.end(), gap.span.end) if first and first.end() < gap.span.end else None


def indentation(source: Source, room: Room) -> Iterator[Span]:
    for line in room.lines:
        if span := _indent(source, line.start):
            yield span


def _indent(source: Source, offset: int) -> Span | None:
    start = offset
    while start and source.text[start - 1] in " \t":
        start -= 1
    starts_line = start == 0 or source.text[start - 1] in "\r\n\ufeff"
    return source.span(start, offset) if starts_line and start < offset else None


def _edits(file: RoomsFile) -> Iterator[Edit]:
    source = file.source
    filled = [source.span(line.start, line.end) for room in file.rooms for line in room.lines]
    filled += (piece.span for piece in file.pieces if isinstance(piece, Comment | Remark | Heading))
    for span in filled:
        if indent := _indent(source, span.start):
            yield Edit(indent, "")
        if blanks := _BLANKS_TO_THE_END.match(source.text, span.end):
            yield Edit(source.span(*blanks.span()), "")
    for section in file.sections:
        if section.heading and section.set and section.is_recognised:
            yield Edit(section.heading.span, section.set.heading)

    first, last = (min(filled).start, max(filled).end) if filled else (0, 0)
    kept_to = -1
    for gap in file.each(Gap):
        kept = LINE_BREAK.search(source.text, gap.span.start, gap.span.end)
        if kept and first <= gap.span.start < last and gap.span.start != kept_to:
            # After a lone CR, a bare LF would read as the rest of that line end.
            joins = source.text[gap.span.start - 1] + kept[0] == "\r\n"
            yield Edit(gap.span, "\r" if joins else kept[0])
        else:
            yield Edit(gap.span, "")
        kept_to = gap.span.end
