"""`levelsmith new` for the user's own formats."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelsmith
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.new import create
from levelsmith.tasks.offers import offers
from tests.new.test_files import assert_sound, refusal
from tests.support import EXAMPLES, run, shared

TILES = {
    ".": "",
    "#": 'kind = "solid"',
    "@": 'kind = "start"',
    ">": 'kind = "exit"',
    "$": 'kind = "item"',
}
NUMBERS = dict(zip(["0", "1", "20", "21", "10"], TILES.values(), strict=True))
WALK, JUMP = 'movement = "walk"', 'movement = "platformer"'


def config(*keys, tiles=TILES, files="*.txt", kind="grid"):
    entries = (f"'{spelling}' = {{ {entry} }}" for spelling, entry in tiles.items())
    lines = [
        "[formats.game]",
        f'kind = "{kind}"',
        f'files = ["{files}"]',
        *keys,
        "[formats.game.tiles]",
        *entries,
    ]
    return {"levelsmith.toml": "\n".join(lines)}


def start_in_copy(game, root):
    shutil.copytree(game, root / "game", copy_function=shutil.copyfile)
    (root / "game").chmod(0o755)
    offer = offers(root / "game", Workspace())[0]
    assert "own format" in offer.title
    return create(root / "game" / offer.name)


@pytest.mark.parametrize(
    "example", ["csv", "dungeon", "generators", "grid", "ice", "learn", "physics", "puzzlescript"]
)
def test_each_example_gets_a_level_that_takes_moves_to_win(tmp_path, example):
    made = start_in_copy(EXAMPLES / example, tmp_path)
    assert_sound(made.path)
    level = levelsmith.load(made.path).generate(0)
    assert (level.playable, made.remarks) == (True, [])
    assert len(level.details["moves"] if example == "puzzlescript" else level.details["route"]) > 1


@pytest.mark.corpus
@pytest.mark.parametrize("game", ["isaac", "movingai", "shooter", "zelda"])
def test_real_games_get_a_sound_level(tmp_path, game):
    assert_sound(start_in_copy(shared(f"corpus/games/{game}"), tmp_path).path)


def test_a_map_of_a_world_has_no_second_start_and_says_that_nothing_leads_to_it(tmp_path):
    made = start_in_copy(EXAMPLES / "quest", tmp_path)
    assert set(made.path.read_text()) == set("#.\n")
    assert [each[:24] for each in made.remarks] == ["no play gets to the map "]
    assert run("check", tmp_path).code == 0


@pytest.mark.parametrize("world", ["{}", '{ order = ["a"] }', '{ start = "a" }'])
def test_the_first_map_of_a_world_is_a_whole_game(folder, world):
    folder(config(WALK, f"world = {world}"))
    assert run("new", "a.txt").code == 0
    assert_sound(".")
    assert "b" in run("new", "b.txt").err.partition("warning")[2]
    assert run("check").code == 0


@pytest.mark.parametrize(
    ("keys", "tiles"),
    [
        ([WALK, 'goal = "targets"'], {"b": 'kind = "box", min = 3', "x": 'kind = "target"'}),
        ([WALK, 'goal = "items"', "size = [4, 3]"], {}),
        ([WALK, "size = [3, 1]"], {}),
        ([WALK, 'goal = "right-edge"'], {}),
        ([JUMP, 'goal = "right-edge"', "pits = true"], {}),
        ([JUMP, 'require = ["enclosed", "connected", "no-soft-lock"]'], {"^": 'kind = "hazard", min = 4'}),
        ([WALK], {">": 'kind = "exit", needs = { gem = 3 }', "g": 'gives = "gem"'}),
        ([WALK], {">": 'kind = "exit", open-when = "red"', "/": 'toggles = "red"'}),
        ([WALK], {"D": 'uses = "key", min = 2', "k": 'gives = "key"', "T": 'teleport = "T", min = 1'}),
        ([WALK, 'goal = "items-then-exit"'], {"$": 'kind = "item", min = 40'}),
        ([WALK], {"#": 'kind = "solid", max = 5'}),
        ([JUMP, "physics = { body = [2.5, 3.5], speed = 8, gravity = 60, jump-height = 2 }"], {}),
        ([WALK, 'cells = "words"'], {}),
        ([WALK, 'after = "map"', 'prefix = "D:"'], {}),
        ([WALK, 'rows = "quoted"'], {}),
    ],
)
def test_the_level_meets_what_the_table_asks(folder, keys, tiles):
    folder(config(*keys, tiles=TILES | tiles))
    assert (made := run("new", "a.txt")).code == 0, made.err
    assert run("check", "--strict").code == 0
    assert levelsmith.load("a.txt").generate(0).playable


@settings(max_examples=25, deadline=None)
@given(
    movement=st.sampled_from([WALK, JUMP]),
    goal=st.sampled_from(["exit", "items", "items-then-exit", "right-edge"]),
    size=st.tuples(st.integers(8, 30), st.integers(4, 12)),
    items=st.integers(0, 3),
    spikes=st.integers(0, 2),
)
def test_any_plain_table_gets_a_playable_level_of_its_size(
    tmp_path_factory, movement, goal, size, items, spikes
):
    root = tmp_path_factory.mktemp("table")
    tiles = TILES | {"$": f'kind = "item", min = {items}', "^": f'kind = "hazard", min = {spikes}'}
    table = config(movement, f'goal = "{goal}"', f"size = {list(size)}", tiles=tiles)
    (root / "levelsmith.toml").write_text(table["levelsmith.toml"])
    level = levelsmith.load(create(root / "a.txt").path).generate(0)
    assert (level.playable, (level.width, level.height)) == (True, size)


@pytest.mark.parametrize(
    ("keys", "old", "new"),
    [
        (['cells = "csv"'], "0;20;0;21;1;\r\n" * 3, "1;1;1;1;1;\r\n1;20;0;21;1;\r\n1;1;1;1;1;\r\n"),
        (['cells = "csv"'], "20, 0, 0, 21, 1\n" * 3, "1, 1, 1, 1, 1\n1, 20, 0, 21, 1\n1, 1, 1, 1, 1\n"),
        (['cells = "csv"'], "sep=;\n" + "20;0;0;21;1\n" * 3, "sep=;\n1;1;1;1;1\n1;20;0;21;1\n1;1;1;1;1\n"),
        (['after = "map"'], "width 5\nmap\n..@..\n.....\n>....\n", "width 5\nmap\n#####\n#@.>#\n#####\n"),
        (["many = true", 'skip = [";"]'], "; Old\n" + "@..>#\n" * 3, "; My cave\n#####\n#@.>#\n#####\n"),
        (
            ['rows = "quoted"'],
            'import os\nROWS = [\n  "@....",\n  ".....",\n  "....>",\n]\nrun()\n',
            'ROWS = [\n  "#####",\n  "#@.>#",\n  "#####",\n]\n',
        ),
    ],
)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_written_as_the_other_levels_are(folder, keys, old, new, codec):
    is_csv = "csv" in keys[0]
    root = folder(config(WALK, "size = [5, 3]", *keys, tiles=NUMBERS if is_csv else TILES))
    folder({"old.txt": old.encode(codec)})
    assert (made := run("new", "my-cave.txt")).code == 0, made.err
    assert (root / "my-cave.txt").read_bytes() == new.encode(codec)
    assert ("a copy from old.txt" in made.err) == new.startswith(("width", "ROWS"))


def test_the_configured_encoding_spells_the_tiles(folder):
    table = config(WALK, tiles={"壁": 'kind = "solid"'} | TILES)["levelsmith.toml"]
    root = folder({"levelsmith.toml": f'encoding = "cp932"\n{table}'})
    assert run("new", "a.txt").code == 0
    assert (root / "a.txt").read_bytes().decode("cp932").startswith("壁壁")
    assert_sound("a.txt")


@pytest.mark.parametrize(
    ("keys", "tiles"),
    [
        ([], {}),
        (["grid = [3, 1]", "size = [7, 5]"], {}),
        ([WALK, "grid = [1, 3]"], {}),
        ([], {"H": 'kind = "ladder"', "$": 'kind = "item", min = 1'}),
        ([], {"H": 'kind = "ladder"', ">": 'kind = "exit", needs = "key"', "k": 'gives = "key", place = 1'}),
    ],
)
def test_rooms_of_ones_own_have_its_tiles_and_size(folder, keys, tiles):
    root = folder(config(*keys, tiles=TILES | tiles, kind="rooms"))
    folder({"levelsmith.toml": "check = { seeds = 10 }\n" + (root / "levelsmith.toml").read_text()})
    assert (made := run("new", "a.txt")).code == 0, made.err
    assert_sound("a.txt")
    assert set("01").isdisjoint((root / "a.txt").read_text())


@pytest.mark.parametrize("table", [config(WALK), config(JUMP, 'cells = "csv"', tiles=NUMBERS)])
def test_a_generator_is_for_the_folders_own_format(folder, table):
    folder(table)
    assert (made := run("new", "a.blockcode")).code == 0, made.err
    assert_sound("a.blockcode")
    document = levelsmith.load("a.blockcode")
    assert len({str(document.generate(seed).cells) for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("table", "arguments", "reason"),
    [
        (
            config(files="levels/*.txt"),
            ["a.txt"],
            "for game, its path from levelsmith.toml must match `levels/*.txt`",
        ),
        (config(files="levels/*.txt"), ["a", "--format", "game"], "must match `levels/*.txt`"),
        (config('cells = "tiled"'), ["a.txt"], "made in Tiled"),
        (config('cells = "json"', 'grid = "rows"'), ["a.txt"], "copy one of your levels"),
        (config(WALK, "size = [1, 1]"), ["a.txt"], "do not fit its size"),
        (config(WALK, "size = [9999, 9999]"), ["a.txt"], "past the limit"),
        (config(WALK, tiles=TILES | {"$": "min = 999999999"}), ["a.txt"], "asks for more than"),
        (config(WALK, tiles=TILES | {">": 'kind = "exit", needs = "key"'}), ["a.txt"], "key"),
        (config(WALK, tiles={".": "", ">": 'kind = "exit"'}), ["a.txt"], "no start"),
        (config(kind="nonsense"), ["a.txt"], "levelsmith.toml:2"),
    ],
)
def test_a_refusal_says_why(folder, table, arguments, reason):
    assert reason in refusal(folder(table), *arguments)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("*.txt", "cave08.txt"),
        ("levels/*.map", "levels/level1.map"),
        ("**/maps/*.map", "maps/level1.map"),
        ("levels/", "levels/level1.txt"),
        ("levels/**", "levels/level1.txt"),
        ("stage*_data.csv", "stage1_data.csv"),
        ("/world[1-9].dat", "world1.dat"),
    ],
)
def test_the_offered_name_is_free_and_fits_the_pattern(folder, pattern, name):
    root = folder(config(files=pattern) | {"cave07.txt": "@.>"})
    assert offers(root, Workspace())[0].name == name
    assert run("new", name).code == 0
