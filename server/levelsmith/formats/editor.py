"""What a format can tell an editor. All of it is plain text and spans: the server escapes and converts."""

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
    """What a piece of text is. It picks a colour, and the icon of a completion or a symbol."""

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
    """By its most telling trait."""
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
    """What it replaces: on one line, and holding the cursor."""
    label: str
    kind: Kind
    detail: str = ""
    snippet: str | None = None
    """Inserted in place of the label. `${1:text}` is a place to fill in, and the cursor ends at `$0`."""


@dataclass(frozen=True)
class Signature:
    words: Sequence[str]
    active: int | None
    """The word that the cursor is at."""
    explanation: str


@dataclass(frozen=True)
class Name:
    """Something that is named in several places. Its spans may lie in neighbours, by their file's name."""

    span: Span
    """The mention at the cursor."""
    definitions: Sequence[Span]
    uses: Sequence[Span]
    """Without the definitions."""
    rename: Callable[[str], Sequence[Edit]] | None = None
    """Raises a `UsageError` that says why, if the new name is not allowed or is taken."""
    file_rename: Callable[[str], Sequence[tuple[str, str]]] | None = None
    """Where a file is called after the name: the old and new names of the files that a rename moves."""


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: Kind
    span: Span
    name_span: Span
    """Within `span`."""
    detail: str = ""
    children: Sequence["Symbol"] = ()


@dataclass(frozen=True)
class Link:
    span: Span
    file: str
    """A neighbour's name."""


class Token(NamedTuple):
    start: int
    end: int
    kind: Kind


@dataclass(frozen=True)
class Swatch:
    span: Span
    rgb: tuple[int, int, int]
    spell: Callable[[tuple[int, int, int]], str]
    """Writes another colour in the same notation."""


@dataclass(frozen=True)
class Hint:
    offset: int
    text: str


@dataclass(frozen=True)
class SeedSearch:
    """An offer to find a seed whose level shows the text at the cursor."""

    title: str
    accepts: Callable[[Any], bool]
    """Takes one of the document's levels."""


class Editor:
    """A format overrides what has meaning for it. All of it must work in a half-typed file."""

    def hover(self, offset: int) -> Hover | None:
        return None

    def completions(self, offset: int) -> Sequence[Completion]:
        """The best first."""
        return ()

    def signature(self, offset: int) -> Signature | None:
        return None

    def name_at(self, offset: int) -> Name | None:
        """Serves definition, references, highlights and rename. The cursor may stand just after the name."""
        return None

    def symbols(self) -> Sequence[Symbol]:
        return ()

    def folds(self) -> Iterable[Span]:
        return ()

    def links(self) -> Iterable[Link]:
        return ()

    def tokens(self) -> Iterable[Token]:
        """In order and without overlap. One may span lines."""
        return ()

    def swatches(self) -> Iterable[Swatch]:
        return ()

    def hints(self) -> Iterable[Hint]:
        return ()

    def rewrites(self, offset: int) -> Iterable[Fix]:
        """The code actions at the cursor that mend no finding."""
        return ()

    def seed_search(self, offset: int) -> SeedSearch | None:
        return None

    def close_up(self, offset: int) -> Scene | None:
        """A picture of the part at the cursor, such as a room, even when no level can be made."""
        return None

    def formatted(self) -> str | None:
        """The text laid out tidily, with its comments, line ends and level unchanged.

        None if the format has no layout of its own, or this text is too broken to lay out safely.
        """
        return None
