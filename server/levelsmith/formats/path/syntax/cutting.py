"""Finds where each statement starts and ends, whatever braces are missing."""

import re
from collections.abc import Iterator
from itertools import islice

from levelsmith.formats.path.syntax.words import COMMENT, FOREIGN_COMMENT, KEYWORDS, SPACE, Word, words
from levelsmith.text.source import LINE_BREAK

# Nearly every statement is a closed definition on one line, which needs no look at its words.
_NEXT = re.compile(
    rf"(?:{SPACE.pattern}|{COMMENT.pattern})*"
    r"((?i:point|triangle)\b[ \t]*(?:\w+[ \t]*)?\{[^{}/\r\n]*\})?"
)
_LEFTOVERS = re.compile(r"[};,]+")


def cut(text: str) -> Iterator[tuple[int, str]]:
    """The offset and text of each statement. Only spaces and comments lie between them."""
    end = 0
    while (match := _NEXT.match(text, end)) and ((statement := match[1]) or match.end() < len(text)):
        if statement:
            start, end = match.span(1)
        else:
            start, end = match.end(), _end(text, match.end())
            statement = text[start:end]
        yield start, statement


def _end(text: str, start: int) -> int:
    if stray := FOREIGN_COMMENT.match(text, start) or _LEFTOVERS.match(text, start):
        return stray.end()
    opening = [word.text.lower() for word in islice(words(text, start), 4)]
    is_definition = opening[0] in KEYWORDS
    # A keyword is a fine name, but no point has `points`: that is a half-typed line above a triangle.
    is_named = opening[2:3] == ["{"] and opening != ["point", "triangle", "{", "points"]
    end = start
    for index, word in enumerate(words(text, start)):
        is_name = index == 1 and is_definition and is_named
        if index and not is_name and _starts_another(text, end, word, in_prose=not is_definition):
            break
        end = word.end
        if word.text == "}":
            break
    return end


def _starts_another(text: str, gap: int, word: Word, *, in_prose: bool) -> bool:
    if word.text.lower() not in KEYWORDS:
        return False
    following = [each.text for each in islice(words(text, word.end), 2)]
    if in_prose:
        return "{" in following or LINE_BREAK.search(text, gap, word.start) is not None
    return not following or following[0] not in ("=", ",", "}")
