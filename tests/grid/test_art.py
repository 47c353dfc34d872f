"""A game in its own art."""

import json
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops

from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render.art import png_of
from tests.grid import layered_maps as maps
from tests.grid.test_tiled import tiled
from tests.grid.tiled_maps import TABLE, layer, objects, tmx
from tests.support import run

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def saved(image):
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()


def squares(*colors):
    image = Image.new("RGB", (4 * len(colors), 4))
    for number, color in enumerate(colors):
        image.paste(color, (4 * number, 0, 4 * number + 4, 4))
    return saved(image)


def art_of(name, seed=0):
    document = Workspace().open(Path(name)).document
    return document.picture(document.generate(seed), RouteQuery()).art()


def pixels(name, seed=0):
    return Image.open(BytesIO(png_of(art_of(name, seed), "#ffffff")))


def noise(width, height):
    return saved(Image.frombytes("RGBA", (width, height), Random(width).randbytes(4 * width * height)))


@pytest.mark.tiled
def test_a_tiled_map_looks_as_tiled_draws_it(folder):
    random = Random(0)

    def numbers(*gids):
        flips = (random.randrange(8) << 29 for _ in range(36))
        return ",".join(str((gid := random.choice(gids)) and gid + flip) for flip in flips)

    def tiles(attributes, *gids):
        return layer(numbers(*gids), size=(6, 6)).replace("<layer", f"<layer {attributes}")

    text = tmx(
        '<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" margin="1" spacing="2">'
        '<image source="a.png"/></tileset><tileset firstgid="5" source="sets/tall.tsx"/>',
        tiles("", 1, 2, 3, 4),
        tiles('visible="0"', 1),
        '<group opacity="0.5" offsetx="5">' + tiles('offsety="3" opacity="0.8"', 0, 2, 5) + "</group>",
        objects(
            'gid="1" x="40" y="60" width="32" height="32"',
            f'gid="{2 + 2**31}" x="30" y="20" width="16" height="16" rotation="90"',
        ),
        '<imagelayer offsetx="50" offsety="7"><image source="a.png"/></imagelayer>',
        size=(6, 6),
    )
    tall = '<tileset tilewidth="16" tileheight="24"><tileoffset x="2" y="-3"/><image source="b.png"/>'
    files = {
        "a.tmx": text,
        "a.png": noise(36, 36),
        "sets/b.png": noise(16, 24),
        "sets/tall.tsx": f"{tall}</tileset>",
    }
    folder({"levelsmith.toml": TABLE, **files})
    tiled("--no-smoothing", "a.tmx", "theirs.png", program="tmxrasterizer")
    theirs = Image.new("RGB", (96, 96), "white")
    with Image.open("theirs.png") as image:
        theirs.paste(image, (0, 0), image)
    assert max(most for _, most in ImageChops.difference(pixels("a.tmx"), theirs).getextrema()) <= 4


def cave(folder, image):
    art = 'art = { image = "art/tiles.png", size = 4 }'
    tiles = (
        '"0" = {}\n"#" = { kind = "solid", sprite = 2 }\n"1" = { kind = "start" }\n">" = { kind = "exit" }'
    )
    folder(maps.table("characters", "*.txt", art, tiles) | {"maps/a.txt": "#01>"})
    if image:
        folder({"art/tiles.png": image})


def test_a_text_grid_gets_art_from_its_table(folder):
    cave(folder, squares(RED, GREEN, BLUE))
    assert [pixels("maps/a.txt").getpixel((x, 0)) for x in (0, 4, 8, 12)] == [BLUE, RED, GREEN, RED]
    with_art, without = (
        run("generate", "maps/a.txt", "--output-format", "svg", *more).out for more in ([], ["--no-art"])
    )
    assert ("<image" in with_art, ">solid<" in with_art, ">exit<" in with_art) == (True, False, True)
    assert ("<image" in without, ">solid<" in without) == (False, True)
    assert "it is the art of the game format" in run("generate", "maps/a.txt", "-o", "art/tiles.png").err


@pytest.mark.parametrize("image", [None, b"\0\0\0", maps.png_header(9, 9), maps.png_header(9000, 9000)])
def test_a_bad_image_costs_only_the_art(folder, image):
    cave(folder, image)
    assert run("generate", "maps/a.txt", "-o", "a.png").code == 0
    assert run("check").code == 0


def test_ldtk_flips_its_tiles_and_no_export_replaces_its_image(folder):
    tiles = maps.ldtk_layer("Tiles", (3, 1), gridTiles=[{"px": [16, 0], "src": [0, 0], "t": 0, "f": 1}])
    text = maps.ldtk(maps.ldtk_level(["@.>"], "Hall", tiles), image="a.png")
    folder(maps.LDTK | {"a.ldtk": text, "a.png": squares(RED, GREEN, GREEN, BLUE)})
    assert [pixels("a.ldtk").getpixel((x, 0)) for x in (16, 31)] == [BLUE, RED]
    assert "it is a file that a.ldtk names" in run("generate", "a.ldtk", "-o", "a.png").err


def test_a_chance_tile_that_does_not_appear_is_not_drawn(folder):
    tileset = '<tileset firstgid="1" name="a" tilewidth="4" tileheight="4"><image source="a.png"/></tileset>'
    text = tmx(tileset, layer("1,1,1"), layer("0,2,0", name="gems")).replace('"16"', '"4"')
    table = TABLE + '"layer:gems" = { kind = "item", chance = 0.5 }'
    folder({"levelsmith.toml": table, "a.tmx": text, "a.png": squares(RED, GREEN)})
    for seed in range(3):
        cells = json.loads(run("generate", "a.tmx", "--seed", seed, "--output-format", "json").out)["cells"]
        assert pixels("a.tmx", seed).getpixel((4, 0)) == (GREEN if cells[0][1] else RED)


def test_without_art_a_tile_looks_like_its_name(folder):
    tiles = {"w": 'name = "deep water", kind = "hazard"', "l": 'name = "lava", kind = "hazard"'}
    tiles |= {"s": 'kind = "hazard"', "b": 'gives = "bomb"', "k": 'gives = "key"', "h": 'gives = "hammer"'}
    listed = "\n".join(f"{key} = {{ {value} }}" for key, value in tiles.items())
    folder(maps.table("characters", "*.txt", tiles=listed) | {"a.txt": "wlsbkh"})
    looks = {key: tile.look for key, tile in Workspace().open(Path("a.txt")).document.map.tiles.items()}
    shapes = {key: tuple(stroke.points for stroke in look.figure) for key, look in looks.items()}
    assert shapes["w"] == shapes["l"]
    assert len({shapes[key] for key in "wsbkh"}) == 5
    assert looks["w"].color[5:] > looks["w"].color[1:3]
    assert looks["l"].color[5:] < looks["l"].color[1:3]
