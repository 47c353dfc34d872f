"""The formatter lays a file out as the game's own is. It only trims and respells, so line ends stay."""

import re
from collections.abc import Iterator

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.parser import Comment, Gap, Heading, Remark
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import ROW_END

_BLANKS_TO_THE_END = re.compile(r"[ \t]+(?![^\r\n])")


def formatted(file: RoomsFile) -> str | None:
    source = file.source
    if file.options.is_too_large or any(comment.damage for comment in file.each(Comment)):
        return None
    text = apply_edits(source.text, _edits(file))
    return text + source.newline if text.strip("\ufeff") and text[-1] not in "\r\n" else text


def _edits(file: RoomsFile) -> Iterator[Edit]:
    source = file.source
    filled = [room.text.row_span(y) for room in file.rooms for y in range(len(room.rows))]
    filled += (piece.span for piece in file.pieces if isinstance(piece, Comment | Remark | Heading))
    for span in filled:
        if indent := file.indent_before(span.start):
            yield Edit(indent, "")
        if blanks := _BLANKS_TO_THE_END.match(source.text, span.end):
            yield Edit(source.span(*blanks.span()), "")
    for section in file.sections:
        if section.heading and section.set and section.is_recognised:
            yield Edit(section.heading.span, section.set.heading)

    first, last = (min(filled).start, max(filled).end) if filled else (0, 0)
    kept_to = -1
    for gap in file.each(Gap):
        kept = ROW_END.search(source.text, gap.span.start, gap.span.end)
        if kept and first <= gap.span.start < last and gap.span.start != kept_to:
            # After a lone CR, an LF would read as the rest of that line end.
            joins = source.text[gap.span.start - 1] == "\r" and "\n" in kept[0]
            yield Edit(gap.span, "\r" if joins else kept[0])
        else:
            yield Edit(gap.span, "")
        kept_to = gap.span.end
