"""A grid of tiles as text, with the routes that cross it."""

from collections.abc import Iterator
from enum import Flag, auto
from itertools import pairwise

from levelsmith.engine.grid import Cell, Grid
from levelsmith.engine.tile import Icon, Tile, Trait
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.colors import INK, blend, legible_on
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Line, Tint
from levelsmith.text.characters import printable, width

_FRAME = "bright_black"


class _Way(Flag):
    NONE = 0
    UP = auto()
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()


_JOINTS = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""Indexed by the value of a `_Way`."""
_STEPS = {(0, -1): _Way.UP, (1, 0): _Way.RIGHT, (0, 1): _Way.DOWN, (-1, 0): _Way.LEFT}


def board(scene: Scene, grid: Grid) -> Iterator[StyledLine]:
    tints = {cell: shape.color for shape in scene.shapes() if isinstance(shape, Tint) for cell in shape.cells}
    tracks = _tracks(scene)
    bare = {tile: draw_cell(scene, tile) for tile in grid.palette}
    edge = "─" * (grid.width * scene.cell_width)
    yield [Run(f"┌{edge}┐", _FRAME)]
    for y, row in enumerate(grid.rows()):
        line = [Run("│", _FRAME)]
        for x, tile in enumerate(row):
            tint, track = tints.get((x, y)), tracks.get((x, y))
            line += draw_cell(scene, tile, tint, track) if tint or track else bare[tile]
        yield [*line, Run("│", _FRAME)]
    yield [Run(f"└{edge}┘", _FRAME)]


def _tracks(scene: Scene) -> dict[Cell, tuple[_Way, str]]:
    """The ways in and out of each cell that a line walks through, and the colour of the first such line."""
    tracks: dict[Cell, tuple[_Way, str]] = {}
    for shape in scene.shapes():
        if isinstance(shape, Line) and not shape.dashed:
            for a, b in pairwise((int(x), int(y)) for x, y in shape.points):
                for here, there in ((a, b), (b, a)):
                    way = _STEPS.get((there[0] - here[0], there[1] - here[1]), _Way.NONE)
                    ways, color = tracks.get(here, (_Way.NONE, shape.color))
                    tracks[here] = ways | way, color
    return tracks


def draw_cell(
    scene: Scene, tile: Tile, tint: str | None = None, track: tuple[_Way, str] | None = None
) -> list[Run]:
    background, color = _colors(tile, scene.paper)
    if tint:
        background = blend(background, tint, 0.25)
    glyph = printable(tile.glyph)
    bold = bool(glyph) and Trait.SOLID not in tile.traits
    ways, track_color = track or (_Way.NONE, color)
    spare = max(scene.cell_width - width(glyph or " "), 0)
    left = ("─" if _Way.LEFT in ways else " ") * ((spare + 1) // 2)
    right = ("─" if _Way.RIGHT in ways else " ") * (spare // 2)
    if glyph:
        middle = Run(glyph, color, background, bold)
    elif track:
        middle = Run(_JOINTS[ways.value], track_color, background, True)
    else:
        middle = Run("·" if scene.ruled else " ", blend(background, legible_on(background), 0.3), background)
    if background != scene.paper and tile.icon not in (Icon.NONE, Icon.FIGURE, Icon.HATCH, Icon.SHINE):
        track_color = color
    sides = [Run(text, track_color, background, track is not None) for text in (left, right)]
    return [run for run in (sides[0], middle, sides[1]) if run.text]


def _colors(tile: Tile, paper: str) -> tuple[str, str]:
    """The background, and the colour of the glyph."""
    match tile.icon:
        case Icon.NONE | Icon.FIGURE | Icon.MARKER:
            return tile.backdrop or paper, tile.color
        case Icon.BLOCK | Icon.FLAT:
            return tile.color, blend(tile.color, INK, 0.5) if tile.glyph.isascii() else tile.color
        case Icon.HATCH | Icon.SHINE | Icon.RING:
            return blend(paper, tile.color, 0.8 if tile.icon is Icon.SHINE else 0.25), blend(
                tile.color, INK, 0.35
            )
        case _:
            return tile.color, legible_on(tile.color)
