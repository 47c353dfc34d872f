"""The editor of a game's file, and of each map in it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import islice

from levelsmith.kit import tile_editor
from levelsmith.kit.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Kind,
    Name,
    SeedSearch,
    Symbol,
    Token,
    kind_of,
)
from levelsmith.kit.game.allowances import allowance
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.rows import write_rows
from levelsmith.limits import MAX_CELLS
from levelsmith.play.effort import STATES_WHILE_TYPING, Effort
from levelsmith.play.judge import Verdict
from levelsmith.scene.grid_scene import written_scene
from levelsmith.scene.scene import Scene
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile, Trait

_MOST_SYMBOLS_OF_A_TILE = 200
MOST_CELLS_EXPLORED = 20_000
"""A hover must not wait for a long search."""


class FileEditor(Editor):
    """Passes each question on to the editor of the level that it is about."""

    def __init__(self, document: GameDocument) -> None:
        self._document = document
        self._editors: dict[int, Editor] = {}

    def hover(self, offset: int) -> Hover | None:
        return self._at(offset).hover(offset)

    def completions(self, offset: int) -> Iterable[Completion]:
        return self._at(offset).completions(offset)

    def name_at(self, offset: int) -> Name | None:
        return self._at(offset).name_at(offset)

    def seed_search(self, offset: int) -> SeedSearch | None:
        return self._at(offset).seed_search(offset)

    def close_up(self, offset: int) -> Scene | None:
        return self._at(offset).close_up(offset)

    def symbols(self) -> Iterable[Symbol]:
        document = self._document
        if not document.is_collection:
            return self._at(0).symbols()
        levels = enumerate(zip(document.names, document.texts, strict=True), start=1)
        return [
            Symbol(name, Kind.HEADING, text.extent, text.title or text.span.before, f"level {number}")
            for number, (name, text) in levels
        ]

    def folds(self) -> Iterable[Span]:
        return [symbol.span for symbol in self.symbols()] if self._document.is_collection else ()

    def tokens(self) -> Iterator[Token]:
        for index, text in enumerate(self._document.texts):
            titles = [Token.of(text.title, Kind.HEADING)] if text.title else []
            yield from merge(titles, self._of(index).tokens(), key=lambda token: token.start)

    def hints(self) -> Iterator[Hint]:
        for index in range(len(self._document.texts)):
            yield from self._of(index).hints()

    def formatted(self) -> str | None:
        return self._document.formatted()

    def editor_of(self, written: WrittenMap, most_cells: int) -> Editor:
        return MapEditor(written, most_cells)

    def _at(self, offset: int) -> Editor:
        return self._of(self._document.index_at(offset)) if self._document.texts else Editor()

    def _of(self, index: int) -> Editor:
        if index not in self._editors:
            read, most_cells = self._document.read(index), MOST_CELLS_EXPLORED // len(self._document.texts)
            self._editors[index] = (
                self.editor_of(read, most_cells) if isinstance(read, WrittenMap) else Editor()
            )
        return self._editors[index]


class MapEditor(Editor):
    def __init__(self, map: WrittenMap, most_cells: int) -> None:
        """A hint gives the moves to the goal only in a map of at most `most_cells`."""
        self._most_cells = most_cells
        self._map = map
        self._text = map.text
        self._tiles = map.tiles
        self._source = map.text.source

    def hover(self, offset: int) -> Hover | None:
        unknown = f"[{self._map.definition.key}.tiles] in levelsmith.toml does not have it."
        if self._map.options.is_built_in:
            unknown = f"The {self._map.definition.name} format does not have it."
        return tile_editor.tile_hover(self._text, self._tiles, offset, self._about_cell, unknown)

    def completions(self, offset: int) -> Sequence[Completion]:
        here, width, size = self._source.span(offset, offset), self._map.width, self._map.options.size
        offers = []
        is_blank = not self._source.line_at(offset).text
        if width and is_blank and not self._map.options.is_built_in:
            blank = write_rows(self._map.options, [[self._tiles.empty.spelling] * width])
            row = tile_editor.snippet_text(blank.removesuffix("\n"))
            if size and not self._text.rows:
                rows = "\n".join([row] * size[1])
                detail = "{}x{}".format(*size)
                offers.append(Completion(here, "blank level", Kind.KEYWORD, detail, f"$0{rows}"))
            else:
                offers.append(Completion(here, "blank row", Kind.KEYWORD, count(width, "tile"), f"$0{row}"))
        offers += tile_editor.tile_completions(self._tiles.values(), self._typed_at(offset), with_kind=True)
        return offers

    def _typed_at(self, offset: int) -> Span:
        """Returns the word or value that is being typed. A character goes in beside the others."""
        cell = self._text.cell_near(offset) if self._text.separator else None
        span = self._text.span_of(cell) if cell else None
        return span if span and span.touches(offset) else self._source.span(offset, offset)

    def name_at(self, offset: int) -> Name | None:
        return tile_editor.tile_name(self._text, self._tiles, offset)

    def symbols(self) -> Sequence[Symbol]:
        symbols = []
        for tile in self._tiles.having(Trait.START | Trait.EXIT | Trait.ITEM):
            for cell in islice(self._text.cells_of(tile.spelling), _MOST_SYMBOLS_OF_A_TILE):
                span, kind = self._text.span_of(cell), kind_of(tile)
                name = tile.name.strip() or kind.value
                symbols.append(Symbol(name, kind, span, span, "{},{}".format(*cell)))
        return sorted(symbols, key=lambda symbol: symbol.span)

    def tokens(self) -> Iterator[Token]:
        return tile_editor.tile_tokens(self._text, self._tiles)

    def hints(self) -> Iterator[Hint]:
        text = self._text
        if text.rows and self._map.fits(len(text.rows[0])):
            yield Hint(self._source.line_at(text.starts[0]).end, ", ".join(self._facts()))
        if not all(map(self._map.fits, text.lengths)):
            yield from tile_editor.length_hints(text, self._map.width)

    def seed_search(self, offset: int) -> SeedSearch | None:
        cell, blueprint = self._text.cell_at(offset), self._map.blueprint
        if cell is None or blueprint is None or not 0 < blueprint.grid.at(cell).chance < 1:
            return None
        place = blueprint.board.place(cell)

        def accepts(level: GameLevel) -> bool:
            return place not in blueprint.missing(level.absent)

        return SeedSearch("Generate with this tile", accepts)

    def close_up(self, offset: int) -> Scene | None:
        """Draws the map as written, but only while there is no level to show."""
        text, size = self._text, (self._map.width, len(self._text.rows))
        if self._map.blueprint or not 0 < max([size[0], *text.lengths]) * size[1] <= MAX_CELLS:
            return None
        return written_scene(self._map.name, text, self._tiles, size, facts=["as written"])

    @cached_property
    def _verdict(self) -> Verdict | None:
        """The verdict on a map without dice that is small enough to search while typing."""
        blueprint = self._map.blueprint
        if blueprint and not self._map.has_dice and len(blueprint.grid.cells) <= MOST_CELLS_EXPLORED:
            return blueprint.verdict(blueprint.roll(0), Effort(STATES_WHILE_TYPING))
        return None

    def _facts(self) -> Iterator[str]:
        is_small = self._map.width * len(self._text.rows) <= self._most_cells
        verdict = self._verdict if is_small else None
        yield f"{self._map.width}x{len(self._text.rows)}"
        if items := sum(self._text.uses[tile.spelling] for tile in self._tiles.having(Trait.ITEM)):
            yield count(items, "item")
        if verdict and verdict.moves is not None and (blueprint := self._map.blueprint):
            goal = "win" if verdict.rules.is_scripted else blueprint.goal.words
            yield f"{count(verdict.moves, 'move')} to {goal}"

    def _about_cell(self, cell: Cell, tile: Tile) -> Iterator[str]:
        allowed, verdict = allowance(self._map.options.entries[tile.key]), self._verdict
        number = sum(self._map.uses[each.spelling] for each in self._tiles.with_key(tile.key))
        text = "Cell {},{}. The level has {:,} of this tile".format(*cell, number)
        text += f", and must have {allowed}." if allowed else "."
        if verdict is None or not verdict.map.starts or verdict.rules.is_scripted:
            yield text
            return
        board, teleports = verdict.map.board, verdict.map.mechanics.teleports
        place = board.place(cell)
        if board.is_free(place) and (is_reached := verdict.reach.reaches(place)) is not None:
            text += f" The player {'can' if is_reached else 'cannot'} get here."
        if place in teleports:
            x, y = board.cell(teleports[place])
            text += f" It leads to {x},{y}."
        yield text
