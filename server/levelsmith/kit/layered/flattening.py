"""Presses a map's layers flat: each cell gets one spelling, and remembers what put it there."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.edges import Crossing, crossings
from levelsmith.kit.layered.legend import MapLegend, Role
from levelsmith.kit.layered.model import MapLayer, Occupant
from levelsmith.kit.layered.placements import Placement
from levelsmith.kit.layered.reading import Budget, Cost
from levelsmith.kit.layered.shapes import Box, Footprint, clipped, is_empty
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.kinds import TileKind

_NOTHING = 0
_HAIR = 1e-4
_COST_OF_A_CURVE = 8
"""To test a cell against any shape but an upright rectangle takes about this many times as long."""


class Buried(NamedTuple):
    """A thing that lies in a wall, and so is no part of the level."""

    cell: Cell
    spelling: str
    placement: Placement


class Flattening:
    """Things are put last, so that the order of the layers does not decide whether one is in a wall."""

    def __init__(
        self,
        placements: Sequence[Placement],
        window: Box,
        legend: MapLegend,
        *,
        with_chance: bool = True,
        keeps_walls: bool = False,
    ) -> None:
        self._legend, self._budget, self._with_chance = legend, Budget(), with_chance
        self._keeps_walls = keeps_walls
        self.placements = list(placements)
        self.window = left, top, right, bottom = window
        self.codes = np.zeros((bottom - top, right - left), np.int32)
        """Each cell's index in `spellings`."""
        self.owners = np.full(self.codes.shape, -1, np.int32)
        """Each cell's index in `placements`: what counts there, or else the topmost layer with a tile."""
        self.spellings: list[str] = []
        self._spelling_codes: dict[str, int] = {}
        self.tiles: list[Occupant] = []
        """Each tile, once for each layer that has it."""
        self._tile_codes: dict[tuple[MapLayer, int], int] = {}
        self._roles = bytearray()
        self._floors = bytearray()
        self._code_of("")
        self.thin: list[Placement] = []
        """The objects that are too small to be in anyone's way."""
        self._edges: dict[Cell, Crossing] = {}
        """The cells that a wall takes only because its edge passes through them."""
        self.outside: list[Placement] = []
        self.buried: list[Buried] = []
        self._with_things: set[int] = set()
        self._spots: dict[int, tuple[Cell, str]] = {}

        self._lay_ground()
        self.passages = self._measure_passages()
        """Each object that is a passage of several cells, with their number."""
        self._lay_spots()
        self._put_things()
        self.buried.sort(key=lambda each: each.cell[::-1])
        numbers = np.bincount(self.codes.ravel()).tolist()
        self.cell_counts = +Counter(dict(zip(self.spellings, numbers, strict=False)))

    def codes_of(self, block: TileBlock, layer: MapLayer) -> NDArray[np.int32]:
        ids = block.numbers
        highest = int(ids.max())
        if highest > 8 * ids.size:
            present, places = np.unique(ids, return_inverse=True)
            codes = np.array([self._tile_code(layer, each) for each in present.tolist()], np.int32)
            return codes[places].reshape(ids.shape)
        codes = np.zeros(highest + 1, np.int32)
        codes[ids] = 1
        present = np.flatnonzero(codes)
        codes[present] = [self._tile_code(layer, each) for each in present.tolist()]
        return codes.take(ids)

    def _tile_code(self, layer: MapLayer, number: int) -> int:
        if (layer, number) not in self._tile_codes:
            self._budget.spend(Cost.TILES, 1, layer.head)
            spelling = None
            if number:
                self.tiles.append(layer.tile(number))
                spelling = self._legend.spelling(self.tiles[-1], layer.head)
            self._tile_codes[layer, number] = self._code_of(self._laid(spelling))
        return self._tile_codes[layer, number]

    def _laid(self, spelling: str | None) -> str:
        return spelling if spelling and (self._with_chance or self._legend.is_certain(spelling)) else ""

    def _code_of(self, spelling: str) -> int:
        if spelling not in self._spelling_codes:
            self._spelling_codes[spelling] = len(self.spellings)
            self.spellings.append(spelling)
            role = self._legend.role(spelling)
            self._roles.append(Role.SURFACE if role is Role.PASSAGE and self._keeps_walls else role)
            self._floors.append(self._legend.is_floor(spelling))
        return self._spelling_codes[spelling]

    def _have_role(self, codes: NDArray[np.int32], *roles: Role) -> NDArray[np.bool_]:
        is_wanted = np.array([role in roles for role in Role])
        by_code = is_wanted[np.array(self._roles)]
        return by_code.take(codes) if by_code.any() else np.zeros(codes.shape, bool)

    def _spelling_on(self, cell: Cell) -> str:
        return self.spellings[int(self.codes[cell[1], cell[0]])]

    def _set(self, number: int, cell: Cell, spelling: str) -> None:
        self.codes[cell[1], cell[0]] = self._code_of(spelling)
        self.owners[cell[1], cell[0]] = number

    # Tiles, and objects that cover cells

    def _lay_ground(self) -> None:
        for number, placement in enumerate(self.placements):
            box = clipped(placement.box, self.window)
            if isinstance(placement.what, TileBlock):
                self._lay_tiles(number, placement.what, box)
            elif (spelling := self._laid(placement.spelling)) and not placement.spot:
                takes_cells = not is_empty(box) and self._lay_area(number, spelling, box)
                if placement.wall and self._lay_edges(number, spelling, placement.wall):
                    takes_cells = True
                if not takes_cells:
                    is_inside = placement.wall.touches(self.window) if placement.wall else not is_empty(box)
                    (self.thin if is_inside else self.outside).append(placement)

    def _lay_tiles(self, number: int, block: TileBlock, box: Box) -> None:
        placement = self.placements[number]
        laid = self.codes_of(block, placement.layer)
        if is_empty(box):
            return
        here, part = _part(box, self.window), _part(box, placement.box)
        codes, owners, laid = self.codes[here], self.owners[here], laid[part]
        counts = self._have_role(laid, Role.WALL, Role.PASSAGE)
        if Role.SURFACE in self._roles:
            counts |= self._have_role(laid, Role.SURFACE) & ~self._have_role(codes, Role.WALL)
        owners[counts | ((codes == _NOTHING) & ((block.numbers[part] != 0) | (owners < 0)))] = number
        np.copyto(codes, laid, where=counts)
        if Role.THING in self._roles and self._have_role(laid, Role.THING).any():
            self._with_things.add(number)

    def _lay_area(self, number: int, spelling: str, box: Box) -> bool:
        """Returns whether the object holds the centre of any cell."""
        placement, here = self.placements[number], _part(box, self.window)
        codes, owners, curve = self.codes[here], self.owners[here], placement.curve
        cost = codes.size * (_COST_OF_A_CURVE if curve else 1)
        self._budget.spend(Cost.COVERED_CELLS, cost, placement.span)
        held = curve.holds(box) if curve else np.ones(codes.shape, bool)
        holds_any = bool(held.any())
        code = self._code_of(spelling)
        if self._roles[code] in (Role.SURFACE, Role.THING):
            held &= ~self._have_role(codes, Role.WALL)
        if self._roles[code] == Role.THING and not held.any():
            self.buried.append(Buried((here[1].start, here[0].start), spelling, placement))
        self._legend.join(spelling)
        codes[held], owners[held] = code, number
        return holds_any

    def _lay_edges(self, number: int, spelling: str, shape: Footprint) -> bool:
        """Takes one of each two cells that a wall passes between. Returns whether it passes between any."""
        spend = partial(self._budget.spend, Cost.EDGE_CELLS, span=self.placements[number].span)
        is_hazard = TileKind.HAZARD in self._legend.settings[spelling].kinds
        height, is_in_the_way = len(self.codes), False
        for crossing in crossings(shape, self.window, spend):
            cells = crossing.near, crossing.far
            inside = [cell for cell in cells if self._is_inside(cell)]
            free = [(x, y) for x, y in inside if self._roles[self.codes[y, x]] != Role.WALL]
            is_in_the_way |= bool(inside)
            is_over_a_pit = self._legend.has_gravity and any(y == height for _, y in cells)
            is_own = any(self.owners[y, x] == number for x, y in inside)
            # Spikes on the ground or on a wall part no two free cells, and still take the one beside them.
            if free and not is_own and (len(free) == 2 or is_over_a_pit or is_hazard):
                self._set(number, free[0], spelling)
                if not is_hazard:
                    self._edges[free[0]] = crossing._replace(near=free[0])
        return is_in_the_way

    def _is_inside(self, cell: Cell) -> bool:
        height, width = self.codes.shape
        return 0 <= cell[0] < width and 0 <= cell[1] < height

    def _measure_passages(self) -> list[tuple[Placement, int]]:
        numbers = [
            number
            for number, each in enumerate(self.placements)
            if each.spelling and not each.spot and self._legend.role(each.spelling) is Role.PASSAGE
        ]
        if not numbers:
            return []
        owned = np.bincount(self.owners.ravel() + 1, minlength=len(self.placements) + 1)[1:]
        return [(self.placements[number], int(owned[number])) for number in numbers if owned[number]]

    # Objects that take one cell

    def _lay_spots(self) -> None:
        for number, placement in enumerate(self.placements):
            shape, spelling = placement.spot, self._laid(placement.spelling)
            if not shape or not spelling:
                continue
            if not shape.touches(self.window):
                self.outside.append(placement)
                continue
            role = self._legend.role(spelling)
            cell = self._cell_for(shape, role)
            does = self._legend.settings[spelling].mechanism
            x, y = cell = self._before_the_wall(cell, shape) if does.is_switch and not does.holds else cell
            left, top = x + self.window[0], y + self.window[1]
            self.placements[number] = placement._replace(box=(left, top, left + 1, top + 1))
            under = self._roles[self.codes[y, x]]
            is_later = under == Role.DECORATION or number > self.owners[y, x]
            is_scenery = self._keeps_walls and self._legend.is_floor(spelling)
            if role is Role.THING:
                self._spots[number] = cell, spelling
            elif is_later and (under != Role.WALL or (role is Role.PASSAGE and not is_scenery)):
                self._set(number, cell, spelling)

    def _cell_for(self, shape: Footprint, role: Role) -> Cell:
        """Returns the cell nearest to an object's centre. A point on top of the ground stands on it."""
        left, top, right, bottom = self.window
        x, y = shape.centre
        column, row = min(max(x, left), right - 1) - left, min(max(y, top), bottom - 1) - top
        if (column, row) in self._edges:
            across, down = shape.middle
            # What stands on a line is above it.
            return self._beside_an_edge((column, row), (across - left, down - top - _HAIR))
        # Seen from above, an exit or a door is often meant to be in the wall.
        may_stand = (
            shape.is_on_a_top_edge and top < y < bottom and (self._legend.has_gravity or role is Role.THING)
        )
        if may_stand and self._is_ground((column, row)) and not self._is_ground((column, row - 1)):
            return column, row - 1
        return column, row

    def _before_the_wall(self, cell: Cell, shape: Footprint) -> Cell:
        """A switch may hang on a wall. It is worked from the nearest free cell, by choice the one below."""
        (x, y), (across, down) = cell, shape.middle
        point = across - self.window[0] - 0.5, down - self.window[1] - 0.5
        near = filter(self._is_inside, (cell, (x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1)))
        free = (each for each in near if self._roles[self.codes[each[1], each[0]]] != Role.WALL)
        return min(free, key=lambda each: round(dist(each, point), 3), default=cell)

    def _beside_an_edge(self, cell: Cell, point: tuple[float, float]) -> Cell:
        """Returns the cell for a thing at a point. A thin wall that takes its cell pushes it aside."""
        beside = self._edges[cell].beside(point) if cell in self._edges else cell
        return beside if self._is_inside(beside) else cell

    def _is_ground(self, cell: Cell) -> bool:
        kinds = self._legend.settings[self._spelling_on(cell)].kinds
        return TileKind.SOLID in kinds or (TileKind.PLATFORM in kinds and self._legend.has_gravity)

    # Things

    def _put_things(self) -> None:
        for number, placement in enumerate(self.placements):
            if number in self._spots:
                self._put(number, *self._spots[number])
            elif number in self._with_things and isinstance(placement.what, TileBlock):
                self._put_tiles(number, placement.what)

    def _put_tiles(self, number: int, block: TileBlock) -> None:
        placement = self.placements[number]
        box = clipped(placement.box, self.window)
        rows, columns = here = _part(box, self.window)
        laid = self.codes_of(block, placement.layer)[_part(box, placement.box)]
        things = self._have_role(laid, Role.THING)
        on_floor = things & np.array(self._floors, bool)[self.codes[here]]
        np.copyto(self.codes[here], laid, where=on_floor)
        self.owners[here][on_floor] = number
        rest = np.argwhere(things & ~on_floor)
        self._budget.spend(Cost.STACKED, len(rest), placement.layer.head)
        for y, x in rest.tolist():
            cell = x + columns.start, y + rows.start
            self._put(
                number, self._beside_an_edge(cell, (cell[0] + 0.5, cell[1] + 0.5)), self.spellings[laid[y, x]]
            )

    def _put(self, number: int, cell: Cell, spelling: str) -> None:
        both = self._legend.stacked(self._spelling_on(cell), spelling)
        if both is None:
            self.buried.append(Buried(cell, spelling, self.placements[number]))
        else:
            self._set(number, cell, both)


def _part(box: Box, whole: Box) -> tuple[slice, slice]:
    """Returns the rows and the columns of a box, in an array of a larger one."""
    return slice(box[1] - whole[1], box[3] - whole[1]), slice(box[0] - whole[0], box[2] - whole[0])
