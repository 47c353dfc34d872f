"""Works out, once each, what the rules, the level and the editor ask about one file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise

from levelsmith.formats.pacman.folder import MapFolder
from levelsmith.formats.pacman.gaps import gaps
from levelsmith.formats.pacman.maze import Maze, Pocket
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.tiles import EMPTY, WALL
from levelsmith.kit.interface import Neighbours
from levelsmith.text.characters import width
from levelsmith.tilemap.grid import Cell

_CONTROL = re.compile(r"[\x00-\x1f]")


class PacmanSubject:
    def __init__(self, model: PacmanMap, neighbours: Neighbours) -> None:
        self.model = model
        self._neighbours = neighbours
        self._merges = True

    @cached_property
    def unmerged(self) -> "PacmanSubject":
        """A copy that reports each effect of collapsed spaces, in place of one `ragged-row`."""
        other = copy(self)
        other._merges = False
        return other

    @cached_property
    def folder(self) -> MapFolder:
        return MapFolder.around(self.model.source, self._neighbours)

    @cached_property
    def maze(self) -> Maze | None:
        """What is drawn, plus one cell of the empty rest, so that each walk is as in the whole level.

        It is None where a tab or an invisible character leaves it open which cell a tile is in.
        """
        drawing = self.model.drawing
        faulty = (drawing.rows[y] for y in drawing.faulty)
        if not drawing.rows or any(_CONTROL.search(row) or width(row) != len(row) for row in faulty):
            return None
        x, y = self.model.size
        return Maze(drawing.rows, drawing.width + (x > drawing.width), drawing.height + (y > drawing.height))

    @cached_property
    def pockets(self) -> Sequence[Pocket]:
        return list(self.maze.pockets(self.maze.walk)) if self.maze and self.maze.respawns else ()

    @cached_property
    def gaps(self) -> Sequence[Cell]:
        return gaps(self.maze) if self.maze else ()

    @cached_property
    def ragged_rows(self) -> Sequence[int]:
        rows = self.model.drawing.rows
        lengths = [len(row) for row in rows]
        odd = {y for y in range(1, len(lengths) - 1) if lengths[y - 1] == lengths[y + 1] != lengths[y]}
        if not odd:
            return ()
        # A sound row between two that are damaged alike is not to blame.
        usual = Counter(lengths).most_common(1)[0][0]
        odd -= {y for y in odd if lengths[y] == usual and (y - 1 in odd or y + 1 in odd)}
        return sorted(y for y in odd if _middle(rows[y]) != _middle(rows[y - 1]))

    @cached_property
    def collapsed_rows(self) -> Mapping[int, int]:
        """The rows that seem to have lost spaces to a web page, each with the width that it should have.

        Such a row has single spaces only, ends in a wall as a tunnel does not, and is narrower than the
        nearest rows above and below that cannot have collapsed.
        """
        drawing, found = self.model.drawing, {}
        rows = drawing.rows
        intact = [y for y, row in enumerate(rows) if EMPTY not in row or EMPTY * 2 in row]
        for above, below in pairwise(intact):
            usual = min(len(rows[above]), len(rows[below]))
            for y in range(above + 1, below):
                is_short = len(rows[y]) < usual and _middle(rows[y]) != _middle(rows[above])
                if is_short and rows[y].endswith(WALL) and y not in drawing.faulty:
                    found[y] = usual
        return found

    def is_merged(self, *ys: int) -> bool:
        """Returns whether what is wrong in these rows is left to the one finding on collapsed spaces."""
        return self._merges and any(y in self.collapsed_rows for y in ys)

    def borders_collapse(self, places: Iterable[int]) -> bool:
        """Returns whether a closed area may be closed only because of a collapsed row."""
        if self.maze is None or not self.collapsed_rows:
            return False
        ys = {self.maze.board.cell(place)[1] for place in places}
        return self.is_merged(*range(min(ys) - 1, max(ys) + 2))


def _middle(row: str) -> float:
    """Returns twice the row's midpoint, which a bay or a bulge on both sides of a map leaves where it is."""
    return len(row) - len(row.lstrip(EMPTY)) / 2
