"""This is what an editor can ask of a written map."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from levelsmith.formats.common import tile_editor
from levelsmith.formats.editor import (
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
from levelsmith.formats.game import faults
from levelsmith.formats.game.level import GameLevel
from levelsmith.formats.game.model import WrittenMap
from levelsmith.limits import MAX_CELLS
from levelsmith.play.proof import Proof
from levelsmith.scene.grid_scene import written_scene
from levelsmith.scene.scene import Scene
from levelsmith.text.phrases import count
from levelsmith.text.source import LINE_BREAK
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile, Trait

_MOST_SYMBOLS_OF_A_TILE = 200
_MOST_CELLS_EXPLORED = 20_000
"""A hover must not wait for a long search."""


class GameEditor(Editor):
    def __init__(self, map: WrittenMap) -> None:
        self._map = map
        self._text = map.text
        self._tiles = map.tiles
        self._source = map.text.source

    def hover(self, offset: int) -> Hover | None:
        unknown = f"[{self._map.definition.key}.tiles] in levelsmith.toml does not have it."
        return tile_editor.tile_hover(self._text, self._tiles, offset, self._about_cell, unknown)

    def completions(self, offset: int) -> Sequence[Completion]:
        here, width, size = self._source.span(offset, offset), self._map.width, self._map.options.size
        offers = []
        if width and not self._source.line(self._source.position(offset).line):
            row = tile_editor.snippet_text(self._text.separator.join([self._tiles.empty.spelling] * width))
            if size and not self._text.rows:
                rows = "\n".join([row] * size[1])
                offers.append(
                    Completion(here, "blank level", Kind.KEYWORD, "{}x{}".format(*size), f"$0{rows}")
                )
            else:
                offers.append(Completion(here, "blank row", Kind.KEYWORD, count(width, "tile"), f"$0{row}"))
        offers += tile_editor.tile_completions(
            self._tiles.values(), here, lambda tile: f"{tile.summary} ({kind_of(tile)})"
        )
        return offers

    def name_at(self, offset: int) -> Name | None:
        return tile_editor.tile_name(self._text, self._tiles, offset)

    def symbols(self) -> Sequence[Symbol]:
        """The symbols are what a designer looks for in a wide level: starts, exits and items."""
        symbols = []
        for tile in self._tiles.having(Trait.START | Trait.EXIT | Trait.ITEM):
            for cell in islice(self._text.cells_of(tile.spelling), _MOST_SYMBOLS_OF_A_TILE):
                span, kind = self._text.span_of(cell), kind_of(tile)
                symbols.append(
                    Symbol(tile.name.strip() or kind.value, kind, span, span, "{},{}".format(*cell))
                )
        return sorted(symbols, key=lambda symbol: symbol.span)

    def tokens(self) -> Iterator[Token]:
        return tile_editor.tile_tokens(self._text, self._tiles)

    def hints(self) -> Iterator[Hint]:
        text = self._text
        if text.rows and len(text.rows[0]) == self._map.width:
            yield Hint(text.row_span(0).end, ", ".join(self._facts()))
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
        """The map is shown as it is written only while there is no level to show."""
        text, size = self._text, (self._map.width, len(self._text.rows))
        if self._map.blueprint or not 0 < max([size[0], *text.lengths]) * size[1] <= MAX_CELLS:
            return None
        return written_scene(self._map.name, text, self._tiles, size, facts=["as written"])

    def formatted(self) -> str | None:
        if self._map.blueprint is None:
            return None
        source = self._source
        rows = map(self._text.row_span, range(len(self._text.rows)))
        lines = ((source.read(row), LINE_BREAK.search(source.text, row.end)) for row in rows)
        return "".join(row + (end[0] if end else source.newline) for row, end in lines)

    @cached_property
    def _proof(self) -> Proof | None:
        """There is a proof only where the dice have no say, and the player's fate is quick to learn."""
        blueprint = self._map.blueprint
        if blueprint and not self._map.has_dice and len(blueprint.grid.cells) <= _MOST_CELLS_EXPLORED:
            return blueprint.proof(blueprint.roll(0))
        return None

    def _facts(self) -> Iterator[str]:
        blueprint, proof = self._map.blueprint, self._proof
        yield f"{self._map.width}x{len(self._text.rows)}"
        if items := sum(self._text.uses[tile.spelling] for tile in self._tiles.having(Trait.ITEM)):
            yield count(items, "item")
        if blueprint and proof and proof.moves is not None:
            yield f"{count(proof.moves, 'move')} to {faults.goal_of(blueprint)}"

    def _about_cell(self, cell: Cell, tile: Tile) -> Iterator[str]:
        allowance, proof = faults.allowance(self._map.options.tiles[tile.spelling]), self._proof
        text = "Cell {},{}. The level has {:,} of this tile".format(*cell, self._text.uses[tile.spelling])
        text += f", and must have {allowance}." if allowance else "."
        if proof and proof.game.starts and proof.game.board.is_free(place := proof.game.board.place(cell)):
            text += f" The player {'can' if place in proof.everywhere.reached else 'cannot'} get here."
        yield text
