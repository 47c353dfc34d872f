"""Hovers, completions, references and tokens for the cells of any text grid."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from levelsmith.kit.editor import Completion, Hint, Hover, Name, Token, kind_of
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Tile, visible
from levelsmith.tilemap.tileset import TileSet

MOST_USES = 10_000
"""An editor asks for the uses of a tile whenever the cursor rests, so there is a limit."""


def tile_hover(
    text: TextGrid,
    tiles: TileSet,
    offset: int,
    more: Callable[[Cell, Tile], Iterable[str]] = lambda cell, tile: (),
    unknown: str | None = None,
) -> Hover | None:
    """Describes the tile at an offset, then says `more`. A cell that is no tile gets `unknown`, if given."""
    if (cell := text.cell_at(offset)) is None:
        return None
    spelling, span = text.rows[cell[1]][cell[0]], text.span_of(cell)
    if (tile := tiles.get(spelling)) is None:
        return Hover(span, f"{visible(spelling)} = unknown tile", [unknown]) if unknown else None
    paragraphs = [each for each in (tile.description, *more(cell, tile)) if each]
    return Hover(span, f"{visible(spelling)} = {tile.name}", paragraphs)


def tile_completions(tiles: Iterable[Tile], span: Span, *, with_kind: bool = False) -> Iterator[Completion]:
    for tile in tiles:
        label = visible(tile.spelling)
        snippet = None if label == tile.spelling else snippet_text(tile.spelling)
        detail = f"{tile.summary} ({kind_of(tile)})" if with_kind else tile.summary
        yield Completion(span, label, kind_of(tile), detail, snippet)


def tile_name(text: TextGrid, tiles: TileSet, offset: int) -> Name | None:
    """Returns the tile at or just before an offset, with its uses."""
    if (cell := text.cell_near(offset)) is None:
        return None
    spelling = text.rows[cell[1]][cell[0]]
    uses = list(islice(text.spans_of(spelling), MOST_USES))
    key = tiles[spelling].key if spelling in tiles else None
    return Name(text.span_of(cell), [], uses, config_key=() if key is None else ("tiles", key))


def tile_tokens(text: TextGrid, tiles: TileSet) -> Iterator[Token]:
    kinds = {spelling: kind_of(tiles[spelling]) for spelling in text.uses if spelling in tiles}
    colored = 0
    for y, row in enumerate(text.rows):
        x = 0
        for kind, run in groupby(row, kinds.get):
            first, x = x, x + len(list(run))
            if kind:
                start, end = text.span_of((first, y)).start, text.span_of((x - 1, y)).end
                if colored <= start < end:  # The cells of a run-length row come back to the same text.
                    colored = end
                    yield Token(start, end, kind)


def length_hints(text: TextGrid, width: int) -> Iterator[Hint]:
    """Yields a count at the end of each row that is too long or too short."""
    for y, row in enumerate(text.rows):
        if len(row) != width:
            yield Hint(text.row_span(y).end, f"{len(row):,} of {count(width, 'tile')}")


def snippet_text(text: str) -> str:
    """Escapes what a snippet would take for a place to fill in."""
    return "".join(f"\\{each}" if each in "\\$}" else each for each in text)
