"""A write keeps all that belongs to a file, and leaves nothing behind."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from levelsmith.errors import FileError
from levelsmith.files.disk import write_bytes

OLD = b"the old content"


@pytest.fixture
def file(folder):
    return folder({"a": OLD}) / "a"


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_hard_link_stays_one(file):
    os.link(file, "b")
    write_bytes(file, b"new")
    assert contents() == {"a": b"new", "b": b"new"}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_stays(file):
    os.chown(file, 1234, 5678)
    write_bytes(file, b"new")
    assert (file.stat().st_uid, file.stat().st_gid, contents()) == (1234, 5678, {"a": b"new"})


@pytest.mark.parametrize("number", [errno.EACCES, errno.EBUSY])
def test_a_file_that_cannot_be_renamed_over_is_written_in_place(file, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "replace", refuse)
    write_bytes(file, b"new")
    assert contents() == {"a": b"new"}


def test_a_write_in_place_that_fails_puts_the_old_content_back(file, monkeypatch):
    def disk_full(_):
        monkeypatch.setattr(os, "fsync", real)
        raise OSError(errno.ENOSPC, "No space left on device")

    real = os.fsync
    os.link(file, "b")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="no space"):
        write_bytes(file, b"new" * 100)
    assert contents() == {"a": OLD, "b": OLD}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
@pytest.mark.parametrize(
    ("script", "left"),
    [("os.fsync = stop; pieces = [b'new']", b"new"), ("pieces = map(stop, [b'new'])", OLD)],
    ids=["while it is saved", "while it is made"],
)
def test_a_stop_leaves_one_whole_file(file, stop, script, left):
    program = (
        "import os, pathlib, signal; from levelsmith.files.disk import write_bytes;"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"stop = lambda _: signal.raise_signal({int(stop)}); {script}; write_bytes(pathlib.Path('a'), pieces)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, contents()) == (-stop, {"a": left})
