"""The tree that BlockCode is read into, from words or from a map code."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.generators.blockcode.dialect import Block, Dialect
from levelsmith.generators.blockcode.keywords import POINT_VERBS, SHAPE_VERBS, Keyword
from levelsmith.text.source import Span, Word
from levelsmith.tilemap.textgrid import TextGrid

if TYPE_CHECKING:
    from levelsmith.generators.learning.lesson import Lesson

NO_EXTRA = ".."

MOST_TIMES = 1_000
MOST_ROUNDS = 100
MOST_WORK = 20_000_000
"""The most `Command.work` for one level, which is a second or two."""
_LEAST_WORK = 1_000
_SWEEPS_TO_LEARN = 500

Target = Block | Keyword
"""A ToBlock: a block, `NextWaypoint` or `SameWaypoint`."""


class NumberRange(NamedTuple):
    """The numbers that the dice pick from, with both ends included."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} {Keyword.TO} {self.high}"

    @property
    def numbers(self) -> range:
        return range(self.low, self.high + 1)


ONCE = NumberRange(1, 1)


@dataclass(frozen=True, slots=True)
class Guard:
    keyword: Keyword
    span: Span
    percent: int = 0


@dataclass(frozen=True, slots=True)
class Command:
    verb: Keyword
    span: Span
    source: Block | None = None
    """The FromBlock. `Border`, `WallCount` and a command with no arguments have none."""
    targets: tuple[Target, ...] = ()
    arguments: tuple[Span, ...] = ()
    """The places of the FromBlock, if there is one, and of each ToBlock."""
    placed: frozenset[Block] = frozenset()
    """The blocks that the command might put on the map."""
    amount: int | None = None
    """The chance of a `Scatter`, or the rounds of a `Smooth`."""
    walls: NumberRange | None = None
    times: NumberRange = ONCE
    condition: Guard | None = None
    files: tuple[Word, ...] = ()
    """The quoted examples of a `Learn`. Its one ToBlock is their floor, and stands on its own word."""
    lesson: "Lesson | None" = None

    @property
    def target_spans(self) -> tuple[Span, ...]:
        return self.arguments[self.source is not None :]

    @property
    def percent(self) -> int | None:
        rolls = self.condition is not None and self.condition.keyword is Keyword.PERCENT
        return self.condition.percent if self.condition and rolls else None

    @property
    def looks_back(self) -> bool:
        return self.condition is not None and self.condition.keyword is not Keyword.PERCENT

    @property
    def places_waypoints(self) -> bool:
        return Keyword.NEXT_WAYPOINT in self.targets or Keyword.SAME_WAYPOINT in self.targets

    @property
    def is_extension(self) -> bool:
        """Tells whether the command uses a word that Levelsmith added to the language."""
        return self.verb in SHAPE_VERBS or self.times != ONCE

    @property
    def needs(self) -> NumberRange:
        """Returns the From cells that the command needs for its fewest and for its most runs."""
        return NumberRange(self.need(self.times.low), self.need(self.times.high))

    def need(self, runs: int) -> int:
        """Returns the From cells that the command needs to do its whole job so many times."""
        if not runs or self.source is None or self.verb is Keyword.SMOOTH:
            return 0
        if self.verb is not Keyword.REPLACE_POINT:
            return 1
        used_up = len(self.targets) - self.targets.count(self.source)
        return len(self.targets) + (runs - 1) * used_up

    def work(self, cells: int) -> int:
        """Returns the most cell visits that the command takes on a map."""
        if self.verb in POINT_VERBS or not self.targets:
            each_run = max(len(self.targets), 1) * max(cells // 100, _LEAST_WORK)
        elif self.lesson:
            each_run = _SWEEPS_TO_LEARN * cells
        elif self.verb in (Keyword.KEEP_LARGEST, Keyword.MAZE):
            each_run = 5 * max(cells, _LEAST_WORK)
        else:
            rounds = self.amount if self.verb is Keyword.SMOOTH else 1
            each_run = (rounds or 1) * max(cells, _LEAST_WORK)
        return self.times.high * each_run

    def parts(self) -> Iterator[Target | str]:
        yield self.verb
        if self.source is not None:
            yield self.source
        yield from [file.text for file in self.files] or self.targets
        if self.amount is not None:
            yield str(self.amount)
        if self.walls:
            yield from _range_parts(self.walls)
        if self.times != ONCE:
            yield Keyword.TIMES
            yield from _range_parts(self.times)
        if self.condition:
            yield self.condition.keyword
        if self.percent is not None:
            yield str(self.percent)


def _range_parts(numbers: NumberRange) -> list[Keyword | str]:
    low, high = map(str, numbers)
    return [low] if low == high else [low, Keyword.TO, high]


@dataclass(frozen=True, slots=True)
class Statement:
    """The commands up to an `EndOfLine`, of which the dice pick one."""

    span: Span
    words: tuple[Word, ...]
    options: tuple[Command, ...] = ()
    """Empty if the statement is broken or holds no command."""
    ignored: tuple[Span, ...] = ()
    """The runs of blocks that stand before a command word."""
    doubts: frozenset[Target] = frozenset()
    """The blocks that a broken statement may have been meant to change, and `Percent` if to roll one."""


@dataclass(frozen=True)
class BaseMap:
    width: int
    height: int
    cells: bytes
    heading: Span
    """The word `Map` or `Size`, or the header of a map code."""
    text: TextGrid | None = None
    """The rows as they are written. A map that `Size` makes has none."""
    filler: Span | None = None
    """The tile after `Size ... Of`, which stands for every cell."""
    whole: bool = True
    """False with an unreadable tile or ragged rows: the cells then count, but their places do not."""
    doubts: frozenset[Block] = frozenset()
    """The blocks that the unreadable tiles may have been meant as."""

    @cached_property
    def _row_starts(self) -> Sequence[int]:
        if self.whole:
            return range(0, len(self.cells), self.width)
        return list(accumulate(map(len, self.text.rows if self.text else ()), initial=0))

    def span(self, cell: int) -> Span | None:
        """Returns the text of a cell, by its place in `cells`. Padding and a code's gaps have none."""
        if self.text is None:
            return self.filler
        y = bisect_right(self._row_starts, cell) - 1
        x = cell - self._row_starts[y]
        span = self.text.span_of((x, y)) if x < len(self.text.rows[y]) else None
        return span if span and span.start < span.end else None

    def cell_at(self, offset: int) -> int | None:
        cell = self.text.cell_at(offset) if self.text else None
        return None if cell is None else self._row_starts[cell[1]] + cell[0]

    def first(self, block: Block) -> Span | None:
        cell = self.cells.find(block)
        return None if cell < 0 else self.span(cell)

    def counts(self, dialect: Dialect) -> list[int]:
        return [self.cells.count(block) for block in range(len(dialect.tiles))]


@dataclass(frozen=True)
class Header:
    name: str = ""
    walls: int = 0
    extra: str = NO_EXTRA
    """The three fields after the name in a map code, kept as they are."""


@dataclass(frozen=True)
class Program:
    dialect: Dialect
    header: Header
    base: BaseMap | None
    statements: tuple[Statement, ...]

    def commands(self) -> Iterator[Command]:
        for statement in self.statements:
            yield from statement.options

    def words_of(self, command: Command) -> str:
        name = self.dialect.name
        return " ".join(name(part) if isinstance(part, int) else str(part) for part in command.parts())
