"""This is one seed's stitched level, as its game judges it. All but its plan is worked out on demand."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Generic

from levelsmith.engine.level import ROUTE_LENGTH, Level, Metric, Problem
from levelsmith.engine.stitching.builder import Plan
from levelsmith.engine.stitching.obstacles import Stuck, where_stuck
from levelsmith.engine.stitching.stitcher import OwnTemplate
from levelsmith.formats.game import faults
from levelsmith.formats.game.causes import Causes
from levelsmith.formats.game.counts import count_metrics, count_name, tile_counts
from levelsmith.formats.game.faults import Fault
from levelsmith.formats.game.level import GameLevel
from levelsmith.formats.game.stitched.builder import GameBuilder
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import TILE_COUNT, UNDECIDED, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.game import Game
from levelsmith.play.route import Point, Route, no_route
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting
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


class StitchedLevel(Level, Generic[OwnTemplate]):
    def __init__(self, name: str, builder: GameBuilder[OwnTemplate], plan: Plan[OwnTemplate]) -> None:
        self.name = name
        self.seed = plan.seed
        self.builder = builder
        self.plan = plan

    @abstractmethod
    def explain(self, stuck: Stuck[OwnTemplate]) -> str:
        """Says where a player gets stuck, with the templates' names."""

    @abstractmethod
    def span_about(self, spelling: str) -> Span:
        """Returns where a finding about the number of a tile stands."""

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
        moves = self.judged.route_length if self.judged and self._is_ruled else last.moves or 0
        return {
            **({} if moves is None else {ROUTE_LENGTH.name: moves}),
            _REMOVED.name: len(last.removed),
            _RESTARTS.name: self.plan.restarts,
            **tile_counts(self.grid, self.builder.table.tiles.values()),
        }

    @property
    def merits(self) -> Mapping[str, bool]:
        plan = self.plan
        return {NO_REPAIR: plan.first.moves is not None and not plan.restarts and not plan.last.fails}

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
        return self.judged.playable if self._is_ruled and self.judged else self.plan.last.moves is not None

    @cached_property
    def stuck(self) -> Stuck[OwnTemplate] | None:
        """This says where the player gets stuck, in a level that has no way to its exit."""
        return where_stuck(self.builder, self.plan.last)

    @cached_property
    def first_stuck(self) -> Stuck[OwnTemplate] | None:
        """This says where the player got stuck, in a level that needed repair or a restart."""
        return where_stuck(self.builder, self.plan.first)

    @cached_property
    def own_route(self) -> Route:
        if self.stuck:
            return no_route(self.explain(self.stuck))
        return self.judged.own_route if self._is_ruled and self.judged else self.route_between(*self.doors)

    def route_between(self, start: Point, goal: Point) -> Route:
        if self.builder.is_strict and self.judged:
            return self.judged.route_between(start, goal)
        return super().route_between(start, goal)

    @property
    def _is_ruled(self) -> bool:
        """This says whether the game's rules, and not the way to the exit alone, decide the level."""
        return self.builder.is_strict and self.plan.last.moves is not None

    # What is wrong with it

    @property
    def problems(self) -> Sequence[Problem]:
        stuck = [Problem(UNPLAYABLE.name, self.explain(self.stuck))] if self.stuck else []
        return [*stuck, *(Problem(each.rule.name, each.describe().message) for each in self.faults)]

    @cached_property
    def faults(self) -> Sequence[Fault]:
        """A level has one fault of a rule, or of a rule and a tile. Being stuck is not among them."""
        firsts: dict[object, Fault] = {}
        for fault in (*self._faults_of_play(), *self._lost_items(), *self._miscounts()):
            topic = fault.topic if isinstance(fault.topic, str) else None
            firsts.setdefault((fault.rule, topic), fault._replace(topic=topic))
        return list(firsts.values())

    @cached_property
    def unreached(self) -> Sequence[int]:
        """The player cannot get to these items, and the level is the worse for it."""
        if self.stuck or not self.judged or not (proof := self.judged.proof):
            return []
        lost = [place for places in self._too_few_reached.values() for place in places]
        return proof.reach.beyond(dict.fromkeys([*lost, *(proof.game.items if proof.game.collects else ())]))

    def _faults_of_play(self) -> Iterator[Fault]:
        if not self._is_ruled or not self.judged or not (proof := self.judged.proof):
            return
        blueprint = self.judged.blueprint
        if proof.playable is False:
            yield Fault(UNPLAYABLE, partial(faults.unplayable, blueprint, proof))
        yield from faults.faults_of(blueprint, proof, lambda rule: rule not in (TILE_COUNT, UNREACHABLE_ITEM))

    @cached_property
    def _needed_places(self) -> Mapping[Tile, Sequence[int]]:
        """This has the places of each item with a `min`, of which the level has enough."""
        grid, board, found = self.grid, self.plan.last.stitched.board, {}
        for tile, least in self.builder.needed.items():
            number = grid.palette.index(tile)
            cells = [divmod(at, grid.width)[::-1] for at, each in enumerate(grid.cells) if each == number]
            if len(cells) >= least:
                found[tile] = list(map(board.place, cells))
        return found

    @cached_property
    def _too_few_reached(self) -> Mapping[Tile, Sequence[int]]:
        assert self.judged is not None
        assert self.judged.proof is not None
        beyond = self.judged.proof.reach.beyond
        return {
            tile: lost
            for tile, places in self._needed_places.items()
            if len(places) - len(lost := beyond(places)) < self.builder.needed[tile]
        }

    def _lost_items(self) -> Iterator[Fault]:
        """Where the level cannot be won, what lies out of reach is mostly so for the same reason."""
        if not self.builder.needed or self.playable is False or not self.judged:
            return
        blueprint, proof = self.judged.blueprint, self.judged.proof
        assert proof is not None
        for tile, places in self._needed_places.items():
            if tile in self._too_few_reached:
                yield Fault(UNREACHABLE_ITEM, partial(self._out_of_reach, tile), tile.spelling)
            elif sum(bool(proof.reach.reaches(place)) for place in places) < self.builder.needed[tile]:
                question = f"the player gets to {tile.title} often enough"
                yield Fault(UNDECIDED, partial(faults.undecided, blueprint, proof, question))

    def _out_of_reach(self, tile: Tile) -> Finding:
        assert self.judged is not None
        assert self.judged.proof is not None
        blueprint, lost, least = self.judged.blueprint, self._too_few_reached[tile], self.builder.needed[tile]
        finding = faults.out_of_reach(blueprint, lost[0], Causes(blueprint, self.judged.proof))
        reached = count(len(self._needed_places[tile]) - len(lost), "time")
        note = f"the player gets to {tile.title} {reached}, and its min is {least:,}"
        return Finding(finding.span, finding.message, note=note, help=finding.help, related=finding.related)

    def _miscounts(self) -> Iterator[Fault]:
        builder = self.builder
        if not builder.table.has_allowances and not builder.placed:
            return
        uses = Counter({self.grid.palette[tile].spelling: n for tile, n in self.grid.counts().items()})
        uses.update(
            tile.spelling for cell, tile in self.spelt_doors.items() if tile is not self.grid.at(cell)
        )
        placed = Counter(self.plan.last.placed.values())
        for spelling, (least, _) in () if self.stuck else builder.placed.items():
            if placed[spelling] < least:
                tile = builder.tiles[spelling]
                message = (
                    f"there is room to place {tile.title} {count(placed[spelling], 'time')}, not {least:,}"
                )
                yield self._miscount(tile, message, "lower its place in levelsmith.toml")
        for tile, message in faults.miscounts(builder.table, builder.tiles, uses):
            # Nothing is placed in a level that has no way to its exit.
            if not (self.stuck and tile.spelling in builder.placed):
                least = builder.table.tiles[tile.spelling].min or 0
                advice = (
                    f"take it out of the rooms, and set place = {max(least, 1):,} on it in levelsmith.toml"
                )
                is_own = tile.spelling in builder.placed or tile in builder.ends.values()
                yield self._miscount(
                    tile, message, "change its numbers in levelsmith.toml" if is_own else advice
                )

    def _miscount(self, tile: Tile, message: str, advice: str) -> Fault:
        return Fault(
            TILE_COUNT, lambda: Finding(self.span_about(tile.spelling), message, help=advice), tile.spelling
        )
