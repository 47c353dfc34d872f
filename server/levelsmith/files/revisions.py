"""Copies the files of a git revision to a temporary folder, where they are read like any others."""

import os
import shutil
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
            if disk.is_file(above / inherited):
                shutil.copyfile(above / inherited, checkout.then(above / inherited))
        for names in _batches(top, tree):
            for name, data in _contents(top, tree, names):
                disk.make_folder((copy / name).parent)
                (copy / name).write_bytes(data)
        yield checkout


def _batches(top: Path, tree: str) -> Iterator[list[str]]:
    names: list[str] = []
    total = 0
    for entry in filter(None, _git(top, "ls-tree", "-r", "-l", "-z", tree).split(b"\0")):
        facts, _, name = os.fsdecode(entry).partition("\t")
        _, kind, _, size = facts.split()
        if kind == "blob" and int(size) <= MAX_FILE_BYTES and _is_wanted(name):
            names.append(name)
            total += int(size)
        if total > _BYTES_AT_ONCE:
            yield names
            names, total = [], 0
    yield names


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
