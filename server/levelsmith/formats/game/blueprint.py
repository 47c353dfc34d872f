"""A blueprint is a whole map before its chance tiles are rolled: what every seed's level shares.

A seed gives one roll to each chance tile, in reading order, and the tile appears if its roll is under its
chance. That must never change.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count
from random import Random
from typing import NamedTuple

from levelsmith.engine.level import Ingredient
from levelsmith.formats.game.options import GameOptions, Goal
from levelsmith.formats.own import Definition
from levelsmith.play.game import Game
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
        self.to_right_edge = options.goal is Goal.RIGHT_EDGE
        self.has_goal = self.to_right_edge or bool(tiles.having(Trait.EXIT))
        """This is false for a game with no exit tile, which is won by collecting every item."""
        self.starts, self.exits, self.items = map(board.having, (Trait.START, Trait.EXIT, Trait.ITEM))
        uncertain = self.cells_of(*(tile for tile in tiles.values() if tile.chance < 1))
        self.chance_tiles = [ChanceTile(board.place(cell), grid.at(cell).chance) for cell in uncertain]

    def roll(self, seed: int) -> bytes:
        """Returns 1 for each chance tile that does not appear, and 0 for each that does."""
        roll = Random(seed).random
        return bytes([roll() >= chance for _, chance in self.chance_tiles])

    def missing(self, absent: bytes) -> list[int]:
        """Returns the places of the chance tiles that some rolls leave out."""
        return [place for place, _ in compress(self.chance_tiles, absent)]

    def proof(self, absent: bytes) -> Proof | None:
        """Returns the proof of the map that some rolls make, or None for a game without movement."""
        if self.player is None:
            return None
        cells = bytearray(self.board.cells)
        for place in self.missing(absent):
            cells[place] = _OPEN
        board = self.board._replace(cells=cells)
        starts, exits, items = (
            [place for place in places if cells[place] != _OPEN]
            for places in (self.starts, self.exits, self.items)
        )
        goals = exits if self.has_goal else None
        if self.to_right_edge:
            width, height = board.size
            first = range(board.place((0, 0)), board.place((0, height)))
            last = range(board.place((width - 1, -board.sky)), board.place((width - 1, height)))
            starts, goals = list(filter(board.is_free, first)), list(filter(board.is_free, last))
        return Proof(Game(board, self.player, starts, goals, items), exits)

    @cached_property
    def uses(self) -> Counter[str]:
        """This counts how often each spelling stands in the map."""
        return Counter({self.grid.palette[tile].spelling: n for tile, n in Counter(self.grid.cells).items()})

    @cached_property
    def ingredients(self) -> Sequence[Ingredient]:
        return [Ingredient(self.span(place), self.name_of(place)) for place, _ in self.chance_tiles]

    def cells_of(self, *tiles: Tile) -> list[Cell]:
        """Returns the cells that hold any of some tiles, in reading order."""
        grid = self.grid
        wanted = {number for number, tile in enumerate(grid.palette) if tile in tiles}
        indices = compress(count(), map(wanted.__contains__, grid.cells)) if wanted else ()
        return [(index % grid.width, index // grid.width) for index in indices]

    def cell(self, place: int) -> Cell:
        """A place in the sky counts as the cell under it."""
        x, y = self.board.cell(place)
        return x, max(y, 0)

    def span(self, place: int) -> Span:
        x, y = self.cell(place)
        return self.origins[y * self.grid.width + x] or self.heading

    def name_of(self, place: int) -> str:
        cell = self.cell(place)
        return "{} at {},{}".format(self.grid.at(cell).name, *cell)
