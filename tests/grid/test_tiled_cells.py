"""Tiled maps: where a kind comes from, what shares a cell, and which names are slips."""

import json
from functools import partial
from pathlib import Path

import pytest

from levelsmith.project.workspace import Workspace
from tests.grid.test_tiled import tiled
from tests.grid.tiled_maps import TILESET, WALK, drawn, layer, loaded, objects, tmx
from tests.support import run

PLATFORMER = 'movement = "platformer"'
TILES = """
out = { kind = "exit", max = 1 }
ladder = { kind = "ladder" }
plank = { kind = "platform" }
lava = { kind = "hazard" }
ice = { name = "ice", kind = "ice" }
crate = { kind = "box" }
mark = { kind = "target" }
key = { gives = "key" }
door = { uses = "key" }
pad = { teleport = "arrival" }
arrival = {}
bridge = {}
view = {}
"""
UNDER_GRAVITY = "\n".join(line for line in TILES.splitlines() if not line.startswith(("ice", "crate")))


@pytest.fixture
def load(folder):
    return partial(loaded, folder)


def at(name, x, y=0, width=1, height=1):
    return f'type="{name}" x="{x * 16}" y="{y * 16}" width="{width * 16}" height="{height * 16}"'


def flags(**values):
    listed = (
        f'<property name="{name}" type="bool" value="{str(on).lower()}"/>' for name, on in values.items()
    )
    return f"<properties>{''.join(listed)}</properties>"


def rules(file):
    return [each.rule for each in file.check()]


def tileset(tile="", attributes=""):
    head = '<tileset firstgid="1" name="s" tilewidth="16" tileheight="16">'
    return f'{head}<tile id="0" {attributes}>{tile}</tile></tileset>'


def thing(inside="", attributes='gid="1" y="16"'):
    return f'<objectgroup><object {attributes} width="16" height="16">{inside}</object></objectgroup>'


def tiles(inside="", attributes=""):
    return f'<layer name="a" {attributes}>{inside}<data encoding="csv">1,0,0</data></layer>'


def collider(inside=""):
    return f'<objectgroup><object id="1" width="16" height="16">{inside}</object></objectgroup>'


KINDS = {
    "an object's property": (thing(flags(collides=True), ""), "s.."),
    "an object over its tile": (tileset(flags(collides=True)) + thing(flags(solid=False)), "..."),
    "an object over its tile's shape": (tileset(collider()) + thing(flags(collides=False)), "..."),
    "a layer's property": (tileset() + tiles(flags(hazard=True)), "h.."),
    "a group's property": (f"{tileset()}<group>{flags(collides=True)}{tiles()}</group>", "s.."),
    "a tile over its layer": (tileset(flags(ladder=True)) + tiles(flags(collides=True)), "l.."),
    "a tile that opts out": (tileset(flags(collides=False)) + tiles(flags(collides=True)), "..."),
    "a layer that opts out": (tileset(collider()) + tiles(flags(collides=False)), "..."),
    "a layer's class": (tileset() + tiles(attributes='class="wall"'), "w.."),
    "a group's class": (f'{tileset()}<group class="wall">{tiles()}</group>', "w.."),
    "a collision shape": (tileset(collider()) + tiles(), "s.."),
    "a one-way shape": (tileset(collider(flags(one_way=True))) + tiles(), "p.."),
    "a point is no shape": (tileset(collider("<point/>")) + tiles(), "..."),
    "a property over a shape": (tileset(flags(ladder=True) + collider()) + tiles(), "l.."),
    "a key over a shape": (tileset(collider(), 'type="gem"') + tiles(), "g.."),
}


@pytest.mark.parametrize("case", KINDS)
def test_where_a_kind_comes_from(load, case):
    parts, expected = KINDS[case]
    file = load(tmx(parts))
    assert (drawn(file), rules(file)) == (expected, [])


def test_tileds_json_gives_the_same_kinds(load):
    for case in ("an object over its tile", "a group's property", "a one-way shape", "a point is no shape"):
        parts, expected = KINDS[case]
        load(tmx(parts.replace("<layer", '<layer width="3" height="1"')))
        tiled("--export-map", "json", "a.tmx", "a.tmj")
        assert drawn(load(Path("a.tmj").read_text(), name="a.tmj")) == expected, case


def test_a_template_stands_between_an_object_and_its_tile(load):
    hazard = f'<object gid="1">{flags(solid=False, hazard=True)}</object>'
    template = f"<template>{tileset(flags(solid=True))}{hazard}</template>"
    things = objects('template="a.tx" y="16"', f'template="a.tx" x="16" y="16">{flags(hazard=False)}<point/')
    assert drawn(load(tmx(things), beside={"a.tx": template})) == "h.."


