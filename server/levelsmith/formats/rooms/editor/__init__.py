"""What an editor can ask of a template file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from levelsmith.errors import UsageError
from levelsmith.formats.editor import (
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
from levelsmith.formats.rooms import formatter, picture
from levelsmith.formats.rooms.editor import hover
from levelsmith.formats.rooms.editor.completion import completions
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.openings import Openings
from levelsmith.formats.rooms.sets import RoomSet, name_edges
from levelsmith.formats.rooms.syntax.outline import Room, Section
from levelsmith.formats.rooms.syntax.parser import Comment, Remark
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import count, percentage
from levelsmith.text.source import Source, Span


class RoomsEditor(Editor):
    def __init__(self, file: RoomsFile, can_generate: Callable[[], bool]) -> None:
        self._file = file
        self._source = file.source
        self._can_generate = can_generate

    def hover(self, offset: int) -> Hover | None:
        file = self._file
        for section in file.sections:
            if section.heading and section.set and section.heading.span.holds(offset):
                return Hover(section.heading.span, section.set.heading, hover.about_set(file, section.set))
        span = self._tile_at(offset)
        if span is None:
            return None
        spelling = self._source.read(span)
        meaning, room = file.legend.meanings.get(spelling), self._room_at(offset)
        paragraphs = hover.about_tile(file, spelling)
        if room and room.set:
            paragraphs.append(
                " ".join([f"{room.title}: {'; '.join(self._facts(room))}.", *self._flaws(room)])
            )
        return Hover(span, f"{spelling} = {meaning.name if meaning else 'unknown tile'}", paragraphs)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completions(self._file, offset))

    def name_at(self, offset: int) -> Name | None:
        span = self._tile_at(offset) or self._tile_at(offset - 1)
        if span is None:
            return None
        spelling, legend = self._source.read(span), self._file.legend
        meaning = legend.meanings.get(spelling)
        definitions = [meaning.entry.span] if meaning and meaning.entry else []
        uses = [
            room.cell_span(found.start(), y)
            for room in self._rooms
            for y, row in enumerate(room.rows)
            for found in re.finditer(re.escape(spelling), row)
        ]
        return Name(span, definitions, uses, lambda new: self._rename(spelling, new, [*definitions, *uses]))

    def symbols(self) -> Sequence[Symbol]:
        symbols = [
            Symbol(
                spelling,
                kind_of(self._file.legend.tile(spelling)),
                each.entry.span,
                each.entry.span,
                each.name,
            )
            for spelling, each in self._file.legend.meanings.items()
            if each.entry
        ]
        for section in self._file.sections:
            rooms = [
                Symbol(f"Room {room.number}", Kind.NAME, room.span, room.row_span(0), self._shape(room))
                for room in section.rooms
                if not self._file.is_prose(room)
            ]
            if heading := section.heading:
                size = count(len(rooms), "room")
                symbols.append(
                    Symbol(heading.name, Kind.HEADING, _extent(section), heading.span, size, rooms)
                )
            else:
                symbols += rooms
        return sorted(symbols, key=lambda symbol: symbol.span)

    def folds(self) -> Iterable[Span]:
        file, position = self._file, self._source.position
        spans = [comment.span for comment in file.each(Comment)]
        spans += (_extent(section) for section in file.sections[1:])
        spans += (room.span for room in file.rooms)
        return sorted(span for span in spans if position(span.start).line < position(span.end).line)

    def tokens(self) -> Iterable[Token]:
        file = self._file
        tokens = [*self._comment_tokens(), *self._tile_tokens()]
        tokens += (Token(*remark.span[1:], Kind.COMMENT) for remark in file.each(Remark))
        tokens += (Token(*each.heading.span[1:], Kind.HEADING) for each in file.sections if each.heading)
        return sorted(token for token in tokens if token.start < token.end)

    def hints(self) -> Iterable[Hint]:
        file = self._file
        hints = [
            Hint(room.lines[0].end, f"{room.set} {room.number}: {self._shape(room)}")
            for room in self._rooms
            if room.set
        ]
        for section in file.sections:
            if section.heading and section.set:
                hints.append(Hint(section.heading.span.end, hover.set_size(file, section.set)))
        return sorted(hints, key=lambda hint: hint.offset)

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._room_at(offset)
        if room is None or not self._is_ever_picked(room) or not self._can_generate():
            return None

        def accepts(level: RoomsLevel) -> bool:
            # Only Random rooms stand off the route, so any other that is in the level is on it.
            return any(each.span == room.span for each in level.plan.last.stitched.templates)

        return SeedSearch("Generate with this room", accepts)

    def close_up(self, offset: int) -> Scene | None:
        room = self._room_at(offset)
        if room is None:
            return None
        facts = [f"line {self._file.line_of(room)}", *self._facts(room)]
        return picture.close_up(self._file, room, facts, self._flaws(room))

    def formatted(self) -> str | None:
        return formatter.formatted(self._file)

    @cached_property
    def _openings(self) -> Openings:
        return Openings(self._file)

    @cached_property
    def _rooms(self) -> list[Room]:
        return [room for room in self._file.rooms if not self._file.is_prose(room)]

    def _room_at(self, offset: int) -> Room | None:
        room = self._file.room_at(offset)
        return room if room and not self._file.is_prose(room) else None

    def _tile_at(self, offset: int) -> Span | None:
        """In a room, or where the legend describes it."""
        room = self._room_at(offset)
        if room and any(line.start <= offset < line.end for line in room.lines):
            return self._source.span(offset, offset + 1)
        return next((entry.span for entry in self._file.legend.entries if entry.span.holds(offset)), None)

    def _shape(self, room: Room) -> str:
        if room.fits:
            return hover.name_openings(self._openings.open_edges(room))
        height = self._file.options.size[1]
        return "wrong width" if len(room.rows) == height else f"{len(room.rows)} of {count(height, 'row')}"

    def _facts(self, room: Room) -> list[str]:
        chance = hover.pick_chance(self._file, room)
        return [*([f"picked {percentage(chance)} of the time"] if chance else []), self._shape(room)]

    def _flaws(self, room: Room) -> list[str]:
        if not room.fits:
            return ["It is not {}x{}.".format(*self._file.options.size)]
        if room.set and room.set.needs and self._openings.is_sealed(room):
            return ["It has no way from {} to {}.".format(*map(name_edges, room.set.needs))]
        return []

    def _is_ever_picked(self, room: Room) -> bool:
        across, down = self._file.options.grid
        if room.set in (RoomSet.DROP, RoomSet.LANDING):
            return down > 1
        return room.set is not None and (across > 1 or (room.set is RoomSet.SIDES and down == 1))

    def _rename(self, old: str, new: str, spans: Sequence[Span]) -> list[Edit]:
        file = self._file
        if old in "01" or old in file.options.tiles:
            where = "built in" if old in "01" else "set in levelsmith.toml"
            raise UsageError(f"{quote(old)} is {where}, so it cannot be renamed here")
        if len(new) != 1 or new.isspace() or not new.isprintable():
            raise UsageError("a tile is one character that can be seen")
        if new != old and (new in file.legend.meanings or new in file.palette.tiles):
            raise UsageError(f"{quote(new)} is already a tile")
        edits = [Edit(span, new) for span in spans]
        after = RoomsFile(Source(self._source.id, apply_edits(self._source.text, edits)), file.options)
        same_rooms = [room.span for room in after.rooms] == [room.span for room in file.rooms]
        if not same_rooms or len(after.legend.meanings) != len(file.legend.meanings):
            raise UsageError(f"with {quote(new)} as a tile, a row or the legend would read as something else")
        return edits

    def _comment_tokens(self) -> Iterator[Token]:
        """A tile has its own color in the legend too."""
        legend = self._file.legend
        entries = list(reversed(legend.entries))
        for comment in self._file.each(Comment):
            start = comment.span.start
            while entries and entries[-1].span.start < comment.span.end:
                entry = entries.pop()
                yield Token(start, entry.span.start, Kind.COMMENT)
                yield Token(entry.span.start, entry.span.end, kind_of(legend.tile(entry.spelling)))
                start = entry.span.end
            yield Token(start, comment.span.end, Kind.COMMENT)

    def _tile_tokens(self) -> Iterator[Token]:
        legend = self._file.legend
        kinds = {spelling: kind_of(legend.tile(spelling)) for spelling in legend.meanings}
        for room in self._rooms:
            for start, text in room.lines:
                for kind, run in groupby(text, kinds.get):
                    end = start + len(list(run))
                    if kind:
                        yield Token(start, end, kind)
                    start = end


def _extent(section: Section) -> Span:
    assert section.heading is not None
    return section.heading.span.to(section.rooms[-1].span) if section.rooms else section.heading.span
