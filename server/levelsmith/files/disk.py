"""Reads and writes files."""

import errno
import os
import shutil
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from threading import current_thread, main_thread
from typing import IO

from levelsmith.errors import ConflictError, FileError, OverwriteError
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.text.characters import describe
from levelsmith.text.source import Encoding, Source

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def read_bytes(path: Path, most: int = MAX_FILE_BYTES + 1) -> bytes:
    """Reads by default one byte more than the limit, so that the caller can tell a file that is past it."""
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


def decode(name: str, data: bytes, encoding: str | None = None) -> Source:
    """Reads UTF-8, UTF-16 with a mark, or else the encoding given, by default Windows-1252.

    What is not text becomes a source with `data` and no text.
    """
    if data.isascii() and b"\0" not in data:  # Most levels are, and the library is slow to import.
        return Source(name, data.decode())

    from charset_normalizer import from_bytes

    # Unrestricted detection misreads short files.
    codecs = ["utf_8", "utf_16"] if encoding else ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(data, cp_isolation=codecs, threshold=10, preemptive_behaviour=False)
    # Nearly any bytes are Windows-1252, and the ranking sometimes prefers it for a short UTF-8 file.
    match = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if match is not None and "\0" not in str(match):
        codec = match.encoding
        if codec == "utf_16":  # Python would write that one in the machine's byte order, not the file's.
            codec = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
        return Source(name, str(match), Encoding(codec, match.bom, is_guess=codec == "cp1252"))
    with suppress(UnicodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return Source(name, text, Encoding(encoding, is_reversible=text.encode(encoding) == data))
    return Source(name, "", data=data)


def encode(source: Source) -> bytes:
    """Returns a source's text in the encoding that it was read in."""
    if not source.encoding.is_reversible:
        raise FileError(
            f"cannot write {source.id}: {source.encoding.codec} would spell some of its characters with "
            "other bytes than they have now; save it as UTF-8"
        )
    try:
        return (("\ufeff" if source.encoding.bom else "") + source.text).encode(source.encoding.codec)
    except UnicodeEncodeError as error:
        lacking = describe(error.object[error.start])
        raise FileError(f"cannot write {source.id}: its encoding has no place for {lacking}") from error


def not_text(path: Path, data: bytes, encoding: str | None) -> FileError:
    """Returns the refusal of a file that `decode` could not read."""
    opening, key = data[:1000], "levelsmith.toml"
    for codec, high_bytes in (("utf-16-le", opening[1::2]), ("utf-16-be", opening[::2])):
        if len(high_bytes) / 2 < high_bytes.count(0) and opening.count(0) <= len(high_bytes):
            return FileError(
                f"cannot read {path}: it looks like UTF-16 without a byte order mark. "
                f'Save it as UTF-8, or put encoding = "{codec}" in {key}'
            )
    return FileError(
        f"cannot read {path}: it is not text in UTF-8, UTF-16 or {encoding or 'Windows-1252'}. "
        f'If it has another encoding, name that in {key}, as in encoding = "cp932"'
    )


def write_bytes(path: Path, data: bytes | Iterable[bytes], *, replacing: bytes | None = None) -> None:
    """Writes a file whole or not at all, and keeps its permissions, its owner and every link to it.

    Given `replacing`, it raises a `ConflictError` unless the file still holds that at the last moment.
    """
    from tempfile import SpooledTemporaryFile

    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            # Such as /dev/stdout, which must not be replaced.
            with suppress(BrokenPipeError), path.open("wb") as device:
                device.writelines(pieces)
            return
        real = Path(os.path.realpath(path))
        if real.exists():
            real.open("r+b").close()  # Renaming alone would overwrite a file that is marked read-only.
        else:
            real.parent.stat()  # The pieces may take minutes to make, so a missing folder is told first.
        # Until the last piece is made, a stop leaves nothing behind: this file has no name.
        with SpooledTemporaryFile(MAX_FILE_BYTES) as content:
            for piece in pieces:
                content.write(piece)
            with _stops_deferred():
                if not _replace(real, content, replacing):
                    _overwrite(real, content, replacing)
    except OSError as error:
        raise FileError(f"cannot write {path}: {reason(error)}") from error


def create(path: Path, data: bytes) -> None:
    """Writes a new file whole or not at all. It replaces nothing, not even what appears meanwhile."""
    require_vacant(path)
    draft = _draft_beside(path)
    try:
        with _stops_deferred():
            try:
                _copy(BytesIO(data), draft, "xb")
                _rename_to_vacant(draft, path)
            finally:
                with suppress(OSError):
                    draft.unlink()
    except FileExistsError as error:
        raise _taken(path) from error
    except OSError as error:
        raise FileError(f"cannot write {path}: {reason(error)}") from error


def require_vacant(path: Path) -> None:
    """Refuses a name that is taken, also in another letter case: Windows and macOS could not hold both."""
    if os.path.lexists(path):
        raise _taken(path)
    with suppress(OSError):
        for other in path.parent.iterdir():
            if other.name.casefold() == path.name.casefold():
                raise _taken(other)


@lru_cache(maxsize=4096)
def folder_of(path: Path) -> Path:
    """Returns a path's parent. Each keystroke asks again, and a new `Path` is slow to make and to hash."""
    return path.parent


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


def require_unchanged(path: Path, expected: bytes | None) -> None:
    if expected is not None and read_bytes(path, len(expected) + 1) != expected:
        raise ConflictError(f"cannot write {path}: another program has saved it since it was read")


def _taken(path: Path) -> OverwriteError:
    what = "is a folder" if is_folder(path) else "exists already"
    return OverwriteError(f"{path} {what}, so nothing was written; choose another name")


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".levelsmith-{os.urandom(6).hex()}.tmp")


def _rename_to_vacant(draft: Path, path: Path) -> None:
    """Raises a `FileExistsError` where a plain rename would replace a file."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # A memory stick or a network drive may have no hard links.
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        except OSError:
            path.unlink()
            raise


def _replace(path: Path, content: IO[bytes], replacing: bytes | None) -> bool:
    """Renames a draft over a file. Returns False where that is not allowed, or would lose links or owner."""
    old = path.stat() if path.exists() else None
    if old and old.st_nlink > 1:
        return False
    draft = _draft_beside(path)
    try:
        _copy(content, draft, "xb")
        if old:
            new = draft.stat()
            if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                return False
            shutil.copymode(path, draft)
        require_unchanged(path, replacing)
        draft.replace(path)
    except OSError as error:
        # The folder is read-only, the file is mounted into a container, or Windows has it open elsewhere.
        if old and (isinstance(error, PermissionError) or error.errno in (errno.EBUSY, errno.EROFS)):
            return False
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _overwrite(path: Path, content: IO[bytes], replacing: bytes | None) -> None:
    """Writes into the file itself, and puts its old content back if that fails."""
    old = path.read_bytes()
    require_unchanged(path, replacing)
    try:
        _copy(content, path, "r+b")
    except OSError:
        _copy(BytesIO(old), path, "r+b")
        raise


def _copy(content: IO[bytes], path: Path, mode: str) -> None:
    content.seek(0)
    with path.open(mode) as file:
        shutil.copyfileobj(content, file)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def _stops_deferred() -> Iterator[None]:
    """Lets the block finish before Ctrl-C, a `kill` or a closed terminal takes effect."""
    received: list[int] = []
    # Only the main thread may set handlers. The others write nothing but the editor's cache.
    stops = _STOPS if current_thread() is main_thread() else []
    before = {stop: signal.signal(stop, lambda number, _: received.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
        for number in received:
            signal.raise_signal(number)
