"""One seed's stitched level, judged as any map of its game is. All but its plan is worked out on demand."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from levelsmith.caching import cached_property
from levelsmith.generators.level import ROUTE_LENGTH, Ingredient, Metric
from levelsmith.generators.stitching.builder import Plan
from levelsmith.generators.stitching.obstacles import Stuck, where_stuck
from levelsmith.kit.game.allowances import miscounts
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.counts import count_metrics, count_name
from levelsmith.kit.game.level import SECONDS, GameLevel
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import TILE_COUNT, UNPAIRED_TELEPORT, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.faults import Fault, Wants, everything
from levelsmith.play.judge import Verdict
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.textgrid import Origins, TextGrid
from levelsmith.tilemap.tile import Tile, Trait

NO_REPAIR = "needed no repair or restart"
_DOORS = {TileKind.START, TileKind.EXIT}
_REMOVED = Metric("removed", "The tiles that repair cleared")
_RESTARTS = Metric("restarts", "How often the level was started afresh")


def metrics_of(settings: Mapping[str, TileSetting], *, is_real_time: bool) -> list[Metric]:
    """The doors are no cells, so the count of a start or an exit tile is minor."""
    others = {count_name(each.title) for each in settings.values() if _DOORS.isdisjoint(each.kinds)}
    counts = count_metrics(settings.values())
    return [
        SECONDS if is_real_time else ROUTE_LENGTH,
        _REMOVED,
        _RESTARTS,
        *(each if each.name in others else each._replace(is_minor=True) for each in counts),
    ]


class StitchedLevel(GameLevel):
    shares_its_map = False

    def __init__(self, name: str, builder: GameBuilder, plan: Plan[WrittenRoom], verdict: Verdict) -> None:
        self.name = name
        self.seed = plan.seed
        self.absent = b""
        self.builder = builder
        self.plan = plan
        self._judged = verdict
        self._work_to_build = plan.work - verdict.work  # The plan counts what the verdict has done so far.

    @property
    def verdict(self) -> Verdict:
        return self._judged

    # What the level holds

    @cached_property
    def blueprint(self) -> Blueprint:  # type: ignore[override]
        return self.builder.blueprint(self.plan.last, self.origins)

    @property
    def size(self) -> tuple[int, int]:
        return self.builder.stitcher.rooms.size

    @cached_property
    def grid(self) -> Grid:
        return self.builder.grid(self.plan.last)

    @property
    def doors(self) -> list[Cell]:
        """The entrance and the exit, unless either had nowhere to stand."""
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.doors or ()))

    @property
    def removed(self) -> list[Cell]:
        return list(map(self.plan.last.stitched.board.cell, self.plan.last.removed))

    @property
    def door_tiles(self) -> dict[Cell, Tile]:
        """The tiles that the game's own files have at the doors."""
        tiles = zip(self.doors, self.builder.ends.values(), strict=False)
        return {cell: tile for cell, tile in tiles if tile}

    @property
    def source_rows(self) -> list[str]:
        """The rows of the game's own file. A start or an exit that was drawn into a room is only open."""
        tiles = self.builder.tiles
        drawn = {tile.spelling: tiles.empty.spelling for tile in tiles.having(Trait.START | Trait.EXIT)}
        rows = [[drawn.get(each, each) for each in row] for row in self.builder.rows(self.plan.last)]
        for (x, y), tile in self.door_tiles.items():
            rows[y][x] = tile.spelling
        return list(map("".join, rows))

    @property
    def covered(self) -> list[str]:
        """A warning for each tile that matters to play, and that `source_rows` lose to a door."""
        return [
            f"in seed {self.seed}, {door.title} takes the place of {under.title} at {x},{y}"
            for (x, y), door in self.door_tiles.items()
            if (under := self.grid.at((x, y))).traits & ~(Trait.START | Trait.EXIT)
        ]

    @property
    def metrics(self) -> Mapping[str, float]:
        moves = self.route_length
        return {
            **({} if moves is None else {ROUTE_LENGTH.name: moves}),
            **self.timing,
            _REMOVED.name: len(self.plan.last.removed),
            _RESTARTS.name: self.plan.restarts,
            **self.builder.counts(self.plan.last),
        }

    @property
    def merits(self) -> Mapping[str, bool]:
        return {NO_REPAIR: self.plan.first.is_crossed and not self.plan.restarts and not self.plan.last.fails}

    @property
    def rooms(self) -> Sequence[WrittenRoom]:
        return self.plan.last.stitched.templates

    def locate(self, cell: Cell) -> tuple[TextGrid, Cell] | None:
        """Return the text of the template that a cell came from, and the cell's position there."""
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

    @property
    def work(self) -> float:
        return self._work_to_build + super().work

    # What is wrong with it

    @cached_property
    def stuck(self) -> Stuck[WrittenRoom] | None:
        """Where the player gets stuck, in a level that has no way to its exit."""
        return where_stuck(self.builder, self.plan.last)

    @cached_property
    def first_stuck(self) -> Stuck[WrittenRoom] | None:
        """Where the player got stuck, in a level that needed repair or a restart."""
        return where_stuck(self.builder, self.plan.first)

    def explain(self, stuck: Stuck[WrittenRoom]) -> str:
        """Say where a player gets stuck, with the templates' names."""
        troubles = (each.describe(f"{room.title} (line {room.line})") for room, each in stuck.obstacles)
        return listing(list(dict.fromkeys(troubles)))

    def faults(self, wants: Wants = everything) -> Iterator[Fault]:
        if self.plan.last.is_crossed:
            yield from self.verdict.faults(wants)
        elif wants(UNPLAYABLE):
            yield Fault(UNPLAYABLE)
        if wants(TILE_COUNT) and (self.builder.table.has_allowances or self.builder.placed):
            yield from (Fault(TILE_COUNT, about=tile) for tile in self._shortages)

    def describe(self, fault: Fault) -> Finding:
        """What only the dice could mend is a warning, even if every level has it."""
        if isinstance(fault.about, Tile):
            return self._shortages[fault.about]
        if self.stuck is None:
            finding = super().describe(fault)
            is_mild = fault.rule in (UNREACHABLE_ITEM, UNPAIRED_TELEPORT)
            return replace(finding, severity=Severity.WARNING) if is_mild else finding
        (room, _), *others = self.stuck.obstacles
        gave_up = f"repair gives up after testing {count(self.plan.trials, 'map')} of this size"
        return Finding(
            room.first_row,
            self.explain(self.stuck),
            note=gave_up if self.plan.trials == self.builder.most_trials else None,
            help=self.builder.advice,
            related=tuple(
                Related(other.first_row, each.describe(other.title))
                for other, each in others
                if other is not room
            ),
        )

    def topic(self, fault: Fault, *, among_others: bool) -> Hashable:
        if fault.rule is UNREACHABLE_ITEM:
            return self.blueprint.tile_at(fault.places[0]).spelling
        return super().topic(fault, among_others=among_others)

    @cached_property
    def _shortages(self) -> Mapping[Tile, Finding]:
        """The finding of each tile that falls short of its `place`, `min` or `max`."""
        builder, grid, found = self.builder, self.grid, {}
        uses = Counter({grid.palette[tile].spelling: number for tile, number in grid.counts().items()})
        uses.update(tile.spelling for cell, tile in self.door_tiles.items() if tile is not grid.at(cell))
        for tile, message in miscounts(builder.table, builder.tiles, uses):
            if tile.spelling not in builder.placed and tile not in builder.ends.values():
                least = max(builder.table.tiles[tile.spelling].min or 0, 1)
                found[tile] = message, f"take it out of the rooms, and set place = {least:,} on it"
            elif not (self.stuck and tile.spelling in builder.placed):  # A stuck level has nothing placed.
                found[tile] = message, "change its numbers"
        placed = Counter(self.plan.last.placed.values())
        for spelling, (least, _) in builder.placed.items():
            if placed[spelling] < least and not self.stuck:
                tile, times = builder.tiles[spelling], count(placed[spelling], "time")
                found[tile] = f"there is room to place {tile.title} {times}, not {least:,}", "lower its place"
        return {
            tile: Finding(
                builder.first_use(tile),
                message,
                help=f"{advice} in levelsmith.toml",
                severity=Severity.WARNING,
            )
            for tile, (message, advice) in found.items()
        }
