"""The objects of a map of layers, as links and switches see them."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product

from levelsmith.kit.game.objects import NamedObject, PropertyValue
from levelsmith.kit.layered.grid import LayeredGrid
from levelsmith.kit.layered.model import MapObject, Occupant
from levelsmith.kit.layered.placements import Placement
from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.kit.layered.shapes import clipped, is_empty
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell


def named_object(grid: LayeredGrid, placement: Placement, thing: MapObject) -> NamedObject:
    name = thing.occupant.name or next(iter(thing.occupant.values("name")), "")
    span = _written(grid.source, thing, "name", name) if name else thing.head
    cells = partial(_cells, grid, placement, thing)
    return NamedObject([name, thing.id], cells, span, partial(_value, grid.source, thing))


def named_tile(occupant: Occupant, span: Span) -> NamedObject:
    """Return a tile of a layer, whose properties fill its keys as an object's do."""
    return NamedObject([""], list, span, lambda key: PropertyValue(occupant.values(key), span))


def _value(source: Source, thing: MapObject, key: str) -> PropertyValue | None:
    values = thing.occupant.values(key)
    return PropertyValue(values, _written(source, thing, key, values[0])) if values else None


def _written(source: Source, thing: MapObject, key: str, value: str) -> Span:
    """Return a value where it follows its key in an object's text. One that is inherited has none."""
    if thing.span.source != source.id:
        return thing.head
    named = re.compile(rf"""name"?\s*[=:]\s*"{re.escape(key)}"|(?<![\w-]){re.escape(key)}(?="|\s*=)""")
    spelt = re.compile(rf"""(?<=["\s:]){re.escape(value)}(?=["\s,}}])""")
    mentions = sorted(named.finditer(source.text, *thing.span[1:]), key=lambda each: each[0] == key)
    for start in (*(each.end() for each in mentions), thing.span.start):
        if found := spelt.search(source.text, start, thing.span.end + 1):
            return source.span(*found.span())
    return thing.head


def _cells(grid: LayeredGrid, placement: Placement, thing: MapObject) -> Sequence[Cell]:
    """An object that the table does not know takes no cell of the level, but can be arrived at or opened."""
    box, window = placement.box, grid.flat.window
    if is_empty(box):
        try:
            shape = thing.shape()
        except UnreadableError:
            return []
        x, y = shape.centre
        is_on_ground = shape.is_on_a_top_edge and grid.legend.has_gravity
        box = shape.strip if shape.has_area else (x, y - is_on_ground, x + 1, y + 1)
    left, top, right, bottom = clipped(box, window)
    return [(x - window[0], y - window[1]) for x, y in product(range(left, right), range(top, bottom))]
