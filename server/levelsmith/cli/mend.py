"""Defines `levelsmith mend`."""

from collections.abc import Sequence
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.kit.mend import Mending
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.render.styled import Run
from levelsmith.tasks import mend as task
from levelsmith.text.characters import printable
from levelsmith.text.logs import to_json
from levelsmith.text.phrases import count, listing

_MOST_CHANGES = 20


@click.command()
@options.file
@click.option("--level", metavar="NAME", help="Mend this one of the file's levels, not the first broken one.")
@click.option(
    "--max-changes",
    type=click.IntRange(1, _MOST_CHANGES),
    default=task.USUAL_CHANGES,
    metavar="N",
    help=f"Make at most N changes, not {task.USUAL_CHANGES}.",
)
@click.option("--write", is_flag=True, help="Apply the first mend to the file.")
@options.output_format(["text", "json"])
@options.states
@options.reading
def mend(
    file: str,
    level: str | None,
    max_changes: int,
    write: bool,
    output_format: str | None,
    states: int | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Find the fewest changes that mend a broken level."""
    whole = options.open_file(file, format, config)
    names: Sequence[str | None] = whole.level_names if level is None and whole.level_names else [level]
    for name in names:
        loaded = whole.selecting(name)
        mending = task.find(loaded, max_changes, states=states)
        if not mending.is_sound:
            break
    if len(names) > 1 and not mending.is_sound:
        console.note(f"The first level that is not sound is {name}. --level takes another.")
    if output_format == "json":
        console.emit(to_json(task.record(mending)) + "\n")
    else:
        _show(loaded, mending)
    if not mending.mends:
        console.note(_why_none(loaded, mending, max_changes))
        return 0 if mending.is_sound else 1
    if not mending.is_fewest:
        console.note("The search met its limit, so fewer changes may do; --states raises the limit.")
    if write:
        written = task.write(loaded, mending.mends[0])
        console.note(f"Wrote mend 1 to {listing(written)}.")
    return 0


def _show(file: LoadedFile, mending: Mending) -> None:
    for number, each in enumerate(mending.mends, start=1):
        heading = [Run(printable(f"Mend {number}: {each.title}"), bold=True)]
        console.show([heading, *terminal.draw(task.picture(file, each)), []])


def _why_none(file: LoadedFile, mending: Mending, most: int) -> str:
    if mending.is_sound:
        return f"{file.name} needs no mend."
    if mending.obstacle:
        return f"Found no mend: {mending.obstacle}."
    if mending.is_fewest:
        return f"There is no mend of at most {count(most, 'change')}; --max-changes allows more."
    return "Found no mend before the search met its limit; --states raises the limit."
