"""A map as movement sees it: one byte of traits a cell."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile, Trait

SOLID = Trait.SOLID.value
LADDER = Trait.LADDER.value
BLOCKED = (Trait.SOLID | Trait.HAZARD).value
"""A cell with none of these is free."""
FLOOR = (Trait.SOLID | Trait.PLATFORM | Trait.LADDER).value
"""A cell with any of these supports the one above."""
FENCE = bytes([SOLID])
_SKY = bytes([Trait.OPEN.value])
_PIT = bytes([Trait.HAZARD.value])


class Board(NamedTuple):
    """Cells run down each column, so that a fall is a scan of bytes, or on a bitboard an addition.

    A solid cell ends each column, and a solid column stands on either side, so no step needs a bounds check.
    An index into `cells` is called a place.
    """

    width: int
    height: int
    cells: bytes | bytearray
    sky: int = 0
    """The rows above the map's first. They count in `height`, and their `y` is negative."""

    @property
    def stride(self) -> int:
        """From a place to the one on its right. The one below is 1 further."""
        return self.height + 1

    def place(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + self.sky

    def cell(self, place: int) -> Cell:
        column, y = divmod(place, self.stride)
        return column - 1, y - self.sky

    def is_free(self, place: int) -> bool:
        return not self.cells[place] & BLOCKED

    def footholds(self, places: Iterable[int], *, gravity: bool) -> list[int]:
        """Those of some places where a player can stay."""
        cells = self.cells
        if not gravity:
            return [at for at in places if not cells[at] & BLOCKED]
        return [
            at for at in places if not cells[at] & BLOCKED and (cells[at + 1] & FLOOR or cells[at] & LADDER)
        ]

    def landing(self, place: int) -> int | None:
        """Where a fall from a free place ends. None if it ends in a hazard."""
        cells = self.cells
        while not (cells[place + 1] & FLOOR or cells[place] & LADDER):
            place += 1
            if cells[place] & BLOCKED:
                return None
        return place


def trait_table(tiles: Mapping[str, Tile]) -> dict[int, int]:
    """Prepares tiles, by their one character, for `columns_of` and `board_of`."""
    return {ord(spelling): tile.traits.value for spelling, tile in tiles.items()}


def columns_of(rows: Sequence[str], table: Mapping[int, int]) -> list[bytes]:
    cells, width = "".join(rows).translate(table).encode("latin-1"), len(rows[0])
    return [cells[x::width] for x in range(width)]


def board_of(rows: Sequence[str], table: Mapping[int, int], *, pits: bool = False) -> Board:
    """With `pits`, the map gets a row of sky above it and a row of hazards below.

    One row of sky is as good as any number: nothing up there is in the way, so to rise further gains nothing.
    """
    columns = columns_of(rows, table)
    if pits:
        columns = [_SKY + column + _PIT for column in columns]
    height = len(columns[0])
    side = FENCE * height
    return Board(len(columns), height, FENCE.join([side, *columns, side, b""]), sky=int(pits))
