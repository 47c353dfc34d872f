"""Draws walls as the game does: one rounded outline round each block of them.

What a wall cell shows of that outline depends on which of its eight neighbours are walls too.
"""

from dataclasses import replace
from functools import cache

from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.sprites import BLUE, NAVY
from levelsmith.formats.pacman.tiles import TILES, WALL
from levelsmith.play.route import Point
from levelsmith.scene.figures import arc, line
from levelsmith.tilemap.tile import Stroke, Tile

INSET = 8
"""The outline lies this far from the edge of a cell."""
UP, RIGHT, DOWN, LEFT = 0, 2, 4, 6
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Neighbours count clockwise from above, and bit N of a pattern is neighbour N."""
_JOINTS = "█╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""A joint's index is the sum of 1 for a line up, 2 for right, 4 for down and 8 for left."""
_IS_WALL = bytes(code == ord(WALL) for code in range(256))


def patterns(maze: Maze) -> bytes:
    """Returns the pattern of walls round each place of the board."""
    size, margin = len(maze.characters), maze.board.stride + 1
    walls = bytes(margin) + maze.characters.translate(_IS_WALL) + bytes(margin)
    # With a byte for each cell in one integer, a neighbour is added to all the cells at once.
    starts = (margin + across * maze.board.stride + down for across, down in _AROUND)
    total = sum(int.from_bytes(walls[start : start + size]) << bit for bit, start in enumerate(starts))
    return total.to_bytes(size)


def has(pattern: int, neighbour: int) -> bool:
    return bool(pattern >> neighbour % len(_AROUND) & 1)


@cache
def wall(pattern: int, *, solid: bool) -> Tile:
    """Draws a wall. A terminal that also shows a route needs it `solid`, or their lines look alike."""
    border: list[Point] = []
    lines = []
    for side in (UP, RIGHT, DOWN, LEFT):
        points, is_outline = _corner(has(pattern, side), has(pattern, side + 1), has(pattern, side + 2))
        for _ in range(side // 2):
            points = tuple((round(32 - y, 2), x) for x, y in points)
        border += points
        lines += [line(BLUE, 3, *points)] if is_outline else []
    # The body's own thin edge hides the seams between cells.
    body = Stroke(tuple(border), NAVY, NAVY, 1)
    return replace(TILES[WALL], figure=(body, *lines), glyph="██" if solid else _glyph(pattern))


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
    """A line runs to each neighbouring wall, except through the inside of a thick block."""
    if pattern == 0xFF:
        return "░░"
    sides = [
        side
        for side in (UP, RIGHT, DOWN, LEFT)
        if has(pattern, side) and not all(has(pattern, side + turn) for turn in (-2, -1, 1, 2))
    ]
    return ("─" if LEFT in sides else " ") + _JOINTS[sum(1 << side // 2 for side in sides)]
