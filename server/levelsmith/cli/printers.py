"""Prints what `check` finds. A printer gets the files one by one, and prints as early as it can."""

from collections.abc import Sequence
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
    """Made only for a printer that shows the source."""
    is_text: bool


class Printer:
    shows_source = False

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._reports: list[FileReport] = []

    def add(self, report: FileReport) -> None:
        self._reports.append(report)

    def finish(self) -> None:
        """Writes what had to wait for the last file."""


class Full(Printer):
    shows_source = True

    def add(self, report: FileReport) -> None:
        console.show(report.snippets, self._stream)


class Concise(Printer):
    def add(self, report: FileReport) -> None:
        console.show(map(self._line, report.findings), self._stream)

    @staticmethod
    def _line(found: Finding) -> StyledLine:
        label = f"{found.severity}[{found.rule}]"
        place, _, message = printable(str(found)).partition(label)
        return [Run(place), Run(label, COLORS[Severity(found.severity)], bold=True), Run(message)]


class Json(Printer):
    def finish(self) -> None:
        records = [to_json(asdict(found)) for report in self._reports for found in report.findings]
        console.emit("[\n  " + ",\n  ".join(records) + "\n]\n" if records else "[]\n", self._stream)


class GitHub(Printer):
    def add(self, report: FileReport) -> None:
        from levelsmith.cli.github import annotation

        console.emit("".join(annotation(found, report.is_text) for found in report.findings), self._stream)


class Sarif(Printer):
    def finish(self) -> None:
        from levelsmith.cli.sarif import sarif_log

        findings = [(found, report.is_text) for report in self._reports for found in report.findings]
        console.emit(to_json(sarif_log(findings), indent=2) + "\n", self._stream)


PRINTERS: dict[str, type[Printer]] = {
    "full": Full,
    "concise": Concise,
    "json": Json,
    "github": GitHub,
    "sarif": Sarif,
}
