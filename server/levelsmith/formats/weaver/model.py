"""Reads a level's tab as a map with one more cell on every side, so that B3 is at (2, 3)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from levelsmith.formats.weaver.cells import CellType, Word, read_word
from levelsmith.formats.weaver.sheets.sheet import Sheet
from levelsmith.formats.weaver.typos import guess
from levelsmith.play import walking
from levelsmith.text.source import Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.grid import Cell, cells_of


class WeaverMap:
    """A cell is known by its index in reading order."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = () if sheet.table.overflows else sheet.table.rows
        self.width = (sheet.table.width if self.rows else 0) + 2
        self.height = len(self.rows) + 2

    @cached_property
    def words(self) -> Mapping[str, Word]:
        """Each different value has its meaning here."""
        return {value: read_word(value) for value in dict.fromkeys(chain([""], *self.rows))}

    @cached_property
    def guesses(self) -> Mapping[str, Word]:
        """Each value that is no tile has here what was probably meant by it."""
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
        type_of = {value: word.type for value, word in self.words.items()}.__getitem__
        rows = ((b"\0" + bytes(map(type_of, row))).ljust(self.width, b"\0") for row in self.rows)
        return b"".join([bytes(self.width), *rows, bytes(self.width)])

    def find(self, cell_type: CellType) -> list[int]:
        return cells_of(self.types, cell_type)

    def each(self, cell_type: CellType) -> Iterator[tuple[int, Word]]:
        return ((index, self.word(index)) for index in self.find(cell_type))

    def word(self, index: int) -> Word:
        y, x = divmod(index, self.width)
        return self.words[self.rows[y - 1][x - 1] if self.types[index] else ""]

    def point(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def index_of(self, sheet_cell: Cell) -> int:
        return (sheet_cell[1] + 1) * self.width + sheet_cell[0] + 1

    def span(self, index: int) -> Span:
        return self.sheet.place(index % self.width - 1, index // self.width - 1)

    def address(self, index: int) -> str:
        return self.sheet.address(index % self.width - 1, index // self.width - 1)

    @cached_property
    def borders(self) -> list[int]:
        """A border is an empty cell with a filled one among its eight neighbours."""
        # A byte a cell in one integer: a shift by a byte is a step sideways, and by a row a step up or down.
        filled = int.from_bytes(self.types.translate(bytes([0] + [1] * 255)))
        wide = filled | filled << 8 | filled >> 8
        near = wide | wide << 8 * self.width | wide >> 8 * self.width
        return cells_of((near ^ filled).to_bytes(len(self.types)), 1)

    @cached_property
    def steps(self) -> Sequence[int]:
        """How far each cell is from the start."""
        return self.flood(self.find(CellType.START))

    def flood(self, origins: Iterable[int], *, past_exits: bool = False) -> Sequence[int]:
        kinds = bytearray([walking.CLOSED] + [walking.OPEN] * 255)
        kinds[CellType.EXIT] = walking.OPEN if past_exits else walking.LAST_STEP
        steps = walking.unwalked(len(self.types))
        walking.flood(bytearray(self.types.translate(kinds)), self.width, origins, steps)
        return steps

    def way_to(self, goal: int, steps: Sequence[int]) -> list[int]:
        return [*walking.way_back(goal, self.width, steps, lambda cell: self.types[cell] == CellType.EXIT)][
            ::-1
        ]
