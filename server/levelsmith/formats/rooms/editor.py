"""Answers an editor's questions about a template file."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import filterfalse

from levelsmith.errors import UsageError
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.new import added_room, blank_room
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.syntax.parser import Comment, Damage, Gap, Heading, Remark
from levelsmith.formats.rooms.tiles import BUILT_IN
from levelsmith.kit.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Kind,
    Name,
    SeedSearch,
    Symbol,
    Token,
    kind_of,
)
from levelsmith.kit.tile_editor import snippet_text, tile_completions, tile_tokens
from levelsmith.lint.finding import Fix
from levelsmith.scene.grid_scene import written_scene
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import count, listing, percentage
from levelsmith.text.source import ROW_END, Source, Span
from levelsmith.tilemap.tile import visible

_HEADING_SO_FAR = re.compile(r"/+[ \t]*[^\W\d_]*")
_BLANKS_TO_THE_END = re.compile(r"[ \t]+(?![^\r\n])")
_ROOM_SCALE = 40
_LARGEST_ROOM = 100


class RoomsEditor(Editor):
    def __init__(self, file: RoomsFile, can_generate: Callable[[], bool]) -> None:
        self._file = file
        self._source = file.source
        self._can_generate = can_generate
        self._headings = [(each.heading.span, each.set) for each in file.sections if each.heading]

    # What a tile, a room or a set is

    def hover(self, offset: int) -> Hover | None:
        for heading, room_set in self._headings:
            if room_set and heading.holds(offset):
                needs = f"Free cells must join {room_set.way}." if room_set.needs else "They need no opening."
                size = f"It has {self._set_size(room_set)}, and is {room_set.digit} in a layout."
                return Hover(heading, room_set.heading, [f"Rooms {room_set.purpose}. {needs}", size])
        if (span := self._tile_at(offset)) is None:
            return None
        spelling, room = self._source.read(span), self._file.room_at(offset)
        tile, paragraphs = self._file.tiles.get(spelling), [" ".join(self._about_tile(spelling))]
        if room and room.set:
            summary = f"{room.title}: {'; '.join(self._facts(room))}."
            paragraphs.append(" ".join([summary, *self._flaws(room)]))
        return Hover(span, f"{visible(spelling)} = {tile.name if tile else 'unknown tile'}", paragraphs)

    def hints(self) -> Iterator[Hint]:
        for section in self._file.sections:
            if section.heading and section.set:
                yield Hint(section.heading.span.end, self._set_size(section.set))
                for room in filterfalse(self._file.is_prose, section.rooms):
                    yield Hint(room.first_row.end, f"{room.label}: {self._shape(room)}")

    def close_up(self, offset: int) -> Scene | None:
        if (room := self._file.room_at(offset)) is None:
            return None
        width, height = size = self._file.options.size
        return written_scene(
            room.label,
            room.text,
            self._file.level_tiles,
            size,
            scale=_ROOM_SCALE,
            largest=(max(width, _LARGEST_ROOM), max(height, _LARGEST_ROOM)),
            facts=[f"line {room.line}", *self._facts(room)],
            warnings=self._flaws(room),
        )

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._file.room_at(offset)
        is_used = room and room.set and room.set.is_used_in(*self._file.options.grid)
        return SeedSearch.for_room(room.span) if room and is_used and self._can_generate() else None

    def rewrites(self, offset: int) -> Iterator[Fix]:
        line = self._source.line_at(offset)
        above = [room_set for heading, room_set in self._headings if heading.start <= line.end]
        if above and above[-1]:
            yield Fix(f"Add a room to {above[-1]}", (added_room(self._file, above[-1]),))

    def _about_tile(self, spelling: str) -> Iterator[str]:
        file = self._file
        if spelling not in file.tiles:
            yield "The legend does not describe it."
            return
        yield file.tiles[spelling].description
        if spelling in file.options.tiles:
            yield "This is set in levelsmith.toml."
        elif spelling in BUILT_IN:
            yield "It is built in; only levelsmith.toml can change its kind."
        elif file.legend.described[spelling].kind is None:
            yield f"No word of its description gives a kind; [{file.key}.tiles] in levelsmith.toml can."

    def _facts(self, room: Room) -> Iterator[str]:
        if room.set:
            chance = self._file.copies[room.set, room.rows] / len(self._file.sets[room.set])
            yield f"picked {percentage(chance)} of the time"
        yield self._shape(room)

    def _shape(self, room: Room) -> str:
        if room.fits:
            edges = self._file.openings.open_edges(room)
            return f"open {listing(edges)}" if edges else "closed all round"
        height = self._file.options.size[1]
        return "wrong width" if len(room.rows) == height else f"{len(room.rows)} of {count(height, 'row')}"

    def _flaws(self, room: Room) -> list[str]:
        if not room.fits:
            return ["It is not {}x{}.".format(*self._file.options.size)]
        return [f"It has no way from {room.set.way}."] if room.set and self._file.is_sealed(room) else []

    def _set_size(self, room_set: RoomSet) -> str:
        size = len(self._file.sets[room_set])
        return count(size, "room") + (f", {percentage(1 / size)} each" if size > 1 else "")

    # Completion

    def completions(self, offset: int) -> Iterator[Completion]:
        file, source = self._file, self._source
        if file.options.is_too_large or any(self._is_within(each, offset) for each in file.each(Comment)):
            return
        line, number, here = source.line_at(offset), source.position(offset).line, source.span(offset, offset)
        before = line.text[: offset - line.start].lstrip()
        if _HEADING_SO_FAR.fullmatch(before) and ("/" not in file.tiles or before.startswith("//")):
            rest = source.word_around(offset, r"[^\W\d_]")
            yield from self._sets(source.span(offset - len(before), rest.end))
            return
        if "//" in before or line.text.lstrip().startswith("//"):
            return
        if not line.text.strip():
            above = file.room_at(len(source.text[:offset].rstrip())) if self._is_filled(number - 1) else None
            if above is None or len(above.rows) >= file.options.size[1]:
                yield self._blank_room(here, number, parted=above is None)
                yield from self._sets(here)
        yield from tile_completions(file.tiles.values(), here, with_kind=True)

    def _is_within(self, comment: Comment, offset: int) -> bool:
        if comment.damage is Damage.UNCLOSED and offset >= comment.span.end:
            return not self._source.text[comment.span.end : offset].strip()
        return comment.span.start < offset < comment.span.end

    def _is_filled(self, line: int) -> bool:
        return 1 <= line <= self._source.line_count and bool(self._source.line(line).strip())

    def _sets(self, span: Span) -> Iterator[Completion]:
        present = {room_set for heading, room_set in self._headings if heading.start != span.start}
        for each in sorted(RoomSet, key=present.__contains__):
            yield Completion(span, each.heading, Kind.HEADING, f"rooms {each.purpose}")

    def _blank_room(self, span: Span, line: int, *, parted: bool) -> Completion:
        """The room brings the blank lines that part it from its neighbours."""
        above = [room_set for heading, room_set in self._headings if heading.start < span.start]
        rows = snippet_text("\n".join(blank_room(self._file, above[-1] if above else None)))
        snippet = ("$0" if parted else "\n$0") + rows + ("\n" if self._is_filled(line + 1) else "")
        detail = "{}x{} tiles".format(*self._file.options.size)
        return Completion(span, "blank room", Kind.KEYWORD, detail, snippet)

    # A tile is a name: the legend defines it, and the rooms use it.

    def name_at(self, offset: int) -> Name | None:
        if (span := self._tile_at(offset) or self._tile_at(offset - 1)) is None:
            return None
        spelling = self._source.read(span)
        entry = self._file.legend.described.get(spelling)
        definitions = [entry.span] if entry else []
        uses = [each for room in self._file.templates for each in room.text.spans_of(spelling)]
        rename = partial(self._rename, spelling, [*definitions, *uses])
        return Name(span, definitions, uses, rename, config_key=("tiles", spelling))

    def _tile_at(self, offset: int) -> Span | None:
        room = self._file.room_at(offset)
        if room and (cell := room.text.cell_at(offset)):
            return room.text.span_of(cell)
        return next((entry.span for entry in self._file.legend.entries if entry.span.holds(offset)), None)

    def _rename(self, old: str, spans: Sequence[Span], new: str) -> list[Edit]:
        file = self._file
        if old in BUILT_IN or old in file.options.tiles:
            where = "built in" if old in BUILT_IN else "set in levelsmith.toml"
            raise UsageError(f"{quote(old)} is {where}, so it cannot be renamed here")
        if len(new) != 1 or new.isspace() or not new.isprintable():
            raise UsageError("a tile is one character that can be seen")
        if new != old and new in file.level_tiles:
            raise UsageError(f"{quote(new)} is already a tile")
        edits = [Edit(span, new) for span in spans]
        after = RoomsFile(Source(file.source.id, apply_edits(file.source.text, edits)), file.options)
        same_rooms = [room.span for room in after.rooms] == [room.span for room in file.rooms]
        if not same_rooms or len(after.tiles) != len(file.tiles):
            raise UsageError(f"with {quote(new)} as a tile, a row or the legend would read as something else")
        return edits

    # Structure

    def symbols(self) -> list[Symbol]:
        file, found = self._file, []
        for spelling, entry in file.legend.described.items():
            tile = file.tiles[spelling]
            found.append(Symbol(spelling, kind_of(tile), entry.span, entry.span, tile.name))
        for section in file.sections:
            rooms = [
                Symbol(f"Room {room.number}", Kind.NAME, room.span, room.first_row, self._shape(room))
                for room in filterfalse(file.is_prose, section.rooms)
            ]
            if heading := section.heading:
                whole = heading.span.to(section.rooms[-1].span) if section.rooms else heading.span
                detail = count(len(rooms), "room")
                found.append(Symbol(heading.name, Kind.HEADING, whole, heading.span, detail, rooms))
            else:
                found += rooms
        return sorted(found, key=lambda symbol: symbol.span)

    def folds(self) -> list[Span]:
        spans = [comment.span for comment in self._file.each(Comment)]
        spans += (room.span for room in self._file.rooms)
        for section in self._file.sections:
            if section.heading and section.rooms:
                spans.append(section.heading.span.to(section.rooms[-1].span))
        return sorted(spans)

    def tokens(self) -> list[Token]:
        file = self._file
        found = [Token.of(remark.span, Kind.COMMENT) for remark in file.each(Remark)]
        found += (Token.of(heading, Kind.HEADING) for heading, _ in self._headings)
        entries = file.legend.entries[::-1]
        for comment in file.each(Comment):
            start = comment.span.start
            while entries and entries[-1].span.start < comment.span.end:
                entry = entries.pop()
                found.append(Token(start, entry.span.start, Kind.COMMENT))
                found.append(Token.of(entry.span, kind_of(file.tiles[entry.spelling])))
                start = entry.span.end
            found.append(Token(start, comment.span.end, Kind.COMMENT))
        for room in file.templates:
            found += tile_tokens(room.text, file.tiles)
        return sorted(token for token in found if token.start < token.end)

    def formatted(self) -> str | None:
        """Lays the file out as the game's own is. It only trims and respells, so line ends stay."""
        if self._file.options.is_too_large or any(comment.damage for comment in self._file.each(Comment)):
            return None
        text = apply_edits(self._source.text, _tidying(self._file))
        return text + self._source.newline if text.strip("\ufeff") and text[-1] not in "\r\n" else text


def _tidying(file: RoomsFile) -> Iterator[Edit]:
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
