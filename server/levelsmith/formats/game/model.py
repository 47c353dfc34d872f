"""A written map is one level of a file as it stands in the text, whether or not it is sound."""

from collections.abc import Sequence
from functools import cached_property

from levelsmith.formats.common.tile_findings import commonest_length
from levelsmith.formats.game.blueprint import Blueprint
from levelsmith.formats.game.options import GameOptions
from levelsmith.formats.game.tiles import tileset_of
from levelsmith.formats.own import Definition
from levelsmith.text.source import Span
from levelsmith.tilemap.textgrid import TextGrid


class WrittenMap:
    def __init__(
        self, name: str, text: TextGrid, definition: Definition[GameOptions], gaps: Sequence[Span] = ()
    ) -> None:
        self.name = name
        self.text = text
        self.definition = definition
        self.options = options = definition.table
        self.gaps = gaps
        """Each gap is a run of blank lines between two rows, with its line ends."""
        self.tiles = tileset_of(options.tiles, text.uses, options.player)
        self.unknown = text.uses.keys() - self.tiles.keys()
        self.width = options.size[0] if options.size else commonest_length(text, self.tiles)
        """Each row should have this many cells."""

    @property
    def has_dice(self) -> bool:
        return any(0 < tile.chance < 1 and self.text.uses[tile.spelling] for tile in self.tiles.values())

    @cached_property
    def blueprint(self) -> Blueprint | None:
        """There is none if a finding blocks the level, whether or not its rule is ignored."""
        text = self.text
        height = self.options.size[1] if self.options.size else len(text.rows)
        if text.lengths != {self.width: height} or self.unknown or self.gaps:
            return None
        grid, origins = self.tiles.grid(text.rows), text.origins((self.width, height))
        return Blueprint(self.name, self.definition, self.tiles, grid, origins, text.row_span(0))

    def is_prose(self, row: Sequence[str]) -> bool:
        """Says whether a line is too unlike tiles to have been meant as a row."""
        if not self.unknown or len(row) in (1, self.width):
            return False
        return 2 * sum(each in self.unknown for each in row) > len(row)
