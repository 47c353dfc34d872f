"""What an editor can ask of a Tiled map's text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from levelsmith.formats.grid.tiled.blocks import TileBlock
from levelsmith.formats.grid.tiled.keys import id_range
from levelsmith.formats.grid.tiled.layers import MapLayer
from levelsmith.formats.grid.tiled.model import TiledMap
from levelsmith.formats.grid.tiled.placements import Placement
from levelsmith.formats.grid.tiled.tilesets import NO_TILESET, SetTile
from levelsmith.kit import tile_editor
from levelsmith.kit.editor import Completion, Hint, Hover, Kind, Link, Name, Symbol, Token, kind_of
from levelsmith.kit.game.editor import MOST_CELLS_EXPLORED, MapEditor
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.text.characters import quote
from levelsmith.text.source import Span

_CLASS_AT_THE_END = re.compile(r"""\b(?:type|class|name)"?\s*[=:]\s*"([^"\r\n]*)\Z""")
_REST_OF_A_VALUE = re.compile(r'[^"<>\r\n]*(?=")')
_ID = re.compile(r"(?:(.*):)?([0-9]{1,9})")
_LONGEST_LOOK_BACK = 200
_LINES = re.compile(r"\S[^\r\n]*")


class TiledEditor(MapEditor):
    def __init__(self, map: TiledMap) -> None:
        super().__init__(map, MOST_CELLS_EXPLORED)
        self._grid = map.text

    def hover(self, offset: int) -> Hover | None:
        if (found := self._thing_at(offset)) is None:
            return None
        span, label, spelling = found
        tile, cell = self._tiles.get(spelling) if spelling else None, self._grid.cell_at(offset)
        paragraphs = [tile.description] if tile else []
        if tile is None and spelling is None:
            table = f"[{self._map.definition.key}.tiles] in levelsmith.toml"
            paragraphs.append(f"No key of {table} matches it, so it makes no difference to the level.")
        winner = self._tiles[self._grid.rows[cell[1]][cell[0]]] if cell else None
        if cell and tile and winner is tile:
            paragraphs += self._about_cell(cell, tile)
        elif cell and winner:
            paragraphs.append(f"What counts at {self._grid.where(cell)} is {winner.title}.")
        elif tile:
            paragraphs.append("It takes no cell of the map.")
        return Hover(
            span, f"{label} = {tile.name if tile else 'decoration'}" if label else "no tile", paragraphs
        )

    def name_at(self, offset: int) -> Name | None:
        found = self._thing_at(offset) or self._thing_at(offset - 1)
        if found is None or not (spelling := found[2]):
            return None
        span = found[0]
        uses = dict.fromkeys(
            map(self._grid.span_of, islice(self._grid.cells_of(spelling), tile_editor.MOST_USES))
        )
        return Name(span, [], sorted({*uses, span}), config_key=("tiles", spelling))

    def completions(self, offset: int) -> Sequence[Completion]:
        """In a number it offers the table's tiles, and in an object's class or name the table's names."""
        found = self._thing_at(offset) or self._thing_at(offset - 1)
        placement, text = (
            self._grid.placement_at(offset) or self._grid.placement_at(offset - 1),
            self._source.text,
        )
        if found is None or placement is None:
            return ()
        if isinstance(placement.what, TileBlock):
            return list(self._numbers(found[0], placement))
        typed = _CLASS_AT_THE_END.search(text, max(offset - _LONGEST_LOOK_BACK, 0), offset)
        rest = _REST_OF_A_VALUE.match(text, offset)
        if not typed or not rest:
            return ()
        span = self._source.span(typed.start(1), rest.end())
        return [
            Completion(span, key, kind_of(tile), tile.summary)
            for key, tile in self._tiles.items()
            if _can_be_a_class(key)
        ]

    def symbols(self) -> Sequence[Symbol]:
        """Each layer holds its starts, exits and items."""
        things = super().symbols()
        return [
            Symbol(
                layer.name.strip() or "layer",
                Kind.HEADING,
                layer.node.span,
                layer.node.head,
                "tiles" if layer.node.tag == "layer" else "objects",
                [each for each in things if layer.node.span.holds(each.span.start)],
            )
            for layer in self._grid.stack.layers
        ]

    def folds(self) -> Sequence[Span]:
        stack = self._grid.stack
        return [node.span for node in (*stack.node.all("tileset"), *(layer.node for layer in stack.layers))]

    def links(self) -> Iterator[Link]:
        library = self._grid.stack.library
        for path, node in library.users.items():
            written = node.text("source") or node.text("template")
            start = self._source.text.find(f'"{written}"', node.head.start, node.head.end) + 1
            if written and start and path.endswith(written.rpartition("/")[2]):
                yield Link(self._source.span(start, start + len(written)), path)

    def tokens(self) -> Iterator[Token]:
        """The numbers and objects that count have the colors of their kinds."""
        for placement in self._grid.flat.placements:
            if placement.spelling:
                lines = _LINES.finditer(self._source.text, placement.span.start, placement.span.end)
                yield from (Token(*line.span(), kind_of(self._tiles[placement.spelling])) for line in lines)
            elif isinstance(placement.what, TileBlock) and placement.what.is_csv:
                yield from self._runs(placement.what, placement.layer)

    def _runs(self, block: TileBlock, layer: MapLayer) -> Iterator[Token]:
        """Yields one token for each run of numbers that are spelt alike."""
        flat = self._grid.flat
        codes = flat.codes_of(block, layer).ravel()
        kinds = [kind_of(self._tiles[each]) for each in flat.spellings]
        firsts = np.flatnonzero(np.diff(codes, prepend=-1))
        lasts = np.append(firsts[1:], len(codes)) - 1
        starts, ends = block.extents[firsts, 0].tolist(), block.extents[lasts, 1].tolist()
        for code, start, end in zip(codes[firsts].tolist(), starts, ends, strict=True):
            if code:
                yield Token(start, end, kinds[code])

    def hints(self) -> Iterator[Hint]:
        yield Hint(self._grid.row_span(0).end, ", ".join(self._facts()))

    def _thing_at(self, offset: int) -> tuple[Span, str, str | None] | None:
        """Returns the text of a tile or an object, what Tiled calls it, and its spelling if it counts."""
        if (placement := self._grid.placement_at(offset)) is None:
            return None
        if not isinstance(thing := placement.what, TileBlock):
            named = thing.occupant
            label = named.class_name or named.name or (named.tile.label if named.tile else "object")
            return placement.span, label, placement.spelling
        if (index := thing.index_at(offset)) is None:
            return None
        if (tile := self._grid.stack.catalogue.tile(int(thing.gids.flat[index]))) is None:
            return thing.span_of(index), "", ""
        label = f"{tile.label} {quote(tile.class_name)}" if tile.class_name else tile.label
        return thing.span_of(index), label, self._spelling(tile, placement)

    def _spelling(self, tile: SetTile, placement: Placement) -> str | None:
        return self._grid.legend.spelling(self._grid.stack.occupant(tile, placement.layer), placement.span)

    def _numbers(self, span: Span, placement: Placement) -> Iterator[Completion]:
        yield Completion(span, "0", Kind.OPEN, "no tile")
        listed = {int(found[2]) for key in self._tiles if (found := _ID.fullmatch(key))}
        listed |= {int(each) for key in self._tiles if (ids := id_range(key)) for each in ids.listed}
        catalogue = self._grid.stack.catalogue
        for first, tileset in catalogue.tilesets:
            for number in sorted({*tileset.tiles, *listed}):
                tile, meant = SetTile(tileset, number), catalogue.tile(first + number)
                if meant is None or meant.tileset is not tileset or tileset is NO_TILESET:
                    continue
                spelling = self._spelling(tile, placement)
                if spelling and (known := self._tiles.get(spelling)):
                    detail = f"{known.summary} ({tile.label})"
                    yield Completion(span, str(first + number), kind_of(known), detail)


def _can_be_a_class(key: str) -> bool:
    is_by_place = key.startswith(LAYER) or _ID.fullmatch(key) or id_range(key)
    needs_escapes = re.search(r'["<&\\]', key)
    return bool(key) and not is_by_place and not needs_escapes
