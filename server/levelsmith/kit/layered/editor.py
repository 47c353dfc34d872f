"""What an editor can ask of the text of a map of layers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from levelsmith.kit import tile_editor
from levelsmith.kit.editor import Completion, Editor, Hint, Hover, Kind, Link, Name, Symbol, Token, kind_of
from levelsmith.kit.game.editor import FileEditor, MapEditor
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.document import LayeredDocument
from levelsmith.kit.layered.keys import conditional, id_range
from levelsmith.kit.layered.model import MapLayer
from levelsmith.kit.layered.placements import Placement
from levelsmith.kit.layered.written import LayeredMap
from levelsmith.text.characters import quote
from levelsmith.text.source import Span

_CLASS_AT_THE_END = re.compile(r"""\b(?:type|class|name)"?\s*[=:]\s*"([^"\r\n]*)\Z""")
_REST_OF_A_VALUE = re.compile(r'[^"<>\r\n]*(?=")')
_ID = re.compile(r"(?:(.*):)?([0-9]{1,9})")
_LONGEST_LOOK_BACK = 200
_LINES = re.compile(r"\S[^\r\n]*")


class LayeredFileEditor(FileEditor):
    _document: LayeredDocument

    def editor_of(self, written: WrittenMap, most_cells: int) -> Editor:
        return LayeredEditor(written, most_cells) if isinstance(written, LayeredMap) else Editor()

    def folds(self) -> Iterable[Span]:
        return super().folds() if self._document.is_collection else self._at(0).folds()

    def links(self) -> Iterator[Link]:
        source, links = self._document.source, []
        for path, user in self._document.files.users.items():
            name = re.escape(path.rpartition("/")[2])
            written = re.compile(rf'"((?:[^"]*[/\\])?{name})"').search(source.text, user.start, user.end)
            if written and user.source == source.id:
                links.append(Link(source.span(*written.span(1)), path))
        return iter(links)


class LayeredEditor(MapEditor):
    def __init__(self, map: LayeredMap, most_cells: int) -> None:
        super().__init__(map, most_cells)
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
        things = [each for each in super().symbols() if each.span.source == self._source.id]
        return [
            Symbol(
                layer.name.strip() or "layer",
                Kind.HEADING,
                layer.span,
                layer.head,
                "tiles" if layer.blocks else "objects",
                [each for each in things if layer.span.holds(each.span.start)],
            )
            for layer in self._own_layers()
        ]

    def folds(self) -> Sequence[Span]:
        return [layer.span for layer in self._own_layers()]

    def _own_layers(self) -> list[MapLayer]:
        return [layer for layer in self._grid.stack.layers if layer.span.source == self._source.id]

    def tokens(self) -> Iterator[Token]:
        """The numbers and objects that count have the colors of their kinds."""
        for placement in {each.span: each for each in self._grid.written}.values():
            if placement.spelling:
                lines = _LINES.finditer(self._source.text, placement.span.start, placement.span.end)
                yield from (Token(*line.span(), kind_of(self._tiles[placement.spelling])) for line in lines)
            elif isinstance(placement.what, TileBlock):
                yield from self._runs(placement.what, placement.layer)

    def _runs(self, block: TileBlock, layer: MapLayer) -> Iterator[Token]:
        """Yields one token for each run of numbers that are spelt alike."""
        if block.extents is None:
            return
        flat = self._grid.flat
        _, in_order = np.unique(block.extents[:, 0], return_index=True)
        codes, extents = flat.codes_of(block, layer).ravel()[in_order], block.extents[in_order]
        kinds = [kind_of(self._tiles[each]) for each in flat.spellings]
        firsts = np.flatnonzero(np.diff(codes, prepend=-1))
        lasts = np.append(firsts[1:], len(codes)) - 1
        starts, ends = extents[firsts, 0].tolist(), extents[lasts, 1].tolist()
        for code, start, end in zip(codes[firsts].tolist(), starts, ends, strict=True):
            if code:
                yield Token(start, end, kinds[code])

    def hints(self) -> Iterator[Hint]:
        if (head := self._grid.stack.head).source == self._source.id:
            yield Hint(head.end, ", ".join(self._facts()))

    def _thing_at(self, offset: int) -> tuple[Span, str, str | None] | None:
        """Returns the text of a tile or an object, its label, and its spelling if it counts."""
        if (placement := self._grid.placement_at(offset)) is None:
            return None
        if not isinstance(thing := placement.what, TileBlock):
            return placement.span, thing.occupant.label, placement.spelling
        index = thing.index_at(offset)
        if index is None or (span := thing.span_of(index)) is None:
            return None
        if not (number := int(thing.numbers.flat[index])):
            return span, "", ""
        occupant = placement.layer.tile(number)
        label = occupant.tile.label if occupant.tile else occupant.label
        if occupant.label != label:
            label += f" {quote(occupant.label)}"
        return span, label, self._grid.legend.spelling(occupant, span)

    def _numbers(self, span: Span, placement: Placement) -> Iterator[Completion]:
        """Offers how the layer writes each tile that counts."""
        layer, legend = placement.layer, self._grid.legend
        listed = {int(found[2]) for key in self._tiles if (found := _ID.fullmatch(key))}
        ranges = (ids for key in self._tiles if (ids := id_range(key)) and ids.is_numeric)
        listed |= {int(each) for ids in ranges for each in ids.listed}
        for written, number in layer.choices(listed):
            occupant = layer.tile(number)
            spelling = legend.spelling(occupant, span) if number and legend.counts(occupant) else None
            if not number:
                yield Completion(span, written, Kind.OPEN, "no tile")
            elif spelling and (known := self._tiles.get(spelling)):
                label = occupant.tile.label if occupant.tile else occupant.label
                yield Completion(span, written, kind_of(known), f"{known.summary} ({label})")


def _can_be_a_class(key: str) -> bool:
    is_by_place = key.startswith(LAYER) or _ID.fullmatch(key) or id_range(key) or conditional(key)
    needs_escapes = re.search(r'["<&\\]', key)
    return bool(key) and not is_by_place and not needs_escapes
