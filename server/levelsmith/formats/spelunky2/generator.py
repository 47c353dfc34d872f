"""Picks rooms and chunks, and has the shared `Tiler` stitch them.

A seed's rolls come in this order, which must never change: the route, if there is one; for each room in
reading order its pick, then those of its chunks; then the chance tiles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

from levelsmith.formats.spelunky2.model import Layout, Spelunky2File
from levelsmith.formats.spelunky2.sprites import look, look_of, vacancy
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import DOORS, EMPTY, Code
from levelsmith.formats.spelunky2.vocabulary import CHUNKS, RARE_SHARE, ROOM_SIZE, SIDE, Flag
from levelsmith.generators.dice import pick
from levelsmith.generators.stitching.room_grid import ROLES, Roll, RoomRole
from levelsmith.generators.stitching.stitcher import Chance, Palette, RoomTemplate, Stitched, Tiler
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile

_PRIVATE_CHARACTERS = 0xE000


class Choice(NamedTuple):
    room: Room
    mirrored: bool


class Pool:
    """The rooms of a section, for the dice to pick from. One that is also used mirrored counts twice."""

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
        choices = self._rare if Flag.RARE in room.flags else self._common
        turns = RARE_SHARE if choices is self._rare else 1 - RARE_SHARE
        if self._rare is self._common:
            turns = 1
        return turns * len(_facings(room)) / len(choices)


def _facings(room: Room) -> tuple[bool, ...]:
    if Flag.ONLYFLIP in room.flags:
        return (True,)
    return (False, True) if Flag.FLIP in room.flags else (False,)


@dataclass(frozen=True, eq=False)
class FilledRoom(RoomTemplate):
    """A room as it stands in a level."""

    section: str
    choice: Choice | None = None
    chunks: Sequence[tuple[Cell, Choice]] = ()
    """The chunks that were put in, each with its corner in the room as it is written."""
    recurs: bool = True

    @property
    def rooms(self) -> list[Room]:
        return [self.choice.room, *(chunk.room for _, chunk in self.chunks)] if self.choice else []


class _Keys:
    """The one character by which the tiler knows each tile: its code, or a spare where that is not enough:
    for an outcome that has no code, and for a door, which is another tile in an entrance than in an exit."""

    def __init__(self, file: Spelunky2File, characters: set[str]) -> None:
        codes = file.codes.values()
        self._tiles = {each: look_of(each, file.codes.get(each)) for each in (*file.codes, *characters)}
        self._spares = (chr(each) for each in count(_PRIVATE_CHARACTERS) if chr(each) not in self._tiles)
        self._plain = {code.name: code.character for code in reversed([*codes]) if code.percent is None}
        self._plain[EMPTY] = self._spare(look(file.empty_code, EMPTY))
        self.vacant = self._spare(vacancy(file.empty_code))
        chances: dict[str, Chance] = {}
        self.outcomes: dict[str, list[str]] = {}
        """The outcomes of each chance tile that may be a chunk, and so is rolled ahead of the tiler."""
        for code in codes:
            if code.percent is not None and CHUNKS.keys().isdisjoint(code.outcomes):
                chances[code.character] = Chance(code.percent / 100, self._key(code, code.otherwise))
            elif code.percent is not None:
                self.outcomes[code.character] = [self._key(code, name) for name in code.outcomes]
        self.doors: dict[str, dict[int, str]] = {"entrance": {}, "exit": {}}
        """The tables for `str.translate` that give the doors their keys at each end of the route."""
        for end, table in self.doors.items():
            for code in (code for code in codes if code.name in DOORS):
                table[ord(code.character)] = key = self._spare(look_of(code.character, code, end))
                if code.character in chances:
                    chances[key] = chances[code.character]
        self.palette = Palette(self._tiles, chances, self._plain[EMPTY])

    def _key(self, code: Code, name: str) -> str:
        return self._plain.get(name) or self._spare(look(code.character, name))

    def _spare(self, tile: Tile) -> str:
        self._tiles[key := next(self._spares)] = tile
        return key


def _section_for(role: RoomRole, upward: bool) -> str:
    """A stitched route always descends, so in an upward area its ends change places."""
    first, last = (RoomRole.EXIT, RoomRole.ENTRANCE) if upward else (RoomRole.ENTRANCE, RoomRole.EXIT)
    drop = "_drop" if RoomRole.LEFT_DOWNWARDS in role else ""
    notop = "_notop" if RoomRole.ENTERED_FROM_ABOVE in role else ""
    if first in role:
        return "entrance_drop" if drop or notop else "entrance"
    if last in role:
        return "exit_notop" if drop or notop else "exit"
    return f"path{drop + notop or '_normal'}" if role else SIDE


class RoomPicker:
    def __init__(self, file: Spelunky2File, layout: Layout) -> None:
        self.file = file
        self.layout = layout
        self._sections = [
            _section_for(role, file.upward) if layout.has_route else "setroom" for role in ROLES
        ]
        wanted = {*CHUNKS, *layout.fixed.values(), *(self._sections if layout.has_route else ())}
        rooms = {name: rooms for name, rooms in file.pools.items() if name in wanted}
        self.pools = {name: Pool(each) for name, each in rooms.items()}
        self._characters = set("".join(row for each in rooms.values() for room in each for row in room.front))
        self._keys = _Keys(file, self._characters)
        self.tiler: Tiler[FilledRoom] = Tiler(layout.rooms, self._keys.palette)
        tiles = self._keys.palette.tiles
        self._markers = {key: tile.name for key, tile in tiles.items() if tile.name in CHUNKS.keys() & rooms}
        self._rolled = {*self._markers, *self._keys.outcomes}
        self._pieces: dict[Choice | str, FilledRoom] = {}

    @property
    def has_dice(self) -> bool:
        by_chance = self._characters & {*self._keys.palette.chances, *self._keys.outcomes}
        return self.layout.has_route or bool(by_chance) or any(pool.size > 1 for pool in self.pools.values())

    def can_place(self, room: Room) -> bool:
        if room.section not in self.pools or room not in self.file.pools[room.section]:
            return False
        if room.section in CHUNKS:
            codes = (self.file.codes.get(each) for each in self._characters)
            return any(code and room.section in code.outcomes for code in codes)
        if room.section.endswith(("_drop", "_notop")) and self.layout.rooms.down == 1:
            return False
        needs_a_row = room.section in (SIDE, "path_normal", "path_drop", "path_notop")
        return self.layout.rooms.across > 1 or not needs_a_row

    def stitch(self, seed: int) -> Stitched[FilledRoom]:
        roll, rooms, fixed = Random(seed).random, self.layout.rooms, self.layout.fixed
        route = rooms.roll_route(roll) if self.layout.has_route else []
        roles = rooms.roles(route) if route else [0] * (rooms.across * rooms.down)
        sections = (fixed.get(room) or self._sections[role] for room, role in enumerate(roles))
        pieces = [self._piece(section, roll) for section in sections]
        return self.tiler.lay(route, roles, pieces, roll)

    def _piece(self, section: str, roll: Roll) -> FilledRoom:
        if section not in self.pools:
            width, height = ROOM_SIZE
            return self._pieces.setdefault(section, FilledRoom([self._keys.vacant * width] * height, section))
        choice = self.pools[section].pick(roll)
        piece = self._pieces.get(choice) or self._fill(choice, roll)
        if piece.recurs:
            self._pieces[choice] = piece
        return piece

    def _fill(self, choice: Choice, roll: Roll) -> FilledRoom:
        """Chunks go in before the room is mirrored, so that a marker stays at its chunk's corner."""
        (width, height), room = ROOM_SIZE, choice.room
        cells, chunks, is_rolled = list("".join(room.front)), [], False
        # The list changes ahead of the loop, so a marker inside a chunk gets its turn too.
        for at, key in enumerate(cells):
            if key not in self._rolled:
                continue
            is_rolled = True
            if key in self._keys.outcomes:
                percent = self.file.codes[key].percent or 0
                key = cells[at] = self._keys.outcomes[key][roll() * 100 >= percent]
            if key in self._markers:
                chunk, (top, left) = self.pools[self._markers[key]].pick(roll), divmod(at, width)
                chunks.append(((left, top), chunk))
                for y, row in enumerate(chunk.room.front[: height - top]):
                    part = (row[::-1] if chunk.mirrored else row)[: width - left]
                    cells[at + y * width : at + y * width + len(part)] = part
        text = "".join(cells).translate(self._keys.doors.get(room.section.partition("_")[0], {}))
        rows = [text[at : at + width][:: -1 if choice.mirrored else 1] for at in range(0, len(text), width)]
        return FilledRoom(rows, room.section, choice, chunks, recurs=not is_rolled)
