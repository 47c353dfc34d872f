"""The files and the maps of a world."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.own import Definition
from levelsmith.text.source import Source, Span


@dataclass(frozen=True)
class MapReader:
    """Reads a file of a world as if it stood alone. Two are equal if their tables are."""

    definition: Definition[GameOptions] = field(compare=False)
    load: Callable[..., GameDocument]
    table: str

    def __call__(self, source: Source, neighbours: Neighbours) -> GameDocument:
        return self.load(source, neighbours, self.definition)


class WorldFile(NamedTuple):
    path: str
    """From the configuration's folder."""
    document: GameDocument | None

    @property
    def stands_for_itself(self) -> bool:
        """False for the further layers of a level."""
        return self.document is None or self.document.first_file == posixpath.basename(self.path)


@dataclass(frozen=True, eq=False)
class Member:
    """One map of a world. The source of a span in a world is a path from the configuration's folder."""

    name: str
    file: WorldFile
    index: int
    blueprint: Blueprint | None
    """None for a map that cannot be read."""
    title: Span | None = None

    def in_world(self, span: Span) -> Span:
        return span._replace(source=beside(self.file.path, span.source))

    @property
    def heading(self) -> Span:
        own = self.title or (self.blueprint.heading if self.blueprint else None)
        return self.in_world(own) if own else Span(self.file.path, 0, 0)

    def holds(self, span: Span) -> bool:
        document = self.file.document
        if span.source == self.file.path:
            return document is None or document.index_at(span.start) == self.index
        return span.source in self.other_sources

    @cached_property
    def other_sources(self) -> Collection[str]:
        """The files of its layers, or the one that a project keeps it in."""
        read = self.file.document.read(self.index) if self.file.document and self.blueprint else None
        names = read.text.source_ids if isinstance(read, WrittenMap) else ()
        return {beside(self.file.path, name) for name in names}


def beside(path: str, other: str) -> str:
    """Return the path of a file that another names from its own folder."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), other))


def stem_of(path: str) -> str:
    return Source(path.replace("\\", "/").rpartition("/")[2], "").stem


def members_of(file: WorldFile) -> Iterator[Member]:
    document = file.document
    if document is None or document.source.data or not document.texts:
        yield Member(stem_of(file.path), file, 0, None)
        return
    is_blocked = any(each.blocks for each in document.parse_errors)
    for index, text in enumerate(document.texts):
        read = document.read(index)
        blueprint = read.blueprint if isinstance(read, WrittenMap) and not is_blocked else None
        untitled = (
            stem_of(file.path)
            if document.is_collection and len(document.texts) == 1
            else document.names[index]
        )
        title = document.titles[index] if document.is_collection else ""
        yield Member(title or untitled, file, index, blueprint, text.title if title else None)
