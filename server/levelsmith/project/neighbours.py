"""Reads the other files of a level's folder, with unsaved buffers in front of the disk."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from time import time_ns
from typing import NamedTuple, cast
from weakref import WeakValueDictionary

from levelsmith.config.settings import Config
from levelsmith.errors import FileError
from levelsmith.files.disk import decode, folder_of, read_bytes
from levelsmith.kit.interface import Absence, Derived
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.project.claims import claimed_by
from levelsmith.text.source import IMAGE_ENDINGS, Source

Buffers = Mapping[Path, Source]
"""The text of the files that are open in an editor, by absolute path."""

_SETTLED_NS = 3 * 10**9
"""Two saves can get one time: FAT counts in steps of two seconds. A file this old is known by its stamp."""
_IN_USE: WeakValueDictionary[Hashable, Source] = WeakValueDictionary()
"""Each level of a world reads all the others, and so does each keystroke. One decoding serves them all."""


Derivations = dict[Hashable, "_Derivation"]
"""What has been derived from one folder at one moment, for all of its documents."""


class Folder:
    """A level's neighbours. It remembers each answer, misses too, to say when its document is out of date."""

    def __init__(
        self,
        path: Path | None,
        buffers: Buffers,
        config_folder: Path | None = None,
        shared: Derivations | None = None,
        encoding: str | None = None,
        config: Config | None = None,
    ) -> None:
        self._config = config or Config()
        self._claimed: dict[str, Sequence[str]] = {}
        self._encoding = encoding
        self._config_folder = config_folder
        self._path = path
        self._buffers = buffers
        self._shared = {} if shared is None else shared
        self._others: dict[Hashable, Folder] = {}
        """The folders that answered on its behalf. It is stale when one of them is."""
        self._listed: Sequence[str] | None = None
        self._nearest: dict[str, Sequence[str]] = {}
        self._read: dict[str, tuple[object, Source | None]] = {}

    def list(self) -> Sequence[str]:
        if self._listed is None:
            self._listed = self._names(self._buffers)
        return self._listed

    def read(self, name: str) -> Source | None:
        if name not in self._read:
            now = self._stamp(name, self._buffers)
            self._read[name] = now, self._load(name, now)
        return self._read[name][1]

    def follow(self, path: str, endings: tuple[str, ...]) -> Source | Absence:
        if self._path is None or "\0" in path:
            return Absence.MISSING
        target = Path(os.path.normpath(self._path / path))
        # The name is judged before any link is, since merely to look at a network path would reach out.
        if path.startswith("//") and target.anchor != self._path.anchor:
            return Absence.REMOTE
        real = Path(os.path.realpath(target))
        if not real.name.lower().endswith(endings) and not self._is_in_the_project(real):
            return Absence.OUTSIDE
        folder = self._others.setdefault(target.parent, Folder(target.parent, self._buffers))
        return folder.read(target.name) or Absence.MISSING

    def _is_in_the_project(self, real: Path) -> bool:
        return self._config_folder is not None and real.is_relative_to(os.path.realpath(self._config_folder))

    def nearest(self, ending: str) -> Sequence[str]:
        if ending not in self._nearest:
            self._nearest[ending] = self._search_upwards(ending)
        return self._nearest[ending]

    def _search_upwards(self, ending: str) -> Sequence[str]:
        folders = [self._path, *self._path.parents] if self._path else []
        for height, folder in enumerate(folders):
            names = names_in(folder)
            found = sorted("../" * height + name for name in names if name.endswith(ending))
            if found or ".git" in names:
                return [path for path in found if not path.rpartition("/")[2].startswith(".")]
        return []

    def derive(self, build: Callable[..., Derived], *key: Hashable) -> Derived:
        if (build, key) not in self._shared:
            folder = copy(self)
            folder._others, folder._listed, folder._nearest, folder._read = {}, None, {}, {}
            folder._claimed = {}
            self._shared[build, key] = _Derivation(folder)
        derivation = self._shared[build, key]
        self._others[build, key] = derivation.folder
        if derivation.value is None:
            derivation.value = build(derivation.folder, *key)
        return cast(Derived, derivation.value)

    @property
    def home(self) -> str:
        if self._path and self._config_folder and self._path.is_relative_to(self._config_folder):
            return self._path.relative_to(self._config_folder).as_posix()
        return "."

    @property
    def configuration(self) -> Source | None:
        return self._config.source if self._config.file else None

    def claimed(self, format: str) -> Sequence[str]:
        if format not in self._claimed:
            self._claimed[format] = self._claims(format, self._buffers)
        return self._claimed[format]

    def _claims(self, format: str, buffers: Buffers) -> Sequence[str]:
        is_inside = self._path and self._config_folder and self._path.is_relative_to(self._config_folder)
        return claimed_by(self._config, format, buffers) if is_inside else ()

    def kept(self, path: str, build: Callable[[Source, "Folder"], Derived]) -> Derived | None:
        folder, _, name = path.rpartition("/")
        home = self.elsewhere(f"./{folder}")
        if (source := home.read(name)) is None:
            return None
        key = home._path, name, build
        known = _KEPT.get(key)
        if known is None or known.source != source or known.folder.is_stale(self._buffers):
            own = Folder(home._path, self._buffers, self._config_folder, None, self._encoding, self._config)
            if len(_KEPT) >= _MOST_KEPT:
                _KEPT.clear()
            known = _KEPT[key] = _Kept(source, own, build(source, own))
        self._others[key] = known.folder
        return cast(Derived, known.value)

    def elsewhere(self, folder: str) -> "Folder":
        path = self._config_folder and self._config_folder / os.path.expanduser(folder)  # noqa: PTH111
        return self._others.setdefault(folder, Folder(path, self._buffers, encoding=self._encoding))

    def is_stale(self, buffers: Buffers, verdicts: "dict[Folder, bool] | None" = None) -> bool:
        """Looks at modification times, because not every editor reports changes on disk.

        Pass the same `verdicts` for all the documents of one look, so that what they share is tested once.
        """
        verdicts = {} if verdicts is None else verdicts
        if self not in verdicts:
            verdicts[self] = (
                (self._listed is not None and self._listed != self._names(buffers))
                or any(found != self._search_upwards(each) for each, found in self._nearest.copy().items())
                or any(found != self._claims(each, buffers) for each, found in self._claimed.copy().items())
                or any(other.is_stale(buffers, verdicts) for other in self._others.copy().values())
                or any(self._has_changed(name, buffers) for name in self._read.copy())
            )
        return verdicts[self]

    def _has_changed(self, name: str, buffers: Buffers) -> bool:
        (then, source), now = self._read[name], self._stamp(name, buffers)
        # A buffer's stamp is its text, and to open a file in an editor does not change it.
        return now != then and (source is None or bool(source.data) or now != source.text)

    def _names(self, buffers: Buffers) -> Sequence[str]:
        if self._path is None:
            return ()
        unsaved = {path.name for path in buffers if folder_of(path) == self._path}
        return sorted(unsaved.union(names_in(self._path)))

    def _stamp(self, name: str, buffers: Buffers) -> object:
        path = _inside(self._path, name)
        return stamp(path, buffers) if path else None

    def _load(self, name: str, now: object) -> Source | None:
        if not (path := _inside(self._path, name)):
            return None
        if buffer := self._buffers.get(path):
            return buffer
        if not isinstance(now, _Saved) or time_ns() - max(now.modified, now.changed) < _SETTLED_NS:
            return self._decoded(path)
        key = str(path), now, self._encoding
        if source := _IN_USE.get(key) or self._decoded(path):
            _IN_USE[key] = source
        return source

    def _decoded(self, path: Path) -> Source | None:
        try:
            data = read_bytes(path)
        except (FileError, ValueError):
            return None
        if len(data) > MAX_FILE_BYTES:
            return None
        if path.suffix.lower() in IMAGE_ENDINGS:
            return Source(path.name, "", data=data)
        key = path.name, data, self._encoding
        return _IN_USE.get(key) or _IN_USE.setdefault(key, decode(*key))


