"""A level as a map in Tiled's JSON format, which game engines import."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import count
from math import ceil
from typing import Any

from levelsmith.generators.level import Level
from levelsmith.play.route import Point
from levelsmith.render.tileset import (
    TILE_SIZE,
    ExportedTileset,
    Json,
    layer_record,
    object_record,
    properties,
)
from levelsmith.scene.scene import ROUTE_LAYER, Scene
from levelsmith.scene.shapes import Image, Tiles
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile, Trait

_MARKERS = {Trait.START: "start", Trait.EXIT: "exit"}


@dataclass(frozen=True)
class ExportedMap:
    text: str
    images: dict[str, bytes]
    """The files that must lie beside it, by name."""


@dataclass
class _MapDraft:
    layers: list[Json] = field(default_factory=list)
    object_ids: Iterator[int] = field(default_factory=lambda: count(1))
    tilesets: list[Json] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)
    size: tuple[int, int] = (1, 1)

    def add_layer(self, kind: str, name: str, **rest: object) -> None:
        self.layers.append(layer_record(kind, name, id=len(self.layers) + 1, **rest))

    def add_objects(self, name: str, color: str, objects: Iterable[Json], *, visible: bool = True) -> None:
        if numbered := [{"id": next(self.object_ids), **each} for each in objects]:
            self.add_layer(
                "objectgroup", name, color=color, draworder="index", objects=numbered, visible=visible
            )


def draw(level: Level, scene: Scene, name: str) -> ExportedMap:
    """The names of its images start with `name`."""
    draft = _MapDraft()
    if level.grid is None:
        _add_mesh(draft, level.details, scene, name)
    else:
        _add_grid(draft, level.grid, scene, name)
    record = {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": draft.size[0],
        "height": draft.size[1],
        "tilewidth": TILE_SIZE,
        "tileheight": TILE_SIZE,
        "backgroundcolor": scene.paper,
        "nextlayerid": len(draft.layers) + 1,
        "nextobjectid": next(draft.object_ids),
        "properties": properties(
            {"name": level.name, "seed": level.seed, "playable": level.playable, **level.metrics}
        ),
        "tilesets": draft.tilesets,
        "layers": draft.layers,
    }
    return ExportedMap(json.dumps(record, separators=(",", ":")) + "\n", draft.images)


def _add_grid(draft: _MapDraft, grid: Grid, scene: Scene, name: str) -> None:
    true = _tiles_of(grid)
    drawn = next((_tiles_of(shape.grid) for shape in scene.shapes() if isinstance(shape, Tiles)), true)
    # A picture has finer looks for some tiles, such as a wall's corners, and marks that are no tiles at all.
    tiles = [
        look if (look.spelling, look.traits) == (tile.spelling, tile.traits) else tile
        for tile, look in zip(true, drawn, strict=True)
    ]
    used = dict.fromkeys(tiles)
    spellings = {tile.spelling for tile in used}
    # Unused tiles keep their places, so that a tile has the same number in every seed's map.
    every = [*used, *(tile for tile in grid.palette if tile.spelling not in spellings)]
    # A cell without a tile reads back as the one spelt "", so it must be plain floor, and no teleport's end.
    ends = {tile.mechanism.teleport for tile in every}
    needs_floor = any(not tile.spelling and _matters(tile) for tile in every)
    shown = [tile for tile in every if needs_floor or _matters(tile) or tile.spelling in ends]
    tileset = ExportedTileset(name, sorted(shown, key=lambda tile: tile.spelling))
    draft.size = grid.width, grid.height
    draft.tilesets.append(tileset.record())
    draft.images[tileset.file_name] = tileset.image()
    data = [tileset.ids.get(tile, -1) + 1 for tile in tiles]
    draft.add_layer("tilelayer", "tiles", width=grid.width, height=grid.height, data=data)

    lines = [
        ([((int(x) + 0.5) * TILE_SIZE, (int(y) + 0.5) * TILE_SIZE) for x, y in line.points], line.dashed)
        for line in scene.route_lines()
    ]
    _add_route(draft, lines, list(_markers(grid.width, true, drawn)))


def _matters(tile: Tile) -> bool:
    return bool(tile.traits or tile.mechanism or not tile.look.is_blank)


def _tiles_of(grid: Grid) -> list[Tile]:
    return [grid.palette[number] for number in grid.cells]


def _markers(width: int, true: Sequence[Tile], drawn: Sequence[Tile]) -> Iterator[Json]:
    """A start or an exit that the dice placed is in the picture only, so its marker has the kind itself."""
    for trait, kind in _MARKERS.items():
        having = {tile for tile in {*true, *drawn} if trait in tile.traits}
        for cell, (tile, look) in enumerate(zip(true, drawn, strict=True)):
            if tile in having or look in having:
                middle = (cell % width + 0.5) * TILE_SIZE, (cell // width + 0.5) * TILE_SIZE
                marked, own_kind = (tile, None) if tile in having else (look, True)
                yield _point(kind, middle, spelling=marked.spelling, **{kind: own_kind})


def _add_mesh(draft: _MapDraft, mesh: Mapping[str, Any], scene: Scene, name: str) -> None:
    """A unit is a pixel, and positions are the file's own. The scene's polygons are only shading."""
    places: dict[str, Point] = {point["id"]: (point["x"], point["y"]) for point in mesh["points"]}
    corners: list[Point] = [(1, 1), *places.values()]
    for image in scene.shapes():
        if isinstance(image, Image):
            suffix = image.media_type.removeprefix("image/")
            file_name = f"{name}-art-{blake2s(image.data).hexdigest()[:8]}.{suffix}"
            draft.images[file_name] = image.data
            draft.add_layer("imagelayer", "art", image=file_name, offsetx=image.at[0], offsety=image.at[1])
            corners.append((image.at[0] + image.size[0], image.at[1] + image.size[1]))
    draft.size = ceil(max(x for x, _ in corners) / TILE_SIZE), ceil(max(y for _, y in corners) / TILE_SIZE)
    polygons = (
        {**_shape("polygon", "floor", [places[point] for point in each["points"]]), "name": each["id"] or ""}
        for each in mesh["triangles"]
        if each["points"] and all(point in places for point in each["points"])
    )
    draft.add_objects("floor", "#e8a013", polygons)
    draft.add_objects("points", "#7a45c2", map(_mesh_point, mesh["points"]), visible=False)
    _add_route(draft, [(line.points, line.dashed) for line in scene.route_lines()], [])


def _mesh_point(point: Mapping[str, Any]) -> Json:
    values = {
        key: ",".join(map(str, value)) if isinstance(value, list) else value
        for key, value in point.items()
        if key not in ("id", "x", "y")
    }
    return {**_point("point", (point["x"], point["y"]), **values), "name": point["id"]}


def _add_route(draft: _MapDraft, lines: Sequence[tuple[Sequence[Point], bool]], markers: list[Json]) -> None:
    """Where no tile is a start or an exit, the route's ends are."""
    if lines and not markers:
        markers = [_point("start", lines[0][0][0]), _point("exit", lines[-1][0][-1])]
    legs = (
        _shape("polyline", "jump" if jumps else "route", points) for points, jumps in lines if len(points) > 1
    )
    draft.add_objects(ROUTE_LAYER, "#1668dc", legs)
    draft.add_objects("markers", "#1f8f55", markers)


def _point(kind: str, at: Point, /, **values: object) -> Json:
    return {**object_record(kind, at), "point": True, "properties": properties(values)}


def _shape(key: str, kind: str, points: Sequence[Point]) -> Json:
    left, top = points[0]
    return {**object_record(kind, points[0]), key: [{"x": x - left, "y": y - top} for x, y in points]}
