"""Reads the files that a map depends on: tilesets, templates and the project's classes."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from levelsmith.formats.grid.tiled.json_tree import read_json
from levelsmith.formats.grid.tiled.tilesets import Catalogue, TiledTile, TiledTileset
from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.formats.grid.tiled.xml_tree import read_xml
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.kit.layered.reading import MapFiles, UnreadableError, path_from, told_at
from levelsmith.kit.layered.rules import MISSING_TILESET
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
    tile: TiledTile | None


class Library:
    """The files of one map, each read once. What is wrong with one is told where the map names it."""

    def __init__(self, files: MapFiles) -> None:
        self._files = files
        self.budget = files.budget
        self._tilesets: dict[str, TiledTileset] = {}
        self._templates: dict[str, Template | None] = {}
        self.missing: list[UnreadableError] = []

    def tree(self, source: Source, tag: str, folder: str = "", user: Node | None = None) -> Node:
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
        for each in _descendants(node):
            if each.tag == "image" and each.text("source"):
                self._files.name_image(path_from(folder, each.text("source")), (user or each).head)
            elif each.tag == "property" and each.text("type") == "file" and each.text("value"):
                self._files.named.add(path_from(folder, each.text("value")))
        return node

    def catalogue(self, source: Source, owner: Node, folder: str = "", user: Node | None = None) -> Catalogue:
        """`user` is the element of the map that leads to `owner`, if that is a template in some folder."""
        return Catalogue(
            (each.whole("firstgid", 1, least=1), self._tileset(source, each, folder, user or each))
            for each in owner.all("tileset")
        )

    def template(self, thing: Node) -> Template | None:
        if not thing.text("template"):
            return None
        path = path_from("", thing.text("template"))
        if path not in self._templates:
            self._templates[path] = self._read_template(path, thing)
        return self._templates[path]

    def classes(self, map: Node) -> dict[str, Mapping[str, str]]:
        """Returns the default properties of each class of the nearest project."""
        owners = []
        for path in self._files.neighbours.derive(_projects):
            with self._opened(path, "project", map) as (_, project):
                owners.append(project)
            if types := project.text("objectTypesFile"):  # Up to Tiled 1.8, classes had a file of their own.
                with self._opened(path_from(posixpath.dirname(path), types), "objecttypes", map) as (
                    _,
                    listed,
                ):
                    owners.append(listed)
        return {each.text("name"): each.properties for owner in owners for each in owner.all("objecttype")}

    def _read_template(self, path: str, user: Node) -> Template | None:
        with self._opened(path, "template", user) as (source, top):
            catalogue = self.catalogue(source, top, posixpath.dirname(path), user)
            if node := top.first("object"):
                return Template(source, node, catalogue.tile_of(node))
            if source.text:
                raise UnreadableError(SYNTAX_ERROR, top.head, "the template has no object")
        return None

    def _tileset(self, source: Source, node: Node, folder: str, user: Node) -> TiledTileset:
        if not node.text("source") or node.text("source").startswith(_BUILT_IN):
            return TiledTileset.of(node, folder, source)
        path = path_from(folder, node.text("source"))
        if path not in self._tilesets:
            with self._opened(path, "tileset", user) as (own, top):
                self._tilesets[path] = TiledTileset.of(top, posixpath.dirname(path), own)
        return self._tilesets[path]

    @contextmanager
    def _opened(self, path: str, tag: str, user: Node) -> Iterator[tuple[Source, Node]]:
        """A missing file is noted and taken as empty, so that the names of all the others are known."""
        source = self._files.follow(path, _ENDINGS, user.head)
        if isinstance(source, Absence):
            message = f"the {tag} {quote(path)} {source.value}"
            advice = "without it the level cannot be judged; put the file there, or mend its path in Tiled"
            self.missing.append(UnreadableError(MISSING_TILESET, user.head, message, advice))
            yield Source(path, ""), Node(tag, {}, user.head, user.span)
            return
        with told_at(user.head, source):
            yield source, self.tree(source, tag, posixpath.dirname(path), user)


def _projects(neighbours: Neighbours) -> Sequence[str]:
    return neighbours.nearest(PROJECT)


def _descendants(top: Node) -> Iterator[Node]:
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children
