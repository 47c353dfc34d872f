"""Where and how Tiled draws the tiles, the tile objects and the image of a layer."""

import re
from collections.abc import Iterator, Sequence
from math import cos, degrees, prod, sin

import numpy as np

from levelsmith.formats.grid.tiled.blocks import GID_END, TiledBlock, flips_of
from levelsmith.formats.grid.tiled.outlines import footprint_of
from levelsmith.formats.grid.tiled.tilesets import Catalogue, TiledTile
from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.kit.game.images import Images
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.reading import Budget, path_from
from levelsmith.kit.layered.shapes import Pixel
from levelsmith.scene.art import Cutout, Stamp

_COLOR = re.compile(r"#?((?:[0-9a-fA-F]{2}){3,4})")


class LayerArt:
    def __init__(self, lineage: Sequence[Node], catalogue: Catalogue, cell: Pixel, offset: Pixel) -> None:
        """`lineage` is the layer, and the groups round it."""
        self._lineage, self._catalogue, self._cell, self._offset = lineage, catalogue, cell, offset
        self.blocks: list[tuple[TiledBlock, tuple[int, int]]] = []
        """Each with its place before the layer's offset."""
        self.objects: list[tuple[Node, TiledTile]] = []

    def stamps(self, images: Images) -> Iterator[Stamp]:
        if not all(map(_is_visible, self._lineage)):
            return
        layer, is_by_height = self._lineage[0], self._lineage[0].text("draworder") != "index"
        for block, at in self.blocks:
            placed = {gid: self._in_a_cell(gid, images) for gid in np.unique(block.gids).tolist()}
            stamps = {gid: stamp for gid, stamp in placed.items() if stamp}
            yield from TileBlock(block.gids, at, block.content).stamps(stamps, self._cell)
        for node, tile in sorted(self.objects, key=lambda each: is_by_height and each[0].number("y")):
            if _is_visible(node) and (cutout := self._cutout(tile, node.whole("gid", most=GID_END), images)):
                yield self._as_an_object(node, tile, cutout)
        if (image := layer.first("image")) and (whole := _whole(image, "", images)):
            yield Stamp(self._shaded(whole, image), *self._offset)

    def _in_a_cell(self, gid: int, images: Images) -> Stamp | None:
        """A tile stands on the lower left corner of its cell."""
        tile = self._catalogue.tile(gid)
        if not tile or not (cutout := self._cutout(tile, gid, images)):
            return None
        (x, y), (across, down) = self._offset, tile.tileset.offset
        if tile.fits_the_grid:
            cutout = cutout._replace(size=self._cell)
        return Stamp(cutout, x + across, y + down + self._cell[1] - cutout.size[1])

    def _as_an_object(self, node: Node, tile: TiledTile, cutout: Cutout) -> Stamp:
        shape = footprint_of(node, None, tile, self._offset, self._cell, Budget())
        (left, top), _, (right, bottom), _ = shape.corners
        width, height = abs(right - left), abs(bottom - top)
        x, y, turn = (left + right) / 2, (top + bottom) / 2, shape.turn
        middle = (
            shape.origin[0] + x * cos(turn) - y * sin(turn),
            shape.origin[1] + x * sin(turn) + y * cos(turn),
        )
        faded = cutout.opacity * node.number("opacity", 1)
        drawn = cutout._replace(size=(width, height), turn=round(degrees(turn), 6), opacity=faded)
        return Stamp(drawn, middle[0] - width / 2, middle[1] - height / 2)

    def _cutout(self, tile: TiledTile, gid: int, images: Images) -> Cutout | None:
        tileset, own = tile.tileset, tile.node
        image = (own and own.first("image")) or (tileset.node and tileset.node.first("image"))
        if not image or not tileset.node or not image.text("source"):
            return None
        if own and own.first("image"):
            cutout = _whole(image, tileset.folder, images)
            if cutout and own.whole("width") and own.whole("height"):
                box = own.whole("x"), own.whole("y"), own.whole("width"), own.whole("height")
                cutout = Cutout(cutout.image, box, box[2:])
        else:
            size = int(tileset.tile_size[0]), int(tileset.tile_size[1])
            gaps = tileset.node.whole("margin"), tileset.node.whole("spacing")
            cutout = images.square(path_from(tileset.folder, image.text("source")), tile.id, size, *gaps)
        if cutout is None:
            return None
        across, down, is_transposed = flips_of(gid)
        width, height = cutout.size
        flipped = Cutout(
            *cutout[:2], (height, width) if is_transposed else (width, height), across, down, is_transposed
        )
        return self._shaded(flipped, image)

    def _shaded(self, cutout: Cutout, image: Node) -> Cutout:
        tints = [_channels(each.text("tintcolor")) or (255,) * 4 for each in self._lineage]
        alpha, *tint = (prod(each / 255 for each in channel) for channel in zip(*tints, strict=True))
        opacity = alpha * prod(each.number("opacity", 1) for each in self._lineage)
        return cutout._replace(
            opacity=opacity, tint=tuple(tint), clear_color=_channels(image.text("trans"))[1:]
        )


def _whole(image: Node, folder: str, images: Images) -> Cutout | None:
    path = path_from(folder, image.text("source"))
    size = images.size(path) if image.text("source") else None
    return Cutout(path, (0, 0, *size), size) if size else None


def _is_visible(node: Node) -> bool:
    return node.text("visible") not in ("0", "false")


def _channels(color: str) -> tuple[int, ...]:
    """Returns its alpha, red, green and blue, or nothing if it is no color."""
    found = _COLOR.fullmatch(color)
    return tuple(bytes.fromhex(found[1].rjust(8, "f"))) if found else ()
