"""Draws a world: its levels side by side, with an arrow for each way from one to another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, dist, sqrt

from levelsmith.play.links import follow
from levelsmith.play.route import Point
from levelsmith.scene.grid_scene import Style
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame, Line, Polygon, Shape, Tiles, centre
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Look
from levelsmith.tilemap.tile import Tile

_MOST_CELLS = 250_000
"""Shared equally by the levels. One that needs more than its share is drawn as an empty box."""
_BOX = (12, 3)
_GAP = 3
_USUAL_PIXELS = 1600
_FRAME, _LOST, _ARROW = "#5b6784", "#d92d20", "#2fe0a0"


@dataclass(frozen=True)
class WorldLevel:
    name: str
    size: tuple[int, int]
    draw: Callable[[], Grid] | None
    """None for a level that cannot be read."""
    exits: Mapping[str, Sequence[Cell]]
    """The cells that lead to each other level, by its key in the world."""
    is_unreached: bool = False


def world_scene(title: str, world: Mapping[str, WorldLevel], style: Style) -> Scene:
    """Returns the picture of some levels, of which the first is where the game begins."""
    order, share = _in_order_of_play(world), _MOST_CELLS // len(world)
    grids = {
        key: level.draw()
        for key, level in world.items()
        if level.draw and level.size[0] * level.size[1] <= share
    }
    sizes = {key: world[key].size if key in grids else _BOX for key in order}
    frames = _frames(sizes, world)
    width, height = (max(each.at[axis] + each.size[axis] for each in frames.values()) + 1 for axis in (0, 1))
    palette, cells = [Tile("", "nothing", look=Look(style.paper))], [0] * (width * height)
    for key, grid in grids.items():
        left, top = frames[key].at
        for y in range(grid.height):
            row, first = grid.cells[y * grid.width : (y + 1) * grid.width], (top + y) * width + left
            cells[first : first + grid.width] = [number + len(palette) for number in row]
        palette += grid.palette
    arrows = [
        shape
        for key, level in world.items()
        for target, exits in level.exits.items()
        if target != key
        for shape in _arrow(frames[key], exits if key in grids else (), frames[target])
    ]
    return Scene(
        title,
        width,
        height,
        (
            Layer("tiles", [Tiles(Grid(width, height, palette, cells))]),
            Layer("links", arrows),
            Layer("levels", list(frames.values())),
        ),
        facts=[count(len(world), "level"), count(sum(len(each.exits) for each in world.values()), "link")],
        warnings=[
            *(f"the player cannot get to {level.name}" for level in world.values() if level.is_unreached),
            *(f"{level.name} cannot be read" for level in world.values() if level.draw is None),
        ],
        scale=min(max(_USUAL_PIXELS // max(width, height), 4), style.scale or 32),
        cell_width=style.cell_width,
        paper=style.paper,
        ruled=False,
        captions=[
            f"{world[key].name} leads to {listing([world[target].name for target in world[key].exits])}"
            for key in order
            if world[key].exits
        ],
    )


def _in_order_of_play(world: Mapping[str, WorldLevel]) -> list[str]:
    """Orders the levels breadth first, so that most arrows are short."""
    order: dict[str, list[str]] = {}
    for first in world:
        order.update(follow([first], lambda key: () if key in order else world[key].exits))
    return list(order)


def _frames(sizes: Mapping[str, tuple[int, int]], world: Mapping[str, WorldLevel]) -> dict[str, Frame]:
    """Lays the levels out as a square table. Frames must line up, or a terminal cuts through the levels."""
    columns, all_sizes = ceil(sqrt(len(sizes))), list(sizes.values())
    widths = [max(width for width, _ in all_sizes[x::columns]) for x in range(columns)]
    heights = [max(height for _, height in all_sizes[i : i + columns]) for i in range(0, len(sizes), columns)]
    lefts, tops = (list(accumulate((n + _GAP for n in each), initial=1)) for each in (widths, heights))
    frames = {}
    for number, key in enumerate(sizes):
        y, x = divmod(number, columns)
        color = _LOST if world[key].is_unreached else _FRAME
        frames[key] = Frame((lefts[x], tops[y]), (widths[x], heights[y]), color, world[key].name)
    return frames


def _arrow(source: Frame, exits: Sequence[Cell], target: Frame) -> Iterator[Shape]:
    """Draws an arrow from the exit that is nearest to a level, or else from the edge of its own."""
    starts = [centre((source.at[0] + x, source.at[1] + y)) for x, y in exits]
    starts = starts or [_nearest_in(source, centre(target.at))]
    start = min(starts, key=lambda point: dist(point, _nearest_in(target, point)))
    x, y = tip = _nearest_in(target, start)
    dx, dy = ((a - b) / dist(start, tip) for a, b in zip(start, tip, strict=True))
    yield Line([start, (x + dx, y + dy)], _ARROW, dashed=True)
    yield Polygon([tip, (x + dx + dy / 2, y + dy - dx / 2), (x + dx - dy / 2, y + dy + dx / 2)], _ARROW, None)


def _nearest_in(frame: Frame, point: Point) -> Point:
    (left, top), (width, height) = frame.at, frame.size
    return min(max(point[0], left), left + width), min(max(point[1], top), top + height)
