"""What each tile of a tile set is, and how it is drawn, in Godot 3 and in Godot 4."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.formats.grid.godot.nodes import Transform
from levelsmith.formats.grid.godot.resources import Settings, stem_of
from levelsmith.formats.grid.godot.shapes import Outline, PlayerLayers, outline_of, pairs, transformed
from levelsmith.formats.grid.godot.syntax import unquoted
from levelsmith.kit.layered.model import Occupant, SetTile
from levelsmith.kit.layered.reading import MapFiles
from levelsmith.kit.layered.shapes import Pixel, flipped
from levelsmith.scene.art import Cutout, Stamp
from levelsmith.text.source import Span
from levelsmith.tilemap.kinds import TileKind

_NUMBERED = re.compile(r"[0-9]+(?=/)")
_ALTERNATIVE = re.compile(r"[0-9]+:[0-9]+/[0-9]+(?=/)")
_SHAPE = re.compile(r"\{[^{}]*\}")
_TRANSFORM = re.compile(r'"shape_transform":(Transform2D\([^()]*\))')
_FLAGS = 12
"""The bits of an alternative above these say how it is flipped."""


class CellCode(NamedTuple):
    """What a cell of a tile map holds. Godot 3's flips are brought to where Godot 4 has them."""

    source: int
    column: int
    row: int
    alternative: int

    @property
    def flips(self) -> tuple[bool, bool, bool]:
        flags = self.alternative >> _FLAGS
        return bool(flags & 1), bool(flags & 2), bool(flags & 4)


class GodotTile(NamedTuple):
    occupant: Occupant
    stamp: Stamp | None = None
    """From the top left of its cell."""
    outlines: Sequence[Outline] = ()
    """Its collision shapes, from the same point."""
    scene: tuple[str, Span] | None = None


class Godot3Tiles:
    def __init__(self, tileset: Settings, files: MapFiles) -> None:
        self._tiles, self._files = tileset.grouped(_NUMBERED), files

    def tile(self, code: CellCode) -> GodotTile:
        if (tile := self._tiles.get(str(code.source))) is None:
            return GodotTile(Occupant(tile=SetTile("", str(code.source))))
        shapes = ["".join(each.split()) for each in _SHAPE.findall(tile.raw("shapes"))]
        left, top, width, height = tile.numbers("region", 0, 0, 0, 0)
        if tile.number("tile_mode"):
            shapes = [each for each in shapes if f"Vector2({code.column},{code.row})" in each]
            width, height = tile.numbers("autotile/tile_size", 64, 64)
            gap = tile.number("autotile/spacing")
            left, top = left + code.column * (width + gap), top + code.row * (height + gap)
        shapes = [each for each in shapes if "Resource(" in each]
        collision = _kind(['"one_way":true' in each for each in shapes])
        outlines = [
            (form, [flipped(each, (width, height), code.flips) for each in corners])
            for form, corners in self._outlines(tile, shapes)
        ]
        name = tile.text("name")
        occupant = Occupant([name] if name else [], name, SetTile("", str(code.source)), collision=collision)
        cutout = _cutout(tile, self._files, (left, top, width, height), code.flips)
        return GodotTile(occupant, cutout and Stamp(cutout, *tile.numbers("tex_offset", 0, 0)), outlines)

    def _outlines(self, tile: Settings, shapes: Sequence[str]) -> Iterator[Outline]:
        for text in shapes:
            if (
                shape := tile.part("shapes", text)
                .entry("shapes", "shape", "shape")
                .resource("shape", "shape")
            ):
                matrix = tile.part("shapes", "".join(_TRANSFORM.findall(text)))
                transform = Transform(*pairs(matrix.numbers("shapes", 1, 0, 0, 1, 0, 0)))
                yield transformed(outline_of(shape, is_godot_3=True), transform)


