"""A new file is written whole, and never in the place of another."""

import errno
import os

import pytest

from levelsmith.errors import FileError, OverwriteError
from levelsmith.files import disk


def refuse(*args):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.fixture(autouse=True, params=["with hard links", "without"])
def file_system(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr(os, "link", refuse)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_a_file_is_made_and_no_draft_is_left(tmp_path):
    disk.create(tmp_path / "one.txt", b"new")
    assert contents(tmp_path) == {"one.txt": b"new"}
    assert (tmp_path / "one.txt").stat().st_nlink == 1


@pytest.mark.parametrize("name", ["one.txt", "ONE.txt"])
def test_a_name_is_taken_in_any_letter_case(tmp_path, name):
    (tmp_path / "one.txt").write_bytes(b"old")
    with pytest.raises(OverwriteError, match="exists already"):
        disk.create(tmp_path / name, b"new")
    assert contents(tmp_path) == {"one.txt": b"old"}


def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "require_vacant", lambda path: path.write_bytes(b"theirs"))
    with pytest.raises(OverwriteError, match="exists already"):
        disk.create(tmp_path / "one.txt", b"new")
    assert contents(tmp_path) == {"one.txt": b"theirs"}


def test_a_link_to_nothing_is_not_written_through(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "require_vacant", lambda path: path.symlink_to("elsewhere.txt"))
    with pytest.raises(OverwriteError):
        disk.create(tmp_path / "one.txt", b"new")
    assert not (tmp_path / "elsewhere.txt").exists()


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(FileError, match="cannot write"):
        disk.create(tmp_path / "one.txt", b"new")
    assert contents(tmp_path) == {}
