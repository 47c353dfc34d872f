"""What stops the player in Godot and Tiled: collision layers, tiles larger than a cell, and lifts."""

import struct
from base64 import b64encode

import pytest

import levelsmith
from tests.grid.layered_maps import GODOT, TILE_SET, TILES, node, scene, table, tile_map
from tests.grid.tiled_maps import drawn


def loaded(folder, text, settings=GODOT, **files):
    folder(settings | {"a.tscn": text} | {f"{name}.tscn": each for name, each in files.items()})
    return levelsmith.load("a.tscn")


def hero(*settings, at=(8, 8)):
    return node("hero", "CharacterBody2D", ".", "position = Vector2({}, {})".format(*at), *settings)


def shape(width, height):
    return f'[sub_resource type="RectangleShape2D" id="s"]\nsize = Vector2({width}, {height})\n'


def body(name, type, parent=".", *settings):
    path = name if parent == "." else f"{parent}/{name}"
    return node(name, type, parent, *settings) + node(
        "S", "CollisionShape2D", path, 'shape = SubResource("s")'
    )


def cells(*codes):
    data = b64encode(bytes(2) + b"".join(struct.pack("<6h", *each) for each in codes)).decode()
    settings = f'tile_map_data = PackedByteArray("{data}")', 'tile_set = SubResource("t")'
    return node("Map", "TileMapLayer", ".", *settings)


@pytest.mark.parametrize(("mask", "playable"), [(1, True), (4, False), (4294967295, False), (0, False)])
def test_only_the_layers_in_the_mask_of_the_player_stop_it(folder, mask, playable):
    player = hero(f"collision_mask = {mask}")
    fence = body("Fence", "StaticBody2D", ".", "position = Vector2(24, 8)", "collision_layer = 4")
    text = scene(tile_map("..>"), player, fence, resources=TILE_SET + shape(16, 16))
    assert loaded(folder, text).generate(0).playable is playable
    text = scene(tile_map(".#>"), player, resources=TILE_SET + "physics_layer_0/collision_layer = 4\n")
    assert loaded(folder, text).generate(0).playable is playable


@pytest.mark.parametrize(("flip", "picture"), [(0, "..ss."), (1 << 12, ".ss..")])
def test_a_large_tile_of_godot_4_is_where_its_polygon_is(folder, flip, picture):
    wide = TILE_SET.replace("(-8, -8, 8, -8, 8, 8)", "(-8, -8, 24, -8, 24, 8, -8, 8)", 1)
    text = scene(cells((0, 0, 0, 3, 0, 0), (2, 0, 0, 0, 0, flip), (4, 0, 0, 3, 0, 0)), resources=wide)
    assert drawn(loaded(folder, text)) == picture


def test_a_large_tile_of_godot_3_is_where_its_shape_is(folder):
    text = """[gd_scene format=2]
[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( 16, 8 )
[sub_resource type="TileSet" id=2]
0/region = Rect2( 0, 0, 48, 16 )
0/shapes = [ {
"one_way": false,
"shape": SubResource( 1 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 32, 8 )
} ]
1/name = "air"
[node name="Root" type="Node2D"]
[node name="Map" type="TileMap" parent="."]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( 0, 0, 0, 3, 1, 0 )
"""
    assert drawn(loaded(folder, text)) == ".ss."


def test_a_scene_that_is_laid_as_a_tile_is_read(folder):
    source = (
        '[sub_resource type="TileSetScenesCollectionSource" id="b"]\nscenes/1/scene = ExtResource("rock")\n'
    )
    resources = f'{source}{TILE_SET}sources/1 = SubResource("b")\n'
    text = scene(tile_map("..>"), cells((1, 0, 1, 0, 0, 1)), hero(), uses=["rock"], resources=resources)
    assert [each.rule for each in loaded(folder, text).check()] == ["missing-tileset"]
    collider = node("S", "CollisionShape2D", ".", 'shape = SubResource("s")')
    rock = scene(collider, resources=shape(16, 16), root="StaticBody2D")
    assert drawn(loaded(folder, text, rock=rock)) == "hso"


_MOTION = """
[sub_resource type="Animation" id="m"]
tracks/0/path = NodePath(".:position")
tracks/0/keys = {
"times": PackedFloat32Array(0, 2),
"values": [Vector2(48, 20), Vector2(272, 20)]
}
[sub_resource type="AnimationLibrary" id="l"]
_data = {
&"move": SubResource("m")
}
[sub_resource type="Curve2D" id="c"]
_data = {
"points": PackedVector2Array(0, 0, 40, 0, 48, 20, 0, 0, 0, 0, 272, 20)
}
"""
_LIFT = body("Lift", "AnimatableBody2D", ".", "position = Vector2(48, 20)")
_PATH = node("Way", "Path2D", ".", 'curve = SubResource("c")') + node("On", "PathFollow2D", "Way")


def animated(*settings):
    return _LIFT + node("Player", "AnimationPlayer", "Lift", *settings)


@pytest.mark.parametrize(
    ("lift", "playable"),
    [
        (_LIFT, False),
        (animated('libraries/ = SubResource("l")'), False),
        (animated('libraries/ = SubResource("l")', 'autoplay = &"move"'), True),
        (animated('libraries = {\n"": SubResource("l")\n}', 'autoplay = "move"'), True),
        (animated('anims/move = SubResource("m")', 'autoplay = "move"'), True),
        (_PATH + body("Lift", "AnimatableBody2D", "Way/On"), True),
        (
            _PATH
            + node("Remote", "RemoteTransform2D", "Way/On", 'remote_path = NodePath("../../Lift")')
            + body("Lift", "AnimatableBody2D", "Way"),
            True,
        ),
    ],
)
def test_a_body_that_an_animation_or_a_path_moves_carries_the_player(folder, lift, playable):
    ground = cells((0, 1, 0, 0, 0, 0), (19, 1, 0, 0, 0, 0), (19, 0, 0, 2, 0, 0))
    settings = {name: text.replace('"walk"', '"platformer"') for name, text in GODOT.items()}
    text = scene(ground, hero(), lift, resources=TILE_SET + shape(32, 8) + _MOTION)
    assert loaded(folder, text, settings).generate(0).playable is playable


_TREE = """<tileset firstgid="1" name="wood" tilewidth="48" tileheight="32">
 <tile id="0"><objectgroup><object x="16" y="16" width="32" height="16"/></objectgroup></tile>
</tileset>"""


@pytest.mark.parametrize(
    ("part", "keys", "picture"),
    [
        ('<layer name="a"><data encoding="csv">0,0,0,0,1,0,0,0</data></layer>', "", ".... .ss."),
        ('<layer name="a"><data encoding="csv">0,0,0,0,2147483649,0,0,0</data></layer>', "", ".... ss.."),
        ('<objectgroup><object gid="1" x="16" y="32"/></objectgroup>', "", ".... ..ss"),
        ('<objectgroup><object gid="1073741825" x="16" y="32"/></objectgroup>', "", "..ss ...."),
        (
            '<layer name="a"><data encoding="csv">0,0,0,0,1,0,0,0</data></layer>',
            '"layer:a" = { kind = "solid" }',
            ".... l...",
        ),
    ],
)
def test_a_large_tile_of_tiled_is_where_its_shapes_are_unless_a_key_matches_it(folder, part, keys, picture):
    text = f'<map width="4" height="2" tilewidth="16" tileheight="16">{_TREE}{part}</map>'
    folder(table("tiled", "*.tmx", tiles=TILES + keys) | {"a.tmx": text})
    assert drawn(levelsmith.load("a.tmx")) == picture
