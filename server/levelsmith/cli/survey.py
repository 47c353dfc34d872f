"""What `levelsmith analyze` does with a folder or a collection: a row for each level, and a curve."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from levelsmith.cli import console
from levelsmith.cli.progress import progress_bar
from levelsmith.cli.selection import LevelSelection
from levelsmith.cli.snippet import show_on_stderr
from levelsmith.cli.summary import aligned
from levelsmith.errors import FileError, UsageError
from levelsmith.kit.capabilities import ChecksLevelsApart
from levelsmith.project.discovery import discover, in_natural_order
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.render.styled import Run, StyledLine
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.analysis.survey import LevelRow, Survey, row_of
from levelsmith.tasks.filters import Filter
from levelsmith.tasks.levels import BlockedError

_BAR = 30


class Surveyor:
    """Gathers the rows. A level that cannot be read prints its errors, and stops no other."""

    def __init__(self, prepare: Callable[[LoadedFile], LoadedFile]) -> None:
        self._prepare = prepare
        self.skipped = 0

    def files_in(self, folder: Path, workspace: Workspace) -> list[LoadedFile]:
        files = []
        for path in in_natural_order(discover([folder], workspace, self._skip)):
            try:
                files.append(self._prepare(workspace.open(path)))
            except FileError as error:
                self._skip(error)
        if not files:
            raise UsageError(f"found no level file in {folder}")
        return files

    def rows(
        self, files: Sequence[LoadedFile], seeds: range, wanted: Filter, states: int | None, jobs: int | None
    ) -> list[LevelRow]:
        work, rows = partial(row_of, seeds, wanted, states), []
        levels = [(file, self._readable(file)) for file in files]
        with progress_bar(sum(len(names) for _, names in levels), "levels") as progress:
            for file, names in levels:
                for row in map_levels(file, work, names, jobs):
                    rows.append(row)
                    progress(len(rows))
        return rows

    def _readable(self, file: LoadedFile) -> Sequence[str | None]:
        selection = LevelSelection(None, all_levels=isinstance(file.document, ChecksLevelsApart))
        try:
            names = selection.readable(file)
        except BlockedError as error:
            show_on_stderr(error.file, error.violations)
            self.skipped += 1
            return []
        self.skipped += selection.skipped
        return names

    def _skip(self, error: FileError) -> None:
        console.complain(str(error))
        self.skipped += 1


def lines_of(survey: Survey) -> Iterator[StyledLine]:
    table = survey.table()
    top, *rows = aligned(table, "<" + ">" * (len(table[0]) - 1))
    yield [Run(top[0], bold=True), Run("".join(top[1:]), "bright_black")]
    for index, (row, share) in enumerate(zip(rows, survey.bars, strict=True)):
        bar = ("█" * round(share * _BAR)).ljust(_BAR)
        color = "red" if index in survey.spikes else "cyan"
        yield [Run("".join(row)), Run(f"  {bar}", color), Run(f"  {survey.remark(index)}", "yellow")]
