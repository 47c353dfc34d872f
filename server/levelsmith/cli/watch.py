"""Runs `generate --watch`."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import strftime

import click

from levelsmith.cli import console, options, streams
from levelsmith.cli.snippet import show_on_stderr, tally
from levelsmith.config.settings import absolute, config_candidates
from levelsmith.errors import LevelsmithError, OverwriteError, UsageError, describe_crash
from levelsmith.files.watcher import blocking_wakeups
from levelsmith.formats import table
from levelsmith.lint.finding import Violation
from levelsmith.project.neighbours import Folder, stamp_if_readable
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks import linter
from levelsmith.tasks.levels import BlockedError

_SETTLE_MILLISECONDS = 100
"""Longer than the preview's, since a half-written file could end up in an export."""


def keep_making(
    name: str, format: str | None, config: Path | None, make: Callable[[LoadedFile], None]
) -> None:
    """Runs until Ctrl-C. What one save breaks the next may mend, so an error does not end the watch."""
    if not os.path.lexists(name):
        raise UsageError(f"--watch needs a file on this computer, and there is none named {name}")
    if format:
        table.named(format)  # No save can mend a wrong name.
    paths = [Path(name), *config_candidates(Path(name), config)]
    with closing(blocking_wakeups(absolute(Path(name)).parent, _SETTLE_MILLISECONDS)) as wakeups:
        while True:
            seen = _stamps(paths)
            neighbours, outcome = _run_once(name, format, config, make)
            if streams.is_unread():
                return
            console.note(f"[{strftime('%H:%M:%S')}] {name}: {outcome}. Watching for changes; Ctrl-C stops.")
            for _ in wakeups:
                if _stamps(paths) != seen or (neighbours and neighbours.is_stale({})):
                    break


def _stamps(paths: list[Path]) -> list[object]:
    return [stamp_if_readable(path, {}) for path in paths]


def _run_once(
    name: str, format: str | None, config: Path | None, make: Callable[[LoadedFile], None]
) -> tuple[Folder | None, str]:
    """Returns what the file read of its folder, and the outcome in words."""
    click.clear()
    neighbours = None
    try:
        file = options.open_file(name, format, config)
        neighbours = file.folder
        return neighbours, _make_and_check(file, make)
    except OverwriteError:
        raise  # It is the command line that is wrong, so no save will mend it.
    except (LevelsmithError, OSError) as error:
        console.complain(str(error))
    except Exception as error:
        console.complain(describe_crash(error))
    return neighbours, "no level"


def _make_and_check(file: LoadedFile, make: Callable[[LoadedFile], None]) -> str:
    try:
        make(file)
    except BlockedError as error:
        return f"no level until you mend {_show(error.file, error.violations)}"
    return _show(file, [] if streams.is_unread() else linter.check(file))


def _show(file: LoadedFile, violations: list[Violation]) -> str:
    """Prints the findings, and gives their numbers in words."""
    show_on_stderr(file, violations)
    return tally(Counter(each.severity for each in violations))
