"""Picks rooms and chunks, and has the shared engine stitch them.

A seed's rolls come in this order, which must never change: the route, if there is one; for each room in
reading order its pick, then those of its chunks; then the chance tiles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from levelsmith.engine.dice import pick
from levelsmith.engine.stitching.room_grid import ROLES, Roll
from levelsmith.engine.stitching.stitcher import Stitched, Template, Tiler
from levelsmith.formats.spelunky2.layout import Layout
from levelsmith.formats.spelunky2.palette import Keys
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import CHUNKS, ROOM_SIZE, SIDE, playing
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.vocabulary import RARE_SHARE, Flag
from levelsmith.tilemap.grid import Cell

_SECTIONS = [playing(role) for role in ROLES]


class Choice(NamedTuple):
    room: Room
    mirrored: bool

    @property
    def rows(self) -> Sequence[str]:
        return [row[::-1] for row in self.room.front] if self.mirrored else self.room.front


class Pool:
    """A room that is also used mirrored counts twice."""

    def __init__(self, rooms: Sequence[Room]) -> None:
        choices = [Choice(room, mirrored) for room in rooms for mirrored in _facings(room)]
        rare = [each for each in choices if Flag.RARE in each.room.flags]
        common = [each for each in choices if Flag.RARE not in each.room.flags]
        self._rare, self._common = rare or common, common or rare
        self.size = len(choices)

    def pick(self, roll: Roll) -> Choice:
        choices = self._rare if roll() < RARE_SHARE else self._common
        return choices[pick(roll(), len(choices))]

    def share(self, room: Room) -> float:
        """For one of its rooms."""
        choices = self._rare if Flag.RARE in room.flags else self._common
        turns = 1 if self._rare is self._common else RARE_SHARE if choices is self._rare else 1 - RARE_SHARE
        return turns * len(_facings(room)) / len(choices)


def _facings(room: Room) -> tuple[bool, ...]:
    return (True,) if Flag.ONLYFLIP in room.flags else (False, True) if Flag.FLIP in room.flags else (False,)


@dataclass(frozen=True, eq=False)
class Piece(Template):
    """A room as it stands in a level."""

    section: str
    choice: Choice | None = None
    """None where the section has no rooms."""
    chunks: Sequence[tuple[Cell, Choice]] = ()
    """Each with its corner in the room as it is written."""
    is_rolled: bool = False

    @property
    def recurs(self) -> bool:
        return not self.is_rolled


class Generator:
    def __init__(self, reading: Reading, layout: Layout) -> None:
        self.reading = reading
        self.layout = layout
        wanted = {*CHUNKS, *layout.fixed.values(), *(_SECTIONS if layout.has_route else ())}
        rooms = {name: rooms for name, rooms in reading.pools.items() if name in wanted}
        self.pools = {name: Pool(each) for name, each in rooms.items()}
        self._characters = set("".join(row for each in rooms.values() for room in each for row in room.front))
        self._keys = Keys(reading.codes, self._characters)
        self.tiler: Tiler[Piece] = Tiler(layout.rooms, self._keys.palette)
        tiles = self._keys.palette.tiles
        self._markers = {key: tile.name for key, tile in tiles.items() if tile.name in CHUNKS.keys() & rooms}
        self._rolled = {*self._markers, *self._keys.outcomes}
        self._pieces: dict[Choice | str, Piece] = {}

    @property
    def has_dice(self) -> bool:
        by_chance = self._characters & {*self._keys.palette.chances, *self._keys.outcomes}
        return self.layout.has_route or bool(by_chance) or any(pool.size > 1 for pool in self.pools.values())

    def can_place(self, room: Room) -> bool:
        """Whether a seed is worth looking for."""
        if room.section not in self.pools or room not in self.reading.pools[room.section]:
            return False
        if room.section in CHUNKS:
            codes = (self.reading.codes.get(each) for each in self._characters)
            return any(code and room.section in code.outcomes for code in codes)
        across, down = self.layout.rooms.across, self.layout.rooms.down
        if room.section.endswith(("_drop", "_notop")) and down == 1:
            return False
        return across > 1 or room.section not in (SIDE, "path_normal", "path_drop", "path_notop")

    def stitch(self, seed: int) -> Stitched[Piece]:
        roll, layout = Random(seed).random, self.layout
        rooms = layout.rooms
        route = rooms.roll_route(roll) if layout.has_route else []
        roles = rooms.roles(route) if route else [0] * (rooms.across * rooms.down)
        pieces = [self._piece(self._section(room, role), roll) for room, role in enumerate(roles)]
        return self.tiler.lay(route, roles, pieces, roll)

    def _section(self, room: int, role: int) -> str:
        layout = self.layout
        return layout.fixed.get(room) or (_SECTIONS[role] if layout.has_route else "setroom")

    def _piece(self, section: str, roll: Roll) -> Piece:
        if section not in self.pools:
            width, height = ROOM_SIZE
            return self._pieces.setdefault(section, Piece([self._keys.vacant * width] * height, section))
        choice = self.pools[section].pick(roll)
        piece = self._pieces.get(choice) or self._fill(choice, roll)
        if piece.recurs:
            self._pieces[choice] = piece
        return piece

    def _fill(self, choice: Choice, roll: Roll) -> Piece:
        """Chunks go in before the room is mirrored, so that a marker stays at its chunk's corner."""
        (width, height), room = ROOM_SIZE, choice.room
        cells, chunks, is_rolled = list("".join(room.front)), [], False
        # The list changes ahead of the loop, so a marker inside a chunk gets its turn too.
        for at, key in enumerate(cells):
            if key not in self._rolled:
                continue
            is_rolled = True
            if key in self._keys.outcomes:
                percent = self.reading.codes[key].percent or 0
                key = cells[at] = self._keys.outcomes[key][roll() * 100 >= percent]
            if key in self._markers:
                chunk, (top, left) = self.pools[self._markers[key]].pick(roll), divmod(at, width)
                chunks.append(((left, top), chunk))
                for y, row in enumerate(chunk.rows[: height - top]):
                    part = row[: width - left]
                    cells[at + y * width : at + y * width + len(part)] = part
        text = "".join(cells).translate(self._keys.doors_in(room.section))
        rows = [text[at : at + width][:: -1 if choice.mirrored else 1] for at in range(0, len(text), width)]
        return Piece(rows, room.section, choice, chunks, is_rolled)
