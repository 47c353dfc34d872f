"""The output formats of `check`. Each gets the files one by one, so that none is kept in memory."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from levelsmith.cli import console
from levelsmith.cli.snippet import COLORS, snippet
from levelsmith.lint.finding import Violation
from levelsmith.project.findings import locate
from levelsmith.project.workspace import LoadedFile
from levelsmith.render.styled import Run, StyledLine
from levelsmith.text.characters import printable


class Printer:
    def add(self, file: LoadedFile, violations: Sequence[Violation]) -> None:
        console.show(line for violation in violations for line in snippet(file, violation))

    def finish(self) -> None:
        """Writes what had to wait for the last file."""


class Concise(Printer):
    def add(self, file: LoadedFile, violations: Sequence[Violation]) -> None:
        console.show(self._line(file, violation) for violation in violations)

    @staticmethod
    def _line(file: LoadedFile, violation: Violation) -> StyledLine:
        found = locate(file, violation)
        label = f"{found.severity}[{found.rule}]"
        place, _, message = printable(str(found)).partition(label)
        return [Run(place), Run(label, COLORS[violation.severity], bold=True), Run(message)]


class Json(Printer):
    def __init__(self) -> None:
        self._records: list[str] = []

    def add(self, file: LoadedFile, violations: Sequence[Violation]) -> None:
        self._records += (json.dumps(asdict(locate(file, violation))) for violation in violations)

    def finish(self) -> None:
        console.emit("[\n  " + ",\n  ".join(self._records) + "\n]\n" if self._records else "[]\n")


PRINTERS: dict[str, type[Printer]] = {"full": Printer, "concise": Concise, "json": Json}
