"""A whole map before its chance tiles are rolled: what every seed's level shares.

A seed gives one roll to each chance tile, in reading order, and the tile appears if its roll is under its
chance. That must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import compress, islice
from random import Random
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.generators.level import Ingredient
from levelsmith.kit.game.counts import count_name, tile_counts
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.own import Definition
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.judge import Demands, Verdict, judge
from levelsmith.play.map import Map
from levelsmith.play.mechanics import NO_MECHANICS, mechanics_of
from levelsmith.text.source import Span
from levelsmith.tilemap.board import Board, board_of
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet


class ChanceTile(NamedTuple):
    place: int
    chance: float


class Blueprint:
    def __init__(
        self,
        name: str,
        definition: Definition[GameOptions],
        tiles: TileSet,
        grid: Grid,
        origins: Sequence[Span | None],
        heading: Span,
    ) -> None:
        """The grid's palette is that of the tiles. A finding about the whole level stands on `heading`."""
        self.name = name
        self.definition = definition
        self.options = options = definition.table
        self.tiles = tiles
        self.grid = grid
        self.origins = origins
        self.heading = heading
        self.board = board = options.with_edges(board_of(grid))
        self.starts, self.exits, self.items = map(board.having, (Trait.START, Trait.EXIT, Trait.ITEM))
        uncertain = self._tiles_at([tile for tile in tiles.values() if tile.chance < 1])
        self.chance_tiles = [ChanceTile(place, tile.chance) for place, tile in uncertain.items()]

    @cached_property
    def pieces(self) -> Mapping[int, Tile]:
        """The tiles that do more than a board can say, by their places."""
        return self._tiles_at([tile for tile in self.tiles.values() if tile.is_piece])

    @cached_property
    def goal(self) -> Goal:
        """The table's goal. Where that is an exit and there is none, targets or items stand in for it."""
        if self.options.goal is not Goal.EXIT or self.exits:
            return self.options.goal
        if any(self.uses[tile.spelling] for tile in self.tiles.having(Trait.TARGET)):
            return Goal.TARGETS
        return Goal.EXIT if Trait.EXIT in self.tiles.traits else Goal.ITEMS

    @property
    def lacks_start(self) -> bool:
        return self.options.is_played and not self.starts and self.goal is not Goal.RIGHT_EDGE

    def roll(self, seed: int) -> bytes:
        """Return 1 for each chance tile that does not appear, and 0 for each that does."""
        roll = Random(seed).random
        return bytes([roll() >= chance for _, chance in self.chance_tiles])

    def missing(self, absent: bytes) -> list[int]:
        """Return the places of the chance tiles that some rolls leave out."""
        return [place for place, _ in compress(self.chance_tiles, absent)]

    def verdict(self, absent: bytes = b"", effort: Effort = FULL_EFFORT) -> Verdict | None:
        """Return the verdict on the map that some rolls make, or None for a game without movement."""
        missing = set(self.missing(absent))
        exits = [place for place in self.exits if place not in missing]

        def tile_at(place: int) -> Tile:
            x, y = self.board.cell(place)
            is_on_the_map = 0 <= x < self.grid.width and 0 <= y < self.grid.height
            return self.grid.at((x, y)) if is_on_the_map and place not in missing else self.tiles.empty

        rules = self.options.rules_for(self._map(missing, exits), tile_at) if self.options.is_played else None
        if rules is None:
            return None
        # The shortest way round the items would slow each seed of a table that never asked for it.
        is_unasked = self.goal is not self.options.goal and bool(self.chance_tiles) and not self.pieces
        demands = Demands(
            self.options.require, exits, self.options.allows_spares, bool(self.starts), not is_unasked
        )
        return judge(rules, demands, effort)

    def _map(self, missing: Collection[int], exits: Sequence[int]) -> Map:
        cells = bytearray(self.board.cells)
        for place in missing:
            cells[place] = Trait.OPEN.value
        board = self.board._replace(cells=cells)
        starts, items = ([at for at in places if at not in missing] for places in (self.starts, self.items))
        pieces = (
            {at: tile for at, tile in self.pieces.items() if at not in missing} if missing else self.pieces
        )
        mechanics = NO_MECHANICS
        if pieces:
            mechanics = mechanics_of(self.board, pieces, lambda place: self._teleport_ends(place, missing))
        goals = None if self.goal in (Goal.ITEMS, Goal.TARGETS) else exits
        if self.goal is Goal.RIGHT_EDGE:
            goals = _free_cells(board, board.width - 1, top=-board.sky)
            if not self.starts:
                taken = {*mechanics.locks, *mechanics.boxes}
                starts = [place for place in _free_cells(board, 0, top=0) if place not in taken]
        targets = None
        if self.goal is Goal.TARGETS:
            targets = [place for place, tile in pieces.items() if Trait.TARGET in tile.traits]
        return Map(board, starts, goals, items, mechanics, self.goal is Goal.ITEMS_THEN_EXIT, targets)

    def _teleport_ends(self, place: int, missing: Collection[int]) -> Sequence[int]:
        """Return the other places that are spelt as a teleport asks: none, one, or two of several."""
        ends = self._ends_by_spelling[self.pieces[place].mechanism.teleport]
        return list(islice((end for end in ends if end != place and end not in missing), 2))

    @cached_property
    def _ends_by_spelling(self) -> Mapping[str | None, Sequence[int]]:
        named = {tile.mechanism.teleport for tile in self.tiles.values()}
        ends: defaultdict[str | None, list[int]] = defaultdict(list)
        for place, tile in self._tiles_at(
            [tile for tile in self.tiles.values() if tile.spelling in named]
        ).items():
            ends[tile.spelling].append(place)
        return ends

    def counts(self, absent: bytes) -> dict[str, int]:
        """Return the `count.NAME` metrics of the map that some rolls make."""
        counts, empty = dict(self._counts), count_name(self.tiles.empty.name)
        for name, chosen in self._chance_names.items():
            gone = sum(compress(absent, chosen))
            counts[name] -= gone
            if empty in counts:
                counts[empty] += gone
        return counts

    @cached_property
    def _counts(self) -> Mapping[str, int]:
        return tile_counts(self.grid, self.options.entries.values())

    @cached_property
    def _chance_names(self) -> Mapping[str, Sequence[bool]]:
        """For each count that the dice change, which of the chance tiles it counts."""
        names = [count_name(self.tile_at(place).name) for place, _ in self.chance_tiles]
        return {
            name: [each == name for each in names] for name in dict.fromkeys(names) if name in self._counts
        }

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each spelling stands in the map."""
        return Counter({self.grid.palette[tile].spelling: n for tile, n in self.grid.counts().items()})

    @cached_property
    def ingredients(self) -> Sequence[Ingredient]:
        return [Ingredient(self.span(place), self.name_of(place)) for place, _ in self.chance_tiles]

    def _tiles_at(self, tiles: Collection[Tile]) -> dict[int, Tile]:
        """Return the places that hold any of some tiles, in reading order."""
        width, palette, cells = self.grid.width, self.grid.palette, self.grid.cells
        first, stride = self.board.place((0, 0)), self.board.stride
        indices = self.grid.indices_of({number for number, tile in enumerate(palette) if tile in tiles})
        return {first + index % width * stride + index // width: palette[cells[index]] for index in indices}

    def cell(self, place: int) -> Cell:
        """A place in the sky counts as the cell under it."""
        x, y = self.board.cell(place)
        return x, max(y, 0)

    def tile_at(self, place: int) -> Tile:
        return self.grid.at(self.cell(place))

    def span(self, place: int) -> Span:
        x, y = self.cell(place)
        return self.origins[y * self.grid.width + x] or self.heading

    def topic(self, place: int) -> Hashable:
        """Return what the faults of a place have in common from level to level: the text that made it."""
        return self.span(place)

    def where(self, place: int) -> str:
        return "{},{}".format(*self.cell(place))

    def name_of(self, place: int) -> str:
        return f"{self.tile_at(place).name} at {self.where(place)}"


def _free_cells(board: Board, x: int, top: int) -> list[int]:
    return list(filter(board.is_free, range(board.place((x, top)), board.place((x, board.size[1])))))
