"""Which edges of a room can be crossed, and whether it has its door."""

from itertools import product

from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import CHUNKS, OPENINGS
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import is_always_solid, is_door


class Openings:
    def __init__(self, reading: Reading) -> None:
        outcomes = {each: code.outcomes for each, code in reading.codes.items() if code.outcomes}
        self._known = set(outcomes)
        self.doors = {each for each, names in outcomes.items() if any(map(is_door, names))}
        self._solid = {each for each, names in outcomes.items() if all(map(is_always_solid, names))}
        self._chunks = {
            each: CHUNKS[name] for each, names in outcomes.items() for name in names if name in CHUNKS
        }

    def open_edges(self, room: Room) -> list[Edge]:
        """For a room that fits."""
        rows = room.front
        covered = {
            cell
            for y, row in enumerate(rows)
            if not self._chunks.keys().isdisjoint(row)
            for x, size in enumerate(map(self._chunks.get, row))
            if size
            for cell in product(range(x, x + size[0]), range(y, y + size[1]))
        }
        return [
            edge
            for edge in Edge
            if any(rows[y][x] not in self._solid or (x, y) in covered for x, y in edge.cells(room.size))
        ]

    def blocked(self, room: Room) -> list[Edge]:
        open_edges = self.open_edges(room)
        return [edge for edge in OPENINGS.get(room.section, ()) if edge not in open_edges]

    def lacks_door(self, room: Room) -> bool:
        """Not if it holds a tile of which nothing is known, for that may be the door."""
        if not (room.fits and room.section in OPENINGS and room.section.startswith(("entrance", "exit"))):
            return False
        characters = set("".join(room.front))
        return characters <= self._known and characters.isdisjoint(self.doors)
