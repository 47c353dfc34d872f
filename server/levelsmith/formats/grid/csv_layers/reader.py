"""Fills the model of layers from the CSV files whose names differ only in their layer."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import partial

import numpy as np

from levelsmith.formats.grid import syntax
from levelsmith.formats.grid.options import GridOptions
from levelsmith.kit.game.layer_files import layer_names
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.kit.layered.blocks import Extents, TileBlock
from levelsmith.kit.layered.keys import base_of
from levelsmith.kit.layered.model import MapLayer, Occupant, SetTile, Stack, StackText
from levelsmith.kit.layered.reading import Cost, MapFiles, UnreadableError
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.kit.own import Definition
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, WRONG_ROOM_SIZE, WRONG_ROW_LENGTH
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.textgrid import TextGrid

_ONE_LAYER = Definition("layer", GridOptions(cells=Cells.CSV, other_tiles=TileSetting()))
_NUMBER = re.compile(r"-?[0-9]{1,10}")
_ID_BITS = 0x0FFFFFFF
"""Tiled exports a flipped tile with its highest bits set."""


def read_levels(source: Source, files: MapFiles, options: GameOptions) -> list[StackText]:
    pattern, start = options.layers or "", source.span(0, 0)
    names = layer_names(pattern, sorted({source.id, *files.neighbours.list()}))
    if source.id not in names:
        message = f"the file's name does not fit {quote(pattern)}, so it is no layer of a level"
        raise UnreadableError(INVALID_VALUE, start, message, "change files or layers in levelsmith.toml")
    level = names[source.id].level
    first = next(name for name, each in names.items() if each.level == level)
    layers, faults = [], []
    for name in (name for name, each in names.items() if each.level == level):
        other = source if name == source.id else files.follow(name, ("",), start)
        if not isinstance(other, Source):
            raise UnreadableError(MISSING_TILESET, start, f"the layer {quote(name)} {other.value}")
        try:
            layer = _layer(names[name].layer, other if other is source else files.adopt(name, other))
        except UnreadableError as error:
            faults.append(error)
            if (other.text.strip() or other.data) and _may_count(names[name].layer, options):
                raise
            continue
        files.budget.spend(Cost.LAYER_CELLS, layer.blocks[0].numbers.size, layer.head)
        layers.append(layer)
    if not layers:
        raise faults[0]
    layers.sort(key=lambda each: _rank(each.name, options))
    stack = Stack(source, layers[-1].head, "its editor", (1, 1), _common_size(layers), layers)
    return [
        StackText(
            source.span(0, len(source.text)),
            lambda: stack,
            name=level or posixpath.basename(files.neighbours.home).strip("."),
            file=first,
        )
    ]


def _may_count(layer: str, options: GameOptions) -> bool:
    """A layer that no key can match is decoration, so its file may even be broken."""
    has_bare_ids = any(":" not in base_of(key) for key in options.tiles if key)
    return _rank(layer, options) >= 0 or has_bare_ids or options.other_tiles is not None


def _rank(layer: str, options: GameOptions) -> int:
    """A layer lies as high as the table lists its first key."""
    keys = enumerate(map(base_of, options.tiles))
    return next((rank for rank, key in keys if key == LAYER + layer or key.startswith(f"{layer}:")), -1)


def _common_size(layers: list[MapLayer]) -> tuple[int, int]:
    sizes = [(each.blocks[0].width, each.blocks[0].height) for each in layers]
    usual = max(sizes, key=sizes.count)
    for layer, size in zip(layers, sizes, strict=True):
        if size != usual:
            other = quote(layers[sizes.index(usual)].name)
            message = "this layer is {:,}x{:,}, but the layer {} is {:,}x{:,}".format(*size, other, *usual)
            raise UnreadableError(WRONG_ROOM_SIZE, layer.head, message, "export all the layers again")
    return usual


def _layer(name: str, source: Source) -> MapLayer:
    written = _rows(source)
    text = written.text
    for spelling in text.uses:
        if spelling and not _NUMBER.fullmatch(spelling):
            message = f"{quote(spelling)} is not the number of a tile"
            raise UnreadableError(SYNTAX_ERROR, next(text.spans_of(spelling)), message)
    if written.gaps:
        raise UnreadableError(WRONG_ROW_LENGTH, written.gaps[0].before, "a blank line splits the layer")
    for y, row in enumerate(text.rows):
        if len(row) != written.width:
            message = f"this row has {count(len(row), 'tile')}, but most rows have {written.width:,}"
            raise UnreadableError(WRONG_ROW_LENGTH, text.row_span(y), message)
    codes = {each: 0 if each in ("", "-1") else (int(each) & _ID_BITS) + 1 for each in text.uses}
    numbers = np.array([[codes[each] for each in row] for row in text.rows], np.int64)
    whole = source.span(0, len(source.text))
    block = TileBlock(numbers, (0, 0), whole, partial(_extents, text))
    return MapLayer(
        name, text.span_of((0, 0)), whole, describe=partial(_tile, name), choices=_choices, blocks=[block]
    )


def _rows(source: Source) -> WrittenMap:
    texts, errors = syntax.read_levels(source, _ONE_LAYER)
    read = errors[0] if errors else texts[0].read("")
    if not isinstance(read, WrittenMap):
        raise UnreadableError(read.rule, read.finding.span, read.finding.message)
    if not read.width:
        what = "is not a text file" if source.data else "is empty"
        raise UnreadableError(WRONG_ROOM_SIZE, source.span(0, 0), f"this layer's file {what}")
    return read


def _tile(layer: str, number: int) -> Occupant:
    return Occupant(tile=SetTile(layer, str(number - 1)))


def _choices(ids: Collection[int]) -> Iterator[tuple[str, int]]:
    return ((str(each), each + 1) for each in (-1, *sorted(ids)))


def _extents(text: TextGrid) -> Extents:
    return np.array([text.span_of((x, y))[1:] for y, row in enumerate(text.rows) for x in range(len(row))])
