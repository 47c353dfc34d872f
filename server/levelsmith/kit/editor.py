"""A format's answers to an editor, in plain text and spans. The server converts them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from levelsmith.lint.finding import Fix
from levelsmith.scene.scene import Scene
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import Tile, Trait


class Kind(StrEnum):
    """The kind of a piece of text, which picks its color and the icon of a completion or a symbol."""

    COMMENT = auto()
    HEADING = auto()
    KEYWORD = auto()
    PROPERTY = auto()
    NAME = auto()
    NUMBER = auto()
    STRING = auto()
    FILE = auto()
    SELECTOR = auto()
    OPEN = auto()
    SOLID = auto()
    PLATFORM = auto()
    LADDER = auto()
    HAZARD = auto()
    START = auto()
    EXIT = auto()
    ITEM = auto()


def kind_of(tile: Tile) -> Kind:
    order = (Trait.START, Trait.EXIT, Trait.HAZARD, Trait.ITEM, Trait.LADDER, Trait.PLATFORM, Trait.SOLID)
    return next((Kind[str(trait.name)] for trait in order if trait in tile.traits), Kind.OPEN)


@dataclass(frozen=True)
class Hover:
    span: Span
    title: str
    paragraphs: Sequence[str]
    usage: str | None = None
    """Shown as code."""


@dataclass(frozen=True)
class Completion:
    span: Span
    """The text to replace. It lies on one line and holds the cursor."""
    label: str
    kind: Kind
    detail: str = ""
    snippet: str | None = None
    """Inserted instead of the label. `${1:text}` is a place to fill in, and the cursor ends at `$0`."""


@dataclass(frozen=True)
class Signature:
    words: Sequence[str]
    active: int | None
    explanation: str


@dataclass(frozen=True)
class Name:
    """A name, with the mention at the cursor in `span`. The other spans may lie in neighbours."""

    span: Span
    definitions: Sequence[Span]
    uses: Sequence[Span]
    rename: Callable[[str], Sequence[Edit]] | None = None
    """Returns the edits for a new name, or raises a `UsageError` that says why that name is not allowed.

    The server refuses any rename that would merge two names, so a format need not look for that.
    """
    file_rename: Callable[[str], Sequence[tuple[str, str]]] | None = None
    """Returns the old and new names of the files that are called after the name, which a rename moves."""
    config_key: Sequence[str] = ()
    """The key that defines it in the format's own table of `levelsmith.toml`, such as `("tiles", "#")`.

    The server adds that key's place to the definitions, if the configuration has the key.
    """


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: Kind
    span: Span
    name_span: Span
    detail: str = ""
    children: Sequence["Symbol"] = ()


@dataclass(frozen=True)
class Link:
    span: Span
    file: str


class Token(NamedTuple):
    start: int
    end: int
    kind: Kind

    @classmethod
    def of(cls, span: Span, kind: Kind) -> "Token":
        return cls(span.start, span.end, kind)


@dataclass(frozen=True)
class Swatch:
    span: Span
    rgb: tuple[int, int, int]
    spell: Callable[[tuple[int, int, int]], str]
    """Writes another color in the same notation."""


@dataclass(frozen=True)
class Hint:
    offset: int
    text: str


@dataclass(frozen=True)
class SeedSearch:
    """An offer to find a seed whose level shows the text at the cursor."""

    title: str
    accepts: Callable[[Any], bool]

    @classmethod
    def for_room(cls, span: Span) -> "SeedSearch":
        return cls("Generate with this room", lambda level: span in dict(level.ingredients))


class Editor:
    """The editing features of a format, which overrides those it has. All must work in a half-typed file."""

    def hover(self, offset: int) -> Hover | None:
        return None

    def completions(self, offset: int) -> Iterable[Completion]:
        """Returns what may be typed at the cursor, the best offer first."""
        return ()

    def signature(self, offset: int) -> Signature | None:
        return None

    def name_at(self, offset: int) -> Name | None:
        """Serves definition, references, highlights and rename. The cursor may stand just after the name."""
        return None

    def symbols(self) -> Iterable[Symbol]:
        return ()

    def folds(self) -> Iterable[Span]:
        """A span that lies on one line is passed over."""
        return ()

    def links(self) -> Iterable[Link]:
        return ()

    def tokens(self) -> Iterable[Token]:
        """Returns the tokens in order and without overlap. One may span lines."""
        return ()

    def swatches(self) -> Iterable[Swatch]:
        return ()

    def hints(self) -> Iterable[Hint]:
        return ()

    def rewrites(self, offset: int) -> Iterable[Fix]:
        """Returns the code actions at the cursor that mend no finding."""
        return ()

    def seed_search(self, offset: int) -> SeedSearch | None:
        return None

    def close_up(self, offset: int) -> Scene | None:
        """Draws the part at the cursor, such as a room, even when no level can be made."""
        return None

    def formatted(self) -> str | None:
        """Returns the text laid out, with its comments, line ends and level unchanged.

        Returns None if the format has no layout, or the text is too broken to lay out safely.
        """
        return None
