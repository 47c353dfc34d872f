"""Gives findings files, lines and columns in place of spans, as scripts and Python callers get them."""

from dataclasses import dataclass

from levelsmith.lint.finding import Violation
from levelsmith.project.workspace import LoadedFile
from levelsmith.text.source import Position, Span


@dataclass(frozen=True)
class RelatedPlace:
    file: str
    start: Position
    end: Position
    cell: str | None
    message: str


@dataclass(frozen=True)
class TextEdit:
    file: str
    start: Position
    end: Position
    text: str


@dataclass(frozen=True)
class SuggestedFix:
    title: str
    safe: bool
    edits: list[TextEdit]


@dataclass(frozen=True)
class Finding:
    """One thing that `check` found. Its fields are the keys of the JSON."""

    file: str
    format: str
    rule: str
    severity: str
    message: str
    start: Position
    end: Position
    cell: str | None
    related: list[RelatedPlace]
    fix: SuggestedFix | None
    chance: float | None
    seed: int | None
    note: str | None
    help: str | None

    def __str__(self) -> str:
        place = f"{self.file}:{self.start.line}:{self.start.column}"
        return f"{place}: {self.severity}[{self.rule}]: {self.cell + ': ' if self.cell else ''}{self.message}"


def locate(file: LoadedFile, violation: Violation) -> Finding:
    def place(span: Span) -> tuple[str, Position, Position]:
        source = file.document.sources[span.source]
        return file.name_of(span.source), source.position(span.start), source.end_position(span)

    def cell(span: Span) -> str | None:
        return file.document.sources[span.source].cell(span.start)

    found = violation.finding
    name, start, end = place(found.span)
    fix = found.fix
    return Finding(
        file=name,
        format=file.document.format,
        rule=violation.rule.name,
        severity=violation.severity.value,
        message=found.message,
        start=start,
        end=end,
        cell=cell(found.span),
        related=[
            RelatedPlace(*place(other.span), cell(other.span), other.message) for other in found.related
        ],
        fix=SuggestedFix(fix.title, fix.safe, [TextEdit(*place(e.span), e.text) for e in fix.edits])
        if fix
        else None,
        chance=found.chance,
        seed=found.seed,
        note=found.note,
        help=found.help,
    )
