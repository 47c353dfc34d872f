"""Defines `levelsmith check`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.batch import FileBatch
from levelsmith.cli.printers import PRINTERS, FileReport
from levelsmith.cli.progress import show_levels, show_search
from levelsmith.cli.rewriter import RewriteTo, deliver, print_delivery
from levelsmith.cli.snippet import snippet, tally
from levelsmith.config.rule_names import rule_named
from levelsmith.kit.interface import Unjudged
from levelsmith.limits import MAX_SEED
from levelsmith.project.workspace import LoadedFile, Workspace, config_as_file
from levelsmith.tasks import linter
from levelsmith.tasks.findings import locate
from levelsmith.text.phrases import count


@dataclass(frozen=True)
class _Checked:
    report: FileReport
    config: Path | None
    unjudged: Counter[Unjudged]
    fixed: int = 0
    delivery: bytes = b""


class _Totals:
    def __init__(self) -> None:
        self.found: Counter[str] = Counter()
        self._unjudged: Counter[Unjudged] = Counter()
        self._fixed = self._fixable = 0

    def add(self, checked: _Checked) -> None:
        self.found.update(finding.severity for finding in checked.report.findings)
        self._unjudged += checked.unjudged
        self._fixed += checked.fixed
        self._fixable += sum(bool(finding.fix and finding.fix.safe) for finding in checked.report.findings)

    def summary(self, batch: FileBatch) -> str:
        text = f"Checked {count(batch.files, 'file')}: {tally(self.found)}."
        if levels := self._unjudged.total():
            verb, reasons = "was" if levels == 1 else "were", "; ".join(sorted(self._unjudged))
            text += f" {count(levels, 'level')} {verb} read but not judged ({reasons})."
        if batch.failures:
            text += f" {batch.failures:,} more could not be checked."
        if self._fixed:
            text += f" Fixed {self._fixed:,}."
        if self._fixable:
            text += f" --fix can mend {self._fixable:,}."
        return text


@click.command()
@options.paths
@options.output_format(PRINTERS)
@click.option("--strict", is_flag=True, help="Fail on warnings too, and if no level is found.")
@click.option("--fix", is_flag=True, help="Apply the fixes that cannot change a level.")
@click.option("--diff", is_flag=True, help="Only show what --fix would change.")
@click.option("--select", multiple=True, metavar="RULE,...", help="Run only these rules.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Leave out these rules.")
@click.option("--seeds", type=click.IntRange(1, MAX_SEED), metavar="N", help="Try N seeds, not 200.")
@options.states
@options.stdin_filename
@options.reading
def check(
    paths: tuple[str, ...],
    output_format: str | None,
    strict: bool,
    fix: bool,
    diff: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    seeds: int | None,
    states: int | None,
    stdin_filename: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Report the mistakes in level files or folders."""
    selection = linter.Selection(
        _rules(select) or None, _rules(ignore), seeds, states, show_search, jobs=None, levels_done=show_levels
    )
    batch = FileBatch(paths, format, config, stdin_filename)
    if diff:
        return _show_fixes(batch, selection, strict)
    destination = RewriteTo.STDOUT if batch.reads_stdin else RewriteTo.FILE
    form, totals = output_format or "full", _Totals()
    work = partial(_check, selection, destination if fix else None, form == "full")

    def reports() -> Iterator[FileReport]:
        for checked in _with_configs(batch, work):
            print_delivery(checked.delivery, destination)
            totals.add(checked)
            yield checked.report

    PRINTERS[form](reports(), sys.stderr if fix and batch.reads_stdin else sys.stdout)
    if batch.files:
        console.note(totals.summary(batch))
    if batch.failures:
        return 2
    fails_strict = bool(totals.found["warning"]) or batch.lacks_levels
    return int(bool(totals.found["error"]) or (strict and fails_strict))


def _rules(lists: tuple[str, ...]) -> set[str]:
    return {rule_named(name) for names in lists for name in names.split(",") if name.strip()}


def _with_configs(batch: FileBatch, work: Callable[[LoadedFile], _Checked]) -> Iterator[_Checked]:
    """Checks the levels, and then each configuration that applies to one of them."""
    configs: dict[Path | None, None] = {}
    for checked in batch.run(work):
        configs[checked.config] = None
        yield checked
    if not batch.reads_stdin:
        for path in filter(None, configs):
            yield work(config_as_file(Workspace().read_config(path)))


def _check(
    selection: linter.Selection, fix_to: RewriteTo | None, shows_source: bool, file: LoadedFile
) -> _Checked:
    fixed, delivery = 0, b""
    if fix_to:
        mended, fixed = linter.fix(file, selection)
        file, delivery = mended, deliver(file, mended, fix_to)
    violations = [] if fix_to is RewriteTo.DIFF else linter.check(file, selection)
    lines = [line for each in violations for line in snippet(file, each)] if shows_source else []
    report = FileReport(
        [locate(file, each) for each in violations], lines, is_text=not file.document.source.data
    )
    return _Checked(report, file.config.file, Counter(file.document.unjudged()), fixed, delivery)


def _show_fixes(batch: FileBatch, selection: linter.Selection, strict: bool) -> int:
    fixes = 0
    for checked in _with_configs(batch, partial(_check, selection, RewriteTo.DIFF, False)):
        print_delivery(checked.delivery, RewriteTo.DIFF)
        fixes += checked.fixed
    if batch.files:
        console.note(f"--fix would mend {count(fixes, 'finding')}.")
    return 2 if batch.failures else int(fixes > 0 or (strict and batch.lacks_levels))
