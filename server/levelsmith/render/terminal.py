"""A scene as text, three characters to a cell. It must read without colour too: an editor shows it plain."""

from collections.abc import Iterator
from enum import Flag, auto
from itertools import pairwise

from levelsmith.engine.grid import Cell, Grid
from levelsmith.engine.tile import Icon, Tile, Trait
from levelsmith.render.colors import INK, PAPER, blend, legible_on
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Line, Tiles, Tint
from levelsmith.text.characters import printable, width

_CELL = 3
_FAINT = blend(PAPER, INK, 0.3)
_FRAME = "bright_black"
_NARROWEST_LEGEND = 60


class _Way(Flag):
    NONE = 0
    UP = auto()
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()


_JOINTS = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""Indexed by the value of a `_Way`."""
_STEPS = {(0, -1): _Way.UP, (1, 0): _Way.RIGHT, (0, 1): _Way.DOWN, (-1, 0): _Way.LEFT}

TO_ASCII = str.maketrans(
    {
        **dict.fromkeys("╰╭├╯┴╮┤┬┼┌┐└┘", "+"),
        **dict.fromkeys("╶╴─", "-"),
        **dict.fromkeys("╵╷│", "|"),
        **{"█": "#", "▓": "%", "▒": "&", "░": "X", "·": "."},
    }
)
"""For a terminal whose encoding lacks the drawing characters."""


def draw(scene: Scene) -> list[StyledLine]:
    title = [Run(printable(scene.title), bold=True)] if scene.title else []
    facts = " · ".join(["", *scene.facts] if title else scene.facts)
    lines: list[StyledLine] = [[*title, Run(printable(facts))]]
    for shape in scene.shapes():
        if isinstance(shape, Tiles):
            lines += _board(scene, shape.grid)
    lines += _legend(scene)
    lines += ([Run(printable(warning), "yellow")] for warning in scene.warnings)
    return lines


def _board(scene: Scene, grid: Grid) -> Iterator[StyledLine]:
    tints = {cell: shape.color for shape in scene.shapes() if isinstance(shape, Tint) for cell in shape.cells}
    tracks = _tracks(scene)
    bare = {tile: _cell(tile, None, None) for tile in grid.palette}
    edge = "─" * (grid.width * _CELL)
    yield [Run(f"┌{edge}┐", _FRAME)]
    for y, row in enumerate(grid.rows()):
        line = [Run("│", _FRAME)]
        for x, tile in enumerate(row):
            tint, track = tints.get((x, y)), tracks.get((x, y))
            line += _cell(tile, tint, track) if tint or track else bare[tile]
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


def _cell(tile: Tile, tint: str | None, track: tuple[_Way, str] | None) -> list[Run]:
    background, color = _colors(tile)
    if tint:
        background = blend(background, tint, 0.25)
    glyph = printable(tile.glyph)
    bold = bool(glyph) and Trait.SOLID not in tile.traits
    ways, track_color = track or (_Way.NONE, color)
    spare = max(_CELL - width(glyph or " "), 0)
    left = ("─" if _Way.LEFT in ways else " ") * ((spare + 1) // 2)
    right = ("─" if _Way.RIGHT in ways else " ") * (spare // 2)
    if glyph:
        middle = Run(glyph, color, background, bold)
    elif track:
        middle = Run(_JOINTS[ways.value], track_color, background, True)
    else:
        middle = Run("·", _FAINT, background)
    if background != PAPER and tile.icon not in (Icon.NONE, Icon.HATCH, Icon.SHINE):
        track_color = color
    sides = [Run(text, track_color, background, track is not None) for text in (left, right)]
    return [run for run in (sides[0], middle, sides[1]) if run.text]


def _colors(tile: Tile) -> tuple[str, str]:
    """The background, and the colour of the glyph."""
    match tile.icon:
        case Icon.NONE:
            return PAPER, tile.color
        case Icon.BLOCK | Icon.FLAT:
            return tile.color, blend(tile.color, INK, 0.5) if tile.glyph.isascii() else tile.color
        case Icon.HATCH | Icon.SHINE | Icon.RING:
            return blend(PAPER, tile.color, 0.8 if tile.icon is Icon.SHINE else 0.25), blend(tile.color, INK, 0.35)
        case _:
            return tile.color, legible_on(tile.color)


def _legend(scene: Scene) -> Iterator[StyledLine]:
    limit = max(scene.width * _CELL + 2, _NARROWEST_LEGEND)
    line: list[Run] = []
    used = 0
    for entry in scene.legend:
        runs = [Run(" "), *_cell(entry.tile, None, None), Run(f" {printable(entry.meaning)} ")]
        size = sum(width(run.text) for run in runs)
        if line and used + size > limit:
            yield line
            line, used = [], 0
        line += runs
        used += size
    if line:
        yield line
