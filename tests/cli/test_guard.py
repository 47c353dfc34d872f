"""`-o` never replaces a user's work, and never writes one kind of file under the name of another."""

import os
import shutil
from pathlib import Path

import pytest

from tests.cli.test_check import GOOD
from tests.support import EXAMPLES, run

ROOM = "point a { x=0 y=0 }\npoint b { x=9 y=0 }\npoint c { x=0 y=9 }\ntriangle { points=a,b,c }\n"
MAZE = "x=5\ny=3\nmapchange=cellar\nMAPSTART\n#####\n#r*0#\n#####\n"
CONFIG = '[files]\n"maps/*.dat" = "blockcode"\n'


@pytest.fixture(autouse=True)
def home(folder):
    top = folder(
        {
            "a.blockcode": GOOD,
            "b.blockcode": "broken",
            "yard.path.txt": ROOM,
            "yard.png": b"\x89PNG\0 the art",
            "hall.path.txt": ROOM,
            "shed.path.txt": ROOM,
            "art/shed.png": b"\x89PNG\0 the shed",
            "maze.pacman": MAZE,
            "attic.txt": MAZE,
            "lvl01.weaver.csv": "s,1,npc01\n",
            "npcs.weaver.csv": "id,name,text\n1,Ada,Hello\n",
            "one.data": GOOD,
            "two.data": GOOD,
            "maps/c.dat": "broken",
            "levelsmith.toml": CONFIG,
            "other.conf": CONFIG,
        }
    )
    shutil.copy(EXAMPLES / "spelunky2/dwellingarea.lvl", top)
    (top / "shed.png").symlink_to("art/shed.png")
    (top / "soft.png").symlink_to("yard.png")
    (top / "dangling.png").symlink_to("hall.png")
    (top / "here").symlink_to(".")
    (top / "yard-0.svg").symlink_to("b.blockcode")
    for name, link in [
        ("yard.png", "art/hard.png"),
        ("npcs.weaver.csv", "hard.txt"),
        ("b.blockcode", "b.out"),
    ]:
        os.link(name, link)
    return top


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate yard.path.txt -o yard.png", "a file that yard.path.txt reads"),
        ("generate yard.path.txt -o yard.png --watch", "a file that yard.path.txt reads"),
        ("generate yard.path.txt -o YARD.PNG", "yard.path.txt"),
        ("generate yard.path.txt -o soft.png", "reads"),
        ("generate yard.path.txt -o art/hard.png", "reads"),
        ("generate shed.path.txt -o art/shed.png", "reads"),
        ("generate hall.path.txt -o hall.png", "would read"),
        ("generate hall.path.txt -o here/hall.png", "would read"),
        ("generate hall.path.txt -o dangling.png", "would read"),
        ("generate a.blockcode -o yard.png", "yard.path.txt reads"),
        ("generate maze.pacman -o cellar.txt", "would read"),
        ("generate lvl01.weaver.csv -o npcs.weaver.csv", "a spreadsheet"),
        ("generate lvl01.weaver.csv -o hard.txt", "reads"),
        ("generate dwellingarea.lvl -o generic.lvl", "the spelunky2 format"),
        ("generate a.blockcode -o b.blockcode", "a level of the blockcode format"),
        ("generate a.blockcode -o b.blockcode --output-format code", "a level of the blockcode format"),
        ("generate a.blockcode -o b.out", "a level of the blockcode format"),
        ("generate a.blockcode -o new.rooms", "the name of a level"),
        ("generate a.blockcode -o attic.txt", "a level of the pacman format"),
        ("generate a.blockcode -o maps/c.dat", "a level of the blockcode format"),
        ("generate one.data --format blockcode -o two.data", "a level of the blockcode format"),
        ("generate yard.path.txt --seed 0 --output-format svg -o .", "a level of the blockcode format"),
        ("generate a.blockcode --config other.conf -o other.conf", "the configuration"),
        ("generate a.blockcode -o levelsmith.toml", "a data file"),
        ("generate a.blockcode -o a.jpg", "a picture"),
        ("generate a.blockcode -o a.TMX", "a level editor's file"),
        ("analyze a.blockcode -o a.png", "a picture"),
        ("analyze a.blockcode -o attic.txt", "a level of the pacman format"),
        ("convert a.blockcode -o maze.pacman", "a level of the pacman format"),
        ("convert yard.path.txt -o yard.png", "a picture"),
        ("convert yard.path.txt -o hall.path.txt", "a level of the path format"),
    ],
)
def test_it_is_refused_and_nothing_changes(command, cause):
    before = contents()
    result = run(*command.split())
    assert (result.code, contents()) == (2, before)
    assert cause in result.err


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"generate a.blockcode -o a.{ending}"
            for ending in ("txt", "json", "pathery", "png", "html", "tmj", "log")
        ),
        "generate a.blockcode --seed 0 --count 2 --output-format code -o codes",
        "generate yard.path.txt -o yard.svg",
        "generate yard.path.txt -o art/yard.png",
        "generate attic.txt -o picture.txt",
        "generate maze.pacman -o cellar.png",
        "analyze attic.txt -o report.txt",
        "convert a.blockcode -o a.pathery",
        "convert yard.path.txt",
    ],
)
def test_exporting_again_is_fine(command):
    before = contents()
    assert [run(*command.split()).code for _ in range(2)] == [0, 0]
    assert contents().items() > before.items()