@dataclass
class _Derivation:
    folder: Folder
    """Notes what the value was built from."""
    value: object = None

    def __getstate__(self) -> dict[str, Folder]:
        """A worker process builds the value again, from the same texts."""
        return {"folder": self.folder}


class _Kept(NamedTuple):
    source: Source
    folder: Folder
    """Notes what else the value was built from."""
    value: object


_KEPT: dict[Hashable, _Kept] = {}
"""The maps of a world outlive a keystroke, so that an edit costs one of them."""
_MOST_KEPT = 4_096


class _Saved(NamedTuple):
    modified: int
    changed: int
    """Unlike `modified`, this time cannot be set back. On Windows it is when the file was made."""
    size: int
    number: int


def names_in(folder: Path) -> list[str]:
    """Returns nothing for a folder that cannot be listed."""
    try:
        return os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError):
        return []


@lru_cache(maxsize=4096)
def _inside(folder: Path | None, name: str) -> Path | None:
    """Returns a neighbour's path. A name comes from a level's text, and must not lead out of its folder."""
    return folder / name if folder and Path(name).name == name and "\0" not in name else None


def stamp(path: Path, buffers: Buffers) -> object:
    """Returns something that changes when a file does, or None if there is no such file."""
    if path in buffers:
        return buffers[path].text
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return _Saved(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def stamp_if_readable(path: Path, buffers: Buffers) -> object:
    """Excel locks a file while it saves, and the lock's end changes no time."""
    try:
        read_bytes(path, 0)
    except FileError:
        return None
    return stamp(path, buffers)
