"""The map while the commands work on it."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, cycle
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.generators.blockcode.catalogue import CANNOT_LEARN, NOT_ENOUGH_BLOCKS, TOO_MANY_WAYPOINTS
from levelsmith.generators.blockcode.dialect import Block, Dialect, FailureEvent
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.program import ONCE, BaseMap, Command, NumberRange, Target
from levelsmith.generators.blockcode.shapes import Mask, Masks, frame_of, mask_of, places_of
from levelsmith.generators.dice import pick
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import Trait

if TYPE_CHECKING:
    from levelsmith.generators.learning.lesson import Fill

_REPLACE_POINT = Keyword.REPLACE_POINT  # A member of an enum is slow to look up, and most commands are this.


class Shortfall(NamedTuple):
    """A command that failed softly: it found too few From cells or no waypoint left, or could not learn."""

    command: Command
    found: int = 0
    need: int = 0


Write = tuple[Mask | Sequence[int], Command, int]
"""A command wrote a mask with its argument at this index, or some cells with its ToBlocks in turn."""

Learner = Callable[[Command, bytes, Iterator[float]], "Fill"]
"""Works out what a `Learn` makes of a map's cells."""


def last_writers(writes: Iterable[Write], masks: Masks) -> list[Span | None]:
    spans: list[Span | None] = [None] * (masks.width * masks.height)
    for cells, command, argument in writes:
        if isinstance(cells, int):
            places, words = masks.places(cells), cycle([command.arguments[argument]])
        else:
            places, words = iter(cells), cycle(command.target_spans)
        for place, word in zip(places, words, strict=False):
            spans[place] = word
    return spans


def shortage(command: Command) -> FailureEvent:
    return FailureEvent(NOT_ENOUGH_BLOCKS.name, command.span.start)


def overflow(command: Command) -> FailureEvent:
    return FailureEvent(TOO_MANY_WAYPOINTS.name, command.span.start)


def unlearnt(command: Command) -> FailureEvent:
    return FailureEvent(CANNOT_LEARN.name, command.span.start)


