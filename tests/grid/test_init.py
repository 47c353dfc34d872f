import json
import shutil
import tomllib
from pathlib import Path

import pytest

import levelsmith
from tests.grid.games import lines
from tests.support import EXAMPLES, run, shared

ROOM = lines("##### #@.$# #..># #####")
PROSE = "Notes on the levels.\nThe first is easy,\nand the second is hard.\n"


def started(*arguments):
    result = run("init", *arguments)
    assert result.code == 0, result.err
    return tomllib.loads(Path(*arguments, "levelsmith.toml").read_text("utf-8"))["formats"]


def kinds(table):
    return {spelling: tile["kind"] for spelling, tile in table["tiles"].items()}


def test_what_it_writes(folder, snapshot):
    home = folder({"My Game/levels/a.txt": ROOM, "My Game/levels/b.txt": ROOM.replace("$", "k")})
    started("My Game")
    assert (home / "My Game/levelsmith.toml").read_text() == snapshot
    assert run("check").err == "Checked 2 files: no problems.\n"


@pytest.mark.parametrize(
    "level",
    [
        pytest.param("#  #\n    \n####\n", id="spaces"),
        pytest.param("##  \n####\n#   \n", id="spaces only at the ends"),
        pytest.param("##  \n##\t\n##\n\n", id="stray blanks"),
        pytest.param("/\\\"'\n\x7f\t\xe9\u58c1\n", id="characters that TOML escapes"),
        pytest.param(ROOM.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(lines("wwww wggw wgsw wwww"), id="letters"),
    ],
)
def test_check_works_at_once(folder, level):
    folder({"#1 [old]/a.MAP": level})
    started()
    assert run("check").err == "Checked 1 file: no problems.\n"


def test_it_takes_levels_and_nothing_else(folder):
    tomb = (EXAMPLES / "rooms/tomb.rooms").read_bytes()
    others = {
        "notes.txt": PROSE,
        "docs/a.txt": PROSE,
        "tomb.txt": tomb,
        "a.png": b"\0\1",
        "b.json": "[",
        "README": "==\n==",
    }
    folder({"a.txt": ROOM, "broken.txt": lines("##### ### #"), "more/b.txt": ROOM, **others})
    [table] = started().values()
    assert table["files"] == ["/*.txt", "more/*.txt", "!/notes.txt", "!/tomb.txt"]
    assert "size" not in table
    assert levelsmith.load("tomb.txt").format == "rooms"
    assert {each["file"] for each in json.loads(run("check", "--output-format", "json").out)} == {
        "broken.txt"
    }


def test_ragged_rows_get_a_warning_and_no_size(folder):
    home = folder({"a.sok": "  ###\n###  #\n# @ $ ##\n#######\n"})
    assert "the rows differ in length in 1 level" in run("init").err
    assert "size" not in (home / "levelsmith.toml").read_text()


def test_it_never_hides_a_built_in_format(folder):
    folder({"rooms/a": ROOM})
    assert {name: table["files"] for name, table in started("rooms").items()} == {"rooms-levels": ["/a"]}


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({"a.txt": ROOM, "levelsmith.toml": "# mine"}, [], "never overwrites"),
        ({"a.txt": PROSE}, [], "found no grid of characters in this folder"),
        ({"a.txt": ROOM}, ["a.txt"], "it is not a folder"),
        ({}, ["nowhere"], "there is no such folder"),
    ],
)
def test_it_refuses_and_writes_nothing(folder, files, arguments, words):
    home = folder(files)
    result = run("init", *arguments)
    assert result.code == 2
    assert words in result.err
    assert {path.name: path.read_text() for path in home.iterdir()} == files


@pytest.fixture
def corpus(folder):
    for path in shared("corpus/vglc").glob("*/*"):
        Path(path.parent.name).mkdir(exist_ok=True)
        shutil.copyfile(path, Path(path.parent.name, path.name))


@pytest.mark.usefixtures("corpus")
def test_the_levels_of_shipped_games_need_no_help():
    assert list(started()) == ["lode-runner", "mario"]
    assert run("check").err == "Checked 65 files: no problems.\n"
    runner, mario = started("lode-runner")["lode-runner"], started("mario")["mario"]
    assert (runner["size"], "size" in mario) == ([32, 22], False)
    assert [kinds(runner)[each] for each in "b#GM."] == ["solid", "ladder", "item", "start", "open"]
    assert [kinds(mario)[each] for each in "XBoE-"] == ["solid", "solid", "item", "open", "open"]
    assert run("check", "mario").err == "Checked 15 files: no problems.\n"
    assert run("check", "lode-runner").err == "Checked 50 files: no problems.\n"


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize(("jump", "gap", "playable"), [([4, 8], 0, 15), ([4, 4], 0, 6), ([4, 8], 12, 0)])
def test_mario(jump, gap, playable):
    started("mario")
    config = Path("mario/levelsmith.toml")
    movement = f'movement = "platformer"\njump = {jump}\npits = true\ngoal = "right-edge"'
    config.write_text(config.read_text().replace('movement = "none"', movement))
    levels = sorted(Path("mario").glob("*.txt"))
    for path in levels:
        rows = path.read_text().split()
        left = (len(rows[0]) - gap) // 2
        path.write_text("".join(f"{row[:left]}{'-' * gap}{row[left + gap :]}\n" for row in rows))
    assert sum(levelsmith.load(path).generate().playable for path in levels) == playable
    found = json.loads(run("check", "--select", "unplayable", "--output-format", "json").out)
    assert len(found) == 15 - playable
