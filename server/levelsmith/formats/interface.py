"""What a format gives the rest of Levelsmith. Nothing outside a format's folder knows more than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from levelsmith.engine.level import Level
from levelsmith.errors import UsageError
from levelsmith.lint.check import Check
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:  # `check` needs neither, and their many dataclasses are slow to make.
    from levelsmith.formats.editor import Editor
    from levelsmith.scene.scene import Scene

Derived = TypeVar("Derived")
OwnLevel = TypeVar("OwnLevel", bound=Level)


class Neighbours(Protocol):
    """The other files of a level's folder."""

    def list(self) -> Sequence[str]: ...

    def read(self, name: str) -> Source | None: ...

    def derive(self, build: Callable[..., Derived], *key: Hashable) -> Derived:
        """Returns `build(neighbours, *key)`, worked out once for all the files of the folder."""

    def elsewhere(self, folder: str) -> "Neighbours":
        """Another folder, as the configuration names it. Never pass it a name from a level's text."""


@dataclass(frozen=True)
class Conversion:
    text: str
    warnings: Sequence[str] = ()


class Document(ABC, Generic[OwnLevel]):
    """One version of a file. It never changes, so any thread may use it.

    A capability that a format lacks keeps the default here, which refuses and names the format.
    """

    format: str
    source: Source
    routes_despite_errors = True
    """False where any error, not only one that blocks, rules out routing and converting."""

    @property
    def sources(self) -> Mapping[str, Source]:
        """Every source that one of its spans can lie in, by id."""
        return {self.source.id: self.source}

    @property
    def has_dice(self) -> bool:
        """Whether the seed matters, and so whether sampling can find more than the first pass."""
        return False

    @property
    def comments(self) -> Iterable[Span]:
        """The `//` comments, which may silence rules."""
        return ()

    @property
    def level_names(self) -> Sequence[str]:
        """What `select` takes, where a file holds several levels."""
        return ()

    @property
    def conversions(self) -> Sequence[str]:
        """What `convert` can write, the default first."""
        return ()

    @property
    def converted_name(self) -> str | None:
        """The file beside this one that `convert` writes unless told otherwise. None for standard output."""
        return None

    @property
    def editor(self) -> "Editor":
        """Override it with a `cached_property` that imports its class, so that `check` pays nothing."""
        from levelsmith.formats.editor import Editor

        return Editor()

    @abstractmethod
    def check(self, context: Context) -> Iterator[Violation]: ...

    @abstractmethod
    def generate(self, seed: int) -> OwnLevel:
        """Called only when no finding blocks the level, as are `route` and `convert`."""

    @abstractmethod
    def picture(self, level: OwnLevel, query: RouteQuery) -> "Scene":
        """The level, with the route that answers the query."""

    def generate_many(self, seeds: range) -> Iterator[OwnLevel]:
        """The same levels as `generate` gives, in order. A format overrides it if batches are quicker."""
        return map(self.generate, seeds)

    def select(self, level: str) -> "Document[OwnLevel]":
        """The same file, set to generate another of the levels that it holds."""
        raise self.unsupported("--level")

    def route(self, level: OwnLevel, query: RouteQuery) -> Route:
        raise self.unsupported("routes")

    def convert(self, to: str) -> Conversion:
        """Writes one of `conversions`."""
        raise self.unsupported("conversion")

    def unsupported(self, what: str) -> UsageError:
        return UsageError(f"the {self.format} format does not support {what}")


@dataclass(frozen=True)
class Format:
    load: Callable[[Source, Neighbours, Any], Document[Any]]
    """Takes the source, its neighbours and the options. It never fails: what it cannot read is a finding."""
    checks: Sequence[Check[Any]]
    options: type | None = None
    """The dataclass that the format's table in `levelsmith.toml` fills."""