class Godot4Tiles:
    def __init__(self, tileset: Settings, files: MapFiles, player: PlayerLayers) -> None:
        self._tileset, self._files, self._player = tileset, files, player
        width, height = tileset.numbers("tile_size", 16, 16)
        self.cell: Pixel = width, height
        self._sources: dict[int, tuple[Settings, dict[str, Settings]]] = {}

    def tile(self, code: CellCode) -> GodotTile:
        source, alternatives = self._source(code.source)
        alternative = code.alternative % 2**_FLAGS
        if scene := source.named_file(f"scenes/{alternative}/scene"):
            return GodotTile(Occupant([stem_of(scene[0])], tile=SetTile("", str(code.source))), scene=scene)
        place = f"{code.column}:{code.row}"
        tile = alternatives.get(f"{place}/{alternative}") or Settings("tile", {}, source.head)
        polygons = [key for key in tile.values if self._is_in_the_way(tile, key)]
        one_ways = [tile.flag(key.replace("points", "one_way")) for key in polygons]
        outlines = [("polygon", self._corners(tile.numbers(key), code)) for key in polygons]
        data = {
            self._tileset.text(f"{key.replace('data', 'data_layer')}/name"): unquoted(value.text)
            for key, value in tile.values.items()
            if key.startswith("custom_data_")
        }
        name, texture = source.text("resource_name"), source.named_file("texture")
        words = (key if value == "true" else value for key, value in data.items() if value != "false")
        names = [each for each in (*words, self._terrain(tile), name) if each[:1].isalpha()]
        identity = SetTile(name or (stem_of(texture[0]) if texture else ""), f"{code.column},{code.row}")
        occupant = Occupant(names, name, identity, [data], _kind(one_ways))
        return GodotTile(occupant, self._stamp(source, tile, code), outlines)

    def _is_in_the_way(self, tile: Settings, key: str) -> bool:
        is_polygon = key.startswith("physics") and key.endswith("/points") and bool(tile.numbers(key))
        return is_polygon and self._player.meet(self._tileset, key.partition("/")[0] + "/")

    def _corners(self, numbers: Sequence[float], code: CellCode) -> list[Pixel]:
        """A polygon is given, and flipped, round the middle of its cell."""
        corners = (flipped(each, (0, 0), code.flips) for each in pairs(numbers))
        return [(x + self.cell[0] / 2, y + self.cell[1] / 2) for x, y in corners]

    def _source(self, number: int) -> tuple[Settings, dict[str, Settings]]:
        if number not in self._sources:
            source = self._tileset.resource(f"sources/{number}", "source of tiles")
            source = source or Settings("source", {}, self._tileset.head)
            self._sources[number] = source, dict(source.grouped(_ALTERNATIVE))
        return self._sources[number]

    def _terrain(self, tile: Settings) -> str:
        return self._tileset.text(f"terrain_set_{tile.raw('terrain_set')}/terrain_{tile.raw('terrain')}/name")

    def _stamp(self, source: Settings, tile: Settings, code: CellCode) -> Stamp | None:
        """A tile is drawn round the middle of its cell."""
        region, gap = source.numbers("texture_region_size", 16, 16), source.numbers("separation", 0, 0)
        margin, place = source.numbers("margins", 0, 0), (code.column, code.row)
        cells = source.numbers("{}:{}/size_in_atlas".format(*place), 1, 1)
        left, top = (margin[n] + place[n] * (region[n] + gap[n]) for n in (0, 1))
        width, height = (cells[n] * (region[n] + gap[n]) - gap[n] for n in (0, 1))
        own = map(tile.flag, ("flip_h", "flip_v", "transpose"))
        across, down, transposed = (one != other for one, other in zip(own, code.flips, strict=True))
        if not (
            cutout := _cutout(source, self._files, (left, top, width, height), (across, down, transposed))
        ):
            return None
        shift = tile.numbers("texture_origin", 0, 0)
        return Stamp(cutout, *((self.cell[n] - cutout.size[n]) / 2 - shift[n] for n in (0, 1)))


def _kind(one_ways: list[bool]) -> TileKind | None:
    if not one_ways:
        return None
    return TileKind.PLATFORM if all(one_ways) else TileKind.SOLID


def _cutout(
    owner: Settings, files: MapFiles, box: tuple[float, ...], flips: tuple[bool, bool, bool]
) -> Cutout | None:
    left, top, width, height = map(int, box)
    if not (texture := owner.named_file("texture")):
        return None
    size = (height, width) if flips[2] else (width, height)
    return Cutout(files.name_image(*texture), (left, top, width, height), size, *flips)
