"""Tilesets, and the tile that each number of a map means."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.formats.grid.tiled.blocks import GID_END, ID_BITS
from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.kit.layered.shapes import Pixel
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileKind

_ONE_WAY = re.compile(r"one.?way", re.IGNORECASE)


@dataclass(frozen=True)
class TiledTileset:
    name: str = ""
    tiles: Mapping[int, Node] = field(default_factory=dict)
    """Only the tiles that have a class, a property or the like."""
    tile_size: Pixel = (0, 0)
    alignment: str = ""
    """The point of a tile object that its position gives."""
    offset: Pixel = (0, 0)
    """How far its tiles are drawn from their positions."""
    node: Node | None = None
    folder: str = ""
    """What the paths of its images count from."""
    source: Source = field(default_factory=lambda: Source("", ""))

    @staticmethod
    def of(node: Node, folder: str, source: Source) -> "TiledTileset":
        shift = node.first("tileoffset")
        return TiledTileset(
            node.text("name"),
            {tile.whole("id"): tile for tile in node.all("tile")},
            (node.number("tilewidth"), node.number("tileheight")),
            node.text("objectalignment"),
            (shift.number("x"), shift.number("y")) if shift else (0, 0),
            node,
            folder,
            source,
        )


class TiledTile(NamedTuple):
    """A tile as Tiled shows it: a tileset, and an id inside that."""

    tileset: TiledTileset
    id: int

    @property
    def node(self) -> Node | None:
        return self.tileset.tiles.get(self.id)

    @property
    def class_name(self) -> str:
        return self.node.class_name if self.node else ""

    @property
    def properties(self) -> Mapping[str, str]:
        return self.node.properties if self.node else {}

    @property
    def size(self) -> Pixel:
        """In a collection of images, a tile is as large as its own image, or its part of that."""
        node = self.node
        if node is None:
            return self.tileset.tile_size
        image = node.first("image") or node
        return (
            node.number("width") or image.number("width") or self.tileset.tile_size[0],
            node.number("height") or image.number("height") or self.tileset.tile_size[1],
        )

    @property
    def colliders(self) -> list[Node]:
        """A point among its collision shapes only marks a place."""
        group = self.node.first("objectgroup") if self.node else None
        return [each for each in group.all("object") if not each.first("point")] if group else []

    @property
    def collision(self) -> TileKind | None:
        if not (colliders := self.colliders):
            return None
        return TileKind.PLATFORM if all(map(_is_one_way, colliders)) else TileKind.SOLID

    @property
    def fits_the_grid(self) -> bool:
        """Whether a layer draws it as large as a cell, whatever its own size."""
        return bool(self.tileset.node and self.tileset.node.text("tilerendersize") == "grid")


def _is_one_way(collider: Node) -> bool:
    true = (name for name, value in collider.properties.items() if value == "true")
    return any(map(_ONE_WAY.fullmatch, (collider.class_name, *true)))


NO_TILESET = TiledTileset()


class Catalogue:
    """The tile that each number of one file means."""

    def __init__(self, tilesets: Iterable[tuple[int, TiledTileset]]) -> None:
        self.tilesets = sorted([(1, NO_TILESET), *tilesets], key=lambda each: each[0])
        """Each tileset, after its first number."""

    def tile(self, gid: int) -> TiledTile | None:
        if not (number := gid & ID_BITS):
            return None
        first, tileset = self.tilesets[bisect_right(self.tilesets, number, key=lambda each: each[0]) - 1]
        return TiledTile(tileset, number - first)

    def tile_of(self, thing: Node) -> TiledTile | None:
        return self.tile(thing.whole("gid", most=GID_END))
