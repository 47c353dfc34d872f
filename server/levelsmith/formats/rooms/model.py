"""All that one version of a template file says."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.legend import read_entries
from levelsmith.formats.rooms.syntax.outline import Room, outline, with_wordy_headings
from levelsmith.formats.rooms.syntax.parser import Comment, Parser, Piece, RowRun
from levelsmith.formats.rooms.tiles import Legend
from levelsmith.generators.stitching.openings import Openings
from levelsmith.generators.stitching.stitcher import Palette
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.scene.looks import tile_of
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tileset import TileSet

_Wanted = TypeVar("_Wanted", bound=Piece)
_UNKNOWN_COLOR = "#737985"


class RoomsFile:
    def __init__(self, source: Source, options: StitchingOptions, key: str = "rooms") -> None:
        self.source = source
        self.options = options
        self.key = key
        """The dotted key of the table that the options come from."""
        self._parser = parser = Parser(source, options)
        self.pieces = [] if options.is_too_large else with_wordy_headings(source, list(parser.pieces()))
        self.sections = outline(source, self.pieces, options.size)
        self.rooms = [room for section in self.sections for room in section.rooms]
        self.sets = {each: [room for room in self.rooms if room.set is each] for each in RoomSet}
        self.uses = Counter("".join(row for room in self.rooms for row in room.rows))
        # The legend stands above the first room, or failing that in the first comment. Later ones are notes.
        opening = takewhile(lambda piece: not isinstance(piece, RowRun), self.pieces)
        comments = [piece for piece in opening if isinstance(piece, Comment)] or list(self.each(Comment))[:1]
        entries = (entry for each in comments for entry in read_entries(source, each, parser.statements))
        self.legend = Legend(entries, options, self.uses)
        self.tiles = self.legend.tiles
        self.templates = [room for room in self.rooms if not self.is_prose(room)]
        """The rooms that were meant as rooms, whether or not they are sound."""

    def each(self, kind: type[_Wanted]) -> Iterator[_Wanted]:
        return (piece for piece in self.pieces if isinstance(piece, kind))

    def room_at(self, offset: int) -> Room | None:
        index = bisect_right(self.templates, offset, key=lambda room: room.span.start) - 1
        return self.templates[index] if index >= 0 and offset <= self.templates[index].span.end else None

    def indent_before(self, offset: int) -> Span | None:
        """Returns the blanks between the start of a line and an offset, if only blanks stand there."""
        text, start = self.source.text, offset
        while start and text[start - 1] in " \t":
            start -= 1
        starts_line = start == 0 or text[start - 1] in "\r\n\ufeff"
        return self.source.span(start, offset) if starts_line and start < offset else None

    def is_prose(self, room: Room) -> bool:
        """Says whether some lines are too unlike tiles to have been meant as a room."""
        if room.fits or self.options.size[0] in room.text.lengths:
            return False
        uses = room.text.uses
        return 2 * sum(uses[spelling] for spelling in uses.keys() & self.tiles.keys()) < uses.total()

    def is_sealed(self, room: Room) -> bool:
        """Says whether a room of the right size fails to join the edges that its set needs."""
        needs = room.set.needs if room.set and room.fits else None
        return needs is not None and not self.openings.joins(room, *needs)

    @cached_property
    def level_tiles(self) -> TileSet:
        """The legend's tiles, and any other character as an open one."""
        unknown = (each for each in self.uses if each not in self.tiles)
        strangers = (tile_of(each, "unknown", TileKind.OPEN, _UNKNOWN_COLOR) for each in unknown)
        return TileSet([*strangers, *self.tiles.palette], self.tiles.empty)

    @cached_property
    def copies(self) -> Counter[tuple[RoomSet | None, Sequence[str]]]:
        return Counter((room.set, room.rows) for room in self.rooms)

    @cached_property
    def openings(self) -> Openings:
        return Openings(Palette.of(self.level_tiles), self.options.size)

    def builder(self) -> GameBuilder:
        sets, settings = self.sets, self.legend.settings
        return GameBuilder(self.options, settings, self.level_tiles, lambda role: sets[RoomSet.playing(role)])
