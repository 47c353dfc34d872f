"""A format answers an editor in these types. They hold plain text and spans, which the server converts."""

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
    """The kind of a piece of text picks its color, and the icon of a completion or a symbol."""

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
    """Returns the kind of the tile's most telling trait."""
    order = (Trait.START, Trait.EXIT, Trait.HAZARD, Trait.ITEM, Trait.LADDER, Trait.PLATFORM, Trait.SOLID)
    return next((Kind[str(trait.name)] for trait in order if trait in tile.traits), Kind.OPEN)


@dataclass(frozen=True)
class Hover:
    span: Span
    title: str
    paragraphs: Sequence[str]
    usage: str | None = None
    """The editor shows this text as code."""


@dataclass(frozen=True)
class Completion:
    span: Span
    """The completion replaces this text, which lies on one line and holds the cursor."""
    label: str
    kind: Kind
    detail: str = ""
    snippet: str | None = None
    """This goes in instead of the label. `${1:text}` is a place to fill in, and the cursor ends at `$0`."""


@dataclass(frozen=True)
class Signature:
    words: Sequence[str]
    active: int | None
    """The index of the word that the cursor is at."""
    explanation: str


@dataclass(frozen=True)
class Name:
    """A name is mentioned in several places. Its spans may lie in neighbours, by their file's name."""

    span: Span
    """The mention at the cursor."""
    definitions: Sequence[Span]
    uses: Sequence[Span]
    """The mentions that are not definitions."""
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
    """The name's own text, which lies within `span`."""
    detail: str = ""
    children: Sequence["Symbol"] = ()


@dataclass(frozen=True)
class Link:
    span: Span
    file: str
    """The name of the neighbour that the link opens."""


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
    """A seed search is an offer to find a seed whose level shows the text at the cursor."""

    title: str
    accepts: Callable[[Any], bool]
    """Says whether one of the document's levels shows that text."""

    @classmethod
    def for_room(cls, span: Span) -> "SeedSearch":
        return cls("Generate with this room", lambda level: span in dict(level.ingredients))


def _no_answer(*question: object) -> None:
    return None


def _no_answers(*question: object) -> tuple[()]:
    return ()


@dataclass
class Editor:
    """An editor is the features that have meaning for a format. All must work in a half-typed file.

    A format passes them as functions. If they share state, it makes them the methods of a subclass instead.
    Those that are asked about the cursor take its offset.
    """

    hover: Callable[[int], Hover | None] = _no_answer
    completions: Callable[[int], Iterable[Completion]] = _no_answers
    """It gives what may be typed at the cursor, the best offer first."""
    signature: Callable[[int], Signature | None] = _no_answer
    name_at: Callable[[int], Name | None] = _no_answer
    """It serves definition, references, highlights and rename. The cursor may stand just after the name."""
    symbols: Callable[[], Iterable[Symbol]] = _no_answers
    folds: Callable[[], Iterable[Span]] = _no_answers
    """A span that lies on one line is passed over."""
    links: Callable[[], Iterable[Link]] = _no_answers
    tokens: Callable[[], Iterable[Token]] = _no_answers
    """It gives the tokens in order and without overlap. One may span lines."""
    swatches: Callable[[], Iterable[Swatch]] = _no_answers
    hints: Callable[[], Iterable[Hint]] = _no_answers
    rewrites: Callable[[int], Iterable[Fix]] = _no_answers
    """It gives the code actions at the cursor that mend no finding."""
    seed_search: Callable[[int], SeedSearch | None] = _no_answer
    close_up: Callable[[int], Scene | None] = _no_answer
    """It draws the part at the cursor, such as a room, even when no level can be made."""
    formatted: Callable[[], str | None] = _no_answer
    """It lays the text out tidily, with its comments, line ends and level unchanged.

    The result is None if the format has no layout, or this text is too broken to lay out safely.
    """
