"""Copies the files of a git revision to a temporary folder, where they are read like any others."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from levelsmith.errors import FileError, UsageError
from levelsmith.files import disk
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.text.characters import quote

_BYTES_AT_ONCE = 64 * 2**20
_NO_LEVEL_READS = (".wav", ".ogg", ".mp3", ".flac", ".mp4", ".psd", ".blend", ".fbx", ".glb", ".dll", ".exe")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\n")


@dataclass(frozen=True)
class Checkout:
    top: Path
    """The top folder of the repository."""
    root: Path
    """The folder that stands for the root of its drive."""

    def then(self, path: Path) -> Path:
        """Returns where the copy of a file or folder is, or would be."""
        real = Path(os.path.realpath(path if disk.is_folder(path) else path.parent))
        whole = real if disk.is_folder(path) else real / path.name
        return self.root / whole.relative_to(whole.anchor)

    def now(self, path: Path) -> Path:
        return Path(self.top.anchor) / path.relative_to(self.root)

    def borrow(self, path: Path) -> None:
        """Copy a file as it is today, if it lies outside the repository and so has no history."""
        if disk.is_file(path) and not path.is_relative_to(self.top):
            _write(self.then(path), disk.read_bytes(path))


@contextmanager
def checked_out(revision: str, folder: Path, inherited: str) -> Iterator[Checkout]:
    """Copies the repository that holds a folder, and any file named `inherited` in the folders above it."""
    top = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel").rstrip(b"\r\n")))
    try:
        named = _git(top, "rev-parse", "--verify", "--end-of-options", revision).decode().strip()
        tree = _git(top, "rev-parse", "--verify", "--end-of-options", f"{named}^{{tree}}").decode().strip()
    except FileError:
        raise UsageError(
            f"git knows no revision {quote(revision)}; a shallow clone may have to fetch it"
        ) from None
    with TemporaryDirectory(prefix="levelsmith-") as temporary:
        checkout = Checkout(top, Path(os.path.realpath(temporary)))
        copy = checkout.then(top)
        disk.make_folder(copy / ".git")  # It marks the top for whatever searches upwards.
        for above in top.parents:
            checkout.borrow(above / inherited)
        _copy_tree(top, tree, copy)
        yield checkout


def _copy_tree(top: Path, tree: str, copy: Path) -> None:
    names: list[str] = []
    total = 0
    for entry in filter(None, _git(top, "ls-tree", "-r", "-l", "-z", tree).split(b"\0")):
        facts, _, name = os.fsdecode(entry).partition("\t")
        _, kind, identity, size = facts.split()
        if not _is_wanted(name):
            continue
        if kind == "commit":
            _copy_submodule(top / name, identity, copy / name)
        elif int(size) <= MAX_FILE_BYTES:
            names.append(name)
            total += int(size)
        if total > _BYTES_AT_ONCE:
            _copy_files(top, tree, names, copy)
            names, total = [], 0
    _copy_files(top, tree, names, copy)


def _copy_submodule(folder: Path, commit: str, copy: Path) -> None:
    """A shallow clone may lack the commit. The one that is checked out then stands in for it."""
    if not (folder / ".git").exists() or folder.resolve() != folder:
        return
    is_missing = _git(folder, "cat-file", "--batch-check", given=commit.encode()).endswith(b"missing\n")
    _copy_tree(folder, "HEAD" if is_missing else commit, copy)


def _copy_files(top: Path, tree: str, names: Sequence[str], copy: Path) -> None:
    """A pointer of Git LFS becomes its content, if that has been fetched."""
    store = top / os.fsdecode(_git(top, "rev-parse", "--git-common-dir").rstrip(b"\r\n")) / "lfs/objects"
    for name, data in _contents(top, tree, names):
        pointer = _LFS_POINTER.match(data)
        digest = pointer[1].decode() if pointer else ""
        stored = store / digest[:2] / digest[2:4] / digest
        _write(copy / name, disk.read_bytes(stored) if pointer and disk.is_file(stored) else data)


def _write(path: Path, data: bytes) -> None:
    disk.make_folder(path.parent)
    path.write_bytes(data)


def _is_wanted(name: str) -> bool:
    """A tree can hold any name, even one that would lead out of the copy."""
    is_inside = not Path(name).anchor and ".." not in (*Path(name).parts, *PurePosixPath(name).parts)
    return is_inside and "\n" not in name and not name.lower().endswith(_NO_LEVEL_READS)


def _contents(top: Path, tree: str, names: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """A link becomes a copy of its target, and is left out unless that is a file of the same tree."""
    questions = b"".join(os.fsencode(f"{tree}:{name}\n") for name in names)
    answers = BytesIO(_git(top, "cat-file", "--batch", "--follow-symlinks", given=questions))
    for name in names:
        heading = answers.readline().split()
        if heading[-1].isdigit():
            data = answers.read(int(heading[-1]) + 1)[:-1]
            if heading[-2] == b"blob":
                yield name, data


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    try:
        result = subprocess.run(
            ["git", *arguments], cwd=folder, input=given, capture_output=True, check=False
        )
    except OSError as error:
        raise FileError(f"cannot run git: {disk.reason(error)}") from error
    if result.returncode:
        raise FileError(f"git says: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout
