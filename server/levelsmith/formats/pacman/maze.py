"""A map as the player walks it."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from levelsmith.formats.pacman.tiles import MEANINGS, RESPAWNS, WALL, ZONES
from levelsmith.play import walking
from levelsmith.play.walking import CLOSED, LAST_STEP, OPEN
from levelsmith.tilemap.grid import Cell, cells_of

FENCE = 0
"""The byte round the map, so that no step needs a test of bounds."""
UNKNOWN = "".join(chr(code) for code in range(1, 128) if chr(code) not in MEANINGS)


class Maze:
    """Its cells are numbered in reading order, fences included."""

    def __init__(self, rows: Sequence[str], width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = width + 1
        self.steps = (-self.stride, 1, self.stride, -1)
        fence = chr(FENCE)
        lines = [row.ljust(width) for row in rows] + [" " * width] * (height - len(rows))
        self.cells = fence.join([fence * width, *lines, fence * self.stride]).encode("ascii", "replace")

    def index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0]

    def place(self, index: int) -> Cell:
        return index % self.stride, index // self.stride - 1

    def find(self, tiles: str) -> list[int]:
        return sorted(index for tile in tiles.encode() for index in cells_of(self.cells, tile))

    def count(self, tiles: str) -> int:
        return sum(map(self.cells.count, tiles.encode()))

    def ground(self, *, closed: str = "", last: str = ZONES) -> bytearray:
        """What each cell does to a walk. A zone point can be entered, but takes the player away."""
        table = bytearray([OPEN]) * 256
        for tile in last.encode():
            table[tile] = LAST_STEP
        for tile in (FENCE, *(WALL + closed).encode()):
            table[tile] = CLOSED
        return bytearray(self.cells.translate(table))

    def unwalked(self) -> "array[int]":
        return walking.unwalked(len(self.cells))

    def flood(
        self, ground: bytearray, starts: Iterable[int], distances: "array[int]", goal: int | None = None
    ) -> "array[int]":
        return walking.flood(ground, self.stride, starts, distances, goal)

    @cached_property
    def respawns(self) -> list[int]:
        return self.find(RESPAWNS)

    @cached_property
    def _from_respawns(self) -> "tuple[array[int], array[int]]":
        distances = self.unwalked()
        return distances, self.flood(self.ground(), self.respawns, distances)

    @property
    def distances(self) -> Sequence[int]:
        """The steps from the nearest respawn point to each cell."""
        return self._from_respawns[0]

    @property
    def walked(self) -> Sequence[int]:
        """The cells that the player can stand in and stay on the map."""
        return self._from_respawns[1]

    def dead_ends(self) -> int:
        passable = self.ground(last="")
        stride = self.stride
        return sum(
            passable[cell - stride] + passable[cell + 1] + passable[cell + stride] + passable[cell - 1]
            == OPEN
            for cell in self.walked
        )

    def way_back(self, cell: int, distances: Sequence[int]) -> Iterator[int]:
        return walking.way_back(cell, self.stride, distances, lambda each: chr(self.cells[each]) in ZONES)
