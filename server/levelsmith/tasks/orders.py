"""Looks through seeds for the levels that fit a filter. Commands, Python and the preview all come here."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from time import perf_counter

from levelsmith.files import pool
from levelsmith.lint.context import CancelToken
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.filters import Filter, Miss
from levelsmith.tasks.levels import require_readable
from levelsmith.tasks.seeds import require_seeds_and_jobs
from levelsmith.text.phrases import count

# The clock decides only who tries which seeds. Batches are read in order, so the result never depends on it.
_BATCH_SECONDS = 0.1


@dataclass(frozen=True)
class TriedSeeds:
    """The outcome of some seeds in a row."""

    seeds: range
    matches: Sequence[int]
    nearest: Miss | None


@dataclass(frozen=True)
class Order:
    """A request for the levels of some seeds that fit a filter."""

    file: LoadedFile
    """The whole file, of which `level` may select a part."""
    filter: Filter
    seeds: range
    level: str | None = None
    jobs: int | None = None
    """Without a number, a search that takes long enough gets every core."""

    def batches(self, cancel: CancelToken | None = None) -> Generator[TriedSeeds, None, None]:
        """Refuses a bad order at once, and then tries seeds for as long as the caller asks for more."""
        require_seeds_and_jobs(self.seeds, self.jobs)
        file = self.file.selecting(self.level)
        require_readable(file)
        self.filter.require_answerable(file.document, self.seeds[0])
        seeds = self.seeds if file.document.has_dice else self.seeds[:1]
        return self._search(file, seeds, cancel or CancelToken())

    def fill(
        self,
        wanted: int,
        progress: Callable[[int, int], None] = lambda tried, found: None,
        cancel: CancelToken | None = None,
    ) -> "Delivery":
        """Returns the first seeds that fit, as many as are wanted if there are that many."""
        matches: list[int] = []
        nearest, tried = None, 0
        with closing(self.batches(cancel)) as batches:
            for batch in batches:
                matches += batch.matches[: wanted - len(matches)]
                nearest = min(filter(None, (nearest, batch.nearest)), default=None)
                tried += len(batch.seeds)
                progress(tried, len(matches))
                if len(matches) == wanted:
                    return Delivery(matches, self.seeds[: self.seeds.index(matches[-1]) + 1])
        return Delivery(matches, self.seeds[:tried], self._shortfall(len(matches), wanted, tried, nearest))

    def _search(
        self, file: LoadedFile, seeds: range, cancel: CancelToken
    ) -> Generator[TriedSeeds, None, None]:
        size, done, spent = 1, 0, 0.0
        while done < len(seeds):
            start = perf_counter()
            batch = _try_seeds(file, seeds[done : done + size], self.filter, cancel)
            seconds = perf_counter() - start
            yield batch
            done, spent = done + len(batch.seeds), spent + seconds
            size *= 2 if seconds < _BATCH_SECONDS / 2 else 1
            jobs = pool.workers_for(len(seeds) - done, done=done, seconds=spent, jobs=self.jobs)
            if jobs > 1:
                work = partial(_try_seeds, wanted=self.filter, cancel=CancelToken())
                size = max(size, int(_BATCH_SECONDS * len(batch.seeds) / seconds)) if seconds else size
                tasks = (seeds[first : first + size] for first in range(done, len(seeds), size))
                yield from pool.ordered_map(file.for_worker(), work, tasks, jobs, cancel)
                return

    def _shortfall(self, found: int, wanted: int, tried: int, nearest: Miss | None) -> str:
        if not self.file.selecting(self.level).document.has_dice:
            too_few = f"is fewer than the {wanted:,} asked for"
            outcome = f"does not fit: {nearest.reason}" if nearest else too_few
            return f"{self.file.name} has no dice, and its one level {outcome}"
        amount = f"only {found:,} of the {count(wanted, 'level')} asked for" if found else "no level"
        miss = f"; the nearest miss is seed {nearest.seed}, where {nearest.reason}" if nearest else ""
        return f"seeds {self.seeds[0]} to {self.seeds[tried - 1]} give {amount}{miss}"


@dataclass(frozen=True)
class Delivery:
    seeds: Sequence[int]
    tried: range
    shortfall: str | None = None
    """The message, with the nearest miss, if too few levels fit."""


def fill_each(
    order: Order, levels: Sequence[str | None], wanted: int, progress: Callable[[int], None]
) -> list[Delivery]:
    """Fills the same order for each of the levels that a file holds."""
    deliveries, work = [], partial(_fill, order.filter, order.seeds, wanted)
    for delivery in map_levels(order.file, work, levels, order.jobs):
        deliveries.append(delivery)
        progress(len(deliveries))
    return deliveries


def _fill(filter: Filter, seeds: range, wanted: int, file: LoadedFile, level: str | None) -> Delivery:
    return Order(file, filter, seeds, level, jobs=1).fill(wanted)


def _try_seeds(file: LoadedFile, seeds: range, wanted: Filter, cancel: CancelToken) -> TriedSeeds:
    matches, misses = [], []
    for level in file.document.generate_many(seeds):
        cancel.check()
        if miss := wanted.miss(file.document, level):
            misses.append(miss)
        else:
            matches.append(level.seed)
    return TriedSeeds(seeds, matches, min(misses, default=None))
