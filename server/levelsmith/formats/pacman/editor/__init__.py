"""Answers an editor's questions about a map file."""

from collections.abc import Iterable, Sequence

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Link, Name, Symbol, Token
from levelsmith.formats.pacman.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.pacman.rules.subject import Subject
from levelsmith.lint.finding import Fix
from levelsmith.text.source import Span


class PacmanEditor(Editor):
    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self._subject, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self._subject, offset))

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self._subject, offset)

    def symbols(self) -> Sequence[Symbol]:
        return list(symbols.symbols(self._subject.model))

    def folds(self) -> Iterable[Span]:
        return symbols.folds(self._subject.model)

    def links(self) -> Iterable[Link]:
        return symbols.links(self._subject)

    def tokens(self) -> Iterable[Token]:
        return symbols.tokens(self._subject.model)

    def hints(self) -> Iterable[Hint]:
        return symbols.hints(self._subject.model)

    def rewrites(self, offset: int) -> Iterable[Fix]:
        return formatter.shrink_to_fit(self._subject.model, offset)

    def formatted(self) -> str | None:
        return formatter.formatted(self._subject.model)
