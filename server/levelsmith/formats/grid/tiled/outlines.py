"""The shape of one of Tiled's objects, and the collision shapes of a tile."""

import re
from dataclasses import replace
from math import radians

from levelsmith.formats.grid.tiled.blocks import flips_of
from levelsmith.formats.grid.tiled.tilesets import TiledTile
from levelsmith.formats.grid.tiled.tree import FORMS, Node
from levelsmith.kit.layered.reading import Budget, Cost, UnreadableError
from levelsmith.kit.layered.shapes import Footprint, Pixel, flipped, rectangle
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.source import Source

_AXIS = {axis: re.compile(rf'"{axis}"\s*:\s*([^\s,}}]*)') for axis in "xy"}


def footprint_of(
    node: Node,
    form: tuple[Source, Node] | None,
    tile: TiledTile | None,
    offset: Pixel,
    cell: Pixel,
    budget: Budget,
) -> Footprint:
    """`form` is the element that makes the object more than a rectangle, with the file that it stands in."""
    origin = node.number("x") + offset[0], node.number("y") + offset[1]
    tag, size = form[1].tag if form else "", (node.number("width"), node.number("height"))
    if form and tag.startswith("poly"):
        corners = _corners(*form, node, budget)
    elif tile:
        corners = _tile_corners(tile, size)
    else:
        corners = [(0, 0)] if tag == "point" else rectangle((0, 0), size)
    return Footprint(tag, origin, radians(node.number("rotation")), corners, cell)


def form_of(source: Source, thing: Node) -> tuple[Source, Node] | None:
    return next(((source, child) for child in thing.all(*FORMS)), None)


def collision_shapes(tile: TiledTile, gid: int, frame: Footprint, budget: Budget) -> list[Footprint]:
    """Returns the shapes of a tile that is flipped as `gid` says, and drawn in the rectangle `frame`."""
    (left, top), _, (right, bottom), _ = frame.corners
    flips, size = flips_of(gid), tile.size
    width, height = (max(each, 1) for each in (size[::-1] if flips[2] else size))

    def in_the_frame(point: Pixel) -> Pixel:
        x, y = flipped(point, size, flips)
        return left + x * (right - left) / width, top + y * (bottom - top) / height

    budget.spend(Cost.ELEMENTS, len(tile.colliders), tile.colliders[0].head)
    shapes = (
        footprint_of(each, form_of(tile.tileset.source, each), None, (0, 0), frame.cell, budget)
        for each in tile.colliders
    )
    return [replace(each.carried(in_the_frame), origin=frame.origin, turn=frame.turn) for each in shapes]


def _tile_corners(tile: TiledTile, size: Pixel) -> list[Pixel]:
    """The tileset's offset is stretched with the tile."""
    natural, offset = tile.size, tile.tileset.offset
    width, height = size[0] or natural[0], size[1] or natural[1]
    anchor = tile.tileset.alignment.replace("unspecified", "") or "bottomleft"
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    if min(natural) >= 1:
        left += offset[0] * width / natural[0]
        top += offset[1] * height / natural[1]
    return rectangle((left, top), (width, height))


def _corners(source: Source, form: Node, owner: Node, budget: Budget) -> list[Pixel]:
    text = form.text("points") or (source.read(form.content) if form.content else "")
    budget.spend(Cost.CORNERS, max(text.count(",") // (1 if "points" in form.values else 2), 1), owner.head)
    if "points" in form.values:
        numbers = text.replace(",", " ").split(maxsplit=2 * Cost.CORNERS.value[0])
        across, down = numbers[::2], numbers[1::2]
    else:
        across, down = _AXIS["x"].findall(text), _AXIS["y"].findall(text)
    try:
        corners = list(zip(map(float, across), map(float, down), strict=True))
        if all(abs(number) < 10**MAX_DIGITS for corner in corners for number in corner):
            return corners or [(0, 0)]
    except ValueError:
        pass
    raise UnreadableError(
        INVALID_VALUE, owner.head, f"the corners of this {form.tag} are not pairs of numbers"
    )
