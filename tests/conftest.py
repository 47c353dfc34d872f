import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from levelsmith.files import pool

# The same cases on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=5000)
settings.load_profile("seeded")

# Many container images set this. Each of the hundreds of programs that the tests start would compile anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A shell's background job ignores Ctrl+C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


_MARKERS_BY_FIXTURE = {"browser": "browser", "launch": "vscode", "bundle": "vscode", "connect": "server"}
_EXTERNAL = {"browser", "firefox", "vscode", "neovim", "wine", "libreoffice", "tiled", "install"}
_SLOW = {*_EXTERNAL, "server", "corpus"}


@pytest.hookimpl(tryfirst=True)  # Before `-m` and pytest-xdist read the markers.
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in _MARKERS_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(_MARKERS_BY_FIXTURE[fixture])
        markers = {marker.name for marker in item.iter_markers()}
        if markers & _EXTERNAL:
            item.add_marker("external")
        if markers & _SLOW or is_hypothesis_test(item.obj):
            item.add_marker("slow")
        if group := _group_of(item, markers):
            item.add_marker(pytest.mark.xdist_group(group))


def _group_of(item, markers):
    """Names the tests that one worker must run: they share files of the checkout, or a costly fixture."""
    if "vscode" in markers:
        return "vscode"
    if "browser" in item.fixturenames or markers & {"wine", "corpus"}:
        return item.module.__name__
    return None


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch, tmp_path_factory):
    for name in ("FORCE_COLOR", "NO_COLOR", "GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def eager_pool(monkeypatch):
    """Whatever may use a pool gets two workers after its first task, however quick that was."""
    monkeypatch.setattr(pool, "cores", lambda: 2)
    monkeypatch.setattr(pool, "_SECONDS_TO_JUDGE_BY", 0)
    monkeypatch.setattr(pool, "_SECONDS_WORTH_A_POOL", 0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder is an empty one. Call it with names and contents to put files there."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write
