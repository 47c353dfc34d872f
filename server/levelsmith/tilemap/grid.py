"""A rectangle of tiles, and positions on it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from levelsmith.tilemap.tile import Tile

Cell = tuple[int, int]
"""`(x, y)`, counted from 0 at the top left."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    palette: Sequence[Tile]
    cells: Sequence[int]
    """Indices into the palette, in reading order."""

    def at(self, cell: Cell) -> Tile:
        return self.palette[self.cells[cell[1] * self.width + cell[0]]]

    def rows(self) -> Iterator[list[Tile]]:
        for start in range(0, self.width * self.height, self.width):
            yield [self.palette[tile] for tile in self.cells[start : start + self.width]]

    def counts(self) -> dict[int, int]:
        """Returns how many cells hold each of the palette's tiles that any does."""
        cells = self.cells
        if not isinstance(cells, bytes):
            return Counter(cells)
        return {tile: cells.count(tile) for tile in range(len(self.palette)) if tile in cells}

    def indices_of(self, tiles: Collection[int]) -> list[int]:
        """Returns, in order, the indices of the cells that hold one of some of the palette's tiles."""
        cells = self.cells
        if not isinstance(cells, bytes):
            return [index for index, tile in enumerate(cells) if tile in tiles] if tiles else []
        return sorted([index for tile in tiles for index in cells_of(cells, tile)])

    def shown(self) -> list[Tile]:
        return [self.palette[number] for number in sorted(set(self.cells))]


def cells_of(cells: bytes | bytearray, tile: int) -> list[int]:
    found, cell = [], cells.find(tile)
    while cell >= 0:
        found.append(cell)
        cell = cells.find(tile, cell + 1)
    return found
