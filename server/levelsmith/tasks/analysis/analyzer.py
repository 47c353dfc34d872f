"""Runs a generator over many seeds. The command line, the editor and Python all come here."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from levelsmith.files import pool
from levelsmith.lint.context import CancelToken
from levelsmith.play.effort import STATES_TO_SAMPLE
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.analysis.batch import Survey, survey
from levelsmith.tasks.analysis.result import Analysis, summarise
from levelsmith.tasks.analysis.tally import Tally
from levelsmith.tasks.filters import ANY_LEVEL, Filter
from levelsmith.tasks.levels import require_readable
from levelsmith.tasks.seeds import require_seeds_and_jobs

_BATCH_SEEDS = 250
_BATCH_CELLS = 500_000
_FEWEST_BATCHES = 20
"""The first batch runs alone to show the pace, so it must be a small part of the whole."""
_CELLS_OF_A_MESH = 10_000
"""A grid of this many cells takes about as long to survey as a mesh."""
_MAPPED_SEEDS = 1_000
_MAPPED_CELLS = 4_000_000


@dataclass(frozen=True)
class Study:
    """An analysis, and what a report needs besides."""

    file: LoadedFile
    analysis: Analysis
    tally: Tally


def analyze(
    file: LoadedFile,
    seeds: range,
    *,
    level: str | None = None,
    jobs: int | None = 1,
    count_cells: bool = False,
    every_metric: bool = False,
    states: int | None = None,
    wanted: Filter = ANY_LEVEL,
    progress: Callable[[int], None] = lambda done: None,
    cancel: CancelToken | None = None,
) -> Study:
    """Surveys seeds, on every core if `jobs` is None and that pays. `count_cells` is for a report's maps.

    Without `every_metric`, it leaves out the minor ones that the filter does not name.
    """
    file = file.searching(states, default=STATES_TO_SAMPLE, cancel=cancel)
    require_seeds_and_jobs(seeds, jobs)
    file, tally, cancel = file.selecting(level), Tally(), cancel or CancelToken()
    require_readable(file)
    wanted.require_answerable(file.document, seeds[0])
    surveyed = seeds if file.document.has_dice else seeds[:1]
    minor = {each.name for each in file.document.metrics if each.is_minor}
    left_out = set() if every_metric else minor - wanted.metrics
    with closing(_batches(file, surveyed, jobs, count_cells, wanted, cancel)) as batches:
        for batch in batches:
            cancel.check()
            for name in left_out:
                batch.metrics.pop(name, None)
            tally.add(batch)
            progress(tally.seeds * len(seeds) // len(surveyed))
    return Study(file, summarise(file, seeds, tally, wanted), tally)


def _batches(
    file: LoadedFile,
    seeds: range,
    jobs: int | None,
    count_cells: bool,
    wanted: Filter,
    cancel: CancelToken,
) -> Generator[Survey, None, None]:
    """Yields batches that are cut by sizes alone, so no sum depends on the number of workers."""
    grid = file.document.generate(seeds[0]).grid
    cells = max(len(grid.cells), 1) if grid else _CELLS_OF_A_MESH
    most = min(_BATCH_CELLS // cells, _BATCH_SEEDS, len(seeds) // _FEWEST_BATCHES)
    size = 1 if file.document.effort.par else max(most, 1)
    mapped = seeds[: min(max(_MAPPED_CELLS // cells, 1), _MAPPED_SEEDS) if count_cells else 0]
    worded: set[str] = set()
    work = partial(survey, mapped=mapped, wanted=wanted)

    def here(start: int) -> Survey:
        batch = work(file, seeds[start : start + size], cancel=cancel, worded=worded)
        worded.update(batch.messages)
        return batch

    def in_pool(starts: Sequence[int], workers: int) -> Iterator[Survey]:
        batches = (seeds[start : start + size] for start in starts)
        return pool.ordered_map(
            file.for_worker(), partial(work, cancel=CancelToken()), batches, workers, cancel
        )

    return pool.spread(here, in_pool, range(0, len(seeds), size), jobs)
