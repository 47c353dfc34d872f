"""A heading, a tile or a blank room may be typed at the cursor."""

import re
from collections.abc import Iterator

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.parser import Comment, Damage
from levelsmith.kit.editor import Completion, Kind, kind_of
from levelsmith.kit.tile_editor import snippet_text, tile_completions
from levelsmith.text.source import Source, Span

_HEADING_SO_FAR = re.compile(r"/+[ \t]*[^\W\d_]*")


def completions(file: RoomsFile, offset: int) -> Iterator[Completion]:
    source = file.source
    if file.options.is_too_large or any(
        _is_within(source, comment, offset) for comment in file.each(Comment)
    ):
        return
    number = source.position(offset).line
    line, start = source.line(number), source.line_start(number)
    before, here = line[: offset - start].lstrip(), source.span(offset, offset)
    if _HEADING_SO_FAR.fullmatch(before) and ("/" not in file.tiles or before.startswith("//")):
        rest = re.match(r"[^\W\d_]*", line[offset - start :])
        yield from _headings(file, source.span(offset - len(before), offset + (rest.end() if rest else 0)))
    elif line.strip():
        yield from () if "//" in before or line.lstrip().startswith("//") else _tiles(file, here)
    else:
        above = file.room_at(len(source.text[:offset].rstrip())) if _is_filled(file, number - 1) else None
        if above and len(above.rows) < file.options.size[1]:
            yield from _tiles(file, here)
        else:
            yield _blank_room(file, here, number, parted=above is None)
            yield from _headings(file, here)
            yield from _tiles(file, here)


def _is_within(source: Source, comment: Comment, offset: int) -> bool:
    if comment.damage is Damage.UNCLOSED and offset >= comment.span.end:
        return not source.text[comment.span.end : offset].strip()
    return comment.span.start < offset < comment.span.end


def _is_filled(file: RoomsFile, line: int) -> bool:
    return 1 <= line <= file.source.line_count and bool(file.source.line(line).strip())


def _headings(file: RoomsFile, span: Span) -> Iterator[Completion]:
    """The headings that the file lacks come first."""
    present = {each.set for each in file.sections if each.heading and each.heading.span.start != span.start}
    for each in sorted(RoomSet, key=present.__contains__):
        yield Completion(span, each.heading, Kind.HEADING, f"rooms {each.purpose}")


def _tiles(file: RoomsFile, span: Span) -> Iterator[Completion]:
    return tile_completions(file.tiles.values(), span, lambda tile: f"{tile.summary} ({kind_of(tile)})")


def _blank_room(file: RoomsFile, span: Span, line: int, *, parted: bool) -> Completion:
    """The room brings the blank lines that part it from its neighbours. An editor converts its line ends."""
    above = [each.set for each in file.sections if each.heading and each.heading.span.start < span.start]
    rows = snippet_text("\n".join(file.blank_room(above[-1] if above else None)))
    snippet = ("$0" if parted else "\n$0") + rows + ("\n" if _is_filled(file, line + 1) else "")
    return Completion(span, "blank room", Kind.KEYWORD, "{}x{} tiles".format(*file.options.size), snippet)
