import json
import re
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
    assert run("check").err.startswith("Checked 2 files: no problems.")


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
    assert run("check").err.startswith("Checked 1 file: no problems.")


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
    assert {
        each["file"]
        for each in json.loads(run("check", "--ignore", "soft-lock", "--output-format", "json").out)
    } == {"broken.txt"}


def test_ragged_rows_get_a_warning_and_no_size(folder):
    home = folder({"a.map": lines("### #.....# #.@.$.## ######")})
    assert "the rows differ in length in 1 level" in run("init").err
    assert "size" not in (home / "levelsmith.toml").read_text()


KEYS = ("cells", "after", "skip", "prefix", "rows", "pad", "many")
BOX = lines("### #.# ###")
CAVE = ["#####", "#@.>#", "#####"]


def levels_in(name):
    """Each level's name, with its rows."""
    result = run("generate", name, "--seed", 0, "--output-format", "json", *every_level(name))
    assert result.code == 0, result.err
    return {each["name"]: each["cells"] for each in map(json.loads, result.out.splitlines())}


def every_level(name):
    return ["--all-levels"] if "many = true" in Path("levelsmith.toml").read_text("utf-8") else []


def case(name, text, keys, *sizes):
    return pytest.param(name, text, keys, list(sizes), id=name)


@pytest.mark.slow
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("name", "text", "keys", "sizes"),
    [
        case("words.txt", "1 1 1\n1 0 1\n1 1 1\n", {"cells": "words"}, (3, 3)),
        case("aligned.txt", " 1  1  1\n 1 12  1\n 1  1  1\n", {"cells": "words"}, (3, 3)),
        case("signs.txt", "# # # #\n# . @ #\n# # # #\n", {"cells": "words"}, (4, 3)),
        case("names.txt", "wall wall wall\nwall floor wall\nwall wall wall\n", {"cells": "words"}, (3, 3)),
        case("maze.txt", "#######\n# # # #\n# # # #\n# # # #\n# # # #\n#######\n", {}, (7, 6)),
        case("digits.txt", "1111\n1  1\n1  1\n1  1\n1  1\n1111\n", {}, (4, 6)),
        case("commas.txt", "#####\n#,.,#\n#,,,#\n#.,.#\n#,.,#\n#####\n", {}, (5, 6)),
        case("closed.csv", "1,1,1,\n1,0,12,\n1,1,1,\n", {"cells": "csv"}, (3, 3)),
        case("sheet.csv", "sep=;\nw;w;w;w\nw;;p;w\nw;w;w;w\n", {"cells": "csv"}, (4, 3)),
        case("sky.csv", ",,,\n,p,,\nw,w,,w\nw,w,w,w\n", {"cells": "csv"}, (4, 4)),
        case("tabs.tsv", "1\t1\t1\n1\t0\t1\n1\t1\t1\n", {"cells": "csv"}, (3, 3)),
        case("values.map", "1, 1, 1\n1, 0, 1\n1, 1, 1\n", {"cells": "csv"}, (3, 3)),
        case("two.txt", f"{BOX}\n{ROOM}", {"many": True}, (3, 3), (5, 4)),
        case("ones.txt", f"; 1\n{BOX}; 2\n{ROOM}", {"many": True, "skip": [";"]}, (3, 3), (5, 4)),
        case(
            "titled.txt",
            f"Level 1\n{BOX}\nLevel 2\n{ROOM}",
            {"many": True, "skip": ["Level"]},
            (3, 3),
            (5, 4),
        ),
        case("hash.txt", f"# the first room\n{ROOM}", {"skip": ["# "]}, (5, 4)),
        case("header.map", f"kind cave\ndepth 12\nmap\n{ROOM}", {"after": "map"}, (5, 4)),
        case("sized.txt", f"5 4\n{ROOM}", {"skip": ["5"]}, (5, 4)),
        case("numbered.txt", "1 3 9\n#########\n#p 1 3 x#\n#########\n", {"skip": ["1"]}, (9, 3)),
        case("sized.map", "4 3\n1 1 1 1\n1 3 4 1\n1 1 1 1\n", {"cells": "words", "skip": ["4"]}, (4, 3)),
        case(
            "noted.txt", "# hue 0 9\n1 1 1\n1 0 1\n1 1 1\n# end\n", {"cells": "words", "skip": ["#"]}, (3, 3)
        ),
        case(
            "colors.txt",
            "# paper 0 0 9\n# inked 0 9 0\n# shade 9 0 0\n\n1 1 1\n1 0 1\n1 1 1\n",
            {"cells": "words", "skip": ["#"]},
            (3, 3),
        ),
        case(
            "sprites.txt",
            "1 1 1\n1 0 1\n1 1 1\n\nghost: 1 0 0 1\nghost: 1 1 0 1\n",
            {"cells": "words", "skip": ["ghost:"]},
            (3, 3),
        ),
        case("trimmed.txt", "  ###\n###  #\n# @ $ ##\n#######\n", {"pad": " "}, (8, 4)),
        case(
            "vaults.txt",
            "name:Nook\nD: ### \nD:##.##\nD:#####\n\nname:Cell\nD:###\nD:#.#\nD:###\n",
            {"prefix": "D:", "many": True},
            (5, 3),
            (3, 3),
        ),
        case(
            "game.py",
            "import os\nMAP = [\n" + "".join(f"    {row!r},\n" for row in CAVE) + "]\n",
            {"rows": "quoted"},
            (5, 3),
        ),
        case(
            "lists.py",
            f"NAMES = [\n 'ann',\n 'robert',\n]\nMAP = {json.dumps(CAVE, indent=1)}\n"
            "HELP = [\n 'Press a key',\n]\n",
            {"rows": "quoted", "after": "MAP = [", "skip": ["'Press"]},
            (5, 3),
        ),
        case(
            "levels.json",
            json.dumps({"a": CAVE, "b": BOX.split()}, indent=1),
            {"rows": "quoted", "many": True},
            (5, 3),
            (3, 3),
        ),
        case(
            "map.c",
            "int map[3][4] = {\n  {1, 1, 1, 1},\n  {1, 0, 2, 1},\n  {1, 1, 1, 1}\n};\n",
            {"cells": "csv", "rows": "bracketed"},
            (4, 3),
        ),
    ],
)
def test_it_works_out_how_levels_are_written(folder, name, text, keys, sizes, newline):
    folder({name: text.replace("\n", newline)})
    [table] = started().values()
    assert {key: table[key] for key in KEYS if key in table} == keys
    assert run("check").err.startswith("Checked 1 file: no problems.")
    assert [(len(rows[0]), len(rows)) for rows in levels_in(name).values()] == sizes


