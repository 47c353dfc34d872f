"""Draws a level as the game shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, cycle

from levelsmith.formats.pacman import sprites, walls
from levelsmith.formats.pacman.level import PacmanLevel
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.tiles import FOODS, GHOST_BLOCKS, GHOSTS, RESPAWNS, TILES, WALL, ZONES, Food
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.scene import LegendEntry, Scene
from levelsmith.scene.shapes import Tint
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile

STYLE = Style(scale=26, paper=sprites.NIGHT, route_color=sprites.YELLOW)

_ALARM = "#ff3b5c"
_LEGEND = (RESPAWNS, GHOSTS, "*", "+", "P", "F", GHOST_BLOCKS)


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
        walls.wall(pattern, solid=bool(way)) if code == ord(WALL) else TILES.get(chr(code), TILES.empty)
        for code, pattern in zip(maze.characters, walls.patterns(maze), strict=True)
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
    look = sprites.gate(dot=spelling in FOODS, upright=upright, reach=walls.INSET - 1)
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
