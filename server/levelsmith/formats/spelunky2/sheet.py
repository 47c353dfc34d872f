"""What a file shows that makes no level: its rooms side by side, or else its tile codes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from levelsmith.formats.spelunky2.codes import Origin
from levelsmith.formats.spelunky2.generate import Choice
from levelsmith.formats.spelunky2.level import Placed, Spelunky2Level
from levelsmith.formats.spelunky2.looks import look, look_of
from levelsmith.formats.spelunky2.palette import empty_code
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import Size
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import EMPTY
from levelsmith.limits import MAX_CELLS
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Tile

_WIDTH = 44
_CODES_IN_A_ROW = 16


class Canvas:
    """Tiles as they are written, each with its place in the text."""

    def __init__(self, reading: Reading, size: Size) -> None:
        self._reading = reading
        self.size = size
        self._numbers: dict[tuple[str, str], int] = {}
        self._tiles = [look(empty_code(reading.codes), EMPTY)]
        self._cells = [0] * (size[0] * size[1])
        self.origins: list[Span | None] = [None] * len(self._cells)

    @property
    def grid(self) -> Grid:
        return Grid(*self.size, self._tiles, self._cells)

    def write(self, at: Cell, text: str, start: int, section: str = "") -> None:
        for x, character in enumerate(text):
            if (character, section) not in self._numbers:
                self._numbers[character, section] = len(self._tiles)
                self._tiles.append(look_of(character, self._reading.codes.get(character), section))
            place = at[1] * self.size[0] + at[0] + x
            self._cells[place] = self._numbers[character, section]
            self.origins[place] = self._reading.source.span(start + x, start + x + 1)

    def fill(self, cells: Iterable[Cell], tile: Tile) -> None:
        self._tiles.append(tile)
        for x, y in cells:
            self._cells[y * self.size[0] + x] = len(self._tiles) - 1


class Sheet(Spelunky2Level):
    def __init__(self, reading: Reading, seed: int) -> None:
        self.name = reading.source.stem
        self.seed = seed
        self.reading = reading
        self._rooms = [room for room in reading.rooms if room.fits]

    @cached_property
    def placed(self) -> Sequence[Placed]:
        """In rows of one size each, for as many rooms as a map can hold."""
        placed: list[Placed] = []
        x = y = widest = 0
        for room in self._rooms:
            if placed and (placed[-1].size != room.size or x + room.width > _WIDTH):
                x, y = 0, y + placed[-1].size[1] + 1
            widest = max(widest, x + room.width)
            if widest * (y + len(room.rows)) > MAX_CELLS:
                break
            placed.append(Placed((x, y), room.size, room.section, Choice(room, False)))
            x += room.width + 1
        return placed

    @cached_property
    def _canvas(self) -> Canvas:
        if not self.placed:
            return self._codes()
        width, height = (max(each.at[axis] + each.size[axis] for each in self.placed) for axis in (0, 1))
        canvas = Canvas(self.reading, (width, height))
        for ((left, top), *_), room in zip(self.placed, self._rooms, strict=False):
            for y, (row, text) in enumerate(zip(room.rows, room.front, strict=True)):
                canvas.write((left, top + y), text, row.start, room.section)
        return canvas

    def _codes(self) -> Canvas:
        own = [code.declaration for code in self.reading.codes.values() if code.origin is Origin.OWN]
        size = min(len(own), _CODES_IN_A_ROW) or 1, -(-len(own) // _CODES_IN_A_ROW) or 1
        canvas = Canvas(self.reading, size)
        for number, each in enumerate(filter(None, own)):
            canvas.write((number % _CODES_IN_A_ROW, number // _CODES_IN_A_ROW), each.code, each.span.start)
        return canvas

    @property
    def size(self) -> Size:
        return self._canvas.size

    @property
    def grid(self) -> Grid:
        return self._canvas.grid

    @property
    def origins(self) -> Sequence[Span | None]:
        return self._canvas.origins

    @property
    def used(self) -> Collection[Room]:
        return self._rooms[: len(self.placed)]

    @property
    def metrics(self) -> Mapping[str, float]:
        return {"distinct_rooms": len(self.placed)}

    @property
    def facts(self) -> Sequence[str]:
        return [count(len(self._rooms), "room")]

    @property
    def captions(self) -> Sequence[str]:
        if not self._rooms:
            return ["The file has no rooms, so these are its tile codes."]
        which = (
            "its rooms" if len(self.placed) == len(self._rooms) else f"its first {len(self.placed):,} rooms"
        )
        return [f"The file makes no level by itself, so these are {which} as they are written."]
