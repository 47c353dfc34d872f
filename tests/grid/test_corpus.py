"""Five public games give the answers in their tables, and `init` alone makes each of them readable."""

import json
import shutil

import pytest

import levelsmith
from tests.support import run, shared

SIZES = {
    "isaac": [(13, 7)] * 59,
    "movingai": [(32, 32)],
    "shooter": [(150, 16)] * 3,
    "zelda": [(13, 9)] * 5,
    "zombies": [(50, 30)],
}


def files_of(home):
    return sorted(path for path in home.iterdir() if path.name != "levelsmith.toml")


def levels_in(path):
    many = ["--all-levels"] if path.parent.name == "isaac" else []
    result = run("generate", path, *many, "--seed", 0, "--output-format", "json")
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def levels_of(home):
    return [level for path in files_of(home) for level in levels_in(path)]


def copied(game, folder):
    home = folder({}) / game
    home.mkdir()
    for path in shared(f"corpus/games/{game}").iterdir():
        shutil.copyfile(path, home / path.name)
    return home


def test_isaac():
    home = shared("corpus/games/isaac")
    assert [len(levels_in(path)) for path in files_of(home)] == [17, 42]
    assert run("check", home, "--strict").code == 0


def test_movingai():
    home = shared("corpus/games/movingai")
    arena = levelsmith.load(home / "random-32-32-10.map").generate()
    assert [arena.route(start=(11, 6), goal=goal).length for goal in ((7, 18), (31, 31))] == [16, 45]
    assert run("check", home, "--strict").code == 0


def test_shooter(folder):
    home = copied("shooter", folder)
    levels = levels_of(home)
    assert [each["playable"] for each in levels] == [True, True, False]
    assert "the level has no exit" in str(levels[2]["problems"])
    config = home / "levelsmith.toml"
    config.write_text(config.read_text().replace("jump = [2, 5]", "jump = [2, 3]"))
    assert [each["playable"] for each in levels_of(home)] == [False, False, False]


def test_zelda():
    levels = levels_of(shared("corpus/games/zelda"))
    assert [each["metrics"]["route_length"] for each in levels] == [23, 31, 30, 23, 19]


def test_zombies():
    level = levelsmith.load(shared("corpus/games/zombies/level1.tmx")).generate()
    cells = ((cell, x, y) for y, row in enumerate(level.cells) for x, cell in enumerate(row))
    assert [each for each in cells if each[0] not in ("", "wall")] == [
        ("player", 5, 3),
        ("shotgun", 15, 8),
        ("health", 47, 9),
        ("health", 13, 14),
    ]
    assert level.route(start=(5, 3), goal=(47, 9)).length == 58


@pytest.mark.parametrize("game", SIZES)
def test_init_alone_makes_a_game_readable(folder, game):
    home = copied(game, folder)
    expected = levels_of(home)
    (home / "levelsmith.toml").unlink()
    assert (run("init", home).code, run("check", home, "--strict").code) == (0, 0)
    levels = levels_of(home)
    assert [(each["width"], each["height"]) for each in levels] == SIZES[game]
    if game == "zombies":
        assert (levels[0]["cells"][3][5], levels[0]["cells"][5][7]) == ("player", "wall")
    else:
        assert [each["cells"] for each in levels] == [each["cells"] for each in expected]
