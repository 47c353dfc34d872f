"""A file of the user's own grid is a game document whose levels this format has found."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.formats.grid.formatter import formatted
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.grid.syntax import read_levels
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.game.art import art_of_grid
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rules import CHECKS, worlds
from levelsmith.kit.game.rules.duplicates import duplicate_room
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.interface import Document, Format, Neighbours
from levelsmith.kit.layered import rules as layered
from levelsmith.kit.own import Definition
from levelsmith.lint.check import parse_error
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE
from levelsmith.play.route import RouteQuery
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.scene.scene import Scene

_READERS = {Cells.LDTK: "ldtk", Cells.GODOT: "godot", Cells.JSON: "json_grid", Cells.CSV: "csv_layers"}
_MISSING_HEADER = parse_error(
    SYNTAX_ERROR,
    """The file cannot be read in the way that its format says. The XML, JSON or tile data of an editor's map
    is broken, or the format has `after` and no line of the file says exactly that.""",
    wrong="height 2\n#.#\n###",
    right="height 2\nmap\n#.#\n###",
    beside=defined("#.", 'after = "map"'),
    file_name=FILE_NAME,
)


class GridDocument(GameDocument, WritesSource[GameLevel]):
    def __init__(self, source: Source, neighbours: Neighbours, definition: Definition[GameOptions]) -> None:
        super().__init__(source, definition, *read_levels(source, definition))
        self._neighbours = neighbours

    def check(self, context: Context) -> Iterator[Violation]:
        yield from super().check(context)
        if (table := self.definition.table.art) and context.wants(TOO_LARGE):
            yield from table.images(self._neighbours).too_large({table.image: self.source.span(0, 0)})

    def picture(self, level: GameLevel, query: RouteQuery) -> "Scene":
        scene, options = super().picture(level, query), self.definition.table
        if options.art is None:
            return scene
        art = partial(art_of_grid, level.grid, options, options.art, options.art.images(self._neighbours))
        return replace(scene, art=cache(art))

    def reads(self, name: str) -> bool:
        return self.definition.table.takes_rules_from(name)

    @property
    def source_suffix(self) -> str:
        return self.definition.table.suffix

    def as_source(self, level: GameLevel) -> Conversion:
        """Keeps all the text round the rows. In a collection, that is the header and the level's own part."""
        written, blueprint, text = self.map, level.blueprint, self.source.text
        assert written is not None
        empty, pad = written.tiles.empty.spelling, written.options.pad
        absent = dict.fromkeys(map(blueprint.cell, blueprint.missing(level.absent)), empty)
        index = self._chosen or 0
        first, start, end = self._start_of(0), self._start_of(index), self._start_of(index + 1)
        edited = apply_edits(text[:end], written.text.set_cells(absent, empty if pad is None else pad))
        return Conversion(edited[start:], encoding=self.source.encoding, header=text[:first])

    def _start_of(self, index: int) -> int:
        """Returns where a level's part of the file starts, which is the line of its title if it has one."""
        if index == len(self.texts):
            return len(self.source.text)
        first = self.texts[index].title or self.texts[index].span
        return self.source.line_start(self.source.position(first.start).line)

    def formatted(self) -> str | None:
        return formatted(self.source, self.maps())


def _load(source: Source, neighbours: Neighbours, definition: Definition[GridOptions]) -> Document[GameLevel]:
    if definition.table.world is None:
        return _load_alone(source, neighbours, definition)
    from levelsmith.kit.quest.document import QuestDocument

    return QuestDocument(source, neighbours, definition, _load_alone)


def _load_alone(source: Source, neighbours: Neighbours, definition: Definition[GridOptions]) -> GameDocument:
    if definition.table.cells is Cells.TILED:
        from levelsmith.formats.grid.tiled.document import TiledDocument

        return TiledDocument(source, neighbours, definition)
    if definition.table.is_layered:
        from levelsmith.kit.layered.document import LayeredDocument

        reader = import_module(f"levelsmith.formats.grid.{_READERS[definition.table.cells]}.reader")
        return LayeredDocument(source, neighbours, definition, reader.read_levels)
    if definition.table.rules is None:
        return GridDocument(source, neighbours, definition)
    from levelsmith.kit.puzzlescript.loader import with_rules

    try:
        return GridDocument(source, neighbours, with_rules(definition, neighbours))
    except UsageError as error:
        return GameDocument(
            source, definition, [], [Violation(INVALID_VALUE, Finding(source.span(0, 0), str(error)))]
        )


GRID = Format(
    _load,
    (_MISSING_HEADER, *CHECKS, duplicate_room, layered.invalid_value, *layered.CHECKS, *worlds.CHECKS),
    GridOptions,
)
