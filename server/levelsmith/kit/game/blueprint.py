"""A whole map before its chance tiles are rolled: what every seed's level shares.

A seed gives one roll to each chance tile, in reading order, and the tile appears if its roll is under its
chance. That must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress, islice
from random import Random
from typing import NamedTuple, Self

from levelsmith.caching import afresh, cached_property
from levelsmith.generators.level import Ingredient
from levelsmith.kit.game.counts import count_name, tile_counts
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.objects import NamedObject, filled, has_placeholders
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.own import Definition
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.judge import Demands, Verdict, judge
from levelsmith.play.map import Map
from levelsmith.play.mechanics import NO_MECHANICS, mechanics_of, touching
from levelsmith.text.source import Span
from levelsmith.tilemap.board import SOLID, Board, board_of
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
        self.options = definition.table
        self.tiles = tiles
        self.grid = grid
        self.origins = origins
        self.heading = heading
        self._named: dict[str, list[list[int]]] = {}
        self.board = board = self._board_of(grid)
        self.starts, self.exits, self.items = map(board.having, (Trait.START, Trait.EXIT, Trait.ITEM))
        uncertain = self._tiles_at([tile for tile in tiles.values() if tile.chance < 1])
        self.chance_tiles = [ChanceTile(place, tile.chance) for place, tile in uncertain.items()]
        self.under: Mapping[int, Tile] = {}
        """What a chance tile leaves when it does not appear, where that is not the empty tile."""

    def _board_of(self, grid: Grid) -> Board:
        return self.options.with_edges(board_of(grid))

    @cached_property
    def pieces(self) -> Mapping[int, Tile]:
        """The tiles that do more than a board can say, by their places."""
        pieces = self._tiles_at([tile for tile in self.tiles.values() if tile.is_piece])
        if self.objects is None:
            return pieces
        templates = {tile for tile in set(pieces.values()) if has_placeholders(tile.mechanism)}
        for place, tile in pieces.items():
            if tile in templates:
                pieces[place] = replace(tile, mechanism=filled(tile.mechanism, self.object_at(place)))
        return pieces

    @property
    def objects(self) -> Sequence[NamedObject] | None:
        """None for a kind of map that has no objects."""
        return None

    def object_at(self, place: int) -> NamedObject | None:
        """Return the object that put the tile on a place."""
        return None

    @property
    def buried(self) -> Collection[int]:
        """The places of the things that lie in walls, and so are no part of the map."""
        return ()

    @property
    def plane(self) -> Hashable:
        """Maps of one file can touch only if they have the same."""
        return None

    def corner_at(self, pixel: tuple[float, float] | None) -> Cell | None:
        """Return its top left cell among other maps: that of a pixel, or else where its editor has it."""
        return None

    def named(self, name: str) -> list[list[int]]:
        """Return the places of each object of a name or, failing that, of each patch of such a tile."""
        if name not in self._named:
            objects = [each.cells() for each in self.objects or () if name in each.names]
            found = [list(map(self.board.place, cells)) for cells in objects if cells]
            tiles = [tile for tile in self.tiles.values() if name in (tile.name, tile.spelling)]
            self._named[name] = found or list(touching(self.board, self._tiles_at(tiles)))
        return self._named[name]

    @cached_property
    def opened(self) -> Mapping[int, Sequence[Sequence[int]]]:
        """For each switch that `opens` things, the places of each of them."""
        openers = {place: tile.mechanism.opens for place, tile in self.pieces.items() if tile.mechanism.opens}
        return {
            place: [each for name in names for each in self.opened_by(place, name)]
            for place, names in openers.items()
        }

    def opened_by(self, switch: int, name: str) -> Sequence[Sequence[int]]:
        return self.named(name)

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
        if self.definition.is_in_world or not self.options.needs_start:
            return False
        return self.options.is_played and not self.starts and self.goal is not Goal.RIGHT_EDGE

    def with_tiles(self, tiles: Mapping[Cell, Tile]) -> Self:
        """Return the map with other tiles in some cells. None may be a start, an exit or a chance tile."""
        placed = {self.board.place(cell): tile for cell, tile in tiles.items()}
        palette = list(dict.fromkeys([*self.grid.palette, *tiles.values()]))
        cells = bytearray(self.grid.cells) if len(palette) <= 256 else list(self.grid.cells)
        traits, uses = bytearray(self.board.cells), self.uses.copy()
        for (x, y), tile in tiles.items():
            cells[y * self.grid.width + x] = palette.index(tile)
            traits[self.board.place((x, y))] = tile.traits.value & 0xFF
            uses[self.grid.at((x, y)).spelling] -= 1
            uses[tile.spelling] += 1
        pieces = {place: tile for place, tile in self.pieces.items() if place not in placed}
        pieces |= {place: tile for place, tile in placed.items() if tile.is_piece}
        other = afresh(self, pieces=pieces, uses=uses, opened=self.opened, goal=self.goal)
        other.grid = replace(
            self.grid, palette=palette, cells=cells if isinstance(cells, list) else bytes(cells)
        )
        other.board = self.board._replace(cells=bytes(traits))
        other.items = other.board.having(Trait.ITEM)
        other.chance_tiles = [each for each in self.chance_tiles if each.place not in placed]
        return other

    @property
    def has_dice(self) -> bool:
        return any(chance > 0 for _, chance in self.chance_tiles)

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
        exits = self._remaining(self.exits, Trait.EXIT, missing)

        def tile_at(place: int) -> Tile:
            x, y = self.board.cell(place)
            is_on_the_map = 0 <= x < self.grid.width and 0 <= y < self.grid.height
            if is_on_the_map and place not in missing:
                return self.grid.at((x, y))
            return self.under.get(place, self.tiles.empty)

        rules = self.options.rules_for(self._map(missing, exits), tile_at) if self.options.is_played else None
        if rules is None:
            return None
        # The shortest way round the items would slow each seed of a table that never asked for it.
        is_unasked = self.goal is not self.options.goal and bool(self.chance_tiles) and not self.pieces
        demands = Demands(
            self.options.require, exits, self.options.allows_spares, bool(self.starts), not is_unasked
        )
        return judge(rules, demands, effort)

    def _remaining(self, places: Sequence[int], trait: Trait, missing: Collection[int]) -> list[int]:
        """Return the places with a trait, once some chance tiles have given way to what is under them."""
        bared = [at for at, tile in self.under.items() if at in missing and trait in tile.traits]
        kept = [at for at in places if at not in missing]
        return sorted([*kept, *bared]) if bared else kept

    def _map(self, missing: Collection[int], exits: Sequence[int]) -> Map:
        cells = bytearray(self.board.cells)
        for place in missing:
            cells[place] = Trait.OPEN.value
        bared = {at: tile for at, tile in self.under.items() if at in missing}
        for place, tile in bared.items():
            cells[place] = tile.traits.value & 0xFF
        for thing in chain.from_iterable(self.opened.values()):
            for place in thing:
                cells[place] &= ~SOLID
        board = self.board._replace(cells=cells)
        starts = self._remaining(self.starts, Trait.START, missing)
        items = self._remaining(self.items, Trait.ITEM, missing)
        pieces = self.pieces
        if missing:
            pieces = {at: tile for at, tile in pieces.items() if at not in missing}
            pieces |= {at: tile for at, tile in bared.items() if tile.is_piece}
        mechanics = NO_MECHANICS
        if pieces:
            mechanics = mechanics_of(self.board, pieces, self.teleport_ends(missing), self.opened)
        goals = None if self.goal in (Goal.ITEMS, Goal.TARGETS) else exits
        if self.goal is Goal.RIGHT_EDGE:
            goals = _free_cells(board, board.width - 1, top=-board.sky)
            if not self.starts:
                taken = {*mechanics.barriers, *mechanics.boxes}
                starts = [place for place in _free_cells(board, 0, top=0) if place not in taken]
        targets = None
        if self.goal is Goal.TARGETS:
            targets = [place for place, tile in pieces.items() if Trait.TARGET in tile.traits]
        if self.definition.is_in_world:
            return Map(board, mechanics=replace(mechanics, unpaired={}))
        return Map(board, starts, goals, items, mechanics, self.goal is Goal.ITEMS_THEN_EXIT, targets)

    def teleport_ends(self, missing: Collection[int]) -> dict[int, Sequence[int]]:
        """Return the other doorways that are spelt as each teleport asks: none, one, or two of several."""
        doorways = self.doorways(missing)
        own = {place: doorway for each in doorways.values() for doorway in each for place in doorway}
        ends: dict[int, Sequence[int]] = {}
        for place, piece in self.pieces.items():
            tile = self.under.get(place, self.tiles.empty) if place in missing else piece
            if tile.mechanism.teleport is not None:
                others = (each for each in doorways[tile.mechanism.teleport] if each is not own.get(place))
                ends[place] = [doorway[0] for doorway in islice(others, 2)]
        return ends

    def doorways(self, missing: Collection[int]) -> Mapping[str, Sequence[Sequence[int]]]:
        """Return the touching cells of each spelling that teleports lead to, with their threshold first."""
        gone = set(missing) - {at for at, tile in self.under.items() if tile.mechanism.teleport is not None}
        present = {place: spelling for place, spelling in self._possible_ends.items() if place not in gone}
        doorways: defaultdict[str, list[Sequence[int]]] = defaultdict(list)
        for places in touching(self.board, present):
            doorways[present[places[0]]].append(self.threshold_first(places))
        for spelling, (first, *others) in doorways.items():
            if len(first) == 2 and not others:  # Two cells that are all there are lead to each other.
                doorways[spelling] = [first[:1], first[1:]]
        return doorways

    def threshold_first(self, places: Sequence[int]) -> list[int]:
        """Sort a doorway's places so that the first is where one arrives: the leftmost of its lowest."""
        return sorted(places, key=lambda place: (-(place % self.board.stride), place))

    @cached_property
    def _possible_ends(self) -> Mapping[int, str]:
        named = {tile.mechanism.teleport for tile in self.tiles.values()}
        ends = self._tiles_at([tile for tile in self.tiles.values() if tile.spelling in named])
        return {place: tile.spelling for place, tile in ends.items()}

    def counts(self, absent: bytes) -> dict[str, int]:
        """Return the `count.NAME` metrics of the map that some rolls make."""
        counts, empty = dict(self._counts), count_name(self.tiles.empty.name)
        for name, chosen in self._chance_names.items():
            gone = sum(compress(absent, chosen))
            counts[name] -= gone
            if empty in counts:
                counts[empty] += gone
        for place in filter(self.under.__contains__, self.missing(absent) if self.under else ()):
            counts[count_name(self.under[place].name)] += 1
            counts[empty] -= 1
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
        if not tiles:
            return {}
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

    def caption_of(self, place: int) -> str:
        """Return a shorter `name_of`."""
        return "{} at {},{}".format(self.tile_at(place).name, *self.cell(place))

    def name_of(self, place: int) -> str:
        return f"{self.tile_at(place).name} at {self.where(place)}"


def _free_cells(board: Board, x: int, top: int) -> list[int]:
    return list(filter(board.is_free, range(board.place((x, top)), board.place((x, board.size[1])))))
