"""Defines `levelsmith init`."""

import os
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.config.settings import CONFIG_NAME
from levelsmith.errors import FileError, UsageError
from levelsmith.files import disk
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count, listing


@click.command()
@click.argument("folder", type=options.PATH, default=".", metavar="[DIR]")
def init(folder: Path) -> int:
    """Write a first levelsmith.toml for your own game's levels."""
    from levelsmith.tasks.starter.godot import player_script
    from levelsmith.tasks.starter.layer_keys import guess_keys, missing_scenes
    from levelsmith.tasks.starter.movements import suggest_movement
    from levelsmith.tasks.starter.scanner import find_games
    from levelsmith.tasks.starter.tile_kinds import guess_tiles
    from levelsmith.tasks.starter.writer import summary_of, table_of

    target = folder / CONFIG_NAME
    if not disk.is_folder(folder):
        raise FileError(
            f"cannot read {folder}: {'it is not a' if folder.exists() else 'there is no such'} folder"
        )
    if os.path.lexists(target):
        raise UsageError(f"{target} exists already, and init never overwrites; edit it, or move it away")
    games = find_games(folder, lambda error: console.warn(str(error)))
    if not games:
        raise UsageError(
            f"found no grid of tiles in {'this folder' if folder == Path() else folder}, so nothing was "
            "written. It looks for maps of Tiled, LDtk and Godot, and for rows in text, CSV or JSON; "
            "a built-in format needs no configuration"
        )
    tables, script = [], player_script(folder)
    notes: list[str] = []
    for game in games:
        guesses = guess_keys(game) if game.is_layered else guess_tiles(game)
        in_force = {each.key: each.setting for each in guesses if each.is_in_force}
        suggestion = suggest_movement(game, in_force, has_gravity=script is not None)
        tables.append(table_of(game, guesses, suggestion, script))
        legend = f", named by {game.legend.file}" if game.legend else ""
        levels, tiles = (
            count(len(game.maps), "level"),
            count(len(guesses if game.is_layered else game.uses), "tile"),
        )
        notes.append(f"Format {game.name}: {levels}, {tiles}{legend}.")
        notes += *(summary_of(guesses) if game.is_layered else ()), suggestion.reason
        if missing := list(map(quote, missing_scenes(game))):
            console.warn(
                f"some scenes cannot be read, so the table says what they are: {listing(missing, most=6)}"
            )
        if game.ragged:
            console.warn(
                f"the rows differ in length in {count(game.ragged, 'level')}, which `check` will report"
            )
    disk.write_bytes(target, "\n".join(tables).encode())
    for note in notes:
        console.note(note)
    console.note(
        f"Wrote {target}. The kinds of the tiles are guesses: read them, then run `levelsmith check`."
    )
    return 0
