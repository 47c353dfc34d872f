"""The smallest pieces of a path's text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.formats.path.attributes import Keyword
from levelsmith.text.characters import describe, quote, strange_character
from levelsmith.text.source import Span
from levelsmith.text.statements import Grammar

GRAMMAR = Grammar("path", ["definition"])
KEYWORDS = {keyword.value: keyword for keyword in Keyword}

COMMENT = re.compile(GRAMMAR.pattern("COMMENT"))
SPACE = re.compile(GRAMMAR.pattern("SPACE"))
WORD = re.compile(GRAMMAR.pattern("WORD"))

# Another language's comment is one token, so that its words are not taken for definitions.
FOREIGN_COMMENT = re.compile(
    r"(?:#(?![0-9A-Fa-f]{3}(?:[0-9A-Fa-f]{3})?\b)|--(?![0-9])|(?<![^\r\n]);(?=[^\r\n]*\w))[^\r\n]*"
    r"|/\*(?s:.*?)(?:\*/|\Z)"
)
_TOKEN = re.compile(rf"{SPACE.pattern}|{COMMENT.pattern}|({FOREIGN_COMMENT.pattern}|{WORD.pattern}|.)")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_]+")

WORTH_GUESSING = 500
"""The most words of a broken statement that are looked at. No definition has nearly so many."""


class Word(NamedTuple):
    """A word or a sign."""

    text: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return within(self.start, self.end)

    @property
    def is_sign(self) -> bool:
        return not WORD.fullmatch(self.text)


def within(start: int, end: int) -> Span:
    """A place in a statement, which is the same wherever in whichever file the statement stands."""
    return Span("", start, end)


def words(text: str, start: int = 0) -> Iterator[Word]:
    return (Word(match[1], *match.span()) for match in _TOKEN.finditer(text, start) if match[1])


def flaw_in_name(name: str) -> str | None:
    """The first character that a name may not hold, in words."""
    if _PLAIN_NAME.fullmatch(name):
        return None
    for character in name:
        if not (character.isalpha() or _PLAIN_NAME.match(character)):
            return quote(character) if "!" <= character <= "~" else describe(character)
    return None


def shown(text: str) -> str:
    """A word for a message, with the name of any character that only looks right."""
    strange = strange_character(text)
    if strange and len(text) == 1:
        return strange
    return f"{quote(text)}, which holds {strange}" if strange else quote(text)
