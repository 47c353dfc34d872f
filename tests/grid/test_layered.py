"""LDtk, Godot, layered CSV and JSON."""

import json
import shutil
import struct
from pathlib import Path
from random import Random

import pytest

import levelsmith
from levelsmith.kit.game.layer_files import layer_names
from levelsmith.project.workspace import Workspace
from levelsmith.text.json_tree import parse_json
from levelsmith.text.source import Source
from tests.formats import check_promises, mutated
from tests.grid import layered_maps as maps
from tests.grid.layered_maps import (
    BAD_FILES,
    GODOT,
    JSON,
    LDTK,
    ldtk,
    ldtk_level,
    node,
    scene,
    table,
    tile_map,
)
from tests.grid.tiled_maps import drawn
from tests.support import EXAMPLES, run, shared


def loaded(folder, settings, files):
    folder(settings | files)
    return levelsmith.load(next(iter(files)))


def marked(finding):
    line = Path(finding.file).read_text().splitlines()[finding.start.line - 1]
    return line[finding.start.column - 1 : finding.end.column - 1]


def test_json_knows_the_place_of_each_value():
    text = ' {"a\\"": [1, {"b": "}"}, []], "levels": [{"c": null} , {}], "d": {}} '

    def visit(part):
        assert json.loads(text[part.span.start : part.span.end]) == part.value
        return 1 + sum(map(visit, (*part.items, *part.members.values())))

    assert visit(parse_json(Source("a", text), placed=["levels"])) == 11


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_one_finding(folder, case):
    settings, files, rule = BAD_FILES[case]
    assert [each.rule for each in loaded(folder, settings, files).check()] == [rule]


@pytest.mark.parametrize(
    ("name", "what"), [("a.p8", "a PICO-8 cart"), ("a.scn", "a binary Godot scene"), ("a.png", "a picture")]
)
def test_what_cannot_be_read_is_refused_by_its_name(folder, name, what):
    folder({name: "pico-8 cartridge\n__map__\n0101\n0101\n" if name == "a.p8" else b"RSRC\0\0\0\0"})
    for result in (run("check", name), run("init")):
        assert result.code == 2
        assert f"this is {what}, which Levelsmith cannot read yet" in result.err


# LDtk


def test_ldtk_levels_may_lie_in_worlds_and_in_files_of_their_own(folder):
    apart = {"identifier": "Apart", "pxWid": 48, "pxHei": 16, "externalRelPath": "a/Apart.ldtkl"}
    worlds = [{"levels": [ldtk_level(["@.>"])]}, {"levels": [apart]}]
    level = json.dumps(ldtk_level(["@#>"]), indent=1)
    file = loaded(folder, LDTK, {"a.ldtk": ldtk(worlds=worlds), "a/Apart.ldtkl": level})
    [finding] = file.check()
    assert (finding.rule, Path(finding.file).as_posix()) == ("unplayable", "a/Apart.ldtkl")
    assert "__identifier" in marked(finding)
    assert "1 error" in run("check").err


def test_an_ldtk_key_matches_a_value_a_tag_or_a_field(folder):
    tiles = [{"px": [16, 0], "t": 7}, {"px": [16, 0], "t": 1}]
    doors = [maps.entity("Door", 3, 0, locked=True), maps.entity("Door", 4, 0, locked=False)]
    layers = (
        maps.ldtk_layer("Tiles", (5, 1), gridTiles=tiles),
        maps.ldtk_layer("Entities", (5, 1), entityInstances=doors),
    )
    keys = '"Rock:9" = {}\nwall = { kind = "solid" }\n"Door[locked=true]" = { kind = "solid" }'
    text = ldtk(ldtk_level(["..#.."], "Hall", *layers))
    assert drawn(loaded(folder, table("ldtk", "*.ldtk", tiles=keys), {"a.ldtk": text})) == ".wwD."
    by_number = table("ldtk", "*.ldtk", tiles='"IntGrid:1" = { kind = "solid" }')
    assert drawn(loaded(folder, by_number, {"a.ldtk": text})) == "..I.."


