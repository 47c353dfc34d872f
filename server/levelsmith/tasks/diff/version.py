"""All that `diff` compares of one version of a level."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from levelsmith.generators.level import Level
from levelsmith.kit.game.level import GameLevel
from levelsmith.lint.finding import Violation
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import LoadedFile
from levelsmith.scene.scene import Scene
from levelsmith.tasks import linter
from levelsmith.tasks.analysis.analyzer import analyze
from levelsmith.tilemap.grid import Cell, Grid


@dataclass(frozen=True)
class LevelVersion:
    file: LoadedFile
    """The file, with this level selected."""
    violations: Sequence[Violation]
    level: Level | None = None
    """The level of seed 0, unless it cannot be read."""
    playable: bool | float | None = None
    """For a generator, the share of its seeds."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    """For a generator, the means."""
    seeds: int | None = None
    """How many seeds were tried, if it has dice."""
    stops: Sequence[str] | None = None
    """The keys, locks, switches and teleports on its route, if it has one."""

    @property
    def name(self) -> str:
        return self.file.name if self.file.level is None else f"{self.file.name}: {self.file.level}"

    @property
    def written(self) -> Grid | None:
        """Its cells before any dice. A generator that makes a new map for each seed has none."""
        if isinstance(self.level, GameLevel) and self.level.shares_its_map:
            return self.level.blueprint.grid
        return self.level.grid if self.level and self.seeds is None else None

    @property
    def content(self) -> object:
        """What is equal for two versions that look the same."""
        if self.level is None:
            return None
        grid = self.written or self.level.grid
        return (grid.width, _spellings(grid)) if grid else self.level.details

    def picture(self) -> Scene | None:
        return self.file.document.picture(self.level, RouteQuery()) if self.level else None


def versions_of(file: LoadedFile, seeds: int, states: int | None) -> list[LevelVersion]:
    """Returns a version for each level that the file itself holds."""
    names: Sequence[str | None] = file.own_levels
    found: defaultdict[str | None, list[Violation]] = defaultdict(list)
    for each in linter.check(file, linter.Selection(states=states, jobs=None)):
        found[(file.level_holding(each.finding.span) or names[0]) if names else None].append(each)
    searching = file.searching(states)
    return [_version(searching.selecting(name), found[name], seeds, states) for name in names or [None]]


def changed_cells(before: Grid, after: Grid) -> list[Cell]:
    """Returns in reading order the cells that differ, or that only one of two grids has."""
    old, new = _spellings(before), _spellings(after)
    return sorted(
        (cell for cell in {*old, *new} if old.get(cell) != new.get(cell)), key=lambda cell: cell[::-1]
    )


def _spellings(grid: Grid) -> dict[Cell, str]:
    return {(x, y): tile.spelling for y, row in enumerate(grid.rows()) for x, tile in enumerate(row)}


def _version(
    file: LoadedFile, violations: Sequence[Violation], seeds: int, states: int | None
) -> LevelVersion:
    if file.document.blocked:
        return LevelVersion(file, violations)
    level = file.document.generate(0)
    version = LevelVersion(file, violations, level)
    if not file.document.has_dice:
        return replace(version, playable=level.playable, metrics=dict(level.metrics), stops=_stops(level))
    analysis = analyze(file, range(seeds), states=states).analysis
    means = {name: round(each.mean, 3) for name, each in analysis.metrics.items()}
    return replace(version, playable=analysis.playable, metrics=means, seeds=seeds)


def _stops(level: Level) -> list[str] | None:
    verdict, grid = level.verdict, level.grid
    if verdict is None or grid is None or verdict.solution is None:
        return None
    mechanics = verdict.map.mechanics
    marked = {*mechanics.barriers, *mechanics.keys, *mechanics.switches, *mechanics.teleports}
    places = (place for place in dict.fromkeys(verdict.solution.play.places) if place in marked)
    return [f"the {grid.at((x, y)).name} at {x},{y}" for x, y in map(verdict.map.board.cell, places)]
