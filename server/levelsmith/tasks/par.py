"""Searches for the walls that make a route longest. Commands, Python and the preview all come here."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from levelsmith.errors import UsageError
from levelsmith.files import pool
from levelsmith.generators.level import Level
from levelsmith.kit.capabilities import BuildsWalls
from levelsmith.kit.interface import Document
from levelsmith.lint.context import CancelToken
from levelsmith.play.route import Route
from levelsmith.play.walls import EFFORT_TO_ANALYZE, EFFORT_TO_ROUTE, PAR, Walls, WallSearch, require_effort
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.filters import Filter
from levelsmith.tasks.seeds import ANALYZED_SEEDS, ANALYZED_SEEDS_WITH_PAR, require_jobs


def best_walls(
    document: Document[Any],
    level: Level,
    *,
    effort: int = EFFORT_TO_ROUTE,
    jobs: int | None = None,
    progress: Callable[[int, Walls], None] = lambda done, best: None,
    cancel: CancelToken | None = None,
) -> Walls:
    """Returns the best walls found, on every core if `jobs` is None and that pays.

    After each of the `effort` attempts, `progress` is told how many are done and the best found so far.
    """
    require_effort(effort)
    require_jobs(jobs)
    search = BuildsWalls.require(document, "--best-walls").wall_search(level)
    with closing(_attempts(search, effort, jobs, cancel or CancelToken())) as attempts:
        best = next(attempts)
        progress(1, best)
        for done, walls in enumerate(attempts, start=2):
            best = walls if walls.score > best.score else best
            progress(done, best)
    return best


def measuring_par(
    file: LoadedFile, wanted: Filter, *, par: bool = False, effort: int | None = None
) -> LoadedFile:
    """Turns the metric on if it is asked for, or if a filter names it."""
    if par:
        BuildsWalls.require(file.document, "--par")
    if effort is not None:
        require_effort(effort)
    if isinstance(file.document, BuildsWalls) and (par or PAR in wanted.metrics):
        return file.with_par(effort or EFFORT_TO_ANALYZE)
    if effort is not None:
        raise UsageError("--effort is that of the search for walls; give --par too")
    return file


def seeds_to_analyze(file: LoadedFile) -> int:
    """Returns how many seeds an analysis takes unless it is told."""
    return ANALYZED_SEEDS_WITH_PAR if file.document.effort.par else ANALYZED_SEEDS


def naming_walls(route: Route, walls: Walls, effort: int) -> Route:
    """Adds to a route's details the walls that it goes round, and the effort that found them."""
    return replace(route, details={**route.details, "walls": walls.solution, "effort": effort})


def _attempts(
    search: WallSearch, effort: int, jobs: int | None, cancel: CancelToken
) -> Generator[Walls, None, None]:
    in_pool = partial(pool.ordered_map, CancelToken, partial(_attempt, search), cancel=cancel)
    return pool.spread(partial(_attempt, search, cancel), in_pool, range(effort), jobs)


def _attempt(search: WallSearch, cancel: CancelToken, number: int) -> Walls:
    return search.attempt(number, cancel)
