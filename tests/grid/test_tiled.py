"""Tiled maps: what counts on a cell, where findings stand, and what bad input gets."""

import json
import os
import re
import shutil
import struct
import subprocess
import zlib
from base64 import b64encode
from functools import partial
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import levelsmith
from levelsmith.project.workspace import Workspace
from tests.formats import check_promises, mutated
from tests.grid.tiled_maps import BAD_MAPS, TILESET, WALK, drawn, layer, loaded, objects, table, tmx
from tests.support import EXAMPLES, needs, run

ENCODINGS = {
    "xml": "",
    "csv": 'encoding="csv"',
    "base64": 'encoding="base64"',
    **{name: f'encoding="base64" compression="{name}"' for name in ("zlib", "gzip", "zstd")},
}


@pytest.fixture
def load(folder):
    return partial(loaded, folder)


def marked(text, finding):
    line = text.splitlines()[finding.start.line - 1]
    return line[
        finding.start.column - 1 : finding.end.column - 1 if finding.end.line == finding.start.line else None
    ]


def tiled(*arguments, program="tiled"):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(Path.cwd())}
    command = [needs(shutil.which(program), "Tiled"), *arguments]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60)


@pytest.fixture
def mill(folder):
    """The example, with flipped tiles, a shifted group, a template and a name that is not ASCII."""
    files = {path.name: path.read_bytes() for path in (EXAMPLES / "tiled").iterdir()}
    text = files.pop("mill.tmx").decode().replace("\n3,3,", f"\n{3 + 2**31},{3 + 2**30 + 2**29},")
    text = text.replace("<objectgroup", '<group name="Mühle 🌾" offsetx="32"><objectgroup offsetx="-32"')
    text = text.replace("</objectgroup>", "</objectgroup></group>")
    text = text.replace('<object id="7" gid="6"', '<object id="7" template="parts/sack.tx"')
    sack = '<template><tileset firstgid="1" source="../yard.tsx"/><object gid="6"/></template>'
    config = files["levelsmith.toml"].replace(b'["*.tmx"]', b'["*.tmx", "*.tmj"]')
    folder({**files, "levelsmith.toml": config, "parts/sack.tx": sack})
    return text


def saved_by_tiled(text, encoding, name, *options):
    """Tiled saves all layers in the encoding of the last that it read, so an empty layer chooses it."""
    last = f'<layer name="last" width="16" height="8"><data {ENCODINGS[encoding]}/></layer></map>'
    Path("given.xml").write_text(text.replace("</map>", last), "utf-8")
    tiled(*options, "--export-map", "tmx" if name.endswith("tmx") else "json", "given.xml", name)
    return Path(name).read_text("utf-8")


@pytest.mark.tiled
@pytest.mark.parametrize("infinite", "01")
@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, each) for name in ("a.tmx", "a.tmj") for each in ENCODINGS if (name, each) != ("a.tmj", "xml")],
)
def test_every_way_that_tiled_saves_a_map_gives_the_same_level(mill, name, encoding, infinite):
    text = saved_by_tiled(mill.replace('infinite="0"', f'infinite="{infinite}"'), encoding, name)
    assert ("chunk" in text) == (infinite == "1")
    assert {"xml": "<tile gid", "csv": "4,"}.get(encoding, f'"{encoding}"') in text
    file, original = levelsmith.load(name), levelsmith.load(EXAMPLES / "tiled/mill.tmx").generate(0)
    assert (file.check(), file.generate(0).cells) == ([], original.cells)
    assert file.generate(0).metrics == original.metrics

    # Some of the tiles and objects are now left to chance, and the seed's map is written back.
    config = Path("levelsmith.toml")
    config.write_text(re.sub(r'(name = "(wall|sack|key)")', r"\1, chance = 0.5", config.read_text()))
    expected = levelsmith.load(name).generate(4).cells
    assert run("generate", name, "--seed", 4, "--output-format", "source", "-o", f"seed-{name}").code == 0
    config.write_text(config.read_text().replace(", chance = 0.5", ""))
    tiled("--export-map", "tmx", f"seed-{name}", "again.tmx")
    assert levelsmith.load("again.tmx").generate(0).cells == expected != original.cells


