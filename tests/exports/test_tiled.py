import json
import os
import shutil
import subprocess

import pytest
from PIL import Image

from tests.analyze.generators import PLANTED
from tests.support import EXAMPLES, example_files, needs, run
from tests.weaver.worlds import as_workbook, example_world


def export(here, source, seed=1):
    result = run("generate", source, "--seed", seed, "-o", "level.tmj")
    assert result.code == 0, result.err
    return json.loads((here / "level.tmj").read_text())


def layers(tiled):
    return {layer["name"]: layer for layer in tiled["layers"]}


def values(thing):
    return {each["name"]: each["value"] for each in thing["properties"]}


def points(shape, key):
    return [[shape["x"] + point["x"], shape["y"] + point["y"]] for point in shape[key]]


def drawn_by_tiled(here, *options):
    program = needs(shutil.which("tmxrasterizer"), "Tiled's tmxrasterizer")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(
        [program, *options, "level.tmj", "drawn.png"], env=environment, check=True, capture_output=True
    )
    with Image.open(here / "drawn.png") as image:
        return image.convert("RGBA")


GRIDS = [path for path in example_files() if not path.name.endswith(".path.txt")]


@pytest.mark.tiled
@pytest.mark.parametrize("path", GRIDS, ids=lambda path: path.name)
def test_the_map_holds_the_level_and_tiled_draws_each_tile(folder, path):
    here = folder({})
    tiled = export(here, path)
    level = json.loads(run("generate", path, "--seed", 1, "--output-format", "json").out)
    (tileset,), data = tiled["tilesets"], layers(tiled)["tiles"]["data"]
    spellings = {tile["id"] + 1: values(tile)["spelling"] for tile in tileset["tiles"]}
    pairs = list(zip(data, (cell for row in level["cells"] for cell in row), strict=True))
    assert all(spellings[number] == cell for number, cell in pairs if number)
    assert len({cell for number, cell in pairs if not number}) <= 1
    assert values(tiled).items() >= {"seed": 1, **level["metrics"]}.items()

    drawn = drawn_by_tiled(here, "--show-layer", "tiles")
    assert drawn.size == (level["width"] * 32, level["height"] * 32)
    with Image.open(here / tileset["image"]) as sheet:
        assert sheet.size == (tileset["imagewidth"], tileset["imageheight"])
        for cell, number in enumerate(data):
            expected = opacity(sheet, number - 1, tileset["columns"]) if number else bytes(32 * 32)
            assert opacity(drawn, cell, level["width"]) == expected
    assert len(drawn.getcolors(2**24)) > 10


def opacity(image, place, columns):
    y, x = divmod(place, columns)
    return image.crop((x * 32, y * 32, x * 32 + 32, y * 32 + 32)).getchannel("A").tobytes()


def test_start_exit_and_route_are_objects_and_solid_tiles_collide(folder):
    tiled = export(folder({"a.blockcode": "Map\ns1 r1 f1\n. . .\nEndOfMap\n"}), "a.blockcode")
    markers = [(each["type"], each["x"], each["y"]) for each in layers(tiled)["markers"]["objects"]]
    assert markers == [("start", 16, 16), ("exit", 80, 16)]
    (route,) = layers(tiled)["route"]["objects"]
    assert points(route, "polyline") == [[16, 16], [16, 48], [48, 48], [80, 48], [80, 16]]
    tiles = {values(tile)["spelling"]: tile for tile in tiled["tilesets"][0]["tiles"]}
    assert values(tiles["r1"])["solid"] is True
    assert ("objectgroup" in tiles["r1"], "objectgroup" in tiles["s1"]) == (True, False)
    assert tiled["nextobjectid"] == 4


def test_the_maps_of_a_folder_share_a_tileset(folder):
    here = folder({"a.blockcode": PLANTED})
    result = run("generate", "a.blockcode", "--seed", 0, "--count", 8, "--output-format", "tmj", "-o", "out")
    assert result.err == "Wrote 8 files and 1 image to out.\n"
    (tileset,) = {json.dumps(json.loads(path.read_text())["tilesets"]) for path in here.glob("out/*.tmj")}
    assert (here / "out" / json.loads(tileset)[0]["image"]).is_file()


def test_on_standard_output_it_says_that_the_image_is_missing(folder):
    here = folder({"a.blockcode": PLANTED})
    result = run("generate", "a.blockcode", "--seed", 0, "--output-format", "tmj")
    assert json.loads(result.out)["tilesets"][0]["image"] in result.err
    assert [path.name for path in here.iterdir()] == ["a.blockcode"]


@pytest.mark.tiled
def test_a_path_is_polygons_over_its_art_and_tiled_draws_them(folder):
    here, source = folder({}), EXAMPLES / "path/courtyard.path.txt"
    found = layers(export(here, source))
    mesh = json.loads(run("generate", source, "--seed", 1, "--output-format", "json").out)["details"]
    places = {point["id"]: [point["x"], point["y"]] for point in mesh["points"]}
    triangles = [[places[name] for name in triangle["points"]] for triangle in mesh["triangles"]]
    assert [points(each, "polygon") for each in found["floor"]["objects"]] == triangles
    assert [values(each)["scale"] for each in found["points"]["objects"]] == [
        each["scale"] for each in mesh["points"]
    ]
    assert (here / found["art"]["image"]).read_bytes() == source.with_name("courtyard.png").read_bytes()
    route = json.loads(run("route", source, "--seed", 1, "--output-format", "json").out)["points"]
    assert points(found["route"]["objects"][0], "polyline") == [pytest.approx(point) for point in route]

    drawn = drawn_by_tiled(here, "--show-layer", "floor")
    middles = [tuple(sum(axis) // 3 for axis in zip(*triangle, strict=True)) for triangle in triangles]
    assert all(drawn.getpixel(middle)[3] for middle in middles)
    assert drawn.getpixel((0, 0))[3] == 0


def test_the_doors_that_the_dice_placed_are_markers(folder):
    source = EXAMPLES / "rooms/tomb.rooms"
    markers = layers(export(folder({}), source))["markers"]["objects"]
    details = json.loads(run("generate", source, "--seed", 1, "--output-format", "json").out)["details"]
    cells = {each["type"]: [each["x"] // 32, each["y"] // 32] for each in markers}
    assert cells == {"start": details["entrance"], "exit": details["exit"]}


def test_the_levels_of_a_workbook_can_share_a_folder(folder):
    here = folder({"world.weaver.xlsx": as_workbook(example_world())})
    for level in ("lvl01", "lvl02"):
        run("generate", "world.weaver.xlsx", "--level", level, "--output-format", "tmj", "-o", "out/")
    names = {path.name: values(json.loads(path.read_text()))["name"] for path in here.glob("out/*.tmj")}
    assert names == {"world-lvl01-0.tmj": "lvl01", "world-lvl02-0.tmj": "lvl02"}
