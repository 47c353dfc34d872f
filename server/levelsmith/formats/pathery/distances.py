"""Each cell's fewest moves to a target, on a fenced board, with teleports as plain floor.

A slide costs a move a cell and cannot turn, so an ice cell is two places: one that joins its left and right
neighbours, and one that joins those above and below. That makes every move cost one, and a flood exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress, count

from levelsmith.formats.pathery.tiles import ICE
from levelsmith.generators.blockcode.dialect import Block
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.grid import cells_of

LARGEST_BITBOARD = 4096
"""Past this many cells a winding maze floods faster from a list."""


class Distances(ABC):
    _terrain: "Terrain"

    @abstractmethod
    def nearest(self, block: Block) -> tuple[int, int] | None:
        """Returns that block's nearest cell and its moves. Of equals, the first in reading order wins."""

    @abstractmethod
    def of(self, cell: int) -> tuple[int, int] | None:
        """Returns the cell and its moves, or None if it cannot reach the target."""

    @abstractmethod
    def is_at(self, cell: int, moves: int) -> bool:
        """Tells whether a cell is so many moves away. Ask for fewer moves than an earlier answer gave."""

    @abstractmethod
    def least(self, blocks: Iterable[Block], most: int) -> int:
        """Returns the fewest moves from any cell of some blocks, up to what an earlier answer gave."""

    def walk(self, cell: int, moves: int, until: int, stops: Container[Block]) -> list[int]:
        """Returns the way from a cell `moves` away, until so few moves are left or it lands on a stop."""
        board, is_at = self._terrain.cells, self.is_at
        steps = _steps(self._terrain.stride)
        way = [cell]
        while moves > until:
            for step in steps:
                landing, left = cell + step, moves - 1
                while board[landing] == ICE:
                    landing += step
                    left -= 1
                if left >= 0 and is_at(landing, left):
                    break
            way += range(cell + step, landing + step, step)
            cell, moves = landing, left
            if board[cell] in stops:
                break
        return way


def _steps(stride: int) -> tuple[int, ...]:
    """Returns the steps in the order that Pathery prefers: up, right, down and left."""
    return -stride, 1, stride, -1


@lru_cache(maxsize=16)
def _preferred_steps(stride: int) -> dict[int, int]:
    """Returns the step to take for each set of a cell's neighbours. Bit 0 is the cell above."""
    preferred = {0: 0}
    for step in reversed(_steps(stride)):
        preferred |= {others | 1 << (stride + step): step for others in preferred}
    return preferred


@cache
def _only(block: Block) -> bytes:
    return bitboard.selector([block])


@cache
def _floor(barred: tuple[Block, ...]) -> bytes:
    return bitboard.selector(set(range(256)) - {*barred, ICE})


class Terrain:
    """A terrain is a fenced board as one color sees it."""

    def __init__(self, cells: bytes, stride: int, barred: tuple[Block, ...]) -> None:
        self.cells, self.stride, self.barred = cells, stride, barred
        self._masks: dict[Block, int] = {}
        self.floor = bitboard.mask(cells, _floor(barred))
        self.beside_ice = bitboard.neighbours(self.mask(ICE), stride)

    def mask(self, block: Block) -> int:
        if block not in self._masks:
            self._masks[block] = bitboard.mask(self.cells, _only(block)) if block in self.cells else 0
        return self._masks[block]

    def distances(self, target: Block) -> Distances:
        return Rings(self, target) if len(self.cells) <= LARGEST_BITBOARD else DistanceTable(self, target)


