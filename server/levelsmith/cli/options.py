"""Defines the options that several commands take."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from levelsmith.formats import table
from levelsmith.limits import MAX_SEED
from levelsmith.play.walls import MOST_EFFORT
from levelsmith.project.workspace import LoadedFile, Workspace

Command = TypeVar("Command", bound=Callable[..., Any])

# Click is not asked whether a path exists: the reader names the cause in the same words for every command.
PATH = click.Path(path_type=Path, readable=False)

file = click.argument("file")
seed = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Use this seed, not a new one."
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Use N processes, not every core."
)
paths = click.argument("paths", nargs=-1, metavar="[PATH]...")
no_art = click.option("--no-art", is_flag=True, help="Draw plain icons, not the game's own art.")
states = click.option(
    "--states",
    type=click.IntRange(1, MAX_SEED),
    metavar="N",
    help="Give up the search for a way to win after N states.",
)
stdin_filename = click.option("--stdin-filename", metavar="NAME", help="The file that the path - stands for.")


def reading(command: Command) -> Command:
    formats = ", ".join(table.format_names())
    config = click.option("--config", type=PATH, help="Use this file, not the nearest levelsmith.toml.")
    format = click.option(
        "--format", metavar="NAME", help=f"Read as this format: {formats}, or one of your own."
    )
    return format(config(command))


def effort(flag: str, default: int) -> Callable[[Command], Command]:
    meaning = f"Let {flag} make N attempts on a map, not {default}."
    return click.option("--effort", type=click.IntRange(1, MOST_EFFORT), metavar="N", help=meaning)


def output_format(choices: Iterable[str], help: str = "") -> Callable[[Command], Command]:
    """Returns the `--output-format` option. The first choice is the default."""
    names = list(choices)
    kind = click.Choice(names, case_sensitive=False)
    return click.option("--output-format", type=kind, help=help or f"By default, {names[0]}.")


def output_path(output: str | None) -> Path | None:
    """Returns the path that `-o` names, or None for standard output."""
    return Path(output) if output and output != "-" else None


def open_file(file: str, format: str | None, config: Path | None) -> LoadedFile:
    return Workspace(format=format, config=config).open_named(file)
