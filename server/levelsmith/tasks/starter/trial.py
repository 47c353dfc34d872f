"""Reads files as `check` would under a table that is not yet written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from levelsmith.formats import table
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.own import Definition
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileSetting


@dataclass(frozen=True)
class Trial:
    notation: Notation
    blanks: Sequence[str] = ()
    """The blanks that are tiles: a space, a tab, or the empty value of CSV."""
    keys: Mapping[str, object] = field(default_factory=dict)
    """Further fields of the table. Without `tiles` among them, any spelling of a row is a tile."""

    def document(self, source: Source, neighbours: Neighbours | None = None) -> GameDocument:
        format = table.KINDS["grid"].format
        assert format.options is not None
        anything = {"tiles": dict.fromkeys(self.blanks, TileSetting()), "other_tiles": TileSetting()}
        is_open = "tiles" not in self.keys and (
            self.notation.cells is Cells.JSON or not self.notation.is_layered
        )
        keys = {**vars(self.notation), **(anything if is_open else {}), **self.keys}
        definition = Definition("trial", format.options(**keys))
        document = format.load(source, neighbours or Folder(None, {}), definition)
        assert isinstance(document, GameDocument)
        return document

    def maps(self, source: Source) -> Iterator[WrittenMap]:
        return self.document(source).maps()
