"""Defines the flags that ask for levels to order, and the search that `generate` runs for them."""

from collections.abc import Sequence

import click

from levelsmith.cli import console
from levelsmith.cli.options import Command, jobs
from levelsmith.cli.progress import progress_bar
from levelsmith.errors import UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.filters import Filter
from levelsmith.tasks.seeds import SEARCHED_SEEDS
from levelsmith.text.phrases import count


def filter_options(command: Command) -> Command:
    playable = click.option(
        "--playable", is_flag=True, help="Take only levels that are playable and have no problem."
    )
    where = click.option(
        "--where",
        multiple=True,
        metavar='"METRIC OP NUMBER"',
        help='Take only levels that meet this, such as "route_length >= 40". It may be repeated.',
    )
    return playable(where(command))


def search_options(command: Command) -> Command:
    max_seeds = click.option(
        "--max-seeds",
        type=click.IntRange(1, MAX_SEED + 1),
        metavar="N",
        help=f"Give up looking for levels that fit after N seeds, not {SEARCHED_SEEDS:,}.",
    )
    return filter_options(max_seeds(jobs(command)))


class SearchFlags:
    """What the flags of `search_options` ask for. It is false if they ask for nothing."""

    def __init__(self, playable: bool, where: Sequence[str], max_seeds: int | None, jobs: int | None) -> None:
        self.filter = Filter.parse(where, playable=playable)
        self._max_seeds = max_seeds or SEARCHED_SEEDS
        self._jobs = jobs
        self.fell_short = False
        if max_seeds and not self.filter:
            raise UsageError("--max-seeds limits the search of --playable or --where; give one of them too")

    def __bool__(self) -> bool:
        return bool(self.filter)

    def seeds(
        self, file: LoadedFile, levels: Sequence[str | None], first: int, wanted: int
    ) -> list[Sequence[int]]:
        """Returns the first seeds that fit for each level, and says on standard error how the search went."""
        if not self:
            has_dice = [wanted == 1 or file.selecting(level).document.has_dice for level in levels]
            if not all(has_dice):
                what = "it has one level" if len(levels) == 1 else "each level is made once"
                if any(has_dice):
                    console.note(f"Some levels of {file.name} have no dice, and are made once.")
                else:
                    console.note(
                        f"{file.name} has no dice, so {what}. `levelsmith learn` makes more like it."
                    )
            return [range(first, first + (wanted if each else 1)) for each in has_dice]
        from levelsmith.tasks.orders import Order, fill_each

        seeds = range(first, min(first + self._max_seeds, MAX_SEED + 1))
        if len(levels) != 1:
            with progress_bar(len(levels), "levels") as progress:
                deliveries = fill_each(
                    Order(file, self.filter, seeds, jobs=self._jobs), levels, wanted, progress
                )
            # Among many levels the filter chooses, so one that does not fit is no failure.
            fitting = sum(bool(each.seeds) for each in deliveries)
            self.fell_short = not fitting
            console.note(f"{fitting:,} of {count(len(levels), 'level')} fit.")
            return [each.seeds for each in deliveries]
        with progress_bar(len(seeds), "seeds") as progress:
            delivery = Order(file, self.filter, seeds, levels[0], self._jobs).fill(
                wanted, lambda tried, found: progress(tried, f"{found:,} of {count(wanted, 'level')} found")
            )
        self.fell_short = delivery.shortfall is not None
        if delivery.shortfall:
            console.complain(delivery.shortfall)
        else:
            console.note(f"Found {count(wanted, 'level')} in {count(len(delivery.tried), 'seed')}.")
        return [delivery.seeds]
