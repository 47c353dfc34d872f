"""Reads the files that a map depends on: tilesets, templates and the project's classes."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from levelsmith.formats.grid.tiled.json_tree import read_json
from levelsmith.formats.grid.tiled.rules import MISSING_TILESET
from levelsmith.formats.grid.tiled.tilesets import Catalogue, SetTile, TiledTileset
from levelsmith.formats.grid.tiled.tree import Budget, Cost, Node, UnreadableError
from levelsmith.formats.grid.tiled.xml_tree import read_xml
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import quote
from levelsmith.text.source import Source

PROJECT = ".tiled-project"
_ENDINGS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", PROJECT)
_BUILT_IN = ":/"
"""Tiled's own tileset for automapping has such a path, and is no file."""


class Template(NamedTuple):
    source: Source
    node: Node
    tile: SetTile | None


class Library:
    """The files of one map, each read once. What is wrong with one is told where the map names it."""

    def __init__(self, neighbours: Neighbours) -> None:
        self._neighbours = neighbours
        self.budget = Budget()
        self._tilesets: dict[str, TiledTileset] = {}
        self._templates: dict[str, Template | None] = {}
        self.users: dict[str, Node] = {}
        """The element that first leads to each file that is read, by its path from the map's folder."""
        self.named: set[str] = set()
        """The paths of those files, and of every image and other file that they or the map name."""
        self.missing: list[UnreadableError] = []

    def tree(self, source: Source, tag: str, folder: str = "") -> Node:
        """Reads a file as XML or JSON, whatever its name."""
        if tag == "objecttypes" and source.text.lstrip().startswith("["):
            source = replace(source, text=f'{{"propertyTypes": {source.text}}}')
        start = len(source.text) - len(source.text.lstrip())
        if source.text.startswith("<", start):
            node = read_xml(source, self.budget)
        elif source.text.startswith("{", start):
            node = read_json(source, self.budget, tag)
        else:
            what = "is neither XML nor JSON" if source.text.strip() or source.data else "is empty"
            message = f"the file {what}, so it is no Tiled {tag}"
            raise UnreadableError(SYNTAX_ERROR, source.span(start, start), message)
        if node.tag != tag:
            raise UnreadableError(SYNTAX_ERROR, node.head, f"the file is no Tiled {tag}")
        self.named.update(_path(folder, name) for name in _files_in(node) if name)
        return node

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
            self._templates[path] = self._read_template(path, thing)
        return self._templates[path]

    def classes(self, map: Node) -> dict[str, Mapping[str, str]]:
        """Returns the default properties of each class of the nearest project."""
        owners = []
        for path in self._neighbours.derive(_projects):
            with self._opened(path, "project", map) as (_, project):
                owners.append(project)
            if types := project.text("objectTypesFile"):  # Up to Tiled 1.8, classes had a file of their own.
                with self._opened(_path(posixpath.dirname(path), types), "objecttypes", map) as (_, listed):
                    owners.append(listed)
        return {each.text("name"): each.properties for owner in owners for each in owner.all("objecttype")}

    def _read_template(self, path: str, user: Node) -> Template | None:
        with self._opened(path, "template", user) as (source, top):
            catalogue = self.catalogue(top, posixpath.dirname(path), user)
            if node := top.first("object"):
                return Template(source, node, catalogue.tile_of(node))
            if source.text:
                raise UnreadableError(SYNTAX_ERROR, top.head, "the template has no object")
        return None

    def _tileset(self, node: Node, folder: str, user: Node) -> TiledTileset:
        if not node.text("source") or node.text("source").startswith(_BUILT_IN):
            return TiledTileset.of(node)
        path = _path(folder, node.text("source"))
        if path not in self._tilesets:
            with self._opened(path, "tileset", user) as (_, top):
                self._tilesets[path] = TiledTileset.of(top)
        return self._tilesets[path]

    @contextmanager
    def _opened(self, path: str, tag: str, user: Node) -> Iterator[tuple[Source, Node]]:
        """A missing file is noted and taken as empty, so that the names of all the others are known."""
        self.users.setdefault(path, user)
        self.named.add(path)
        self.budget.spend(Cost.FILES, 1, user.head)
        source = self._neighbours.follow(path, _ENDINGS)
        if isinstance(source, Absence):
            message = f"the {tag} {quote(path)} {source.value}"
            advice = "without it the level cannot be judged; put the file there, or mend its path in Tiled"
            self.missing.append(UnreadableError(MISSING_TILESET, user.head, message, advice))
            yield Source(path, ""), Node(tag, {}, user.head, user.span)
            return
        self.budget.spend(Cost.TEXT, len(source.text), user.head)
        try:
            yield source, self.tree(source, tag, posixpath.dirname(path))
        except UnreadableError as error:
            raise _told_at(user, source, error) from None


def _projects(neighbours: Neighbours) -> Sequence[str]:
    return neighbours.nearest(PROJECT)


def _files_in(top: Node) -> Iterator[str]:
    """Yields the path of each image, and the value of each property of the type `file`."""
    waiting = [top]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if node.tag == "image":
            yield node.text("source")
        elif node.tag == "property" and node.text("type") == "file":
            yield node.text("value")


def _path(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))


def _told_at(user: Node, source: Source, error: UnreadableError) -> UnreadableError:
    rule, found = error.violation.rule, error.violation.finding
    if found.span == user.head:
        return error
    line = source.position(min(found.span.start, len(source.text))).line
    return UnreadableError(rule, user.head, f"in line {line:,} of {quote(source.id)}, {found.message}")
