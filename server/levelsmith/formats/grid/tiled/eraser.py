"""Takes tiles and objects out of a map's text, for the level of a seed in which they do not appear."""

from collections.abc import Collection, Iterator

import numpy as np

from levelsmith.formats.grid.tiled.blocks import TiledBlock
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.flattening import Flattening
from levelsmith.kit.layered.grid import LayeredGrid
from levelsmith.kit.layered.model import MapLayer, MapObject
from levelsmith.kit.layered.placements import Placement
from levelsmith.kit.layered.shapes import clipped
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell


def erased(grid: LayeredGrid, cells: Collection[Cell]) -> str:
    """Returns the text without the chance tiles on some cells."""
    if not cells:
        return grid.source.text
    left, top, *_ = grid.flat.window
    in_tiled = {(x + left, y + top) for x, y in cells}
    edits: list[Edit] = []
    gone: set[MapObject] = set()
    for placement in grid.flat.placements:
        what = placement.what
        if isinstance(what, TiledBlock):
            if indices := set(_tiles(grid, placement.layer, what, in_tiled)):
                edits += what.erasing(indices)
        elif isinstance(what, MapObject):
            is_rolled = not grid.legend.is_certain(placement.spelling or "")
            if is_rolled and not in_tiled.isdisjoint(_taken(grid.flat, placement)):
                gone.add(what)
    for layer in grid.stack.layers:
        edits += (Edit(span, "") for span in _with_separators(layer.objects, gone))
    return apply_edits(grid.source.text, edits)


def _tiles(grid: LayeredGrid, layer: MapLayer, block: TileBlock, cells: set[Cell]) -> Iterator[int]:
    codes = grid.flat.codes_of(block, layer)
    for y, x in np.argwhere(codes).tolist():
        if (block.x + x, block.y + y) in cells and not grid.legend.is_certain(
            grid.flat.spellings[codes[y, x]]
        ):
            yield y * block.width + x


def _taken(flat: Flattening, placement: Placement) -> Iterator[Cell]:
    """Yields the cells that an object takes, whether or not a later one lies over it."""
    box = left, top, right, bottom = clipped(placement.box, flat.window)
    held = placement.curve.holds(box) if placement.curve else np.ones((bottom - top, right - left))
    return ((x + left, y + top) for y, x in np.argwhere(held).tolist())


def _with_separators(objects: list[MapObject], gone: Collection[MapObject]) -> Iterator[Span]:
    """Yields the text of each object that goes. In JSON, one comma goes with it."""
    spans, has_kept = [each.span for each in objects], False
    for number, (thing, span) in enumerate(zip(objects, spans, strict=True)):
        if thing not in gone:
            has_kept = True
        elif has_kept:
            yield spans[number - 1].after.to(span)
        else:
            yield span.to(spans[number + 1].before) if number + 1 < len(spans) else span
