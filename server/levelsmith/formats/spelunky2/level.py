"""One seed's level, or for a file that makes no level a sheet of what it has."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.formats.spelunky2.generator import Choice, RoomPicker
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.sprites import look, look_of
from levelsmith.formats.spelunky2.tiles import EMPTY
from levelsmith.formats.spelunky2.vocabulary import ROOM_SIZE, Size
from levelsmith.generators.level import Ingredient, Level, Metric
from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.textgrid import Origins
from levelsmith.tilemap.tile import Trait

METRICS = (
    Metric("route_rooms", "The rooms that the route passes"),
    Metric("solid", "The solid tiles"),
    Metric("hazards", "The hazard tiles"),
    Metric("treasure", "The treasure tiles"),
    Metric("chunks", "The chunks that were put in"),
    Metric("distinct_rooms", "The different room templates"),
)
_HAS = {trait: bytes(bool(value & trait.value) for value in range(256)) for trait in Trait}
"""The tables for `bytes.translate` that pick out the cells with a trait."""
_SHEET_WIDTH = 44
_CODES_IN_A_ROW = 16


class Placed(NamedTuple):
    at: Cell
    size: Size
    section: str
    choice: Choice | None
    is_on_route: bool = False


class Spelunky2Level(Level):
    """A level is never judged, because the game's players carry bombs and ropes."""

    playable = None
    problems = ()

    def __init__(self, file: Spelunky2File, seed: int) -> None:
        self.file = file
        self.name = file.source.stem
        self.seed = seed

    @property
    @abstractmethod
    def placed(self) -> Sequence[Placed]: ...

    @property
    def route_rooms(self) -> Sequence[Cell]:
        """The column and row of each room of the route, from the entrance to the exit."""
        return ()

    @abstractmethod
    def origin(self, cell: Cell) -> Span | None:
        """Returns the character that a cell shows, unless that is in the game's files or there is none."""

    @property
    def origins(self) -> Origins:
        return Origins(self.size, self.origin)

    @property
    def details(self) -> Mapping[str, object]:
        rooms = [
            {
                "at": list(at),
                "section": section,
                "file": choice and choice.room.source.id,
                "line": choice and self.file.line_of(choice.room),
                "mirrored": bool(choice and choice.mirrored),
            }
            for at, _, section, choice, _ in self.placed
        ]
        return {"approximation": True, "route": [list(place) for place in self.route_rooms], "rooms": rooms}


