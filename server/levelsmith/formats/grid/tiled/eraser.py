"""Takes tiles and objects out of a map's text, for the level of a seed in which they do not appear."""

from collections.abc import Collection, Iterator

from levelsmith.formats.grid.tiled.blocks import Block
from levelsmith.formats.grid.tiled.grid import Piece, TiledGrid
from levelsmith.formats.grid.tiled.layers import MapObject
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell


def erased(grid: TiledGrid, cells: Collection[Cell], kept: str) -> str:
    """Returns the text without all that counts on some cells, but for what is spelt `kept`."""
    edits: list[Edit] = []
    gone: set[MapObject] = set()
    for piece in grid.pieces if cells else ():
        if isinstance(piece.what, Block):
            if indices := set(_tiles(grid, piece, piece.what, cells, kept)):
                edits += piece.what.erasing(indices)
        elif piece.spelling not in (None, kept) and any(cell in cells for cell in grid.taken_by(piece)):
            gone.add(piece.what)
    for layer in grid.stack.layers:
        edits += (Edit(span, "") for span in _with_separators(layer.objects, gone))
    return apply_edits(grid.source.text, edits)


def _tiles(grid: TiledGrid, piece: Piece, block: Block, cells: Collection[Cell], kept: str) -> Iterator[int]:
    codes, spellings = grid.codes_of(block, piece.layer), grid.spellings
    left, top, *_ = grid.window
    for y, x in zip(*(axis.tolist() for axis in codes.nonzero()), strict=True):
        if (block.x + x - left, block.y + y - top) in cells and spellings[codes[y, x]] != kept:
            yield y * block.width + x


def _with_separators(objects: list[MapObject], gone: Collection[MapObject]) -> Iterator[Span]:
    """Yields the text of each object that goes. In JSON, one comma goes with it."""
    spans, has_kept = [each.node.span for each in objects], False
    for number, (thing, span) in enumerate(zip(objects, spans, strict=True)):
        if thing not in gone:
            has_kept = True
        elif has_kept:
            yield spans[number - 1].after.to(span)
        else:
            yield span.to(spans[number + 1].before) if number + 1 < len(spans) else span
