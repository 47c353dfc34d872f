"""Characters that are hard to see or unsafe to show."""

import re
import unicodedata

from levelsmith.text.phrases import shortened

# Controls, line separators, direction overrides, and what no XML or UTF-8 file may hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
QUOTES = "\"'" + _CURLY_QUOTES
_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """Returns the text with an escape for each character that could steer a terminal or break a page."""
    return _UNSAFE.sub(lambda match: ascii(match.group())[1:-1], text)


def quote(text: str) -> str:
    return f"`{printable(shortened(text, _LONGEST_QUOTE))}`"


def describe(character: str) -> str:
    """Names a character, as in "a no-break space (U+00A0)"."""
    if character in _CURLY_QUOTES:
        name = "curly quote"
    elif character.isdigit():
        name = "digit of another script"
    elif unicodedata.category(character) == "So" and ord(character) > 0xFFFF:
        name = "emoji"
    else:
        name = unicodedata.name(character, "control character").lower()
        name = "Chinese character" if name.startswith("cjk unified") else name
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name} (U+{ord(character):04X})"


def strange_character(word: str) -> str | None:
    """Names the first character of a word that is not printable ASCII."""
    match = re.search(r"[^\t -~]", word)
    return describe(match.group()) if match else None


def holding(word: str) -> str:
    """Returns the end of a message that names a word's strange character, if it has one."""
    strange = strange_character(word)
    return f", which holds {strange}" if strange else ""


def width(text: str) -> int:
    """Returns the number of columns that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
