"""Finds where the player can walk off a map.

Once out, the player can walk all round it, so the edge of the level says little about where the hole is.
A gap is where a walk leaves the outline of what is drawn.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.tiles import EMPTY, TILES, WALL, ZONES
from levelsmith.play.walk_search import UNREACHED, WalkSearch
from levelsmith.tilemap.board import FENCE, SOLID
from levelsmith.tilemap.grid import Cell

_BESIDE, _ABOVE_OR_BELOW = 1, 2
_OUTSIDE = _BESIDE | _ABOVE_OR_BELOW
_WITH_BESIDE = bytes(code | _BESIDE for code in range(256))


def gaps(maze: Maze) -> list[Cell]:
    if not _reaches_edge(maze):
        return []
    exposure, board = _exposure(maze), maze.board
    # An unknown tile may be meant as a wall.
    known = {*map(ord, TILES)}
    inside = bytes(
        traits if code in known and exposed != _OUTSIDE else SOLID
        for traits, code, exposed in zip(board.cells, maze.characters, exposure, strict=True)
    )
    walk = WalkSearch(board._replace(cells=inside), maze.respawns)
    brink = [
        place
        for place in walk.reached
        if maze.tile(place) not in ZONES and any(exposure[place + step] == _OUTSIDE for step in maze.steps)
    ]
    doorways = {_doorway(maze, walk, place, exposure) for place in _one_of_each_stretch(maze, brink)}
    return sorted(map(board.cell, doorways), key=lambda cell: cell[::-1])


def _reaches_edge(maze: Maze) -> bool:
    board, distances = maze.board, maze.walk.distances
    first, last = board.place((0, 0)), board.place((board.width - 1, board.height - 1))
    edge = chain(
        range(first, first + board.height),
        range(last, last - board.height, -1),
        range(first, last + 1, board.stride),
        range(last, first - 1, -board.stride),
    )
    return any(distances[place] != UNREACHED and maze.tile(place) not in ZONES for place in edge)


def _exposure(maze: Maze) -> bytearray:
    """Says of each place whether it lies past the ends of what is drawn in its row, and in its column."""
    cells, stride, blanks = maze.characters, maze.board.stride, FENCE + EMPTY.encode()
    exposure, past_the_end = bytearray(), bytes([_ABOVE_OR_BELOW])
    for start in range(0, len(cells), stride):
        column = cells[start : start + stride]
        inside = bytes(len(column.strip(blanks))).rjust(len(column.rstrip(blanks)), past_the_end)
        exposure += inside.ljust(len(column), past_the_end)
    for y in range(stride):
        row = cells[y::stride]
        end = len(row.rstrip(blanks))
        start = end - len(row.strip(blanks))
        for part in (slice(y, y + start * stride, stride), slice(y + end * stride, None, stride)):
            exposure[part] = exposure[part].translate(_WITH_BESIDE)
    return exposure


def _one_of_each_stretch(maze: Maze, brink: Sequence[int]) -> Iterator[int]:
    left = set(brink)
    around = [across * maze.board.stride + down for down in (-1, 0, 1) for across in (-1, 0, 1)]
    for cell in brink:
        if cell in left:
            yield cell
            stretch = [cell]
            for here in stretch:
                touching = left.intersection([here + step for step in around])
                left -= touching
                stretch += touching


def _doorway(maze: Maze, walk: WalkSearch, brink: int, exposure: bytearray) -> int:
    """Returns the gap's place. Where a hole opens into a bay, that is the narrow place further in."""
    for place in takewhile(exposure.__getitem__, map(maze.board.place, reversed(walk.straight_route(brink)))):
        if any(maze.tile(place - step) == maze.tile(place + step) == WALL for step in (1, maze.board.stride)):
            return place
    return brink
