"""The pictures of many rooms side by side, each under its name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import isqrt

from levelsmith.limits import MAX_CELLS
from levelsmith.scene.looks import empty_tile
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame, Tiles, Tint
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid

_GAP = 1
_LEAST_WIDTH = 43
"""Four rooms of ten tiles, which still fit in a terminal."""
_MOST_CELLS_SHOWN = MAX_CELLS // 4
"""Leaves the rest of a map's limit for the gaps."""
_SCALE = 22
_FRAME = "#737985"
_BETWEEN = empty_tile(" ", "no room")


def contact_sheet(title: str, pictures: Iterable[Scene], total: int) -> Scene:
    """Returns a sheet of the tiles, shading and warnings of `total` pictures, or of as many as fit."""
    shown = list(_as_many_as_fit(pictures))
    corners = _shelve(shown)
    width = max(x + each.width for (x, _), each in zip(corners, shown, strict=True))
    height = max(y + each.height for (_, y), each in zip(corners, shown, strict=True))
    numbers = {_BETWEEN: 0}
    cells = [0] * (width * height)
    origins: list[Span | None] = [None] * len(cells)
    tints, frames = [], []
    for (left, top), picture in zip(corners, shown, strict=True):
        frames.append(Frame((left, top), (picture.width, picture.height), _FRAME, picture.title))
        for shape in picture.shapes():
            if isinstance(shape, Tint):
                tints.append(replace(shape, cells=[(left + x, top + y) for x, y in shape.cells]))
            elif isinstance(shape, Tiles):
                for y, row in enumerate(shape.grid.rows()):
                    start = (top + y) * width + left
                    cells[start : start + len(row)] = [numbers.setdefault(tile, len(numbers)) for tile in row]
                    if shape.origins:
                        origins[start : start + len(row)] = shape.origins[y * len(row) : (y + 1) * len(row)]
    tiles = Tiles(Grid(width, height, list(numbers), cells), origins)
    caption = f"Only the first {count(len(shown), 'room')} fit in one picture."
    return Scene(
        title,
        width,
        height,
        (Layer("tiles", [tiles]), Layer("shading", tints), Layer("rooms", frames)),
        [count(total, "room")],
        [f"{each.title}: {warning}" for each in shown for warning in each.warnings],
        list({entry.meaning: entry for each in shown for entry in each.legend}.values()),
        scale=_SCALE,
        cell_width=shown[0].cell_width,
        paper=shown[0].paper,
        ruled=False,
        captions=[caption] if len(shown) < total else [],
    )


def _as_many_as_fit(pictures: Iterable[Scene]) -> Iterator[Scene]:
    """Counts each picture as the largest so far, so that no mix of sizes can spread past the limit."""
    width = height = 0
    for number, picture in enumerate(pictures, start=1):
        width, height = max(width, picture.width + _GAP), max(height, picture.height + _GAP)
        if number > 1 and number * width * height > _MOST_CELLS_SHOWN:
            return
        yield picture


def _shelve(pictures: Sequence[Scene]) -> list[Cell]:
    """Returns each picture's corner. They run in rows, which are longer the more pictures there are."""
    longest = max(_LEAST_WIDTH, isqrt(sum(each.width * each.height for each in pictures)))
    corners = []
    x = y = bottom = 0
    for picture in pictures:
        if x and x + picture.width > longest:
            x, y = 0, bottom
        corners.append((x, y))
        x, bottom = x + picture.width + _GAP, max(bottom, y + picture.height + _GAP)
    return corners
