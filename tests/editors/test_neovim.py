"""Real Neovim, headless. Each Lua file beside this one is a designer's few minutes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual import blocks
from tests.support import EXAMPLES, PATIENCE, PROGRAM, ROOT, needs

pytestmark = pytest.mark.neovim

HERE = Path(__file__).parent
KEEP = 'Name "Keep"\nMap\n  s1 .  .  f1\n  .  1  1  .\nEndOfMap\nReplacePoint 1 Rock EndOfLine\n'


@pytest.fixture
def neovim(folder):
    program = needs(shutil.which("nvim"), "Neovim")

    def drive(script, files, *flags):
        home = folder(files)
        environment = {
            **os.environ,
            **{f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "STATE")},
            "LUA_PATH": f"{HERE}/?.lua;;",
            "LEVELSMITH_COMMAND": json.dumps([*PROGRAM, "server"]),
            "LEVELSMITH_PATIENCE": str(PATIENCE),
            "LEVELSMITH_PLUGIN": str(ROOT / "neovim"),
        }
        command = [program, "--clean", "--headless", *flags, "-l", HERE / script]
        result = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=10 * PATIENCE, check=False
        )
        assert result.returncode == 0, result.stderr
        assert "Error" not in result.stderr

    return drive


def test_without_the_plugin_a_mistake_shows_and_the_map_opens(neovim):
    neovim("without_plugin.lua", {"keep.blockcode": KEEP})


def test_the_plugins_preview_follows_edits_and_leads_back_to_the_source(neovim):
    neovim("with_plugin.lua", {"keep.blockcode": KEEP})


@pytest.mark.parametrize("is_on_path", [True, False])
def test_the_manuals_setup_marks_a_mistake(neovim, folder, monkeypatch, is_on_path):
    programs = Path(sys.executable).parent
    adding, locating = (text for label, text in blocks(ROOT / "docs/editors.md") if label == "lua")
    if is_on_path:
        monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    setup = (
        adding if is_on_path else adding + locating.replace("/path/to/levelsmith/.venv/bin", str(programs))
    )
    folder({"init.lua": setup.replace("/path/to/levelsmith", str(ROOT))})
    neovim("from_the_manual.lua", {"keep.blockcode": KEEP.replace("Rock", "Rokc")}, "-u", "init.lua")


def test_an_unsaved_edit_of_the_characters_marks_the_open_level(neovim):
    characters = "id,name,text\n1,Ada,Hello\n3,Bo,Goodbye\n"
    neovim("neighbours.lua", {"lvl01.weaver.csv": "s,npc01\n1,npc03\n", "npcs.weaver.csv": characters})


def test_the_level_and_the_close_up_fit_a_screen_of_80_columns(neovim):
    files = {
        path.name: path.read_bytes()
        for path in (EXAMPLES / "rooms/tomb.rooms", *EXAMPLES.rglob("courtyard.path.txt"))
    }
    neovim("small_screen.lua", {**files, "wide.blockcode": f"Map\ns1 {'. ' * 60}f1\nEndOfMap\n"})


def test_a_buffer_with_no_name_can_be_given_an_own_format(neovim):
    table = '[formats.keep]\nkind = "grid"\nfiles = ["*.keep"]\ntiles."#" = { kind = "solid" }\n'
    neovim("own_format.lua", {"levelsmith.toml": table})
