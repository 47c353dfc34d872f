"""One seed's level. All but its stitching is worked out on demand."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.engine.level import Ingredient, Level, Problem
from levelsmith.formats.spelunky2.generate import Choice, Generator, Piece
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import CHUNKS, ROOM_SIZE, Size
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Trait

_HAS = {trait: bytes(bool(value & trait.value) for value in range(256)) for trait in Trait}
"""Tables for `bytes.translate`."""


class Placed(NamedTuple):
    at: Cell
    size: Size
    section: str
    choice: Choice | None
    is_on_route: bool = False


class Spelunky2Level(Level):
    """It is never judged: the game's players carry bombs and ropes."""

    reading: Reading

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def placed(self) -> Sequence[Placed]: ...

    @property
    @abstractmethod
    def used(self) -> Collection[Room]:
        """Its rooms and chunks, each once."""

    @property
    @abstractmethod
    def facts(self) -> Sequence[str]: ...

    @property
    @abstractmethod
    def captions(self) -> Sequence[str]: ...

    @property
    def route(self) -> Sequence[Cell]:
        """The column and row of each room that it passes."""
        return ()

    @property
    def playable(self) -> None:
        return None

    @property
    def problems(self) -> Sequence[Problem]:
        return ()

    @property
    def details(self) -> Mapping[str, object]:
        return {
            "approximation": True,
            "route": [list(place) for place in self.route],
            "rooms": [
                {
                    "at": list(each.at),
                    "section": each.section,
                    "file": each.choice and each.choice.room.source,
                    "line": each.choice and self.reading.line_of(each.choice.room),
                    "mirrored": bool(each.choice and each.choice.mirrored),
                }
                for each in self.placed
            ],
        }


class StitchedLevel(Spelunky2Level):
    def __init__(self, generator: Generator, seed: int) -> None:
        self.name = generator.reading.source.stem
        self.seed = seed
        self.reading = generator.reading
        self._generator = generator
        self._rooms = generator.layout.rooms
        self._stitched = generator.stitch(seed)

    @property
    def size(self) -> Size:
        return self._rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self._generator.tiler.grid(self._stitched)

    @cached_property
    def origins(self) -> Sequence[Span | None]:
        across, spans = self._rooms.across, list(map(self._origins_of, self._stitched.templates))
        bands = (spans[first : first + across] for first in range(0, len(spans), across))
        return [span for band in bands for rows in zip(*band, strict=True) for row in rows for span in row]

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

    @property
    def placed(self) -> Sequence[Placed]:
        roles = self._stitched.roles
        return [
            Placed(self._rooms.corner(room), ROOM_SIZE, piece.section, piece.choice, roles[room] > 0)
            for room, piece in enumerate(self._stitched.templates)
        ]

    @property
    def route(self) -> Sequence[Cell]:
        return [(room % self._rooms.across, room // self._rooms.across) for room in self._stitched.route]

    @property
    def used(self) -> Collection[Room]:
        return dict.fromkeys(choice.room for choice in self._choices())

    @property
    def ingredients(self) -> Collection[Ingredient]:
        return [
            Ingredient(room.span, room.title) for room in self.used if room.source in self.reading.sources
        ]

    @property
    def facts(self) -> Sequence[str]:
        seed = [f"seed {self.seed}"] * self._generator.has_dice
        return [*seed, f"{self._rooms.across}x{self._rooms.down} rooms", "approximation"]

    @property
    def captions(self) -> Sequence[str]:
        captions = [
            "An approximation: the game has its own generator, and its players carry bombs and ropes."
        ]
        lacking = {piece.section for piece in self._stitched.templates if piece.choice is None}
        lacking |= {
            tile.name for tile in self.grid.palette if tile.name in CHUNKS
        } - self._generator.pools.keys()
        if lacking - {"setroom"}:
            captions.append(f"No rooms were found for {listing(sorted(lacking - {'setroom'}), 'or')}.")
        if outside := self._generator.layout.outside:
            captions.append(f"Left out: {count(outside, 'setroom')} beyond the level's size.")
        return captions

    def _choices(self) -> Iterator[Choice]:
        for piece in self._stitched.templates:
            if piece.choice:
                yield piece.choice
                yield from (chunk for _, chunk in piece.chunks)

    def _origins_of(self, piece: Piece) -> list[list[Span | None]]:
        width, height = ROOM_SIZE
        rows: list[list[Span | None]] = [[None] * width for _ in range(height)]
        if piece.choice is None:
            return rows
        for (left, top), (room, mirrored) in (((0, 0), Choice(piece.choice.room, False)), *piece.chunks):
            for y in range(min(len(room.rows), height - top)):
                for x in range(min(room.width, width - left)):
                    span = room.cell_span(room.width - 1 - x if mirrored else x, y)
                    rows[top + y][left + x] = span if room.source in self.reading.sources else None
        return [row[::-1] for row in rows] if piece.choice.mirrored else rows
