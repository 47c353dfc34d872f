"""Small LDtk projects and Godot scenes for the tests, and the bad files that the benchmarks time as well."""

import json
import struct
import zlib
from base64 import b64encode
from itertools import pairwise

TILES = """
wall = { kind = "solid" }
hero = { kind = "start" }
out = { kind = "exit" }
"""


def table(cells, files, keys="", tiles=TILES):
    head = f'kind = "grid"\nfiles = ["{files}"]\ncells = "{cells}"\nmovement = "walk"\n{keys}'
    return {"levelsmith.toml": f"[formats.game]\n{head}\n[formats.game.tiles]\n{tiles}"}


def ldtk_layer(kind, size, grid=16, **more):
    sizes = {"__cWid": size[0], "__cHei": size[1], "__gridSize": grid}
    return {"__identifier": kind, "__type": kind, **sizes, "layerDefUid": 1, "__tilesetDefUid": 2, **more}


def int_grid(rows, grid=16, **more):
    values = [int(each == "#") for row in rows for each in row]
    return ldtk_layer("IntGrid", (len(rows[0]), len(rows)), grid, intGridCsv=values, **more)


def entity(name, x, y, **fields):
    listed = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    box = {"px": [16 * x + 8, 16 * y + 16], "__pivot": [0.5, 1], "width": 16, "height": 16}
    return {"__identifier": name, "iid": f"{name}{x}{y}", **box, "fieldInstances": listed}


