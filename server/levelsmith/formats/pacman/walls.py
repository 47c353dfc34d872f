"""Draws walls as the game does: one rounded outline round each block of them.

What a wall cell shows of that outline depends on which of its eight neighbours are walls too.
"""

from functools import cache

from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.sprites import BLUE, NAVY
from levelsmith.formats.pacman.tiles import TILES, WALL
from levelsmith.play.route import Point
from levelsmith.scene.figures import arc, line
from levelsmith.tilemap import outline
from levelsmith.tilemap.look import Stroke
from levelsmith.tilemap.tile import Tile

INSET = 8
_IS_WALL = bytes(code == ord(WALL) for code in range(256))


def patterns(maze: Maze) -> bytes:
    return outline.patterns(maze.characters.translate(_IS_WALL), maze.board.stride, 1)


@cache
def wall(pattern: int, *, solid: bool) -> Tile:
    """Draws a wall. A terminal that also shows a route needs it `solid`, or their lines look alike."""
    border: list[Point] = []
    lines = []
    for side in outline.SIDES:
        points, is_outline = _corner(*(outline.has(pattern, side + turn) for turn in range(3)))
        for _ in range(side // 2):
            points = tuple((round(32 - y, 2), x) for x, y in points)
        border += points
        if is_outline:
            lines.append(line(BLUE, 3, *points))
    # The body's own thin edge hides the seams between cells.
    body = Stroke(tuple(border), NAVY, NAVY, 1)
    return TILES[WALL].restyled(figure=(body, *lines), glyph="██" if solid else _glyph(pattern))


def _corner(above: bool, diagonal: bool, right: bool) -> tuple[tuple[Point, ...], bool]:
    """Returns the edge of a cell's top right quarter, clockwise, and whether it is part of the outline."""
    far = 32 - INSET
    if above and right:
        return (((32, 0),), False) if diagonal else (arc(32, 0, INSET, 180, 90), True)
    if above:
        return ((far, 0), (far, 16)), True
    if right:
        return ((16, INSET), (32, INSET)), True
    return arc(16, 16, 16 - INSET, 270, 360), True


def _glyph(pattern: int) -> str:
    sides = outline.onward(pattern)
    if not sides:
        return "░░" if pattern == 0xFF else " █"
    return ("─" if outline.LEFT in sides else " ") + outline.joint(sides)
