"""One file as it was read: its program, and what could not be read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from levelsmith.formats.pathery.program import Header, Program, Word
from levelsmith.formats.pathery.syntax.code import read_code
from levelsmith.formats.pathery.syntax.reader import FaultError, Reader
from levelsmith.formats.pathery.syntax.words import read_words
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import StatementParser


@dataclass(frozen=True)
class Reading:
    source: Source
    is_code: bool
    program: Program
    faults: Sequence[Violation]
    settings: Sequence[Word]
    parser: StatementParser = field(compare=False)

    def faults_of(self, rule: Rule) -> Iterator[Finding]:
        return (fault.finding for fault in self.faults if fault.rule is rule)

    def where(self, span: Span) -> str:
        """A command's place, for a message. A map code is all one line."""
        position = self.source.position(span.start)
        return f"the command at column {position.column}" if self.is_code else f"line {position.line}"


def read(source: Source, *, is_code: bool) -> Reading:
    reader = Reader(source)
    read_program: Callable[[Reader], Program] = read_code if is_code else read_words
    try:
        program = read_program(reader)
    except FaultError as fault:
        program = Program(Header(), None, ())
        reader.faults.append(fault.violation)
    return Reading(source, is_code, program, reader.faults, reader.settings, reader.parser)
