"""One level of a file as it stands in the text, whether or not it is sound."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tiles import tileset_for
from levelsmith.kit.own import Definition
from levelsmith.kit.tile_findings import commonest_length
from levelsmith.text.source import Span
from levelsmith.tilemap.textgrid import TextGrid


class WrittenMap:
    def __init__(
        self,
        name: str,
        text: TextGrid,
        definition: Definition[GameOptions],
        gaps: Sequence[Span] = (),
        unread: Sequence[Span] = (),
    ) -> None:
        self.name = name
        self.text = text
        self.definition = definition
        self.options = options = definition.table
        self.gaps = gaps
        """The runs of blank lines between two rows, with their line ends."""
        self.unread = unread
        """The lines that seem to belong to the level, but that the notation does not take for rows."""
        self.uses = text.uses if options.pad is None else Counter({options.pad: 0, **text.uses})
        """How often the level has each spelling, with its padding."""
        self.tiles = tileset_for(options, self.uses)
        self.unknown = text.uses.keys() - self.tiles.keys()
        self.width = self._right_width()
        """Each row should have this many cells."""
        self.rows = text.rows
        """The rows with their padding."""
        if options.pad is not None:
            self.rows = [[*row, *[options.pad] * (self.width - len(row))] for row in text.rows]
            self.uses[options.pad] += sum(map(len, self.rows)) - text.uses.total()

    def _right_width(self) -> int:
        if self.options.size:
            return self.options.size[0]
        if self.options.pad is None:
            return commonest_length(self.text, self.tiles)
        return max(self.text.lengths, default=0)

    def fits(self, length: int) -> bool:
        """Says whether a row may be written this long."""
        return length == self.width or (length < self.width and self.options.pad is not None)

    @property
    def is_readable(self) -> bool:
        """False exactly if a finding blocks the level, whether or not its rule is ignored."""
        size, rows = self.options.size, len(self.rows)
        has_its_rows = rows == size[1] if size else rows > 0
        is_whole = has_its_rows and not self.gaps and not self.unread
        return is_whole and all(map(self.fits, self.text.lengths)) and not self.unknown

    @property
    def has_dice(self) -> bool:
        return any(0 < tile.chance < 1 and self.uses[tile.spelling] for tile in self.tiles.values())

    @cached_property
    def blueprint(self) -> Blueprint | None:
        """A map that is not readable has no blueprint."""
        if not self.is_readable:
            return None
        grid, origins = self.tiles.grid(self.rows), self.text.origins((self.width, len(self.rows)))
        return Blueprint(self.name, self.definition, self.tiles, grid, origins, self.text.row_span(0))

    def is_row(self, row: Sequence[str]) -> bool:
        """Says whether a line has the length of a row, and is no title that a spreadsheet has filled up."""
        return self.fits(len(row)) and not self._is_title(row)

    def _is_title(self, row: Sequence[str]) -> bool:
        return len(row) > 2 and {row[0], ""} <= self.unknown and row[0][:2].isalpha() and not any(row[1:])

    def is_prose(self, row: Sequence[str]) -> bool:
        """Says whether a line is too unlike tiles to have been meant as a row."""
        if self._is_title(row):
            return True
        if not self.unknown or len(row) == self.width or len("".join(row)) < 2:
            return False
        return 2 * sum(each in self.unknown for each in row) > len(row)
