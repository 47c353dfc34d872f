"""The user's cache folder: compiled grammars, and texts that exist only for an editor to open."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from levelsmith.errors import FileError
from levelsmith.files import disk
from levelsmith.version import VERSION

_MOST_KEPT = 100


def grammar_file(name: str) -> str | None:
    """Returns where a compiled grammar is kept, or None if there is no folder that is the user's alone."""
    try:
        folder = _folder() / f"grammars-{VERSION}-{sys.implementation.cache_tag}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (FileError, OSError):
        return None
    # Lark keeps it as a pickle, which must not come from another user.
    is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return str(folder / name) if is_private else None


def keep(name: str, text: str) -> Path:
    """Saves a text under a new path: asked for a file that it has open, an editor shows the old content."""
    from hashlib import blake2s

    previews, data = _folder() / "previews", text.encode()
    folder = previews / blake2s(data).hexdigest()[:10]
    disk.make_folder(folder)
    disk.write_bytes(folder / name, data)
    with suppress(OSError):  # Another server may be clearing up too.
        for old in sorted(previews.iterdir(), key=lambda each: each.stat().st_mtime_ns)[:-_MOST_KEPT]:
            shutil.rmtree(old)
    return folder / name


def _folder() -> Path:
    from platformdirs import user_cache_path

    # With no home folder, platformdirs raises, or in older releases leaves the ~ in the path.
    with suppress(RuntimeError):
        folder = user_cache_path("levelsmith")
        if folder.is_absolute():
            return folder
    raise FileError("there is no cache folder, since there is no home folder: set HOME or XDG_CACHE_HOME")
