"""`levelsmith check`."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.printers import PRINTERS, Printer
from levelsmith.errors import ConfigError, LevelsmithError, describe_crash
from levelsmith.formats import table
from levelsmith.limits import MAX_SEED
from levelsmith.lint.rule import Severity
from levelsmith.project import checking, files
from levelsmith.project.discovery import discover_named
from levelsmith.project.workspace import Workspace
from levelsmith.text.wording import count, listing


@dataclass
class _Tally:
    files: int = 0
    findings: Counter[Severity] = field(default_factory=Counter)
    fixed: int = 0
    fixable: int = 0
    failures: int = 0

    def fail(self, error: object) -> None:
        console.complain(str(error))
        self.failures += 1

    def summary(self) -> str:
        nouns = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
        found = [
            count(self.findings[severity], noun)
            for severity, noun in nouns.items()
            if self.findings[severity]
        ]
        text = f"Checked {count(self.files, 'file')}: {listing(found) or 'no problems'}."
        text += f" Fixed {self.fixed:,}." if self.fixed else ""
        return text + (f" --fix can mend {self.fixable:,}." if self.fixable else "")

    def exit_code(self, strict: bool) -> int:
        if self.failures:
            return 2
        return 1 if self.findings[Severity.ERROR] or (strict and self.findings[Severity.WARNING]) else 0


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.output_format(PRINTERS)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Apply the fixes that cannot change a level.")
@click.option("--select", multiple=True, metavar="RULE,...", help="Run only these rules.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Leave out these rules.")
@click.option("--seeds", type=click.IntRange(1, MAX_SEED), metavar="N", help="Sample N seeds, not 200.")
@options.reading
def check(
    paths: tuple[str, ...],
    output_format: str | None,
    strict: bool,
    fix: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    seeds: int | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Report the mistakes in level files, or in all those of a folder."""
    selection = checking.Selection(_rules(select) or None, _rules(ignore), seeds)
    workspace = Workspace(format=format, config=config)
    printer, tally = PRINTERS[output_format or "full"](), _Tally()
    for path in discover_named(paths or ["."], workspace, tally.fail):
        try:
            _check_file(workspace, path, selection, fix, printer, tally)
        except (ConfigError, BrokenPipeError):
            raise
        except LevelsmithError as error:
            tally.fail(error)
        except Exception as error:
            tally.fail(f"{path}: {describe_crash(error)}")
    printer.finish()
    if tally.files:
        console.note(tally.summary())
    elif not tally.failures:
        console.warn(f"found no level file in {listing(paths or ['this folder'])}")
    return tally.exit_code(strict)


def _rules(lists: tuple[str, ...]) -> set[str]:
    return {table.rule_named(name) for names in lists for name in names.split(",") if name.strip()}


def _check_file(
    workspace: Workspace,
    path: str,
    selection: checking.Selection,
    fix: bool,
    printer: Printer,
    tally: _Tally,
) -> None:
    file = workspace.open_named(path)
    if fix:
        file, fixed = checking.fix(file, selection)
        if fixed:
            files.write_source(Path(path), file.document.source)
            tally.fixed += fixed
    violations = checking.check(file, selection)
    printer.add(file, violations)
    tally.files += 1
    tally.findings.update(violation.severity for violation in violations)
    tally.fixable += sum(bool(each.finding.fix and each.finding.fix.safe) for each in violations)