def test_the_image_of_a_tiled_map_is_guarded_too(home):
    run("generate", "a.blockcode", "-o", "a.tmj")
    [image] = home.glob("a-tiles-*.png")
    image.unlink()
    image.symlink_to("a.blockcode")
    assert run("generate", "a.blockcode", "-o", "a.tmj").code == 2
    assert (home / "a.blockcode").read_text() == GOOD


NAMED = [
    "art/sheet.png",
    "art/one.png",
    "art/sack.png",
    "maps/sky.png",
    "maps/notes.txt",
    "art/set.json",
    "types.json",
]
MAP = """<map width="1" height="1" tilewidth="8" tileheight="8">
<properties><property name="notes" type="file" value="notes.txt"/></properties>
<tileset firstgid="1" source="../art/set.json"/>
<group><imagelayer><image source="sky.png"/></imagelayer></group>
<objectgroup><object template="../art/sack.tx"/></objectgroup></map>"""


@pytest.mark.parametrize("level", ["game/maps/a.tmx", "game/maps/b.tmx"])
@pytest.mark.parametrize("name", NAMED)
def test_nothing_that_a_map_or_the_map_beside_it_names_is_replaced(folder, level, name):
    files = {
        **dict.fromkeys(NAMED, "the user's work"),
        "levelsmith.toml": '[formats.g]\nkind = "grid"\nfiles = ["*.tmx"]\ncells = "tiled"',
        "maps/a.tmx": MAP,
        "maps/b.tmx": MAP.partition("\n")[0] + "</map>",
        "art/set.json": '{"tilewidth": 8, "image": "sheet.png", "tiles": [{"id": 0, "image": "one.png"}]}',
        "art/sack.tx": '<template><tileset source="sack.tsx"/><object gid="1"/></template>',
        "art/sack.tsx": '<tileset><image source="sack.png"/></tileset>',
        "g.tiled-project": '{"objectTypesFile": "types.json"}',
        "types.json": "[]",
        "art/old.png": "an earlier export",
    }
    folder({f"game/{path}": text for path, text in files.items()})
    before = contents()
    result = run("generate", level, "-o", f"game/{name}")
    assert (result.code, ".tmx names" in result.err, contents()) == (2, True, before)
    assert run("generate", level, "-o", "game/art/old.png").code == 0


def test_the_image_of_the_example_and_its_project_are_safe_and_a_map_can_be_exported_again(home):
    shutil.copytree(EXAMPLES / "tiled", "mill")
    Path("mill/mill.tiled-project").write_text("{}")
    config = Path("mill/levelsmith.toml")
    config.write_text(config.read_text().replace('"*.tmx"', '"*.tmx", "*.tmj"'))
    before = contents()
    for name in ("yard.png", "mill.tiled-project"):
        assert (run("generate", "mill/mill.tmx", "-o", f"mill/{name}").code, contents()) == (2, before)
    for name in ("one", "two"):
        assert run("generate", "mill/mill.tmx", "-o", f"mill/{name}.tmj").code == 0
