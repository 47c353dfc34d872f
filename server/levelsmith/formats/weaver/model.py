"""Reads a level's tab as a map with one more cell on every side, so that B3 is at (2, 3)."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import merge
from itertools import chain

from levelsmith.formats.weaver.tiles import CellType, CellValue, guess, read_word
from levelsmith.play.map import Map
from levelsmith.play.walk_search import WalkSearch
from levelsmith.sheets.sheet import Sheet
from levelsmith.text.source import Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.board import PORTAL, SOLID, board_of_traits
from levelsmith.tilemap.grid import Cell, cells_of
from levelsmith.tilemap.outline import patterns

_TO_TRAITS = bytes(
    {CellType.NOTHING.value: SOLID, CellType.EXIT.value: PORTAL}.get(code, 0) for code in range(256)
)


class WeaverMap:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = () if sheet.table.overflows else sheet.table.rows
        self.width = (sheet.table.width if self.rows else 0) + 2
        self.height = len(self.rows) + 2

    @cached_property
    def words(self) -> Mapping[str, CellValue]:
        """The meaning of each distinct value."""
        return {value: read_word(value) for value in dict.fromkeys(chain([""], *self.rows))}

    @cached_property
    def guesses(self) -> Mapping[str, CellValue]:
        """What was probably meant by each value that is no tile."""
        speller = Speller()
        unknown = (value for value, word in self.words.items() if word.type is CellType.UNKNOWN)
        return {value: meant for value in unknown if (meant := guess(value, speller))}

    def mentioned(self, cell_type: CellType) -> set[int]:
        """Returns the numbers of the levels or characters here. A typo counts, so it is reported once."""
        return {
            word.number
            for word in chain(self.words.values(), self.guesses.values())
            if word.type is cell_type
        }

    @cached_property
    def types(self) -> bytes:
        """Each cell's type, in reading order."""
        type_of = {value: word.type for value, word in self.words.items()}.__getitem__
        rows = ((b"\0" + bytes(map(type_of, row))).ljust(self.width, b"\0") for row in self.rows)
        return b"".join([bytes(self.width), *rows, bytes(self.width)])

    def find(self, *cell_types: CellType) -> Iterator[Cell]:
        indices = merge(*(cells_of(self.types, each) for each in cell_types))
        return ((index % self.width, index // self.width) for index in indices)

    def each(self, *cell_types: CellType) -> Iterator[tuple[Cell, CellValue]]:
        return ((cell, self.word(cell)) for cell in self.find(*cell_types))

    def word(self, cell: Cell) -> CellValue:
        """Returns what a cell holds, which is nothing in the margin and beyond."""
        x, y = cell
        return self.words[self.sheet.table.value(x - 1, y - 1) if x > 0 and y > 0 else ""]

    def span(self, cell: Cell) -> Span:
        return self.sheet.place(cell[0] - 1, cell[1] - 1)

    def address(self, cell: Cell) -> str:
        return self.sheet.address(cell[0] - 1, cell[1] - 1)

    @cached_property
    def borders(self) -> dict[int, int]:
        """The pattern of neighbours round each empty cell that has a filled one, by the cell's index."""
        types = self.types
        around = patterns(types.translate(bytes([0] + [1] * 255)), 1, self.width)
        return {index: around[index] for index in cells_of(types, CellType.NOTHING) if around[index]}

    @cached_property
    def map(self) -> Map:
        """The player wins on entering any exit. A level without one has nothing to win."""
        board = board_of_traits(self.types.translate(_TO_TRAITS), self.width)
        starts, exits = (list(map(board.place, self.find(each))) for each in (CellType.START, CellType.EXIT))
        return Map(board, starts, exits or None)

    @cached_property
    def walk(self) -> WalkSearch:
        return WalkSearch(self.map.board, self.map.starts)

    def steps_to(self, cell: Cell) -> int:
        return self.walk.distances[self.map.board.place(cell)]
