"""Fills the model of layers from the tree of a Tiled map."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import floor

from levelsmith.formats.grid.tiled.art import LayerArt
from levelsmith.formats.grid.tiled.blocks import GID_END, TiledBlock, flips_of
from levelsmith.formats.grid.tiled.library import Library
from levelsmith.formats.grid.tiled.outlines import collision_shapes, footprint_of, form_of
from levelsmith.formats.grid.tiled.tilesets import NO_TILESET, TiledTile
from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import ArtLayer, MapLayer, MapObject, Occupant, SetTile, Stack, StackText
from levelsmith.kit.layered.reading import (
    Cost,
    MapFiles,
    UnreadableError,
    refuse_past_the_limit,
    told_at,
    unsupported_grid,
)
from levelsmith.kit.layered.shapes import Footprint, Pixel, rectangle
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Span

_DEEPEST = 40
_INHERITED = ("name", "class", "type", "width", "height", "rotation")
_LAYERS = ("layer", "objectgroup", "group")
_KNOWN = {
    "map": (*_LAYERS, "imagelayer", "properties", "tileset", "editorsettings"),
    "group": (*_LAYERS, "imagelayer", "properties"),
    "layer": ("data", "properties"),
    "objectgroup": ("object", "properties"),
}
"""The elements that each may hold. Any other could be a part of the level."""


def read_levels(source: Source, files: MapFiles, options: GameOptions) -> list[StackText]:
    stack = _TiledReader(source, Library(files), MapLegend(options)).stack()
    return [StackText(source.span(0, len(source.text)), lambda: stack)]


class _TiledReader:
    def __init__(self, source: Source, library: Library, legend: MapLegend) -> None:
        self._legend = legend
        self.source, self.library, self.budget = source, library, library.budget
        self.node = node = library.tree(source, "map")
        self.catalogue = library.catalogue(source, node)
        self._classes = library.classes(node)
        if (orientation := node.text("orientation") or "orthogonal") != "orthogonal":
            raise unsupported_grid(orientation, node.head)
        self.is_infinite = node.text("infinite") in ("1", "true")
        self.cell = node.whole("tilewidth", None, least=1), node.whole("tileheight", None, least=1)
        self.size = None if self.is_infinite else _size(node, "map")
        self._art: list[ArtLayer] = []
        self._listed = {
            first + number: TiledTile(each, number)
            for first, each in self.catalogue.tilesets
            for number in each.tiles
        }
        """The tiles that have a class, a property or the like, by their numbers."""
        self._large = {
            number: tile
            for number, tile in self._listed.items()
            if tile.colliders and not tile.fits_the_grid and self._is_large(tile.size)
        }

    def stack(self) -> Stack:
        layers = list(self._layers([self.node], (), (0, 0)))
        if self.library.missing:
            raise self.library.missing[0]
        known = [self._occupant(tile, tile.class_name) for tile in self._listed.values()]
        stack = Stack(self.source, self.node.head, "Tiled", self.cell, self.size, layers, known)
        stack.art, stack.background = self._art, self.node.text("backgroundcolor")
        return stack

    def _describe(self, number: int, without_collision: Collection[int] = ()) -> Occupant:
        tile = self.catalogue.tile(number)
        occupant = self._occupant(tile, tile.class_name if tile else "")
        return occupant._replace(collision=None) if number in without_collision else occupant

    def _occupant(
        self, tile: TiledTile | None, class_name: str, name: str = "", own: Sequence[Mapping[str, str]] = ()
    ) -> Occupant:
        properties = *own, tile.properties if tile else {}, self._classes.get(class_name, {})
        occupant = Occupant([each for each in (class_name, name) if each], name, None, properties)
        if tile is None:
            return occupant
        lost = INVALID_VALUE, f"no tileset of the map has the tile {tile.id + 1}"
        return occupant._replace(
            tile=SetTile(tile.tileset.name, str(tile.id), tile.properties),
            collision=tile.collision,
            unknown=lost if tile.tileset is NO_TILESET else None,
        )

    def _choices(self, ids: Collection[int]) -> Iterator[tuple[str, int]]:
        yield "0", 0
        for first, tileset in self.catalogue.tilesets:
            for number in sorted({*tileset.tiles, *ids}):
                meant = self.catalogue.tile(first + number)
                if meant and meant.tileset is tileset and tileset is not NO_TILESET:
                    yield str(first + number), first + number

    def _layers(
        self, parents: Sequence[Node], groups: Sequence[MapLayer], offset: Pixel
    ) -> Iterator[MapLayer]:
        """`parents` are the elements of the groups, and then the map's."""
        parent = parents[0]
        if len(groups) > _DEEPEST:
            raise UnreadableError(TOO_LARGE, parent.head, f"groups are nested more than {_DEEPEST} deep")
        _refuse_unknown(parent)
        for node in parent.all(*_LAYERS, "imagelayer"):
            moved = offset[0] + node.number("offsetx"), offset[1] + node.number("offsety")
            properties = node.properties, self._classes.get(node.class_name, {})
            layer = MapLayer(node.text("name"), node.head, node.span, groups, node.class_name, properties)
            if node.tag == "group":
                yield from self._layers((node, *parents), (layer, *groups), moved)
                continue
            art = LayerArt((node, *parents), self.catalogue, self.cell, moved)
            self._art.append(ArtLayer(layer, art.stamps))
            if node.tag == "imagelayer":
                continue
            _refuse_unknown(node)
            for each in node.all("object"):
                layer.objects += self._objects(each, layer, moved, art)
            if node.tag == "layer":
                layer.describe, layer.choices = self._describe, self._choices
                # A layer that is shifted puts each tile on the cell that its centre lands in.
                left, top = (floor(moved[n] / self.cell[n] + 0.5) for n in (0, 1))
                blocks = list(self._blocks(node, left, top))
                layer.blocks += blocks
                art.blocks = [(block, (block.x - left, block.y - top)) for block in blocks]
                layer.objects += self._large_tiles(layer, art, moved)
            yield layer

    def _blocks(self, layer: Node, left: int, top: int) -> Iterator[TiledBlock]:
        found = list(layer.all("data"))
        if len(found) != 1:
            message = "this layer has data twice" if found else "this layer has no data"
            raise UnreadableError(INVALID_VALUE, layer.head, message)
        [data] = found
        chunks = list(data.all("chunk"))
        for chunk in chunks:
            at = left + chunk.whole("x", least=None), top + chunk.whole("y", least=None)
            yield self._block(data, chunk, _opening(chunk), (*at, *_size(chunk, "chunk")))
        has_text = data.content and self.source.read(data.content).strip()
        if not chunks and (has_text or not self.is_infinite):
            size = _size(layer, "layer", self.size)
            yield self._block(data, data, layer.head, (left, top, *size))

    def _block(self, data: Node, part: Node, head: Span, box: tuple[int, int, int, int]) -> TiledBlock:
        self.budget.spend(Cost.LAYER_CELLS, box[2] * box[3], head)
        return TiledBlock(self.source, data, part, head, box)

    def _objects(self, node: Node, layer: MapLayer, offset: Pixel, art: LayerArt) -> list[MapObject]:
        """Returns the object, or one for each collision shape of a large tile."""
        form, tile = form_of(self.source, node), self.catalogue.tile_of(node)
        properties: list[Mapping[str, str]] = [node.properties]
        if template := self.library.template(node):
            # An empty class or name of the object's own does not hide the template's.
            own = {key: value for key, value in node.values.items() if value}
            if node.class_name:
                own["class"] = node.class_name
            inherited = {key: template.node.values[key] for key in _INHERITED if key in template.node.values}
            node = replace(node, values=inherited | own)
            form, tile = form or form_of(template.source, template.node), tile or template.tile
            properties.append(template.node.properties)
        class_name = node.class_name or (tile.class_name if tile else "")
        occupant = self._occupant(tile, class_name, node.text("name"), properties)
        if tile:
            art.objects.append((node, tile))
        shape = partial(footprint_of, node, form, tile, offset, self.cell, self.budget)
        occupant, shapes = occupant._replace(layers=layer.lineage), [shape]
        if tile and not form and self._legend.only_collides(occupant):
            (left, top), _, (right, bottom), _ = shape().corners
            if self._is_large((right - left, bottom - top)):
                shapes = self._shapes(tile, node.whole("gid", most=GID_END), shape(), node.head)
        return [MapObject(occupant, node.head, node.span, each, node.text("id")) for each in shapes]

    def _large_tiles(self, layer: MapLayer, art: LayerArt, offset: Pixel) -> Iterator[MapObject]:
        """Yields the collision shapes of the tiles that are larger than a cell, which then take no cell."""
        large = {
            number: tile
            for number, tile in self._large.items()
            if self._legend.only_collides(layer.tile(number))
        }
        if not large:
            return
        for block, (column, row) in art.blocks:
            for x, y in block.cells_of(large):
                gid, tile = int(block.gids[y, x]), large[int(block.numbers[y, x])]
                width, height = tile.size[::-1] if flips_of(gid)[2] else tile.size
                left = (column + x) * self.cell[0] + offset[0] + tile.tileset.offset[0]
                bottom = (row + y + 1) * self.cell[1] + offset[1] + tile.tileset.offset[1]
                frame = Footprint(
                    "", (left, bottom - height), 0, rectangle((0, 0), (width, height)), self.cell
                )
                wall = Occupant(collision=tile.collision)
                for shape in self._shapes(tile, gid, frame, layer.head):
                    yield MapObject(wall, layer.head, layer.head, shape)
        layer.describe = partial(self._describe, without_collision=large)

    def _is_large(self, size: Pixel) -> bool:
        return size[0] > self.cell[0] or size[1] > self.cell[1]

    def _shapes(self, tile: TiledTile, gid: int, frame: Footprint, user: Span) -> list[partial[Footprint]]:
        with told_at(user, tile.tileset.source):
            return [partial(replace, each) for each in collision_shapes(tile, gid, frame, self.budget)]


def _refuse_unknown(parent: Node) -> None:
    for child in parent.children:
        if child.tag not in _KNOWN[parent.tag]:
            message = f"a {parent.tag} cannot hold {quote(child.tag)}, so that part cannot be read"
            raise UnreadableError(INVALID_VALUE, child.head, message)


def _opening(chunk: Node) -> Span:
    """Returns a chunk's head without its numbers, which in JSON are a part of it."""
    if chunk.content and chunk.head.start < chunk.content.start < chunk.head.end:
        return chunk.head.before.to(chunk.content.before)
    return chunk.head


def _size(node: Node, what: str, default: tuple[int, int] | None = None) -> tuple[int, int]:
    width = node.whole("width", default[0] if default else None, least=1)
    height = node.whole("height", default[1] if default else None, least=1)
    refuse_past_the_limit(width, height, what, node.head)
    return width, height
