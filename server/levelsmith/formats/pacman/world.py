"""The maps of one folder, which `mapchange` lines link by name."""

from collections.abc import Sequence
from functools import cached_property

from levelsmith.formats.interface import Neighbours
from levelsmith.formats.pacman.detect import is_pacman_map
from levelsmith.text.source import Source

_OWN_SUFFIXES = (".pacman", ".pacman.txt")
_VAGUE_SUFFIXES = ("", ".txt", ".map", ".map.txt")
"""The files that are maps only if their content says so."""


def map_name(file: str) -> str:
    """What a `mapchange` calls a file."""
    return file[: len(file) - len(_suffix(file))]


def _suffix(file: str) -> str:
    known = [
        suffix for suffix in (*_OWN_SUFFIXES, *_VAGUE_SUFFIXES) if suffix and file.lower().endswith(suffix)
    ]
    extension = file.rpartition(".")[2]
    plain = f".{extension.lower()}" if "." in file[1:] and extension.isalpha() else ""
    return max(known, key=len, default=plain)


class World:
    """It looks at the folder only when asked, so that a map without links depends on no other file."""

    def __init__(self, source: Source, neighbours: Neighbours) -> None:
        self._source = source
        self._neighbours = neighbours

    @cached_property
    def files(self) -> Sequence[str]:
        return sorted({self._source.id, *self._neighbours.list()})

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for file in self.files:
            for name in {file, map_name(file), file.rpartition(".")[0]} - {""}:
                found.setdefault(name, []).append(file)
        return found

    def resolve(self, name: str) -> str | None:
        """The file of that name, with or without an extension. `cellar.pacman` wins over `cellar.png`."""
        files = self._by_name.get(name, ())
        maps = (file for file in files if self._is_map(file))
        return next(maps, None) or next((file for file in files if self.read(file)), None)

    @cached_property
    def other_maps(self) -> Sequence[str]:
        return [file for file in self.files if file != self._source.id and self._is_map(file)]

    def read(self, file: str) -> Source | None:
        return self._source if file == self._source.id else self._neighbours.read(file)

    def _is_map(self, file: str) -> bool:
        suffix = _suffix(file)
        if file == self._source.id or suffix in _OWN_SUFFIXES:
            return True
        if file.startswith(".") or suffix not in (*_VAGUE_SUFFIXES, _suffix(self._source.id)):
            return False
        source = self.read(file)
        return source is not None and is_pacman_map(source)
