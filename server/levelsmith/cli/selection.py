"""`--level` and `--all-levels` pick which of a file's levels a command takes."""

from collections.abc import Callable, Sequence

import click

from levelsmith.cli import console
from levelsmith.cli.options import Command
from levelsmith.cli.snippet import show_on_stderr
from levelsmith.errors import UsageError
from levelsmith.lint.rule import Rule
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks import levels
from levelsmith.tasks.all_levels import level_names
from levelsmith.tasks.levels import BlockedError
from levelsmith.text.phrases import count
from levelsmith.text.source import Span


def selection_options(command: Command) -> Command:
    level = click.option(
        "--level", metavar="NAME", help="Take this one of the file's levels: its number, title or tab."
    )
    every = click.option("--all-levels", is_flag=True, help="Take each of the file's levels in turn.")
    return level(every(command))


class LevelSelection:
    def __init__(self, level: str | None, all_levels: bool) -> None:
        if all_levels and level is not None:
            raise UsageError("give either --level or --all-levels")
        self._level = level
        self.is_all = all_levels
        self.skipped = 0
        """How many levels were left out because they cannot be read."""

    def readable(
        self, file: LoadedFile, require: Callable[[LoadedFile], None] = levels.require_readable
    ) -> Sequence[str | None]:
        """Returns what selects each level. Of several, a broken one prints its errors and stops no other."""
        names = level_names(file) if self.is_all else [self._level]
        if len(names) == 1:
            require(file.selecting(names[0]))
            return names
        sound = []
        shown: set[tuple[Rule, Span]] = set()
        for name in names:
            try:
                require(file.selecting(name))
                sound.append(name)
            except BlockedError as error:
                # One mistake in what the levels share blocks them all, and is shown once.
                new = [each for each in error.violations if (each.rule, each.finding.span) not in shown]
                shown.update((each.rule, each.finding.span) for each in new)
                show_on_stderr(error.file, new)
        self.skipped = len(names) - len(sound)
        if self.skipped:
            console.note(f"Errors block {self.skipped:,} of the {count(len(names), 'level')} in {file.name}.")
        return sound
