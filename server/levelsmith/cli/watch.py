"""Runs `generate --watch`."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import strftime

import click

from levelsmith.cli import console, options, streams
from levelsmith.cli.snippet import snippet
from levelsmith.errors import LevelsmithError, OverwriteError, UsageError, describe_crash
from levelsmith.formats import table
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.project.watcher import Watcher
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks import linter
from levelsmith.tasks.levels import BlockedError
from levelsmith.text.phrases import count, listing

_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}


def keep_making(
    name: str, format: str | None, config: Path | None, make: Callable[[LoadedFile], None]
) -> None:
    """Runs until Ctrl-C. What one save breaks the next may mend, so an error does not end the watch."""
    if not os.path.lexists(name):
        raise UsageError(f"--watch needs a file on this computer, and there is none named {name}")
    if format:
        table.named(format)  # No save can mend a wrong name.
    watcher = Watcher(Path(name), config)
    for _ in watcher.saves():
        click.clear()
        watcher.neighbours, outcome = None, "no level"
        try:
            file = options.open_file(name, format, config)
            watcher.neighbours = file.folder
            outcome = _make_and_check(file, make)
        except OverwriteError:
            raise  # It is the command line that is wrong, so no save will mend it.
        except (LevelsmithError, OSError) as error:
            console.complain(str(error))
        except Exception as error:
            console.complain(describe_crash(error))
        if streams.is_unread():
            return
        console.note(f"[{strftime('%H:%M:%S')}] {name}: {outcome}. Watching for changes; Ctrl-C stops.")


def _make_and_check(file: LoadedFile, make: Callable[[LoadedFile], None]) -> str:
    try:
        make(file)
    except BlockedError as error:
        return f"no level until you mend {_show(error.file, error.violations)}"
    return _show(file, [] if streams.is_unread() else linter.check(file)) or "no problems"


def _show(file: LoadedFile, violations: list[Violation]) -> str:
    """Prints the findings, and gives their numbers in words."""
    console.show((line for each in violations for line in snippet(file, each)), sys.stderr)
    found = Counter(each.severity for each in violations)
    return listing([count(found[severity], noun) for severity, noun in _NOUNS.items() if found[severity]])
