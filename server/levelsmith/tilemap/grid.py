"""A rectangle of tiles, and positions on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from levelsmith.tilemap.tile import Tile

Cell = tuple[int, int]
"""A cell is `(x, y)`, counted from 0 at the top left."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    palette: Sequence[Tile]
    cells: Sequence[int]
    """Each cell holds an index into the palette. They run in reading order."""

    def at(self, cell: Cell) -> Tile:
        return self.palette[self.cells[cell[1] * self.width + cell[0]]]

    def rows(self) -> Iterator[list[Tile]]:
        for start in range(0, self.width * self.height, self.width):
            yield [self.palette[tile] for tile in self.cells[start : start + self.width]]

    def shown(self) -> list[Tile]:
        """Returns the tiles that some cell holds, in the palette's order."""
        return [self.palette[number] for number in sorted(set(self.cells))]


def cells_of(cells: bytes | bytearray, tile: int) -> list[int]:
    """Returns the indices at which a byte stands, in order."""
    found, cell = [], cells.find(tile)
    while cell >= 0:
        found.append(cell)
        cell = cells.find(tile, cell + 1)
    return found
