"""Keeps what matters of a run of seeds once its levels are gone. That is all that a worker sends back."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from levelsmith.generators.blame import Seeds
from levelsmith.generators.level import Ingredient, Level
from levelsmith.kit.interface import Document
from levelsmith.lint.context import CancelToken
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.analysis.distinct import Fingerprints
from levelsmith.tasks.filters import ANY_LEVEL, Filter, stands_for_no_route
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Trait

_MEASURES = {"solid tiles": Trait.SOLID, "hazards": Trait.HAZARD, "items": Trait.ITEM}


@dataclass
class CellCounts:
    """How many levels have each cell solid, and how many have it on the route."""

    levels: int = 0
    size: tuple[int, int] = (0, 0)
    solid: Counter[Cell] = field(default_factory=Counter)
    route: Counter[Cell] = field(default_factory=Counter)
    tiles: defaultdict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    """The measures that any grid has, such as "solid tiles", by seed."""

    def add(self, other: "CellCounts") -> None:
        self.levels += other.levels
        self.size = max(self.size[0], other.size[0]), max(self.size[1], other.size[1])
        self.solid.update(other.solid)
        self.route.update(other.route)
        for name, by_seed in other.tiles.items():
            self.tiles[name] |= by_seed

    def add_level(self, document: Document[Any], level: Level) -> None:
        if (grid := level.grid) is None:
            return
        solids = {number for number, tile in enumerate(grid.palette) if Trait.SOLID in tile.traits}
        width = grid.width
        self.levels += 1
        self.size = max(self.size[0], width), max(self.size[1], grid.height)
        self.solid.update((at % width, at // width) for at, tile in enumerate(grid.cells) if tile in solids)
        lines = document.picture(level, RouteQuery()).route_lines()
        self.route.update({(int(x), int(y)) for line in lines for x, y in line.points})
        amounts = [(grid.palette[tile], amount) for tile, amount in Counter(grid.cells).items()]
        for name, trait in _MEASURES.items():
            self.tiles[name][level.seed] = sum(amount for tile, amount in amounts if trait in tile.traits)


@dataclass
class Survey:
    seeds: range
    judged: Seeds = 0
    unplayable: Seeds = 0
    undecided: Seeds = 0
    """Judged too, but their search met its limit."""
    matching: Seeds = 0
    problems: defaultdict[str, Seeds] = field(default_factory=lambda: defaultdict(int))
    """The seeds that break each rule."""
    messages: dict[str, str] = field(default_factory=dict)
    """The first message of each rule."""
    merits: defaultdict[str, Seeds] = field(default_factory=lambda: defaultdict(int))
    ingredients: defaultdict[Ingredient, Seeds] = field(default_factory=lambda: defaultdict(int))
    obstacles: defaultdict[Ingredient, Seeds] = field(default_factory=lambda: defaultdict(int))
    metrics: defaultdict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    """The value of each metric for each seed."""
    fingerprints: set[int] = field(default_factory=set)
    cells: CellCounts = field(default_factory=CellCounts)


def survey(
    file: LoadedFile,
    seeds: range,
    mapped: range,
    cancel: CancelToken,
    wanted: Filter = ANY_LEVEL,
    worded: Container[str] = (),
) -> Survey:
    """Cells are counted for the seeds in `mapped` alone, as that needs a picture.

    The rules in `worded` have their message from an earlier batch.
    """
    document, batch, fingerprints = file.document, Survey(seeds), Fingerprints()
    for place, level in enumerate(document.generate_many(seeds)):
        cancel.check()
        bit, playable, metrics = 1 << place, level.playable, level.metrics
        for rule in level.broken_rules:
            batch.problems[rule] |= bit
            if rule not in batch.messages and rule not in worded:
                batch.messages[rule] = next(each.message for each in level.problems if each.rule == rule)
        if level.is_judged:
            batch.judged |= bit
            batch.undecided |= bit if playable is None else 0
        if playable is False:
            batch.unplayable |= bit
        if wanted and wanted.miss(document, level) is None:
            batch.matching |= bit
        for words, has in level.merits.items():
            batch.merits[words] |= bit if has else 0
        for ingredient in level.ingredients:
            batch.ingredients[ingredient] |= bit
        for ingredient in level.obstacles:
            batch.obstacles[ingredient] |= bit
        for name, value in metrics.items():
            by_seed = batch.metrics[name]  # Each metric takes its place in order, even with no value.
            if not stands_for_no_route(document, level, name, value):
                by_seed[level.seed] = value
        batch.fingerprints.add(fingerprints.of(level, metrics))
        if level.seed in mapped:
            batch.cells.add_level(document, level)
    return batch
