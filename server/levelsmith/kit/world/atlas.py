"""The maps of a world on one sheet. Those that touch make an island, and the islands stand in a table."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import ceil, dist, sqrt
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.map import Part
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Tile, Trait

_GAP = 3
_MOST_ARRANGED = 36
"""More islands than this stand in reading order."""
_VOID, _SKY, _PIT = (Tile("\0", "nothing", traits) for traits in (Trait.SOLID, Trait.OPEN, Trait.HAZARD))

Island = Mapping[str, Part]
"""Maps that lie against each other, by their keys."""


class Way(NamedTuple):
    """A link as the arrangement sees it: from a cell of one map to another map."""

    origin: str
    cell: Cell
    to: str


class Atlas:
    def __init__(
        self, islands: Sequence[Island], ways: Sequence[Way], sky: int = 0, *, pit: bool = False
    ) -> None:
        """Each map has `sky` open rows above it and perhaps a pit below, where no other map lies there."""
        self._sky, self._pit = sky, pit
        bounds = [_bounds(island) for island in islands]
        seats = _seats(islands, bounds, ways)
        widths, heights = ([0] * (max(seat[axis] for seat in seats) + 1) for axis in (0, 1))
        for (x, y), each in zip(seats, bounds, strict=True):
            widths[x], heights[y] = max(widths[x], each.width), max(heights[y], each.height)
        lefts = list(accumulate((width + _GAP for width in widths), initial=1))
        tops = list(accumulate((height + max(_GAP, sky + 2) for height in heights), initial=max(sky, 1)))
        self.size = lefts[-2] + widths[-1] + 1, tops[-2] + heights[-1] + 1
        self.parts: dict[str, Part] = {}
        self.slots: list[tuple[Part, Sequence[str]]] = []
        """The field of the table that each island stands in, with its maps."""
        for island, bound, (x, y) in zip(islands, bounds, seats, strict=True):
            self.slots.append((Part(lefts[x], tops[y], widths[x], heights[y]), list(island)))
            right = lefts[x] + (widths[x] - bound.width) // 2 - bound.left
            down = tops[y] + (heights[y] - bound.height) // 2 - bound.top
            for key, part in island.items():
                self.parts[key] = part._replace(left=part.left + right, top=part.top + down)

    def on_sheet(self, key: str, cell: Cell) -> Cell:
        return self.parts[key].left + cell[0], self.parts[key].top + cell[1]

    def locate(self, cell: Cell) -> tuple[str, Cell] | None:
        """Return the map that holds a cell of the sheet, or lies under it if it is sky, and its own cell."""
        x, y = cell
        for key in self._in_column.get(x, ()):
            left, top, _, height = self.parts[key]
            if top - self._sky <= y < top + height:
                return key, (x - left, max(y - top, 0))
        return None

    @cached_property
    def _in_column(self) -> Mapping[int, Sequence[str]]:
        columns = defaultdict(list)
        for key, part in sorted(self.parts.items(), key=lambda each: each[1].top):
            for x in range(part.left, part.left + part.width):
                columns[x].append(key)
        return columns

    def composed(self, grids: Mapping[str, Grid], empty: Tile | None = None) -> Grid:
        """Return the maps' grids as one, whose palette begins with `empty`. All between them is solid."""
        palette = [empty or _SKY, _VOID, _SKY, _PIT]
        numbers: dict[Hashable, int] = {}
        tables: dict[int, list[int]] = {}
        for tiles in {id(grid.palette): grid.palette for grid in grids.values()}.values():
            tables[id(tiles)] = table = []
            for tile in tiles:
                table.append(numbers.setdefault(_essence(tile), len(palette)))
                if table[-1] == len(palette):
                    palette.append(tile)
        width, height = self.size
        cells: bytearray | list[int] = bytearray([1]) * (width * height)
        if len(palette) > 256:
            cells = list(cells)
        for left, y, length, number in self._edges(grids):
            cells[y * width + left : y * width + left + length] = bytes([number]) * length
        for key, grid in grids.items():
            own, (left, top, *_) = _renumbered(grid.cells, tables[id(grid.palette)]), self.parts[key]
            for y in range(grid.height):
                first = (top + y) * width + left
                cells[first : first + grid.width] = own[y * grid.width : (y + 1) * grid.width]
        return Grid(width, height, palette, cells if isinstance(cells, list) else bytes(cells))

    def _edges(self, grids: Mapping[str, Grid]) -> Iterator[tuple[int, int, int, int]]:
        """Yield the left end, the row, the length and the tile of each row of pit, and then of sky."""
        parts = [self.parts[key] for key in grids]
        if self._pit:
            yield from ((left, top + height, width, 3) for left, top, width, height in parts)
        for left, top, width, _ in parts:
            yield from ((left, y, width, 2) for y in range(top - self._sky, top))


