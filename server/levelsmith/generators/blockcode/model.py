"""One version of a file: its program, and what could not be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from levelsmith.generators.blockcode.program import Program
from levelsmith.lint.finding import Violation
from levelsmith.text.source import Source, Span, Word
from levelsmith.text.statements import StatementParser


@dataclass(frozen=True)
class Script:
    source: Source
    program: Program
    errors: Sequence[Violation]
    settings: Sequence[Word]
    """The keywords outside the commands."""
    parser: StatementParser = field(compare=False)
    comments: Sequence[Span] = ()
    is_code: bool = False
    """Whether the file is a map code, and not words."""
    formats: Sequence[str] = ()
    """The formats that a `Format` line could name."""

    @property
    def is_readable(self) -> bool:
        return not any(error.blocks for error in self.errors)

    def where(self, span: Span) -> str:
        """Returns a command's place, for a message. A map code is all one line."""
        position = self.source.position(span.start)
        return f"the command at column {position.column}" if self.is_code else f"line {position.line}"
