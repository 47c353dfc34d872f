"""`levelsmith diff`, between two files and against git."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

from tests.mending.games import SOUND, SPIKED, TABLES, rows
from tests.support import run

SHORT_CUT = SOUND.replace("##D######", "##D####.#").replace("#k@.....#", "#k....@.#")
LONG_WAY = SOUND.replace("#k@.....#", "#k....@.#")

TILED_TABLE = """
[formats.game]
kind = "grid"
files = ["*.tmj"]
cells = "tiled"
movement = "walk"
tiles = { hero = { kind = "start" }, wall = { kind = "solid" }, stairs = { kind = "exit" } }
"""


@pytest.fixture(autouse=True)
def _tables(folder):
    folder({"levelsmith.toml": TABLES})


def commit(folder="."):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Levels"]):
        subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)


def records(*arguments):
    result = run("diff", *arguments, "--output-format", "json")
    assert result.code < 2, result.err
    return {each["name"]: each for each in map(json.loads, result.out.splitlines())}


def test_a_short_cut_is_told_in_words(folder):
    folder({"old.txt": LONG_WAY, "new.txt": SHORT_CUT})
    result = run("diff", "old.txt", "new.txt")
    assert result.code == 0
    assert (
        "the route fell from 13 moves to 3, and no longer passes the key at 1,1 and the door at 2,2"
        in result.out
    )
    record = records("old.txt", "new.txt")["new.txt"]
    assert (record["cells"], record["new"], record["gone"]) == ([[7, 2]], ["needless-lock"], [])
    assert (record["before"]["metrics"]["route_length"], record["after"]["playable"]) == (13, True)


def test_only_a_new_warning_or_error_fails(folder):
    folder(
        {"good.txt": SOUND, "bad.txt": SPIKED, "worse.txt": SPIKED.replace("^.", "^^"), "typo.orig": "#%\n"}
    )
    codes = [
        run("diff", f"{old}.txt", f"{new}.txt").code
        for old, new in (("good", "bad"), ("bad", "good"), ("bad", "worse"))
    ]
    assert codes == [1, 0, 0]
    assert records("bad.txt", "good.txt")["good.txt"]["gone"] == ["unplayable"]
    assert "it was unreadable, and is now playable" in run("diff", "typo.orig", "good.txt").out
    assert run("diff", "good.txt", "good.txt").out == "No level changed.\n"


def test_a_generator_is_compared_over_the_same_seeds(folder):
    folder({"old.txt": SOUND, "new.txt": SPIKED.replace("^", "?")})
    assert 0.4 < records("old.txt", "new.txt")["new.txt"]["after"]["playable"] < 0.6
    assert "% of 50 seeds" in run("diff", "old.txt", "new.txt", "--seeds", 50).out


def test_a_level_that_is_put_into_a_collection_shifts_no_other(folder):
    a, b, c = (rows(f"{'#' * (5 + n)}/#@{' ' * n}$.#/{'#' * (5 + n)}") for n in range(3))
    folder({"old.xsb": f"{b}\n{c}", "new.xsb": f"{a}\n{b}\n{c}"})
    (record,) = records("old.xsb", "new.xsb").values()
    assert (record["name"], record["before"]) == ("new.xsb: new #1", None)


def test_base_finds_changed_new_and_deleted_levels(folder, monkeypatch):
    home = folder({"maps/a.txt": SOUND, "maps/same.txt": SPIKED, "maps/gone.txt": SOUND})
    commit()
    folder({"maps/a.txt": SPIKED, "maps/new.txt": SOUND, "maps/same.txt": SPIKED.replace("\n", "\r\n")})
    Path("maps/gone.txt").unlink()
    monkeypatch.chdir(home / "maps")
    found = records("--base", "HEAD")
    assert list(found) == ["a.txt", "gone.txt", "new.txt"]
    assert (found["a.txt"]["new"], found["gone.txt"]["after"], found["new.txt"]["before"]) == (
        ["unplayable"],
        None,
        None,
    )
    assert list(records("--base", "HEAD", "gone.txt")) == ["gone.txt"]
    assert run("diff", "--base", "HEAD", "absent.txt").code == 2


def test_base_reads_the_old_table(folder):
    folder({"a.txt": SPIKED, "b.txt": SOUND})
    commit()
    folder({"levelsmith.toml": TABLES.replace('kind = "hazard"', 'kind = "open"')})
    found = records("--base", "HEAD")
    assert (list(found), found["a.txt"]["cells"], found["a.txt"]["gone"]) == (["a.txt"], [], ["unplayable"])


def tiled_game(tileset, cells):
    """A row of a start, a cell and an exit, whose tiles are in another file."""
    layer = {"type": "tilelayer", "name": "tiles", "width": 3, "height": 1, "data": cells}
    sizes = {"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal"}
    return {
        "game/levelsmith.toml": TILED_TABLE,
        "game/a.tmj": json.dumps(
            {**sizes, "layers": [layer], "tilesets": [{"firstgid": 1, "source": tileset}]}
        ),
    }


def tileset(*classes):
    tiles = [{"id": number, "type": name} for number, name in enumerate(classes)]
    return json.dumps({"name": "set", "tilewidth": 8, "tileheight": 8, "tilecount": 3, "tiles": tiles})


def test_base_reads_a_tileset_outside_the_repository(folder, monkeypatch):
    home = folder({"set.tsj": tileset("hero", "wall", "stairs"), **tiled_game("../set.tsj", [1, 2, 3])})
    commit("game")
    folder(tiled_game("../set.tsj", [1, 0, 3]))
    monkeypatch.chdir(home / "game")
    record = records("--base", "HEAD")["a.tmj"]
    assert (record["cells"], record["gone"]) == ([[1, 0]], ["unplayable"])


def test_base_reads_a_submodule_as_it_was(folder, monkeypatch):
    home = folder(
        {"game/art/set.tsj": tileset("hero", "wall", "stairs"), **tiled_game("art/set.tsj", [1, 2, 3])}
    )
    commit("game/art")
    commit("game")
    folder({"game/art/set.tsj": tileset("hero", "grass", "stairs")})
    commit("game/art")
    monkeypatch.chdir(home / "game")
    assert records("--base", "HEAD")["a.tmj"]["gone"] == ["unplayable"]


def test_base_reads_a_level_in_git_lfs(folder):
    digest = hashlib.sha256(SPIKED.encode()).hexdigest()
    folder(
        {"a.txt": f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(SPIKED)}\n"}
    )
    commit()
    folder({"a.txt": SPIKED, f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": SPIKED})
    assert records("--base", "HEAD") == {}


@pytest.mark.parametrize("revision", ["--output=made", "nowhere", "HEAD; touch made", ""])
def test_a_revision_is_data(folder, revision):
    commit()
    result = run("diff", f"--base={revision}")
    assert (result.code, Path("made").exists()) == (2, False)
    assert "git knows no revision" in result.err


def test_a_levels_text_stays_text(folder):
    table = TABLES.replace('name = "door"', 'name = "<b>[x](y) *z*"')
    folder({"levelsmith.toml": table, "old.txt": LONG_WAY, "new.txt": SHORT_CUT})
    markdown, html = (
        run("diff", "old.txt", "new.txt", "--output-format", form).out for form in ("markdown", "html")
    )
    assert r"\<b\>\[x\](y) \*z\*" in markdown
    assert "<b>" not in html
    assert html.count("<figure>") == 2
    assert "#d6249f" in html
