"""The user's cache folder holds compiled grammars, and texts that exist only for an editor to open."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from levelsmith.files import disk
from levelsmith.version import VERSION

_MOST_KEPT = 100


def grammar_file(name: str) -> str | None:
    """Returns where a compiled grammar is kept, or None if there is no folder that is the user's alone."""
    folder = _folder() / f"grammars-{VERSION}-{sys.implementation.cache_tag}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        return None
    # Lark keeps it as a pickle, which must not come from another user.
    is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return str(folder / name) if is_private and folder.is_absolute() else None


def keep(name: str, text: str) -> Path:
    """Each text has a path of its own: asked for a file that it has open, an editor shows the old content."""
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

    return user_cache_path("levelsmith")
