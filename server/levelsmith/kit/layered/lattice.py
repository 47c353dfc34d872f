"""Brings layers whose cells differ in size or in place onto one grid."""

from collections.abc import Mapping
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.kit.layered.blocks import Extents, TileBlock
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import MapLayer
from levelsmith.kit.layered.reading import Budget, Cost, refuse_past_the_limit
from levelsmith.kit.layered.shapes import Pixel


class Lattice(NamedTuple):
    origin: Pixel
    cell: Pixel


def finest(lattices: Mapping[MapLayer, Lattice], legend: MapLegend) -> Lattice:
    """Returns the finest grid of the layers that count, or the first of all if none does."""
    candidates = list(lattices.values())
    if len(set(candidates)) > 1:
        counting = (layer for layer in lattices if any(legend.counts(tile) for tile, _ in layer.tiles()))
        candidates = [lattices[layer] for layer in counting] or candidates[:1]
    return min(candidates, key=lambda each: each.cell)


def move_onto(wanted: Lattice, lattices: Mapping[MapLayer, Lattice]) -> None:
    """Gives each cell of a grid the tiles that lie at its centre."""
    budget = Budget()
    for layer, own in lattices.items():
        if own != wanted:
            moved = (_moved(block, own, wanted, layer, budget) for block in layer.blocks)
            layer.blocks = [block for block in moved if block.numbers.size]


def _moved(block: TileBlock, own: Lattice, wanted: Lattice, layer: MapLayer, budget: Budget) -> TileBlock:
    across = _covered(block.x, block.width, own, wanted, 0)
    down = _covered(block.y, block.height, own, wanted, 1)
    width, height = across.stop - across.start, down.stop - down.start
    refuse_past_the_limit(max(width, 1), max(height, 1), "layer", layer.head)
    budget.spend(Cost.LAYER_CELLS, width * height, layer.head)
    columns = (_holding(across, own, wanted, 0) - block.x).clip(0, block.width - 1)
    rows = (_holding(down, own, wanted, 1) - block.y).clip(0, block.height - 1)
    indices = rows[:, None] * block.width + columns
    extents = partial(_extents, block, indices.ravel())
    return TileBlock(block.numbers.ravel()[indices], (across.start, down.start), block.content, extents)


def _covered(first: int, length: int, own: Lattice, wanted: Lattice, axis: int) -> range:
    edges = (
        own.origin[axis] + edge * own.cell[axis] - wanted.origin[axis] for edge in (first, first + length)
    )
    return range(*(ceil(edge / wanted.cell[axis] - 0.5) for edge in edges))


def _holding(cells: range, own: Lattice, wanted: Lattice, axis: int) -> NDArray[np.intp]:
    centres = (np.arange(cells.start, cells.stop) + 0.5) * wanted.cell[axis] + wanted.origin[axis]
    return np.floor((centres - own.origin[axis]) / own.cell[axis]).astype(np.intp)


def _extents(block: TileBlock, indices: NDArray[np.intp]) -> Extents | None:
    return None if block.extents is None else block.extents[indices]
