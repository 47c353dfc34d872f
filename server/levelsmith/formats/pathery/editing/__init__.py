"""What an editor can ask about BlockCode, in words or in a map code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Name, Signature, Symbol, Token
from levelsmith.formats.pathery.editing import completion, hover, layout, names, outline
from levelsmith.formats.pathery.reading import Reading
from levelsmith.lint.finding import Fix
from levelsmith.text.source import Span


@dataclass(frozen=True)
class PatheryEditor(Editor):
    reading: Reading

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self.reading, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self.reading, offset))

    def signature(self, offset: int) -> Signature | None:
        return completion.signature(self.reading, offset)

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self.reading, offset)

    def symbols(self) -> Sequence[Symbol]:
        return outline.symbols(self.reading)

    def folds(self) -> Iterable[Span]:
        return () if self.reading.is_code else (symbol.span for symbol in self.symbols())

    def tokens(self) -> Iterable[Token]:
        return outline.tokens(self.reading)

    def hints(self) -> Iterable[Hint]:
        return outline.hints(self.reading)

    def rewrites(self, offset: int) -> Iterable[Fix]:
        return layout.other_notation(self.reading)

    def formatted(self) -> str | None:
        return layout.formatted(self.reading)
