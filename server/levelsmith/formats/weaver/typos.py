"""Finds the tile that a mistyped cell was meant to be."""

import re
import unicodedata

from levelsmith.formats.weaver.tiles import MOST_PLANTS, Word, read_word
from levelsmith.text.suggestions import Speller

_LONGEST = 60
_WORDS = {"start": "s", "spawn": "s", "player": "s", "floor": "1", "hole": "2", "plant": "p", "plants": "pp"}
_SLIPS = {"l": "1", "i": "1", "11": "1", "22": "2", "ss": "s"}
_PREFIXES = {"lvl": "lvl", "level": "lvl", "npc": "npc"}
_NUMBERED = re.compile(r"(lv1(?=[0-9]{2})|[a-z]+?)([0-9o]*[0-9])[a-z]?")
_COUNTED_PLANTS = re.compile(r"px?([0-9]{1,2})|([0-9]{1,2})x?p")


def guess(value: str, speller: Speller) -> Word | None:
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
