"""Reads and writes files."""

import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from levelsmith.errors import FileError
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.text.characters import describe
from levelsmith.text.source import Encoding, Source


def read_bytes(path: Path, most: int = MAX_FILE_BYTES + 1) -> bytes:
    """By default one byte more than the limit allows, so that the caller can tell a file that is past it."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            # Opening a named pipe would wait for ever.
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise FileError(f"cannot read {path}: it is {kind}, not a file")
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileError(f"cannot read {path}: {reason(error)}") from error


def decode(name: str, data: bytes) -> Source:
    """What is not text becomes a source with `data` and no text."""
    from charset_normalizer import from_bytes

    # Unrestricted detection misreads short files.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    )
    # Nearly any bytes are Windows-1252, and the ranking sometimes prefers it for a short UTF-8 file.
    match = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if match is None or "\0" in str(match):
        return Source(name, "", data=data)
    codec = match.encoding
    if codec == "utf_16":  # Python would write that one in the machine's byte order, not the file's.
        codec = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    return Source(name, str(match), Encoding(codec, match.bom))


def encode(source: Source) -> bytes:
    """In the encoding that it was read in."""
    try:
        return ("\ufeff" * source.encoding.bom + source.text).encode(source.encoding.codec)
    except UnicodeEncodeError as error:
        lacking = describe(error.object[error.start])
        raise FileError(f"cannot write {source.id}: its encoding has no place for {lacking}") from error


def write_bytes(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replaces a file all at once or not at all, and keeps its permissions and the links that point at it."""
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:  # Such as /dev/stdout, which must not be replaced.
                device.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise FileError(f"cannot write {path}: {reason(error)}") from error


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, it does not raise where permission is lacking or the name is too long."""
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder {path}: {reason(error)}") from error


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    if path.exists():
        path.open("r+b").close()  # Renaming alone would overwrite a file that is marked read-only.
    draft = path.with_name(f".levelsmith-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
