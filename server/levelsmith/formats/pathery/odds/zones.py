"""Where each block can be."""

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.program import BaseMap
from levelsmith.formats.pathery.tiles import Block
from levelsmith.tilemap import bitboard


class Zones:
    """Where each block can ever be. A Surround leaves exact the counts of the blocks far from it."""

    def __init__(self, base: BaseMap) -> None:
        board = bitboard.fenced(base.cells, base.width, tiles.WALL)
        self._stride = base.width + 1
        self._whole = base.whole
        self._inside = ~bitboard.mask(board, bitboard.selector([tiles.WALL])) & ((1 << len(board)) - 1)
        self._cells = {block: bitboard.mask(board, bitboard.selector([block])) for block in set(base.cells)}

    def inherit(self, heirs: list[Block], source: Block) -> None:
        self._spread(heirs, self._cells.get(source, 0))

    def surround(self, source: Block, targets: list[Block]) -> dict[Block, int]:
        """For each block that may lie beside a From cell, at most how many of its cells do."""
        zone = self._inside
        if self._whole:
            zone &= bitboard.neighbours(self._cells.get(source, 0), self._stride)
        exposed = {block: hit for block, cells in self._cells.items() if (hit := (cells & zone).bit_count())}
        self._spread(targets, zone)
        return exposed

    def _spread(self, heirs: list[Block], cells: int) -> None:
        for block in heirs:
            self._cells[block] = self._cells.get(block, 0) | cells
