"""The smallest pieces of a path's text."""

import re
from collections.abc import Iterator

from levelsmith.formats.path.attributes import Element
from levelsmith.text.characters import describe, holding, quote, strange_character
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Grammar

GRAMMAR = Grammar("path", ["definition"])
KEYWORDS = {keyword.value: keyword for keyword in Element}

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


def is_sign(word: Word) -> bool:
    return not WORD.fullmatch(word.text)


def within(start: int, end: int) -> Span:
    """A place in a statement, which is the same wherever in whichever file the statement stands."""
    return Span("", start, end)


def words(text: str, start: int = 0) -> Iterator[Word]:
    return (Word(match[1], within(*match.span())) for match in _TOKEN.finditer(text, start) if match[1])


def flaw_in_name(name: str) -> str | None:
    """The first character that a name may not hold, in words."""
    if _PLAIN_NAME.fullmatch(name):
        return None
    for character in name:
        if not (character.isalpha() or _PLAIN_NAME.match(character)):
            return quote(character) if "!" <= character <= "~" else describe(character)
    return None


def shown(text: str) -> str:
    """Returns a word for a message, with the name of any character that only looks right."""
    strange = strange_character(text) if len(text) == 1 else None
    return strange or quote(text) + holding(text)
