"""This is one seed's level of rooms. All but its plan is worked out on demand."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from levelsmith.engine.level import ROUTE_LENGTH, Ingredient, Level, Metric, Problem
from levelsmith.engine.stitching.builder import Builder, Plan
from levelsmith.engine.stitching.obstacles import Stuck, where_stuck
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.game import Game
from levelsmith.play.route import Route, no_route
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.textgrid import Origins, TextGrid

NO_REPAIR = "needed no repair or restart"
_REMOVED = Metric("removed", "The tiles that repair cleared")
_RESTARTS = Metric("restarts", "How often the level was started afresh")
METRICS = (ROUTE_LENGTH, _REMOVED, _RESTARTS)


class RoomsLevel(Level):
    def __init__(self, name: str, file: RoomsFile, builder: Builder[Room], plan: Plan[Room]) -> None:
        self.name = name
        self.seed = plan.seed
        self.file = file
        self.builder = builder
        self.plan = plan
        self.rooms = plan.last.stitched.templates

    @property
    def size(self) -> tuple[int, int]:
        return self.builder.stitcher.rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self.file.level_tiles.grid(self.builder.rows(self.plan.last))

    def locate(self, cell: Cell) -> tuple[TextGrid, Cell] | None:
        """Returns the text of the template that a cell came from, and the cell's position there."""
        found = self.builder.stitcher.rooms.locate(cell)
        return found and (self.rooms[found[0]].text, found[1])

    @property
    def origins(self) -> Sequence[Span | None]:
        return Origins(self.size, lambda cell: (found := self.locate(cell)) and found[0].span_of(found[1]))

    @property
    def playable(self) -> bool:
        return self.plan.last.moves is not None

    @property
    def problems(self) -> Sequence[Problem]:
        return [Problem(UNPLAYABLE.name, explain(self.stuck))] if self.stuck else []

    @property
    def metrics(self) -> Mapping[str, float]:
        last = self.plan.last
        return {
            ROUTE_LENGTH.name: last.moves or 0,
            _REMOVED.name: len(last.removed),
            _RESTARTS.name: self.plan.restarts,
        }

    @property
    def details(self) -> Mapping[str, object]:
        entrance, exit = map(list, self.doors) if self.doors else (None, None)
        bands = self.builder.stitcher.rooms.bands(self.rooms)
        return {
            "layout": ["".join(room.set.digit for room in band if room.set) for band in bands],
            "rooms": [[room.line for room in band] for band in bands],
            "entrance": entrance,
            "exit": exit,
            "route": [list(point) for point in self.own_route.points],
            "removed": [list(cell) for cell in self.removed],
            "restarts": self.plan.restarts,
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        return [room.ingredient for room in dict.fromkeys(self.rooms)]

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """Only the first attempt counts: later ones are made only after a failure, and would skew a count."""
        return [room.ingredient for room in self.first_stuck.culprits] if self.first_stuck else ()

    @property
    def merits(self) -> Mapping[str, bool]:
        return {NO_REPAIR: self.plan.first.moves is not None}

    @property
    def doors(self) -> list[Cell]:
        """These are the entrance and the exit, unless either had nowhere to stand."""
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.doors or ()))

    @property
    def removed(self) -> list[Cell]:
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.removed))

    @cached_property
    def stuck(self) -> Stuck[Room] | None:
        """This says where the player gets stuck, in a level that has no way to its exit."""
        return where_stuck(self.builder, self.plan.last)

    @cached_property
    def first_stuck(self) -> Stuck[Room] | None:
        """This says where the player got stuck, in a level that needed repair or a restart."""
        return where_stuck(self.builder, self.plan.first)

    @cached_property
    def own_route(self) -> Route:
        return no_route(explain(self.stuck)) if self.stuck else self.route_between(*self.doors)

    @cached_property
    def game(self) -> Game:
        doors = self.plan.last.doors or ()
        return Game(self.plan.last.board, self.builder.movement, doors[:1], doors[1:])


def explain(stuck: Stuck[Room]) -> str:
    troubles = (each.describe(f"{room.title} (line {room.line})") for room, each in stuck.obstacles)
    return listing(list(dict.fromkeys(troubles)))
