"""Makes a grid a row or a column larger or smaller: where that goes, and what its new cells hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from levelsmith.errors import UsageError
from levelsmith.limits import MAX_CELLS
from levelsmith.text.edits import Edit
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.splices import Splice
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Direction, Tile, Trait

_THINGS = Trait.START | Trait.EXIT | Trait.ITEM | Trait.PORTAL | Trait.BOX | Trait.TARGET
_SHARE_OF_A_BORDER = 0.2
"""A tile that makes up this much of a level's rim counts as a wall, even if the game does not say so."""


class Resizing(NamedTuple):
    edits: Sequence[Edit]
    size: tuple[int, int]
    rows: Iterable[Sequence[str]]
    """What the grid should read as after the edits."""
    lost: Sequence[Tile]
    """The starts, exits, items and the like that were in a removed row or column."""


@dataclass(frozen=True)
class Resizer:
    """Stretches a level inside its border or, where a side has none, past its edge."""

    text: TextGrid
    size: tuple[int, int]
    tiles: Mapping[str, Tile]
    """The tile of each spelling in the text, and of `floor` and `pad`."""
    floor: str
    pad: str | None = None
    """What the cells hold that are not written."""
    borders: Sequence[Direction] = tuple(Direction)
    """The sides that may be a border. The ground of a platformer is none, since all stands on it."""
    knows_things: bool = True
    """False where tiles do not say what they are, so that a crate looks like scenery."""
    restate: Callable[[Splice], Iterable[Edit]] = lambda splice: ()
    """Yields the edits that keep what is said of the grid elsewhere true, or refuses."""

    def row(self, y: int) -> list[str]:
        written = self.text.rows[y][: self.size[0]] if y < len(self.text.rows) else ()
        return [*written, *[self._fill] * (self.size[0] - len(written))]

    def resize(self, side: Direction, *, grows: bool) -> Resizing:
        is_column, is_far = side.step[0] != 0, sum(side.step) > 0
        count = self.size[0] if is_column else self.size[1]
        inwards = -1 if is_far else 1
        edge = count - 1 if is_far else 0
        outermost = self._line(is_column, edge)
        has_border = count > 2 and side in self.borders and self._is_border(outermost)
        index = edge + inwards if has_border else edge
        line, behind = self._line(is_column, index), self._line(is_column, index + inwards)
        if grows:
            cells = list(self._repeated(line, behind, outermost if has_border else behind))
            return self._made(Splice(is_column, index + is_far, cells, index), {}, ())
        if count == 1:
            raise UsageError(f"the level has only one {'column' if is_column else 'row'} left")
        splice = Splice(is_column, index)
        walls = self._needed_walls(line, behind, outermost) if has_border else ()
        lost = [self.tiles[each] for each in line if _is_thing(self.tiles[each])]
        return self._made(splice, {splice.cell(edge, along): line[along] for along in walls}, lost)

    def is_result_of(self, resizing: Resizing) -> bool:
        """Says whether this is the grid that was meant. A text may drop padding at its far ends."""
        width, height = resizing.size
        if self.size != resizing.size and (self.pad is None or self.size[0] > width or self.size[1] > height):
            return False
        padding = [self._fill] * (width - self.size[0])
        rows = ((self.row(y) + padding, meant) for y, meant in enumerate(resizing.rows))
        return all(row == meant or self._tiles_of(row) == self._tiles_of(meant) for row, meant in rows)

    def _tiles_of(self, row: Sequence[str]) -> list[Tile | None]:
        return list(map(self.tiles.get, row))

    def _made(self, splice: Splice, painted: Mapping[Cell, str], lost: Sequence[Tile]) -> Resizing:
        width, height = size = splice.resized(self.size)
        if width * height > MAX_CELLS:
            raise UsageError(f"a level of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}")
        edits = [*self.restate(splice), *self.text.resized(splice, painted, self._fill)]
        changes = [each for each in edits if each.text != self.text.source.read(each.span)]
        rows = list(map(self.row, range(self.size[1])))
        return Resizing(changes, size, splice.applied(rows, painted), lost)

    @property
    def _fill(self) -> str:
        return self.floor if self.pad is None else self.pad

    def _line(self, is_column: bool, index: int) -> list[str]:
        """Returns a column or a row, or the nearest one."""
        width, height = self.size
        if not is_column:
            return self.row(min(max(index, 0), height - 1))
        cells = (self.text.spelling_at((min(max(index, 0), width - 1), y)) for y in range(height))
        return [self._fill if each is None else each for each in cells]

    def _is_border(self, edge: Sequence[str]) -> bool:
        """What lies outside a level of uneven shape does not count."""
        inside = [each for each in edge if not self._is_outside(each)]
        closed = sum(self._is_wall(each) or _is_thing(self.tiles[each]) for each in inside)
        return 2 * closed > len(inside)

    def _repeated(self, line: Sequence[str], behind: Sequence[str], beyond: Sequence[str]) -> Iterator[str]:
        """Yields a line again: its walls, its floor, and the scenery that runs up to it, such as a ladder."""
        for along, spelling in enumerate(line):
            tile = self.tiles[spelling]
            runs_on = self.knows_things and spelling == behind[along] and not _is_thing(tile)
            is_in_a_wall = tile.mechanism.is_lock or tile.mechanism.one_way or along in (0, len(line) - 1)
            if self._is_wall(spelling) or self._is_outside(spelling) or runs_on:
                yield spelling
            elif is_in_a_wall and spelling != self.floor and self._is_wall(beyond[along]):
                yield beyond[along]  # Floor here would be a way round a door, or a hole in the border.
            else:
                yield self.floor

    def _needed_walls(self, line: Sequence[str], behind: Sequence[str], edge: Sequence[str]) -> Iterator[int]:
        """Yields the places where a removed line is the border of a level of uneven shape."""
        for along, spelling in enumerate(line):
            if self._is_wall(spelling) and self._is_outside(edge[along]) and not self._is_wall(behind[along]):
                yield along

    def _is_outside(self, spelling: str) -> bool:
        return self.pad is not None and self.tiles[spelling].name == self.tiles[self.pad].name

    def _is_wall(self, spelling: str) -> bool:
        tile = self.tiles[spelling]
        return not _is_thing(tile) and (Trait.SOLID in tile.traits or spelling in self._usual_on_the_rim)

    @cached_property
    def _usual_on_the_rim(self) -> set[str]:
        sides = ((is_column, index) for is_column in (False, True) for index in (0, max(self.size)))
        rim = Counter(spelling for side in sides for spelling in self._line(*side))
        usual = {spelling for spelling, uses in rim.items() if uses >= _SHARE_OF_A_BORDER * rim.total()}
        return {each for each in usual if each != self.floor and not self._is_outside(each)}


def borders_for(*, has_gravity: bool) -> Sequence[Direction]:
    return [side for side in Direction if not (has_gravity and side is Direction.DOWN)]


def fixed_size(key: str) -> UsageError:
    return UsageError(
        f"all levels of this format have one size; change size under [{key}] in levelsmith.toml"
    )


def _is_thing(tile: Tile) -> bool:
    """Says whether a second one of a tile would change what there is to do."""
    return bool(tile.traits & _THINGS or tile.mechanism or tile.chance < 1)
