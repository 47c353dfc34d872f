"""Runs a generator over many seeds. The command line, the editor and Python all come here."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from time import perf_counter

from levelsmith.files import pool
from levelsmith.lint.context import CancelToken
from levelsmith.play.effort import STATES_TO_CHECK
from levelsmith.project.recipe import Recipe
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.analysis.batch import Batch, survey
from levelsmith.tasks.analysis.result import Analysis, summarise
from levelsmith.tasks.analysis.tally import Tally
from levelsmith.tasks.filters import ANY_LEVEL, Filter
from levelsmith.tasks.levels import require_readable
from levelsmith.tasks.seeds import require_seeds_and_jobs

_BATCH_SEEDS = 250
_BATCH_CELLS = 500_000
_CELLS_OF_A_MESH = 10_000
"""A grid of this many cells takes about as long to survey as a mesh."""
_MAPPED_SEEDS = 1_000
_MAPPED_CELLS = 4_000_000
_WORTH_A_POOL = 1.5
"""This many seconds of work make up for the time that workers take to start."""


@dataclass(frozen=True)
class Study:
    """A study holds an analysis, and what a report needs besides."""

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
    file = file.searching(states, default=STATES_TO_CHECK, cancel=cancel)
    require_seeds_and_jobs(seeds, jobs)
    recipe = Recipe.of(file, level)
    file, tally, cancel = file.selecting(level), Tally(), cancel or CancelToken()
    require_readable(file)
    wanted.require_answerable(file.document, seeds[0])
    surveyed = seeds if file.document.has_dice else seeds[:1]
    minor = {each.name for each in file.document.metrics if each.is_minor} - wanted.metrics
    with closing(_batches(file, recipe, surveyed, jobs, count_cells, wanted, cancel)) as batches:
        for batch in batches:
            cancel.check()
            for name in () if every_metric else minor:
                batch.metrics.pop(name, None)
            tally.add(batch)
            progress(tally.seeds * len(seeds) // len(surveyed))
    return Study(file, summarise(file, seeds, tally, wanted), tally)


def _batches(
    file: LoadedFile,
    recipe: Recipe,
    seeds: range,
    jobs: int | None,
    count_cells: bool,
    wanted: Filter,
    cancel: CancelToken,
) -> Generator[Batch, None, None]:
    """Yields batches that are cut by the level's size alone, so no sum depends on the number of workers."""
    grid = file.document.generate(seeds[0]).grid
    cells = max(len(grid.cells), 1) if grid else _CELLS_OF_A_MESH
    size = 1 if file.document.effort.par else min(max(_BATCH_CELLS // cells, 1), _BATCH_SEEDS)
    mapped = seeds[: min(max(_MAPPED_CELLS // cells, 1), _MAPPED_SEEDS) if count_cells else 0]
    if jobs is None and file.document.effort.par:
        jobs = pool.cores()
    elif jobs is None:
        trial, start = seeds[: max(size // 10, 1)], perf_counter()
        survey(file.document, trial, range(0), cancel)
        jobs = pool.cores() if (perf_counter() - start) * len(seeds) / len(trial) > _WORTH_A_POOL else 1
    starts = range(0, len(seeds), size)
    batches = (seeds[start : start + size] for start in starts)
    jobs = min(jobs, len(starts))
    if jobs > 1:
        work = partial(survey, mapped=mapped, cancel=CancelToken(), wanted=wanted)
        yield from pool.ordered_map(recipe.load, work, batches, jobs, cancel)
    else:
        yield from (survey(file.document, batch, mapped, cancel, wanted) for batch in batches)