class Canvas:
    """A map being painted. A roll picks among the From cells in reading order: stored seeds rely on it."""

    def __init__(self, dialect: Dialect, base: BaseMap, blank: "Canvas | None" = None) -> None:
        """`blank` is an untouched canvas of the same map, which is quicker to copy than to work out again."""
        self._dialect = dialect
        self._masks = frame_of(base.width, base.height)
        self.cells = bytearray(base.cells)
        self.counts: list[int] = blank.counts.copy() if blank else base.counts(dialect)
        self.walls: list[int] = []
        self.failures: dict[FailureEvent, Shortfall] = {}
        self.writes: list[Write] = []
        self.learner: Learner | None = None
        self.fills: dict[int, Fill] = {}
        """What each `Learn` made, by its offset."""
        self._pools: dict[Block, list[int]] = {}
        if blank:
            self._pools = {block: pool.copy() for block, pool in blank._pools.items()}

    def pool(self, block: Block) -> list[int]:
        """Returns the cells of a block in reading order. The list is kept up to date from then on."""
        if block not in self._pools:
            self._pools[block] = places_of(self.cells, block)
        return self._pools[block]

    def run(self, command: Command, dice: Iterator[float]) -> None:
        source, runs = command.source, 1 if command.times is ONCE else _roll(command.times, dice)
        # No command needs more cells than it has ToBlocks to place, and that is quicker to see.
        if source is not None and (found := self.counts[source]) < runs * len(command.targets):
            self._note_shortage(command, found, command.need(runs))
        for _ in range(runs):
            if command.lesson and self.learner:
                self._learn(command, self.learner(command, bytes(self.cells), dice))
            elif source is None:
                self._run_without_source(command, dice)
            elif command.verb is _REPLACE_POINT:
                self._replace_points(command, source, dice)
            elif command.verb is Keyword.SMOOTH:
                self._smooth(command, source)
            elif not self.counts[source]:
                return
            elif command.verb is Keyword.SURROUND_POINT:
                self._surround_point(command, source, dice)
            else:
                self._paint_target(command, self._swept(command, mask_of(self.cells, source), dice))

    def leaves_a_choice(self, command: Command) -> bool:
        """Tells whether a command that picks cells could pick them in more than one way."""
        if command.lesson or command.source is None:
            return True
        found, targets = self.counts[command.source], command.targets
        if command.verb is Keyword.SCATTER:
            return found > 0 and 0 < (command.amount or 0) < 100
        if command.verb is _REPLACE_POINT and len(set(targets)) == 1 and isinstance(targets[0], int):
            return found > command.times.low * len(targets)
        spreads = command.times.high > 1 and command.source in command.placed
        return found > 1 or (found == 1 and spreads)

    def _note_shortage(self, command: Command, found: int, need: int) -> None:
        if found < need:
            self.failures[shortage(command)] = Shortfall(command, found, need)

    def _run_without_source(self, command: Command, dice: Iterator[float]) -> None:
        if command.walls:
            self.walls.append(_roll(command.walls, dice))
        elif command.targets:
            self._paint_target(command, self._masks.border)

    def _learn(self, command: Command, fill: "Fill") -> None:
        self.fills[command.span.start] = fill
        if fill.flaw:
            self.failures[unlearnt(command)] = Shortfall(command)
        if fill.terrain:
            free = self._masks.all if command.source is None else mask_of(self.cells, command.source)
            for block in sorted(command.placed):
                self._paint(mask_of(fill.terrain.cells, block) & free, block, command, -1)

    def _replace_points(self, command: Command, source: Block, dice: Iterator[float]) -> None:
        cells, counts, pools, pool = self.cells, self.counts, self._pools, self.pool(source)
        # All are picked first: a ToBlock that equals the FromBlock must not offer its cell again.
        picked = [pool.pop(int(next(dice) * len(pool))) for _ in command.targets[: len(pool)]]
        for cell, target in zip(picked, command.targets, strict=False):
            block = cells[cell] = target if type(target) is int else self._resolve(target, command)
            counts[source] -= 1
            counts[block] += 1
            if block in pools:
                insort(pools[block], cell)
        self.writes.append((picked, command, 0))

    def _surround_point(self, command: Command, source: Block, dice: Iterator[float]) -> None:
        pool, width = self.pool(source), self._masks.width
        centre, block = pool[pick(next(dice), len(pool))], self._resolve(command.targets[0], command)
        around = (centre - width, centre - 1, centre + 1, centre + width)
        on_map = (centre >= width, centre % width, (centre + 1) % width, centre + width < len(self.cells))
        self.writes.append((written := [*compress(around, on_map)], command, 0))
        for cell in written:
            old, self.cells[cell] = self.cells[cell], block
            self.counts[old] -= 1
            self.counts[block] += 1
            if old in self._pools:
                del self._pools[old][bisect_left(self._pools[old], cell)]
            if block in self._pools:
                insort(self._pools[block], cell)

    def _smooth(self, command: Command, first: Block) -> None:
        second = self._resolve(command.targets[0], command)
        before = mask_of(self.cells, first)
        after = self._masks.smoothed(before, mask_of(self.cells, second), command.amount or 0)
        self._paint(after & ~before, first, command, 0)
        self._paint(before & ~after, second, command, 1)

    def _swept(self, command: Command, sources: Mask, dice: Iterator[float]) -> Mask:
        match command.verb:
            case Keyword.SURROUND_BLOCK:
                return self._masks.neighbours(sources) & ~sources
            case Keyword.SCATTER:
                return self._masks.scattered(command.amount or 0, dice) & sources
            case Keyword.KEEP_LARGEST:
                return self._masks.all_but_largest_area(sources)
            case Keyword.MAZE:
                return self._masks.maze(sources, dice)
            case Keyword.ON_GROUND:
                tiles = enumerate(self._dialect.tiles)
                ground = (block for block, tile in tiles if tile.traits & (Trait.SOLID | Trait.PLATFORM))
                return self._masks.above(sum(mask_of(self.cells, block) for block in ground)) & sources
            case _:
                return sources

    def _paint_target(self, command: Command, mask: Mask) -> None:
        self._paint(mask, self._resolve(command.targets[0], command), command, -1)

    def _paint(self, mask: Mask, block: Block, command: Command, argument: int) -> None:
        self.cells[:] = self._masks.painted(self.cells, mask, block)
        for changed in [block, *compress(range(len(self.counts)), self.counts)]:
            if (count := self.cells.count(changed)) != self.counts[changed]:
                self.counts[changed] = count
                self._pools.pop(changed, None)
        self.writes.append((mask, command, argument))

    def _resolve(self, target: Target, command: Command) -> Block:
        if isinstance(target, int):
            return target
        dialect = self._dialect
        number = dialect.waypoint_number(target, self.counts)
        if number > len(dialect.waypoints):
            self.failures[overflow(command)] = Shortfall(command)
        return dialect.waypoint(number)


def _roll(numbers: NumberRange, dice: Iterator[float]) -> int:
    low, high = numbers
    return low + pick(next(dice), high - low + 1) if low < high else low