def test_words_have_no_space_tile_and_titles_name_levels(folder):
    folder({"a/a.txt": "1 1 1\n1 0 1\n1 1 1\n", "a.txt": f"; one\n{BOX}\n; two\n{BOX.replace('.', '@')}"})
    assert kinds(started("a")["a"]) == {"1": "solid", "0": "open"}
    started()
    assert list(levels_in("a.txt")) == ["one", "two"]


def test_a_tile_that_each_level_has_once_may_be_its_start_or_exit(folder):
    folder({"a.txt": lines("##### #1.X# #####"), "b.txt": lines("##### #X.1# #####")})
    [table] = started().values()
    assert kinds(table) == {"#": "solid", ".": "open", "1": "start", "X": "exit"}


def test_runs_of_numbers_become_ranges(folder):
    folder({"a.csv": "-1,-1,-1,-1,-1\n2,3,4,9,10\n7,7,7,7,7\n"})
    [table] = started().values()
    assert kinds(table) == {"-1": "open", "7": "solid", "2..4": "open", "9": "open", "10": "open"}


def test_a_stray_blank_line_makes_no_collection(folder):
    folder({"a.txt": ROOM, "b.txt": ROOM.replace("$#\n", "$#\n\n")})
    [table] = started().values()
    assert "many" not in table
    assert "a blank line splits the level" in run("check").out


