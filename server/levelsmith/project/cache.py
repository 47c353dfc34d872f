"""Keeps the texts that are written only so that an editor can open them."""

import shutil
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path

from levelsmith.project import files

_MOST_KEPT = 100


def keep(name: str, text: str) -> Path:
    """Each text has a path of its own: asked for a file that it has open, an editor shows the old content."""
    from platformdirs import user_cache_path

    previews, data = user_cache_path("levelsmith") / "previews", text.encode()
    folder = previews / blake2s(data).hexdigest()[:10]
    files.make_folder(folder)
    files.write_bytes(folder / name, data)
    with suppress(OSError):  # Another server may be clearing up too.
        for old in sorted(previews.iterdir(), key=lambda each: each.stat().st_mtime_ns)[:-_MOST_KEPT]:
            shutil.rmtree(old)
    return folder / name
