"""A file of the user's own grid is a game document whose map this format has read."""

from collections.abc import Iterable

from levelsmith.formats.game.document import GameDocument
from levelsmith.formats.game.rules import CHECKS
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.grid.syntax import read_map
from levelsmith.formats.interface import Format, Neighbours
from levelsmith.formats.own import Definition
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.text.source import Source


class GridDocument(GameDocument):
    def __init__(self, source: Source, definition: Definition[GridOptions]) -> None:
        read = read_map(source, definition)
        self._errors = [Violation(TOO_LARGE, read)] if isinstance(read, Finding) else []
        super().__init__(source, definition, None if isinstance(read, Finding) else read)

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self._errors


def _load(source: Source, neighbours: Neighbours, definition: Definition[GridOptions]) -> GridDocument:
    return GridDocument(source, definition)


GRID = Format(_load, CHECKS, GridOptions)