class Rings(Distances):
    """Holds the cells at each distance as a bitboard, flooded only as far as is asked."""

    def __init__(self, terrain: Terrain, target: Block) -> None:
        self._terrain = terrain
        self._rings = [terrain.mask(target)]
        ice = terrain.mask(ICE)
        # Unvisited floor, unvisited ice across and down, and the slides that are under way across and down.
        self._state = terrain.floor & ~self._rings[0], ice, ice, 0, 0

    def nearest(self, block: Block) -> tuple[int, int] | None:
        return self._first(self._terrain.mask(block))

    def of(self, cell: int) -> tuple[int, int] | None:
        return self._first(1 << cell)

    def _first(self, wanted: int) -> tuple[int, int] | None:
        rings = self._rings
        if not wanted:
            return None
        moves = self._known(wanted, -1)
        if moves < 0:
            self._flood(wanted)
            moves = len(rings) - 1
        found = rings[moves] & wanted
        return (bitboard.lowest(found), moves) if found else None

    def is_at(self, cell: int, moves: int) -> bool:
        return self._rings[moves] >> cell & 1 == 1

    def least(self, blocks: Iterable[Block], most: int) -> int:
        wanted = sum(map(self._terrain.mask, blocks)) & ~self._state[0]
        return min(self._known(wanted, most), most) if wanted else most

    def walk(self, cell: int, moves: int, until: int, stops: Container[Block]) -> list[int]:
        """Without ice each step leads to the next ring, and one look at that ring chooses it."""
        if self._terrain.beside_ice:
            return super().walk(cell, moves, until, stops)
        board, stride = self._terrain.cells, self._terrain.stride
        preferred, neighbours = _preferred_steps(stride), bitboard.neighbours(1 << stride, stride)
        way = [cell]
        for ring in reversed(self._rings[until:moves]):
            cell += preferred[ring >> (cell - stride) & neighbours]
            way.append(cell)
            if board[cell] in stops:
                break
        return way

    def _known(self, wanted: int, otherwise: int) -> int:
        """Returns the first ring so far that holds one of some cells."""
        return next(compress(count(), map(wanted.__and__, self._rings)), otherwise)

    def _flood(self, wanted: int) -> None:
        floor, ice_across, ice_down, across, down = self._state
        stride, rings = self._terrain.stride, self._rings
        ring, add, slant = rings[-1], rings.append, stride - 1
        # Away from ice a step is a third of the work, and most steps are.
        noteworthy = wanted | self._terrain.beside_ice
        while (ring or across or down) and not ring & wanted:
            if across or down or ring & noteworthy:
                across |= ring
                down |= ring
                across = across << 1 | across >> 1
                down = down << stride | down >> stride
                ring = (across | down) & floor
                floor ^= ring
                add(ring)
                across &= ice_across
                down &= ice_down
                ice_across ^= across
                ice_down ^= down
                continue
            while ring and not ring & noteworthy:
                pair = ring | ring << slant  # Two shifts of this reach all four neighbours.
                ring = (pair << 1 | pair >> stride) & floor
                floor ^= ring
                add(ring)
        self._state = floor, ice_across, ice_down, across, down


class DistanceTable(Distances):
    """Holds the result of a plain breadth-first search, for large boards."""

    def __init__(self, terrain: Terrain, target: Block) -> None:
        self._terrain = terrain
        cells = terrain.cells
        self.moves = moves = [-1] * len(cells)
        passable = [block not in terrain.barred for block in range(256)]
        steps = _steps(terrain.stride)
        frontier: list[tuple[int, Sequence[int]]] = [(cell, steps) for cell in cells_of(cells, target)]
        for cell, _ in frontier:
            moves[cell] = 0
        distance = 0
        while frontier:
            distance += 1
            following: list[tuple[int, Sequence[int]]] = []
            for cell, onward in frontier:
                for step in onward:
                    neighbour = cell + step
                    if cells[neighbour] == ICE:
                        following.append((neighbour, (step,)))
                    elif moves[neighbour] < 0 and passable[cells[neighbour]]:
                        moves[neighbour] = distance
                        following.append((neighbour, steps))
            frontier = following

    def nearest(self, block: Block) -> tuple[int, int] | None:
        reached = [cell for cell in cells_of(self._terrain.cells, block) if self.moves[cell] >= 0]
        cell = min(reached, key=self.moves.__getitem__, default=None)
        return None if cell is None else self.of(cell)

    def of(self, cell: int) -> tuple[int, int] | None:
        return (cell, self.moves[cell]) if self.moves[cell] >= 0 else None

    def is_at(self, cell: int, moves: int) -> bool:
        return self.moves[cell] == moves

    def least(self, blocks: Iterable[Block], most: int) -> int:
        return min([most, *(found[1] for found in map(self.nearest, blocks) if found)])