SOLID = [{"name": "solid", "type": "bool", "value": True}]
PROJECT = json.dumps({"propertyTypes": [{"name": "Rock", "type": "class", "members": SOLID}]})
OLD_TYPES = (
    '<objecttypes><objecttype name="Rock"><property name="solid" default="true"/></objecttype></objecttypes>'
)


@pytest.mark.parametrize(
    "beside",
    [
        {"g.tiled-project": PROJECT},
        {"maps/g.tiled-project": PROJECT, "other.tiled-project": "{}"},
        {"g.tiled-project": '{"objectTypesFile": "t.xml"}', "t.xml": OLD_TYPES},
        {
            "g.tiled-project": '{"objectTypesFile": "t.json"}',
            "t.json": json.dumps([{"name": "Rock", "properties": SOLID}]),
        },
    ],
)
def test_the_nearest_project_gives_a_class_its_properties(load, beside):
    for parts, expected in [
        (tileset("", 'type="Rock"') + tiles(), "s.."),
        (tileset() + tiles(attributes='class="Rock"'), "s.."),
        (thing("", 'type="Rock"'), "s.."),
        (thing(flags(solid=False), 'type="Rock"'), "..."),
    ]:
        assert drawn(load(tmx(parts), name="maps/a.tmx", beside=beside)) == expected


def test_a_new_project_outdates_a_map_but_no_other_file_does(load, folder):
    load(tmx(thing("", 'type="Rock"')), name="maps/a.tmx")
    file = Workspace().open(Path("maps/a.tmx"))
    assert not file.document.blocked
    folder({"maps/a.png": "", "notes.txt": ""})
    assert not file.folder.is_stale({})
    folder({"g.tiled-project": PROJECT})
    assert file.folder.is_stale({})


@pytest.mark.parametrize(
    "form", ['><image width="32" height="16"/>', 'width="32" height="16"><image width="64" height="64"/>']
)
def test_an_object_with_no_size_has_that_of_its_own_image(load, form):
    tile = f'<tile id="0" type="wall" {form}</tile>'
    pictures = f'<tileset firstgid="1" tilewidth="64" tileheight="64">{tile}</tileset>'
    assert drawn(load(tmx(pictures, objects('gid="1" y="32"'), size=(3, 2)))) == "... ww."


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (at("ladder", 1, 0, 1, 3), ".l. .l. .l."),
        (at("ladder", 1.1, 0, 0.2, 2), ".l. .l. ..."),
        (at("plank", 0, 1, 3, 0.25), "... ppp ..."),
        ('type="plank" y="16"><polyline points="0,0 32,0"/', "... pp. ..."),
        (at("ice", 0, 0, 2, 2), "ii. ii. ..."),
        (at("bridge", 0, 2, 3, 1), "... ... bbb"),
        (at("view", 0, 0, 3, 3), "... .v. ..."),
        (at("out", 2.75, 1, 4, 1), "... ..o ..."),
        (at("out", -3, -3, 4, 5), "o.. o.. ..."),
        (at("gem", 2.75, 0), "..g ... ..."),
        ('type="gem" x="48" y="48"><point/', "... ... ..g"),
    ],
)
def test_the_cells_of_an_object_that_blocks_nobody(load, shape, expected):
    file = load(tmx(objects(shape), size=(3, 3)), tiles=TILES)
    assert (drawn(file), rules(file)) == (expected, [])


@pytest.mark.parametrize("y", [31.5, 32, 33])
@pytest.mark.parametrize("ground", ["wall", "plank"])
def test_a_point_on_the_ground_stands_on_it(load, ground, y):
    points = objects(f'type="hero" x="8" y="{y}"><point/', f'type="out" x="40" y="{y}"><point/')
    file = load(tmx(points, objects(at(ground, 0, 2, 3)), size=(3, 3)), PLATFORMER, UNDER_GRAVITY)
    assert (drawn(file), rules(file)) == (f"... h.o {ground[0] * 3}", [])


def test_a_tall_exit_is_one_exit_and_is_reached_at_any_cell(load):
    things = at("wall", 0, 8, 3), at("hero", 0, 7), at("out", 2, 0, 1, 8)
    file = load(tmx(objects(*things), size=(3, 9)), PLATFORMER, UNDER_GRAVITY)
    assert (rules(file), list(file.generate(0).problems)) == ([], [])


