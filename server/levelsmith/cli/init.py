"""Defines `levelsmith init`."""

import os
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.errors import FileError, UsageError
from levelsmith.project import files
from levelsmith.project.config import CONFIG_NAME
from levelsmith.text.phrases import count


@click.command()
@click.argument("folder", type=options.PATH, default=".", metavar="[DIR]")
def init(folder: Path) -> int:
    """Write a first levelsmith.toml for your own grids."""
    from levelsmith.project.starter.scanner import find_games
    from levelsmith.project.starter.writer import starter_config

    target = folder / CONFIG_NAME
    if not files.is_folder(folder):
        raise FileError(
            f"cannot read {folder}: {'it is not a' if folder.exists() else 'there is no such'} folder"
        )
    if os.path.lexists(target):
        raise UsageError(f"{target} exists already, and init never overwrites; edit it, or move it away")
    games = find_games(folder, lambda error: console.warn(str(error)))
    if not games:
        raise UsageError(
            f"found no grid of characters in {'this folder' if folder == Path() else folder}, so nothing was "
            "written. Save a level there, a row on each line; a built-in format needs no configuration"
        )
    files.write_bytes(target, starter_config(games).encode())
    for game in games:
        legend = f", named by {game.legend.file}" if game.legend else ""
        levels, tiles = count(len(game.drafts), "level"), count(len(game.uses), "tile")
        console.note(f"Format {game.name}: {levels}, {tiles}{legend}.")
        if ragged := sum(draft.evenness(game.blanks) < 1 for draft in game.drafts):
            console.warn(f"the rows differ in length in {count(ragged, 'level')}, which `check` will report")
    console.note(
        f"Wrote {target}. The kinds of the tiles are guesses: read them, then run `levelsmith check`."
    )
    return 0
