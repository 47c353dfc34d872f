"""A table's dialect gives BlockCode the tiles of a `[formats.NAME]`, and the counts that it asks for."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from string import digits
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.formats.blockcode.examples import ExampleFiles
from levelsmith.generators.blockcode.dialect import (
    SELECTOR_COLOR,
    SELECTOR_MEANING,
    Block,
    Dialect,
    FailureEvent,
    quoted,
    unquoted,
)
from levelsmith.generators.blockcode.keywords import PATHERY_ONLY, Keyword, keyword_of
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.notation import Cells, Rows
from levelsmith.kit.game.options import GameOptions, MovementKind
from levelsmith.kit.game.rows import read_rows, write_rows
from levelsmith.kit.game.tiles import tileset_for
from levelsmith.kit.own import Definition
from levelsmith.lint.shared import MISSING_START, TILE_COUNT
from levelsmith.scene.marks import MISSING
from levelsmith.text.source import Source, Span, Word
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.look import Look
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Tile, Trait

if TYPE_CHECKING:
    from levelsmith.generators.learning.lesson import Lesson

MOST_TILES = 256 - len(digits) - 1
"""A block is a byte, and the selectors and the unreadable block need theirs."""

_MARKED_SELECTORS = [f"?{digit}" for digit in digits[1:] + digits[0]]
_ROWS_IN_CODE = {
    Rows.QUOTED: re.compile(r"""\s*(['"`])(?P<row>.*)\1\s*,?\s*"""),
    Rows.BRACKETED: re.compile(r"\s*[\[{](?P<row>.*)[\]}]\s*,?\s*"),
}


class Allowance(NamedTuple):
    """A finished map must have between so many cells of some blocks together."""

    blocks: Sequence[Block]
    least: int
    most: float


class TableDialect(Dialect):
    keywords = tuple(keyword for keyword in Keyword if keyword not in PATHERY_ONLY)
    open = 0

    def __init__(
        self,
        definition: Definition[GameOptions],
        spellings: Collection[str],
        text: str,
        examples: ExampleFiles,
    ) -> None:
        """`spellings` are those that the file may use. A range, and `other-tiles`, get a tile for each."""
        self.game, self.definition = definition.name, definition
        self.examples = examples
        self._options = options = definition.table
        self._marked = {each for each in _MARKED_SELECTORS if each in spellings and each not in options.tiles}
        # With no uses to go by, the empty tile is the table's first open one.
        self.tileset = tileset_for(options, Counter(dict.fromkeys(sorted({*spellings} - self._marked), 0)))
        own = self._fitting(self.tileset.palette, spellings, text.lower())
        self.is_too_large = len(own) > MOST_TILES
        own = own[:MOST_TILES]
        taken = options.keys_of(digits)
        selectors = [
            Tile(
                mark if mark[1] in taken else mark[1],
                mark[1],
                look=Look(SELECTOR_COLOR, glyph=mark[1]),
                description=SELECTOR_MEANING,
            )
            for mark in _MARKED_SELECTORS
        ]
        self.tiles = [*own, *selectors, MISSING]
        self.selectors = range(len(own), len(own) + len(selectors))
        self.unreadable = len(self.tiles) - 1
        self.blocks = range(own[0].spelling not in self.tileset, self.unreadable)
        self._by_spelling = {self.tiles[block].spelling: block for block in self.blocks[: -len(selectors)]}
        self._by_name = {
            self.tiles[block].name.lower(): block for block in reversed(self._by_spelling.values())
        }
        numbers = {tile: number for number, tile in enumerate(self.tileset.palette)}
        self._palette_numbers = [numbers[tile] for tile in own]
        self.allowances = dict(self._allowances())
        limits = (limit for each in self.allowances.values() for limit in each[1:] if isinstance(limit, int))
        self.count_ceiling = 1 + max(limits, default=0)
        self.has_gravity = options.movement is MovementKind.PLATFORMER
        self.sized_by = definition.key if options.size else None
        self._has_space = " " in options.keys_of(" ")
        self.has_verbatim_rows = self._has_space or any(
            "/" in spelling for spelling in (*self._by_spelling, *options.keys_of("/"))
        )
        if options.pad is not None and options.pad in self._by_spelling:
            self.padding = self._by_spelling[options.pad], options.size[0] if options.size else 0

    @staticmethod
    def _fitting(palette: Sequence[Tile], spellings: Collection[str], text: str) -> Sequence[Tile]:
        """Of a table with more tiles than there are blocks, only those that the file mentions are kept."""
        if len(palette) <= MOST_TILES:
            return palette
        first_by_name = {tile.name.lower(): tile for tile in reversed(palette)}
        named = {tile for name, tile in first_by_name.items() if name in text}
        return [tile for tile in palette if tile is palette[0] or tile in named or tile.spelling in spellings]

    def block(self, word: str) -> Block | None:
        if (text := unquoted(word)) is not None:
            return self._by_spelling.get(text, self._by_name.get(text.lower()))
        mark = word if word.startswith("?") else f"?{word}"
        tile = self._by_name.get(word.lower(), self._by_spelling.get(word))
        if tile is not None and self.tiles[tile].key is None and word.lower() not in self._by_name:
            tile = None  # With `other-tiles` every typo would be a tile.
        if mark in _MARKED_SELECTORS and (tile is None or mark in self._marked):
            return self.selectors[_MARKED_SELECTORS.index(mark)]
        return tile

    def cell(self, spelling: str) -> Block | None:
        if spelling in self._by_spelling:
            return self._by_spelling[spelling]
        is_marked = spelling.startswith("?") and self._options.cells is not Cells.CHARACTERS
        mark = spelling if is_marked else f"?{spelling}"
        return self.selectors[_MARKED_SELECTORS.index(mark)] if mark in _MARKED_SELECTORS else None

    def name(self, block: Block) -> str:
        tile = self.tiles[block]
        if block in self.selectors:
            return tile.spelling
        is_plain = re.fullmatch(r'(?:(?!//)[^\s"])+', tile.name) and keyword_of(tile.name) is None
        forms = (tile.name if is_plain else quoted(tile.name), quoted(tile.spelling))
        return next((form for form in forms if self.block(form) == block), forms[0])

    def spelling(self, block: Block) -> str:
        return self.tiles[block].spelling

    def read_rows(self, source: Source, lines: Sequence[Span]) -> TextGrid:
        rows = (self._row_within(source.read(line), line) for line in lines)
        return read_rows(source, [row for row in rows if row.start < row.end], self._options)

    def write_row(self, blocks: Sequence[Block]) -> str:
        row = write_rows(self._options, [list(map(self.spelling, blocks))]).rstrip("\n")
        return row if self.has_verbatim_rows else f"  {row}"

    def events_between(self, least: Sequence[int], most: Sequence[int]) -> list[FailureEvent]:
        return [
            event
            for event, (blocks, fewest, greatest) in self.allowances.items()
            if sum(map(least.__getitem__, blocks)) < fewest or sum(map(most.__getitem__, blocks)) > greatest
        ]

    def deciding_blocks(self, event: FailureEvent) -> Sequence[Block]:
        return self.allowances[event].blocks

    def lesson(self, files: Sequence[Word]) -> "Lesson":
        return self.examples.lesson(files, self)

    def example_files(self) -> Iterable[str]:
        return self.examples.nearby()

    def guess_cell(self, spelling: str, speller: Speller) -> str | None:
        named = self._by_name.get(spelling.lower())
        tile = self.tileset.suggest(spelling) if named is None else self.tiles[named]
        return None if tile is None else tile.spelling

    def grid(self, cells: bytes, width: int) -> Grid:
        """Returns a finished map over the palette of `tileset`."""
        palette = self.tileset.palette
        numbers = cells if len(palette) <= MOST_TILES else list(map(self._palette_numbers.__getitem__, cells))
        return Grid(width, len(cells) // width, palette, numbers)

    def _row_within(self, text: str, line: Span) -> Span:
        """Leaves out the prefix, quotation marks or brackets of the format's files, where a row has them."""
        options, blanks = self._options, "" if self._has_space else " \t"
        start, end = len(text) - len(text.lstrip(blanks)), len(text.rstrip(blanks))
        if options.prefix and text.lstrip().startswith(options.prefix):
            start = text.index(options.prefix) + len(options.prefix)
        if options.rows and (in_code := _ROWS_IN_CODE[options.rows].fullmatch(text, start)):
            start, end = in_code.span("row")
        return line._replace(start=line.start + start, end=line.start + end)

    def _allowances(self) -> Iterator[tuple[FailureEvent, Allowance]]:
        """A failure's subject is the place of its entry in the table."""
        options, own = self._options, self._by_spelling.values()
        if options.player and options.goal is not Goal.RIGHT_EDGE:
            starts = [block for block in own if Trait.START in self.tiles[block].traits]
            yield FailureEvent(MISSING_START.name), Allowance(starts, 1, float("inf"))
        for place, (key, setting) in enumerate(options.entries.items()):
            if (setting.min or setting.max is not None) and self.tileset.with_key(key):
                blocks = [block for block in own if self.tiles[block].key == key]
                blocks += self.selectors if self.open in blocks else ()
                most = float("inf") if setting.max is None else setting.max
                yield FailureEvent(TILE_COUNT.name, place), Allowance(blocks, setting.min or 0, most)
