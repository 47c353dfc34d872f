"""Shows a finding in full: its message, the lines that it is about, and the way out."""

import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from levelsmith.cli import console
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.project.workspace import LoadedFile
from levelsmith.render.styled import Run, StyledLine
from levelsmith.text.characters import printable, width
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span

COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_GUTTER = "blue"
_WIDEST = 100
_LEAD = 30
_MOST_RELATED = 5


class _Mark(NamedTuple):
    span: Span
    underline: str
    color: str
    label: str = ""


def tally(found: Mapping[str, int]) -> str:
    """Puts the number of findings of each severity in words, such as "2 errors and 1 note"."""
    counts = [count(found[severity], noun) for severity, noun in _NOUNS.items() if found.get(severity)]
    return listing(counts) or "no problems"


def show_on_stderr(file: LoadedFile, violations: Iterable[Violation]) -> None:
    console.show((line for each in violations for line in snippet(file, each)), sys.stderr)


def snippet(file: LoadedFile, violation: Violation) -> Iterator[StyledLine]:
    found, color = violation.finding, COLORS[violation.severity]
    sources = file.document.sources
    marks = [_Mark(found.span, "^", color)]
    marks += (_Mark(other.span, "-", _GUTTER, other.message) for other in found.related[:_MOST_RELATED])
    margin = max(len(str(sources[mark.span.source].position(mark.span.start).line)) for mark in marks)

    yield [
        Run(f"{violation.severity}[{violation.rule.name}]", color, bold=True),
        Run(f": {printable(found.message)}", bold=True),
    ]
    for source in dict.fromkeys(mark.span.source for mark in marks):
        here = [mark for mark in marks if mark.span.source == source]
        arrow = "-->" if source == found.span.source else ":::"
        yield [Run(f"{'':{margin}}{arrow} ", _GUTTER, bold=True), Run(_place(file, here[0].span))]
        yield [_gutter("", margin)]
        yield from _excerpts(file, sorted(here), margin)
    for kind, text in _footnotes(file, violation):
        yield [
            Run(f"{'':{margin}} = ", _GUTTER, bold=True),
            Run(kind, bold=True),
            Run(f": {printable(text)}"),
        ]
    yield []


def _place(file: LoadedFile, span: Span) -> str:
    source = file.document.sources[span.source]
    at, cell = source.position(span.start), source.cell(span.start)
    place = f"{file.name_of(span.source)}:{at.line}:{at.column}"
    return printable(f"{place} ({cell})" if cell else place)


def _gutter(line: int | str, margin: int) -> Run:
    return Run(f"{line:>{margin}} | ", _GUTTER, bold=True)


def _excerpts(file: LoadedFile, marks: list[_Mark], margin: int) -> Iterator[StyledLine]:
    shown = None
    for mark in marks:
        source = file.document.sources[mark.span.source]
        line = source.position(mark.span.start).line
        before, marked, after = _window(*source.excerpt(mark.span))
        if shown and line > shown[0] + 1:
            yield [Run("...", _GUTTER, bold=True)]
        if shown != (line, before + marked + after):
            shown = line, before + marked + after
            yield [_gutter(line, margin), Run(shown[1])]
        underline = f"{mark.underline * max(width(marked), 1)} {printable(mark.label)}".rstrip()
        yield [_gutter("", margin), Run(" " * width(before)), Run(underline, mark.color, bold=True)]


def _window(before: str, marked: str, after: str) -> tuple[str, str, str]:
    """Returns the part of a long line that is around the mark: a map code is all one line."""
    if len(before) + len(marked) + len(after) > _WIDEST:
        before = before if len(before) <= _LEAD + 3 else "..." + before[-_LEAD:]
        room = _WIDEST - len(before)
        if len(marked) + len(after) > room:
            marked, after = marked[:room], after[: max(room - len(marked), 0)] + "..."
    return _visible(before), _visible(marked), _visible(after)


def _visible(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _footnotes(file: LoadedFile, violation: Violation) -> Iterator[tuple[str, str]]:
    found = violation.finding
    if len(found.related) > _MOST_RELATED:
        yield "note", f"{len(found.related) - _MOST_RELATED:,} more related places are not shown"
    yield from found.footnotes
    if found.fix and found.fix.safe:
        yield "fix", f"{found.fix.title} (--fix does this)"
    if found.seed is not None:
        yield "see", f"levelsmith generate {shlex.quote(file.name)} --seed {found.seed}"
