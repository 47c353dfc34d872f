"""A block's mentions: the map defines it, and the commands use it. Only selectors can be renamed."""

from functools import partial
from itertools import chain

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Name
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.editing.roles import command_words, map_cells
from levelsmith.formats.pathery.reading import Reading
from levelsmith.formats.pathery.tiles import Block
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span


def name_at(reading: Reading, offset: int) -> Name | None:
    cells = [(span, block) for span, block in map_cells(reading.program) if block != tiles.EMPTY]
    words = [(span, word) for span, word in command_words(reading.program) if isinstance(word, int)]
    found = next((pair for pair in chain(cells, words) if pair[0].start <= offset <= pair[0].end), None)
    if found is None:
        return None
    here, block = found
    definitions, uses = ([span for span, other in pairs if other == block] for pairs in (cells, words))
    taken = {other for _, other in chain(cells, words)} - {block}
    rename = partial(_rename, reading, definitions + uses, taken) if block in tiles.SELECTORS else None
    return Name(here, definitions, uses, rename)


def _rename(reading: Reading, mentions: list[Span], taken: set[Block], name: str) -> list[Edit]:
    selector = tiles.BY_WORD.get(name.strip().lower())
    if selector is None or selector not in tiles.SELECTORS:
        raise UsageError(f"{quote(name)} is no selector: those are the digits 0 to 9")
    if selector in taken:
        raise UsageError(f"selector {tiles.name(selector)} is in use already")
    tile = tiles.TILES[selector]
    return [
        Edit(span, tile.name if reading.source.read(span).isdigit() else tile.spelling) for span in mentions
    ]
