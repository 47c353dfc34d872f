"""What the parts of the parser share while they read one file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from levelsmith.generators.blockcode.dialect import Dialect
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.program import Header, Program
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.text.characters import holding, quote
from levelsmith.text.source import Source, Span, Word
from levelsmith.text.statements import Grammar, StatementParser
from levelsmith.text.suggestions import Speller

WORDS = Grammar("blockcode", ["format", "name", "extra", "walls", "size", "map", "statement", "loose"])

Locate = Callable[[int, int], Span]
"""Turns a start and an end within a piece of text into a place in the file."""


class ParseError(Exception):
    def __init__(self, rule: Rule, finding: Finding) -> None:
        self.violation = Violation(rule, finding)


@dataclass
class Reader:
    source: Source
    dialect: Dialect
    parser: StatementParser = field(default_factory=StatementParser)
    speller: Speller = field(default_factory=Speller)
    errors: list[Violation] = field(default_factory=list)
    settings: list[Word] = field(default_factory=list)
    formats: Sequence[str] = ()

    def report(self, rule: Rule, finding: Finding) -> None:
        self.errors.append(Violation(rule, finding))

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            self.errors.append(error.violation)

    def guess(self, word: str, choices: tuple[str, ...]) -> str | None:
        return self.dialect.guess(word, choices, self.speller)

    def script(
        self, program: Program | None, comments: Sequence[Span] = (), *, is_code: bool = False
    ) -> Script:
        """Returns all that was read. There is no program if an error ended the reading."""
        program = program or Program(self.dialect, Header(), None, ())
        return Script(
            self.source, program, self.errors, self.settings, self.parser, comments, is_code, self.formats
        )


def number(word: Word, what: str, least: int = 0, most: int | None = None) -> int:
    text = word.text.strip()
    if not (text.isascii() and text.isdigit()):
        message = f"{what} takes a whole number from {least} up, not {quote(text)}{holding(text)}"
    elif len(text) > MAX_DIGITS:
        message = f"a number may have at most {MAX_DIGITS} digits"
    elif most is not None and not least <= int(text) <= most:
        message = f"{what} goes from {least} to {most:,}, not {text}"
    elif int(text) < least:
        message = f"{what} must be {least} or more"
    else:
        return int(text)
    raise ParseError(INVALID_VALUE, Finding(word.span, message))


def map_size(width: Word, height: Word) -> tuple[int, int]:
    size = number(width, "the width of a map", least=1), number(height, "the height of a map", least=1)
    if size[0] * size[1] > MAX_CELLS:
        raise too_large(width.span.to(height.span))
    return size


def too_large(span: Span, what: str = "the map has", unit: str = "cells") -> ParseError:
    return ParseError(TOO_LARGE, Finding(span, f"{what} more than {MAX_CELLS:,} {unit}, which is the limit"))