@pytest.mark.tiled
@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_tilesets_and_templates_may_be_embedded_or_json(mill, name):
    expected = levelsmith.load(EXAMPLES / "tiled/mill.tmx").generate(0).cells
    text = saved_by_tiled(mill, "csv", name, "--embed-tilesets", "--detach-templates")
    assert ("yard.tsx" in text, levelsmith.load(name).generate(0).cells) == (False, expected)
    tiled("--export-tileset", "json", "yard.tsx", "yard.tsj")
    sack = {"type": "template", "tileset": {"firstgid": 1, "source": "yard.tsj"}, "object": {"gid": 6}}
    Path("sack.tj").write_text(json.dumps(sack))
    Path("b.tmx").write_text(
        mill.replace("yard.tsx", "yard.tsj").replace("parts/sack.tx", "sack.tj"), "utf-8"
    )
    assert (levelsmith.load("b.tmx").check(), levelsmith.load("b.tmx").generate(0).cells) == ([], expected)


@pytest.mark.tiled
@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_a_damaged_map_keeps_every_promise(mill, name):
    text, random = saved_by_tiled(mill, "csv", name), Random(name)
    file = Workspace().open(Path(name))
    assert check_promises(file, range(0, len(text), 7)) >= {"hover", "name", "completion", "tokens", "level"}
    for _ in range(150):
        damaged = mutated(text, random)
        check_promises(file.with_text(damaged), random.choices(range(len(damaged)), k=5))


@pytest.mark.tiled
@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
@pytest.mark.parametrize("offset", ["", '<tileoffset x="5" y="-9"/>'])
def test_a_turned_tile_object_covers_the_cells_that_tiled_draws_it_on(load, alignment, offset):
    random = Random(alignment)
    things = [
        f'gid="1" x="{random.randrange(320)}" y="{random.randrange(320)}" width="{random.randint(20, 90)}" '
        f'height="{random.randint(20, 60)}" rotation="{random.choice([0, 90, 180, 33, -120])}"'
        for _ in range(12)
    ]
    tileset = TILESET.replace(">", f' objectalignment="{alignment}">{offset}<image source="a.png"/>', 1)
    file = load(tmx(tileset, objects(*things), size=(20, 20)))
    Image.new("RGB", (16, 16)).save("a.png")
    tiled("a.tmx", "drawn.png", program="tmxrasterizer")
    with Image.open("drawn.png") as image:
        opacity = image.getchannel("A")
    cells, compared = file.generate(0).cells, 0
    for y, x in (divmod(cell, 20) for cell in range(400)):
        least, most = opacity.crop((x * 16 + 7, y * 16 + 7, x * 16 + 9, y * 16 + 9)).getextrema()
        if least == most:  # An edge that runs through the centre is tested on its own.
            compared += bool(most)
            assert (cells[y][x] == "wall") == bool(most), (x, y)
    assert compared > 30


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        ('type="wall" x="8" y="8" width="32" height="16"', "ww.. .... .... ...."),
        ('type="wall" x="-20" y="40" width="50" height="99"', ".... .... ww.. ww.."),
        ('type="wall" x="64" y="0" width="32" height="16" rotation="90"', "...w ...w .... ...."),
        ('type="wall" width="64" height="64"><ellipse/', ".ww. wwww wwww .ww."),
        ('type="wall" width="64" height="64"><capsule/', ".ww. wwww wwww .ww."),
        ('type="wall" x="8" y="8"><polygon points="0,0 48,0 0,48"/', "www. ww.. w... ...."),
        ('type="gem" x="0" y="0" width="48" height="48"', ".... .g.. .... ...."),
        ('name="gem" x="16" y="32"><point/', ".... .... .g.. ...."),
        ('type="wall" name="gem" width="16" height="16"', "w... .... .... ...."),
        ('type="shiny" name="gem" width="16" height="16"', "g... .... .... ...."),
        ('gid="2" x="16" y="16"', ".g.. .... .... ...."),
        ('gid="2" type="shiny" x="16" y="16"', ".... .... .... ...."),
        ('type="gem" x="16" y="16"><polyline points="0,0 40,40"/', ".... .... ..g. ...."),
    ],
)
def test_the_cells_that_an_object_takes(load, thing, expected):
    file = load(tmx(TILESET, objects(thing), size=(4, 4)))
    assert (drawn(file), file.check()) == (expected, [])


def test_notes_count_the_objects_that_take_no_cell(load):
    thin = 'type="wall" width="4" height="4"', 'type="wall"><polyline points="10,2 20,2"/'
    file = load(tmx(objects(*thin, 'type="gem" x="99"', 'type="cloud" x="99"')))
    assert [(each.severity, each.message) for each in file.check()] == [
        ("info", "2 objects are too small to be in the way, and left out"),
        ("info", "1 object is outside the map, and left out"),
    ]


