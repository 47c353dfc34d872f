"""Draws a level as the game shows it."""

from collections.abc import Iterator, Sequence
from itertools import cycle, groupby

from levelsmith.formats.pacman import sprites, walls
from levelsmith.formats.pacman.level import PacmanLevel
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.sprites import TILES
from levelsmith.formats.pacman.tiles import EMPTY, GHOST_BLOCKS, GHOSTS, RESPAWNS, WALL, ZONES, Food
from levelsmith.play.route import Route
from levelsmith.scene.scene import Interaction, Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Line, Tiles, Tint, centre
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile

_ALARM = "#ff3b5c"
_LEGEND = (RESPAWNS, GHOSTS, "*", "+", "P", "F", GHOST_BLOCKS)


def picture(level: PacmanLevel, route: Route | None) -> Scene:
    maze = level.maze
    way = [(int(x), int(y)) for x, y in route.points] if route else []
    layers = (
        Layer("tiles", [Tiles(_grid(maze, [maze.index(cell) for cell in way]), level.origins)]),
        Layer("problems", list(_trouble(level))),
        Layer("route", [Line([centre(cell) for cell in way], sprites.YELLOW)] if way else []),
    )
    return Scene(
        level.name,
        *level.size,
        layers,
        facts=list(_facts(level, route)),
        warnings=list(_warnings(level)),
        legend=list(_legend(level)),
        interactions=[Interaction.PICK_TWO_POINTS],
        scale=26,
        cell_width=2,
        paper=sprites.NIGHT,
        ruled=False,
    )


def _grid(maze: Maze, way: Sequence[int]) -> Grid:
    patterns = walls.patterns(maze)
    plain = {ord(spelling): tile for spelling, tile in TILES.items()}
    tiles = [
        walls.wall(pattern, solid=bool(way)) if code == ord(WALL) else plain.get(code)
        for code, pattern in zip(maze.cells, patterns, strict=True)
    ]
    ghosts = {tile: [sprites.ghost(tile, color) for color in sprites.GHOST_COLORS] for tile in GHOSTS}
    for cell, color in zip(maze.find(GHOSTS), cycle(range(len(sprites.GHOST_COLORS)))):
        tiles[cell] = ghosts[chr(maze.cells[cell])][color]
    gates = {
        (tile, upright): sprites.gate(tile, upright=upright, reach=walls.INSET - 1)
        for tile in GHOST_BLOCKS
        for upright in (False, True)
    }
    for cell in maze.find(GHOST_BLOCKS):
        tiles[cell] = gates[chr(maze.cells[cell]), _is_upright(maze, cell)]
    # The player has eaten the dots on the way, which lets a terminal show the line.
    for cell in way:
        if maze.cells[cell] == ord("*"):
            tiles[cell] = TILES[EMPTY]
    palette: dict[Tile, int] = {}
    cells = [palette.setdefault(tile, len(palette)) for tile in tiles if tile]
    return Grid(maze.width, maze.height, tuple(palette), cells)


def _is_upright(maze: Maze, gate: int) -> bool:
    def posts(step: int) -> int:
        return sum(chr(maze.cells[cell]) in WALL + GHOST_BLOCKS for cell in (gate - step, gate + step))

    return posts(maze.stride) > posts(1)


def _trouble(level: PacmanLevel) -> Iterator[Tint]:
    subject = level.subject
    cells = [*(cell for pocket in subject.pockets for cell in pocket.cells), *subject.gaps]
    if subject.maze and cells:
        yield Tint([subject.maze.place(cell) for cell in cells], _ALARM)


def _warnings(level: PacmanLevel) -> Iterator[str]:
    for rule, problems in groupby(level.problems, key=lambda problem: problem.rule):
        first, *others = problems
        yield f"{rule}: {first.message}" + (", and more like it" if others else "")


def _facts(level: PacmanLevel, route: Route | None) -> Iterator[str]:
    yield f"{level.maze.width} x {level.maze.height}"
    yield count(level.count(Food.DOT), "dot")
    yield count(level.maze.count(GHOSTS), "ghost")
    if level.score is not None:
        yield f"score {level.score:,}"
    if route:
        yield f"route of {count(int(route.length), 'step')}" if route.reachable else "no route"


def _legend(level: PacmanLevel) -> Iterator[LegendEntry]:
    for kin in _LEGEND:
        if level.maze.count(kin):
            yield LegendEntry(TILES[kin[0]], TILES[kin[0]].name)
    model = level.subject.model
    for zone in model.zones:
        target = model.served[zone].value.text[:40] if zone < len(model.served) else "nowhere"
        yield LegendEntry(TILES[ZONES[zone]], f"to {target}")