@pytest.mark.parametrize(
    ("ids", "rules"), [((7, 8), ["inside-wall"]), ((8, 7), ["inside-wall"]), ((8, 1), [])]
)
def test_every_tile_of_an_ldtk_cell_counts(folder, ids, rules):
    stacked = maps.ldtk_layer("Tiles", (3, 1), gridTiles=[{"px": [32, 0], "t": each} for each in ids])
    settings = table("ldtk", "*.ldtk", tiles=f'{maps.TILES}"Rock:8" = {{ kind = "item" }}')
    file = loaded(folder, settings, {"a.ldtk": ldtk(ldtk_level(["@>."], "Hall", stacked))})
    assert [each.rule for each in file.check()] == rules


def test_a_door_cannot_use_a_list_of_keys(folder):
    doors = maps.ldtk_layer("Entities", (3, 1), entityInstances=[maps.entity("Door", 1, 0, keys=["a", "b"])])
    settings = table("ldtk", "*.ldtk", tiles=f'{maps.TILES}Door = {{ uses = "{{keys}}" }}')
    [finding] = loaded(folder, settings, {"a.ldtk": ldtk(ldtk_level(["@.>"], "Hall", doors))}).check()
    assert finding.message == "`keys` has 2 values here, but `uses` takes only one"


def test_the_cell_is_that_of_the_finest_layer_that_counts(folder):
    fine, finer = (
        maps.int_grid(["...#", "...."], 8),
        maps.ldtk_layer("Tiles", (8, 4), 4, gridTiles=[{"px": [0, 0], "t": 1}]),
    )
    assert (
        drawn(loaded(folder, LDTK, {"a.ldtk": ldtk(ldtk_level(["#."], "Hall", fine, finer))})) == "ww.w ww.."
    )


_DUNGEON = """
walls = { kind = "solid" }
Player = { kind = "start" }
Item = { name = "item", kind = "item", gives = "{type}" }
Door = { name = "door", needs = "{lockedWith}" }
Button = { name = "button", opens = "{targets}" }
[formats.game.world]
"""


def test_a_public_project_is_one_world_and_a_key_behind_its_door_is_found(folder):
    project = json.loads(shared("corpus/games/ldtk/Typical_TopDown_example.ldtk").read_text())
    settings = table("ldtk", "*.ldtk", tiles=_DUNGEON)
    found = loaded(folder, settings, {"a.ldtk": json.dumps(project, indent=1)}).check()
    assert [each for each in found if each.severity != "info"] == []
    way = json.loads(run("route", "a.ldtk", "--world", "--output-format", "json").out)
    assert len(set(way["maps"])) == 3

    entities = project["levels"][0]["layerInstances"][0]["entityInstances"]
    [key] = (
        each
        for each in entities
        if each["fieldInstances"][0]["__value"] == "KeyA" and each["__identifier"] == "Item"
    )
    key["px"] = [40, 168]
    text = json.dumps(project, indent=1)
    found = loaded(folder, settings, {"a.ldtk": text}).check()
    line = (
        text[: text.index(key["iid"], text.index('"entityInstances"'))]
        .rpartition('"__identifier"')[0]
        .count("\n")
        + 1
    )
    assert line in [each.start.line for each in found if each.severity == "error"]


def test_ldtk_levels_at_another_depth_do_not_touch(folder):
    def rules(depth):
        places = {"worldX": 0}, {"worldX": 32, "worldDepth": depth}
        levels = ldtk_level(["@."], "A") | places[0], ldtk_level([".>"], "B") | places[1]
        settings = table("ldtk", "*.ldtk", tiles=f"{maps.TILES}[formats.game.world]")
        return {
            each.rule
            for each in loaded(folder, settings, {"a.ldtk": ldtk(*levels, worldLayout="Free")}).check()
        }

    assert rules(0) == set()
    assert "unplayable" in rules(1)


# Godot


def test_collision_shapes_and_custom_data_say_what_a_tile_is(folder):
    assert drawn(loaded(folder, GODOT, {"a.tscn": scene(tile_map("#=>."))})) == "spo."


def test_a_tile_map_of_godot_4_has_layers(folder):
    numbers = ", ".join(map(str, struct.unpack("<9i", maps.packed_cells(".#."))))
    settings = 'tile_set = SubResource("t")', "format = 2", 'layer_1/name = "Top"'
    text = scene(node("Map", "TileMap", ".", *settings, f"layer_1/tile_data = PackedInt32Array({numbers})"))
    assert drawn(loaded(folder, GODOT, {"a.tscn": text})) == ".s."
    keyed = table("godot", "a.tscn", tiles='"layer:Top" = { kind = "hazard" }')
    assert drawn(loaded(folder, keyed, {"a.tscn": text})) == "lll"


