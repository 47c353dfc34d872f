"""What the readers of one file share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from levelsmith.formats.pathery.program import Word
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import Grammar, StatementParser
from levelsmith.text.suggestions import Speller

WORDS = Grammar("blockcode", ["name", "extra", "walls", "map", "statement", "loose"])
CODE = Grammar("mapcode", ["header", "item", "legacy_item"])

Locate = Callable[[int, int], Span]
"""Turns a start and an end within a piece of text into a place in the file."""


class FaultError(Exception):
    """Gives up on the statement that is being read."""

    def __init__(self, rule: Rule, finding: Finding) -> None:
        self.violation = Violation(rule, finding)


@dataclass
class Reader:
    source: Source
    parser: StatementParser = field(default_factory=StatementParser)
    speller: Speller = field(default_factory=Speller)
    faults: list[Violation] = field(default_factory=list)
    settings: list[Word] = field(default_factory=list)
    """The keywords and values outside the commands and the map, for hover."""

    def report(self, rule: Rule, finding: Finding) -> None:
        self.faults.append(Violation(rule, finding))


def number(word: Word, what: str, most: int | None = None) -> int:
    """The value of a word that stands where a whole number must."""
    text = word.text.strip()
    if not (text.isascii() and text.isdigit()):
        strange = strange_character(text)
        message = f"{what} takes a whole number from 0 up, not {quote(text)}"
        raise FaultError(
            INVALID_VALUE, Finding(word.span, message + (f", which holds {strange}" if strange else ""))
        )
    if len(text) > MAX_DIGITS:
        raise FaultError(INVALID_VALUE, Finding(word.span, f"a number may have at most {MAX_DIGITS} digits"))
    if most is not None and int(text) > most:
        raise FaultError(INVALID_VALUE, Finding(word.span, f"{what} goes from 0 to {most}, not {text}"))
    return int(text)


def too_large(span: Span, what: str = "the map has", unit: str = "cells") -> FaultError:
    return FaultError(TOO_LARGE, Finding(span, f"{what} more than {MAX_CELLS:,} {unit}, which is the limit"))