def test_each_way_of_writing_gets_a_table_and_data_gets_none(folder):
    data = {
        "items.csv": "name,price,weight\nsword,12,3.5\nshield,20,6\nrope,1,0.5\n",
        "colors.py": "COLORS = [\n [255, 10, 3],\n [20, 128, 7],\n [90, 14, 200],\n]\n",
    }
    folder(
        {
            "keep/a.txt": ROOM,
            "keep/b.txt": ROOM,
            "keep/c.csv": "1,1\n1,0\n",
            **{f"keep/{k}": v for k, v in data.items()},
        }
    )
    files = {name: table["files"] for name, table in started("keep").items()}
    assert files == {"keep": ["*.txt"], "keep-csv": ["*.csv", "!/items.csv"]}


def test_a_file_that_would_be_misread_is_left_out(folder):
    rows = "4 3 1 1\n1 0 0 1\n1 1 1 1\n"
    folder({"a.txt": f"4 3\n{rows}", "b.txt": rows})
    result = run("init")
    assert "left out a.txt" in result.err
    assert run("check").err.startswith("Checked 1 file: no problems.")


@pytest.mark.parametrize(
    ("level", "keys"),
    [
        (ROOM, {"movement": "walk"}),
        (
            lines("......... ........> .@....### ###...###"),
            {"movement": "platformer", "jump": [1, 4]},
        ),
        (lines("....> ..#== @.#.."), {"movement": "platformer", "jump": [2, 1], "pits": False}),
        (lines("@.k.. ..k.. ....>"), {"movement": "none"}),
        (lines("##### #@#># #####"), {"movement": "none"}),
        (BOX, {"movement": "none"}),
    ],
)
def test_it_suggests_a_movement_to_uncomment(folder, level, keys):
    config = folder({"a.txt": level}) / "levelsmith.toml"
    said = run("init").err
    if keys["movement"] == "none":
        assert "it is not known how the player moves" in said
    else:
        config.write_text(re.sub(r"# (movement|jump|pits) =", r"\1 =", config.read_text()))
        assert levelsmith.load("a.txt").generate().playable
    [table] = tomllib.loads(config.read_text())["formats"].values()
    assert {key: table[key] for key in ("movement", "jump", "pits") if key in table} == keys


def test_a_spring_is_no_second_start_and_no_giant_jump_stands_in_for_it(folder):
    home = folder(
        {path.name: path.read_text() for path in shared("corpus/faults/init-spring/levels").iterdir()}
    )
    [table] = started().values()
    assert (kinds(table)["@"], kinds(table)["S"], table["movement"]) == ("start", "open", "none")
    assert "No usual movement finishes" in (home / "levelsmith.toml").read_text()


def test_it_never_hides_a_built_in_format(folder):
    folder({"rooms/a": ROOM})
    assert {name: table["files"] for name, table in started("rooms").items()} == {"rooms-levels": ["/a"]}


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({"a.txt": ROOM, "levelsmith.toml": "# mine"}, [], "never overwrites"),
        ({"a.txt": PROSE}, [], "found no grid of tiles in this folder"),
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
    assert run("check").err.startswith("Checked 65 files: no problems.")
    runner, mario = started("lode-runner")["lode-runner"], started("mario")["mario"]
    assert (runner["size"], "size" in mario) == ([32, 22], False)
    assert [kinds(runner)[each] for each in "b#GM."] == ["solid", "ladder", "item", "start", "open"]
    assert [kinds(mario)[each] for each in "XBoE-"] == ["solid", "solid", "item", "open", "open"]
    assert run("check", "mario").err.startswith("Checked 15 files: no problems.")
    assert run("check", "lode-runner").err.startswith("Checked 50 files: no problems.")


@pytest.mark.slow
@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize(
    ("jump", "gap", "playable"), [([4, 8], 0, 15), ([4, 4], 0, 11), ([4, 8], 12, 6), ([4, 8], 16, 0)]
)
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