def test_the_first_key_that_fits_spells_the_cell(load):
    keys = ["cave:0", "cave:3", "3", "4", "cave:3..5", "3..6", "moss:0", "layer:floor", "layer:all"]
    moss = '<tileset firstgid="20" name="moss"/>'
    top = layer("0,0,0,0,0,0,0,0,0,9", name="top", size=(10, 1))
    floor = layer("1,4,5,6,7,20,23,3,0,1", name="floor", size=(10, 1))
    text = tmx(TILESET, moss, floor, f'<group name="all">{top}</group>', size=(10, 1))
    [row] = load(text, tiles="".join(f'"{key}" = {{}}\n' for key in keys)).generate(0).cells
    assert list(row) == [
        "wall",
        "cave:3",
        "4",
        "cave:3..5",
        "3..6",
        "moss:0",
        "3",
        "layer:floor",
        "",
        "layer:all",
    ]


def test_decoration_hides_nothing_and_a_property_gives_a_kind(load):
    text = tmx(TILESET, layer("1,2,3"), layer("9,1,9"), layer("0,0,0"))
    assert [list(row) for row in load(text).generate(0).cells] == [["wall", "wall", "solid"]]
    assert drawn(load(text, 'other-tiles = { kind = "hazard" }')) == "hwh"


def test_a_shifted_layer_and_an_infinite_map_keep_their_tiles_in_place(load):
    assert drawn(load(tmx(TILESET, layer("1,2,0").replace("<layer", '<layer offsetx="13"')))) == ".wg"
    chunk = '<chunk x="-16" y="-4" width="4" height="2">0,0,0,0,0,1,2,0</chunk>'
    text = tmx(
        TILESET,
        f'<layer name="a"><data encoding="csv">{chunk}</data></layer>',
        objects('type="hero" x="-256" y="-48"'),
    )
    file = load(text.replace("<map", '<map infinite="1"'), WALK)
    assert drawn(file) == "hwg"
    assert [each.message for each in file.check()] == [
        "the player cannot get to the gem at 2,0 (-14,-3 in Tiled) in layer `a`"
    ]


