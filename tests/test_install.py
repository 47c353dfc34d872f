"""Installs the package as a user does. An editable install would hide a file that the wheel lacks."""

import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from levelsmith.version import VERSION
from tests.orders.test_tutorial import follow_the_tutorial
from tests.preview.page import serving
from tests.support import EXAMPLES, ROOT, example_files, needs
from tests.test_examples import levels_made_by

pytestmark = pytest.mark.install

NEWEST = "python3.15"
PARTS = ("pyproject.toml", "setup.py", "README.md", "LICENSE", "server", "grammars", ".pre-commit-hooks.yaml")


def call(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of_project(folder):
    project = folder / "project"
    project.mkdir()
    for part in PARTS:
        if (ROOT / part).is_dir():
            shutil.copytree(
                ROOT / part, project / part, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
            )
        else:
            shutil.copy(ROOT / part, project)
    return project


def wheel(project):
    call(sys.executable, "-m", "build", "--wheel", cwd=project)
    return next((project / "dist").glob("*.whl"))


def git_url(project):
    git = needs(shutil.which("git"), "git")
    call(git, "init", cwd=project)
    call(git, "add", ".", cwd=project)
    call(
        git,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m",
        "Test",
        cwd=project,
    )
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize(
    ("package", "version"),
    [(wheel, sys.executable), (git_url, sys.executable), (wheel, NEWEST)],
    ids=["wheel", "git", NEWEST],
)
def test_an_installed_copy_is_whole_and_makes_the_same_levels(tmp_path, folder, package, version):
    project = copy_of_project(tmp_path)
    call(needs(shutil.which(version), version), "-m", "venv", "env", cwd=tmp_path)
    python = tmp_path / "env/bin/python"
    call(
        python,
        "-m",
        "pip",
        "install",
        "--no-compile",
        package(project),
        cwd=tmp_path,
    )
    shutil.rmtree(project)

    paths = (path.relative_to(ROOT / "server").with_suffix("") for path in (ROOT / "server").rglob("*.py"))
    call(
        python,
        "-c",
        "\n".join(f"import {'.'.join(path.parts).removesuffix('.__init__')}" for path in paths),
        cwd=tmp_path,
    )
    for example in {path.parent: path for path in example_files()}.values():
        picture = call(
            tmp_path / "env/bin/levelsmith", "generate", example, "--output-format", "svg", cwd=tmp_path
        )
        assert picture.startswith("<svg")
    assert levels_made_by(python) == levels_made_by(sys.executable)
    follow_the_tutorial(folder, tmp_path / "env/bin/levelsmith")
    assert_the_page_is_served_without_node(tmp_path / "env/bin")


def assert_the_page_is_served_without_node(programs):
    page = ROOT / "server/levelsmith/preview/page"
    with serving(EXAMPLES, program=[programs / "levelsmith"], env={"PATH": str(programs)}) as (address, _):
        fetch = build_opener(ProxyHandler({})).open
        assert b"main.js" in fetch(address).read()
        for file in (*page.glob("*.js"), *page.glob("*.css")):
            assert fetch(f"{address.replace('?token=', '')}/{file.name}").read() == file.read_bytes()


def test_the_demo_runs_in_a_fresh_clone(tmp_path):
    git = needs(shutil.which("git") if (ROOT / ".git").exists() else None, "git, with this checkout,")
    for name in call(git, "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / name)
    printed = call("make", "--no-print-directory", "demo", "PIP_NO_COMPILE=0", cwd=tmp_path)
    assert "Castle · seed " in printed
    assert printed.endswith(" .venv/bin/levelsmith preview examples/platformer/foxwood.tmx\n")


@pytest.mark.parametrize("command", ["pipx install .", "uv tool install ."])
def test_an_installer_of_programs_gives_the_command(tmp_path, monkeypatch, command):
    installer, *arguments = command.split()
    for name in ("PIPX_HOME", "PIPX_MAN_DIR", "UV_TOOL_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in ("PIPX_BIN_DIR", "UV_TOOL_BIN_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "bin"))
    for name in ("PIPX_DEFAULT_PYTHON", "UV_PYTHON"):
        monkeypatch.setenv(name, os.path.realpath(sys.executable))
    call(needs(shutil.which(installer), installer), *arguments, cwd=copy_of_project(tmp_path))
    assert call(tmp_path / "bin/levelsmith", "--version", cwd=tmp_path) == f"levelsmith {VERSION}\n"
