"""A Tiled grid is a map's layers pressed flat: each cell has one spelling, and knows what put it there."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.grid.tiled.blocks import ID_BITS, Block
from levelsmith.formats.grid.tiled.layers import Layer, MapObject, Stack, refuse_past_the_limit
from levelsmith.formats.grid.tiled.legend import Legend
from levelsmith.formats.grid.tiled.shapes import Box, Shape
from levelsmith.formats.grid.tiled.tree import Cost, UnreadableError
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid

_DECORATION = 0
_COST_OF_A_CURVE = 8
"""To test a cell against any shape but an upright rectangle takes about this many times as long."""


class Piece(NamedTuple):
    """A piece is a block of tiles or an object, in its layer."""

    layer: Layer
    what: Block | MapObject
    box: Box
    """The piece lies within these cells, as Tiled counts them."""
    spelling: str | None = None
    """An object that counts has this spelling."""
    shape: Shape | None = None
    """An object that covers cells has this shape."""

    @property
    def span(self) -> Span:
        return self.what.content if isinstance(self.what, Block) else self.what.node.head


class TiledGrid(TextGrid):
    def __init__(self, stack: Stack, legend: Legend) -> None:
        self.stack, self.legend = stack, legend
        self._spellings = {"": _DECORATION}
        self._codes: dict[tuple[Layer, int], int] = {}
        self.pieces = list(self._pieces())
        """The pieces are in the order in which they are laid, which is also that of the text."""
        self.window = window = self._window()
        """The level is these cells of Tiled's."""
        size = window[3] - window[1], window[2] - window[0]
        self.codes = np.zeros(size, np.int32)
        """Each cell has the number of its spelling here, or 0 if nothing on it counts."""
        self._owners = np.full(size, -1, np.int32)
        self.thin: list[Piece] = []
        """These objects would block the player, but hold the centre of no cell."""
        self.outside: list[Piece] = []
        for number, piece in enumerate(self.pieces):
            self._lay(number, piece)
        rows = np.array(self.spellings, object)[self.codes].tolist()
        super().__init__(stack.source, rows, [stack.node.head.start] * len(rows))

    @property
    def spellings(self) -> list[str]:
        """These are in the order of their numbers in `codes`."""
        return list(self._spellings)

    @cached_property
    def uses(self) -> Counter[str]:
        numbers = np.bincount(self.codes.ravel()).tolist()
        return +Counter(dict(zip(self._spellings, numbers, strict=False)))

    def row_span(self, y: int) -> Span:
        return self.stack.node.head

    def piece_on(self, cell: Cell) -> Piece | None:
        """Returns the piece that counts on a cell, or else the topmost layer that has a tile there."""
        number = self._owners[cell[1], cell[0]]
        return self.pieces[number] if number >= 0 else None

    def span_of(self, cell: Cell) -> Span:
        if (piece := self.piece_on(cell)) is None:
            return self.stack.node.head
        if not isinstance(piece.what, Block):
            return piece.span
        return (
            piece.what.span_of(self.index_in(piece.what, cell))
            if piece.what.is_csv
            else piece.layer.node.head
        )

    def where(self, cell: Cell) -> str:
        piece, (left, top, *_) = self.piece_on(cell), self.window
        in_tiled = f" ({cell[0] + left},{cell[1] + top} in Tiled)" if left or top else ""
        return "{},{}".format(*cell) + in_tiled + (f" in layer {quote(piece.layer.name)}" if piece else "")

    def piece_at(self, offset: int) -> Piece | None:
        number = bisect_right(self.pieces, offset, key=lambda piece: piece.span.start) - 1
        return self.pieces[number] if number >= 0 and self.pieces[number].span.holds(offset) else None

    def cell_at(self, offset: int) -> Cell | None:
        """An object that covers several cells is found at the middle of its box."""
        if (piece := self.piece_at(offset)) is None:
            return None
        left, top, right, bottom = self._clipped(piece.box)
        x, y = (left + right - 1) // 2, (top + bottom - 1) // 2
        if isinstance(block := piece.what, Block):
            if (index := block.index_at(offset)) is None:
                return None
            x, y = block.x + index % block.width, block.y + index // block.width
        return (x - self.window[0], y - self.window[1]) if left <= x < right and top <= y < bottom else None

    def index_in(self, block: Block, cell: Cell) -> int:
        return (cell[1] + self.window[1] - block.y) * block.width + cell[0] + self.window[0] - block.x

    def codes_of(self, block: Block, layer: Layer) -> NDArray[np.int32]:
        """Returns the number of each tile's spelling."""
        ids = block.gids & ID_BITS
        if (highest := int(ids.max())) > 8 * block.size:
            present, places = np.unique(ids, return_inverse=True)
            codes = np.array([self._code(layer, each) for each in present.tolist()], np.int32)
            return codes[places].reshape(ids.shape)
        codes = np.zeros(highest + 1, np.int32)
        codes[ids] = 1
        present = np.flatnonzero(codes)
        codes[present] = [self._code(layer, each) for each in present.tolist()]
        return codes.take(ids)

    def taken_by(self, piece: Piece) -> Iterator[Cell]:
        """Yields the cells that an object takes, whether or not a later one lies over it."""
        box = left, top, right, bottom = self._clipped(piece.box)
        held = (
            piece.shape.holds(box, self.stack.cell) if piece.shape else np.ones((bottom - top, right - left))
        )
        return ((x + left - self.window[0], y + top - self.window[1]) for y, x in np.argwhere(held).tolist())

    def _code(self, layer: Layer, gid: int) -> int:
        if (layer, gid) not in self._codes:
            self.stack.budget.spend(Cost.TILES, 1, layer.node.head)
            tile = self.stack.catalogue.tile(gid)
            self._codes[layer, gid] = self._code_of(self.legend.of_tile(tile, layer) if tile else None)
        return self._codes[layer, gid]

    def _code_of(self, spelling: str | None) -> int:
        return self._spellings.setdefault(spelling or "", len(self._spellings))

    def _pieces(self) -> Iterator[Piece]:
        for layer in self.stack.layers:
            for block in layer.blocks:
                yield Piece(layer, block, (block.x, block.y, block.x + block.width, block.y + block.height))
            for thing in layer.objects:
                if (spelling := self.legend.of_object(thing, layer)) is None:
                    yield Piece(layer, thing, (0, 0, 0, 0))
                    continue
                shape = self.stack.shape_of(thing, layer)
                if self.legend.is_blocking(spelling):
                    yield Piece(layer, thing, shape.box(self.stack.cell), spelling, shape)
                else:
                    x, y = shape.centre(self.stack.cell)
                    yield Piece(layer, thing, (x, y, x + 1, y + 1), spelling)

    def _window(self) -> Box:
        if self.stack.size:
            return (0, 0, *self.stack.size)
        boxes = [box for box in map(_filled, self.pieces) if not _is_empty(box)]
        if not boxes:
            raise UnreadableError(
                WRONG_ROOM_SIZE, self.stack.node.head, "the map is infinite, and has no tile yet"
            )
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        refuse_past_the_limit(right - left, bottom - top, "map", self.stack.node.head)
        return left, top, right, bottom

    def _clipped(self, box: Box) -> Box:
        left, top = max(box[0], self.window[0]), max(box[1], self.window[1])
        return left, top, max(min(box[2], self.window[2]), left), max(min(box[3], self.window[3]), top)

    def _lay(self, number: int, piece: Piece) -> None:
        box = self._clipped(piece.box)
        if _is_empty(box):
            if piece.spelling:
                (self.thin if _is_empty(piece.box) else self.outside).append(piece)
            return
        codes, owners = self.codes[_part(box, self.window)], self._owners[_part(box, self.window)]
        if isinstance(block := piece.what, Block):
            part = _part(box, piece.box)
            laid = self.codes_of(block, piece.layer)[part]
            counts = laid != _DECORATION
            owners[counts | ((codes == _DECORATION) & ((block.gids[part] != 0) | (owners < 0)))] = number
            np.copyto(codes, laid, where=counts)
            return
        curve = piece.shape if piece.shape and not piece.shape.fills_its_box else None
        self.stack.budget.spend(
            Cost.COVERED_CELLS, codes.size * (_COST_OF_A_CURVE if curve else 1), piece.span
        )
        held = curve.holds(box, self.stack.cell) if curve else None
        if held is not None and not held.any():
            self.thin.append(piece)
        where = ... if held is None else held
        codes[where], owners[where] = self._code_of(piece.spelling), number


def _is_empty(box: Box) -> bool:
    return box[0] >= box[2] or box[1] >= box[3]


def _part(box: Box, whole: Sequence[int]) -> tuple[slice, slice]:
    """Returns the rows and the columns of a box, in an array of a larger one."""
    return slice(box[1] - whole[1], box[3] - whole[1]), slice(box[0] - whole[0], box[2] - whole[0])


def _filled(piece: Piece) -> Box:
    """Returns a piece's box without the empty rows and columns round its tiles."""
    if not isinstance(block := piece.what, Block):
        return piece.box
    columns, rows = (np.flatnonzero(block.gids.any(axis)).tolist() for axis in (0, 1))
    if not rows:
        return 0, 0, 0, 0
    return block.x + columns[0], block.y + rows[0], block.x + columns[-1] + 1, block.y + rows[-1] + 1
