"""Defines `levelsmith generate`."""

from collections.abc import Callable
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.destination import Destination, PictureDestination
from levelsmith.cli.order import SearchFlags, search_options
from levelsmith.cli.progress import show_search
from levelsmith.cli.selection import LevelSelection, selection_options
from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import HasOverview
from levelsmith.limits import MAX_SEED
from levelsmith.play.walls import PAR
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks import levels
from levelsmith.tasks.all_levels import file_stems
from levelsmith.tasks.exports import EXPORTS, ExportJob
from levelsmith.tasks.filters import require_metrics
from levelsmith.tasks.formulas import Formula
from levelsmith.tasks.par import measuring_par
from levelsmith.tasks.ranking import ranked
from levelsmith.tasks.seeds import seed_command
from levelsmith.tasks.templates import template_picture


@click.command()
@options.file
@options.seed
@click.option("--count", type=click.IntRange(1, MAX_SEED), default=1, metavar="K", help="Make K levels.")
@search_options
@click.option(
    "--sort", metavar="METRIC", help="Order the levels by this, the lowest first, and number the files."
)
@options.output_format(EXPORTS, "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file or folder.")
@click.option("--force", is_flag=True, help="Let source and tmj replace existing levels.")
@click.option(
    "--room", metavar="NAME", help='Draw a room template, such as "Sides 2", a set of them, or all.'
)
@click.option("--watch", is_flag=True, help="Do it again, and check the file, each time it is saved.")
@click.option("--overview", is_flag=True, help="Draw all the linked levels of the file's world.")
@options.no_art
@options.states
@selection_options
@options.reading
def generate(
    file: str,
    seed: int | None,
    count: int,
    playable: bool,
    where: tuple[str, ...],
    max_seeds: int | None,
    jobs: int | None,
    sort: str | None,
    output_format: str | None,
    output: str | None,
    force: bool,
    room: str | None,
    watch: bool,
    overview: bool,
    no_art: bool,
    states: int | None,
    level: str | None,
    all_levels: bool,
    format: str | None,
    config: Path | None,
) -> int:
    """Show a level, or write it to a file."""
    search, selection = SearchFlags(playable, where, max_seeds, jobs), LevelSelection(level, all_levels)
    order = None if sort is None else Formula.parse(sort)
    if overview or room is not None:
        flag = "--overview" if overview else "--room"
        if search or order or count > 1 or all_levels or (seed, level) != (None, None) or (overview and room):
            raise UsageError(f"{flag} draws what is written, so it takes no seed, count, level or filter")
        picture = PictureDestination.chosen(flag, output, output_format)

        def draw(loaded: LoadedFile) -> None:
            if room is None:
                picture.deliver(loaded, HasOverview.require(loaded.document, flag).overview())
            else:
                picture.deliver(loaded, template_picture(loaded, room))

        _run(draw, file, format, config, watch)
        return 0
    chosen = Destination.chosen(output, output_format, several=count > 1 or all_levels, force=force)
    if seed is not None and seed + count - 1 > MAX_SEED:
        raise _past_the_last_seed(seed, count)

    def make(loaded: LoadedFile) -> None:
        nonlocal seed
        loaded = loaded.with_art(not no_art).searching(states, progress=show_search)
        destination, names = chosen.suited_to(loaded), selection.readable(loaded)
        rolled = loaded.selecting(level)
        first = levels.choose_seed(rolled, seed)
        if first + count - 1 > MAX_SEED:
            raise _past_the_last_seed(first, count)
        if seed is None and rolled.document.has_dice:
            console.note_picked_seed(first)
            seed = first  # While a file is watched, only the edits should change the picture.
        if order and names:
            document = loaded.selecting(names[0]).document
            require_metrics(order.metrics, document, document.generate(first))
        seeds = search.seeds(loaded, names, first, count)
        loaded = measuring_par(loaded, search.filter, par=order is not None and PAR in order.metrics)
        stems = file_stems(loaded.document.source.stem, names)
        work = [
            ExportJob(name, own_seeds, stem, seed_command(file, level=name, format=format, config=config))
            for name, own_seeds, stem in zip(names, seeds, stems, strict=True)
            if own_seeds
        ]
        if work:
            destination.deliver(loaded, ranked(loaded, work, order, jobs) if order else work, jobs)

    _run(make, file, format, config, watch)
    return int(search.fell_short or selection.skipped > 0)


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
