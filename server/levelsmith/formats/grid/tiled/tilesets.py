"""A map takes its tiles from tilesets, and may take objects from templates. Either may be another file."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.formats.grid.tiled.blocks import GID_END, ID_BITS
from levelsmith.formats.grid.tiled.json_tree import read_json
from levelsmith.formats.grid.tiled.tree import Budget, Cost, Node, UnreadableError
from levelsmith.formats.grid.tiled.xml_tree import read_xml
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import quote
from levelsmith.text.source import Source

_LOST = {
    "tileset": "its tiles have no class or property here, so only their numbers and layers can match",
    "template": "its objects have only the name, class and size that the map itself gives them",
}


def read_tree(source: Source, tag: str, budget: Budget) -> Node:
    """The content says whether a file is XML or JSON, whatever its name."""
    start = len(source.text) - len(source.text.lstrip())
    read = {"<": read_xml, "{": read_json}.get(source.text[start : start + 1])
    if read is None:
        what = "is neither XML nor JSON" if source.text.strip() or source.data else "is empty"
        raise UnreadableError(
            SYNTAX_ERROR, source.span(start, start), f"the file {what}, so it is no Tiled {tag}"
        )
    node = read(source, budget)
    if node.tag != tag:
        raise UnreadableError(
            SYNTAX_ERROR, node.head, f"the file holds {quote(node.tag)}, and not a Tiled {tag}"
        )
    return node


@dataclass(frozen=True)
class Tileset:
    name: str = ""
    tiles: Mapping[int, Node] = field(default_factory=dict)
    """Only the tiles that have a class, a property or the like are listed."""
    tile_size: tuple[float, float] = (0, 0)
    alignment: str = ""
    """This names the point of a tile object that its position gives."""


class SetTile(NamedTuple):
    """This is a tile as Tiled shows it: a tileset, and an id inside that."""

    tileset: Tileset
    id: int

    @property
    def label(self) -> str:
        return f"{self.tileset.name}:{self.id}" if self.tileset.name else str(self.id)

    @property
    def class_name(self) -> str:
        return self.tileset.tiles[self.id].class_name if self.id in self.tileset.tiles else ""

    @property
    def properties(self) -> Mapping[str, str]:
        return self.tileset.tiles[self.id].properties if self.id in self.tileset.tiles else {}


class Catalogue:
    """A catalogue says which tile each number of one file means."""

    def __init__(self, tilesets: Iterable[tuple[int, Tileset]]) -> None:
        self.tilesets = sorted([(1, Tileset()), *tilesets], key=lambda each: each[0])
        """Each tileset stands with its first number."""

    def tile(self, gid: int) -> SetTile | None:
        if not (number := gid & ID_BITS):
            return None
        first, tileset = self.tilesets[bisect_right(self.tilesets, number, key=lambda each: each[0]) - 1]
        return SetTile(tileset, number - first)

    def tile_of(self, thing: Node) -> SetTile | None:
        return self.tile(thing.whole("gid", most=GID_END))


class Template(NamedTuple):
    source: Source
    node: Node
    tile: SetTile | None


class Library:
    """A library reads each file that a map names, once. What is wrong with one is told where it is named."""

    def __init__(self, neighbours: Neighbours, budget: Budget) -> None:
        self._neighbours, self._budget = neighbours, budget
        self._tilesets: dict[str, Tileset] = {}
        self._templates: dict[str, Template | None] = {}
        self.named: dict[str, Node] = {}
        """This gives the element that first leads to each file, by its path from the map's folder."""
        self.missing: dict[str, Finding] = {}

    def catalogue(self, owner: Node, folder: str = "", user: Node | None = None) -> Catalogue:
        """`user` is the element of the map that leads to `owner`, if that is a template in some folder."""
        return Catalogue(
            (each.whole("firstgid", 1, least=1), self._tileset(each, folder, user or each))
            for each in owner.all("tileset")
        )

    def template(self, thing: Node) -> Template | None:
        if not thing.text("template"):
            return None
        path = _path("", thing.text("template"))
        if path not in self._templates:
            self._templates[path] = None
            if source := self._read(path, "template", thing):
                try:
                    top = read_tree(source, "template", self._budget)
                    catalogue = self.catalogue(top, posixpath.dirname(path), thing)
                    if node := top.first("object"):
                        self._templates[path] = Template(source, node, catalogue.tile_of(node))
                except UnreadableError as error:
                    raise _told_at(thing, source, error) from None
        return self._templates[path]

    def _tileset(self, node: Node, folder: str, user: Node) -> Tileset:
        if not node.text("source"):
            return _tileset_of(node)
        path = _path(folder, node.text("source"))
        if path not in self._tilesets:
            # Tiled offers a tileset's name as the name of its file, so that is the best guess.
            self._tilesets[path] = Tileset(Source(posixpath.basename(path), "").stem)
            if source := self._read(path, "tileset", user):
                try:
                    self._tilesets[path] = _tileset_of(read_tree(source, "tileset", self._budget))
                except UnreadableError as error:
                    raise _told_at(user, source, error) from None
        return self._tilesets[path]

    def _read(self, path: str, what: str, user: Node) -> Source | None:
        self.named.setdefault(path, user)
        self._budget.spend(Cost.FILES, 1, user.head)
        found = self._neighbours.follow(path)
        if isinstance(found, Absence):
            self.missing[path] = Finding(
                user.head, f"the {what} {quote(path)} {found.value}", note=_LOST[what]
            )
            return None
        self._budget.spend(Cost.TEXT, len(found.text), user.head)
        return found


def _path(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))


def _tileset_of(node: Node) -> Tileset:
    tiles = {tile.whole("id"): tile for tile in node.all("tile")}
    size = node.number("tilewidth"), node.number("tileheight")
    return Tileset(node.text("name"), tiles, size, node.text("objectalignment"))


def _told_at(user: Node, source: Source, error: UnreadableError) -> UnreadableError:
    rule, found = error.violation.rule, error.violation.finding
    if found.span == user.head:
        return error
    line = source.position(found.span.start).line
    return UnreadableError(rule, user.head, f"in line {line:,} of {quote(source.id)}, {found.message}")
