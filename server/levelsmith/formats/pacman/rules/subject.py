"""What the rules, the level and the editor ask about one file. Each answer is worked out once."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from levelsmith.formats.pacman.gaps import gaps
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.pockets import Pocket, pockets
from levelsmith.formats.pacman.tiles import EMPTY
from levelsmith.formats.pacman.world import World
from levelsmith.text.characters import width

_CONTROL = re.compile(r"[\x00-\x1f]")


class Subject:
    def __init__(self, model: PacmanMap, world: World) -> None:
        self.model = model
        self.world = world

    @cached_property
    def maze(self) -> Maze | None:
        """What is drawn, and one cell of the empty rest: enough for every walk to be as in the whole level.

        None where a tab or an invisible character leaves it open which cell a tile is in.
        """
        drawing = self.model.drawing
        faulty = (drawing.rows[y] for y in drawing.faulty)
        if not drawing.rows or any(_CONTROL.search(row) or width(row) != len(row) for row in faulty):
            return None
        x, y = self.model.size
        return Maze(drawing.rows, drawing.width + (x > drawing.width), drawing.height + (y > drawing.height))

    @cached_property
    def pockets(self) -> Sequence[Pocket]:
        return list(pockets(self.maze)) if self.maze and self.maze.respawns else ()

    @cached_property
    def gaps(self) -> Sequence[int]:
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
    def may_have_collapsed(self) -> bool:
        """Whether the map looks as a web page leaves it: no two spaces together, and short rows with one."""
        drawing = self.model.drawing
        spaced = [row for row in drawing.rows if EMPTY in row]
        return all(map(looks_collapsed, spaced)) and any(len(row) < drawing.width for row in spaced)


def _middle(row: str) -> float:
    """A bay or a bulge on both sides of a map leaves it where it is."""
    return len(row) - len(row.lstrip(EMPTY)) / 2


def looks_collapsed(row: str) -> bool:
    return EMPTY in row and EMPTY * 2 not in row
