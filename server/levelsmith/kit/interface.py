"""This is what a format gives the rest of Levelsmith. Nothing outside a format's folder knows more."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from levelsmith.errors import UsageError
from levelsmith.generators.level import Level, Metric
from levelsmith.lint.check import Check, run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.route import Route, RouteQuery, route_by_moves
from levelsmith.text.source import Encoding, Source, Span

if TYPE_CHECKING:  # `check` needs none of these, and their many dataclasses are slow to make.
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter
    from levelsmith.play.walls import WallSearch
    from levelsmith.scene.scene import Scene

Derived = TypeVar("Derived")
OwnLevel = TypeVar("OwnLevel", bound=Level)


class Absence(Enum):
    """An absence says why a file that a level names is not read. Its value ends a sentence."""

    MISSING = "cannot be found or read"
    OUTSIDE = "lies outside the folder of levelsmith.toml, and so is not read"


class Neighbours(Protocol):
    """Neighbours are the other files of a level's folder."""

    def list(self) -> Sequence[str]: ...

    def read(self, name: str) -> Source | None: ...

    def follow(self, path: str) -> Source | Absence:
        """Returns the file at a path from this folder, if it lies under the configuration's folder."""

    def derive(self, build: Callable[..., Derived], *key: Hashable) -> Derived:
        """Returns `build(neighbours, *key)`, worked out once for all the files of the folder."""

    def elsewhere(self, folder: str) -> "Neighbours":
        """Returns another folder, as the configuration names it. Never pass it a name from a level's text."""


@dataclass(frozen=True)
class Conversion:
    text: str
    warnings: Sequence[str] = ()
    encoding: Encoding = field(default_factory=Encoding)
    header: str = ""
    """This stands above the text, but only once in a file of several levels."""


