"""A map as movement sees it: one byte of traits a cell."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from levelsmith.tilemap.grid import Cell, Grid, cells_of
from levelsmith.tilemap.tile import Tile, Trait

SOLID = Trait.SOLID.value
LADDER = Trait.LADDER.value
PORTAL = Trait.PORTAL.value
BLOCKED = (Trait.SOLID | Trait.HAZARD).value
"""A cell with none of these traits is free."""
FLOOR = (Trait.SOLID | Trait.PLATFORM | Trait.LADDER).value
"""A cell with any of these traits supports the one above."""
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
    """The open rows above the map's first. They count in `height`, and their `y` is negative."""
    pit: bool = False
    """Whether a row of hazards lies under the map's last. It counts in `height` too."""

    @property
    def stride(self) -> int:
        """The distance from a place to the one on its right. The one below is 1 further."""
        return self.height + 1

    @property
    def size(self) -> tuple[int, int]:
        """The size of the map itself, without its sky and its pit."""
        return self.width, self.height - self.sky - self.pit

    def place(self, cell: Cell) -> int:
        return (cell[0] + 1) * (self.height + 1) + cell[1] + self.sky

    def cell(self, place: int) -> Cell:
        column, y = divmod(place, self.height + 1)
        return column - 1, y - self.sky

    def with_edges(self, sky: int, *, pit: bool) -> "Board":
        """Return the board with rows of sky above it, and perhaps a pit below."""
        tops = range(self.stride, (self.width + 1) * self.stride, self.stride)
        columns = [_SKY * sky + self.cells[top : top + self.height] + _PIT * pit for top in tops]
        return _fenced(columns, sky, pit=pit)

    def is_free(self, place: int) -> bool:
        return not self.cells[place] & BLOCKED

    def is_supported(self, place: int) -> bool:
        return bool(self.cells[place + 1] & FLOOR or self.cells[place] & LADDER)

    def in_reading_order(self, places: Iterable[int]) -> list[int]:
        """Places are numbered by column, so this sorts by column, and then by row."""
        return sorted(sorted(places), key=self.stride.__rmod__)

    def having(self, traits: Trait) -> list[int]:
        """Return the places that have any of some traits, in reading order. Fences and pits count too."""
        return self.in_reading_order(cells_of(self.cells.translate(_marks(traits)), 1))

    def footholds(self, places: Iterable[int], *, gravity: bool) -> list[int]:
        """Return those of some places where a player can stay."""
        cells = self.cells
        if not gravity:
            return [at for at in places if not cells[at] & BLOCKED]
        return [
            at for at in places if not cells[at] & BLOCKED and (cells[at + 1] & FLOOR or cells[at] & LADDER)
        ]

    def landing(self, place: int) -> int | None:
        """Return where a fall from a free place ends, or None if it ends in a hazard."""
        cells = self.cells
        while not (cells[place + 1] & FLOOR or cells[place] & LADDER):
            place += 1
            if cells[place] & BLOCKED:
                return None
        return place


@cache
def _marks(traits: Trait) -> bytes:
    return bytes(bool(byte & traits.value) for byte in range(256))


def trait_table(tiles: Mapping[str, Tile]) -> dict[int, int]:
    """Prepare tiles, by their one character, for `columns_of` and `board_of_rows`."""
    return {ord(spelling): tile.traits.value & 0xFF for spelling, tile in tiles.items()}


def columns_of(rows: Sequence[str], table: Mapping[int, int]) -> list[bytes]:
    cells, width = "".join(rows).translate(table).encode("latin-1"), len(rows[0])
    return [cells[x::width] for x in range(width)]


def board_of_rows(rows: Sequence[str], table: Mapping[int, int]) -> Board:
    """Return the board of some equally long rows of characters."""
    return board_of_traits("".join(rows).translate(table).encode("latin-1"), len(rows[0]))


def board_of(grid: Grid, traits: Callable[[Tile], Trait] | None = None) -> Board:
    """Return the board of a grid. `traits` is for a game in which tiles do not act as they look."""
    table = bytes((traits(tile) if traits else tile.traits).value & 0xFF for tile in grid.palette)
    if len(table) <= 256:
        cells = bytes(grid.cells).translate(table.ljust(256, b"\0"))
    else:
        cells = bytes(map(table.__getitem__, grid.cells))
    return board_of_traits(cells, grid.width)


def board_of_traits(cells: bytes, width: int) -> Board:
    """Return the board of some traits in reading order."""
    return _fenced([cells[x::width] for x in range(width)])


def _fenced(columns: Sequence[bytes | bytearray], sky: int = 0, *, pit: bool = False) -> Board:
    height = len(columns[0])
    side = FENCE * height
    return Board(len(columns), height, FENCE.join([side, *columns, side, b""]), sky, pit)
