"""A scene as text. It must read without color too: an editor shows it plain."""

import sys
from collections.abc import Iterator
from textwrap import wrap

from levelsmith.play.route import Point
from levelsmith.render.board import board, cell_under, draw_cell, narrowed
from levelsmith.render.canvas import BRAILLE_TO_ASCII
from levelsmith.render.sketch import COLUMNS, point_under, sketch
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import printable, width

_NARROWEST_LEGEND = 60
_WIDEST_CAPTION = 100
_FEWEST_COLUMNS = 30
_RULER_COLUMNS = 8
"""The frame of a sketch and its numbers take this many columns."""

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


def draw(scene: Scene, columns: int | None = None) -> list[StyledLine]:
    """Returns the lines. With `columns`, they are made to fit a window of that width, if they can be."""
    scene, sketch_columns = _fitted(scene, columns)
    room = max(columns, _FEWEST_COLUMNS) if columns else sys.maxsize
    title = [Run(printable(scene.title), bold=True)] if scene.title else []
    facts = " · ".join(["", *scene.facts] if title else scene.facts)
    lines: list[StyledLine] = [[*title, Run(printable(facts))]]
    lines += board(scene, scene.grid) if scene.grid else sketch(scene, sketch_columns)
    legend_room = max(scene.width * scene.cell_width + 2 if scene.grid else COLUMNS, _NARROWEST_LEGEND)
    lines += _legend(scene, min(legend_room, room))
    for caption in scene.captions:
        lines += _wrapped(caption, min(_WIDEST_CAPTION, room))
    for warning in scene.warnings:
        lines += _wrapped(warning, room, "yellow")
    return lines


def _fitted(scene: Scene, columns: int | None) -> tuple[Scene, int]:
    """Returns the scene with cells that fit so many columns, and the width for a sketch of it."""
    if columns is None:
        return scene, COLUMNS
    sketch_columns = min(max(columns, _FEWEST_COLUMNS) - _RULER_COLUMNS, COLUMNS)
    return narrowed(scene, scene.grid, columns) if scene.grid else scene, sketch_columns


def _wrapped(text: str, room: int, color: str | None = None) -> Iterator[StyledLine]:
    return ([Run(line, color)] for line in wrap(printable(text), room, subsequent_indent="  "))


def _legend(scene: Scene, limit: int) -> Iterator[StyledLine]:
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


def point_at(scene: Scene, place: Point, columns: int | None = None) -> Point | None:
    """The point of the scene under a column and a line of its drawing, both from 0."""
    inside = place[0] - 1, place[1] - 2  # Past the edge, and the title above it.
    scene, width = _fitted(scene, columns)
    return cell_under(scene, scene.grid, *inside) if scene.grid else point_under(scene, width, *inside)