class AreaLevel(Spelunky2Level):
    """All of this level but its stitching is worked out on demand."""

    def __init__(self, generator: RoomPicker, seed: int) -> None:
        super().__init__(generator.file, seed)
        self.generator = generator
        self._rooms = generator.layout.rooms
        self._stitched = generator.stitch(seed)

    @property
    def size(self) -> Size:
        return self._rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self.generator.tiler.grid(self._stitched)

    @property
    def metrics(self) -> Mapping[str, float]:
        pieces, cells = self._stitched.templates, self._stitched.board.cells
        fences = len(cells) - self._rooms.cell_count
        return {
            "route_rooms": len(self._stitched.route),
            "solid": cells.translate(_HAS[Trait.SOLID]).count(1) - fences,
            "hazards": cells.translate(_HAS[Trait.HAZARD]).count(1),
            "treasure": cells.translate(_HAS[Trait.ITEM]).count(1),
            "chunks": sum(len(piece.chunks) for piece in pieces),
            "distinct_rooms": len({piece.choice.room for piece in pieces if piece.choice}),
        }

    @cached_property
    def placed(self) -> Sequence[Placed]:
        roles = self._stitched.roles
        return [
            Placed(self._rooms.corner(room), ROOM_SIZE, piece.section, piece.choice, roles[room] > 0)
            for room, piece in enumerate(self._stitched.templates)
        ]

    @property
    def route_rooms(self) -> Sequence[Cell]:
        route = self._stitched.route[::-1] if self.file.upward else self._stitched.route
        return [(room % self._rooms.across, room // self._rooms.across) for room in route]

    @property
    def ingredients(self) -> Collection[Ingredient]:
        rooms = dict.fromkeys(room for piece in self._stitched.templates for room in piece.rooms)
        return [Ingredient(room.span, room.title) for room in rooms if room.source.id in self.file.sources]

    def origin(self, cell: Cell) -> Span | None:
        found = self._rooms.locate(cell)
        if found is None or (piece := self._stitched.templates[found[0]]).choice is None:
            return None
        x, y = found[1]
        x = ROOM_SIZE[0] - 1 - x if piece.choice.mirrored else x
        room, place = piece.choice.room, (x, y)
        for (left, top), (chunk, mirrored) in piece.chunks:
            if 0 <= x - left < chunk.width and 0 <= y - top < len(chunk.rows):
                room, place = chunk, (left + chunk.width - 1 - x if mirrored else x - left, y - top)
        return room.text.span_of(place) if room.source.id in self.file.sources else None


class _Strip(NamedTuple):
    y: int
    x: int
    text: str
    start: int
    section: str = ""


class RoomSheet(Spelunky2Level):
    """A file's rooms side by side in rows of one size each, or its tile codes if it has no rooms."""

    def __init__(self, file: Spelunky2File, seed: int) -> None:
        super().__init__(file, seed)
        self.rooms = [room for room in file.rooms if room.fits]

    @cached_property
    def placed(self) -> Sequence[Placed]:
        placed: list[Placed] = []
        x = y = widest = 0
        for room in self.rooms:
            if placed and (placed[-1].size != room.size or x + room.width > _SHEET_WIDTH):
                x, y = 0, y + placed[-1].size[1] + 1
            widest = max(widest, x + room.width)
            if widest * (y + len(room.rows)) > MAX_CELLS:
                break
            placed.append(Placed((x, y), room.size, room.section, Choice(room, False)))
            x += room.width + 1
        return placed

    @cached_property
    def _strips(self) -> list[_Strip]:
        """The pieces of text that the sheet shows, in reading order."""
        own = (each[-1].span for each in self.file.bindings.values())
        codes = (span for span in own if span and span.source == self.file.source.id)
        if not self.placed:
            read = self.file.source.read
            return [_Strip(*divmod(n, _CODES_IN_A_ROW), read(at), at.start) for n, at in enumerate(codes)]
        return sorted(
            _Strip(top + y, left, room.front[y], row.start, room.section)
            for ((left, top), *_), room in zip(self.placed, self.rooms, strict=False)
            for y, row in enumerate(room.rows)
        )

    @cached_property
    def size(self) -> Size:
        width = max((each.x + len(each.text) for each in self._strips), default=1)
        return width, self._strips[-1].y + 1 if self._strips else 1

    @cached_property
    def grid(self) -> Grid:
        (width, height), file = self.size, self.file
        numbers: dict[tuple[str, str], int] = {}
        cells = [0] * (width * height)
        for y, x, text, _, section in self._strips:
            for at, character in enumerate(text, start=y * width + x):
                cells[at] = numbers.setdefault((character, section), len(numbers) + 1)
        tiles = (look_of(character, file.codes.get(character), section) for character, section in numbers)
        return Grid(width, height, [look(file.empty_code, EMPTY), *tiles], cells)

    @property
    def metrics(self) -> Mapping[str, float]:
        return {"distinct_rooms": len(self.placed)}

    def origin(self, cell: Cell) -> Span | None:
        before = bisect_right(self._strips, cell[::-1], key=lambda strip: (strip.y, strip.x))
        for y, x, text, start, _ in self._strips[before - 1 : before]:
            if y == cell[1] and cell[0] - x < len(text):
                return self.file.source.span(start + cell[0] - x, start + cell[0] - x + 1)
        return None
