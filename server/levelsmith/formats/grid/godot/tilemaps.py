"""The layers of tiles of a `TileMap` or a `TileMapLayer`."""

import binascii
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.grid.godot.nodes import SceneNode, Transform
from levelsmith.formats.grid.godot.resources import Settings
from levelsmith.formats.grid.godot.shapes import PlayerLayers
from levelsmith.formats.grid.godot.tilesets import CellCode, Godot3Tiles, Godot4Tiles, GodotTile
from levelsmith.kit.game.images import Images
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.lattice import Lattice
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import ArtLayer, MapLayer
from levelsmith.kit.layered.reading import (
    Cost,
    MapFiles,
    UnreadableError,
    refuse_past_the_limit,
    unsupported_grid,
)
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.kit.layered.shapes import Pixel
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.scene.art import Stamp

TILE_MAPS = ("TileMap", "TileMapLayer")
_LAYER = re.compile(r"layer_[0-9]+(?=/)")
_INTEGERS = re.compile(r"[-0-9,\s]*")
_SHAPES = {1: "isometric", 2: "staggered", 3: "hexagonal"}


class TileLayer(NamedTuple):
    layer: MapLayer
    lattice: Lattice
    art: ArtLayer | None
    """None for one that is hidden."""
    depth: float
    bodies: Sequence[tuple[GodotTile, Transform]]
    """Each use of a tile that is more than its cell: a scene, or large collision shapes."""


def tile_layers(
    node: SceneNode,
    transform: Transform,
    groups: Sequence[MapLayer],
    files: MapFiles,
    legend: MapLegend,
    player: PlayerLayers,
) -> Iterator[TileLayer]:
    holders = {node.name: node} | {
        each.text("name") or name: each for name, each in node.grouped(_LAYER).items()
    }
    for name, holder in holders.items():
        cells = _cells(holder, node)
        if not len(cells) or not holder.flag("enabled", default=True):
            continue
        around = groups if holder is node else (MapLayer(node.name, node.head, node.span), *groups)
        layer = MapLayer(name, node.head, node.span, around, next(iter(node.groups), ""))
        tileset, cell = _tileset(node, files, player)
        tiles = _fill(layer, cells, tileset, node, files)
        collides = node.flag("collision_enabled", default=True) and (
            not _is_godot_3(node) or player.meet(node)
        )
        bodies = _describe(layer, tiles, cell, legend, collides=collides)
        scale = transform.across[0], transform.down[1]
        if not transform.is_upright or min(cell[0] * scale[0], cell[1] * scale[1]) < 0.01:
            message = "this tile map is turned, mirrored or flat, which Levelsmith cannot read yet"
            raise UnreadableError(INVALID_VALUE, node.head, message)
        lattice = Lattice(transform.origin, (cell[0] * scale[0], cell[1] * scale[1]))
        art = ArtLayer(layer, partial(_stamps, layer.blocks[0], tiles, lattice, scale))
        depth = node.number("z_index") + (holder.number("z_index") if holder is not node else 0)
        placed = _placed(layer.blocks[0], bodies, cell, transform, files)
        yield TileLayer(
            layer, lattice, art if node.flag("visible", default=True) else None, depth, list(placed)
        )


def _describe(
    layer: MapLayer, tiles: Sequence[GodotTile], cell: Pixel, legend: MapLegend, *, collides: bool
) -> dict[int, GodotTile]:
    """Tells a layer what its numbers are, and returns the tiles that are more than their cells."""
    occupants, bodies = {}, {}
    for number, tile in enumerate(tiles, start=1):
        in_layer = tile.occupant._replace(layers=layer.lineage)
        is_large = collides and _reaches_other_cells(tile, cell) and legend.only_collides(in_layer)
        if is_large or (tile.scene and not legend.key(in_layer)):
            bodies[number] = tile
        takes_its_cell = collides and not is_large
        occupants[number] = tile.occupant if takes_its_cell else tile.occupant._replace(collision=None)
    layer.describe = occupants.__getitem__
    return bodies


def _reaches_other_cells(tile: GodotTile, cell: Pixel) -> bool:
    corners = (corner for _, corners in tile.outlines for corner in corners)
    return any(abs(corner[n] - cell[n] / 2) >= cell[n] for corner in corners for n in (0, 1))


def _placed(
    block: TileBlock, tiles: Mapping[int, GodotTile], cell: Pixel, transform: Transform, files: MapFiles
) -> Iterator[tuple[GodotTile, Transform]]:
    for x, y in block.cells_of(tiles):
        tile = tiles[int(block.numbers[y, x])]
        files.budget.spend(Cost.ELEMENTS, max(len(tile.outlines), 1), block.content)
        within = 0.5 if tile.scene else 0
        yield tile, transform.at(((block.x + x + within) * cell[0], (block.y + y + within) * cell[1]))


