"""A flattened map as a text grid: from each cell to its text, and back."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from heapq import merge

import numpy as np

from levelsmith.caching import cached_property
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.flattening import Flattening
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import Stack
from levelsmith.kit.layered.placements import Placement, placements_of, window_of
from levelsmith.kit.layered.shapes import clipped
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid


class LayeredGrid(TextGrid):
    def __init__(self, stack: Stack, legend: MapLegend) -> None:
        self.stack, self.legend = stack, legend
        legend.adopt_exported_tiles(stack)
        placements = list(placements_of(stack, legend))
        window = window_of(stack, placements, legend)
        flatten = partial(Flattening, placements, window, legend, keeps_walls=stack.keeps_walls)
        self.flat = flat = flatten()
        self.bare: Flattening | None = None
        """The map without its chance tiles, if it has any."""
        if not all(map(legend.is_certain, flat.cell_counts)):
            self.bare = flatten(with_chance=False)
        legend.aim_teleports(flat.cell_counts, {each.spelling for each in flat.buried})
        rows = np.array(flat.spellings, object)[flat.codes].tolist()
        super().__init__(stack.source, rows, [stack.head.start] * len(rows))

    @cached_property
    def uses(self) -> Counter[str]:
        """Counts what shares a cell or lies in a wall too, and a wide door or exit only once."""
        uses = Counter(each.spelling for each in self.flat.buried)
        for spelling, number in self.flat.cell_counts.items():
            uses.update(dict.fromkeys([spelling, *self.legend.parts(spelling)], number))
        for placement, cells in self.flat.passages:
            uses[placement.spelling or ""] -= cells - 1
        return +uses

    def cells_of(self, *spellings: str) -> Iterator[Cell]:
        stacks = (each for each in self.flat.spellings if set(self.legend.parts(each)) & set(spellings))
        buried = (each.cell for each in self.flat.buried if each.spelling in spellings)
        return merge(super().cells_of(*spellings, *stacks), buried, key=lambda cell: cell[::-1])

    @property
    def source_ids(self) -> Collection[str]:
        return {layer.span.source for layer in self.stack.layers}

    def row_span(self, y: int) -> Span:
        return self.stack.head

    def placement_on(self, cell: Cell) -> Placement | None:
        number = self.flat.owners[cell[1], cell[0]]
        return self.flat.placements[number] if number >= 0 else None

    def span_of(self, cell: Cell, placement: Placement | None = None) -> Span:
        placement = placement or self.placement_on(cell)
        if placement is None:
            return self.stack.head
        block = placement.what
        if not isinstance(block, TileBlock):
            return placement.span
        left, top, *_ = self.flat.window
        index = (cell[1] + top - block.y) * block.width + cell[0] + left - block.x
        is_within = 0 <= index < block.numbers.size
        return (block.span_of(index) if is_within else None) or placement.layer.head

    def where(self, cell: Cell, placement: Placement | None = None) -> str:
        """The layer of mere decoration is not named."""
        if placement is None and self.rows[cell[1]][cell[0]]:
            placement = self.placement_on(cell)
        left, top, *_ = self.flat.window
        in_editor = f" ({cell[0] + left},{cell[1] + top} in {self.stack.editor})" if left or top else ""
        in_layer = f" in layer {quote(placement.layer.name)}" if placement and placement.layer.name else ""
        return "{},{}".format(*cell) + in_editor + in_layer

    @cached_property
    def written(self) -> list[Placement]:
        """The placements that stand in the map's own file, in the order of the text."""
        own = (each for each in self.flat.placements if each.span.source == self.source.id)
        return sorted(own, key=lambda each: (each.span.start, bool(each.spelling)))

    def placement_at(self, offset: int) -> Placement | None:
        number = bisect_right(self.written, offset, key=lambda each: each.span.start) - 1
        return self.written[number] if number >= 0 and self.written[number].span.holds(offset) else None

    def cell_at(self, offset: int) -> Cell | None:
        """An object that covers several cells is found at the middle of its box."""
        placement, window = self.placement_at(offset), self.flat.window
        if placement is None:
            return None
        left, top, right, bottom = clipped(placement.box, window)
        x, y = (left + right - 1) // 2, (top + bottom - 1) // 2
        if isinstance(block := placement.what, TileBlock):
            index = block.index_at(offset)
            if index is None:
                return None
            x, y = block.x + index % block.width, block.y + index // block.width
        return (x - window[0], y - window[1]) if left <= x < right and top <= y < bottom else None