def test_nodes_lie_where_their_parents_and_scenes_put_them(folder):
    shape = '[sub_resource type="RectangleShape2D" id="s"]\nsize = Vector2(32, 4)'
    collider = node("Shape", "CollisionShape2D", ".", 'shape = SubResource("s")')
    level = scene(
        node("Moved", "Node2D", ".", "position = Vector2(1000, 0)", "scale = Vector2(2, 2)"),
        tile_map("......", "Moved"),
        node("Me", "hero", "Moved", "position = Vector2(8, 8)"),
        node("Bar", "bar", "Moved", "position = Vector2(40, 8)", "rotation = 1.5708"),
        node("End", "Marker2D", "Moved", "position = Vector2(72, 8)").replace("]", ' groups=["out"]]', 1),
        node("Hud", "CanvasLayer"),
        node("Icon", "hero", "Hud"),
        uses=["hero", "bar"],
    )
    files = {
        "levels/a.tscn": level,
        "hero.tscn": scene(),
        "bar.tscn": scene(collider, resources=shape, root="StaticBody2D"),
    }
    file = loaded(folder, GODOT, files)
    assert "h.s.o." in drawn(file).split()


def test_a_missing_scene_leaves_no_verdict_unless_a_key_says_what_it_is(folder):
    nodes = tile_map("..>"), node("A", "hero", ".", "position = Vector2(8, 8)"), node("B", "bat")
    files = {"a.tscn": scene(*nodes, uses=["hero", "bat"])}
    [finding] = loaded(folder, GODOT, files).check()
    assert (finding.severity, finding.message) == ("error", "the scene `bat.tscn` cannot be found or read")
    assert run("route", "a.tscn").code != 0
    keyed = GODOT | table("godot", "a.tscn", tiles=f"{maps.TILES}bat = {{}}")
    assert loaded(folder, keyed, files).generate(0).playable


def test_init_lists_the_scenes_that_it_cannot_read(folder):
    files = dict(_GAMES["Godot"])
    files["meadow.tscn"] = files["meadow.tscn"].replace(b"coin.tscn", b"bat.tscn")
    folder(files)
    assert "the table says what they are: `bat`" in run("init").err
    assert run("check").code == 0


@pytest.mark.parametrize(
    ("name", "tiles"),
    [("godot3/src/Levels/Level01", 534), ("godot3/src/Levels/Level02", 329), ("godot4/level/level", 341)],
)
def test_public_scenes_have_all_their_tiles(folder, name, tiles):
    config = folder(table("godot", "*.tscn")) / "levelsmith.toml"
    stack = (
        Workspace(config=config, format="game")
        .open(shared(f"corpus/games/{name}.tscn"))
        .document.map.text.stack
    )
    assert sum(uses for layer in stack.layers for _, uses in layer.tiles()) == tiles


def test_a_resource_names_the_scene_that_a_door_leads_to(folder):
    def at(name, x, *settings):
        return node(name, "Marker2D", ".", f"position = Vector2({16 * x + 8}, 8)", *settings)

    first = scene(tile_map(".."), at("hero", 0), at("door", 1, 'next = ExtResource("b")'), uses=["b"])
    tiles = f'{maps.TILES}door = {{ leads-to = "{{next}}", arrives = "well" }}\n[formats.game.world]'
    settings = table("godot", "*.tscn", tiles=tiles) | {"project.godot": ""}
    assert (
        loaded(folder, settings, {"a.tscn": first, "b.tscn": scene(tile_map("..>"), at("well", 0))}).check()
        == []
    )
    lost = loaded(folder, settings, {"a.tscn": first.replace("b.tscn", "bb.tscn")}).check()
    assert "broken-link" in [each.rule for each in lost]


# Layered CSV

_LAYERS = """
"layer:walls" = { kind = "solid" }
"player:0" = { kind = "start" }
"player:1" = { kind = "exit" }
"""


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        ("level_0_terrain level_0_bg_palms level_0_palms level_1_terrain", "level_0 level_0 level_0 level_1"),
        ("cave_walls cave_bg_trees cave_deep_walls", "cave cave cave_deep"),
        ("level_1_walls level_1_2_walls level_1_2_coins", "level_1 level_1_2 level_1_2"),
    ],
)
def test_which_files_are_one_level(files, levels):
    found = layer_names("{level}_{layer}.csv", [f"{name}.csv" for name in files.split()])
    assert [each.level for each in found.values()] == levels.split()


