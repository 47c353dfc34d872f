"""This is one seed's stitched level, as its game judges it. All but its plan is worked out on demand."""

from collections.abc import Callable, Collection, ItemsView, Iterator, Mapping, Sequence, ValuesView

from levelsmith.caching import cached_property
from levelsmith.generators.level import ROUTE_LENGTH, Ingredient, Level, Metric, Problem
from levelsmith.generators.stitching.builder import Plan
from levelsmith.generators.stitching.obstacles import Stuck, where_stuck
from levelsmith.kit.game.counts import count_metrics, count_name, tile_counts
from levelsmith.kit.game.faults import Fault
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.faults import faults_of
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.game import Game
from levelsmith.play.route import Point, Route, no_route
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.textgrid import Origins, TextGrid
from levelsmith.tilemap.tile import Tile

NO_REPAIR = "needed no repair or restart"
_DOORS = {TileKind.START, TileKind.EXIT}
_REMOVED = Metric("removed", "The tiles that repair cleared")
_RESTARTS = Metric("restarts", "How often the level was started afresh")


def metrics_of(settings: Mapping[str, TileSetting]) -> list[Metric]:
    """The doors are no cells, so the count of a start or an exit tile is minor."""
    others = {count_name(each.title) for each in settings.values() if _DOORS.isdisjoint(each.kinds)}
    counts = count_metrics(settings.values())
    return [
        ROUTE_LENGTH,
        _REMOVED,
        _RESTARTS,
        *(each if each.name in others else each._replace(is_minor=True) for each in counts),
    ]


class _Metrics(Mapping[str, float]):
    """To count tiles takes as long as to make the level, so that waits until a count is asked for."""

    def __init__(self, known: Mapping[str, float], measure_all: Callable[[], Mapping[str, float]]) -> None:
        self._known = known
        self._measure_all = measure_all

    @cached_property
    def _all(self) -> Mapping[str, float]:
        return self._measure_all()

    def __getitem__(self, name: str) -> float:
        return self._known[name] if name in self._known else self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def items(self) -> ItemsView[str, float]:
        return self._all.items()

    def values(self) -> ValuesView[float]:
        return self._all.values()


