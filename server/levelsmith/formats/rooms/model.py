"""All that is read from one version of a file."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from levelsmith.engine.stitching.stitcher import Chance, Palette
from levelsmith.formats.rooms.options import OwnRoomsOptions, RoomsOptions
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.legend import read_entries
from levelsmith.formats.rooms.syntax.outline import Room, outline, with_wordy_headings
from levelsmith.formats.rooms.syntax.parser import Comment, Piece, Reader, Rows
from levelsmith.formats.rooms.tiles import Legend
from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Source

_Wanted = TypeVar("_Wanted", bound=Piece)


class RoomsFile:
    def __init__(self, source: Source, options: RoomsOptions, key: str = "rooms") -> None:
        self.source = source
        self.options = options
        self.key = key
        """That of the table which the options come from."""
        self.is_too_large = options.rooms.cell_count > MAX_CELLS
        self._reader = Reader(source, options)
        self.pieces = [] if self.is_too_large else with_wordy_headings(source, list(self._reader.pieces()))
        self.sections = outline(source, self.pieces, options.size)
        self.rooms = [room for section in self.sections for room in section.rooms]
        self.sets = {each: [room for room in self.rooms if room.set is each] for each in RoomSet}
        entries = (read_entries(source, comment, self._reader.parser) for comment in self._legend_comments())
        is_own = isinstance(options, OwnRoomsOptions)
        uses = Counter("".join(row for room in self.rooms for row in room.rows)) if is_own else None
        self.legend = Legend((entry for each in entries for entry in each), options.tiles, uses)

    def each(self, kind: type[_Wanted]) -> Iterator[_Wanted]:
        return (piece for piece in self.pieces if isinstance(piece, kind))

    def room_at(self, offset: int) -> Room | None:
        """The cursor may stand just after the room's last tile."""
        index = bisect_right(self.rooms, offset, key=lambda room: room.span.start) - 1
        return self.rooms[index] if index >= 0 and offset <= self.rooms[index].span.end else None

    def line_of(self, room: Room) -> int:
        return self.source.position(room.span.start).line

    def is_prose(self, room: Room) -> bool:
        """Whether some lines are too unlike tiles to have been meant as a room."""
        if room.fits or self.options.size[0] in map(len, room.rows):
            return False
        characters = Counter("".join(room.rows))
        known = sum(characters[spelling] for spelling in characters.keys() & self.legend.meanings)
        return 2 * known < characters.total()

    @cached_property
    def palette(self) -> Palette:
        used = {self.legend.empty}.union(*("".join(room.rows) for room in self.rooms))
        chances = {
            spelling: Chance(meaning.chance, self.legend.empty)
            for spelling, meaning in self.legend.meanings.items()
            if meaning.chance < 1
        }
        return Palette(
            {spelling: self.legend.tile(spelling) for spelling in used}, chances, self.legend.empty
        )

    def blank_room(self, room_set: RoomSet | None) -> list[str]:
        """Rows that do what the set needs: a floor, with a hole in it for a Drop."""
        (width, height), empty = self.options.size, self.legend.empty
        floor = self.legend.wall * width
        if room_set is RoomSet.DROP:
            side = (width - 1) // 2
            floor = floor[:side] + empty * (width - 2 * side) + floor[:side]
        return [empty * width] * (height - 1) + [floor]

    def _legend_comments(self) -> Sequence[Comment]:
        """Those above the first room, or failing that the first: later ones are notes on rooms."""
        opening = takewhile(lambda piece: not isinstance(piece, Rows), self.pieces)
        return [piece for piece in opening if isinstance(piece, Comment)] or list(self.each(Comment))[:1]