def test_a_level_of_layers_is_checked_once_from_any_of_its_files(folder):
    files = {"a_walls.csv": "-1;-2147483643;-1\r\n", "a_player.csv": "0,-1,1\n", "a_sky.csv": "3,3,3"}
    file = loaded(folder, table("csv", "*.csv", 'layers = "{level}_{layer}.csv"', _LAYERS), files)
    assert (file.generate(0).name, drawn(file)) == ("a", "plp")
    assert [(each.rule, each.file) for each in file.check()] == [("unplayable", "a_player.csv")]
    assert run("check").err == "Checked 1 file: 1 error.\n"


def test_levels_of_layers_make_a_world(folder):
    settings = table(
        "csv",
        "*.csv",
        'layers = "{level}_{layer}.csv"',
        f'{_LAYERS}[formats.game.world]\nlayout = [["a", "b"]]',
    )
    files = {
        "a_walls.csv": "-1,-1",
        "a_player.csv": "0,-1",
        "b_walls.csv": "-1,-1",
        "b_player.csv": "-1,1",
        "b_sky.csv": "",
    }
    assert loaded(folder, settings, files).check() == []
    assert run("check").err == "Checked 2 files: no problems.\n"
    folder({"b_walls.csv": "3,-1"})
    assert run("check").out.count("error[unplayable]") == 1


# JSON


@pytest.mark.parametrize(
    "grid",
    [
        '"tiles": [".#.", "\\u002e.."]',
        '"tiles": [[".", "#", "."], [".", ".", "."]]',
        '"width": 3, "tiles": [".", "#", ".", ".", ".", "."]',
    ],
)
def test_json_has_a_grid_and_objects(folder, grid):
    objects = '"heroX": 0, "heroY": 0, "all": {"things": [{"type": "out", "pos": {"col": 2, "row": 0}}]}'
    file = loaded(folder, JSON, {"a.json": f"{{{grid}, {objects}}}"})
    assert (drawn(file), file.generate(0).metrics["route_length"]) == ("h#o ...", 4)
    document = Workspace().open(Path("a.json")).document
    assert document.source.read(document.map.text.span_of((1, 0))).strip('"') == "#"


def test_a_flat_list_may_have_more_cells_than_json_has_places(folder):
    text = json.dumps({"width": 600, "tiles": ["."] * 360_000})
    assert loaded(folder, JSON, {"a.json": text}).generate(0).metrics["count.open"] == 360_000


def _json_level(folder, goal="exit", **members):
    tiles = f'{maps.TILES}"." = {{}}\ncoin = {{ kind = "item" }}'
    level = {"tiles": ["..."], "hero": {"x": 0, "y": 0}, "out": {"x": 2, "y": 0}, **members}
    settings = table("json", "*.json", f'grid = "tiles"\ngoal = "{goal}"', tiles)
    return loaded(folder, settings, {"a.json": json.dumps(level)})


@pytest.mark.parametrize(
    ("members", "rule"),
    [
        ({"wall": [{"X": 1, "Y": 0}]}, "unplayable"),
        ({"a": {"b": {"c": {"d": {"e": {"wall": {"x": 1, "y": 0}}}}}}}, "unplayable"),
        ({"room": {"x": 0, "y": 0, "wall": [{"x": 1, "y": 0}]}}, "unplayable"),
        ({"rooms": [{"wall": {"x": 1, "y": 0}}]}, "unplayable"),
        ({"wall": [[1, 0]]}, "invalid-value"),
        ({"wall": [{"x": 5, "y": 5}, {"left": 1, "top": 0}]}, "invalid-value"),
    ],
)
def test_no_wall_of_json_is_left_unread(folder, members, rule):
    assert [each.rule for each in _json_level(folder, **members).check()] == [rule]


@pytest.mark.parametrize(
    ("goal", "rule", "playable"),
    [("items-then-exit", "unreachable-item", False), ("exit", "ignored-object", True)],
)
def test_an_item_outside_the_map_cannot_be_collected(folder, goal, rule, playable):
    file = _json_level(folder, goal, coin=[{"x": 1, "y": 0}, {"x": 9, "y": 0}])
    assert ([each.rule for each in file.check()], file.generate(0).playable) == ([rule], playable)


