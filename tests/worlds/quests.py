"""Worlds for the tests. A map is one line, with `/` between rows."""

import json

import levelsmith
from tests.mechanics import keep

LINKS = """
"h" = { name = "hatch", leads-to = "house" }
"w" = { name = "well" }
"""


def table(world="", *keys, tiles=LINKS, files='["*.txt"]'):
    own = keep.games.config(keep.table(*keys), keep.tiles(keys) + tiles).replace('["*.txt"]', files)
    return f"{own}\n[formats.cave.world]\n{world}\n"


def files(maps, world="", *keys, **more):
    texts = {f"{name}.txt": rows.replace("/", "\n") + "\n" for name, rows in maps.items()}
    return {"levelsmith.toml": table(world, *keys, **more), **texts}


def checked(top):
    """The findings of a file, or of every map under a folder."""
    paths = [top] if top.is_file() else sorted([*top.rglob("*.txt"), *top.rglob("*.tmx")])
    return [finding for path in paths for finding in levelsmith.load(path).check()]


def brief(top):
    """Each finding's file, without its folder, and its rule."""
    return sorted((each.file.rpartition("/")[2], each.rule) for each in checked(top))


TILED_TABLE = """
[formats.quest]
kind = "grid"
files = ["**/*.tmx"]
cells = "tiled"
movement = "walk"

[formats.quest.world]
outside = ["credits"]

[formats.quest.tiles]
wall = { kind = "solid" }
hero = { kind = "start" }
goal = { kind = "exit" }
door = { leads-to = "{level}", arrives = "{to}", needs = "{key}" }
warp = { leads-to = "{level}", arrives = "{x},{y}" }
chest = { gives = "{holds}" }
lever = { opens = "{targets}" }
"""


def thing(class_name, x, y=0, name="", width=1, **properties):
    own = "".join(f'\n   <property name="{key}" value="{value}"/>' for key, value in properties.items())
    box = f'x="{16 * x}" y="{16 * y}" width="{16 * width}" height="16"'
    return f'name="{name}" type="{class_name}" {box}><properties>{own}</properties></object>'


def tmx(width, *things, height=1):
    objects = "".join(f'\n  <object id="{number}" {each}' for number, each in enumerate(things, start=1))
    size = f'width="{width}" height="{height}" tilewidth="16" tileheight="16"'
    layer = f' <objectgroup name="things">{objects}\n </objectgroup>'
    return f'<map orientation="orthogonal" {size}>\n{layer}\n</map>\n'


def tiled_world(**corners):
    return json.dumps(
        {"maps": [{"fileName": f"{name}.tmx", "x": x, "y": y} for name, (x, y) in corners.items()]}
    )


def village(to="porch", back_at=0, level="house", **more):
    """The key in the village opens the house, in which the goal lies."""
    return {
        "levelsmith.toml": TILED_TABLE,
        "village.tmx": tmx(
            3,
            thing("chest", 0, holds="brass"),
            thing("hero", 1),
            thing("door", 2, name="front", level=level, to=to, key="brass"),
        ),
        "inside/house.tmx": tmx(
            5,
            thing("wall", 4),
            thing("door", back_at, level="../village.tmx", to="front"),
            thing("", 1, name="porch"),
            thing("goal", 2),
        ),
        **more,
    }
