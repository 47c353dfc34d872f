"""The files of a Godot project, and the values in them, which may refer to other files."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from levelsmith.formats.grid.godot.syntax import Section, read_sections, unquoted
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.layered.reading import MapFiles, UnreadableError, path_from, told_at
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Span

REFERENCE = re.compile(r'(Ext|Sub)Resource\(\s*"?([^"()\s]*)"?\s*\)')
_TEXT_ENDINGS = (".tscn", ".tres", ".escn")
_ROOT = "res://"
_LONGEST_LIST = 400_000


class GodotFiles:
    """Reads each file once."""

    def __init__(self, files: MapFiles) -> None:
        self.files = files
        projects = files.neighbours.derive(_projects)
        self.root = posixpath.dirname(projects[0]) if projects else None
        self._read: dict[str, GodotFile | str] = {}

    def open(self, path: str, user: Span) -> "GodotFile | str":
        """Returns the file, or else the end of a sentence that says why it is not read."""
        if path not in self._read:
            self._read[path] = self._load(path, user)
        return self._read[path]

    def _load(self, path: str, user: Span) -> "GodotFile | str":
        if path.startswith(_ROOT):
            return "cannot be found, since there is no project.godot in or above this folder"
        if not path.lower().endswith(_TEXT_ENDINGS):
            return "is saved in Godot's binary form, which Levelsmith cannot read yet"
        source = self.files.follow(path, _TEXT_ENDINGS, user)
        if not isinstance(source, Source):
            return source.value
        with told_at(user, source):
            return GodotFile(self, source, posixpath.dirname(path), user)


def _projects(neighbours: Neighbours) -> Sequence[str]:
    return neighbours.nearest("project.godot")


class GodotFile:
    def __init__(
        self, library: GodotFiles, source: Source, folder: str = "", user: Span | None = None
    ) -> None:
        """`user` is the text of the map that leads here, unless this is the map."""
        self.library, self.user, self._folder = library, user, folder
        self.sections = read_sections(source, library.files.budget)
        self._listed = {
            (each.tag[:3].title(), each.attribute("id")): each
            for each in self.sections
            if each.tag in ("ext_resource", "sub_resource")
        }
        self._paths = {each: self._path(each) for each in self.sections if each.tag == "ext_resource"}
        library.files.named.update(self._paths.values())

    def _path(self, listed: Section) -> str:
        path, root = listed.attribute("path"), self.library.root
        if not path.startswith(_ROOT):
            return path_from(self._folder, path)
        return path if root is None else path_from(root, path.removeprefix(_ROOT))

    def section(self, reference: str) -> Section | None:
        found = REFERENCE.search(reference)
        return self._listed.get((found[1], found[2])) if found else None

    def named_file(self, reference: str) -> tuple[str, Span] | None:
        """Returns the path that an `ExtResource` stands for, and where the map names it."""
        listed = self.section(reference)
        return (self._paths[listed], self.user or listed.head) if listed and listed in self._paths else None


class Value(NamedTuple):
    text: str
    file: GodotFile


@dataclass(eq=False)
class Settings:
    """The properties of a node or a resource."""

    type: str
    values: dict[str, Value]
    head: Span
    """Where a fault in them is told, in the map's own file."""

    @staticmethod
    def of(section: Section, file: GodotFile, type: str) -> "Settings":
        values = {name: Value(text, file) for name, text in section.properties.items()}
        return Settings(type, values, file.user or section.head)

    def raw(self, key: str) -> str:
        return self.values[key].text if key in self.values else ""

    def text(self, key: str) -> str:
        return unquoted(self.raw(key))

    def flag(self, key: str, *, default: bool = False) -> bool:
        return self.raw(key) == "true" if key in self.values else default

    def numbers(self, key: str, *default: float) -> Sequence[float]:
        """Reads a number, a vector or a list. With a default, it must have as many numbers as that."""
        inside = self.raw(key).rpartition("(")[2].rstrip(") \r\n").strip()
        if not inside:
            return default
        try:
            numbers = list(map(float, inside.split(",", _LONGEST_LIST)))
            if len(numbers) == (len(default) or len(numbers)) and all(
                abs(n) < 10**MAX_DIGITS for n in numbers
            ):
                return numbers
        except ValueError:
            pass
        raise self.wrong(key)

    def number(self, key: str, default: float = 0) -> float:
        return self.numbers(key, default)[0]

    def wrong(self, key: str) -> UnreadableError:
        return UnreadableError(
            INVALID_VALUE, self.head, f"the {key} of this {self.type} is not one that Godot writes"
        )

    def named_file(self, key: str) -> tuple[str, Span] | None:
        return self.values[key].file.named_file(self.raw(key)) if key in self.values else None

    def resource(self, key: str, what: str) -> "Settings | None":
        """Returns None where none is set. A missing one is an error."""
        if self.raw(key) in ("", "null"):
            return None
        file = self.values[key].file
        if named := self.named_file(key):
            other = file.library.open(*named)
            if isinstance(other, str):
                advice = "without it the level cannot be judged; put it there, saved as .tres"
                raise UnreadableError(
                    MISSING_TILESET, named[1], f"the {what} {quote(named[0])} {other}", advice
                )
            if other.sections and other.sections[-1].tag == "resource":
                return Settings.of(other.sections[-1], other, other.sections[0].attribute("type"))
            raise UnreadableError(INVALID_VALUE, named[1], f"{quote(named[0])} ends before its {what} begins")
        if section := file.section(self.raw(key)):
            return Settings.of(section, file, section.attribute("type"))
        raise self.wrong(key)

    def part(self, key: str, text: str) -> "Settings":
        """Returns settings in which a key has only some of its text."""
        values = {key: Value(text, self.values[key].file)} if key in self.values else {}
        return Settings(self.type, values, self.head)

    def entry(self, key: str, name: str, new_key: str) -> "Settings":
        """Returns settings that have, under a new key, the resource that a dictionary has for a name."""
        found = re.search(rf'"{re.escape(name)}"\s*:\s*({REFERENCE.pattern})', self.raw(key))
        values = {new_key: Value(found[1], self.values[key].file)} if found else {}
        return Settings(self.type, values, self.head)

    def grouped(self, pattern: re.Pattern[str]) -> Mapping[str, "Settings"]:
        """Sorts the properties whose names begin with a pattern and a slash by that beginning."""
        groups: dict[str, Settings] = {}
        for name, value in self.values.items():
            if lead := pattern.match(name):
                group = groups.get(lead[0]) or groups.setdefault(lead[0], Settings(self.type, {}, self.head))
                group.values[name[lead.end() + 1 :]] = value
        return groups


@lru_cache(maxsize=1024)
def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