def test_init_reads_every_level_of_a_numbered_set(folder):
    shut = _MAZE | {"grid": [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]], "goal": {"x": 3, "y": 1}}
    folder({"a.json": json.dumps({"level1": _MAZE, "level2": shut})})
    assert "2 levels" in run("init").err
    assert 'grid = "*.grid"' in Path("levelsmith.toml").read_text()
    assert [each.rule for each in levelsmith.load("a.json").check()] == ["unplayable"]
    assert run("route", "a.json", "--level", "level1").code == 0


def test_init_takes_no_letter_for_an_exit_where_an_object_is_one(folder):
    folder({"a.json": json.dumps(_MAZE | {"grid": ["#####", "#..E#", "#####"]})})
    run("init")
    assert Path("levelsmith.toml").read_text().count('kind = "exit"') == 1


def test_a_list_on_the_way_to_the_grid_holds_levels(folder):
    ends = {"hero": {"x": 0, "y": 0}, "out": {"x": 2, "y": 0}}
    levels = [{"name": name, "tiles": [row], **ends} for name, row in (("open", "..."), ("shut", ".#."))]
    settings = {"levelsmith.toml": JSON["levelsmith.toml"].replace('"tiles"', '"levels.tiles"')}
    file = loaded(folder, settings, {"a.json": json.dumps({"levels": levels})})
    assert [each.rule for each in file.check()] == ["unplayable"]
    assert json.loads(run("generate", "a.json", "--level", "open", "--output-format", "json").out)["playable"]


@pytest.mark.parametrize("name", ["a.json", "a_walls.csv"])
def test_damage_breaks_no_promise(folder, name):
    texts = {"a.json": '{"tiles": [".#.", "..."],\n"hero": {"x": 0, "y": 0}}', "a_walls.csv": "0,-1\n-1,5\n"}
    folder((JSON if name == "a.json" else maps.LAYERS) | texts | {"a_sky.csv": "1,1\n1,1"})
    file, random = Workspace().open(Path(name)), Random(0)
    assert "hover" in check_promises(file)
    for _ in range(40):
        check_promises(file.with_text(mutated(texts[name], random)), offsets=[0])


# init

_ROWS = ["......", "......", "......", "......", "@..$.>", "###.##"]


def _csv(values):
    return "\n".join(",".join(str(values.get(each, -1)) for each in row) for row in _ROWS)


_MAZE = {
    "grid": [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]],
    "spawn": {"x": 1, "y": 1},
    "goal": {"x": 2, "y": 1},
}
_GAMES = {
    "CSV": {
        "a_terrain.csv": _csv({"#": 4}),
        "a_player.csv": _csv({"@": 0, ">": 1}),
        "a_coins.csv": _csv({"$": 0}),
    },
    "JSON": {"a.json": json.dumps(_MAZE)},
    "LDtk": {"a.ldtk": ldtk(ldtk_level(_ROWS)).replace('"out"', '"Flag"')},
    "Godot": {
        each.name: each.read_bytes() for each in (EXAMPLES / "godot").iterdir() if each.suffix != ".toml"
    },
}


@pytest.mark.parametrize("game", _GAMES)
def test_the_table_of_init_gives_a_verdict_unchanged(folder, game):
    folder(_GAMES[game])
    said = run("init").err
    assert "1 level," in said
    assert "can finish every level" in said
    assert run("check", "--strict").err == "Checked 1 file: no problems.\n"


@pytest.mark.slow
def test_init_finds_a_level_whose_scene_only_instances_another(folder):
    shutil.copytree(shared("corpus/games/godot4"), folder({}) / "game", copy_function=shutil.copyfile)
    Path("game").chmod(0o755)
    assert "can finish every level" in run("init", "game").err
    assert run("check", "game").code == 0


def test_init_promises_nothing_without_a_wall(folder):
    folder({name.replace("terrain", "stuff"): text for name, text in _GAMES["CSV"].items()})
    said = run("init").err
    assert "Nothing looks like a wall" in said
    assert "No guess for `layer:stuff`" in said
    assert "can finish" not in said


@pytest.mark.slow
def test_init_finds_the_ground_the_player_and_the_flag_of_a_public_game(folder):
    shutil.copytree(shared("corpus/games/pirate"), folder({}) / "game", copy_function=shutil.copyfile)
    Path("game").chmod(0o755)
    said = run("init", "game").err
    assert all(each in said for each in ("solid: `layer:Terrain`", "start: `player`", "exit: `flag`"))
    assert levelsmith.load("game/data/levels/1.tmx").generate(0).playable is not None
