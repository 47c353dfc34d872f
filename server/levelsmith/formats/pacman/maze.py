"""Walks a map as the player does, and finds the closed areas that hold something to eat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from levelsmith.formats.pacman.tiles import FOODS, TILES, ZONES, Food
from levelsmith.play.walk_search import UNREACHED, WalkSearch, areas
from levelsmith.tilemap.board import FENCE, SOLID, board_of_traits
from levelsmith.tilemap.grid import cells_of
from levelsmith.tilemap.tile import Trait

if TYPE_CHECKING:  # `check` of most maps needs no judge.
    from levelsmith.play.judge import Verdict

# A ghost moves away, so it does not bar a cell as a hazard would.
_TRAITS = {ord(spelling): (tile.traits & ~Trait.HAZARD).value for spelling, tile in TILES.items()}
_TO_TRAITS = bytes(SOLID if code in FENCE else _TRAITS.get(code, 0) for code in range(256))
_IS_ITEM = bytes(byte & Trait.ITEM.value for byte in range(256))
_IS_WALL = bytes(byte & SOLID for byte in range(256))

Pocket = Sequence[int]
"""The places of a closed area, beginning with its first item in reading order."""


class Maze:
    def __init__(self, rows: Sequence[str], width: int, height: int) -> None:
        text = "".join(row.ljust(width) for row in rows).ljust(width * height)
        self.in_reading_order = text.encode("ascii", "replace")
        spelt = board_of_traits(self.in_reading_order, width)
        self.characters = spelt.cells
        """The character at each place of the board."""
        self.board = spelt._replace(cells=spelt.cells.translate(_TO_TRAITS))
        self.steps = (-1, spelt.stride, 1, -spelt.stride)

    def find(self, tiles: str) -> list[int]:
        places = (place for tile in tiles.encode() for place in cells_of(self.characters, tile))
        return self.board.in_reading_order(places)

    def count(self, tiles: str) -> int:
        return sum(map(self.characters.count, tiles.encode()))

    def tile(self, place: int) -> str:
        return chr(self.characters[place])

    @cached_property
    def respawns(self) -> list[int]:
        return self.board.having(Trait.START)

    @cached_property
    def walk(self) -> WalkSearch:
        """The search from all the respawn points."""
        return WalkSearch(self.board, self.respawns)

    @cached_property
    def verdict(self) -> "Verdict":
        """The player wins by eating everything. The ghosts stand still, and do no harm."""
        from levelsmith.play.judge import judge
        from levelsmith.play.map import Map
        from levelsmith.play.tile_rules import TileRules

        return judge(TileRules(Map(self.board, self.respawns, items=self.board.having(Trait.ITEM))))

    def dead_ends(self) -> int:
        walls, stride = self.board.cells.translate(_IS_WALL), self.board.stride
        zones = set(self.find(ZONES))
        return sum(
            walls[at - 1] + walls[at + 1] + walls[at - stride] + walls[at + stride] == 3 and at not in zones
            for at in self.walk.reached
        )

    def pockets(self, walk: WalkSearch) -> Iterator[Pocket]:
        cells, distances = self.board.cells, walk.distances
        items = compress(range(len(cells)), cells.translate(_IS_ITEM))
        lost = [place for place in items if distances[place] == UNREACHED]
        return areas(self.board, self.board.in_reading_order(lost))

    def foods_in(self, pocket: Pocket) -> Counter[Food]:
        return Counter(FOODS[tile] for tile in map(self.tile, pocket) if tile in FOODS)

    def way_into(self, pocket: Pocket) -> int | None:
        """Returns a zone point at a pocket's edge that the player gets to."""
        around = (place + step for place in pocket for step in self.steps)
        return next((place for place in around if place in self.walk.reached), None)

    def walled_in_zones(self, known: Sequence[Pocket]) -> list[int]:
        """Returns the first point of each zone that has none outside closed areas, the known ones aside."""
        zones = [points for zone in ZONES if (points := self.find(zone))]
        unreached = [points for points in zones if not any(point in self.walk.reached for point in points)]
        if not unreached:
            return []
        starts = [*self.respawns, *(pocket[0] for pocket in known)]
        reached = WalkSearch(self.board, starts, past_portals=True).reached
        return [points[0] for points in unreached if not any(point in reached for point in points)]
