"""The commands and the server in CPython for Windows, under Wine. `.ci/run` installs both.

PNG exports and `--watch` are left out: their libraries need a system library that Wine 8 lacks.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.cli.test_check import GOOD, TYPO
from tests.support import EXAMPLES, ROOT, example_files, needs, run

pytestmark = pytest.mark.wine

TOOLS = Path(os.environ.get("LEVELSMITH_WINDOWS", ROOT / ".tools/windows"))
CASTLE = EXAMPLES / "pathery/castle.blockcode"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Gives a function that runs Windows' Python with some arguments."""
    wine, program = needs(shutil.which("wine"), "Wine"), TOOLS / "python/python.exe"
    needs(program if program.exists() else None, "Python for Windows (see .ci/run)")
    site = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "server/levelsmith", site / "levelsmith")
    shutil.copytree(ROOT / "grammars", site / "levelsmith/grammars")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(site),
        "LANG": "C.UTF-8",
        "PYTHONPATH": f"Z:{site};Z:{ROOT}",
        "WINEPREFIX": str(TOOLS / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",  # NumPy needs Microsoft's C library, which comes with Python.
    }

    def call(*arguments):
        command = [wine, program, *map(str, arguments)]
        return subprocess.run(
            command, env=environment, input=b"", capture_output=True, timeout=60, check=False
        )

    # Wine's services are started apart, or they would hold the first test's pipes open.
    (TOOLS / "prefix").mkdir(exist_ok=True)
    quiet = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=False, **quiet)
    try:
        subprocess.run([wine, "winecfg", "-v", "win10"], check=True, timeout=300, **quiet)
        yield call
    finally:
        subprocess.run(["wineserver", "--kill"], check=False, **quiet)


def printed(result):
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


def test_the_examples_of_every_format_pass(python, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = python("-m", "levelsmith", "check", "examples", "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stderr.decode().startswith(f"Checked {len(example_files())} files")


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", "castle.blockcode", "--seed", 7],
        ["generate", "tomb.rooms", "--seed", 7],
        ["route", "castle.blockcode", "--seed", 7],
        ["analyze", "castle.blockcode", "--seeds", 2000, "--jobs", 2],
    ],
    ids=lambda arguments: " ".join(arguments[:2]),
)
def test_the_results_are_those_of_this_system(python, folder, arguments):
    folder({path.name: path.read_bytes() for path in (CASTLE, EXAMPLES / "rooms/tomb.rooms")})
    arguments = [*arguments, "--output-format", "json"]
    assert printed(python("-m", "levelsmith", *arguments)) == json.loads(run(*arguments).out)


def test_a_walk_follows_patterns_and_redirected_output_keeps_any_name(python, folder):
    config = 'exclude = ["old/**"]\nfiles = { "maps/*.dat" = "blockcode" }'
    levels = dict.fromkeys(["maps/城 Замок.dat", "old/a.blockcode", "maps/out/a.blockcode"], TYPO)
    folder({"levelsmith.toml": config, ".gitignore": "maps/out/", **levels})
    result = python("-m", "levelsmith", "check", "--output-format", "concise")
    assert [line.split(":")[0] for line in result.stdout.decode().splitlines()] == ["maps\\城 Замок.dat"]


def test_an_export_is_written_and_a_level_is_guarded(python, folder):
    home = folder({"a.blockcode": GOOD})
    assert python("-m", "levelsmith", "generate", "a.blockcode", "-o", "a.svg").returncode == 0
    assert python("-m", "levelsmith", "generate", "a.blockcode", "-o", "A.BLOCKCODE").returncode == 2
    assert ("<svg" in (home / "a.svg").read_text(), (home / "a.blockcode").read_text()) == (True, GOOD)


@pytest.mark.parametrize(
    ("arguments", "code"), [("check", 1), ("generate good.blockcode --seed 0 --count 1000000", 0)]
)
def test_a_closed_pipe_keeps_the_verdict(python, folder, arguments, code):
    folder({"good.blockcode": GOOD, "typo.blockcode": TYPO})
    assert printed(python("-m", "tests.windows_client", "into_a_closed_pipe", *arguments.split())) == code


def test_a_file_that_another_program_has_open_is_formatted(python, folder):
    home = folder({"a.blockcode": "map\r\ns1 f1\r\nendofmap\r\n"})
    assert printed(python("-m", "tests.windows_client", "format_while_open", "a.blockcode")) == 0
    assert [path.read_bytes() for path in home.iterdir()] == [b"Map\r\n  s1 f1\r\nEndOfMap\r\n"]


def test_the_server_previews_a_mesh_and_makes_a_report(python, folder):
    mesh = next((EXAMPLES / "path").glob("*.path.txt"))
    folder({path.name: path.read_bytes() for path in (mesh, CASTLE)})
    served = printed(python("-m", "tests.windows_client", "serve", mesh.name, CASTLE.name))
    level = json.loads(run("generate", mesh, "--seed", 1, "--output-format", "json").out)
    assert served["metrics"] == pytest.approx(level["metrics"])
    assert "3,000 seeds" in served["report"]
