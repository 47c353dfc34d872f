"""A blueprint is a whole map before its chance tiles are rolled: what every seed's level shares.

A seed gives one roll to each chance tile, in reading order, and the tile appears if its roll is under its
chance. That must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress, islice
from random import Random
from typing import NamedTuple

from levelsmith.generators.level import Ingredient
from levelsmith.kit.game.counts import count_name, tile_counts
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.own import Definition
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.game import Game
from levelsmith.play.mechanics import NO_MECHANICS, Mechanics, mechanics_of
from levelsmith.play.proof import Proof
from levelsmith.text.source import Span
from levelsmith.tilemap.board import board_of
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet

_OPEN = Trait.OPEN.value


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
        self.player = options.player
        self.tiles = tiles
        self.grid = grid
        self.origins = origins
        self.heading = heading
        self.board = board = board_of(grid, pits=options.has_pits)
        has_exit = Trait.EXIT in tiles.traits
        self.goal = Goal.ITEMS if options.goal is Goal.EXIT and not has_exit else options.goal
        self.to_right_edge = self.goal is Goal.RIGHT_EDGE
        self.has_goal = self.goal is not Goal.ITEMS
        """This is false for a game that is won by collecting every item."""
        self.starts, self.exits, self.items = map(board.having, (Trait.START, Trait.EXIT, Trait.ITEM))
        uncertain = self.cells_of(*(tile for tile in tiles.values() if tile.chance < 1))
        self.chance_tiles = [ChanceTile(board.place(cell), grid.at(cell).chance) for cell in uncertain]
        special = (tile for tile in tiles.values() if tile.is_piece)
        self.pieces = {board.place(cell): grid.at(cell) for cell in self.cells_of(*special)}
        """The pieces are the tiles that do more than a board can say, by their places."""

    def roll(self, seed: int) -> bytes:
        """Returns 1 for each chance tile that does not appear, and 0 for each that does."""
        roll = Random(seed).random
        return bytes([roll() >= chance for _, chance in self.chance_tiles])

    def missing(self, absent: bytes) -> list[int]:
        """Returns the places of the chance tiles that some rolls leave out."""
        return [place for place, _ in compress(self.chance_tiles, absent)]

    def proof(self, absent: bytes, effort: Effort = FULL_EFFORT) -> Proof | None:
        """Returns the proof of the map that some rolls make, or None for a game without movement."""
        if self.player is None:
            return None
        cells = bytearray(self.board.cells)
        for place in (missing := self.missing(absent)):
            cells[place] = _OPEN
        board = self.board._replace(cells=cells)
        starts, exits, items = (
            [place for place in places if cells[place] != _OPEN]
            for places in (self.starts, self.exits, self.items)
        )
        goals = None if self.goal in (Goal.ITEMS, Goal.TARGETS) else exits
        if self.to_right_edge:
            width, height = board.size
            first = range(board.place((0, 0)), board.place((0, height)))
            last = range(board.place((width - 1, -board.sky)), board.place((width - 1, height)))
            starts, goals = list(filter(board.is_free, first)), list(filter(board.is_free, last))
        pieces = dict(self.pieces)
        for place in missing if pieces else ():
            pieces.pop(place, None)
        mechanics = self._mechanics(pieces, missing) if pieces else NO_MECHANICS
        targets = None
        if self.goal is Goal.TARGETS:
            targets = [place for place, tile in pieces.items() if Trait.TARGET in tile.traits]
        game = Game(
            board, self.player, starts, goals, items, mechanics, self.goal is Goal.ITEMS_THEN_EXIT, targets
        )
        # The shortest way round the items would slow each seed of a table that never asked for it.
        is_unasked = self.goal is not self.options.goal and bool(self.chance_tiles) and not self.pieces
        return Proof(game, exits, effort, seeks_best=not is_unasked)

    def teleport_ends(self, place: int, missing: Sequence[int] = ()) -> Sequence[int]:
        """Returns the other places that are spelt as a teleport asks: none, one, or two of several."""
        spelt = self._teleport_ends[self.pieces[place].mechanism.teleport]
        return list(islice((end for end in spelt if end != place and end not in missing), 2))

    def _mechanics(self, pieces: Mapping[int, Tile], missing: Sequence[int]) -> Mechanics:
        return mechanics_of(self.board, pieces, partial(self.teleport_ends, missing=missing))

    @cached_property
    def _teleport_ends(self) -> Mapping[str | None, Sequence[int]]:
        named = {tile.mechanism.teleport for tile in self.pieces.values()}
        ends: defaultdict[str | None, list[int]] = defaultdict(list)
        for cell in self.cells_of(*(tile for tile in self.tiles.values() if tile.spelling in named)):
            ends[self.grid.at(cell).spelling].append(self.board.place(cell))
        return ends

    def counts(self, absent: bytes) -> dict[str, int]:
        """Returns the `count.NAME` metrics of the map that some rolls make."""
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
        """For each count that the dice change, this says which of the chance tiles it counts."""
        names = [count_name(self.grid.at(self.cell(place)).name) for place, _ in self.chance_tiles]
        return {
            name: [each == name for each in names] for name in dict.fromkeys(names) if name in self._counts
        }

    @cached_property
    def wanted_topics(self) -> Mapping[int, Hashable]:
        """This gives the `topic` of each item and each exit."""
        return {place: self.topic(place) for place in (*self.exits, *self.items)}

    @cached_property
    def uses(self) -> Counter[str]:
        """This counts how often each spelling stands in the map."""
        return Counter({self.grid.palette[tile].spelling: n for tile, n in self.grid.counts().items()})

    @cached_property
    def ingredients(self) -> Sequence[Ingredient]:
        return [Ingredient(self.span(place), self.name_of(place)) for place, _ in self.chance_tiles]

    def cells_of(self, *tiles: Tile) -> list[Cell]:
        """Returns the cells that hold any of some tiles, in reading order."""
        grid = self.grid
        wanted = {number for number, tile in enumerate(grid.palette) if tile in tiles}
        return [(index % grid.width, index // grid.width) for index in grid.indices_of(wanted)]

    def cell(self, place: int) -> Cell:
        """A place in the sky counts as the cell under it."""
        x, y = self.board.cell(place)
        return x, max(y, 0)

    def span(self, place: int) -> Span:
        x, y = self.cell(place)
        return self.origins[y * self.grid.width + x] or self.heading

    def topic(self, place: int) -> Hashable:
        """Returns what the faults of a place have in common from level to level: the text that made it."""
        return self.span(place)

    def spelt(self, place: int) -> str:
        return "{},{}".format(*self.cell(place))

    def name_of(self, place: int) -> str:
        return f"{self.grid.at(self.cell(place)).name} at {self.spelt(place)}"
