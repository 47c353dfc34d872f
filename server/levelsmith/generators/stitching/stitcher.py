"""Lays templates side by side along a route of rooms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from levelsmith.generators.stitching.room_grid import ROLES, Edge, Roll, RoomGrid, RoomRole
from levelsmith.play.movement import Movement
from levelsmith.tilemap.board import FENCE, FLOOR, LADDER, Board, columns_of, trait_table
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet


@dataclass(frozen=True, eq=False)
class RoomTemplate:
    """A room's tiles, one character each. A format's subclass adds where it was written."""

    rows: Sequence[str]

    @property
    def recurs(self) -> bool:
        """False for a template that was made for a single level, so that nothing of it is kept."""
        return True


OwnTemplate = TypeVar("OwnTemplate", bound=RoomTemplate)


class Chance(NamedTuple):
    share: float
    otherwise: str
    """The tile that stands in the cell when the chance tile does not appear."""


@dataclass(frozen=True)
class Palette:
    tiles: Mapping[str, Tile]
    """The tile of every character that a template holds."""
    chances: Mapping[str, Chance]
    empty: str
    """The tile that repair leaves."""

    @staticmethod
    def of(tiles: TileSet) -> "Palette":
        """Return the palette in which a chance tile that does not appear leaves the empty one."""
        empty = tiles.empty.spelling
        chances = {key: Chance(tile.chance, empty) for key, tile in tiles.items() if tile.chance < 1}
        return Palette({**tiles, empty: tiles.empty}, chances, empty)


@dataclass(frozen=True, slots=True)
class Stitched(Generic[OwnTemplate]):
    route: Sequence[int]
    roles: Sequence[int]
    """Each room's place in `ROLES`."""
    templates: Sequence[OwnTemplate]
    absent: Sequence[int]
    """The chance tiles at these places did not appear."""
    board: Board


class _Compiled(NamedTuple):
    columns: Sequence[bytes]
    chances: Sequence[tuple[int, float, int]]
    """Each holds the distance from the room's first place, the share, and the traits of an absent tile."""
    ledges: Sequence[int]
    """Only the cells at these distances can be supported, whatever the dice and the room below do."""


class Tiler(Generic[OwnTemplate]):
    """Lays templates that are already picked."""

    def __init__(self, rooms: RoomGrid, palette: Palette) -> None:
        self.rooms = rooms
        self.palette = palette
        self._table = trait_table(palette.tiles)
        self._compiled: dict[RoomTemplate, _Compiled] = {}
        self._width, self._height = rooms.size
        self._stride = self._height + 1
        width, height = rooms.room_size
        corners = map(rooms.corner, range(rooms.across * rooms.down))
        self._corners = [self._stride + self._distance(corner) for corner in corners]
        self._inside = [self._distance((x, y)) for y in range(height) for x in range(width)]
        self._edges = {edge: [self._distance(cell) for cell in edge.cells(rooms.room_size)] for edge in Edge}
        self._fences = [FENCE] * width
        self._side = FENCE * self._stride

    def lay(
        self, route: Sequence[int], roles: Sequence[int], templates: Sequence[OwnTemplate], roll: Roll
    ) -> Stitched[OwnTemplate]:
        """Roll each room's chance tiles, in reading order."""
        compiled = [self._compiled.get(template) or self._compile(template) for template in templates]

        columns, across = [each.columns for each in compiled], self.rooms.across
        pieces = [self._side]
        for first in range(across):
            pieces += chain.from_iterable(zip(*columns[first::across], self._fences, strict=True))
        pieces.append(self._side)
        cells = bytearray().join(pieces)

        absent = []
        for corner, each in zip(self._corners, compiled, strict=True):
            for distance, share, otherwise in each.chances:
                if roll() >= share:
                    cells[corner + distance] = otherwise
                    absent.append(corner + distance)
        return Stitched(route, roles, templates, absent, Board(self._width, self._height, cells))

    def places(self, room: int, edge: Edge | None = None) -> list[int]:
        """Return the places of a room, or of one of its edges, in reading order."""
        corner = self._corners[room]
        return [corner + distance for distance in (self._edges[edge] if edge else self._inside)]

    def spellings(self, stitched: Stitched[OwnTemplate]) -> list[str]:
        """Return the key of each cell's tile, in reading order."""
        bands = self.rooms.bands([each.rows for each in stitched.templates])
        spellings = list("".join(["".join(row) for band in bands for row in zip(*band, strict=True)]))
        for place in stitched.absent:
            index = place % self._stride * self._width + place // self._stride - 1
            spellings[index] = self.palette.chances[spellings[index]].otherwise
        return spellings

    def grid(self, stitched: Stitched[OwnTemplate]) -> Grid:
        spellings = self.spellings(stitched)
        numbers = {spelling: number for number, spelling in enumerate(dict.fromkeys(spellings))}
        tiles = [self.palette.tiles[spelling] for spelling in numbers]
        return Grid(self._width, self._height, tiles, [numbers[spelling] for spelling in spellings])

    def _distance(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def _compile(self, template: RoomTemplate) -> _Compiled:
        spellings, width = "".join(template.rows), len(template.rows[0])
        traits = list(spellings.translate(self._table).encode("latin-1"))
        chances = []
        for index, spelling in enumerate(spellings):
            if chance := self.palette.chances.get(spelling):
                otherwise = self._table[ord(chance.otherwise)]
                chances.append((self._inside[index], chance.share, otherwise))
                traits[index] |= otherwise
        cells = zip(self._inside, traits, traits[width:] + [FLOOR] * width, strict=True)
        ledges = [distance for distance, own, below in cells if own & LADDER or below & FLOOR]
        compiled = _Compiled(columns_of(template.rows, self._table), chances, ledges)
        if template.recurs:
            self._compiled[template] = compiled
        return compiled


class Stitcher(Tiler[OwnTemplate]):
    """Picks each room's template from the set for its role, all equally likely."""

    def __init__(
        self, rooms: RoomGrid, palette: Palette, set_for: Callable[[RoomRole], Sequence[OwnTemplate]]
    ) -> None:
        super().__init__(rooms, palette)
        self._sets = [set_for(role) for role in ROLES]
        self.templates = list(dict.fromkeys(chain.from_iterable(self._sets)))

    def stitch(self, roll: Roll) -> Stitched[OwnTemplate]:
        """Roll the route, then each room's template, then each room's chance tiles, all in reading order."""
        route = self.rooms.roll_route(roll)
        roles = self.rooms.roles(route)
        # `dice.pick`, written out: this is the inner loop of sampling.
        templates = [each[int(roll() * len(each))] for each in map(self._sets.__getitem__, roles)]
        return self.lay(route, roles, templates, roll)

    def footholds(self, stitched: Stitched[OwnTemplate], room: int, movement: Movement) -> list[int]:
        """Return the places of a room where a player can stay, in reading order."""
        corner = self._corners[room]
        distances = self._compiled[stitched.templates[room]].ledges if movement.has_gravity else self._inside
        places = [corner + distance for distance in distances]
        return stitched.board.footholds(places, gravity=movement.has_gravity)