class Document(ABC, Generic[OwnLevel]):
    """A document is one version of a file. It never changes, so any thread may use it.

    A capability that a format lacks keeps the default here, which refuses and names the format.
    """

    format: str
    source: Source
    checks: Sequence[Check[Any]] = ()
    routes_despite_errors = True
    """This is false where any error, not only one that blocks, rules out routing and converting."""
    has_wall_search = False
    """This is true where the player builds walls, and `wall_search` looks for good ones."""
    effort: Effort = FULL_EFFORT
    """The searches of the levels that it generates go this far."""
    _is_blocked: bool | None = None

    # What the file holds

    @property
    def sources(self) -> Mapping[str, Source]:
        """One of the document's spans can lie in any of these sources, which are listed by id."""
        return {self.source.id: self.source}

    def reads(self, name: str) -> bool:
        """Returns whether a neighbour of this name, outside `sources`, is read or would be if it existed."""
        return False

    @property
    def has_dice(self) -> bool:
        """This says whether the seed matters, and so whether sampling can find more than the first pass."""
        return False

    @property
    def needs_second_pass(self) -> bool:
        """This says whether a full check can find more than an editor's quick first pass."""
        return self.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        """These are the `//` comments, which may silence rules."""
        return ()

    @property
    def metrics(self) -> Sequence[Metric]:
        """A level of this file has no metric but these."""
        return ()

    @property
    def level_names(self) -> Sequence[str]:
        """`select` takes these, where a file holds several levels."""
        return ()

    def level_at(self, offset: int) -> str | None:
        """Returns the one of `level_names` whose text holds an offset."""
        return None

    def select(self, level: str) -> "Document[OwnLevel]":
        """Returns the same file, set to generate another of the levels that it holds."""
        raise self.unsupported("--level")

    def focused(self) -> Self:
        """Returns the same document, but `check` may leave out the levels that are not selected."""
        return self

    # Checking

    @property
    def parse_errors(self) -> Iterable[Violation]:
        """The parser could not read these parts. `lint.check.parse_error` documents their rules."""
        return ()

    def subject(self, context: Context) -> object | None:
        """Returns what the format's checks look at, or None if nothing at all could be read."""
        return None

    def check(self, context: Context) -> Iterator[Violation]:
        yield from (each for each in self.parse_errors if context.wants(each.rule))
        if (subject := self.subject(context)) is not None:
            yield from run_checks(self.checks, subject, context)

    def check_level(self, index: int, context: Context) -> Iterator[Violation]:
        """Yields the findings of one level alone, where `check` passes levels to `Context.share_out`."""
        raise self.unsupported("--level")

    def blockers(self) -> Iterator[Violation]:
        """Yields the errors that keep the level from being read, whether or not their rules are ignored."""
        return (each for each in self.check(Context(lambda rule: rule.blocks, sampling=False)) if each.blocks)

    @property
    def blocked(self) -> bool:
        """This says whether any error keeps the level from being read. No blocking check may ask it."""
        # Python 3.11 shares a `cached_property`'s lock among instances, so one file would wait for another.
        if self._is_blocked is None:
            self._is_blocked = any(self.blockers())
        return self._is_blocked

    # Levels, of a document that is not blocked

    def with_effort(self, effort: Effort) -> Self:
        """Returns the same document, set to give its levels' searches another effort."""
        other = copy(self)
        other.effort = effort
        return other

    @abstractmethod
    def generate(self, seed: int) -> OwnLevel: ...

    def generate_many(self, seeds: range) -> Iterator[OwnLevel]:
        """Yields the same levels as `generate`, in order. A format overrides it if batches are quicker."""
        return map(self.generate, seeds)

    def route(self, level: OwnLevel, query: RouteQuery) -> Route:
        if query.walls is not None:
            raise self.unsupported("--walls")
        if level.game is None:
            raise self.unsupported("routes")
        if query.moves is not None:
            return route_by_moves(level.game, query.moves)
        return level.route_between(*query.ends) if query.ends else level.own_route

    def wall_search(self, level: OwnLevel) -> "WallSearch":
        """Returns the search for the walls that make a level's route longest."""
        raise self.unsupported("--best-walls")

    @property
    def source_suffix(self) -> str | None:
        """The files that `as_source` writes end in this. It is None where the format has no such form."""
        return None

    def as_source(self, level: OwnLevel) -> Conversion:
        """Returns a level as the game itself loads it."""
        raise self.unsupported("--output-format source")

    @property
    def conversions(self) -> Sequence[str]:
        """`convert` can write these, of which the first is the default."""
        return ()

    @property
    def converted_name(self) -> str | None:
        """`convert` writes this file beside the source unless told otherwise. None means standard output."""
        return None

    def convert(self, to: str) -> Conversion:
        """Writes one of `conversions`."""
        raise self.unsupported("conversion")

    # Pictures and editing

    @abstractmethod
    def picture(self, level: OwnLevel, query: RouteQuery) -> "Scene":
        """Returns the picture of a level, with the route that answers the query."""

    @property
    def templates(self) -> Mapping[str, int]:
        """Where levels are made of rooms, this lists each by its name, with an offset in its text."""
        return {}

    def template_picture(self, name: str) -> "Scene":
        """Returns the picture of one room as it is written, even if the document is blocked."""
        scene = self.editor.close_up(self.templates[name])
        assert scene is not None
        return scene

    def overview(self) -> "Scene":
        """Returns the picture of the world of linked levels that this file is part of."""
        raise self.unsupported("--overview")

    @property
    def editor(self) -> "Editor":
        """Override this with a `cached_property` that imports its class, to keep `check` quick."""
        from levelsmith.kit.editor import Editor

        return Editor()

    def painter(self, level: OwnLevel) -> "Painter":
        from levelsmith.kit.painter import Painter

        return Painter()

    def unsupported(self, what: str) -> UsageError:
        return UsageError(f"the {self.format} format does not support {what}")


@dataclass(frozen=True)
class Format:
    load: Callable[[Source, Neighbours, Any], Document[Any]]
    """It takes the source, its neighbours and the options, and never fails: a fault becomes a finding."""
    checks: Sequence[Check[Any]]
    options: type | None = None
    """The format's table in `levelsmith.toml` fills this dataclass."""
    takes_own_formats: bool = False
    """Its files may name a `[formats.NAME]`, so its options are the `Definition` of each."""
