"""The tree that both notations are read into."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.tiles import CHECKPOINTS, TILES, Block
from levelsmith.text.source import Span

NO_EXTRA = ".."

Target = Block | Keyword
"""A ToBlock: a block, `NextWaypoint` or `SameWaypoint`."""


class Word(NamedTuple):
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Condition:
    keyword: Keyword
    span: Span
    percent: int = 0


@dataclass(frozen=True, slots=True)
class Command:
    verb: Keyword
    span: Span
    source: Block | None = None
    """The FromBlock. None for `WallCount`, and for a command with no arguments."""
    targets: tuple[Target, ...] = ()
    arguments: tuple[Span, ...] = ()
    """Of the FromBlock, then of each ToBlock."""
    walls: tuple[int, int] | None = None
    condition: Condition | None = None

    @property
    def need(self) -> int:
        """The From cells that it needs to do its whole job."""
        return len(self.targets)

    @property
    def percent(self) -> int | None:
        rolls = self.condition is not None and self.condition.keyword is Keyword.PERCENT
        return self.condition.percent if self.condition and rolls else None

    @property
    def looks_back(self) -> bool:
        """Whether it depends on the latest `Percent`."""
        return self.condition is not None and self.condition.keyword is not Keyword.PERCENT

    @property
    def places_waypoints(self) -> bool:
        return Keyword.NEXT_WAYPOINT in self.targets or Keyword.SAME_WAYPOINT in self.targets

    @property
    def placed(self) -> set[Block]:
        """Every block that it might put on the map."""
        named = {target for target in self.targets if isinstance(target, int)}
        return named.union(CHECKPOINTS) if self.places_waypoints else named


@dataclass(frozen=True, slots=True)
class Statement:
    """The commands up to an `EndOfLine`, of which one is picked."""

    span: Span
    words: tuple[Word, ...]
    options: tuple[Command, ...] = ()
    """Empty if the statement is broken or holds no command."""
    ignored: tuple[Span, ...] = ()
    """Runs of blocks before a command word."""
    doubts: frozenset[Target] = frozenset()
    """What a broken statement may have been meant to change: blocks, and `Percent` if it had one."""


@dataclass(frozen=True)
class BaseMap:
    width: int
    height: int
    cells: bytes
    heading: Span
    """`Map`, or the header of a map code."""
    starts: Sequence[int]
    ends: Sequence[int]
    """The offsets of each cell's text, rising. They are equal for a code's open cells, which have none."""
    whole: bool = True
    """False if a tile is unreadable or the rows are ragged. The cells then count, but their places do not."""
    doubts: frozenset[Block] = frozenset()
    """The blocks that unreadable tiles may have been meant as."""

    @cached_property
    def counts(self) -> tuple[int, ...]:
        found = Counter(self.cells)
        return tuple(found[block] for block in range(len(TILES)))

    def span(self, cell: int) -> Span | None:
        start, end = self.starts[cell], self.ends[cell]
        return Span(self.heading.source, start, end) if start < end else None

    def first(self, block: Block) -> Span | None:
        cell = self.cells.find(block)
        return None if cell < 0 else self.span(cell)


@dataclass(frozen=True)
class Header:
    name: str = ""
    walls: int = 0
    extra: str = NO_EXTRA
    """The three fields after the name in a map code, kept as they are."""


@dataclass(frozen=True)
class Program:
    header: Header
    base: BaseMap | None
    statements: tuple[Statement, ...]

    def commands(self) -> Iterator[Command]:
        for statement in self.statements:
            yield from statement.options
