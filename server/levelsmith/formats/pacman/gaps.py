"""Finds where the player can walk off a map.

Once out, the player can walk all round it, so the edge of the level says little about where the hole is.
A gap is where a walk leaves the outline of what is drawn.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from levelsmith.formats.pacman.maze import FENCE, UNKNOWN, Maze
from levelsmith.formats.pacman.tiles import EMPTY, WALL, ZONES
from levelsmith.play.walking import CLOSED, UNREACHED

_BESIDE, _ABOVE_OR_BELOW = 1, 2
_OUTSIDE = _BESIDE | _ABOVE_OR_BELOW
_WITH_ABOVE_OR_BELOW = bytes(code | _ABOVE_OR_BELOW for code in range(256))


def gaps(maze: Maze) -> list[int]:
    """Returns one cell for each gap, in reading order."""
    if not _reaches_edge(maze):
        return []
    exposure = _exposure(maze)
    # An unknown tile may be meant as a wall.
    ground, distances = maze.ground(closed=UNKNOWN), maze.unwalked()
    for cell, exposed in enumerate(exposure):
        if exposed == _OUTSIDE:
            ground[cell] = CLOSED
    walked = maze.flood(ground, maze.respawns, distances)
    brink = [cell for cell in walked if any(exposure[cell + step] == _OUTSIDE for step in maze.steps)]
    return sorted({_doorway(maze, cell, distances, exposure) for cell in _one_of_each_stretch(maze, brink)})


def _reaches_edge(maze: Maze) -> bool:
    first, last = maze.index((0, 0)), maze.index((maze.width - 1, maze.height - 1))
    edge = chain(
        range(first, first + maze.width),
        range(last, last - maze.width, -1),
        range(first, last + 1, maze.stride),
        range(last, first - 1, -maze.stride),
    )
    return any(maze.distances[cell] != UNREACHED and chr(maze.cells[cell]) not in ZONES for cell in edge)


def _exposure(maze: Maze) -> bytearray:
    """Says of each cell whether it lies past the ends of what is drawn in its row, and in its column."""
    cells, stride, blanks = maze.cells, maze.stride, bytes([FENCE, ord(EMPTY)])
    exposure = bytearray()
    for start in range(0, len(cells), stride):
        row = cells[start : start + stride]
        inside = bytes(len(row.strip(blanks))).rjust(len(row.rstrip(blanks)), bytes([_BESIDE]))
        exposure += inside.ljust(len(row), bytes([_BESIDE]))
    for x in range(stride):
        column = cells[x::stride]
        end = len(column.rstrip(blanks))
        start = end - len(column.strip(blanks))
        for part in (slice(x, x + start * stride, stride), slice(x + end * stride, None, stride)):
            exposure[part] = exposure[part].translate(_WITH_ABOVE_OR_BELOW)
    return exposure


def _one_of_each_stretch(maze: Maze, brink: Sequence[int]) -> Iterator[int]:
    left = set(brink)
    around = [down * maze.stride + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    for cell in brink:
        if cell in left:
            yield cell
            stretch = [cell]
            for here in stretch:
                touching = left.intersection([here + step for step in around])
                left -= touching
                stretch += touching


def _doorway(maze: Maze, brink: int, distances: Sequence[int], exposure: bytearray) -> int:
    """A hole may open into a bay of the outer wall. Then it is the narrow place further in."""
    for cell in takewhile(exposure.__getitem__, maze.way_back(brink, distances)):
        if any(maze.cells[cell - step] == maze.cells[cell + step] == ord(WALL) for step in (1, maze.stride)):
            return cell
    return brink
