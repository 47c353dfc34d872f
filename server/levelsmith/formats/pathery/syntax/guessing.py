"""Guesses what an unknown word was meant to be."""

import re
from collections.abc import Sequence

from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.syntax.reader import Reader
from levelsmith.formats.pathery.tiles import Block
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.grid import cells_of

TILE_WORDS = tuple(tiles.name(block) for block in tiles.BLOCKS if block not in tiles.SELECTORS)
ALL_WORDS = (*(keyword.value for keyword in Keyword), *TILE_WORDS)

_CODE = re.compile(r"([a-z])([0-9]{0,3})")
_RUN_TOGETHER = re.compile(r"[a-z][0-9]+|[a-z]+[0-9]?|[0-9.]")


def guess(word: str, choices: tuple[str, ...], speller: Speller) -> str | None:
    """The nearest choice. For what looks like a tile's code, the nearest code with the same letter."""
    lower = word.lower()
    if lower in keywords.BY_CODE:
        meant = keywords.BY_CODE[lower].value
        return meant if meant in choices else None
    if code := _CODE.fullmatch(lower):
        letter, number = code[1], int(code[2] or 0)
        kin = [each for each in tiles.BY_CODE if each[0] == letter and (letter != "y" or number <= 10)]
        return min(kin, key=lambda each: abs(int(each[1:]) - number), default=None)
    return speller.nearest(word, choices)


def blocks_within(word: str) -> list[Block]:
    """The blocks that can be made out in a word, such as tiles typed with no space between them."""
    parts = _RUN_TOGETHER.findall(word[:1000].lower())
    return [tiles.BY_WORD[part] for part in parts if part in tiles.BY_WORD]


def doubted_tiles(
    reader: Reader, cells: bytes | bytearray, starts: Sequence[int], ends: Sequence[int]
) -> frozenset[Block]:
    """The blocks whose count may be off in a map that could not be read whole."""
    doubts = {tiles.EMPTY}
    for word in dict.fromkeys(
        reader.source.text[starts[cell] : ends[cell]] for cell in cells_of(cells, tiles.UNREADABLE)
    ):
        doubts.update(blocks_within(word))
        if meant := guess(word, TILE_WORDS, reader.speller):
            doubts.add(tiles.BY_WORD[meant.lower()])
    return frozenset(doubts)
