"""`levelsmith generate`."""

from collections.abc import Callable
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.destination import Destination
from levelsmith.cli.order import Search, search_options
from levelsmith.cli.picture import PictureDestination
from levelsmith.errors import UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.project import levels
from levelsmith.project.exports import EXPORTS, Job
from levelsmith.project.seeds import seed_command
from levelsmith.project.templates import template_picture
from levelsmith.project.workspace import LoadedFile


@click.command()
@options.file
@options.seed
@click.option("--count", type=click.IntRange(1, MAX_SEED), default=1, metavar="K", help="Make K levels.")
@search_options
@options.output_format(EXPORTS, "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file, or a file a seed into this folder.")
@click.option("--force", is_flag=True, help="Let source and tmj replace the levels that are there.")
@click.option(
    "--room", metavar="NAME", help='Draw a room template, such as "Sides 2", a set of them, or all.'
)
@click.option("--watch", is_flag=True, help="Do it again, and check the file, each time it is saved.")
@click.option("--overview", is_flag=True, help="Draw all the linked levels of the file's world.")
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
    force: bool,
    room: str | None,
    watch: bool,
    overview: bool,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Roll the dice and show the level."""
    search = Search(playable, where, max_seeds, jobs)
    if overview:
        if search or count > 1 or seed is not None or level is not None or room is not None:
            raise UsageError("--overview draws a whole world, so it takes no seed, count, level or filter")
        world = PictureDestination.chosen("--overview", output, output_format)
        _run(lambda loaded: world.deliver(loaded, loaded.document.overview()), file, format, config, watch)
        return 0
    if room is not None:
        if search or count > 1 or seed is not None or level is not None:
            raise UsageError(
                "--room draws a template as it is written, so it takes no seed, count, level or filter"
            )
        picture = PictureDestination.chosen("--room", output, output_format)
        _run(
            lambda loaded: picture.deliver(loaded, template_picture(loaded, room)),
            file,
            format,
            config,
            watch,
        )
        return 0
    chosen = Destination.chosen(output, output_format, count, force)
    command = seed_command(file, level=level, format=format, config=config)
    if seed is not None and seed + count - 1 > MAX_SEED:
        raise _past_the_last_seed(seed, count)

    def make(whole: LoadedFile) -> None:
        nonlocal seed
        loaded = whole.selecting(level)
        destination = chosen.suited_to(loaded)
        destination.check(whole)
        levels.require_readable(loaded)
        first = levels.choose_seed(loaded, seed)
        if first + count - 1 > MAX_SEED:
            raise _past_the_last_seed(first, count)
        if seed is None and loaded.document.has_dice:
            console.note_picked_seed(first)
            seed = first  # While a file is watched, only the edits should change the picture.
        if seeds := search.seeds(whole, level, first, count) if search else range(first, first + count):
            destination.deliver(Job(loaded, command, level), seeds)

    _run(make, file, format, config, watch)
    return int(search.fell_short)


def _run(
    make: Callable[[LoadedFile], None], file: str, format: str | None, config: Path | None, watch: bool
) -> None:
    if watch:
        from levelsmith.cli.watch import keep_making

        keep_making(file, format, config, make)
    else:
        make(options.open_file(file, format, config))


def _past_the_last_seed(first: int, count: int) -> UsageError:
    return UsageError(f"--count {count} from seed {first} goes past the last seed, {MAX_SEED:,}")
