"""A scene as text. It must read without colour too: an editor shows it plain."""

from collections.abc import Iterator
from textwrap import wrap

from levelsmith.play.route import Point
from levelsmith.render.board import board, cell_under, draw_cell
from levelsmith.render.canvas import BRAILLE_TO_ASCII
from levelsmith.render.sketch import COLUMNS, point_under, sketch
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Tiles
from levelsmith.text.characters import printable, width

_NARROWEST_LEGEND = 60
_WIDEST_CAPTION = 100

TO_ASCII = str.maketrans(
    {
        **dict.fromkeys("╰╭├╯┴╮┤┬┼┌┐└┘", "+"),
        **dict.fromkeys("╶╴─", "-"),
        **dict.fromkeys("╵╷│", "|"),
        "█": "#",
        "▓": "%",
        "▒": "&",
        "░": "X",
        "·": ".",
        "•": "*",
        **BRAILLE_TO_ASCII,
    }
)
"""For a terminal whose encoding lacks the drawing characters."""


def draw(scene: Scene) -> list[StyledLine]:
    title = [Run(printable(scene.title), bold=True)] if scene.title else []
    facts = " · ".join(["", *scene.facts] if title else scene.facts)
    lines: list[StyledLine] = [[*title, Run(printable(facts))]]
    grids = [shape.grid for shape in scene.shapes() if isinstance(shape, Tiles)]
    for grid in grids:
        lines += board(scene, grid)
    if not grids:
        lines += sketch(scene)
    lines += _legend(scene, scene.width * scene.cell_width + 2 if grids else COLUMNS)
    for caption in scene.captions:
        lines += ([Run(printable(line))] for line in wrap(caption, _WIDEST_CAPTION, subsequent_indent="  "))
    lines += ([Run(printable(warning), "yellow")] for warning in scene.warnings)
    return lines


def _legend(scene: Scene, room: int) -> Iterator[StyledLine]:
    limit = max(room, _NARROWEST_LEGEND)
    line: list[Run] = []
    used = 0
    for entry in scene.legend:
        runs = [Run(" "), *draw_cell(scene, entry.tile), Run(f" {printable(entry.meaning)} ")]
        size = sum(width(run.text) for run in runs)
        if line and used + size > limit:
            yield line
            line, used = [], 0
        line += runs
        used += size
    if line:
        yield line


def point_at(scene: Scene, place: Point) -> Point | None:
    """The point of the scene under a column and a line of its drawing, both from 0."""
    inside = place[0] - 1, place[1] - 2  # Past the edge, and the title above it.
    grid = next((shape.grid for shape in scene.shapes() if isinstance(shape, Tiles)), None)
    return cell_under(scene, grid, *inside) if grid else point_under(scene, *inside)