def _essence(tile: Tile) -> Hashable:
    return tile.spelling, tile.name, tile.traits, tile.look, tile.chance, tile.key, tile.mechanism


def _renumbered(cells: Sequence[int], table: Sequence[int]) -> Sequence[int]:
    if isinstance(cells, bytes) and max(table) < 256 and len(table) <= 256:
        return cells.translate(bytes(table).ljust(256, b"\0"))
    return [table[number] for number in cells]


def overlap(one: Part, other: Part) -> tuple[int, int]:
    """Return how many columns and rows two maps share. It is 0 for an edge along which they touch."""
    across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
    down = min(one.top + one.height, other.top + other.height) - max(one.top, other.top)
    return across, down


def contacts(island: Island) -> Iterator[tuple[str, str, bool]]:
    """Yield each two maps that share an edge or cells, and whether it is cells."""
    passed: list[str] = []
    for key in sorted(island, key=lambda each: island[each].left):
        passed = [each for each in passed if island[each].left + island[each].width >= island[key].left]
        for other in passed:
            shared = overlap(island[other], island[key])
            if min(shared) >= 0 and max(shared) > 0:
                yield other, key, min(shared) > 0
        passed.append(key)


def _bounds(island: Island) -> Part:
    parts = island.values()
    left, top = min(part.left for part in parts), min(part.top for part in parts)
    right, bottom = (
        max(part.left + part.width for part in parts),
        max(part.top + part.height for part in parts),
    )
    return Part(left, top, right - left, bottom - top)


def _seats(islands: Sequence[Island], bounds: Sequence[Part], ways: Sequence[Way]) -> list[Cell]:
    """Return each island's column and row: where it can be, on the side of the door that leads to it."""
    side = ceil(sqrt(len(islands)))
    if len(islands) > _MOST_ARRANGED:
        return [(number % side, number // side) for number in range(len(islands))]
    numbers = {key: number for number, island in enumerate(islands) for key in island}
    seats: list[Cell] = [(0, 0)]
    for number in range(1, len(islands)):
        wishes = []
        for origin, (x, y), to in ways:
            if numbers[to] == number > (before := numbers[origin]):
                part, bound = islands[before][origin], bounds[before]
                right = (part.left + x + 0.5 - bound.left) / bound.width - 0.5
                down = (part.top + y + 0.5 - bound.top) / bound.height - 0.5
                wishes.append((seats[before][0] + right, seats[before][1] + down))
        columns, rows = ({seat[axis] for seat in seats} for axis in (0, 1))
        nearby = product(
            range(max(columns) + 1, min(columns) - 2, -1), range(max(rows) + 1, min(rows) - 2, -1)
        )
        free = [(x, y) for x, y in nearby if (x, y) not in seats]
        fitting = [(x, y) for x, y in free if len({x, *columns}) <= side and len({y, *rows}) <= side]
        wishes = wishes or [(seats[-1][0] + 0.5, seats[-1][1])]
        seats.append(min(fitting, key=lambda seat: sum(dist(seat, wish) for wish in wishes)))
    left, top = (min(seat[axis] for seat in seats) for axis in (0, 1))
    return [(x - left, y - top) for x, y in seats]