def test_a_thick_door_takes_one_key(load):
    things = at("hero", 0), at("key", 1), at("door", 2, 0, 2, 2), at("out", 4)
    file = load(tmx(objects(*things), size=(5, 2)), WALK, TILES)
    assert (drawn(file), file.generate(0).playable) == ("hkddo ..dd.", True)


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("wall", ["wall", "lava"])
@pytest.mark.parametrize("name", ["hero", "gem", "key", "pad", "arrival", "crate", "mark"])
def test_a_thing_never_removes_a_wall(load, name, wall, order):
    file = load(tmx(*order([objects(at(wall, 1)), objects(at(name, 1))])), tiles=TILES)
    assert (drawn(file), rules(file)) == (f".{wall[0]}.", ["inside-wall"])
    assert [each.rule for each in file.generate(0).problems] == ["inside-wall"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [*((each, each) for each in ("bridge", "door", "ladder", "plank", "out")), ("ice", "wall")],
)
@pytest.mark.parametrize("as_a_tile", [False, True])
def test_what_replaces_a_wall(load, name, cell, as_a_tile):
    top = tileset("", f'type="{name}"') + tiles() if as_a_tile else objects(at(name, 0))
    file = load(tmx(objects(at("wall", 0)), top), tiles=TILES)
    assert (file.generate(0).cells[0][0], rules(file)) == (cell, [])


def test_other_tiles_open_no_wall_and_a_tile_in_a_wall_is_marked_on_its_number(load):
    text = tmx(TILESET, layer("1,1,0"), layer("9,2,9"))
    file = load(text, "other-tiles = {}")
    [error] = file.check()
    assert (drawn(file), error.message) == ("wwo", "the gem at 1,0 in layer `tiles` lies inside the wall")
    assert text.splitlines()[error.start.line - 1][error.start.column - 1 :] == "2,9"


@pytest.mark.parametrize(
    ("keys", "things", "playable"),
    [
        ("", [at("hero", 3), at("out", 0)], False),
        ("", [at("hero", 0), at("pad", 1), at("out", 2), at("arrival", 3)], True),
        ("", [at("hero", 0), at("out", 2), at("gem", 3)], True),
        ('goal = "items-then-exit"', [at("hero", 0), at("out", 2), at("gem", 3)], False),
        ('goal = "targets"', [at("hero", 0), at("mark", 2), at("crate", 3)], False),
    ],
)
def test_a_thing_in_a_wall_gives_one_finding(load, keys, things, playable):
    file = load(tmx(objects(at("wall", 3), *things), size=(4, 1)), f"{WALK}\n{keys}", TILES)
    level = file.generate(0)
    assert rules(file) == [each.rule for each in level.problems] == ["inside-wall"]
    assert level.playable is playable


def test_things_share_a_cell_with_what_is_under_them(load):
    shaft = at("wall", 0, 8, 2), at("ladder", 0, 0, 1, 8), at("hero", 0, 7), at("out", 0, 0)
    gems = (at("gem", 0, y) for y in range(1, 7))
    file = load(tmx(objects(*shaft, *gems), size=(2, 9)), PLATFORMER, UNDER_GRAVITY)
    level = file.generate(0)
    assert (rules(file), level.playable, level.cells[1][0]) == ([], True, "ladder+gem")
    assert level.metrics["count.gem"] == 6

    def verdict(*things, keys=""):
        file = load(tmx(objects(*things), size=(5, 1)), f"{WALK}\n{keys}", TILES)
        assert run("generate", "a.tmx", "-o", "b.tmj", "--force").code == 0
        again = load(Path("b.tmj").read_text(), f"{WALK}\n{keys}", TILES, name="b.tmj")
        assert again.generate(0).playable is file.generate(0).playable
        return file.generate(0).playable

    hero, out = at("hero", 0), at("out", 4)
    assert verdict(hero, at("door", 2), at("gem", 2), out) is False
    assert verdict(hero, at("pad", 1), at("wall", 2), at("ice", 3), at("arrival", 3), out) is True
    boxes = at("crate", 1), at("mark", 2), at("mark", 4), at("crate", 4)
    assert verdict(hero, *boxes, keys='goal = "targets"') is True


def test_what_shares_a_cell_or_lies_in_a_wall_is_still_counted(load):
    file = load(tmx(objects(at("ladder", 0), at("wall", 1), at("hero", 0), at("hero", 1))), tiles=TILES)
    assert sorted(rules(file)) == ["inside-wall", "tile-count"]


