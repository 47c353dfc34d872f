"""Takes each of the levels that one file holds in turn, on all cores if that pays."""

import re
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TypeVar

from levelsmith.files import pool
from levelsmith.kit.capabilities import HoldsLevels
from levelsmith.project.workspace import LoadedFile

Task = TypeVar("Task")
Result = TypeVar("Result")

_NOT_FOR_A_NAME = re.compile(r"[^\w-]+")
_LONGEST_NAME = 50
_LEVELS_AHEAD = 64
"""One level may take as long as many others, and must not keep the other workers waiting."""


def level_names(file: LoadedFile) -> Sequence[str | None]:
    """Returns what selects each level. That is None for the only level of a file that could hold more."""
    return HoldsLevels.require(file.document, "--all-levels").level_names or [None]


def file_stems(stem: str, levels: Sequence[str | None]) -> list[str]:
    """Returns a start for the names of each level's files. No two are alike, even in another letter case."""
    stems, taken = [], set()
    for position, level in enumerate(levels, start=1):
        own = stem if level is None else f"{stem}-{_NOT_FOR_A_NAME.sub('_', level)[:_LONGEST_NAME]}"
        while own.casefold() in taken:
            own += f"_{position}"
        taken.add(own.casefold())
        stems.append(own)
    return stems


def map_levels(
    file: LoadedFile,
    work: Callable[[LoadedFile, Task], Result],
    tasks: Sequence[Task],
    jobs: int | None = None,
) -> Generator[Result, None, None]:
    """Yields `work(file, task)` for each task in order. The work, tasks and results must be fit to pickle."""
    in_pool = partial(pool.ordered_map, file.for_worker(), work, ahead=_LEVELS_AHEAD)
    return pool.spread(partial(work, file), in_pool, tasks, jobs)
