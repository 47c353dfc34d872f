"""What a format gives the rest of Levelsmith. Nothing outside a format's folder knows more."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from levelsmith.caching import cached_property
from levelsmith.errors import UsageError
from levelsmith.generators.level import Level, Metric
from levelsmith.lint.check import Check, run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.route import Route, RouteQuery, route_by_moves
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:  # `check` needs none of these, and their many dataclasses are slow to make.
    from levelsmith.kit.editor import Editor
    from levelsmith.scene.scene import Scene

Derived = TypeVar("Derived")
OwnLevel = TypeVar("OwnLevel", bound=Level)


class Absence(Enum):
    """Why a file that a level names is not read. Its value ends a sentence."""

    MISSING = "cannot be found or read"
    OUTSIDE = "lies outside the folder of levelsmith.toml and has an unusual ending, so it is not read"
    REMOTE = "lies on another computer, so it is not read"


class Unjudged(StrEnum):
    """Why a level is called neither playable nor unplayable."""

    NO_MOVEMENT = "no movement"
    NOTHING_TO_WIN = "nothing to win"
    CHANCE = "chance or real time"
    NOT_MODELLED = "the game's moves are not modelled"
    BROKEN_WORLD = "the world has errors"


class Neighbours(Protocol):
    """The other files of a level's folder."""

    def list(self) -> Sequence[str]: ...

    def read(self, name: str) -> Source | None: ...

    def follow(self, path: str, endings: tuple[str, ...]) -> Source | Absence:
        """Returns the file at a path. Outside the configuration's folder, it needs one of the endings."""

    def nearest(self, ending: str) -> Sequence[str]:
        """Returns the paths of such files in the nearest folder at or above this one, in its repository."""

    def derive(self, build: Callable[..., Derived], *key: Hashable) -> Derived:
        """Returns `build(neighbours, *key)`, worked out once for all the files of the folder."""

    @property
    def home(self) -> str:
        """The folder's path from that of the configuration."""

    @property
    def configuration(self) -> Source | None: ...

    def claimed(self, format: str) -> Sequence[str]:
        """Returns the paths, from the configuration's folder, of the files that it gives a format."""

    def kept(self, path: str, build: Callable[[Source, "Neighbours"], Derived]) -> Derived | None:
        """Returns what `build` makes of such a file, which is kept until that or what it read changes."""

    def elsewhere(self, folder: str) -> "Neighbours":
        """Returns another folder, as the configuration names it. Never pass it a name from a level's text."""


class Document(ABC, Generic[OwnLevel]):
    """One version of a file. It never changes, so any thread may use it.

    What only some formats can do is in `capabilities.py`.
    """

    format: str
    source: Source
    checks: Sequence[Check[Any]] = ()
    routes_despite_errors = True
    """False where any error, not only one that blocks, rules out routing and converting."""
    has_late_hints = False
    """True where a full check finds what the editor's hints then show."""
    effort: Effort = FULL_EFFORT
    """How far the searches of its levels go."""

    # What the file holds

    @property
    def sources(self) -> Mapping[str, Source]:
        """Each source that one of its spans can lie in, by id."""
        return {self.source.id: self.source}

    @property
    def named_files(self) -> Collection[str]:
        """The paths that it names, from its folder, whether or not they are read."""
        return ()

    def reads(self, name: str) -> bool:
        """Returns whether a neighbour of this name, outside `sources`, is read or would be if it existed."""
        return False

    @property
    def has_dice(self) -> bool:
        """Whether the seed matters, and so whether sampling can find more than the first pass."""
        return False

    @property
    def is_generator(self) -> bool:
        """Whether a seed changes the level itself, and not only an example that is drawn on it."""
        return self.has_dice

    @property
    def needs_second_pass(self) -> bool:
        """Whether a full check can find more than an editor's quick first pass."""
        return self.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        """The `//` comments, which may silence rules."""
        return ()

    @property
    def metrics(self) -> Sequence[Metric]:
        """All that its levels may measure."""
        return ()

    # Checking

    @property
    def parse_errors(self) -> Iterable[Violation]:
        """What the parser could not read. `lint.check.parse_error` documents their rules."""
        return ()

    def subject(self, context: Context) -> object | None:
        """Returns what the format's checks look at, or None if nothing at all could be read."""
        return None

    def check(self, context: Context) -> Iterator[Violation]:
        yield from (each for each in self.parse_errors if context.wants(each.rule))
        if (subject := self.subject(context)) is not None:
            yield from run_checks(self.checks, subject, context)

    def unjudged(self) -> Iterable[Unjudged]:
        """Yields a reason for each level that can be read but gets no verdict. It makes no search."""
        return ()

    def blockers(self) -> Iterator[Violation]:
        """Yields the errors that keep the level from being read, whether or not their rules are ignored."""
        return (each for each in self.check(Context(lambda rule: rule.blocks, sampling=False)) if each.blocks)

    @cached_property
    def blocked(self) -> bool:
        """Whether any error keeps the level from being read. No blocking check may ask it."""
        return any(self.blockers())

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
        if level.verdict is None:
            raise self.unsupported("routes")
        if query.moves is not None:
            return route_by_moves(level.verdict.rules, query.moves)
        return level.route_between(*query.ends) if query.ends else level.own_route

    # Pictures and editing

    @abstractmethod
    def picture(self, level: OwnLevel, query: RouteQuery) -> "Scene":
        """Returns the picture of a level, with the route that answers the query."""

    @property
    def editor(self) -> "Editor":
        """Override this with a `cached_property` that imports its class, to keep `check` quick."""
        from levelsmith.kit.editor import Editor

        return Editor()

    def unsupported(self, what: str) -> UsageError:
        return UsageError(f"the {self.format} format does not support {what}")


@dataclass(frozen=True)
class Format:
    load: Callable[[Source, Neighbours, Any], Document[Any]]
    """Takes the source, its neighbours and the options, and never fails: a fault becomes a finding."""
    checks: Sequence[Check[Any]]
    options: type | None = None
    """The dataclass that the format's table in `levelsmith.toml` fills."""
    takes_own_formats: bool = False
    """Its files may name a `[formats.NAME]`, so its options are the `Definition` of each."""
