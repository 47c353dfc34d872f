"""Draws a level as the game shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, cycle

from levelsmith.formats.pacman import sprites
from levelsmith.formats.pacman.level import PacmanLevel
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.sprites import BLUE, NAVY
from levelsmith.formats.pacman.tiles import FOODS, GHOST_BLOCKS, GHOSTS, RESPAWNS, TILES, WALL, ZONES, Food
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.scene.figures import arc, line
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.scene import LegendEntry, Scene
from levelsmith.scene.shapes import Tint
from levelsmith.text.phrases import count
from levelsmith.tilemap import outline
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.look import Stroke
from levelsmith.tilemap.tile import Tile

STYLE = Style(scale=26, paper=sprites.NIGHT, route_color=sprites.YELLOW)

_ALARM = "#ff3b5c"
_LEGEND = (RESPAWNS, GHOSTS, "*", "+", "P", "F", GHOST_BLOCKS)

_INSET = 8
_IS_WALL = bytes(code == ord(WALL) for code in range(256))


def picture(level: PacmanLevel, query: RouteQuery, route: Route | None) -> Scene:
    maze, subject, (width, height) = level.maze, level.subject, level.size
    way = [maze.board.place((int(x), int(y))) for x, y in route.points] if route else []
    facts = [f"{width} x {height}", count(level.count(Food.DOT), "dot"), count(maze.count(GHOSTS), "ghost")]
    if level.score is not None:
        facts.append(f"score {level.score:,}")
    closed = list(map(subject.maze.board.cell, chain(*subject.pockets))) if subject.maze else []
    tints = [Tint([*closed, *subject.gaps], _ALARM, meaning="closed area or gap")]
    return grid_scene(
        level, query, route, STYLE, grid=drawn(level, way), tints=tints, facts=facts, legend=_legend(level)
    )


def drawn(level: PacmanLevel, way: Sequence[int] = ()) -> Grid:
    """Returns a level in tiles that depend on their neighbours, and on the way of a route."""
    maze = level.maze
    tiles = [
        _wall(pattern, solid=bool(way)) if code == ord(WALL) else TILES.get(chr(code), TILES.empty)
        for code, pattern in zip(maze.characters, wall_patterns(maze), strict=True)
    ]
    for place, color in zip(maze.find(GHOSTS), cycle(sprites.GHOST_COLORS)):
        tiles[place] = _ghost(maze.tile(place), color)
    for place in maze.find(GHOST_BLOCKS):
        tiles[place] = _gate(maze.tile(place), _is_upright(maze, place))
    # The player has eaten the dots on the way, which lets a terminal show the line.
    for place in way:
        if maze.tile(place) == "*":
            tiles[place] = TILES.empty
    (width, height), stride = maze.board.size, maze.board.stride
    palette: dict[Tile, int] = {}
    rows = (tiles[stride + y : -stride : stride] for y in range(height))
    cells = [palette.setdefault(tile, len(palette)) for row in rows for tile in row]
    return Grid(width, height, tuple(palette), cells)


@cache
def _ghost(spelling: str, color: str) -> Tile:
    return replace(TILES[spelling], look=sprites.ghost(color, dot=spelling in FOODS))


@cache
def _gate(spelling: str, upright: bool) -> Tile:
    look = sprites.gate(dot=spelling in FOODS, upright=upright, reach=_INSET - 1)
    return replace(TILES[spelling], look=look)


def _is_upright(maze: Maze, gate: int) -> bool:
    def posts(step: int) -> int:
        return sum(maze.tile(place) in WALL + GHOST_BLOCKS for place in (gate - step, gate + step))

    return posts(1) > posts(maze.board.stride)


def _legend(level: PacmanLevel) -> Iterator[LegendEntry]:
    for family in _LEGEND:
        if level.maze.count(family):
            yield LegendEntry(TILES[family[0]], TILES[family[0]].name)
    model = level.subject.model
    for zone in model.zones:
        target = model.served[zone].value.text[:40] if zone < len(model.served) else "nowhere"
        yield LegendEntry(TILES[ZONES[zone]], f"to {target}")


# Walls have one rounded outline round each block. What a cell shows of it depends on its eight neighbours.


def wall_patterns(maze: Maze) -> bytes:
    return outline.patterns(maze.characters.translate(_IS_WALL), maze.board.stride, 1)


@cache
def _wall(pattern: int, *, solid: bool) -> Tile:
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
    far = 32 - _INSET
    if above and right:
        return (((32, 0),), False) if diagonal else (arc(32, 0, _INSET, 180, 90), True)
    if above:
        return ((far, 0), (far, 16)), True
    if right:
        return ((16, _INSET), (32, _INSET)), True
    return arc(16, 16, 16 - _INSET, 270, 360), True


def _glyph(pattern: int) -> str:
    sides = outline.onward(pattern)
    if not sides:
        return "░░" if pattern == 0xFF else " █"
    return ("─" if outline.LEFT in sides else " ") + outline.joint(sides)
