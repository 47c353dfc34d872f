"""A file of the user's own grid is a game document whose levels this format has found."""

from levelsmith.formats.game.document import GameDocument
from levelsmith.formats.game.model import WrittenMap
from levelsmith.formats.game.rules import CHECKS
from levelsmith.formats.game.rules.duplicates import duplicate_room
from levelsmith.formats.game.rules.examples import FILE_NAME, defined
from levelsmith.formats.grid.formatter import formatted
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.grid.syntax import read_levels
from levelsmith.formats.interface import Format, Neighbours
from levelsmith.formats.own import Definition
from levelsmith.lint.check import parse_error
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import Source

_MISSING_HEADER = parse_error(
    SYNTAX_ERROR,
    "With `after`, the rows begin under the first line that says exactly that, and the file has none.",
    wrong="height 2\n#.#\n###",
    right="height 2\nmap\n#.#\n###",
    beside=defined("#.", 'after = "map"'),
    file_name=FILE_NAME,
)


class GridDocument(GameDocument):
    def __init__(self, source: Source, definition: Definition[GridOptions]) -> None:
        super().__init__(source, definition, *read_levels(source, definition))

    def formatted(self) -> str | None:
        maps = map(self.read, range(len(self.texts)))
        return formatted(self.source, (each for each in maps if isinstance(each, WrittenMap)))


def _load(source: Source, neighbours: Neighbours, definition: Definition[GridOptions]) -> GridDocument:
    return GridDocument(source, definition)


GRID = Format(_load, (_MISSING_HEADER, *CHECKS, duplicate_room), GridOptions)
