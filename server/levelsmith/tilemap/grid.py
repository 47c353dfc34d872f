"""A rectangle of tiles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from levelsmith.tilemap.tile import Tile

Cell = tuple[int, int]
"""`(x, y)` from 0 at the top left."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    palette: Sequence[Tile]
    cells: Sequence[int]
    """Places in the palette, in reading order."""

    def rows(self) -> Iterator[list[Tile]]:
        for start in range(0, self.width * self.height, self.width):
            yield [self.palette[tile] for tile in self.cells[start : start + self.width]]


def cells_of(cells: bytes | bytearray, tile: int) -> list[int]:
    """The places that hold a tile, in reading order."""
    found, cell = [], cells.find(tile)
    while cell >= 0:
        found.append(cell)
        cell = cells.find(tile, cell + 1)
    return found
