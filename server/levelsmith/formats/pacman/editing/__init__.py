"""What a map file can tell an editor."""

from collections.abc import Iterable, Sequence

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Link, Name, Symbol, Token
from levelsmith.formats.pacman.editing import completion, formatting, hover, names, outline
from levelsmith.formats.pacman.rules.review import Review
from levelsmith.lint.finding import Fix
from levelsmith.text.source import Span


class PacmanEditor(Editor):
    def __init__(self, review: Review) -> None:
        self._review = review

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self._review, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self._review, offset))

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self._review, offset)

    def symbols(self) -> Sequence[Symbol]:
        return list(outline.symbols(self._review.reading))

    def folds(self) -> Iterable[Span]:
        return outline.folds(self._review.reading)

    def links(self) -> Iterable[Link]:
        return outline.links(self._review)

    def tokens(self) -> Iterable[Token]:
        return outline.tokens(self._review.reading)

    def hints(self) -> Iterable[Hint]:
        return outline.hints(self._review.reading)

    def rewrites(self, offset: int) -> Iterable[Fix]:
        return formatting.shrink_to_fit(self._review.reading, offset)

    def formatted(self) -> str | None:
        return formatting.formatted(self._review.reading)
