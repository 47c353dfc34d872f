"""Defines the language of a level's cells, the tiles that they stand for, and what a typo means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from levelsmith.formats.weaver.names import character_id, level_id
from levelsmith.limits import MAX_DIGITS
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile, Trait

MOST_PLANTS = 50

_CELL = re.compile(
    r"(?P<ground>[12])(?:[.,]0+)?(?:e[-+]0+)?|(?P<start>s)|(?P<plants>p+)|(?P<link>lvl|npc)(?P<number>[0-9]+)",
    re.IGNORECASE | re.ASCII,
)


class CellType(IntEnum):
    NOTHING = 0
    FLOOR = 1
    HOLE = 2
    START = 3
    EXIT = 4
    CHARACTER = 5
    PLANTS = 6
    UNKNOWN = 7
    LONG_NUMBER = 8


class CellValue(NamedTuple):
    type: CellType
    spelling: str
    """In lower case, with two-digit numbers."""
    number: int = 0
    """The level's or the character's number, or how many plants there are."""

    @property
    def is_tile(self) -> bool:
        return self.type not in (CellType.NOTHING, CellType.UNKNOWN, CellType.LONG_NUMBER)


def read_word(text: str) -> CellValue:
    """Reads a cell's value, which must have no spaces round it."""
    match = _CELL.fullmatch(text)
    if match is None:
        return CellValue(CellType.UNKNOWN if text else CellType.NOTHING, text)
    if match["ground"]:
        return CellValue(CellType.FLOOR if match["ground"] == "1" else CellType.HOLE, match["ground"])
    if match["start"]:
        return CellValue(CellType.START, "s")
    if match["plants"]:
        return CellValue(CellType.PLANTS, text.lower(), len(text))
    if len(match["number"]) > MAX_DIGITS:
        return CellValue(CellType.LONG_NUMBER, text)
    number = int(match["number"])
    if match["link"].lower() == "lvl":
        return CellValue(CellType.EXIT, level_id(number), number)
    return CellValue(CellType.CHARACTER, character_id(number), number)


def tile_share(rows: Iterable[Sequence[str]]) -> float:
    values = Counter(filter(None, chain.from_iterable(rows)))
    return sum(times for value, times in values.items() if _CELL.fullmatch(value)) / max(values.total(), 1)


def reads_as_level(rows: Sequence[Sequence[str]]) -> bool:
    return _has_start(rows) and tile_share(rows) >= 0.9


def was_meant_as_level(rows: Sequence[Sequence[str]]) -> bool:
    """Among a game's own tabs, a level is still one when it lacks its start, or has many typos."""
    return tile_share(rows) >= (0.5 if _has_start(rows) else 0.9)


def _has_start(rows: Sequence[Sequence[str]]) -> bool:
    return any("s" in row or "S" in row for row in rows)


BORDER = Tile("#", "border", Trait.SOLID, Look("#d9b98a", Icon.BLOCK, "#"))
TILES = {
    CellType.NOTHING: Tile("", "nothing", Trait.SOLID, Look("#232a3d")),
    CellType.FLOOR: Tile("1", "floor", Trait.OPEN, Look("#c9a97e", Icon.FLAT, "·")),
    CellType.HOLE: Tile("2", "hole", Trait.HAZARD, Look("#232a3d", Icon.RING, "O")),
    CellType.START: Tile("s", "start", Trait.START, Look("#2e9e5b", Icon.ARROW, "S")),
    CellType.EXIT: Tile("lvl", "exit", Trait.EXIT, Look("#6b4fd8", Icon.DISC, ">")),
    CellType.CHARACTER: Tile("npc", "character", Trait.ITEM, Look("#a8552b", Icon.DISC, "@")),
    CellType.PLANTS: Tile("p", "plants", Trait.OPEN, Look("#3f8f3a", Icon.HATCH, "*")),
}


def tile_of(word: CellValue) -> Tile:
    return replace(TILES[word.type], spelling=word.spelling)


_LONGEST = 60
_WORDS = {"start": "s", "spawn": "s", "player": "s", "floor": "1", "hole": "2", "plant": "p", "plants": "pp"}
_SLIPS = {"l": "1", "i": "1", "11": "1", "22": "2", "ss": "s"}
_PREFIXES = {"lvl": "lvl", "level": "lvl", "npc": "npc"}
_NUMBERED = re.compile(r"(lv1(?=[0-9]{2})|[a-z]+?)([0-9o]*[0-9])[a-z]?")
_COUNTED_PLANTS = re.compile(r"px?([0-9]{1,2})|([0-9]{1,2})x?p")


def guess(value: str, speller: Speller) -> CellValue | None:
    if len(value) > _LONGEST or re.fullmatch(r"[-+=]?[0-9]+([-+.,/: ]+[0-9]+)+|-[0-9]+", value):
        return None
    word = read_word(_respelt(_bare(value), speller))
    return word if word.is_tile else None


def _bare(value: str) -> str:
    """Keeps only the letters and digits, in lower case, and the digits as ASCII."""
    kept = (each for each in unicodedata.normalize("NFKC", value).lower() if each.isalnum())
    return "".join(str(unicodedata.digit(each, None) or 0) if each.isdigit() else each for each in kept)


def _respelt(text: str, speller: Speller) -> str:
    if read_word(text).is_tile or text.isdigit() or text in _SLIPS:
        return _SLIPS.get(text, text)
    if plants := _COUNTED_PLANTS.fullmatch(text):
        return "p" * min(int(plants[1] or plants[2]), MOST_PLANTS)
    if len(text) > 2 and text.count("p") == len(text) - 1:
        return "p" * len(text)
    if numbered := _NUMBERED.fullmatch(text):
        letters = numbered[1]
        prefix = {"l": "lvl", "n": "npc"}.get(letters) or speller.nearest(letters, tuple(_PREFIXES))
        return _PREFIXES[prefix] + numbered[2].replace("o", "0") if prefix else ""
    return _WORDS.get(speller.nearest(text, tuple(_WORDS)) or "", "") if len(text) > 3 else ""
