"""Names seeds, and looks through them on an editor's behalf, giving up before the user does."""

import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import monotonic

from levelsmith.errors import UsageError
from levelsmith.generators.level import Level
from levelsmith.limits import MAX_SEED
from levelsmith.lint.context import DEFAULT_SEEDS, CancelToken
from levelsmith.play.effort import STATES_TO_SAMPLE
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.levels import require_readable
from levelsmith.text.phrases import count, percentage

ANALYZED_SEEDS = 10_000
ANALYZED_SEEDS_WITH_PAR = 100
SEARCHED_SEEDS = 100_000
_SAMPLE_SECONDS = 2
_SEARCH_SECONDS = 5
_MOST_SEARCHED = 20_000


@dataclass(frozen=True)
class Playability:
    summary: str
    first_failure: int | None


def require_seeds_and_jobs(seeds: object, jobs: object) -> None:
    if not isinstance(seeds, range) or not seeds or seeds.step != 1:
        raise UsageError("seeds must be a range of one or more seeds in a row, such as range(1000)")
    if seeds[0] < 0 or seeds[-1] > MAX_SEED:
        raise UsageError(f"seeds {seeds[0]:,} to {seeds[-1]:,} do not all lie between 0 and {MAX_SEED:,}")
    require_jobs(jobs)


def require_jobs(jobs: object) -> None:
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise UsageError("jobs must be a whole number, 1 or more")


def seed_command(file: str, **options: object) -> str:
    """Returns the command that makes a level, but for the seed at its end. An option of None is left out."""
    given = (
        word for name, value in options.items() if value is not None for word in (f"--{name}", str(value))
    )
    words = ["levelsmith", "generate", f"./{file}" if file[:1] == "-" else file, *given, "--seed"]
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)


def playability(file: LoadedFile, cancel: CancelToken) -> Playability | None:
    """Returns the playable share of the seeds that `check` samples, or None where there is no such share."""
    if not file.document.has_dice or file.document.blocked:
        return None
    searching = file.searching(default=STATES_TO_SAMPLE, cancel=cancel)
    seeds: dict[bool | None, list[int]] = {True: [], False: [], None: []}
    merits: Counter[str] = Counter()
    for level in _levels(
        searching, range(file.config.settings.check.seeds or DEFAULT_SEEDS), _SAMPLE_SECONDS, cancel
    ):
        if not level.is_judged:
            return None
        seeds[level.playable].append(level.seed)
        merits.update(level.merits)
    size = sum(map(len, seeds.values()))
    shares = [f"{percentage(len(seeds[True]) / size)} of {count(size, 'seed')} playable"]
    if seeds[None]:
        shares.append(f"{percentage(len(seeds[None]) / size)} undecided")
    shares += (f"{percentage(number / size)} {words}" for words, number in merits.items())
    return Playability(", ".join(shares), min(seeds[False], default=None))


def find_seed(file: LoadedFile, first: int, accepts: Callable[[Level], bool], cancel: CancelToken) -> int:
    """Returns the first seed from `first` on whose level is accepted."""
    require_readable(file)
    most = _MOST_SEARCHED if file.document.has_dice else 1
    last, file = first, file.searching(default=STATES_TO_SAMPLE, cancel=cancel)
    for level in _levels(file, range(first, min(first + most, MAX_SEED + 1)), _SEARCH_SECONDS, cancel):
        if accepts(level):
            return level.seed
        last = level.seed
    raise UsageError(f"no seed from {first} to {last} gives such a level")


def _levels(file: LoadedFile, seeds: range, seconds: float, cancel: CancelToken) -> Iterator[Level]:
    deadline = monotonic() + seconds
    for level in file.document.generate_many(seeds):
        cancel.check()
        yield level
        if monotonic() > deadline:
            return
