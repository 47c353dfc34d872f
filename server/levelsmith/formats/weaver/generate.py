"""A level as the game builds it: the sheet, with a border round its filled cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from math import floor
from typing import overload

from levelsmith.engine.level import Level, Problem
from levelsmith.formats.weaver import tiles
from levelsmith.formats.weaver.cells import Sort
from levelsmith.formats.weaver.characters import Character
from levelsmith.formats.weaver.layout import Layout
from levelsmith.formats.weaver.rules import LEVEL_CHECKS
from levelsmith.formats.weaver.rules.review import Review
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.rule import Severity
from levelsmith.play.route import Point, Route, no_route
from levelsmith.play.walking import UNREACHED
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid


class _Origins(Sequence[Span | None]):
    """Worked out one at a time: a click needs one, and there may be a million."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def __len__(self) -> int:
        return len(self._layout.sorts)

    @overload
    def __getitem__(self, index: int) -> Span | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Span | None]: ...
    def __getitem__(self, index: int | slice) -> Span | list[Span | None] | None:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self._layout.span(index % len(self)) if self._layout.sorts[index] else None


class WeaverLevel(Level):
    """The seed only scatters the plants in the picture."""

    def __init__(self, world: World, tab: Tab, seed: int) -> None:
        self.name = tab.name
        self.seed = seed
        self.layout = tab.layout
        self.colours = world.colours_of(tab)
        self._review = Review(tab.sheet, world, [tab])

    @property
    def size(self) -> tuple[int, int]:
        return self.layout.width, self.layout.height

    @cached_property
    def grid(self) -> Grid:
        layout = self.layout
        words = list(dict.fromkeys(layout.words.values()))
        numbers = {word: number for number, word in enumerate(words)}
        number_of = {value: numbers[word] for value, word in layout.words.items()}
        cells = [number_of[""]] * len(layout.sorts)
        for y, row in enumerate(layout.rows):
            first = layout.index_of((0, y))
            cells[first : first + len(row)] = map(number_of.__getitem__, row)
        for index in layout.borders:
            cells[index] = len(words)
        return Grid(*self.size, [*map(tiles.tile_of, words), tiles.BORDER], cells)

    @property
    def origins(self) -> Sequence[Span | None]:
        return _Origins(self.layout)

    @property
    def playable(self) -> bool:
        errors = {check.rule.name for check in LEVEL_CHECKS if check.rule.severity is Severity.ERROR}
        return not any(problem.rule in errors for problem in self.problems)

    @cached_property
    def problems(self) -> Sequence[Problem]:
        return [
            Problem(check.rule.name, f"{self.layout.sheet.cell(found.span.start)}: {found.message}")
            for check in LEVEL_CHECKS
            for found in islice(check.find(self._review), MAX_FINDINGS_PER_RULE)
        ]

    @cached_property
    def characters(self) -> Sequence[tuple[int, Character]]:
        """Each that the NPC tab has, with its cell."""
        known = self._review.world.characters
        return [
            (at, known[word.number]) for at, word in self.layout.each(Sort.CHARACTER) if word.number in known
        ]

    @cached_property
    def metrics(self) -> Mapping[str, float]:
        sorts = self.layout.sorts
        return {
            "tiles": len(sorts) - sorts.count(Sort.NOTHING),
            "holes": sorts.count(Sort.HOLE),
            "plants": sum(word.number for _, word in self.layout.each(Sort.PLANTS)),
            "npcs": sorts.count(Sort.CHARACTER),
            "exits": sorts.count(Sort.EXIT),
            "route_length": self._way_out.length,
        }

    @property
    def details(self) -> Mapping[str, object]:
        point = self.layout.point
        return {
            "npcs": [
                {"id": each.number, "name": each.name, "text": each.text, "at": list(point(at))}
                for at, each in self.characters
            ],
            "exits": [
                {"level": word.number, "at": list(point(at))} for at, word in self.layout.each(Sort.EXIT)
            ],
            "colors": list(self.colours),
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
            if not self.layout.sorts[y * width + x]:
                return no_route(f"there is no floor at {x},{y}")
        start, goal = (y * width + x for x, y in cells)
        steps = self.layout.flood([start])
        if steps[goal] == UNREACHED:
            return no_route("no floor joins the two without crossing an exit")
        return self._along(goal, steps)

    @cached_property
    def _way_out(self) -> Route:
        layout = self.layout
        exits = layout.find(Sort.EXIT)
        if Sort.START not in layout.sorts or not exits:
            return no_route(f"the level has no {'start' if exits else 'exit'}")
        reached = [index for index in exits if layout.steps[index] != UNREACHED]
        if not reached:
            return no_route("the player cannot get from the start to any exit")
        return self._along(min(reached, key=layout.steps.__getitem__), layout.steps)

    def _along(self, goal: int, steps: Sequence[int]) -> Route:
        return Route(
            True, steps[goal], [self.layout.point(index) for index in self.layout.way_to(goal, steps)]
        )
