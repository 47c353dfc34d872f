"""A game without its levels.

A set of objects is a mask, with a bit for each object's number. A set of motions has five bits for each
layer: a motion belongs to a layer of a cell, and not to the object that is there.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.lint.finding import Violation
from levelsmith.text.source import Source, Word

UP, DOWN, LEFT, RIGHT, ACTION, TICK = range(6)
"""The moves. All but the tick are motions too."""
WAYS = ("up", "down", "left", "right", "action")
LETTERS = "udlrx."

AGAIN, CANCEL, RESTART, WIN, CHECKPOINT, CONDITIONS_MET = (1 << bit for bit in range(6))
"""The signals of a turn. They are plain numbers, since a search tests them millions of times."""
SIGNALS = {"again": AGAIN, "cancel": CANCEL, "restart": RESTART, "win": WIN, "checkpoint": CHECKPOINT}


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def motion(layer: int, way: int) -> int:
    return 1 << len(WAYS) * layer + way


def any_motion(layer: int) -> int:
    return 0b11111 << len(WAYS) * layer


class Sort(Enum):
    OBJECT = auto()
    PROPERTY = auto()
    """Any one of its objects, which the legend joins with `or`."""
    AGGREGATE = auto()
    """All of its objects, which the legend joins with `and`."""


class Meaning(NamedTuple):
    """What a name stands for. One whose definition is broken has no objects."""

    sort: Sort = Sort.OBJECT
    objects: tuple[int, ...] = ()

    @property
    def mask(self) -> int:
        return union(1 << each for each in self.objects)


@dataclass
class GameObject:
    name: Word
    end: int
    """The offset at which its definition ends."""
    colors: list[str] = field(default_factory=list)
    pixels: list[str] = field(default_factory=list)
    layer: int | None = None


class CellRule(NamedTuple):
    """What one cell of an expanded rule asks for, and what it then does."""

    present: int = 0
    absent: int = 0
    choices: tuple[int, ...] = ()
    """The cell holds an object of each of these masks."""
    moving: int = 0
    still: int = 0
    """The motions that the cell must not have."""
    clear: int = 0
    put: int = 0
    halt: int = 0
    push: int = 0
    steered: tuple[int, ...] = ()
    """The layers whose motion it decides, and for which a rigid group answers."""
    spawn: int = 0
    """One of these objects is put there by chance."""
    wander: tuple[int, ...] = ()
    """The layers that get a direction by chance."""


Run = tuple[CellRule, ...]
"""Cells that lie side by side."""
Row = tuple[Run, ...]
"""One pair of brackets. An ellipsis stands between each two of its runs."""


@dataclass(frozen=True, eq=False)
class Rewrite:
    """One of the plain rules that a written one expands to."""

    origin: Word
    way: int
    rows: tuple[Row, ...]
    signals: int
    is_rigid: bool

    @property
    def runs(self) -> list[Run]:
        return [run for row in self.rows for run in row]

    @property
    def cells(self) -> list[CellRule]:
        return [cell for row in self.rows for run in row for cell in run]


class Group(NamedTuple):
    rewrites: Sequence[Rewrite]
    is_random: bool
    rigid_number: int
    """Its position among the rigid groups, counted from 1, or else 0."""


class Block(NamedTuple):
    groups: Sequence[Group]
    loop: Word | None = None
    """The `startloop` that repeats them."""


class Condition(NamedTuple):
    quantifier: str
    """One of "all", "some" and "no"."""
    subject: Meaning
    ground: Meaning | None


class Mention(NamedTuple):
    word: Word
    role: str
    """One of "definition", "name", "keyword", "heading", "color", "number" and "text"."""
    help: str = ""


class WrittenRule(NamedTuple):
    text: Word
    rewrites: Sequence[Rewrite]
    spell: Callable[[Sequence[str]], Iterable[str]]
    """Takes the names of the objects, and gives its rewrites in the language itself."""


@dataclass(eq=False, repr=False)
class Game:
    """The reader fills it in, and it never changes afterwards."""

    source: Source
    """The text up to the first level."""
    settings: dict[str, str] = field(default_factory=dict)
    objects: list[GameObject] = field(default_factory=list)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    """By each name in lower case."""
    definitions: dict[str, Word] = field(default_factory=dict)
    layers: list[int] = field(default_factory=list)
    """The objects of each layer, from the bottom up."""
    written_rules: list[WrittenRule] = field(default_factory=list)
    early: list[Block] = field(default_factory=list)
    late: list[Block] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    reused: list[tuple[int, Sequence[Mention]]] = field(default_factory=list)
    """Further mentions from an earlier version of the text, with how far they have moved since."""
    violations: list[Violation] = field(default_factory=list)
    held: list[object] = field(default_factory=list)
    """Keeps its parsed lines and expansions alive, for the next version of the text to reuse."""

    def __repr__(self) -> str:
        """Tell games apart by their text, for the keys of remembered findings."""
        return f"Game({hash(self.source.text)})"

    @property
    def player(self) -> Meaning:
        return self.meanings.get("player", Meaning())

    @cached_property
    def layer_of(self) -> tuple[int, ...]:
        return tuple(each.layer or 0 for each in self.objects)

    @cached_property
    def rewrites(self) -> Sequence[Rewrite]:
        return [*rewrites_of(self.early), *rewrites_of(self.late)]

    @cached_property
    def signals(self) -> int:
        return union(each.signals for each in self.rewrites)

    @cached_property
    def has_chance(self) -> bool:
        groups = (group for block in (*self.early, *self.late) for group in block.groups)
        cells = (cell for rewrite in self.rewrites for cell in rewrite.cells)
        return any(group.is_random for group in groups) or any(cell.spawn or cell.wander for cell in cells)

    @property
    def is_provable(self) -> bool:
        return not self.has_chance and "realtime_interval" not in self.settings

    @property
    def can_be_won(self) -> bool:
        return bool(self.conditions or self.signals & WIN)

    @property
    def moves(self) -> list[int]:
        """The moves that a player has."""
        actions = [] if "noaction" in self.settings else [ACTION]
        ticks = [TICK] if "realtime_interval" in self.settings else []
        return [UP, DOWN, LEFT, RIGHT, *actions, *ticks]

    @cached_property
    def glyphs(self) -> Mapping[str, int]:
        """The objects of each character that a level may hold, spelt as where it is defined."""
        return {
            self.definitions[name].text: meaning.mask
            for name, meaning in self.meanings.items()
            if len(name) == 1 and name <= "\uffff" and meaning.sort is not Sort.PROPERTY
        }

    @cached_property
    def backgrounds(self) -> tuple[int, int]:
        """The background of a level that names none, and all the objects of its layer."""
        objects = self.meanings.get("background", Meaning()).objects
        return (
            (1 << objects[0], self.layers[self.layer_of[objects[0]]]) if objects and self.layers else (0, 0)
        )

    def all_mentions(self) -> Iterator[Mention]:
        yield from self.mentions
        for distance, mentions in self.reused:
            for word, role, help in mentions:
                yield Mention(Word(word.text, word.span.moved(self.source.id, distance)), role, help)

    def names_in(self, mask: int) -> list[str]:
        return [self.objects[number].name.text for number in bits(mask)]


def rewrites_of(blocks: Sequence[Block]) -> list[Rewrite]:
    return [rewrite for block in blocks for group in block.groups for rewrite in group.rewrites]
