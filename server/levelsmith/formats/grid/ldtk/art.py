"""Where LDtk draws the tiles and the entities of a layer."""

from collections.abc import Iterator
from typing import Any

from levelsmith.formats.grid.ldtk.project import LdtkTileset, Project, records
from levelsmith.kit.game.images import Images
from levelsmith.kit.layered.reading import Record
from levelsmith.kit.layered.shapes import Pixel
from levelsmith.scene.art import Cutout, Stamp


def tiles_of(layer: Record) -> list[Any]:
    """Returns them from the bottom up, as they are written."""
    lists = [layer.values.get(key) or [] for key in ("autoLayerTiles", "gridTiles")]
    if not all(isinstance(each, list) for each in lists):
        raise layer.wrong("gridTiles", "a list")
    return [*lists[0], *lists[1]]


def box_of(entity: Record) -> tuple[Pixel, Pixel]:
    """Returns its top left and its size."""
    (x, y), (across, down) = entity.numbers("px", 2), entity.numbers("__pivot", 2)
    width, height = entity.number("width"), entity.number("height")
    return (x - across * width, y - down * height), (width, height)


def stamps(
    layer: Record, tileset: LdtkTileset, project: Project, offset: Pixel, images: Images
) -> Iterator[Stamp]:
    opacity, side = layer.number("__opacity", 1), tileset.grid
    if tileset.image and tiles_of(layer) and images.size(tileset.image):
        for tile in (*records(layer, "autoLayerTiles"), *records(layer, "gridTiles")):
            (left, top), (x, y), flips = tile.numbers("src", 2), tile.numbers("px", 2), tile.whole("f")
            box, faded = (int(left), int(top), side, side), opacity * tile.number("a", 1)
            cutout = Cutout(tileset.image, box, (side, side), bool(flips & 1), bool(flips & 2), opacity=faded)
            yield Stamp(cutout, x + offset[0], y + offset[1])
    for entity in records(layer, "entityInstances"):
        if isinstance(entity.values.get("__tile"), dict):
            yield from _fitted(entity, project, offset, images)


def _fitted(entity: Record, project: Project, offset: Pixel, images: Images) -> Iterator[Stamp]:
    """Yields an entity's tile, as large as fits inside it."""
    tile = Record("tile", entity.values["__tile"], entity.head)
    image = project.tilesets.get(tile.whole("tilesetUid"), LdtkTileset()).image
    if image and images.size(image):
        box = tile.whole("x"), tile.whole("y"), tile.whole("w", least=1), tile.whole("h", least=1)
        (left, top), (width, height) = box_of(entity)
        scale = min(width / (box[2] or 1), height / (box[3] or 1))
        (across, down), size = entity.numbers("__pivot", 2), (box[2] * scale, box[3] * scale)
        x, y = left + (width - size[0]) * across, top + (height - size[1]) * down
        yield Stamp(Cutout(image, box, size), x + offset[0], y + offset[1])
