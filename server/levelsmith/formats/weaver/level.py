"""Builds a level as the game does: the sheet, with a border round its filled cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.weaver.rules import LEVEL_CHECKS
from levelsmith.formats.weaver.rules.subject import WeaverSubject
from levelsmith.formats.weaver.tables import Character
from levelsmith.formats.weaver.tabs import Tab, TabSet
from levelsmith.formats.weaver.tiles import BORDER, CellType, tile_of
from levelsmith.generators.level import ROUTE_LENGTH, Level, Metric, Problem, problems_of
from levelsmith.play.route import Route, no_route
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.textgrid import Origins

if TYPE_CHECKING:
    from levelsmith.play.judge import Verdict

METRICS = (
    Metric("tiles", "The number of filled cells"),
    Metric("holes", "The number of holes"),
    Metric("plants", "The number of plants"),
    Metric("npcs", "The number of characters"),
    Metric("exits", "The number of exits"),
    ROUTE_LENGTH,
)


class WeaverLevel(Level):
    """The seed only scatters the plants in the picture."""

    has_straight_routes = True

    def __init__(self, world: TabSet, tab: Tab, seed: int) -> None:
        self.name = tab.name
        self.seed = seed
        self.model = tab.model
        self.colors = world.colors_of(tab)
        self._subject = WeaverSubject(tab.sheet, world, [tab])

    @property
    def size(self) -> tuple[int, int]:
        return self.model.width, self.model.height

    @cached_property
    def grid(self) -> Grid:
        model = self.model
        words = list(dict.fromkeys(model.words.values()))
        numbers = {word: number for number, word in enumerate(words)}
        number_of = {value: numbers[word] for value, word in model.words.items()}
        cells = [number_of[""]] * len(model.types)
        for y, row in enumerate(model.rows):
            first = (y + 1) * model.width + 1
            cells[first : first + len(row)] = map(number_of.__getitem__, row)
        for index in model.borders:
            cells[index] = len(words)
        return Grid(*self.size, [*map(tile_of, words), BORDER], cells)

    @property
    def origins(self) -> Sequence[Span | None]:
        return Origins(self.size, lambda cell: self.model.span(cell) if self.model.word(cell).type else None)

    @cached_property
    def verdict(self) -> "Verdict":
        from levelsmith.play.judge import judge
        from levelsmith.play.tile_rules import TileRules

        return judge(TileRules(self.model.map))

    @cached_property
    def problems(self) -> Sequence[Problem]:
        cell = self.model.sheet.cell
        return problems_of(LEVEL_CHECKS, self._subject, lambda at: f"{cell(at.span.start)}: {at.message}")

    @cached_property
    def characters(self) -> Sequence[tuple[Cell, Character]]:
        """The level's characters that the NPC tab has, each with its cell."""
        known = self._subject.world.characters
        return [
            (at, known[word.number])
            for at, word in self.model.each(CellType.CHARACTER)
            if word.number in known
        ]

    @cached_property
    def metrics(self) -> Mapping[str, float]:
        types = self.model.types
        return {
            "tiles": len(types) - types.count(CellType.NOTHING),
            "holes": types.count(CellType.HOLE),
            "plants": sum(word.number for _, word in self.model.each(CellType.PLANTS)),
            "npcs": types.count(CellType.CHARACTER),
            "exits": types.count(CellType.EXIT),
            "route_length": self.own_route.length,
        }

    @property
    def details(self) -> Mapping[str, object]:
        return {
            "npcs": [
                {"id": each.number, "name": each.name, "text": each.text, "at": list(at)}
                for at, each in self.characters
            ],
            "exits": [{"level": word.number, "at": list(at)} for at, word in self.model.each(CellType.EXIT)],
            "colors": list(self.colors),
        }

    @cached_property
    def own_route(self) -> Route:
        map = self.model.map
        if not map.starts or not map.goals:
            return no_route(f"the level has no {'start' if map.goals else 'exit'}")
        walk = self.model.walk
        nearest = min(
            filter(walk.reached.__contains__, map.goals), key=walk.distances.__getitem__, default=None
        )
        if nearest is None:
            return no_route("the player cannot get from the start to any exit")
        return Route(True, walk.distances[nearest], list(walk.straight_route(nearest)))
