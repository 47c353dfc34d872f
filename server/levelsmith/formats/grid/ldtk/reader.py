"""Fills the model of layers from each level of an LDtk project."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from levelsmith.formats.grid.ldtk import art
from levelsmith.formats.grid.ldtk.project import LdtkTileset, Project, parts, records
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.blocks import TileBlock, extents_finder, read_numbers
from levelsmith.kit.layered.lattice import Lattice, finest, move_onto
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import ArtLayer, MapLayer, MapObject, Occupant, SetTile, Stack, StackText
from levelsmith.kit.layered.reading import (
    Budget,
    Cost,
    MapFiles,
    Record,
    UnreadableError,
    path_from,
    property_of,
    refuse_past_the_limit,
)
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.kit.layered.shapes import Footprint, Pixel, rectangle
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import quote
from levelsmith.text.json_tree import Json, parse_json
from levelsmith.text.source import Source, Span

_parse = partial(parse_json, placed=("worlds", "levels", "layerInstances"), unread=("intGridCsv",))
_PLACED_BY_HAND = ("Free", "GridVania")


def read_levels(source: Source, files: MapFiles, options: GameOptions) -> list[StackText]:
    top = _parse(source)
    if "defs" not in top.members:
        advice = "list only the .ldtk file under files" if "layerInstances" in top.members else None
        raise UnreadableError(SYNTAX_ERROR, top.span.before, "the file is no LDtk project", advice)
    project, levels = Project(top, files), []
    for number, world in enumerate((top, *parts(top, "worlds"))):
        plane = number if world.value.get("worldLayout") in _PLACED_BY_HAND else None
        for level in parts(world, "levels"):
            record = _record("level", level, "identifier")
            files.budget.spend(Cost.ELEMENTS, 1, record.head)
            home = source
            if path := record.text("externalRelPath") and path_from("", record.text("externalRelPath")):
                found = files.follow(path, (".ldtkl",), level.members["externalRelPath"].span)
                if not isinstance(found, Source):
                    levels.append(
                        StackText(level.span, partial(_lost, path, found.value, record), record.head)
                    )
                    continue
                home = files.adopt(path, found)
            reader = partial(_LevelReader, source, home, project, options)
            levels.append(StackText(level.span, partial(_read, reader, level, plane), record.head))
    if not levels:
        raise UnreadableError(INVALID_VALUE, top.span.before, "the project has no level")
    return levels


def _read(reader: "partial[_LevelReader]", level: Json, plane: int | None) -> Stack:
    return reader().stack(level, plane)


def _lost(path: str, reason: str, level: Record) -> Stack:
    advice = "put the file there, or save the project again in LDtk"
    raise UnreadableError(MISSING_TILESET, level.head, f"the level's file {quote(path)} {reason}", advice)


def _record(tag: str, part: Json, key: str = "__identifier") -> Record:
    """A finding stands on the identifier, without its quotation marks."""
    name = part.members.get(key)
    return Record(tag, part.value, name.inside if name and isinstance(name.value, str) else part.span.before)


class _LevelReader:
    def __init__(self, source: Source, home: Source, project: Project, options: GameOptions) -> None:
        """`home` is the file that has the level's layers."""
        self._source, self._home, self._project = source, home, project
        self._legend, self._budget = MapLegend(options), Budget()
        self._cell: Pixel = (16, 16)
        self._art: list[ArtLayer] = []

    def stack(self, listed: Json, plane: int | None) -> Stack:
        level = _record("level", listed, "identifier")
        content = listed if self._home is self._source else _parse(self._home)
        if not isinstance(content.members.get("layerInstances", listed).value, list):
            raise UnreadableError(INVALID_VALUE, level.head, "this level has no list of layers")
        lattices = dict(map(self._layer, reversed(parts(content, "layerInstances"))))
        if tiled := {layer: lattice for layer, lattice in lattices.items() if layer.blocks} or lattices:
            self._cell = finest(tiled, self._legend).cell
        move_onto(Lattice((0, 0), self._cell), lattices)
        width, height = (ceil(level.whole(key, None, least=1) / self._cell[0]) for key in ("pxWid", "pxHei"))
        refuse_past_the_limit(width, height, "level", level.head)
        stack = Stack(self._source, level.head, "LDtk", self._cell, (width, height), list(lattices))
        stack.known_tiles, stack.art = self._project.known_tiles(), self._art
        stack.background = level.text("__bgColor")
        if plane is not None:
            stack.position = level.number("worldX"), level.number("worldY")
            stack.plane = plane, level.whole("worldDepth", least=None)
        return stack

    def _layer(self, part: Json) -> tuple[MapLayer, Lattice]:
        record = _record("layer", part)
        layer = MapLayer(record.text("__identifier"), record.head, part.span)
        grid = record.whole("__gridSize", None, least=1)
        offset = record.number("__pxTotalOffsetX"), record.number("__pxTotalOffsetY")
        size = record.whole("__cWid", None, least=1), record.whole("__cHei", None, least=1)
        refuse_past_the_limit(*size, "layer", record.head)
        tileset = self._project.tilesets.get(record.whole("__tilesetDefUid", -1, least=None), LdtkTileset())
        kind = record.text("__type")
        if kind == "Entities":
            entities = parts(part, "entityInstances")
            self._budget.spend(Cost.ELEMENTS, len(entities), record.head)
            layer.objects = [self._entity(each, layer, offset) for each in entities]
        elif kind == "IntGrid":
            self._fill_values(layer, part, record, size)
        elif kind in ("Tiles", "AutoLayer"):
            self._fill_tiles(layer, record, tileset, size)
        else:
            raise record.wrong("__type", "IntGrid, Entities, Tiles or AutoLayer")
        if record.values.get("visible", True):
            self._art.append(ArtLayer(layer, partial(art.stamps, record, tileset, self._project, offset)))
        return layer, Lattice(offset, (grid, grid))

    def _fill_values(self, layer: MapLayer, part: Json, record: Record, size: tuple[int, int]) -> None:
        if record.values.get("intGridCsv") is not ...:
            advice = "if it was saved before LDtk 1.0, save it again"
            raise UnreadableError(INVALID_VALUE, record.head, "this layer has no list of values", advice)
        content = part.members["intGridCsv"].inside
        numbers = read_numbers(self._home, content, size, record.head)
        names = self._project.values.get(record.whole("layerDefUid"), {})
        layer.describe = lambda value: Occupant(names.get(value, ()), tile=SetTile(layer.name, str(value)))
        layer.choices = partial(_choices, names)
        layer.blocks = [TileBlock(numbers, (0, 0), content, extents_finder(self._home, content))]

    def _fill_tiles(
        self, layer: MapLayer, record: Record, tileset: LdtkTileset, size: tuple[int, int]
    ) -> None:
        """Tiles may share a cell, so those that count are laid in as many blocks as it takes."""
        tiles = art.tiles_of(record)
        if not tiles:
            return
        try:
            x, y, ids = np.array([(*each["px"], each["t"]) for each in tiles], np.int32).T
        except (KeyError, TypeError, ValueError, OverflowError):
            raise UnreadableError(
                INVALID_VALUE, record.head, "a tile of this layer lacks its px or t"
            ) from None
        grid = record.whole("__gridSize")
        columns, rows = (x + grid // 2) // grid, (y + grid // 2) // grid
        inside = (columns >= 0) & (columns < size[0]) & (rows >= 0) & (rows < size[1]) & (ids >= 0)
        layer.describe = tileset.describe
        numbers, waiting = ids + 1, inside
        counting = [
            each for each in np.unique(numbers[inside]).tolist() if self._legend.counts(layer.tile(each))
        ]
        counts = np.isin(numbers, counting)
        while not layer.blocks or waiting.any():
            self._budget.spend(Cost.LAYER_CELLS, size[0] * size[1] + len(ids), record.head)
            cells = np.zeros(size[::-1], np.int64)
            for chosen in (waiting, waiting & counts):
                cells[rows[chosen], columns[chosen]] = numbers[chosen]
            layer.blocks.insert(0, TileBlock(cells, (0, 0), record.head.before))
            waiting = waiting & counts
            waiting[waiting] = cells[rows[waiting], columns[waiting]] != numbers[waiting]

    def _entity(self, part: Json, layer: MapLayer, offset: Pixel) -> MapObject:
        record = Record("entity", part.value, _identifier_in(self._home, part))
        fields = {
            each.text("__identifier"): property_of(_plain(each.values.get("__value")))
            for each in records(record, "fieldInstances")
        }
        tags = property_of(record.values.get("__tags") or [])
        names = record.text("__identifier"), *(tags if isinstance(tags, tuple) else ())
        occupant = Occupant(names, "", None, [fields], layers=layer.lineage)
        return MapObject(
            occupant, record.head, part.span, partial(self._shape, record, offset), record.text("iid")
        )

    def _shape(self, entity: Record, offset: Pixel) -> Footprint:
        corner, size = art.box_of(entity)
        return Footprint("", offset, 0, rectangle(corner, size), self._cell)


def _identifier_in(source: Source, entity: Json) -> Span:
    """LDtk writes it first, so it is found without reading the entity again."""
    written = f'"{entity.value.get("__identifier")}"'
    start = source.text.find('"__identifier"', entity.span.start, entity.span.end)
    end = source.text.find(written, max(start, entity.span.start), entity.span.end)
    return source.span(start, end + len(written)) if 0 <= start < end else entity.span


def _plain(value: Any) -> Any:
    """Returns a reference as its entity's id, and a point as `x,y`."""
    if isinstance(value, list):
        return [each if isinstance(each, list) else _plain(each) for each in value]
    if isinstance(value, dict) and "cx" in value:
        return f"{value['cx']},{value.get('cy')}"
    return value.get("entityIid") if isinstance(value, dict) else value


def _choices(names: Mapping[int, Sequence[str]], ids: Collection[int]) -> Iterator[tuple[str, int]]:
    return ((str(value), value) for value in (0, *sorted(names)))