def _tileset(
    node: SceneNode, files: MapFiles, player: PlayerLayers
) -> tuple[Godot3Tiles | Godot4Tiles, Pixel]:
    if (tileset := node.resource("tile_set", "tile set")) is None:
        raise UnreadableError(MISSING_TILESET, node.head, "this tile map has tiles, but no tile set")
    shape = (
        tileset.number("tile_shape") or node.number("mode") or 2 * (node.number("cell_half_offset", 2) != 2)
    )
    if shape:
        raise unsupported_grid(_SHAPES.get(int(shape), "not square"), node.head)
    if _is_godot_3(node):
        width, height = node.numbers("cell_size", 64, 64)
        return Godot3Tiles(tileset, files), (width, height)
    tiles = Godot4Tiles(tileset, files, player)
    return tiles, tiles.cell


def _is_godot_3(node: SceneNode) -> bool:
    return "tile_data" in node.values


def _cells(holder: Settings, node: SceneNode) -> NDArray[np.uint16]:
    """Returns a row for each cell: its x, its y, and its `CellCode`."""
    if "tile_map_data" in holder.values:
        data = _bytes(holder, "tile_map_data", "<u1")
        if data[:2].strip(b"\0") or len(data[2:]) % 12:
            raise holder.wrong("tile_map_data")
        return np.frombuffer(data[2:], "<u2").reshape(-1, 6)
    data, words = (
        _bytes(holder, "tile_data", "<u4"),
        4 if _is_godot_3(node) and not node.number("format") else 6,
    )
    if len(data) % (2 * words):
        raise holder.wrong("tile_data")
    cells = np.frombuffer(data, "<u2").reshape(-1, words)
    if _is_godot_3(node):
        cells = np.pad(cells, ((0, 0), (0, 6 - words)))[:, [0, 1, 2, 4, 5, 3]]
        cells[:, 5] = cells[:, 5] >> 13 << 12
    return cells


def _bytes(holder: Settings, key: str, element: str) -> bytes:
    inside = holder.raw(key).partition("(")[2].removesuffix(")").strip()
    try:
        if inside.startswith('"'):
            return b64decode(inside.strip('"'), validate=True)
        if inside.count(",") < 3 * MAX_CELLS and _INTEGERS.fullmatch(inside):
            return np.array(inside.split(",") if inside else [], np.int64).astype(element).tobytes()
    except (binascii.Error, ValueError, OverflowError):
        pass
    raise holder.wrong(key)


def _fill(
    layer: MapLayer,
    cells: NDArray[np.uint16],
    tileset: Godot3Tiles | Godot4Tiles,
    node: SceneNode,
    files: MapFiles,
) -> list[GodotTile]:
    """Gives a layer its block, and returns the tile of each number from 1 on."""
    x, y = cells[:, :2].astype(np.int16).astype(np.int64).T
    left, top = int(x.min()), int(y.min())
    width, height = int(x.max()) - left + 1, int(y.max()) - top + 1
    refuse_past_the_limit(width, height, "layer", layer.head)
    files.budget.spend(Cost.LAYER_CELLS, width * height, layer.head)
    codes, indices = np.unique(np.ascontiguousarray(cells[:, 2:]).view("<u8").ravel(), return_inverse=True)
    files.budget.spend(Cost.TILES, 4 * len(codes), layer.head)
    tiles = [tileset.tile(CellCode(*code)) for code in codes.view("<u2").reshape(-1, 4).tolist()]
    numbers = np.zeros((height, width), np.int64)
    numbers[y - top, x - left] = indices + 1
    layer.blocks = [TileBlock(numbers, (left, top), node.head)]
    return tiles


def _stamps(
    block: TileBlock, tiles: Sequence[GodotTile], lattice: Lattice, scale: Pixel, images: Images
) -> Iterator[Stamp]:
    placed: dict[int, Stamp] = {}
    for number, stamp in enumerate((each.stamp for each in tiles), start=1):
        if stamp and (whole := images.size(stamp.cutout.image)):
            cutout = (
                stamp.cutout
                if all(stamp.cutout.size)
                else stamp.cutout._replace(box=(0, 0, *whole), size=whole)
            )
            cutout = cutout._replace(size=(cutout.size[0] * scale[0], cutout.size[1] * scale[1]))
            placed[number] = Stamp(
                cutout, lattice.origin[0] + stamp.x * scale[0], lattice.origin[1] + stamp.y * scale[1]
            )
    return block.stamps(placed, lattice.cell)
