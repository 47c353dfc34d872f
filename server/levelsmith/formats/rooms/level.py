"""One seed's level. All but its plan is worked out on demand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from levelsmith.engine.level import Ingredient, Level, Problem
from levelsmith.engine.stitching.builder import Attempt, Builder, Plan
from levelsmith.engine.stitching.obstacles import Stuck, where_stuck
from levelsmith.formats.rooms.generator import NO_REPAIR, trouble
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.game import Game
from levelsmith.play.route import Route, no_route
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid


class RoomsLevel(Level):
    def __init__(self, name: str, file: RoomsFile, builder: Builder[Room], plan: Plan[Room]) -> None:
        self.name = name
        self.seed = plan.seed
        self.file = file
        self.builder = builder
        self.plan = plan

    @property
    def size(self) -> tuple[int, int]:
        return self.builder.stitcher.rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self.builder.stitcher.grid(self.plan.last.stitched, self.plan.last.removed)

    @cached_property
    def origins(self) -> Sequence[Span]:
        width, height = self.file.options.size
        spans = {
            room: [[room.cell_span(x, y) for x in range(width)] for y in range(height)]
            for room in dict.fromkeys(self.plan.last.stitched.templates)
        }
        return [
            span for band in self._bands() for y in range(height) for room in band for span in spans[room][y]
        ]

    @property
    def playable(self) -> bool:
        return self.plan.last.moves is not None

    @property
    def problems(self) -> Sequence[Problem]:
        return [] if self.playable else [Problem(UNPLAYABLE.name, self.explain(self.plan.last, self.stuck))]

    @property
    def metrics(self) -> Mapping[str, float]:
        last = self.plan.last
        return {"route_length": last.moves or 0, "removed": len(last.removed), "restarts": self.plan.restarts}

    @property
    def details(self) -> Mapping[str, object]:
        entrance, exit = map(list, self.doors) if self.doors else (None, None)
        return {
            "layout": ["".join(room.set.digit for room in band if room.set) for band in self._bands()],
            "rooms": [[self.file.line_of(room) for room in band] for band in self._bands()],
            "entrance": entrance,
            "exit": exit,
            "route": [list(point) for point in self.own_route.points],
            "removed": [list(cell) for cell in self.removed],
            "restarts": self.plan.restarts,
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        return _ingredients(self.plan.last.stitched.templates)

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """Those of the first attempt: later ones are made only after a failure, and would skew a count."""
        first = self.plan.first
        if first.moves is not None:
            return ()
        return _ingredients(first.stitched.templates[each.room] for each in self.first_stuck.obstacles)

    @property
    def merits(self) -> Mapping[str, bool]:
        return {NO_REPAIR: self.plan.first.moves is not None}

    @property
    def doors(self) -> tuple[Cell, Cell] | None:
        last = self.plan.last
        cell = last.stitched.board.cell
        return (cell(last.doors[0]), cell(last.doors[1])) if last.doors else None

    @property
    def removed(self) -> list[Cell]:
        return [self.plan.last.stitched.board.cell(place) for place in self.plan.last.removed]

    @cached_property
    def stuck(self) -> Stuck:
        """For a level that is not playable."""
        return where_stuck(self.builder, self.plan.last)

    @cached_property
    def first_stuck(self) -> Stuck:
        """For a level that needed repair or a restart."""
        return where_stuck(self.builder, self.plan.first)

    def explain(self, attempt: Attempt[Room], stuck: Stuck) -> str:
        rooms = [attempt.stitched.templates[each.room] for each in stuck.obstacles]
        names = [f"{room.title} (line {self.file.line_of(room)})" for room in rooms]
        return listing(list(dict.fromkeys(map(trouble, stuck.obstacles, names))))

    @cached_property
    def own_route(self) -> Route:
        if not self.playable or not self.doors:
            return no_route(self.problems[0].message)
        return self.route_between(*self.doors)

    @cached_property
    def game(self) -> Game:
        last = self.plan.last
        doors = last.doors or ()
        return Game(last.board, self.builder.movement, doors[:1], doors[1:])

    def _bands(self) -> list[Sequence[Room]]:
        """The rows of rooms."""
        templates, across = self.plan.last.stitched.templates, self.builder.stitcher.rooms.across
        return [templates[first : first + across] for first in range(0, len(templates), across)]


def _ingredients(rooms: Iterable[Room]) -> list[Ingredient]:
    return [Ingredient(room.span, room.title) for room in dict.fromkeys(rooms)]
