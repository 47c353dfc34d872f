"""Builds a level as the game builds it: the sheet, with a border round its filled cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from math import floor
from typing import overload

from levelsmith.engine.level import Level, Problem
from levelsmith.formats.weaver import tiles
from levelsmith.formats.weaver.cells import CellType
from levelsmith.formats.weaver.characters import Character
from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.rules import LEVEL_CHECKS
from levelsmith.formats.weaver.rules.subject import Subject
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.rule import Severity
from levelsmith.play.route import Point, Route, no_route
from levelsmith.play.walking import UNREACHED
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid


class _Origins(Sequence[Span | None]):
    """Origins are worked out one at a time: a click needs one, and there may be a million."""

    def __init__(self, model: WeaverMap) -> None:
        self._model = model

    def __len__(self) -> int:
        return len(self._model.types)

    @overload
    def __getitem__(self, index: int) -> Span | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Span | None]: ...
    def __getitem__(self, index: int | slice) -> Span | list[Span | None] | None:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self._model.span(index % len(self)) if self._model.types[index] else None


class WeaverLevel(Level):
    """The seed only scatters the plants in the picture."""

    def __init__(self, world: World, tab: Tab, seed: int) -> None:
        self.name = tab.name
        self.seed = seed
        self.model = tab.model
        self.colors = world.colors_of(tab)
        self._subject = Subject(tab.sheet, world, [tab])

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
            first = model.index_of((0, y))
            cells[first : first + len(row)] = map(number_of.__getitem__, row)
        for index in model.borders:
            cells[index] = len(words)
        return Grid(*self.size, [*map(tiles.tile_of, words), tiles.BORDER], cells)

    @property
    def origins(self) -> Sequence[Span | None]:
        return _Origins(self.model)

    @property
    def playable(self) -> bool:
        errors = {check.rule.name for check in LEVEL_CHECKS if check.rule.severity is Severity.ERROR}
        return not any(problem.rule in errors for problem in self.problems)

    @cached_property
    def problems(self) -> Sequence[Problem]:
        return [
            Problem(check.rule.name, f"{self.model.sheet.cell(found.span.start)}: {found.message}")
            for check in LEVEL_CHECKS
            for found in islice(check.find(self._subject), MAX_FINDINGS_PER_RULE)
        ]

    @cached_property
    def characters(self) -> Sequence[tuple[int, Character]]:
        """These are the level's characters that the NPC tab has, each with its cell."""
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
            "route_length": self._way_out.length,
        }

    @property
    def details(self) -> Mapping[str, object]:
        point = self.model.point
        return {
            "npcs": [
                {"id": each.number, "name": each.name, "text": each.text, "at": list(point(at))}
                for at, each in self.characters
            ],
            "exits": [
                {"level": word.number, "at": list(point(at))} for at, word in self.model.each(CellType.EXIT)
            ],
            "colors": list(self.colors),
        }

    def route(self, ends: tuple[Point, Point] | None) -> Route:
        """Between two cells, or else from the start to the nearest exit."""
        if ends is None:
            return self._way_out
        width, height = self.size
        cells = [(floor(x), floor(y)) for x, y in ends]
        for x, y in cells:
            if not (0 <= x < width and 0 <= y < height):
                return no_route(f"{x},{y} is outside the map, which is {width} by {height}")
            if not self.model.types[y * width + x]:
                return no_route(f"there is no floor at {x},{y}")
        start, goal = (y * width + x for x, y in cells)
        steps = self.model.flood([start])
        if steps[goal] == UNREACHED:
            return no_route("no floor joins the two without crossing an exit")
        return self._along(goal, steps)

    @cached_property
    def _way_out(self) -> Route:
        model = self.model
        exits = model.find(CellType.EXIT)
        if CellType.START not in model.types or not exits:
            return no_route(f"the level has no {'start' if exits else 'exit'}")
        reached = [index for index in exits if model.steps[index] != UNREACHED]
        if not reached:
            return no_route("the player cannot get from the start to any exit")
        return self._along(min(reached, key=model.steps.__getitem__), model.steps)

    def _along(self, goal: int, steps: Sequence[int]) -> Route:
        return Route(True, steps[goal], [self.model.point(index) for index in self.model.way_to(goal, steps)])
