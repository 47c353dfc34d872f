"""One version of one file, with its last levels, which each click asks about again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import blake2s
from typing import Any, Protocol
from uuid import uuid4

from levelsmith.caching import cached_property
from levelsmith.errors import UsageError
from levelsmith.generators.level import Level
from levelsmith.kit.capabilities import HasOverview
from levelsmith.kit.interface import Document
from levelsmith.lint.context import CancelledError
from levelsmith.play.effort import STATES_WHILE_TYPING
from levelsmith.play.route import RouteQuery
from levelsmith.preview.patience import Deadline, interruptible, searching_for
from levelsmith.preview.request import HostPosition, HostRange, Job, Request
from levelsmith.project.workspace import LoadedFile
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Frame
from levelsmith.tasks import levels
from levelsmith.text.source import Source, Span


class Host(Protocol):
    """How an editor or a browser names files and counts columns."""

    def locate(self, span: Span) -> tuple[str, HostRange]:
        """Returns the URI of the file that holds a span, and its range there."""

    def offset(self, position: HostPosition) -> int: ...


@dataclass(frozen=True)
class Place:
    uri: str
    range: HostRange
    source: str
    cell: str | None
    """Only in a workbook, where no editor can go."""


@dataclass(eq=False)
class Shown:
    """One seed's level, with its own picture and the last one that answered a query."""

    document: Document[Any]
    level: Level
    is_draft: bool = False
    """Whether the search was cut short, because it would have held up the picture."""
    _last: tuple[RouteQuery, Scene] | None = field(default=None, repr=False)

    def scene_for(self, query: RouteQuery) -> Scene:
        if query == RouteQuery():
            return self.scene
        last = self._last
        if last is None or last[0] != query:
            last = self._last = query, self.document.picture(self.level, query)
        return last[1]

    @cached_property
    def scene(self) -> Scene:
        scene = self.document.picture(self.level, RouteQuery())
        if self.document.is_generator:
            return scene
        return replace(scene, facts=[fact for fact in scene.facts if fact != f"seed {self.level.seed}"])

    @property
    def layout(self) -> str:
        """Changes when a cell may stand for other text: the map has grown, or has other rooms."""
        rooms = [(each.at, each.size, each.label) for each in self.scene.each(Frame)]
        return _digest([ascii((self.level.size if self.level.grid else None, rooms))])


class Preview:
    def __init__(self, file: LoadedFile, host: Host) -> None:
        self.file = file
        self.host = host
        self.version = uuid4().hex
        """Unique to this preview, which a host replaces when anything that was read for it changes."""
        self.revision = self.revision_after({})
        self._readable = lru_cache(maxsize=2)(self._select)
        self._searching = lru_cache(maxsize=2)(lambda level: interruptible(self._readable(level)))
        self._worlds = lru_cache(maxsize=1)(self._whole_world)
        self._remembered: dict[tuple[str | None, int], Shown] = {}

    def revision_after(self, changed: Mapping[str, Source]) -> str:
        """Returns a digest of the configuration and of the sources, once some have been changed."""
        sources = {**self.file.document.sources, **changed}.values()
        texts = (part for source in sources for part in (source.id, source.text))
        return _digest([self.file.entry.name, ascii(self.file.config), *texts])

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the file's content alone, by which the page knows it again under another name."""
        source = self.file.document.source
        return _digest([source.text, source.data.decode("latin_1")])

    def level_name(self, request: Request) -> str | None:
        """Returns the level that was asked for or, if its name is gone, the one that is now in its place."""
        if request.level in self.file.level_names:
            return request.level
        own = self.file.own_levels
        return own[min(max(request.position, 0), len(own) - 1)] if own else None

    def name_of(self, level: str) -> str | None:
        """Returns the listed name of a level that the user gave in any form that `--level` takes."""
        file, names = self.file.selecting(level), self.file.level_names
        if level in names or file.document.blocked:
            return level
        name = file.document.generate(0).name
        return name if name in names else None

    def selected(self, request: Request) -> LoadedFile:
        """Raises a `BlockedError` while the level cannot be read."""
        return self._readable(self.level_name(request))

    def shown(self, request: Request, *, remember: bool = True) -> Shown:
        """Returns the level at once, if only as a draft. Raises a `BlockedError` while it cannot be read."""
        key = self._key(request)
        shown = self._remembered.get(key) or self._generate_quickly(*key)
        return self._remember(key, shown) if remember else shown

    def played(self, request: Request) -> Shown:
        """Returns what Play shows: the level's whole world if a play can leave it, and else the level."""
        return self._worlds(*self._key(request)) or self.shown(request)

    def _whole_world(self, level: str | None, seed: int) -> Shown | None:
        """Its picture takes no search, since Play hides the answer."""
        document = self._readable(level).searching(STATES_WHILE_TYPING).document
        try:
            whole = document.whole_world() if isinstance(document, HasOverview) else None
        except UsageError:
            return None
        return Shown(whole, whole.generate(seed), is_draft=True) if whole else None

    def solved(self, request: Request, job: Job) -> Shown:
        """Returns the level as `generate` makes it, however long that takes. It replaces a draft."""
        key = self._key(request)
        shown = self._remembered.get(key)
        if shown is None or shown.is_draft:
            shown = self._generate(*key, job)
        return self._remember(key, shown)

    def place(self, span: Span) -> Place:
        document = self.file.document
        source = document.sources.get(span.source)
        cell = source.cell(span.start) if source and document.source.data else None
        return Place(*self.host.locate(span), span.source, cell)

    def _key(self, request: Request) -> tuple[str | None, int]:
        is_fixed = request.seed is None and not self.file.document.is_generator
        return self.level_name(request), 0 if is_fixed else levels.choose_seed(self.file, request.seed)

    def _select(self, level: str | None) -> LoadedFile:
        file = self.file.selecting(level)
        levels.require_readable(file)
        return file

    def _generate(self, level: str | None, seed: int, job: Job) -> Shown:
        document = self._searching(level)
        with searching_for(job):
            shown = Shown(document, document.generate(seed))
            shown.scene_for(RouteQuery())  # A level searches on demand, and its picture asks for all.
        return shown

    def _generate_quickly(self, level: str | None, seed: int) -> Shown:
        try:
            return self._generate(level, seed, Job(Deadline()))
        except CancelledError:
            document = self._readable(level).searching(STATES_WHILE_TYPING).document
            return Shown(document, document.generate(seed), is_draft=True)

    def _remember(self, key: tuple[str | None, int], shown: Shown) -> Shown:
        # Another call may be reading them, so they are replaced whole.
        others = [(other, each) for other, each in self._remembered.items() if other != key]
        self._remembered = dict([*others[-1:], (key, shown)])
        return shown


def _digest(texts: Iterable[str]) -> str:
    digest = blake2s(digest_size=12)
    for text in texts:
        digest.update(text.encode(errors="surrogatepass") + b"\0")
    return digest.hexdigest()
