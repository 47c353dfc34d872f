"""A map as a stack of layers, each of tiles or of objects, without regard to any game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import floor
from typing import NamedTuple

from levelsmith.formats.grid.tiled.blocks import TileBlock
from levelsmith.formats.grid.tiled.library import Library
from levelsmith.formats.grid.tiled.shapes import Footprint, footprint_of
from levelsmith.formats.grid.tiled.tilesets import SetTile
from levelsmith.formats.grid.tiled.tree import FORMS, Cost, Node, Pixel, UnreadableError
from levelsmith.kit.interface import Neighbours
from levelsmith.limits import MAX_CELLS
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

Properties = Sequence[Mapping[str, str]]
"""A thing's own properties, and then those that it inherits, the nearest first."""


@dataclass(frozen=True, eq=False)
class MapLayer:
    node: Node
    groups: Sequence["MapLayer"]
    """The groups round it, from the inside out."""
    offset: Pixel
    properties: Properties
    blocks: list[TileBlock] = field(default_factory=list)
    objects: list["MapObject"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.node.text("name")


class Occupant(NamedTuple):
    """All that can say what a tile or an object is to a game."""

    class_name: str
    name: str
    tile: SetTile | None
    properties: Properties
    layers: Sequence[MapLayer]
    """Its layer, and the groups round that."""


@dataclass(frozen=True, eq=False)
class MapObject:
    node: Node
    """Has the values of the object's template too."""
    form: tuple[Source, Node] | None
    occupant: Occupant


class Stack:
    """A map's layers, the lowest first. Raises an `UnreadableError` if any part cannot be read."""

    def __init__(self, source: Source, library: Library) -> None:
        self.source, self.library, self.budget = source, library, library.budget
        self.node = node = library.tree(source, "map")
        self.catalogue = library.catalogue(node)
        self._classes = library.classes(node)
        if (orientation := node.text("orientation") or "orthogonal") != "orthogonal":
            message = f"the map's orientation is {quote(orientation)}, and only orthogonal maps can be read"
            raise UnreadableError(INVALID_VALUE, node.head, message)
        self.is_infinite = node.text("infinite") in ("1", "true")
        self.cell = node.whole("tilewidth", None, least=1), node.whole("tileheight", None, least=1)
        """The size of a cell in pixels."""
        self.size = None if self.is_infinite else _size(node, "map")
        self.layers = list(self._layers(node, (), (0, 0)))
        if library.missing:
            raise library.missing[0]

    def footprint(self, thing: MapObject, layer: MapLayer) -> Footprint:
        return footprint_of(thing.node, thing.form, thing.occupant.tile, layer.offset, self.cell, self.budget)

    def occupant(self, tile: SetTile, layer: MapLayer | None = None) -> Occupant:
        properties = tile.properties, self._classes.get(tile.class_name, {})
        return Occupant(tile.class_name, "", tile, properties, (layer, *layer.groups) if layer else ())

    def _layers(self, parent: Node, groups: Sequence[MapLayer], offset: Pixel) -> Iterator[MapLayer]:
        if len(groups) > _DEEPEST:
            raise UnreadableError(TOO_LARGE, parent.head, f"groups are nested more than {_DEEPEST} deep")
        _refuse_unknown(parent)
        for node in parent.all(*_LAYERS):
            moved = offset[0] + node.number("offsetx"), offset[1] + node.number("offsety")
            layer = MapLayer(node, groups, moved, (node.properties, self._classes.get(node.class_name, {})))
            if node.tag == "group":
                yield from self._layers(node, (layer, *groups), moved)
                continue
            _refuse_unknown(node)
            layer.objects.extend(self._object(each, layer) for each in node.all("object"))
            if node.tag == "layer":
                layer.blocks.extend(self._blocks(layer))
            yield layer

    def _blocks(self, layer: MapLayer) -> Iterator[TileBlock]:
        found = list(layer.node.all("data"))
        if len(found) != 1:
            message = "this layer has data twice" if found else "this layer has no data"
            raise UnreadableError(INVALID_VALUE, layer.node.head, message)
        [data] = found
        # A layer that is shifted puts each tile on the cell that its centre lands in.
        left, top = (floor(layer.offset[n] / self.cell[n] + 0.5) for n in (0, 1))
        chunks = list(data.all("chunk"))
        for chunk in chunks:
            at = left + chunk.whole("x", least=None), top + chunk.whole("y", least=None)
            yield self._block(data, chunk, _opening(chunk), (*at, *_size(chunk, "chunk")))
        has_text = data.content and self.source.read(data.content).strip()
        if not chunks and (has_text or not self.is_infinite):
            size = _size(layer.node, "layer", self.size)
            yield self._block(data, data, layer.node.head, (left, top, *size))

    def _block(self, data: Node, part: Node, head: Span, box: tuple[int, int, int, int]) -> TileBlock:
        self.budget.spend(Cost.LAYER_CELLS, box[2] * box[3], head)
        return TileBlock(self.source, data, part, head, box)

    def _object(self, node: Node, layer: MapLayer) -> MapObject:
        form, tile = _form(self.source, node), self.catalogue.tile_of(node)
        properties: list[Mapping[str, str]] = [node.properties]
        if template := self.library.template(node):
            # An empty class or name of the object's own does not hide the template's.
            own = {key: value for key, value in node.values.items() if value}
            if node.class_name:
                own["class"] = node.class_name
            inherited = {key: template.node.values[key] for key in _INHERITED if key in template.node.values}
            node = replace(node, values=inherited | own)
            form, tile = form or _form(template.source, template.node), tile or template.tile
            properties.append(template.node.properties)
        class_name = node.class_name or (tile.class_name if tile else "")
        properties += (tile.properties if tile else {}), self._classes.get(class_name, {})
        occupant = Occupant(class_name, node.text("name"), tile, properties, (layer, *layer.groups))
        return MapObject(node, form, occupant)


def files_named_by(source: Source, neighbours: Neighbours) -> set[str]:
    """Returns what a map names, as far as it can be read."""
    library = Library(neighbours)
    with suppress(UnreadableError):
        Stack(source, library)
    return library.named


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


def _form(source: Source, thing: Node) -> tuple[Source, Node] | None:
    return next(((source, child) for child in thing.all(*FORMS)), None)


def _size(node: Node, what: str, default: tuple[int, int] | None = None) -> tuple[int, int]:
    width = node.whole("width", default[0] if default else None, least=1)
    height = node.whole("height", default[1] if default else None, least=1)
    refuse_past_the_limit(width, height, what, node.head)
    return width, height


def refuse_past_the_limit(width: int, height: int, what: str, span: Span) -> None:
    if width * height > MAX_CELLS:
        message = f"a {what} of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}"
        raise UnreadableError(TOO_LARGE, span, message)
