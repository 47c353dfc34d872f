"""A Tiled map, which alone among the maps of layers can be written again without its chance tiles."""

from levelsmith.errors import UsageError
from levelsmith.formats.grid.tiled.eraser import erased
from levelsmith.formats.grid.tiled.library import PROJECT
from levelsmith.formats.grid.tiled.reader import read_levels
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.layered.document import LayeredDocument
from levelsmith.kit.own import Definition
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source


class TiledDocument(LayeredDocument, WritesSource[GameLevel]):
    def __init__(self, source: Source, neighbours: Neighbours, definition: Definition[GameOptions]) -> None:
        super().__init__(source, neighbours, definition, read_levels)

    @property
    def source_suffix(self) -> str:
        _, dot, ending = self.source.id.rpartition(".")
        return dot + ending if dot else self.definition.table.suffix

    def as_source(self, level: GameLevel) -> Conversion:
        """Returns the map's own text, without the chance tiles that do not appear."""
        written, blueprint = self.map, level.blueprint
        assert written is not None
        absent = set(map(blueprint.cell, blueprint.missing(level.absent)))
        text = erased(written.text, absent)
        if absent:
            again = TiledDocument(Source(self.source.id, text), self.files.neighbours, self.definition).map
            wanted = [[tile.spelling for tile in row] for row in level.grid.rows()]
            if again is None or again.rows != wanted:
                raise UsageError(
                    f"seed {level.seed} cannot be written as this map with some things taken out, as when an "
                    "object appears on only some of its cells; --output-format tmj writes it as a new map"
                )
        named = [quote(path) for path in self.files.users if not path.endswith(PROJECT)]
        warnings = [f"the map looks for {listing(named, most=3)} from its own folder"] if named else []
        return Conversion(text, warnings, self.source.encoding)
