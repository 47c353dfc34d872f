"""Which cells each block of tiles and each object may take, before any is laid."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import NamedTuple

import numpy as np

from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.legend import MapLegend, Role
from levelsmith.kit.layered.model import MapLayer, MapObject, Stack
from levelsmith.kit.layered.reading import UnreadableError, refuse_past_the_limit
from levelsmith.kit.layered.shapes import Box, Footprint, clipped, is_empty
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.source import Span
from levelsmith.tilemap.kinds import TileKind

_NOWHERE = 0, 0, 0, 0


class Placement(NamedTuple):
    """A block of tiles or an object, in its layer."""

    layer: MapLayer
    what: TileBlock | MapObject
    box: Box
    """The cells that it lies within, as the editor counts them."""
    spelling: str | None = None
    """That of an object that counts."""
    curve: Footprint | None = None
    """The shape of an object that does not fill its box."""
    spot: Footprint | None = None
    """The shape of an object that takes one cell."""
    wall: Footprint | None = None
    """The shape of a solid or a hazard that may pass between the centres of cells."""

    @property
    def span(self) -> Span:
        return self.what.content if isinstance(self.what, TileBlock) else self.what.head


def placements_of(stack: Stack, legend: MapLegend) -> Iterator[Placement]:
    """Yields them from the lowest layer up."""
    for layer in stack.layers:
        for block in layer.blocks:
            yield Placement(layer, block, (block.x, block.y, block.x + block.width, block.y + block.height))
        for thing in layer.objects:
            yield _placement(stack, legend, layer, thing)


def _placement(stack: Stack, legend: MapLegend, layer: MapLayer, thing: MapObject) -> Placement:
    spelling = legend.spelling(thing.occupant, thing.head)
    if not spelling:
        return Placement(layer, thing, _NOWHERE)
    shape = thing.shape()
    curve = shape if shape.has_area and not shape.fills_its_box else None
    if legend.role(spelling) is Role.WALL:
        wall = shape if shape.may_leak else None
        return Placement(layer, thing, shape.box if shape.has_area else _NOWHERE, spelling, curve, wall=wall)
    if shape.form == "polyline" and TileKind.TRACK in legend.settings[spelling].kinds:
        left, top, right, bottom = map(floor, shape.bounds)
        return Placement(layer, thing, (left, top, right + 1, bottom + 1), spelling, shape)
    left, top, right, bottom = strip = shape.strip
    shorter, longer = sorted((right - left, bottom - top))
    is_wide = longer > 1 and (shape.has_area or shorter == 1)
    is_on_the_map = not stack.size or not is_empty(clipped(strip, (0, 0, *stack.size)))
    if legend.covers(spelling) and is_wide and is_on_the_map:
        return Placement(layer, thing, strip, spelling, curve)
    x, y = shape.centre
    highest = y - 1 if shape.is_on_a_top_edge and legend.has_gravity else y
    return Placement(layer, thing, (x, highest, x + 1, y + 1), spelling, spot=shape)


def window_of(stack: Stack, placements: Sequence[Placement], legend: MapLegend) -> Box:
    """Returns the editor's cells that are the level. A map without a size is cut to what it holds."""
    if stack.size:
        return (0, 0, *stack.size)
    boxes = [box for box in map(_filled, placements) if not is_empty(box)]
    if not boxes:
        raise UnreadableError(WRONG_ROOM_SIZE, stack.head, "the map is infinite, and has no tile yet")
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    top -= stack.headroom if legend.has_gravity else 0
    refuse_past_the_limit(right - left, bottom - top, "map", stack.head)
    return left, top, right, bottom


def _filled(placement: Placement) -> Box:
    """Returns its box without the empty rows and columns round its tiles."""
    block = placement.what
    if not isinstance(block, TileBlock):
        return placement.wall.strip if placement.wall else placement.box
    columns, rows = (np.flatnonzero(block.numbers.any(axis)).tolist() for axis in (0, 1))
    if not rows:
        return _NOWHERE
    return block.x + columns[0], block.y + rows[0], block.x + columns[-1] + 1, block.y + rows[-1] + 1
