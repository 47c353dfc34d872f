"""Importing is most of the time of `check` and of the server's start, so each loads only what it uses."""

import subprocess
import sys

import pytest

from tests.support import EXAMPLES

_LIST_MODULES = """
import atexit, sys
from levelsmith.cli.main import main

atexit.register(lambda: print(*sys.modules))
main(sys.argv[1:])
"""
_LIBRARIES = {"aiohttp", "charset_normalizer", "jinja2", "openpyxl", "PIL", "rich", "shapely", "tomlkit"}
_OTHER_GAMES = {
    "formats.puzzlescript.document",
    "formats.grid.godot",
    "formats.grid.ldtk",
    "generators.learning",
    "kit.game.mending",
    "kit.puzzlescript",
    "kit.quest",
    "kit.world.atlas",
    "play.physics.rules",
    "play.puzzlescript",
    "play.zones",
}
_LAYERS = {"numpy", "kit.layered.model"}
_PICTURES = {"scene.scene", "render.drawing", "preview"}


def _imported(*arguments):
    command = [sys.executable, "-c", _LIST_MODULES, *map(str, arguments)]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    modules = {name.removeprefix("levelsmith.") for name in result.stdout.split()}
    assert f"cli.{arguments[0]}" in modules, result.stderr
    return modules, result.returncode


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("csv/quarry.csv", set()),
        ("dungeon/crypt.txt", set()),
        ("generators/hedges.blockcode", set()),
        ("grid/levels/adit.txt", set()),
        ("pacman/cellar.pacman", set()),
        ("path/courtyard.path.txt", set()),
        ("pathery/castle.blockcode", set()),
        ("rooms/tomb.rooms", set()),
        ("sokoban/depot.xsb", set()),
        ("spelunky2/dwellingarea.lvl", set()),
        ("tiled/mill.tmx", _LAYERS),
        ("weaver/lvl01.weaver.csv", set()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_imports_only_what_its_format_uses(name, needed):
    modules, code = _imported("check", EXAMPLES / name)
    assert code == 0
    unused = _LIBRARIES | _OTHER_GAMES | _LAYERS | _PICTURES | {"lsprotocol", "pygls"}
    assert modules & (unused - needed) == set()


@pytest.mark.slow
def test_a_sound_pacman_map_needs_no_judge():
    modules, _ = _imported("check", EXAMPLES / "pacman/cellar.pacman")
    assert "play.judge" not in modules


@pytest.mark.slow
def test_the_server_starts_without_any_format():
    modules, _ = _imported("server")
    assert "lsp.server" in modules
    assert modules & (_LIBRARIES | _OTHER_GAMES | _LAYERS | {"play.judge", "preview.service"}) == set()
    assert {name for name in modules if name.startswith("formats.")} == {"formats.table"}
