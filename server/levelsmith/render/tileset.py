"""The tiles of a Tiled map: their image, and what a game needs to know of each."""

from collections.abc import Iterable, Mapping
from hashlib import blake2s
from math import ceil

from levelsmith.render import png
from levelsmith.render.icons import icon_of
from levelsmith.render.jinja import templates
from levelsmith.tilemap.kinds import SWITCH_KEYS
from levelsmith.tilemap.tile import Tile, Trait

TILE_SIZE = 32
_COLUMNS = 8

Json = dict[str, object]


def properties(values: Mapping[str, object]) -> list[Json]:
    """Returns Tiled's list of typed properties. That has no null, so None is left out."""
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return [
        {"name": name, "type": kinds[type(value)], "value": value}
        for name, value in values.items()
        if value is not None
    ]


def layer_record(kind: str, name: str, **rest: object) -> Json:
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True, **rest}


def object_record(kind: str, at: tuple[float, float]) -> Json:
    size = {"width": 0, "height": 0, "rotation": 0, "visible": True}
    return {"name": kind, "type": kind, "x": at[0], "y": at[1], **size}


class ExportedTileset:
    def __init__(self, name: str, tiles: Iterable[Tile]) -> None:
        self.name = name
        self.ids = {tile: number for number, tile in enumerate(dict.fromkeys(tiles))}
        self._size = _COLUMNS * TILE_SIZE, ceil(len(self.ids) / _COLUMNS) * TILE_SIZE
        template = templates().get_template("tileset.svg.jinja")
        self._picture = template.render(icons=map(icon_of, self.ids), columns=_COLUMNS, size=self._size)

    @property
    def file_name(self) -> str:
        """The name follows from the looks: maps that can share an image do, and none spoils another's."""
        return f"{self.name}-tiles-{blake2s(self._picture.encode()).hexdigest()[:8]}.png"

    def image(self) -> bytes:
        return png.rasterise(self._picture)

    def record(self) -> Json:
        return {
            "firstgid": 1,
            "name": self.name,
            "image": self.file_name,
            "imagewidth": self._size[0],
            "imageheight": self._size[1],
            "tilewidth": TILE_SIZE,
            "tileheight": TILE_SIZE,
            "margin": 0,
            "spacing": 0,
            "columns": _COLUMNS,
            "tilecount": self._size[0] * self._size[1] // TILE_SIZE**2,
            "tiles": [_tile_record(tile, number) for tile, number in self.ids.items()],
        }


def _mechanics(tile: Tile) -> Json:
    """The names are those of `levelsmith.toml`. Tiles of one `door` join, though they are spelt apart."""
    does = tile.mechanism
    gives_one = [number for _, number in does.gives] == [1]
    return {
        "gives": does.gives[0][0] if gives_one else None,
        **{f"gives.{thing}": number for thing, number in does.gives if not gives_one},
        **{key.replace("_", "-"): name for key in SWITCH_KEYS for name in getattr(does, key)},
        **{f"needs.{thing}": number for thing, number in does.needs},
        "uses": does.uses,
        "joined": does.joined or None,
        "door": (tile.key or "other-tiles") if does.joined and tile.key != tile.spelling else None,
        "teleport": does.teleport,
        "spring": does.spring,
        "one-way": does.one_way.value if does.one_way else None,
    }


def _tile_record(tile: Tile, number: int) -> Json:
    traits = {name.lower(): True for name, trait in Trait.__members__.items() if trait & tile.traits}
    record: Json = {
        "id": number,
        "type": tile.name,
        "properties": properties({"spelling": tile.spelling, **traits, **_mechanics(tile)}),
    }
    if Trait.SOLID in tile.traits:  # Importers make their colliders from this.
        box = {**object_record("", (0, 0)), "id": 1, "width": TILE_SIZE, "height": TILE_SIZE}
        record["objectgroup"] = layer_record("objectgroup", "", draworder="index", objects=[box])
    return record
