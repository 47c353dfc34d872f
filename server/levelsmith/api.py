"""The Python API: a thin face on `tasks/` that hides every type that may change."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.generators.level import Level as EngineLevel
from levelsmith.generators.level import Problem
from levelsmith.play import replay
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.play.walls import EFFORT_TO_ROUTE
from levelsmith.project.workspace import LoadedFile, Workspace, config_as_file
from levelsmith.tasks import levels, linter
from levelsmith.tasks.findings import Finding, locate
from levelsmith.tasks.seeds import SEARCHED_SEEDS
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.tasks.analysis.result import Analysis


@dataclass(frozen=True)
class Play:
    """Where some moves lead."""

    position: tuple[int, int]
    holding: dict[str, int]
    won: bool
    moves: int
    """The moves that were made. A play ends with a win, or before a move that cannot be made."""
    cells: list[list[str]] | None = None
    """Under PuzzleScript rules, each cell's objects: their lower-case names, sorted and joined by spaces."""


class Level:
    """What one seed makes of a file."""

    def __init__(self, file: "LevelFile", level: EngineLevel) -> None:
        self._file = file
        self._level = level
        self.name = level.name
        self.seed = level.seed
        self.width, self.height = level.size

    @cached_property
    def cells(self) -> list[list[str]] | None:
        """Rows of tiles as the format spells them, or None for a mesh."""
        return levels.spellings(self._level)

    @property
    def playable(self) -> bool | None:
        """None where the level is not judged, or where the search met its limit."""
        return self._level.playable

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with this level, each with a `rule` and a `message`."""
        return list(self._level.problems)

    @property
    def metrics(self) -> dict[str, float]:
        return dict(self._level.metrics)

    @property
    def details(self) -> dict[str, object]:
        return dict(self._level.details)

    def route(
        self,
        *,
        walls: str | Iterable[tuple[int, int]] | None = None,
        start: Point | str | None = None,
        goal: Point | str | None = None,
    ) -> Route:
        """Returns the level's own route, with walls on the `(x, y)` cells, or one from start to goal."""
        if (start is None) != (goal is None):
            raise UsageError("give both start and goal, or neither")
        document = self._file._routable.document
        cells = walls if walls is None or isinstance(walls, str) else [(x, y) for x, y in walls]
        ends = None if start is None or goal is None else (self._end(start), self._end(goal))
        return document.route(self._level, RouteQuery(cells, ends))

    def find_best_walls(self, *, effort: int = EFFORT_TO_ROUTE, jobs: int = 1) -> Route:
        """Returns the longest route found, as `route --best-walls` does, with `details["walls"]`."""
        from levelsmith.tasks.par import best_walls, naming_walls

        document = self._file._routable.document
        walls = best_walls(document, self._level, effort=effort, jobs=jobs)
        return naming_walls(self.route(walls=walls.cells), walls, effort)

    def _end(self, end: Point | str) -> Point:
        from levelsmith.tasks.queries import parse_end

        return parse_end("an end", end, self._level.landmarks) if isinstance(end, str) else end

    def play(self, moves: str) -> Play:
        """Plays moves such as "rrUd" from the start, as `route --moves` does."""
        if (verdict := self._level.verdict) is None:
            raise self._file._file.document.unsupported("play")
        played = replay.play(verdict.rules, moves)
        view = verdict.rules.view(played.end)
        board, cells = verdict.map.board, None
        if view.cells:
            width, height = board.size
            cells = [[view.cells[board.place((x, y))].name for x in range(width)] for y in range(height)]
        return Play(board.cell(view.place), dict(view.holding), played.won, len(played.moves), cells)

    def __repr__(self) -> str:
        return f"<Level {self.name!r} seed={self.seed} {self.width}x{self.height}>"


class LevelFile:
    """A level's source, as it was when `load` or `parse` read it."""

    def __init__(self, file: LoadedFile, level: str | None = None, states: int | None = None) -> None:
        if states is not None and (type(states) is not int or states < 1):
            raise UsageError("states must be a whole number, 1 or more")
        file, self._states = file.searching(states), states
        self._whole, self._level_name = file, level
        self._file = file.selecting(level)
        self.format = file.document.format

    def check(self) -> list[Finding]:
        """Returns what `levelsmith check` reports."""
        selection = linter.Selection(states=self._states)
        files = self._file, config_as_file(self._file.config)
        return [locate(file, each) for file in files for each in linter.check(file, selection)]

    def generate(self, seed: int | None = None) -> Level:
        """Makes a seed's level, or picks a seed. Raises `BlockedError` if the level cannot be read."""
        return Level(self, self._readable.document.generate(levels.choose_seed(self._file, seed)))

    def find(
        self,
        *,
        where: str | Iterable[str] = (),
        playable: bool = False,
        seeds: range = range(SEARCHED_SEEDS),
        jobs: int = 1,
    ) -> Iterator[Level]:
        """Yields the levels that fit, in order of seed, as `generate --where --playable` finds them."""
        from levelsmith.tasks.filters import Filter
        from levelsmith.tasks.orders import Order

        order = Order(self._whole, Filter.parse(where, playable=playable), seeds, self._level_name, jobs)
        return (self.generate(seed) for batch in order.batches() for seed in batch.matches)

    def analyze(
        self,
        seeds: range | None = None,
        *,
        par: bool = False,
        effort: int | None = None,
        where: str | Iterable[str] = (),
        playable: bool = False,
        jobs: int = 1,
    ) -> "Analysis":
        """Does what `levelsmith analyze` does. More `jobs` need `if __name__ == "__main__":` round it."""
        from levelsmith.tasks.analysis import analyzer
        from levelsmith.tasks.filters import Filter
        from levelsmith.tasks.par import measuring_par, seeds_to_analyze

        wanted = Filter.parse(where, playable=playable)
        file = measuring_par(self._whole, wanted, par=par, effort=effort)
        return analyzer.analyze(
            file,
            range(seeds_to_analyze(file)) if seeds is None else seeds,
            level=self._level_name,
            jobs=jobs,
            every_metric=True,
            states=self._states,
            wanted=wanted,
        ).analysis

    @cached_property
    def _readable(self) -> LoadedFile:
        levels.require_readable(self._file)
        return self._file

    @cached_property
    def _routable(self) -> LoadedFile:
        levels.require_routable(self._file)
        return self._file

    def __repr__(self) -> str:
        return f"<LevelFile {self._file.name!r} format={self.format}>"


def load(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    config: str | PathLike[str] | None = None,
    level: str | None = None,
    states: int | None = None,
) -> LevelFile:
    """Reads a file, or a Google Sheets link. Each keyword does what the flag of its name does."""
    workspace = Workspace(format=format, config=Path(config) if config else None)
    return LevelFile(workspace.open_named(fspath(path)), level, states)


def parse(text: str, format: str, *, config: str | PathLike[str] | None = None) -> LevelFile:
    """Reads a text that is in no file, and so has no neighbours."""
    workspace = Workspace(config=Path(config) if config else None)
    source = Source("untitled", text.removeprefix("\ufeff"))
    return LevelFile(workspace.load(source, None, workspace.named(format, None)))
