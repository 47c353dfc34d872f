"""The editor answers questions about BlockCode, in words or in a map code."""

from collections.abc import Iterable, Sequence

from levelsmith.generators.blockcode.model import Script
from levelsmith.kit.blockcode.editor import completion, formatter, hover, names, symbols
from levelsmith.kit.editor import Completion, Editor, Hint, Hover, Name, Signature, Symbol, Token
from levelsmith.text.source import Span


class BlockCodeEditor(Editor):
    def __init__(self, script: Script) -> None:
        self.script = script

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self.script, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self.script, offset))

    def signature(self, offset: int) -> Signature | None:
        return None if self.script.is_code else completion.signature(self.script, offset)

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self.script, offset)

    def symbols(self) -> Sequence[Symbol]:
        return symbols.outline(self.script)

    def folds(self) -> Iterable[Span]:
        return () if self.script.is_code else (symbol.span for symbol in self.symbols())

    def tokens(self) -> Iterable[Token]:
        return symbols.tokens(self.script)

    def hints(self) -> Iterable[Hint]:
        return () if self.script.is_code else symbols.hints(self.script.program)

    def formatted(self) -> str | None:
        return formatter.formatted(self.script)
