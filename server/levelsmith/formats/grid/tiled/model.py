"""A Tiled map is a written map like any other, once its layers are pressed flat."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from levelsmith.formats.grid.tiled.grid import TiledGrid
from levelsmith.formats.grid.tiled.layers import Stack
from levelsmith.formats.grid.tiled.legend import Legend
from levelsmith.formats.grid.tiled.tree import UnreadableError
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.own import Definition
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Grid


class TiledMap(WrittenMap):
    text: TiledGrid

    @cached_property
    def blueprint(self) -> Blueprint:
        text, palette = self.text, self.tiles.palette
        numbers = {tile.spelling: number for number, tile in enumerate(palette)}
        codes = np.array([numbers[spelling] for spelling in text.spellings])[text.codes].ravel()
        cells = codes.astype(np.uint8).tobytes() if len(palette) <= 256 else codes.tolist()
        return _TiledBlueprint(self, Grid(self.width, len(self.rows), palette, cells))


class _TiledBlueprint(Blueprint):
    def __init__(self, map: TiledMap, grid: Grid) -> None:
        self._text = text = map.text
        origins = text.origins((grid.width, grid.height))
        super().__init__(map.name, map.definition, map.tiles, grid, origins, text.row_span(0))

    def topic(self, place: int) -> Hashable:
        """All the cells of a packed layer share one span."""
        return place

    def spelt(self, place: int) -> str:
        return self._text.where(self.cell(place))


def read_map(
    source: Source, neighbours: Neighbours, definition: Definition[GameOptions], name: str
) -> TiledMap | Violation:
    legend, size = Legend(definition.table), definition.table.size
    try:
        grid = TiledGrid(Stack(source, neighbours), legend)
    except UnreadableError as error:
        return error.violation
    if size and size != (found := grid.codes.shape[::-1]):
        message = "the map is {:,}x{:,}, but the format's size says {:,}x{:,}".format(*found, *size)
        advice = f"if levels may differ in size, remove size from [{definition.key}] in levelsmith.toml"
        return Violation(WRONG_ROOM_SIZE, Finding(grid.row_span(0), message, help=advice))
    return TiledMap(name, grid, Definition(definition.name, legend.options))
