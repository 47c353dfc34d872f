"""A map of layers in its own art, and which of Levelsmith's icons must still be drawn over that."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from levelsmith.kit.game.art import ArtTable
from levelsmith.kit.game.images import Images
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.grid import LayeredGrid
from levelsmith.kit.layered.model import ArtLayer, MapLayer
from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.scene.art import MOST_STAMPS, Art, Stamp
from levelsmith.tilemap.tile import Tile, Trait

_MOST_COATS = 50
"""The stamps together may cover a map this many times over."""
_TOO_MUCH = "The map has too many tiles to be drawn in its art."
_COLOR = re.compile(r"#(?:[0-9a-fA-F]{2})?([0-9a-fA-F]{6})")


class MapArt:
    def __init__(self, grid: LayeredGrid, images: Images, table: ArtTable | None) -> None:
        """With a table, the tiles are cut out of its image, in place of the map's own art."""
        self._grid, self._images, stack = grid, images, grid.stack
        self._cell = (table.size, table.size) if table else stack.cell
        left, top, right, bottom = grid.flat.window
        (x, y), (width, height) = (0, 0) if table else stack.origin, self._cell
        self._box = x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        self._stamps: list[tuple[MapLayer | None, list[Stamp]]] = []
        self._notes: list[str] = []
        cut = (
            [ArtLayer(each, partial(self._cut, each, table)) for each in stack.layers] if table else stack.art
        )
        try:
            self._read(cut)
        except UnreadableError as error:
            self._stamps, self._notes = [], [f"The art is left out: {error.violation.finding.message}."]
        self._plain: Art | None = None

    def _read(self, layers: Sequence[ArtLayer]) -> None:
        room, area = MOST_STAMPS, _MOST_COATS * self._box[2] * self._box[3]
        for layer, stamps in layers:
            listed = list(islice(stamps(self._images), room + 1))
            room -= len(listed)
            area -= sum(
                min(each.cutout.size[0] * each.cutout.size[1], self._box[2] * self._box[3]) for each in listed
            )
            if room < 0 or area < 0:
                self._stamps, self._notes = [], [_TOO_MUCH]
                return
            self._stamps.append((layer, listed))

    def _cut(self, layer: MapLayer, table: ArtTable, images: Images) -> Iterator[Stamp]:
        legend = self._grid.legend

        def sprite(key: str | None) -> int | None:
            return legend.table.tiles[key].sprite if key else None

        for block in layer.blocks:
            tiles = {number: layer.tile(number) for number in block.uses()}
            cutouts = {
                number: table.cutout(sprite(legend.key(each)), each.tile.id if each.tile else "", images)
                for number, each in tiles.items()
            }
            yield from block.stamps({n: Stamp(each, 0, 0) for n, each in cutouts.items() if each}, self._cell)
        for thing in layer.objects:
            if cutout := table.cutout(sprite(legend.key(thing.occupant)), "", images):
                x, y = thing.shape().centre
                yield Stamp(cutout, x * table.size, y * table.size)

    def of(self, level: GameLevel) -> Art:
        if any(level.absent):
            return self._drawn(level)
        self._plain = self._plain or self._drawn(level)
        return self._plain

    def _drawn(self, level: GameLevel) -> Art:
        flat, blueprint = self._grid.flat, level.blueprint
        absent = np.zeros(flat.codes.shape, bool)
        for x, y in map(blueprint.cell, blueprint.missing(level.absent)):
            absent[y, x] = True
        covered, is_drawn = np.zeros_like(absent), np.zeros_like(absent)
        shown: list[Stamp] = []
        for layer, stamps in self._stamps:
            owned = np.array([*(each.layer is layer for each in flat.placements), False])[flat.owners]
            boxes = self._cells_under(stamps)
            if (gone := absent & owned).any():
                kept = [not gone[top:bottom, left:right].any() for left, top, right, bottom in boxes.tolist()]
                stamps, boxes = [each for each, stays in zip(stamps, kept, strict=True) if stays], boxes[kept]
            shown += stamps
            coat = _coat(boxes, absent.shape)
            covered |= coat
            is_drawn |= coat & owned
        cells = np.array(list(level.grid.cells)).reshape(absent.shape)
        is_a_tile = np.array([*(isinstance(each.what, TileBlock) for each in flat.placements), True])
        may_be_blank = is_a_tile[flat.owners] & (not self._images.faults)
        for number in np.unique(cells).tolist():
            here = cells == number
            # Art often leaves the inside of a wall blank, and draws a wall in another layer than its own.
            if _is_terrain(level.grid.palette[number]) and 4 * covered[here].sum() >= here.sum():
                is_drawn |= here & (covered | may_be_blank)
        color = _COLOR.fullmatch(self._grid.stack.background)
        replaced, notes = np.where(is_drawn, cells, -1).ravel().tolist(), [*self._notes, *self._images.notes]
        return Art(self._images.data, shown, self._box, replaced, f"#{color[1]}" if color else None, notes)

    def _cells_under(self, stamps: Sequence[Stamp]) -> NDArray[np.intp]:
        """Returns the box of the cells whose centres each stamp covers, or else of the cell that it is in."""
        rows = np.array([(x, y, *cutout.size) for cutout, x, y in stamps], float).reshape(-1, 4)
        corner, size = (rows[:, :2] - self._box[:2]) / self._cell, rows[:, 2:] / self._cell
        middle = np.floor(corner + size / 2)
        first, last = (
            np.minimum(np.ceil(corner - 0.5), middle),
            np.maximum(np.ceil(corner + size - 0.5), middle + 1),
        )
        height, width = self._grid.flat.codes.shape
        return np.hstack([first, last]).clip(0, (width, height, width, height)).astype(np.intp)


def _coat(boxes: NDArray[np.intp], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Returns which cells lie in any of some boxes."""
    left, top, right, bottom = boxes.T
    steps = np.zeros((shape[0] + 1, shape[1] + 1), np.int32)
    for rows, columns, step in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps, (rows, columns), step)
    return steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0


def _is_terrain(tile: Tile) -> bool:
    return not tile.mechanism and not tile.traits & (
        Trait.START | Trait.EXIT | Trait.ITEM | Trait.BOX | Trait.TARGET
    )
