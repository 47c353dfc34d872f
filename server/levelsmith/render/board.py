"""A grid of tiles as text, with its frames and the routes that cross it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Flag, auto
from itertools import groupby, pairwise, product

from levelsmith.play.route import Point
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.colors import INK, blend, legible_on
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Frame, Line, Tint
from levelsmith.text.characters import printable, width
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.outline import JOINTS
from levelsmith.tilemap.tile import Tile, Trait

_FRAME = "bright_black"


class _Arms(Flag):
    NONE = 0
    UP = auto()
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()


_STEPS = {(0, -1): _Arms.UP, (1, 0): _Arms.RIGHT, (0, 1): _Arms.DOWN, (-1, 0): _Arms.LEFT}


class _Borders:
    """Where frames run. Inside the grid, a border takes a column or a line of its own, between two cells."""

    def __init__(self, scene: Scene, grid: Grid) -> None:
        self.left_of: dict[Cell, str] = {}
        self.above: dict[Cell, str] = {}
        self.frames_on: defaultdict[int, list[Frame]] = defaultdict(list)
        for frame in _lined_up(scene):
            (left, top), (across, down) = frame.at, frame.size
            sides = product((left, left + across), range(top, top + down))
            self.left_of |= dict.fromkeys(sides, frame.color)
            ends = product(range(left, left + across), (top, top + down))
            self.above |= dict.fromkeys(ends, frame.color)
            self.frames_on[top].append(frame)
        self.columns = {x for x, _ in self.left_of if 0 < x < grid.width}
        self.lines = {y for _, y in self.above if 0 < y < grid.height}


def _lined_up(scene: Scene) -> Iterable[Frame]:
    """Frames that share a field become one."""
    frames: dict[object, Frame] = {}
    for frame in scene.each(Frame):
        if frame.field is None:
            frames[frame] = frame
        else:
            label = f"{frames[frame.field].label}, {frame.label}" if frame.field in frames else frame.label
            frames[frame.field] = Frame(*frame.field, frame.color, label)
    return frames.values()


_Tracks = dict[Cell, tuple[_Arms, str]]


def board(scene: Scene, grid: Grid) -> Iterator[StyledLine]:
    tints = {cell: tint.color for tint in scene.each(Tint) for cell in tint.cells}
    tracks, borders = _tracks(scene), _Borders(scene, grid)
    bare = {tile: draw_cell(scene, tile) for tile in grid.palette}
    edge = "─" * (grid.width * scene.cell_width + len(borders.columns))
    top = _labelled([Run("─", _FRAME)] * len(edge), scene, borders, 0)
    yield _merged([Run("┌", _FRAME), *top, Run("┐", _FRAME)])
    for y, row in enumerate(grid.rows()):
        if y in borders.lines:
            between = _labelled(list(_border_line(scene, grid, borders, tracks, y)), scene, borders, y)
            yield _merged([Run("│", _FRAME), *between, Run("│", _FRAME)])
        line = [Run("│", _FRAME)]
        for x, tile in enumerate(row):
            tint, track = tints.get((x, y)), tracks.get((x, y))
            if x in borders.columns:
                crossing = track[1] if track and _Arms.LEFT in track[0] else None
                line.append(_border(scene, ":", borders.left_of.get((x, y)), "─", crossing))
            line += draw_cell(scene, tile, tint, track) if tint or track else bare[tile]
        yield [*line, Run("│", _FRAME)]
    yield [Run(f"└{edge}┘", _FRAME)]


def narrowed(scene: Scene, grid: Grid, columns: int) -> Scene:
    """Returns the scene with cells narrow enough for its board to fit, or else one column wide."""
    room = columns - 2 - len(_Borders(scene, grid).columns)
    return replace(scene, cell_width=min(scene.cell_width, max(room // max(grid.width, 1), 1)))


def cell_under(scene: Scene, grid: Grid, column: float, line: float) -> Point | None:
    """The middle of the cell drawn at a place inside the board's edge. None on a border between cells."""
    borders = _Borders(scene, grid)
    place = []
    for at, size, gaps in ((column, scene.cell_width, borders.columns), (line, 1, borders.lines)):
        drawn_at = [cell * size + earlier for earlier, cell in enumerate(sorted(gaps))]
        if at in drawn_at:
            return None
        place.append((at - bisect_right(drawn_at, at)) // size + 0.5)
    return place[0], place[1]


def _border(scene: Scene, dots: str, color: str | None, track: str = "", crossing: str | None = None) -> Run:
    """Dotted, so that without color it cannot be taken for a route."""
    if crossing:
        return Run(track, crossing, scene.paper, True)
    return Run(dots if color else " ", color, scene.paper)


def _border_line(scene: Scene, grid: Grid, borders: _Borders, tracks: _Tracks, y: int) -> Iterator[Run]:
    for x in range(grid.width):
        color, track = borders.above.get((x, y)), tracks.get((x, y))
        if x in borders.columns:
            upright = borders.left_of.get((x, y)) or borders.left_of.get((x, y - 1))
            level = color or borders.above.get((x - 1, y))
            joint = "+" if level else ":"
            yield _border(scene, joint if upright else "·", upright or level)
        for column in range(scene.cell_width):
            crosses = column == scene.cell_width // 2 and track and _Arms.UP in track[0]
            yield _border(scene, "·", color, "│", track[1] if track and crosses else None)


def _labelled(line: list[Run], scene: Scene, borders: _Borders, y: int) -> list[Run]:
    """Writes the labels of the frames that start on a line, each where no route crosses, if it can."""
    columns = sorted(borders.columns)
    for frame in borders.frames_on[y]:
        label = "".join(each if width(each) == 1 else "?" for each in printable(frame.label))
        start = frame.at[0] * scene.cell_width + bisect_right(columns, frame.at[0])
        space = "".join(run.text for run in line[start : start + frame.size[0] * scene.cell_width])
        longest = max(map(len, space.split("│")))
        if label and longest:
            label = f" {label} " if len(label) + 2 <= longest else label[:longest]
            start += next(re.finditer(f"[^│]{{{len(label)}}}", space)).start()
            runs = [Run(character, legible_on(frame.color), frame.color) for character in label]
            line[start : start + len(runs)] = runs
    return line


def _merged(runs: list[Run]) -> list[Run]:
    alike = (list(group) for _, group in groupby(runs, lambda run: run[1:]))
    return [group[0]._replace(text="".join(run.text for run in group)) for group in alike]


def _tracks(scene: Scene) -> _Tracks:
    """The ways in and out of each cell that a line walks through, and the color of the first such line."""
    tracks: _Tracks = {}
    for shape in scene.each(Line):
        if not shape.dashed:
            for a, b in pairwise((int(x), int(y)) for x, y in shape.points):
                for here, there in ((a, b), (b, a)):
                    way = _STEPS.get((there[0] - here[0], there[1] - here[1]), _Arms.NONE)
                    ways, color = tracks.get(here, (_Arms.NONE, shape.color))
                    tracks[here] = ways | way, color
    return tracks


def draw_cell(
    scene: Scene, tile: Tile, tint: str | None = None, track: tuple[_Arms, str] | None = None
) -> list[Run]:
    background, color = _colors(tile.look, scene.paper)
    if tint:
        background = blend(background, tint, 0.25)
    glyph = printable(tile.look.glyph)
    while len(glyph) > 1 and width(glyph) > scene.cell_width:
        glyph = glyph.strip()[: len(glyph) - 1]
    if track and tile.traits == Trait.ICE and not tile.mechanism:
        glyph = ""  # Ice is ground, and may be all that a route runs over.
    bold = bool(glyph) and Trait.SOLID not in tile.traits
    ways, track_color = track or (_Arms.NONE, color)
    if track and tile.look.backdrop:  # Backdrops differ from cell to cell, so no one color shows on all.
        track_color = legible_on(background)
    spare = max(scene.cell_width - width(glyph or " "), 0)
    left = ("─" if _Arms.LEFT in ways else " ") * ((spare + 1) // 2)
    right = ("─" if _Arms.RIGHT in ways else " ") * (spare // 2)
    if glyph:
        middle = Run(glyph, color, background, bold)
    elif track:
        middle = Run(JOINTS[ways.value], track_color, background, True)
    else:
        middle = Run("·" if scene.ruled else " ", blend(background, legible_on(background), 0.3), background)
    if background != scene.paper and tile.look.icon not in (Icon.NONE, Icon.FIGURE, Icon.HATCH, Icon.SHINE):
        track_color = color
    sides = [Run(text, track_color, background, track is not None) for text in (left, right)]
    return [run for run in (sides[0], middle, sides[1]) if run.text]


def _colors(look: Look, paper: str) -> tuple[str, str]:
    """The background, and the color of the glyph."""
    match look.icon:
        case Icon.NONE | Icon.FIGURE | Icon.MARKER:
            return look.backdrop or paper, look.color
        case Icon.BLOCK | Icon.FLAT:
            return look.color, blend(look.color, INK, 0.5) if look.glyph.isascii() else look.color
        case Icon.HATCH | Icon.SHINE | Icon.RING:
            background = blend(paper, look.color, 0.8 if look.icon is Icon.SHINE else 0.25)
            return background, blend(look.color, INK, 0.35)
        case _:
            return look.color, legible_on(look.color)
