"""The changes that a mend may make to a map."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, product

from levelsmith.caching import cached_property
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.mend import CellChange, Swap
from levelsmith.play.judge import Verdict
from levelsmith.play.map import Part
from levelsmith.play.walk_search import walkable_from
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Mechanism, Tile, Trait

_OBSTACLES = Trait.SOLID | Trait.HAZARD
_FIXED = Trait.START | Trait.EXIT | Trait.TARGET | Trait.BOX


class Allowed:
    """Leaves alone the start, the goal, every mechanism but a key, and the outer wall."""

    def __init__(
        self, blueprint: Blueprint, verdict: Verdict, may_change: Callable[[Cell], bool] | None = None
    ) -> None:
        self._blueprint, self._verdict, self._may_change = blueprint, verdict, may_change
        self._board, self._map = blueprint.board, verdict.map
        self.knows_tiles = blueprint.options.player is not None
        """False where only the game's own rules know what a tile does."""

    def __iter__(self) -> Iterator[CellChange]:
        yield from map(self.opening, self.obstacles)
        for place in self.blanks:
            yield from self.additions(place)
        for place, to in product(self.things, self.blanks):
            yield self.move(place, to)

    def opening(self, place: int) -> CellChange:
        return CellChange((self._swap(place, self._floor),), f"remove the {self._blueprint.name_of(place)}")

    def additions(self, place: int) -> Iterator[CellChange]:
        for tile in self._supports:
            yield CellChange((self._swap(place, tile),), f"put {tile.name} at {self._blueprint.where(place)}")

    def move(self, place: int, to: int) -> CellChange:
        blueprint = self._blueprint
        swaps = self._swap(place, self._floor), self._swap(to, self._tiles[place])
        return CellChange(swaps, f"move the {blueprint.name_of(place)} to {blueprint.where(to)}")

    @cached_property
    def obstacles(self) -> Mapping[int, Tile]:
        """The places that may be opened."""
        if self.knows_tiles:
            walls = self._holding(lambda tile: bool(tile.traits & _OBSTACLES) and not tile.mechanism)
        else:
            rim = Counter(self._tiles[place] for place in self._rim if self._tiles[place] is not self._floor)
            walls = self._holding(lambda tile: tile is max(rim, key=rim.__getitem__, default=None))
        return {place: tile for place, tile in walls.items() if place not in self._outer_wall}

    @cached_property
    def blanks(self) -> Mapping[int, Tile]:
        """The places on which something may be put."""
        return self._holding(_is_plain) if self.knows_tiles else {}

    @cached_property
    def things(self) -> Mapping[int, Tile]:
        """The places of the keys and items that may be moved."""
        return self._holding(_can_be_moved)

    def _swap(self, place: int, tile: Tile) -> Swap:
        return Swap(self._board.cell(place), self._tiles[place], tile)

    def _holding(self, is_wanted: Callable[[Tile], bool]) -> dict[int, Tile]:
        wanted = {tile for tile in self._uses if not tile.traits & _FIXED and is_wanted(tile)}
        kept = {*self._map.mechanics.barriers, *chain.from_iterable(self._map.mechanics.teleports.items())}
        found = {place: tile for place, tile in self._tiles.items() if tile in wanted and place not in kept}
        if self._may_change is None:
            return found
        return {place: tile for place, tile in found.items() if self._may_change(self._board.cell(place))}

    @cached_property
    def _parts(self) -> Collection[Part]:
        return self._map.parts or [Part(0, 0, *self._board.size)]

    @cached_property
    def _tiles(self) -> Mapping[int, Tile]:
        grid, place = self._blueprint.grid, self._board.place
        return {
            place((x, y)): grid.at((x, y))
            for left, top, width, height in self._parts
            for y, x in product(range(top, top + height), range(left, left + width))
        }

    @cached_property
    def _uses(self) -> Counter[Tile]:
        return Counter(self._tiles.values())

    def _commonest(self, is_wanted: Callable[[Tile], bool]) -> Tile | None:
        """Return a tile that a file can spell, and that always appears."""
        tiles = (tile for tile in self._blueprint.tiles.values() if tile.chance == 1 and is_wanted(tile))
        uses = self._blueprint.uses
        return max(tiles, key=lambda tile: uses[tile.spelling], default=None)

    @cached_property
    def _floor(self) -> Tile:
        empty = self._blueprint.tiles.empty
        return (self._commonest(_is_plain) or empty) if self.knows_tiles else empty

    @cached_property
    def _supports(self) -> Collection[Tile]:
        """A block and a plank, where the player needs something to stand on."""
        if not self._verdict.rules.has_gravity:
            return ()
        block = self._commonest(lambda tile: tile.traits == Trait.SOLID and not tile.mechanism)
        plank = self._commonest(lambda tile: tile.traits == Trait.PLATFORM and not tile.mechanism)
        return [tile for tile in (block, plank) if tile]

    @cached_property
    def _rim(self) -> list[int]:
        cells: list[Cell] = []
        for left, top, width, height in self._parts:
            cells += product(range(left, left + width), (top, top + height - 1))
            cells += product((left, left + width - 1), range(top, top + height))
        return list(map(self._board.place, cells))

    @cached_property
    def _outer_wall(self) -> Collection[int]:
        """The rim, and whatever touches the empty space round a map that is no rectangle."""
        wall, board, map = set(self._rim), self._board, self._map
        if self._verdict.rules.has_gravity or not self.knows_tiles:
            return wall
        inside = {*map.starts, *(map.goals or ()), *map.items, *self._blueprint.pieces}
        seen: set[int] = set()
        for place in filter(board.is_free, self._rim):
            if place not in seen:
                area = walkable_from(board, [place])
                seen.update(area)
                if inside.isdisjoint(area):
                    wall.update(at + step for at in area for step in (-1, 1, -board.stride, board.stride))
        return wall


def _is_plain(tile: Tile) -> bool:
    return not tile.traits and not tile.mechanism and tile.chance == 1


def _can_be_moved(tile: Tile) -> bool:
    only_gives = tile.mechanism == Mechanism(gives=tile.mechanism.gives)
    is_thing = Trait.ITEM in tile.traits or bool(tile.mechanism.gives)
    return is_thing and only_gives and not tile.traits & ~Trait.ITEM and tile.chance == 1
