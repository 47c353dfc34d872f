"""A scene as one SVG picture that needs no other file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from textwrap import wrap
from typing import NamedTuple

from levelsmith.render.drawing import ART, Drawing, Icons, drawing_of
from levelsmith.render.icons import TileIcon, icon_of
from levelsmith.render.jinja import templates
from levelsmith.scene.colors import MUTED
from levelsmith.scene.marks import ALARM, REACHED
from levelsmith.scene.scene import LegendEntry, Scene
from levelsmith.text.characters import width

_MARGIN = 24
_HEADING = 76
_LINE = 24
_NARROWEST = 300
# SVG cannot measure text, so these are generous widths of a character in the usual sans-serif fonts.
_TITLE_CHARACTER = 13
_CHARACTER = 7.6


class _Key(NamedTuple):
    entry: LegendEntry
    icon: TileIcon | None
    x: int
    y: int


def draw(scene: Scene) -> str:
    facts = "  ·  ".join(scene.facts)
    headings = (width(scene.title[:60]) * _TITLE_CHARACTER, int(width(facts) * _CHARACTER))
    inner = max(round(scene.width * scene.scale), _NARROWEST, *headings)
    board_bottom = _HEADING + round(scene.height * scene.scale)
    drawing, legend = _in_its_art(drawing_of(scene), scene.legend)
    keys = list(_lay_out(legend, inner, board_bottom + 16))
    notes_top = (keys[-1].y + _LINE if keys else board_bottom) + 20
    sentences = [*((text, MUTED) for text in scene.all_captions), *((text, ALARM) for text in scene.warnings)]
    notes = [(line, color) for text, color in sentences for line in wrap(text, int(inner / _CHARACTER))]
    grids = [item for layer in drawing.layers for item in layer.items if isinstance(item, Icons)]
    used = (grid.palette[index] for grid in grids for index in sorted(set(grid.cells)))
    icons = {icon.id: icon for icon in chain(used, (key.icon for key in keys)) if icon}
    return (
        templates()
        .get_template("scene.svg.jinja")
        .render(
            scene=scene,
            facts=facts,
            drawing=drawing,
            grids=grids,
            width=inner + 2 * _MARGIN,
            height=notes_top + len(notes) * 18,
            margin=_MARGIN,
            top=_HEADING,
            keys=keys,
            notes=notes,
            notes_top=notes_top,
            icons=icons.values(),
        )
    )


def _in_its_art(drawing: Drawing, legend: Sequence[LegendEntry]) -> tuple[Drawing, Sequence[LegendEntry]]:
    """Leaves out the icons that the art stands for, and their keys."""
    if all(layer.name != ART for layer in drawing.layers):
        return drawing, legend
    hidden = _icons_in(drawing.layers[0].items) - _icons_in(drawing.layers[1].items)
    icons = [None if entry.tile is REACHED else icon_of(entry.tile) for entry in legend]  # Its shading stays.
    kept = [entry for entry, icon in zip(legend, icons, strict=True) if not icon or icon.id not in hidden]
    return replace(drawing, layers=drawing.layers[1:]), kept


def _icons_in(items: Iterable[object]) -> set[str]:
    used = (each.palette[tile] for each in items if isinstance(each, Icons) for tile in set(each.cells))
    return {icon.id for icon in used if icon}


def _lay_out(legend: Iterable[LegendEntry], room: int, y: int) -> Iterator[_Key]:
    x = 0
    for entry in legend:
        size = int(36 + width(entry.meaning) * _CHARACTER)
        if x and x + size > room + 12:
            x, y = 0, y + _LINE
        yield _Key(entry, icon_of(entry.tile), _MARGIN + x, y)
        x += size