def ldtk_level(rows, name="Hall", *layers):
    size, names = (len(rows[0]), len(rows)), {"@": "hero", ">": "out"}
    things = [entity(names[c], x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in names]
    stack = [ldtk_layer("Entities", size, entityInstances=things), *layers, int_grid(rows)]
    return {"identifier": name, "pxWid": 16 * size[0], "pxHei": 16 * size[1], "layerInstances": stack}


def ldtk(*levels, image=None, **more):
    tags = [{"enumValueId": "wall", "tileIds": [7]}]
    tileset = {"uid": 2, "identifier": "Rock", "relPath": image, "tileGridSize": 16, "enumTags": tags}
    layer = {"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}
    return json.dumps(
        {"defs": {"layers": [layer], "tilesets": [tileset]}, "levels": levels, **more}, indent=1
    )


TILE_SET = """
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8)
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8)
1:0/0/physics_layer_0/polygon_0/one_way = true
2:0/0/custom_data_0 = "out"
3:0/0 = 0

[sub_resource type="TileSet" id="t"]
custom_data_layer_0/name = "role"
sources/0 = SubResource("a")
"""


def packed_cells(row):
    return b"".join(struct.pack("<6h", x, 0, 0, "#=>.".index(c), 0, 0) for x, c in enumerate(row))


def tile_map(row, parent=".", name="Tiles"):
    data = b64encode(bytes(2) + packed_cells(row)).decode()
    settings = f'tile_map_data = PackedByteArray("{data}")', 'tile_set = SubResource("t")'
    return node(name, "TileMapLayer", parent, *settings)


def node(name, type, parent=".", *settings):
    kind = f'instance=ExtResource("{type}")' if type.islower() else f'type="{type}"'
    return "\n".join([f'[node name="{name}" parent="{parent}" {kind}]', *settings, ""])


def scene(*nodes, uses=(), resources=TILE_SET, root="Node2D"):
    listed = (f'[ext_resource type="PackedScene" path="res://{each}.tscn" id="{each}"]' for each in uses)
    return "\n".join(["[gd_scene format=3]", *listed, resources, f'[node name="Root" type="{root}"]', *nodes])


def png_header(width, height):
    """Returns the start of a PNG file, which is all that a limit may read."""
    parts = b"IHDR" + struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(bytes(9))
    chunks = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in parts)
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


LDTK = table("ldtk", "*.ldtk")
GODOT = table("godot", "a.tscn") | {"project.godot": ""}
LAYERS = table("csv", "*.csv", 'layers = "{level}_{layer}.csv"', '"layer:walls" = { kind = "solid" }')
JSON = table("json", "*.json", 'grid = "tiles"', TILES + '"#" = { kind = "solid" }\n"." = {}')
_HALL = ldtk(ldtk_level(["@.>"]))
_SCENE = scene(tile_map("#.>"), node("hero", "Marker2D", ".", "position = Vector2(24, 8)"))


def _doubling():
    names = ["a", *(f"s{'x' * n}" for n in range(19))]
    return {
        f"{name}.tscn": scene(*(node(f"n{n}", inner) for n in range(3)), uses=[inner])
        for name, inner in pairwise(names)
    }


_SYNTAX, _VALUE, _SIZE, _LIMIT = "syntax-error", "invalid-value", "wrong-room-size", "too-large"
BAD_FILES = {
    "LDtk cut short": (LDTK, {"a.ldtk": _HALL[:300]}, _SYNTAX),
    "LDtk empty": (LDTK, {"a.ldtk": ""}, _SYNTAX),
    "no LDtk": (LDTK, {"a.ldtk": "[1]"}, _SYNTAX),
    "LDtk with a short layer": (LDTK, {"a.ldtk": _HALL.replace('"__cHei": 1', '"__cHei": 2')}, _SIZE),
    "a huge LDtk level": (LDTK, {"a.ldtk": _HALL.replace('"pxWid": 48', '"pxWid": 48000000')}, _LIMIT),
    "an unknown LDtk layer": (
        LDTK,
        {"a.ldtk": _HALL.replace('"__type": "IntGrid"', '"__type": "X"')},
        _VALUE,
    ),
    "a lost LDtk level": (
        LDTK,
        {"a.ldtk": ldtk({"identifier": "A", "externalRelPath": "a.ldtkl"})},
        "missing-tileset",
    ),
    "a huge image": (
        LDTK,
        {"a.ldtk": ldtk(ldtk_level(["@.>"]), image="a.png"), "a.png": png_header(50_000, 50_000)},
        _LIMIT,
    ),
    "a scene cut short": (GODOT, {"a.tscn": _SCENE[: _SCENE.index("AAA") + 9]}, _SYNTAX),
    "a scene cut in a heading": (GODOT, {"a.tscn": _SCENE[: _SCENE.index("Marker2D") - 9]}, _SYNTAX),
    "a scene with no tiles": (GODOT, {"a.tscn": scene()}, _SIZE),
    "broken tile data": (GODOT, {"a.tscn": _SCENE.replace("AAAA", "", 1)}, _VALUE),
    "a missing tile set": (
        GODOT,
        {"a.tscn": scene(tile_map("#").replace('SubResource("t")', 'ExtResource("t")'), uses=["t"])},
        "missing-tileset",
    ),
    "an isometric scene": (
        GODOT,
        {"a.tscn": _SCENE.replace("sources/0", "tile_shape = 1\nsources/0")},
        _VALUE,
    ),
    "scenes that instance each other": (
        GODOT,
        {"a.tscn": scene(node("B", "b"), uses=["b"]), "b.tscn": scene(node("A", "a"), uses=["a"])},
        _VALUE,
    ),
    "scenes that triple": (GODOT, _doubling(), _LIMIT),
    "layers of two sizes": (LAYERS, {"a_walls.csv": "0,0\n0,0", "a_coins.csv": "0,0"}, _SIZE),
    "a word in a layer": (LAYERS, {"a_walls.csv": "0,0\n0,x", "a_coins.csv": "0,0\n0,0"}, _SYNTAX),
    "a layer cut short": (LAYERS, {"a_walls.csv": "0,0,0\n0,0,0\n0"}, "wrong-row-length"),
    "JSON with no grid": (JSON, {"a.json": '{"tile": ["..."]}'}, _VALUE),
    "JSON with a stranger": (JSON, {"a.json": '{"tiles": [".?."]}'}, "unknown-tile"),
    "JSON with no width": (JSON, {"a.json": '{"tiles": [0, 0]}'}, _SIZE),
    "ragged JSON": (JSON, {"a.json": '{"tiles": ["...", "..", "..."]}'}, "wrong-row-length"),
    "deep JSON": (JSON, {"a.json": '{"tiles": ' + "[" * 100_000}, _SYNTAX),
}
"""Each case has a table, its files with the level first, and the rule that they break."""
