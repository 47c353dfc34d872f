"""`levelsmith generate`."""

from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.destination import Destination
from levelsmith.cli.order import Search, search_options
from levelsmith.errors import UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.project import levels
from levelsmith.project.exports import EXPORTS, Job
from levelsmith.project.seeds import seed_command
from levelsmith.project.workspace import LoadedFile


@click.command()
@options.file
@options.seed
@click.option("--count", type=click.IntRange(1, MAX_SEED), default=1, metavar="K", help="Make K levels.")
@search_options
@options.output_format(EXPORTS, "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file, or a file a seed into this folder.")
@click.option("--watch", is_flag=True, help="Do it again, and check the file, each time it is saved.")
@options.level
@options.reading
def generate(
    file: str,
    seed: int | None,
    count: int,
    playable: bool,
    where: tuple[str, ...],
    max_seeds: int | None,
    jobs: int | None,
    output_format: str | None,
    output: str | None,
    watch: bool,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Roll the dice and show the level."""
    destination = Destination.chosen(output, output_format, count)
    search = Search(playable, where, max_seeds, jobs)
    command = seed_command(file, level=level, format=format, config=config)
    if seed is not None and seed + count - 1 > MAX_SEED:
        raise _past_the_last_seed(seed, count)

    def make(whole: LoadedFile) -> None:
        nonlocal seed
        destination.check(whole)
        loaded = whole.selecting(level)
        levels.require_readable(loaded)
        first = levels.choose_seed(loaded, seed)
        if first + count - 1 > MAX_SEED:
            raise _past_the_last_seed(first, count)
        if seed is None and loaded.document.has_dice:
            console.note_picked_seed(first)
            seed = first  # While a file is watched, only the edits should change the picture.
        if seeds := search.seeds(whole, level, first, count) if search else range(first, first + count):
            destination.deliver(Job(loaded, command, level), seeds)

    if watch:
        from levelsmith.cli.watch import keep_making

        keep_making(file, format, config, make)
    else:
        make(options.open_file(file, format, config))
    return int(search.fell_short)


def _past_the_last_seed(first: int, count: int) -> UsageError:
    return UsageError(f"--count {count} from seed {first} goes past the last seed, {MAX_SEED:,}")