def test_json_from_before_tiled_1_2(load):
    tileset = {"firstgid": 1, "tiles": {"0": {"type": "wall"}}, "tileproperties": {"1": {"ladder": True}}}
    layers = [{"type": "tilelayer", "name": 'a {"', "data": [1, 2, 0]}]
    old = {"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset], "layers": layers}
    assert drawn(load(json.dumps(old), name="a.tmj")) == "wl."


def test_a_finding_names_cell_and_layer_and_stands_on_its_text(load):
    packed = b64encode(zlib.compress(struct.pack("<6I", 0, 0, 0, 0, 2, 2))).decode()
    text = tmx(
        TILESET,
        layer("0,1,2,0,0,0", name="wände", size=(6, 1)),
        layer(packed, ENCODINGS["zlib"], name="loot", size=(6, 1)),
        objects('type="hero"', 'type="gem" x="48"'),
        size=(6, 1),
    )
    assert [
        (each.message.partition("gem at ")[2], marked(text, each)) for each in load(text, WALK).check()
    ] == [
        ("2,0 in layer `wände`", "2"),
        ("4,0 in layer `loot`", '<layer name="loot" width="6" height="1">'),
        ("5,0 in layer `loot`", '<layer name="loot" width="6" height="1">'),
        ("3,0 in layer `things`", '<object type="gem" x="48">'),
    ]
    [spare] = load(tmx(objects('type="hero"', 'type="hero" x="32"'))).check()
    assert spare.message.endswith("one is at 2,0 in layer `things`")


def test_a_tileset_may_lie_anywhere_but_only_tileds_files_are_read_outside_the_game(folder):
    tileset = TILESET.replace(' firstgid="1"', "")
    files = dict.fromkeys(["game/art/a.tsx", "game/a.set", "a.tsx", "secret.key"], tileset)
    home = folder({"game/levelsmith.toml": table(), **files})
    (home / "game/link.tsx").symlink_to(home / "secret.key")

    def reading(source):
        folder({"game/maps/a.tmx": tmx(f'<tileset firstgid="1" source="{source}"/>', layer("1,0,0"))})
        file = levelsmith.load("game/maps/a.tmx")
        return [each.message.partition("` ")[2][:12] for each in file.check()] or drawn(file)

    for source in ("../art/a.tsx", "..\\art\\a.tsx", "../a.set", "../../a.tsx", home / "a.tsx"):
        assert reading(source) == "w.."
    assert reading("b.tsx") == reading("../art") == ["cannot be fo"]
    assert reading("../../secret.key") == reading("../link.tsx") == ["lies outside"]
    assert reading(f"/{home}/a.tsx") == ["lies on anot"]


@pytest.mark.parametrize(
    ("part", "beside", "rule"),
    [
        ('<tileset firstgid="9" source="gone.tsx"/>', {}, "missing-tileset"),
        (objects('template="gone.tx"'), {}, "missing-tileset"),
        (
            objects('template="a.tx"'),
            {"a.tx": '<template><tileset source="b.tsx"/><object/></template>'},
            "missing-tileset",
        ),
        (objects('template="a.tx"'), {"a.tx": "<template/>"}, "syntax-error"),
        ("", {"a.tiled-project": "{"}, "syntax-error"),
        ("", {"a.tiled-project": '{"objectTypesFile": "gone.xml"}'}, "missing-tileset"),
    ],
)
def test_a_map_of_which_a_file_was_not_read_gets_no_verdict(load, part, beside, rule):
    file = load(tmx(TILESET, part, objects('type="hero"', 'type="gem" x="32"')), WALK, beside=beside)
    assert [(each.rule, each.severity) for each in file.check()] == [(rule, "error")]
    assert (run("generate", "a.tmx").code, run("route", "a.tmx").code) == (1, 1)
    with pytest.raises(levelsmith.LevelsmithError, match=rule):
        file.generate(0)
    Path("levelsmith.toml").write_text(table(WALK) + f'[check]\nignore = ["{rule}"]')
    assert run("generate", "a.tmx").code == 1


def test_a_document_is_stale_when_its_tileset_changes_and_a_broken_one_is_told_where_it_is_named(load):
    text = tmx('<tileset firstgid="1" source="art/a.tsx"/>', layer("1,0,0"))
    load(text, beside={"art/a.tsx": "<tileset/>"})
    file = Workspace().open(Path("a.tmx"))
    assert (file.document.blocked, file.folder.is_stale({})) == (False, False)
    [error] = load(text, beside={"art/a.tsx": "<tileset>\n<tile</tileset>"}).check()
    assert file.folder.is_stale({})
    assert (error.start.line, error.message[:38]) == (2, "in line 2 of `a.tsx`, the XML is broke")


@pytest.mark.parametrize("case", [name for name, (_, _, _, is_large) in BAD_MAPS.items() if not is_large])
def test_bad_input_gets_one_located_error(load, case):
    make, rule, place, _ = BAD_MAPS[case]
    [error] = load(text := make()).check()
    assert (error.rule, error.severity, marked(text or " ", error)[: len(place)]) == (rule, "error", place)
    assert run("generate", "a.tmx").code == 1


@pytest.mark.parametrize(
    ("keys", "tiles", "words"),
    [
        ("many = true", "", "does not go with"),
        ("", '"a:0..5" = {}\n"a:5..9" = {}', "overlaps the range `a:0..5`"),
    ],
)
def test_a_table_that_suits_no_map_is_refused(folder, keys, tiles, words):
    folder({"levelsmith.toml": table(keys, tiles), "a.tmx": tmx()})
    assert words in run("check").err


@pytest.mark.parametrize("name", ["csv/quarry.csv", "grid/levels/adit.txt", "sokoban/depot.xsb"])
def test_an_export_reads_back_with_no_tiles_listed(folder, name):
    keys = {"csv": 'movement = "platformer"', "gri": "", "sok": f'{WALK}\ngoal = "targets"'}[name[:3]]
    folder({"levelsmith.toml": table(keys).partition("[formats.cave.tiles]")[0]})
    assert run("generate", EXAMPLES / name, "--seed", 0, "-o", "a.tmj").code == 0
    original, again = (
        Workspace().open(path).document.generate(0) for path in (EXAMPLES / name, Path("a.tmj"))
    )
    assert [[(tile.spelling, tile.traits) for tile in row] for row in again.grid.rows()] == [
        [(tile.spelling if tile.traits or not tile.look.is_blank else "", tile.traits) for tile in row]
        for row in original.grid.rows()
    ]
    assert again.playable is (True if keys else None)


def test_a_generator_makes_levels_for_a_tiled_game(folder):
    program = 'Format "cave"\nMap\nhero,,1\nwall,wall,wall\nEndOfMap\nReplacePoint 1 gem EndOfLine\n'
    folder({"levelsmith.toml": table(WALK), "a.blockcode": program})
    assert (drawn(file := levelsmith.load("a.blockcode")), file.check()) == ("h.g www", [])
    assert run("generate", "a.blockcode", "--output-format", "source").code == 2
    assert run("generate", "a.blockcode", "--seed", 0, "-o", "a.tmj").code == 0
    assert drawn(levelsmith.load("a.tmj")) == "h.g www"


def test_nothing_changes_a_map(load):
    text = tmx(TILESET, layer("1, 2 ,0"), objects('type="hero"')) + "  \n\n"
    load(text, "size = [4, 1]")
    assert (run("fmt").code, run("check", "--fix").code, Path("a.tmx").read_text()) == (0, 1, text)
    load(text)
    document = Workspace().open(Path("a.tmx")).document
    with pytest.raises(levelsmith.LevelsmithError, match="in Tiled"):
        document.painter(document.generate(0)).paint({(0, 0): "gem"})
    assert run("generate", "a.tmx", "--output-format", "source").out == text


def test_source_refuses_an_object_that_appears_in_part(load):
    load(
        tmx(objects('type="fog" width="160" height="16"'), size=(10, 1)),
        tiles='fog = { kind = "solid", chance = 0.5 }',
    )
    result = run("generate", "a.tmx", "--seed", 0, "--output-format", "source")
    assert (result.code, result.out, "--output-format tmj" in result.err) == (2, "", True)


def test_the_editor_explains_numbers_and_objects():
    document = Workspace().open(EXAMPLES / "tiled/mill.tmx").document
    text, editor = document.source.text, document.editor
    under_the_bridge = [each.start() for each in re.finditer(",4,4,", text)][3] + 1
    water = editor.hover(under_the_bridge)
    assert water.title == "yard:3 `water` = water"
    assert water.paragraphs[-1] == "What counts at 10,3 in layer `bridges` is bridge (`yard:4`)."
    assert editor.hover(text.index("\n1,") + 1).title == "yard:0 = decoration"
    assert "The player can get here." in editor.hover(gate := text.index('"gate"') + 2).paragraphs[-1]
    assert editor.name_at(gate).config_key == ("tiles", "gate")
    assert len(editor.name_at(text.index('gid="6"')).uses) == 2
    assert [each.label for each in editor.completions(gate)] == [
        "water",
        "cart",
        "miller",
        "sack",
        "key",
        "gate",
        "road",
    ]
    assert [each.label for each in editor.completions(under_the_bridge)] == ["0", "4", "5", "6"]
    assert {each.name: [child.name for child in each.children] for each in editor.symbols()} == {
        "ground": [],
        "bridges": [],
        "walls": [],
        "things": ["miller", "road", "sack", "sack"],
    }
    assert [(document.source.read(each.span), each.file) for each in editor.links()] == [
        ("yard.tsx", "yard.tsx")
    ]
    assert [each.text for each in editor.hints()] == ["16x8, 2 items, 29 moves to the exit"]
    assert {text[each.start : each.end] for each in editor.tokens() if each.kind == "hazard"} == {"4,4"}


def test_init_lists_classes_names_and_layers_and_hides_nothing(folder):
    things = objects('name="Player"', 'name="exit" x="32"', 'type="bat" x="16"', 'name="camera" x="48"')
    text = tmx(
        TILESET,
        layer("9,9,9,9", name="sky", size=(4, 1)),
        layer("0,0,0,9", name="Collision Layer", size=(4, 1)),
        things,
        size=(4, 1),
    )
    folder({"a.tmx": text, "b.tmx": text.replace("orthogonal", "hexagonal")})
    said = run("init").err
    assert "left out b.tmx: this is a hexagonal map" in said
    assert "A player who walks can finish every level." in said
    assert drawn(levelsmith.load("a.tmx")) == "Pbel"
    assert run("check").err == "Checked 1 file: no problems.\n"
    assert re.findall(r'(?m)^# "(.*?)"', Path("levelsmith.toml").read_text()) == [
        "camera",
        "layer:sky",
        "layer:things",
    ]
