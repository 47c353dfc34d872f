"""A map is a stack of layers, each of tiles or of objects. This reads them without regard to any game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import floor

from levelsmith.formats.grid.tiled.blocks import Block
from levelsmith.formats.grid.tiled.shapes import Pixel, Shape, shape_of
from levelsmith.formats.grid.tiled.tilesets import Library, SetTile, read_tree
from levelsmith.formats.grid.tiled.tree import FORMS, Budget, Cost, Node, UnreadableError
from levelsmith.kit.interface import Neighbours
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Span

_DEEPEST = 40
_INHERITED = ("name", "class", "type", "width", "height", "rotation")


@dataclass(frozen=True, eq=False)
class MapObject:
    node: Node
    """The node has the values of the object's template too."""
    form: tuple[Source, Node] | None
    tile: SetTile | None

    @property
    def name(self) -> str:
        return self.node.text("name")

    @property
    def class_name(self) -> str:
        return self.node.class_name or (self.tile.class_name if self.tile else "")


@dataclass(frozen=True, eq=False)
class Layer:
    node: Node
    names: Sequence[str]
    """These are its own name and those of the groups round it, from the inside out."""
    offset: Pixel
    blocks: list[Block] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.names[0]


class Stack:
    """To make a stack raises an `UnreadableError` for a map that cannot be read."""

    def __init__(self, source: Source, neighbours: Neighbours) -> None:
        self.source = source
        self.budget = Budget()
        self.node = node = read_tree(source, "map", self.budget)
        if (orientation := node.text("orientation") or "orthogonal") != "orthogonal":
            message = f"the map's orientation is {quote(orientation)}, and only orthogonal maps can be read"
            raise UnreadableError(INVALID_VALUE, node.head, message)
        self.is_infinite = node.text("infinite") in ("1", "true")
        self.cell = node.whole("tilewidth", None, least=1), node.whole("tileheight", None, least=1)
        """This is the size of a cell in pixels."""
        self.size = None if self.is_infinite else _size(node, "map")
        self.library = Library(neighbours, self.budget)
        self.catalogue = self.library.catalogue(node)
        self.layers = list(self._layers(node, (), (0, 0)))
        """The lowest layer is the first."""

    def shape_of(self, thing: MapObject, layer: Layer) -> Shape:
        return shape_of(thing.node, thing.form, thing.tile, layer.offset, self.budget)

    def _layers(self, group: Node, names: Sequence[str], offset: Pixel) -> Iterator[Layer]:
        if len(names) > _DEEPEST:
            raise UnreadableError(TOO_LARGE, group.head, f"groups are nested more than {_DEEPEST} deep")
        for node in (each for each in group.children if each.tag in ("layer", "objectgroup", "group")):
            moved = offset[0] + node.number("offsetx"), offset[1] + node.number("offsety")
            layer = Layer(node, (node.text("name"), *names), moved)
            if node.tag == "group":
                yield from self._layers(node, layer.names, moved)
                continue
            layer.objects.extend(map(self._object, node.all("object")))
            if node.tag == "layer":
                layer.blocks.extend(self._blocks(layer))
            yield layer

    def _blocks(self, layer: Layer) -> Iterator[Block]:
        if (data := layer.node.first("data")) is None:
            raise UnreadableError(INVALID_VALUE, layer.node.head, "this layer has no data")
        # A layer that is shifted puts each tile on the cell that its centre lands in.
        left, top = (floor(layer.offset[n] / self.cell[n] + 0.5) for n in (0, 1))
        chunks = list(data.all("chunk"))
        for chunk in chunks:
            head = self.source.span(
                chunk.head.start, min(chunk.head.end, (chunk.content or chunk.head).start)
            )
            at = left + chunk.whole("x", least=None), top + chunk.whole("y", least=None)
            yield self._block(
                data, chunk, head if head.start < head.end else chunk.head, at, _size(chunk, "chunk")
            )
        if not chunks and (not self.is_infinite or (data.content and self.source.read(data.content).strip())):
            size = _size(layer.node, "layer", self.size)
            yield self._block(data, data, layer.node.head, (left, top), size)

    def _block(self, data: Node, part: Node, head: Span, at: tuple[int, int], size: tuple[int, int]) -> Block:
        self.budget.spend(Cost.LAYER_CELLS, size[0] * size[1], head)
        return Block(self.source, data, part, head, (*at, *size))

    def _object(self, node: Node) -> MapObject:
        form, tile = _form(self.source, node), self.catalogue.tile_of(node)
        if template := self.library.template(node):
            # An empty class or name of the object's own does not hide the template's.
            own = {key: value for key, value in node.values.items() if value}
            if node.class_name:
                own["class"] = node.class_name
            inherited = {key: template.node.values[key] for key in _INHERITED if key in template.node.values}
            node = replace(node, values=inherited | own)
            form, tile = form or _form(template.source, template.node), tile or template.tile
        return MapObject(node, form, tile)


def _form(source: Source, thing: Node) -> tuple[Source, Node] | None:
    return next(((source, child) for child in thing.children if child.tag in FORMS), None)


def _size(node: Node, what: str, default: tuple[int, int] | None = None) -> tuple[int, int]:
    width = node.whole("width", default[0] if default else None, least=1)
    height = node.whole("height", default[1] if default else None, least=1)
    refuse_past_the_limit(width, height, what, node.head)
    return width, height


def refuse_past_the_limit(width: int, height: int, what: str, span: Span) -> None:
    if width * height > MAX_CELLS:
        message = f"a {what} of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}"
        raise UnreadableError(TOO_LARGE, span, message)
