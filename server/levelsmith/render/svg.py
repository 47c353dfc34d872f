"""A scene as one SVG picture that needs no other file."""

from collections.abc import Iterable, Iterator
from hashlib import blake2s
from itertools import chain
from textwrap import wrap
from typing import NamedTuple

from levelsmith.render.jinja import templates
from levelsmith.scene.scene import LegendEntry, Scene
from levelsmith.scene.shapes import Tiles, origin
from levelsmith.text.characters import width
from levelsmith.tilemap.tile import Icon, Tile

_MARGIN = 24
_HEADING = 76
_LINE = 24
_NARROWEST = 300
# SVG cannot measure text, so these are generous widths of a character in the usual sans-serif fonts.
_TITLE_CHARACTER = 13
_CHARACTER = 7.6
_MUTED = "#646a78"
_ALARM = "#b42318"


class _Key(NamedTuple):
    entry: LegendEntry
    x: int
    y: int


def draw(scene: Scene) -> str:
    facts = "  ·  ".join(scene.facts)
    headings = (width(scene.title[:60]) * _TITLE_CHARACTER, int(width(facts) * _CHARACTER))
    inner = max(round(scene.width * scene.scale), _NARROWEST, *headings)
    board_bottom = _HEADING + round(scene.height * scene.scale)
    keys = list(_lay_out(scene.legend, inner, board_bottom + 16))
    notes_top = (keys[-1].y + _LINE if keys else board_bottom) + 20
    sentences = [*((text, _MUTED) for text in scene.captions), *((text, _ALARM) for text in scene.warnings)]
    notes = [(line, color) for text, color in sentences for line in wrap(text, int(inner / _CHARACTER))]
    grids = (shape.grid for shape in scene.shapes() if isinstance(shape, Tiles))
    used = (grid.palette[index] for grid in grids for index in sorted(set(grid.cells)))
    tiles = dict.fromkeys(chain(used, (entry.tile for entry in scene.legend)))
    return (
        templates()
        .get_template("scene.svg.jinja")
        .render(
            scene=scene,
            facts=facts,
            origin=origin(scene.shapes()),
            width=inner + 2 * _MARGIN,
            height=notes_top + len(notes) * 18,
            margin=_MARGIN,
            top=_HEADING,
            keys=keys,
            notes=notes,
            notes_top=notes_top,
            ids={tile: _id(tile) for tile in tiles if tile.icon is not Icon.NONE},
        )
    )


def _id(tile: Tile) -> str:
    """From the looks alone, so that several pictures on one page can share ids without harm."""
    return f"{tile.icon}-{blake2s(ascii((tile.color, tile.label, tile.figure)).encode()).hexdigest()[:10]}"


def _lay_out(legend: Iterable[LegendEntry], room: int, y: int) -> Iterator[_Key]:
    x = 0
    for entry in legend:
        size = int(36 + width(entry.meaning) * _CHARACTER)
        if x and x + size > room + 12:
            x, y = 0, y + _LINE
        yield _Key(entry, _MARGIN + x, y)
        x += size