@pytest.mark.parametrize(
    ("key", "part", "meant"),
    [
        ("layer:walls", layer("9,0,0", name="Walls"), "layer:Walls"),
        ("layer:walls", layer("9,0,0", name="wall"), "layer:wall"),
        ("layer:colision", f'<group name="collision">{layer("9,0,0")}</group>', "layer:collision"),
        ("Layer:rock", layer("9,0,0", name="rock"), "layer:rock"),
        ("rock", layer("9,0,0", name="rock"), "layer:rock"),
        ("big_rock", objects(at("BigRock", 0)), "BigRock"),
        ("rock", objects(at("rock", 0), at("Rock", 1)), "Rock"),
        ("rock", objects('name="rcok"'), "rcok"),
        ("boulder", objects(at("bouldar", 0)), "bouldar"),
        ("cvae:8", layer("9,0,0"), "cave:8"),
        ("Cave:5..9", layer("9,0,0"), "cave:5..9"),
        ("rock", thing(flags(colides=True), ""), "collides"),
    ],
)
def test_a_slip_is_reported_with_what_was_meant(load, key, part, meant):
    [warning] = load(tmx(TILESET, part), tiles=f'"{key}" = {{ kind = "solid" }}').check()
    assert (warning.rule, warning.severity) == ("unmatched-key", "warning")
    assert warning.message.endswith(f"did you mean `{meant}`?")


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("door", "floor"),
        ("coin", "coil"),
        ("lock", "block"),
        ("enemy1", "enemy2"),
        ("enemy", "enemy2"),
        ("switch_a", "switch_b"),
        ("spike", "spider"),
        ("layer:spikes", "spiders"),
        ("moss:3", "moss"),
        ("rock", "well"),
    ],
)
def test_a_key_that_this_map_does_not_use_is_fine(load, key, name):
    text = tmx(TILESET, layer("1,9,0", name=name), objects(at(name, 2)))
    assert load(text, tiles=f'"{key}" = {{ kind = "solid" }}').check() == []


def test_a_missing_layer_of_walls_is_reported_where_nothing_else_is_solid(load):
    [warning] = load(
        tmx(TILESET, layer("9,0,0", name="Terrain")), tiles='"layer:walls" = { kind = "solid" }'
    ).check()
    assert (warning.rule, "`layer:walls` matches no layer" in warning.message) == ("unmatched-key", True)


@pytest.mark.parametrize(
    "wall",
    [
        'x="32" y="0" width="3" height="48"',
        'x="30" y="0" width="4" height="48"',
        'x="34" y="0"><polyline points="0,0 9,48"/',
        'x="28" y="-9" width="2" height="90" rotation="-12"',
        'x="34" y="0" width="3" height="48"><ellipse/',
    ],
)
def test_a_thin_wall_cannot_be_walked_through(folder, wall):
    things = objects(f'type="wall" {wall}', 'type="hero" x="4" y="20"', 'type="out" x="76" y="20"')
    file = loaded(folder, tmx(things, size=(5, 3)), WALK, 'out = { kind = "exit" }')
    assert [each.rule for each in file.check()] == ["unplayable"]


@pytest.mark.parametrize(("x", "expected"), [(18, "hw.o"), (30, ".who")])
def test_a_thing_in_the_cell_of_a_thin_wall_stays_on_its_side(folder, x, expected):
    things = (
        'type="wall" x="20" width="2" height="16"',
        f'type="hero" x="{x}" y="8"',
        'type="out" x="56" y="8"',
    )
    file = loaded(folder, tmx(objects(*things), size=(4, 1)), WALK, 'out = { kind = "exit" }')
    assert drawn(file) == expected


@pytest.mark.parametrize(
    ("under", "over", "absent"),
    [("wall", ["bridge"], "wall"), ("wall", ["bridge", "gem"], "wall"), ("door", ["coin"], "door")],
)
def test_a_chance_tile_that_does_not_appear_leaves_what_lay_under_it(folder, under, over, absent):
    tiles = (
        'out = { kind = "exit" }\nbridge = { chance = 0.5 }\ncoin = { kind = "item", chance = 0.5 }\n'
        'door = { needs = "key" }'
    )
    middle = (f'type="{name}" x="16" width="16" height="16"' for name in (under, *over))
    file = loaded(
        folder, tmx(objects('type="hero" x="8" y="8"', *middle, 'type="out" x="40" y="8"')), WALK, tiles
    )
    levels = [file.generate(seed) for seed in range(8)]
    bare = [level for level in levels if level.cells[0][1] == absent]
    assert 0 < len(bare) < len(levels)
    assert not any(level.playable for level in bare)
    assert all(level.metrics[f"count.{'gate' if under == 'door' else 'solid'}"] == 1 for level in bare)


def test_a_key_can_ask_for_a_property_or_a_name(folder):
    tiles = (
        '"red[name=player]" = { kind = "start" }\n"red[locked]" = { kind = "solid" }\nred = { kind = "item" }'
    )
    locked = '><properties><property name="locked" value="{}"/></properties'
    things = (
        'name="player"',
        'x="16" width="16" height="16"' + locked.format("true"),
        'x="32"' + locked.format("false"),
    )
    file = loaded(folder, tmx(objects(*(f'type="red" {each}' for each in things))), tiles=tiles)
    assert file.generate(0).cells == [["red[name=player]", "red[locked]", "red"]]
