"""What some example levels teach: their terrain, and how full and how new a level like them should be."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from levelsmith.generators.learning.likeness import Likeness, mirrorings
from levelsmith.generators.learning.patterns import Patterns, Terrain
from levelsmith.generators.learning.wave import ANY, FREE, Steps, Wave
from levelsmith.tilemap.grid import Cell

SIDES = (3, 2)
"""The smaller windows serve where the larger give nothing new, as with one or two small examples."""
MOST_EXAMPLE_CELLS = 100_000
_TRIES_A_SIDE = 24
_LEAST_NOVELTY = 0.45
_SHARE_OF_CHANCE = 0.75
"""In dense terrain many cells agree by chance. A level needs this share of the novelty of a shuffled one."""
_CELLS_FOR_FULL_NOVELTY = 1_000
"""A smaller level is bound to resemble some stretch, so less is asked of it."""
_LEAST_CHANGES, _CELLS_A_CHANGE = 10, 8
_SPARSEST, _DENSEST = 0.9, 1.5
"""A level may be this much emptier than the emptiest example, and fuller than the fullest."""
_HOLE = 5
"""Terrain is solved again this many cells round the place where the route stops."""
_CELLS_A_STEP = 1_000


class Flaw(Enum):
    """Why a fill is not good enough. Its value ends a sentence."""

    UNFILLED = "cannot fill a map of this size"
    COPY = "give only near copies of the examples"
    UNLIKE = "give only levels that are far emptier or fuller than the examples"


class Fill(NamedTuple):
    terrain: Terrain | None
    """None leaves the cells as they were."""
    flaw: Flaw | None = None
    side: int = SIDES[0]


class Lesson:
    def __init__(self, examples: Sequence[Terrain], floor: int, rare: Collection[int], gravity: bool) -> None:
        """`floor` is the tile of a cell that is not filled. The `rare` ones are left for others to place."""
        self.examples, self.floor, self.rare, self.has_gravity = examples, floor, rare, gravity
        self.terrains = [_without(example, rare, floor) for example in examples]
        self.tiles = frozenset(tile for terrain in self.terrains for tile in terrain.cells)
        self.patterns = {side: Patterns(self.terrains, side, by_row=gravity) for side in SIDES}
        self._as_written, self._as_terrain = Likeness(examples), Likeness(self.terrains)
        densities = [self._density(terrain.inside()) for terrain in self.terrains]
        self._densities = _SPARSEST * min(densities), _DENSEST * max(densities)
        self._is_walled = all(each.cells.count(floor) == each.inside().count(floor) for each in self.terrains)
        self._least_novelty = min(_LEAST_NOVELTY, _SHARE_OF_CHANCE * self._novelty_by_chance())
        self._wave = lru_cache(maxsize=4)(lambda side, given: Wave(self.patterns[side], given))

    def novelty(self, level: Terrain) -> float:
        """Return the share of a level's filled cells that differ from the nearest stretch of any example."""
        filled = len(level.cells) - level.cells.count(self.floor)
        return 1 - self._as_written.shared(self._filled_cells(level)) / filled if filled else 0

    def fill(self, given: Terrain, dice: Iterator[float], steps: Steps, largest: int = SIDES[0]) -> Fill:
        """Fill the `FREE` cells, and roll again while the result has a flaw."""
        best = Fill(None, Flaw.UNFILLED)
        for side in SIDES[SIDES.index(largest) :]:
            wave = self._wave(side, given)
            kept_back = 0 if side == SIDES[-1] else steps.left // 3
            steps.left -= kept_back
            for _ in range(_TRIES_A_SIDE if wave.is_possible else 0):
                if terrain := wave.collapse(dice, steps):
                    flaw = self._flaw(terrain, given, steps)
                    best = Fill(None if flaw is Flaw.UNLIKE else terrain, flaw, side)
                    if best.flaw is None:
                        break
            steps.left += kept_back
            if best.flaw is None:
                break
        return best

    def refill(self, given: Terrain, earlier: Fill, stop: Cell, dice: Iterator[float], steps: Steps) -> Fill:
        """Keep an earlier fill but round one cell. If that fails, fill all anew."""
        if earlier.terrain:
            cells = bytearray(given.cells)
            for place, tile in enumerate(earlier.terrain.cells):
                y, x = divmod(place, given.width)
                is_near = abs(x - stop[0]) <= _HOLE and (self.has_gravity or abs(y - stop[1]) <= _HOLE)
                if cells[place] == FREE and not is_near:
                    cells[place] = tile
            wave = Wave(self.patterns[earlier.side], Terrain(given.width, bytes(cells)))
            steps.left -= len(cells)
            terrain = wave.collapse(dice, steps) if wave.is_possible else None
            if terrain and not self._flaw(terrain, given, steps):
                return Fill(terrain, None, earlier.side)
        return self.fill(given, dice, steps, earlier.side)

    def _flaw(self, terrain: Terrain, given: Terrain, steps: Steps) -> Flaw | None:
        """Only the cells that were filled count, and not an outer wall that every example has."""
        made = bytes(
            tile if was == FREE else ANY for tile, was in zip(terrain.cells, given.cells, strict=True)
        )
        own = Terrain(terrain.width, made)
        inside = (own.inside() or made).replace(bytes([ANY]), b"")
        if inside and not self._densities[0] <= self._density(inside) <= self._densities[1]:
            return Flaw.UNLIKE
        steps.left -= self._as_terrain.stretches(own) * (1 + len(made) // _CELLS_A_STEP)
        return Flaw.COPY if self._is_copy(_hollowed(own) if self._is_walled else own) else None

    def _is_copy(self, own: Terrain) -> bool:
        cells = len(own.cells) - own.cells.count(ANY)
        filled, least = (
            cells - own.cells.count(self.floor),
            min(_LEAST_CHANGES, ceil(cells / _CELLS_A_CHANGE)),
        )
        novelty = self._least_novelty * min(sqrt(cells / _CELLS_FOR_FULL_NOVELTY), 1)
        for image in mirrorings(own, keep_upright=self.has_gravity):
            new = filled - self._as_terrain.shared(self._filled_cells(image))
            if new < novelty * filled:
                return True
            if new < least and cells - self._as_terrain.shared(image) < least:
                return True
        return False

    def _filled_cells(self, level: Terrain) -> Terrain:
        return Terrain(level.width, level.cells.replace(bytes([self.floor]), bytes([ANY])))

    def _density(self, cells: bytes) -> float:
        return 1 - cells.count(self.floor) / len(cells)

    def _novelty_by_chance(self) -> float:
        """Return the novelty of the examples with their cells shuffled: with gravity, within each row."""
        pools: dict[int, Counter[int]] = {}
        for terrain in self.terrains:
            for number, row in enumerate(reversed(terrain.rows())):
                pools.setdefault(number if self.has_gravity else 0, Counter()).update(row)
        uses = [
            (n, pool.total()) for pool in pools.values() for tile, n in pool.items() if tile != self.floor
        ]
        return sum(n * (total - n) // total for n, total in uses) / max(sum(n for n, _ in uses), 1)


def _without(example: Terrain, rare: Collection[int], floor: int) -> Terrain:
    """A rare tile leaves floor. In the outermost cells it leaves what is on both its sides, such as wall."""
    width, cells = example.width, bytearray(example.cells)
    for place, tile in enumerate(example.cells):
        if tile in rare:
            y, x = divmod(place, width)
            sides = []
            if y in (0, example.height - 1):
                sides = [cells[place + step] for step in (-1, 1) if 0 <= x + step < width]
            elif x in (0, width - 1):
                sides = [cells[place - width], cells[place + width]]
            terrain = {each for each in sides if each not in rare}
            cells[place] = terrain.pop() if len(terrain) == 1 else floor
    return Terrain(width, bytes(cells))


def _hollowed(level: Terrain) -> Terrain:
    """Return a level with `ANY` in its outermost cells."""
    edge, rows = bytes([ANY]), level.rows()
    for y, row in enumerate(rows):
        is_inner = 0 < y < len(rows) - 1 and level.width > 1
        rows[y] = edge + row[1:-1] + edge if is_inner else edge * level.width
    return Terrain(level.width, b"".join(rows))
