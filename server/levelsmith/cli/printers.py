"""Prints what `check` finds. A printer gets the files one by one, and prints as early as it can."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import TextIO

from levelsmith.cli import console
from levelsmith.cli.snippet import COLORS
from levelsmith.lint.rule import Severity
from levelsmith.render.styled import Run, StyledLine
from levelsmith.tasks.findings import Finding
from levelsmith.text.characters import printable
from levelsmith.text.logs import to_json


@dataclass(frozen=True)
class FileReport:
    findings: Sequence[Finding]
    snippets: Sequence[StyledLine]
    """Made only for the printer `full`."""
    is_text: bool


def _full(reports: Iterable[FileReport], stream: TextIO) -> None:
    for report in reports:
        console.show(report.snippets, stream)


def _concise(reports: Iterable[FileReport], stream: TextIO) -> None:
    for report in reports:
        console.show(map(_line, report.findings), stream)


def _line(found: Finding) -> StyledLine:
    label = f"{found.severity}[{found.rule}]"
    place, _, message = printable(str(found)).partition(label)
    return [Run(place), Run(label, COLORS[Severity(found.severity)], bold=True), Run(message)]


def _json(reports: Iterable[FileReport], stream: TextIO) -> None:
    records = [to_json(asdict(found)) for report in reports for found in report.findings]
    console.emit("[\n  " + ",\n  ".join(records) + "\n]\n" if records else "[]\n", stream)


def _github(reports: Iterable[FileReport], stream: TextIO) -> None:
    from levelsmith.cli.github import annotation

    for report in reports:
        console.emit("".join(annotation(found, report.is_text) for found in report.findings), stream)


def _sarif(reports: Iterable[FileReport], stream: TextIO) -> None:
    from levelsmith.cli.sarif import sarif_log

    findings = [(found, report.is_text) for report in reports for found in report.findings]
    console.emit(to_json(sarif_log(findings), indent=2) + "\n", stream)


PRINTERS = {"full": _full, "concise": _concise, "json": _json, "github": _github, "sarif": _sarif}
