"""Does one job to many files, on all cores when that pays. One file's failure does not stop the rest."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Generic, TypeAlias, TypeVar

from levelsmith.cli import console
from levelsmith.errors import ConfigError, FileError, LevelsmithError, UsageError, describe_crash
from levelsmith.files import disk, pool
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.project.discovery import Candidate, candidates, is_excluded_on_purpose
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.text.phrases import listing

Result = TypeVar("Result")

STDIN = "-"


@dataclass(frozen=True)
class _Failure:
    message: str
    is_fatal: bool = False


_Outcome: TypeAlias = Result | _Failure | None
"""None stands for a file that turned out to be no level."""


@dataclass(frozen=True)
class _Job(Generic[Result]):
    """Opens each file and does the work on it. Every worker process makes its own."""

    work: Callable[[LoadedFile], Result]
    format: str | None
    config: Path | None
    stdin_name: str | None

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace(format=self.format, config=self.config)

    def __call__(self, candidate: Candidate) -> _Outcome[Result]:
        try:
            file = self._open(candidate)
            return self.work(file) if file else None
        except LevelsmithError as error:
            return _Failure(str(error), is_fatal=isinstance(error, ConfigError))
        except Exception as error:
            return _Failure(f"{candidate.name}: {describe_crash(error)}")

    def in_pool(self, found: Sequence[Candidate], jobs: int) -> Iterator[_Outcome[Result]]:
        size = max(len(found) // (8 * jobs), 1)
        shares = (found[start : start + size] for start in range(0, len(found), size))
        fresh = partial(_Job, self.work, self.format, self.config, None)  # A workspace cannot be pickled.
        with closing(pool.ordered_map(fresh, _Job.run_all, shares, jobs, start_method=None)) as results:
            for share in results:
                yield from share

    def run_all(self, share: Sequence[Candidate]) -> list[_Outcome[Result]]:
        return [self(candidate) for candidate in share]

    def _open(self, candidate: Candidate) -> LoadedFile | None:
        if not candidate.is_named:
            return self.workspace.open_found(Path(candidate.name))
        if candidate.name == STDIN:
            return self.workspace.from_bytes(_standard_input(), Path(self.stdin_name or "stdin"))
        return self.workspace.open_named(candidate.name)


def _standard_input() -> bytes:
    if sys.__stdin__ is None:
        raise FileError("cannot read standard input: it is closed")
    try:
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(f"cannot read standard input: {disk.reason(error)}") from error


class FileBatch:
    def __init__(
        self, paths: Sequence[str], format: str | None, config: Path | None, stdin_name: str | None
    ) -> None:
        if stdin_name and not paths:
            paths = [STDIN]
        self.reads_stdin = STDIN in paths
        if (self.reads_stdin or stdin_name) and list(paths) != [STDIN]:
            raise UsageError("standard input, with the path - and --stdin-filename, goes with no other path")
        self._paths, self._reading = paths, (format, config, stdin_name)
        self.files = 0
        self.failures = 0
        self.lacks_levels = False
        """Whether a run has found no level, unless what was named is excluded on purpose."""

    def run(self, work: Callable[[LoadedFile], Result]) -> Iterator[Result]:
        """Yields the results in the order of the files, however many cores there are."""
        job = _Job(work, *self._reading)
        if self.reads_stdin:
            found = [Candidate(STDIN, is_named=True)]
        else:
            found = candidates(self._paths or ["."], job.workspace, self._fail)
        for result in pool.spread(job, job.in_pool, found):
            if result is None:
                continue
            if not isinstance(result, _Failure):
                self.files += 1
                yield result
            elif result.is_fatal:
                raise LevelsmithError(result.message)
            else:
                self._fail(result.message)
        if not self.files and not self.failures:
            self.lacks_levels = not all(
                is_excluded_on_purpose(Path(each), job.workspace) for each in self._paths or ["."]
            )
            why = "" if self.lacks_levels else ", but for those that the configuration excludes"
            console.warn(f"found no level file in {listing(self._paths or ['this folder'])}{why}")

    def _fail(self, error: object) -> None:
        console.complain(str(error))
        self.failures += 1
