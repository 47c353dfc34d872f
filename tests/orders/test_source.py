"""`--output-format source` writes a level as its game loads it, and replaces nothing unasked."""

import pytest

import levelsmith
from levelsmith.formats.own import OwnTable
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