class StitchedLevel(Level):
    def __init__(self, name: str, builder: GameBuilder, plan: Plan[WrittenRoom]) -> None:
        self.name = name
        self.seed = plan.seed
        self.builder = builder
        self.plan = plan

    # What the level holds

    @property
    def size(self) -> tuple[int, int]:
        return self.builder.stitcher.rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self.builder.grid(self.plan.last)

    @property
    def doors(self) -> list[Cell]:
        """These are the entrance and the exit, unless either had nowhere to stand."""
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.doors or ()))

    @property
    def removed(self) -> list[Cell]:
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.removed))

    @property
    def spelt_doors(self) -> dict[Cell, Tile]:
        """The game's own files have these tiles at the doors."""
        tiles = zip(self.doors, self.builder.ends.values(), strict=False)
        return {cell: tile for cell, tile in tiles if tile}

    @property
    def spelt_rows(self) -> list[str]:
        """The game's own files have these rows."""
        rows = self.builder.rows(self.plan.last)
        for (x, y), tile in self.spelt_doors.items():
            rows[y][x] = tile.spelling
        return list(map("".join, rows))

    @property
    def covered(self) -> list[str]:
        """Each of these warnings names a tile that matters to play, and that `spelt_rows` lose to a door."""
        return [
            f"in seed {self.seed}, {door.title} takes the place of {under.title} at {x},{y}"
            for (x, y), door in self.spelt_doors.items()
            if (under := self.grid.at((x, y))).traits & ~door.traits
        ]

    @property
    def metrics(self) -> Mapping[str, float]:
        last = self.plan.last
        moves = self.judged.route_length if self.judged and self.is_ruled else last.moves or 0
        made = {
            **({} if moves is None else {ROUTE_LENGTH.name: moves}),
            _REMOVED.name: len(last.removed),
            _RESTARTS.name: self.plan.restarts,
        }
        return _Metrics(made, lambda: made | tile_counts(self.grid, self.builder.table.tiles.values()))

    @property
    def merits(self) -> Mapping[str, bool]:
        plan = self.plan
        return {NO_REPAIR: plan.first.moves is not None and not plan.restarts and not plan.last.fails}

    @property
    def rooms(self) -> Sequence[WrittenRoom]:
        return self.plan.last.stitched.templates

    def locate(self, cell: Cell) -> tuple[TextGrid, Cell] | None:
        """Returns the text of the template that a cell came from, and the cell's position there."""
        found = self.builder.stitcher.rooms.locate(cell)
        return found and (self.rooms[found[0]].text, found[1])

    @property
    def origins(self) -> Sequence[Span | None]:
        return Origins(self.size, lambda cell: (found := self.locate(cell)) and found[0].span_of(found[1]))

    @property
    def details(self) -> Mapping[str, object]:
        entrance, exit = map(list, self.doors) if self.doors else (None, None)
        bands = self.builder.stitcher.rooms.bands(self.rooms)
        return {
            "layout": ["".join(room.digit for room in band) for band in bands],
            "rooms": [[room.line for room in band] for band in bands],
            "entrance": entrance,
            "exit": exit,
            "route": [list(point) for point in self.own_route.points],
            "removed": [list(cell) for cell in self.removed],
            "restarts": self.plan.restarts,
            **self.own_route.details,
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        return [room.ingredient for room in dict.fromkeys(self.rooms)]

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """Only the first attempt counts: later ones are made only after a failure, and would skew a count."""
        return [room.ingredient for room in self.first_stuck.culprits] if self.first_stuck else ()

    # Playing it

    @cached_property
    def judged(self) -> GameLevel | None:
        """This is the level as a map of its game, if the table asks for more than a way to the exit."""
        builder = self.builder
        if not self.plan.last.doors or not (builder.is_strict or builder.needed):
            return None
        blueprint = builder.blueprint(self.plan.last, self.origins)
        return GameLevel(
            blueprint, self.seed, b"", self.plan.last.proof or blueprint.proof(b"", builder.effort)
        )

    @cached_property
    def game(self) -> Game:
        if self.judged and self.judged.game:
            return self.judged.game
        doors = self.plan.last.doors or ()
        return Game(self.plan.last.board, self.builder.movement, doors[:1], doors[1:])

    @property
    def playable(self) -> bool | None:
        return self.judged.playable if self.is_ruled and self.judged else self.plan.last.moves is not None

    @cached_property
    def stuck(self) -> Stuck[WrittenRoom] | None:
        """This says where the player gets stuck, in a level that has no way to its exit."""
        return where_stuck(self.builder, self.plan.last)

    @cached_property
    def first_stuck(self) -> Stuck[WrittenRoom] | None:
        """This says where the player got stuck, in a level that needed repair or a restart."""
        return where_stuck(self.builder, self.plan.first)

    @cached_property
    def own_route(self) -> Route:
        if self.stuck:
            return no_route(self.explain(self.stuck))
        return self.judged.own_route if self.is_ruled and self.judged else self.route_between(*self.doors)

    def route_between(self, start: Point, goal: Point) -> Route:
        if self.builder.is_strict and self.judged:
            return self.judged.route_between(start, goal)
        return super().route_between(start, goal)

    @property
    def is_ruled(self) -> bool:
        """This says whether the game's rules, and not the way to the exit alone, decide the level."""
        return self.builder.is_strict and self.plan.last.moves is not None

    # What is wrong with it

    def explain(self, stuck: Stuck[WrittenRoom]) -> str:
        """Says where a player gets stuck, with the templates' names."""
        troubles = (each.describe(f"{room.title} (line {room.line})") for room, each in stuck.obstacles)
        return listing(list(dict.fromkeys(troubles)))

    @property
    def problems(self) -> Sequence[Problem]:
        stuck = [Problem(UNPLAYABLE.name, self.explain(self.stuck))] if self.stuck else []
        return [*stuck, *(Problem(each.rule.name, each.describe().message) for each in self.faults)]

    @cached_property
    def faults(self) -> Sequence[Fault]:
        """Being stuck is not among the faults."""
        return faults_of(self)
