"""`--output-format source` writes a level as its game loads it, and replaces nothing unasked."""

import re

import pytest

import levelsmith
from levelsmith.kit.own import OwnTable
from tests.rooms.files import TOMB
from tests.support import EXAMPLES, run

CASTLE = EXAMPLES / "pathery" / "castle.blockcode"
DOORS = '[rooms.tiles]\n"@" = { kind = "start" }\n">" = { kind = "exit" }'


def source(name, *arguments):
    return run("generate", name, "--seed", 3, "--output-format", "source", *arguments)


@pytest.mark.parametrize("table", ["", DOORS])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rooms_give_their_cells_with_the_doors_that_the_table_has(folder, table, newline):
    folder({"tomb.rooms": TOMB.replace("\n", newline).encode(), "levelsmith.toml": table})
    level = levelsmith.load("tomb.rooms").generate(3)
    for door, spelling in zip(("entrance", "exit"), "@>" if table else "", strict=False):
        x, y = level.details[door]
        level.cells[y][x] = spelling
    assert source("tomb.rooms").out == "".join("".join(row) + newline for row in level.cells)


def test_pathery_gives_its_map_codes():
    codes = run("generate", CASTLE, "--seed", 3, "--count", 2, "--output-format", "code").out
    assert (source(CASTLE, "--count", 2).out, codes.count("\n")) == (codes, 2)


def test_another_format_is_refused_by_name():
    result = source(next((EXAMPLES / "pacman").glob("*.pacman")))
    assert (result.code, "pacman format does not support --output-format source" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("pattern", "suffix"),
    [
        *[("levels/*.csv", ".csv"), ("**/*.map.txt", ".map.txt"), ("one.dat", ".dat")],
        *[("v1.2/*", ".txt"), ("*.[ct]sv", ".txt"), ("*.lv?", ".txt"), ("LEVELS", ".txt")],
    ],
)
def test_a_file_ends_as_the_first_pattern_does(pattern, suffix):
    assert OwnTable(files=(pattern, "*.other")).suffix == suffix


@pytest.mark.parametrize(("name", "target"), [("tomb.rooms", "out.csv"), (CASTLE, "out.pathery")])
def test_a_file_is_replaced_only_by_force(folder, name, target):
    path = folder({"tomb.rooms": TOMB, target: "mine"}) / target
    refused = source(name, "-o", target)
    assert (refused.code, "--force" in refused.err, path.read_text()) == (2, True, "mine")
    assert (source(name, "-o", target, "--force").code, path.read_text()) == (0, source(name).out)


@pytest.mark.parametrize("target", ["tomb.rooms", "other.rooms", "levelsmith.toml"])
def test_force_spares_generators_and_the_configuration(folder, target):
    path = folder({"tomb.rooms": TOMB, "other.rooms": TOMB, "levelsmith.toml": DOORS}) / target
    before = path.read_bytes()
    assert (source("tomb.rooms", "-o", target, "--force").code, path.read_bytes()) == (2, before)


def test_one_file_in_the_way_stops_the_whole_folder(folder):
    here = folder({"tomb.rooms": TOMB, "out/tomb-5.txt": "mine"})
    assert source("tomb.rooms", "--count", 4, "-o", "out").code == 2
    assert [path.name for path in (here / "out").iterdir()] == ["tomb-5.txt"]
    assert source("tomb.rooms", "--count", 4, "-o", "out", "--force").code == 0
    assert {path.stat().st_size for path in (here / "out").iterdir()} == {41 * 32}


def test_tmj_replaces_a_claimed_map_only_by_force(folder):
    table = '[formats.mine]\nkind = "grid"\nfiles = ["maps/*.tmj"]\n[formats.mine.tiles]\n"0" = {}'
    folder({"tomb.rooms": TOMB, "levelsmith.toml": table, "maps/notes.md": ""})
    for target, codes in (("maps/a.tmj", [0, 2, 0]), ("a.tmj", [0, 0, 0])):
        assert [
            run("generate", "tomb.rooms", "-o", target, *more).code for more in ((), (), ["--force"])
        ] == codes


GENERATOR = """Format "game"
Size 9 By 5 Of floor
Scatter floor wall 30 EndOfLine
ReplacePoint floor hero stairs EndOfLine
"""


def game(keys="", floor=".", wall="#", files="levels/*.dat"):
    return f"""[formats.game]
kind = "grid"
files = ["{files}"]
movement = "walk"
{keys}
[formats.game.tiles]
'{floor}' = {{ name = "floor" }}
'{wall}' = {{ name = "wall", kind = "solid" }}
"2" = {{ name = "hero", kind = "start" }}
"3" = {{ name = "stairs", kind = "exit" }}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        game(),
        game(floor=" ", wall="█"),
        game('prefix = "D:"'),
        game("many = true"),
        game('cells = "words"', "0", "10..19"),
        game('cells = "csv"', "-1", "11"),
        game('cells = "csv"', "", "a"),
        game('cells = "csv"', "", "1", "levels/*.tsv"),
        game('cells = "csv"\nrows = "bracketed"', "0", "1", "levels/*.js"),
        game('rows = "quoted"', "\\", '"', "levels/*.py"),
    ],
    ids=range(10),
)
def test_what_is_written_reads_back_as_the_same_cells_and_is_written_the_same_again(folder, table):
    here = folder({"levelsmith.toml": table, "a.blockcode": GENERATOR})
    assert source("a.blockcode", "--count", 4, "-o", "levels/").code == 0
    for seed, path in zip(range(3, 7), sorted((here / "levels").iterdir()), strict=True):
        made, read = levelsmith.load("a.blockcode").generate(seed), levelsmith.load(path).generate()
        assert (read.cells, read.playable, read.metrics) == (made.cells, made.playable, made.metrics)
        assert source(path).out == path.read_text("utf-8")


def test_a_level_with_a_problem_is_written_with_a_warning(folder):
    folder({"levelsmith.toml": game(), "a.blockcode": GENERATOR.replace("30", "60")})
    levels = map(levelsmith.load("a.blockcode").generate, range(3, 43))
    lost = [level.seed for level in levels if not level.playable]
    result = source("a.blockcode", "--count", 40, "-o", "levels/")
    assert (result.code, len(lost) > 10) == (0, True)
    assert [int(seed) for seed in re.findall(r"warning: a, seed (\d+)", result.err)] == lost[:10]
    assert f"{len(lost) - 10} more warnings" in result.err
    assert "warning" not in source("a.blockcode", "--playable").err


def test_an_ending_that_does_not_suit_is_refused_with_the_way_out(folder):
    art = folder({"levelsmith.toml": game(), "a.blockcode": GENERATOR, "art.png": "mine"}) / "art.png"
    refused = source("a.blockcode", "-o", "art.png", "--force")
    assert (refused.code, "end the name in .dat" in refused.err, art.read_text()) == (2, True, "mine")
    assert "--output-format source" in run("generate", "a.blockcode", "-o", "new.csv").err
