"""Joins the maps of one folder, which `mapchange` lines link by name."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

from levelsmith.formats.pacman.detect import is_pacman_map
from levelsmith.formats.pacman.settings import MAPCHANGE
from levelsmith.formats.pacman.syntax.parser import MARKER, read_header
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.world.world import World
from levelsmith.play.links import follow
from levelsmith.text.source import Source, Word
from levelsmith.text.suggestions import nearest

START = "start"

_OWN_SUFFIXES = (".pacman", ".pacman.txt")
_VAGUE_SUFFIXES = ("", ".txt", ".map", ".map.txt")
"""A file with one of these is a map only if its content says so."""


def map_name(file: str) -> str:
    """Returns what a `mapchange` calls a file."""
    return file[: len(file) - len(_suffix(file))]


@lru_cache(4096)
def _suffix(file: str) -> str:
    known = [
        suffix for suffix in (*_OWN_SUFFIXES, *_VAGUE_SUFFIXES) if suffix and file.lower().endswith(suffix)
    ]
    extension = file.rpartition(".")[2]
    plain = f".{extension.lower()}" if "." in file[1:] and extension.isalpha() else ""
    return max(known, key=len, default=plain)


def _names_of(file: str) -> set[str]:
    return {file, map_name(file), file.rpartition(".")[0]} - {""}


class MapFolder:
    """The maps of a folder, linked lazily and once for all that have one suffix."""

    def __init__(self, neighbours: Neighbours, suffix: str, unsaved: Source | None) -> None:
        self._neighbours = neighbours
        self._suffix = suffix
        self._unsaved = unsaved
        self._suggestions: dict[str, str | None] = {}
        self.files = sorted({*neighbours.list(), *([unsaved.id] if unsaved else [])})
        self._by_name: dict[str, list[str]] = {}
        for file in self.files:
            for name in _names_of(file):
                self._by_name.setdefault(name, []).append(file)

    @staticmethod
    def around(source: Source, neighbours: Neighbours) -> "MapFolder":
        world = neighbours.derive(MapFolder, _suffix(source.id), None)
        is_saved = world.resolve(source.id) == source.id
        return world if is_saved else MapFolder(neighbours, _suffix(source.id), source)

    def read(self, file: str) -> Source | None:
        return self._unsaved if self._unsaved and file == self._unsaved.id else self._neighbours.read(file)

    def files_named(self, name: str) -> Sequence[str]:
        return self._by_name.get(name, ())

    def resolve(self, name: str) -> str | None:
        """Returns the map's file that has this name, with or without an extension."""
        files = self.files_named(name)
        return next(chain(filter(self._is_map, files), filter(self._has_marker, files)), None)

    def is_link_target(self, file: str, links: Sequence[str]) -> bool:
        """Returns whether one of a map's links leads to a file, or would if that file held a map."""
        may_be_map = _suffix(file) in (*_OWN_SUFFIXES, *_VAGUE_SUFFIXES, self._suffix)
        names = {name.lower() for name in _names_of(file)}
        return any(may_be_map or self.resolve(link) == file for link in links if link.lower() in names)

    @cached_property
    def maps(self) -> Sequence[str]:
        return list(filter(self._is_map, self.files))

    def suggest(self, name: str) -> str | None:
        if name not in self._suggestions:
            self._suggestions[name] = nearest(map_name(name), tuple(map(map_name, self.maps)))
        return self._suggestions[name]

    def mapchanges(self, file: str) -> list[Word]:
        source = self.read(file)
        options = read_header(source).options if source else ()
        return [option.value for option in options if option.key == MAPCHANGE]

    @cached_property
    def world(self) -> World:
        """The maps by their files, with those that each leads to.

        A folder can hold any number of other files, so a map with a vague suffix that is not the asking map's
        is read only if it is `start` or a link leads to it.
        """
        found = [file for file in self.files if _suffix(file) in (*_OWN_SUFFIXES, self._suffix)]
        leads = follow([*filter(self._is_map, found), *filter(None, [self.resolve(START)])], self._exits_of)
        return World(leads, self.resolve(START) or _root_of(World(leads, None)))

    def _exits_of(self, file: str) -> list[str]:
        targets = dict.fromkeys(self.resolve(name.text) for name in self.mapchanges(file))
        return [target for target in targets if target and target != file]

    def is_unreached(self, file: str) -> bool:
        is_linked = len(self.files) > 1 and bool(self.world.entered)
        if not is_linked or file in self.world.entered or file == self.world.first:
            return False
        return file not in self._entered_from_any

    @cached_property
    def _entered_from_any(self) -> set[str]:
        """The maps that any other leads to. This reads the files that `world` passes over."""
        return {target for file in self.maps for target in self._exits_of(file)}

    def _is_map(self, file: str) -> bool:
        suffix = _suffix(file)
        if suffix in _OWN_SUFFIXES or (self._unsaved and file == self._unsaved.id):
            return True
        if file.startswith(".") or suffix not in (*_VAGUE_SUFFIXES, self._suffix):
            return False
        source = self.read(file)
        return source is not None and is_pacman_map(source)

    def _has_marker(self, file: str) -> bool:
        """A link vouches for a file whatever its suffix or first lines, if a map follows."""
        source = self.read(file)
        return source is not None and MARKER.search(source.text) is not None


def _root_of(world: World) -> str | None:
    """Returns the map in which a world of one-way links begins."""
    leads = world.leads
    if any(file in leads[target] for file in leads for target in leads[file]):
        return None
    return next((file for file in leads if leads[file] and file not in world.entered), None)
