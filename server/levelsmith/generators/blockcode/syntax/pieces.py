"""Cuts BlockCode in words into pieces, which the grammar parses one at a time."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from levelsmith.generators.blockcode.dialect import Dialect
from levelsmith.generators.blockcode.keywords import HEADINGS, TEXT_SETTINGS, VERBS, Keyword, keyword_of
from levelsmith.generators.blockcode.syntax.reader import WORDS
from levelsmith.text.source import LINE_BREAK

SETTINGS = ("format", "name", "extra", "walls")
"""The rules of the grammar that give one keyword a value."""
WORD_START = r"(?<![^\s\u200b\ufeff])"


class Fragment(NamedTuple):
    rule: str
    """The grammar's rule for it, or `stray` for an `EndOfMap` with no `Map` and the rows above."""
    start: int
    end: int


@cache
def _scanner(*terminals: str) -> re.Pattern[str]:
    """The pattern finds comments too, so that none of the terminals is found inside a comment."""
    wanted = "|".join(WORDS.pattern(terminal) for terminal in terminals)
    return re.compile(f"(?P<comment>{WORDS.pattern('COMMENT')})|{WORD_START}(?:{wanted})")


def _scan(text: str, start: int, end: int, *terminals: str) -> Iterator[re.Match[str]]:
    return (match for match in _scanner(*terminals).finditer(text, start, end) if not match["comment"])


def words(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    return _scan(text, start, len(text), "FORMAT", "NAME", "EXTRA", "QUOTED", "WORD")


def cut(text: str, dialect: Dialect) -> Iterator[Fragment]:
    position = 0
    while piece := _next_piece(text, position, dialect):
        yield piece
        position = piece.end


def _next_piece(text: str, position: int, dialect: Dialect) -> Fragment | None:
    """A piece ends with `EndOfLine`, or before the word that can only begin another."""
    start = end = -1
    rule, awaits_verb = "loose", False
    for word in words(text, position):
        keyword = keyword_of(word[0])
        if start < 0:
            if keyword in HEADINGS:
                return _heading(text, word, keyword, dialect)
            start = word.start()
        elif keyword is Keyword.END_OF_MAP and rule == "loose":
            return Fragment("stray", start, word.end())
        elif keyword in HEADINGS or (keyword in VERBS and not awaits_verb):
            # Within a line, a command word is an argument if the game has a tile of that name.
            is_verb = keyword in VERBS and (rule == "loose" or dialect.block(word[0]) is None)
            if is_verb or LINE_BREAK.search(text, end, word.start()):
                break
        end = word.end()
        if keyword is Keyword.END_OF_LINE:
            break
        if keyword in VERBS or keyword is Keyword.OR:
            rule, awaits_verb = "statement", keyword is Keyword.OR
    return Fragment(rule, start, end) if start >= 0 else None


def _heading(text: str, word: re.Match[str], keyword: Keyword | None, dialect: Dialect) -> Fragment:
    if keyword is Keyword.END_OF_MAP:
        return Fragment("stray", *word.span())
    if keyword is Keyword.MAP:
        return Fragment("map", word.start(), _map_end(text, word.end()))
    end = _setting_end(text, word.end(), dialect, takes_text=keyword in TEXT_SETTINGS)
    return Fragment(word[0].lower(), word.start(), end)


def _setting_end(text: str, position: int, dialect: Dialect, *, takes_text: bool) -> int:
    """A setting runs to the end of its line, or to the next piece there. A name may hold any word."""
    string = re.compile(rf"[^\S\r\n]*{WORDS.pattern('STRING')}").match(text, position) if takes_text else None
    end = string.end() if string else position
    if string and (glued := re.compile(f"(?!//){WORDS.pattern('WORD')}").match(text, end)):
        end = glued.end()  # The scanner would pass over it, as it follows no space.
    before = None
    for word in words(text, end):
        keyword = keyword_of(word[0])
        is_filler = before is Keyword.OF and dialect.block(word[0]) is not None
        is_value = is_filler or (takes_text and not string)
        if (keyword in (*HEADINGS, *VERBS) and not is_value) or LINE_BREAK.search(text, end, word.start()):
            break
        end, before = word.end(), keyword
    return end


def _map_end(text: str, position: int) -> int:
    """A map ends after `EndOfMap`. If that is missing, it ends before the first line that cannot be a row."""
    closer = next(_scan(text, position, len(text), "END_OF_MAP", "MAP"), None)
    if closer and closer[0].lower() == "endofmap":
        return closer.end()
    limit = closer.start() if closer else len(text)
    others = ("VERB", "WALL_COUNT", "END_OF_LINE", "FORMAT", "NAME", "WALLS", "EXTRA", "SIZE")
    if other := next(_scan(text, position, limit, *others), None):
        line_start = max(text.rfind(mark, position, other.start()) for mark in "\r\n")
        return line_start if line_start >= 0 else other.start()
    return limit
