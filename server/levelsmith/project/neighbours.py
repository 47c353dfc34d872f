"""The other files of a level's folder, with unsaved buffers in front of the disk."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from levelsmith.errors import FileError
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.project.files import decode, read_bytes
from levelsmith.text.source import Source

Buffers = Mapping[Path, Source]
"""The text of the files that are open in an editor, by absolute path."""

_IN_USE: WeakValueDictionary[tuple[str, bytes], Source] = WeakValueDictionary()
"""Each level of a world reads all the others, and so does each keystroke. One decoding serves them all."""


class Folder:
    """Remembers each answer, misses too, so that it can say when a document built on them is out of date."""

    def __init__(self, path: Path | None, buffers: Buffers, config_folder: Path | None = None) -> None:
        self._config_folder = config_folder
        self._others: dict[str, Folder] = {}
        self._path = path
        self._buffers = buffers
        self._listed: Sequence[str] | None = None
        self._read: dict[str, tuple[object, Source | None]] = {}

    def list(self) -> Sequence[str]:
        if self._listed is None:
            self._listed = self._names(self._buffers)
        return self._listed

    def read(self, name: str) -> Source | None:
        if name not in self._read:
            self._read[name] = self._stamp(name, self._buffers), self._load(name)
        return self._read[name][1]

    def elsewhere(self, folder: str) -> "Folder":
        path = self._config_folder and self._config_folder / os.path.expanduser(folder)  # noqa: PTH111
        return self._others.setdefault(folder, Folder(path, self._buffers))

    def is_stale(self, buffers: Buffers) -> bool:
        """Looks at modification times, because not every editor reports changes on disk."""
        if self._listed is not None and self._listed != self._names(buffers):
            return True
        if any(other.is_stale(buffers) for other in self._others.copy().values()):
            return True
        return any(then != self._stamp(name, buffers) for name, (then, _) in self._read.copy().items())

    def _names(self, buffers: Buffers) -> Sequence[str]:
        if self._path is None:
            return ()
        names = {path.name for path in buffers if path.parent == self._path}
        try:
            names.update(path.name for path in self._path.iterdir())
        except (OSError, ValueError):
            return sorted(names)
        return sorted(names)

    def _stamp(self, name: str, buffers: Buffers) -> object:
        return stamp(self._path / name, buffers) if self._path else None

    def _load(self, name: str) -> Source | None:
        # A name comes from a level's text, and must not lead out of the level's folder.
        if self._path is None or Path(name).name != name or "\0" in name:
            return None
        if buffer := self._buffers.get(self._path / name):
            return buffer
        try:
            data = read_bytes(self._path / name)
        except (FileError, ValueError):
            return None
        if len(data) > MAX_FILE_BYTES:
            return None
        return _IN_USE.get((name, data)) or _IN_USE.setdefault((name, data), decode(name, data))


def stamp(path: Path, buffers: Buffers) -> object:
    """Something that changes when a file does. None if there is no such file."""
    if path in buffers:
        return buffers[path].text
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
