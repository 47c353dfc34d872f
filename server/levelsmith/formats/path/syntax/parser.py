"""Cuts a text into statements, whatever braces are missing, and reads each without the rest of its file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from levelsmith.caching import weak_cache
from levelsmith.formats.path.attributes import PLAIN, POINTS, Appearance, Element
from levelsmith.formats.path.geometry import Spot
from levelsmith.formats.path.syntax import errors
from levelsmith.formats.path.syntax.outline import Parts, outline_of
from levelsmith.formats.path.syntax.values import Values
from levelsmith.formats.path.syntax.words import (
    COMMENT,
    FOREIGN_COMMENT,
    KEYWORDS,
    SPACE,
    flaw_in_name,
    words,
)
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import LINE_BREAK, Span, Word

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


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Declaration:
    text: str
    outline: Parts
    keyword: Element | None
    name: str | None
    errors: tuple[Violation, ...]
    position: Spot | None = None
    look: Appearance = PLAIN
    corners: tuple[str, ...] = ()
    """The points that a triangle names. Unless it is sound, these are a guess, and need not be three."""

    @property
    def corner_spans(self) -> tuple[Span, ...]:
        return _corner_spans(self.text, self.outline) if self.corners else ()

    def read(self, span: Span) -> str:
        return self.text[span.start : span.end]


@weak_cache
def statement_of(text: str) -> Declaration:
    """Cached while a version of some file holds the statement, so an edit costs only what it changed."""
    outline = outline_of(text)
    keyword = outline.keyword
    name = text[outline.name.start : outline.name.end] if outline.name else None
    spans = _corner_spans(text, outline) if keyword is Element.TRIANGLE else ()
    corners = tuple([text[span.start : span.end] for span in spans])
    if outline.mismatch:
        error = Violation(SYNTAX_ERROR, errors.explain(text, outline, outline.mismatch))
        return Declaration(text, outline, keyword, name, (error,), corners=corners)
    assert keyword is not None
    values = Values(text, outline, keyword)
    found, numbers = values.errors, values.numbers
    if outline.name and name and (flaw := flaw_in_name(name)):
        message = f"expected a name of letters and digits, but this one holds {flaw}"
        found.append(Violation(SYNTAX_ERROR, Finding(outline.name, message)))
    if not outline.is_closed:
        found.append(Violation(SYNTAX_ERROR, errors.unclosed(text, outline)))
    x, y = numbers.pop("x", None), numbers.pop("y", None)
    position = (x[0], y[0]) if x and y else None
    return Declaration(text, outline, keyword, name, tuple(found), position, _look(numbers), corners)


def _corner_spans(text: str, outline: Parts) -> tuple[Span, ...]:
    """Without `points`, the longest list is most likely that attribute, misspelt."""
    for name, values in outline.settings:
        if text[name.start : name.end].lower() == POINTS.name:
            return values
    longest = max((setting.values for setting in outline.settings), key=len, default=())
    return longest if len(longest) > 1 else ()


def _look(numbers: dict[str, list[int]]) -> Appearance:
    if not numbers:
        return PLAIN
    red, green, blue = numbers.get("color") or PLAIN.color
    scale, alpha, z = (numbers.get(name, [getattr(PLAIN, name)])[0] for name in ("scale", "alpha", "z"))
    return Appearance(scale, (red, green, blue), alpha, z)
