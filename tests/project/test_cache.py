"""Compiled grammars are kept in the user's cache folder, whose state never changes a result."""

import subprocess

import pytest

from levelsmith.errors import FileError
from levelsmith.files.cache import grammar_file, keep
from tests.cli.test_check import TYPO
from tests.support import PROGRAM, run


@pytest.fixture
def cache(folder, monkeypatch):
    home = folder({"a.blockcode": TYPO + "Fill 1 OR EndOfLine\n"}) / ".cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    return home


def checks_as_usual():
    result, usual = (
        subprocess.run([*PROGRAM, "check"], capture_output=True, text=True, check=False),
        run("check"),
    )
    return (result.returncode, result.stdout, result.stderr) == (1, usual.out, usual.err)


def test_a_grammar_is_compiled_once_and_again_if_its_file_is_damaged(cache):
    assert checks_as_usual()
    (file,) = cache.rglob("blockcode")
    saved, whole = file.stat().st_mtime_ns, file.read_bytes()
    assert checks_as_usual()
    assert file.stat().st_mtime_ns == saved
    file.write_bytes(whole[: len(whole) // 2])
    assert checks_as_usual()
    assert file.stat().st_size > len(whole) // 2


def test_a_folder_that_others_can_write_to_is_not_used(cache):
    assert checks_as_usual()
    (file,) = cache.rglob("blockcode")
    file.unlink()
    file.parent.chmod(0o777)
    assert checks_as_usual()
    assert not file.exists()


def test_it_works_where_no_folder_can_be_made(cache):
    cache.write_text("a file is in the way")
    assert checks_as_usual()


def test_a_user_with_no_home_folder_has_no_cache(folder, monkeypatch):
    """A container that runs under a bare user id has none."""
    here = folder({})
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert grammar_file("blockcode") is None
    with pytest.raises(FileError, match="set HOME or XDG_CACHE_HOME"):
        keep("a.preview", "#")
    assert list(here.iterdir()) == []
