"""The least and the greatest count of each block, followed through the program.

The true counts always lie between them. They are cheap, and clear most commands without any more work.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import repeat

from levelsmith.generators.blockcode.canvas import Canvas, overflow
from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.keywords import COUNTABLE_VERBS, POINT_VERBS, SURROUNDS, Keyword
from levelsmith.generators.blockcode.odds.frequency import frequencies
from levelsmith.generators.blockcode.program import ONCE, BaseMap, Command, Program, Statement, Target
from levelsmith.generators.blockcode.schedule import picks_cells
from levelsmith.generators.blockcode.shapes import Mask, frame_of, mask_of

_Counts = tuple[list[int], list[int]]
"""The least counts, and the greatest."""


@dataclass(frozen=True, slots=True)
class Stock:
    """What a command finds of its FromBlock."""

    least: int
    most: int
    doubted: bool
    """A broken statement or tile may have been meant to change the count."""
    positional: bool
    """The count depends on where cells lie, so counts alone cannot give its odds."""
    may_overflow: bool
    waypoints_positional: bool
    removes: Collection[Block]
    """The blocks of which the command may leave fewer cells than it found."""

    def decides(self, command: Command) -> bool:
        """Tells whether this count has a say in how many blocks the command places."""
        return command.verb is not Keyword.REPLACE_POINT or self.least < command.needs.high


def is_countable(command: Command) -> bool:
    """Tells whether the counts before a command are enough to give the odds of the counts after it."""
    if command.verb is Keyword.SCATTER and command.places_waypoints:
        return command.times == ONCE  # Each run takes a new letter.
    return command.verb in COUNTABLE_VERBS


class Bounds:
    """The bounds on the finished map, and in `stocks` those at each command, by its offset.

    The opening statements in which the dice have no say are simply run, so that a `Border` or a Surround
    there leaves the counts exact.
    """

    def __init__(self, program: Program, base: BaseMap) -> None:
        self.program, self._dialect = program, program.dialect
        self.frequencies = frequencies(program)
        self.least = self.most = base.counts(program.dialect)
        self.doubted: set[Target] = set(base.doubts)
        self.positional: set[Block] = set()
        self.stocks: dict[int, Stock] = {}
        self._base, self._masks = base, frame_of(base.width, base.height)
        self._may_overflow = False
        self._zones: dict[Block, Mask] = {}
        """The cells in which each block can be. Empty if no command cares where cells lie."""
        cares = not all(is_countable(each) or not each.targets for each in program.commands())
        canvas = Canvas(program.dialect, base)
        self.settled = 0
        """The number of opening statements in which the dice have no say."""
        while cares and self.settled < len(program.statements) and self._settle(canvas):
            self.settled += 1
        self.settled_counts, self.settled_failures = self.least, canvas.failures
        if cares:
            self._zones = {block: mask_of(canvas.cells, block) for block in set(canvas.cells)}
        for statement in program.statements[self.settled :]:
            self._advance(statement)

    def _settle(self, canvas: Canvas) -> bool:
        """Runs the next statement, unless it could end in more than one way."""
        statement = self.program.statements[self.settled]
        if not self._base.whole or statement.doubts or len(statement.options) > 1:
            return False
        for command in statement.options:
            found = 0 if command.source is None else canvas.counts[command.source]
            has_one_choice = command.verb in POINT_VERBS and command.times == ONCE and found <= 1
            is_rolled = command.percent is not None or command.times.low < command.times.high
            if is_rolled or (picks_cells(command) and not has_one_choice):
                return False
            if self.frequencies[command.span.start].can_run and command.targets:
                if command.verb is not Keyword.FILL or command.targets != (command.source,):
                    canvas.run(command, repeat(0.0))
                lost = {block for block, count in enumerate(canvas.counts) if count < self.least[block]}
                overflows = overflow(command) in canvas.failures
                self.stocks[command.span.start] = Stock(found, found, False, False, overflows, False, lost)
        self.least = self.most = canvas.counts.copy()
        return True

    def _advance(self, statement: Statement) -> None:
        doubted, positional = set(statement.doubts), set[Block]()
        outcomes: list[_Counts] = []
        for command in statement.options:
            frequency = self.frequencies[command.span.start]
            if frequency.can_skip or not command.targets or not command.times.low:
                outcomes.append((self.least, self.most))
            if frequency.can_run and command.targets and command.times.high:
                outcomes.append(self._run(command, doubted, positional))
        self.doubted |= doubted
        self.positional |= positional
        if outcomes:
            self.least, self.most = _widest(outcomes)

    def _run(self, command: Command, doubted: set[Target], positional: set[Block]) -> _Counts:
        """Returns the bounds after a command has run at least once, and notes its stock."""
        source, waypoints = command.source, self._dialect.waypoints
        counts = self.least.copy(), self.most.copy()
        self._may_overflow = False
        removes: Collection[Block]
        if command.lesson:
            removes = self._learn(command, counts)
        elif source is None or command.verb in SURROUNDS:
            removes = self._overwrite(command, counts)
        elif command.verb is Keyword.REPLACE_POINT:
            counts, removes = self._replace_points(command, source, counts), [source]
        elif command.verb is Keyword.SMOOTH:
            removes = self._smooth({source, *command.placed}, counts)
        else:
            removes = self._convert(command, source, counts)
        least, most = (0, 0) if source is None else (self.least[source], self.most[source])
        stock = self.stocks[command.span.start] = Stock(
            least,
            most,
            source in self.doubted or self.frequencies[command.span.start].doubted,
            source in self.positional,
            self._may_overflow and self.doubted.isdisjoint(waypoints),
            command.places_waypoints and not self.positional.isdisjoint(waypoints),
            removes if command.placed != {source} or command.verb in SURROUNDS else (),
        )
        if stock.doubted:
            doubted.update(removes, command.placed, [] if source is None else [source])
        if command.places_waypoints and not self.doubted.isdisjoint(waypoints):
            doubted.update(waypoints)
        if not is_countable(command) and (most or not command.need(1)):
            positional.update(removes, command.placed)
        if stock.positional and stock.decides(command):
            positional |= command.placed
        if stock.waypoints_positional:
            positional.update(waypoints)
        return counts

    def _replace_points(self, command: Command, source: Block, counts: _Counts) -> _Counts:
        least, most = counts
        placed: set[Block] = set()
        widest: list[_Counts] = []
        for run in range(1, command.times.high + 1):
            sure = least[source]
            for index, target in enumerate(command.targets[: most[source]]):
                candidates = self._candidates(target, counts)
                least[source] -= index < sure
                most[source] -= 1
                self._add(candidates, index < sure, 1, counts)
                placed.update(candidates)
            if run >= command.times.low:
                widest = [_widest([*widest, (least.copy(), most.copy())])]
        self._spread(placed, self._zones.get(source, 0))
        return widest[0]

    def _convert(self, command: Command, source: Block, counts: _Counts) -> list[Block]:
        """Follows a command that turns some or all of its From cells into its ToBlock."""
        least, most = counts
        if not most[source]:
            return []
        is_scatter = command.verb is Keyword.SCATTER
        takes_all = command.verb is Keyword.FILL or (is_scatter and command.amount == 100)
        candidates = self._candidates(command.targets[0], counts, 1 if takes_all else command.times.high)
        if (is_scatter and not command.amount) or candidates == [source]:
            return []
        moved = least[source] if takes_all else 0, most[source]
        least[source] = min(least[source], 1) if command.verb is Keyword.KEEP_LARGEST else 0
        most[source] = 0 if takes_all else most[source]
        self._add(candidates, *moved, counts)
        self._spread(candidates, self._zones.get(source, 0))
        return [source]

    def _learn(self, command: Command, counts: _Counts) -> list[Block]:
        """Its cells may become any of the examples' tiles, or stay as they are if it gives up."""
        least, most = counts
        source = command.source
        removes = [block for block, count in enumerate(most) if count and source in (None, block)]
        self._add(sorted(command.placed), 0, sum(most[block] for block in removes), counts)
        for block in removes:
            least[block] = 0
        self._spread(command.placed, self._masks.all if source is None else self._zones.get(source, 0))
        return removes

    def _smooth(self, pair: set[Block], counts: _Counts) -> set[Block]:
        least, most = counts
        total = min(sum(most[block] for block in pair), len(self._base.cells))
        for block in pair:
            least[block], most[block] = 0, total
            self._spread(pair, self._zones.get(block, 0))
        return pair

    def _overwrite(self, command: Command, counts: _Counts) -> list[Block]:
        """Follows a Surround or a `Border`, and returns the blocks that it may write over."""
        least, most = counts
        source, runs = command.source, command.times.high
        if source is not None and not most[source]:
            return []
        candidates = self._candidates(command.targets[0], counts, runs)
        one_point = command.verb is Keyword.SURROUND_POINT
        if source is None:
            zone, reach = self._masks.border, self._masks.border.bit_count()
        elif runs > 1 and source in candidates:  # The block grows with each run.
            zone, reach = self._masks.all, len(self._base.cells)
        else:
            zone = self._masks.neighbours(self._zones.get(source, 0))
            reach = 4 * (runs if one_point else most[source])
        zone = zone if self._base.whole else self._masks.all
        removes = []
        for block, cells in self._zones.items():
            exposed = (cells & zone).bit_count()
            if exposed and most[block] and (one_point or block != source) and [block] != candidates:
                centre_stays = block == source and least[block] > 0
                least[block] = max(least[block] - min(reach, exposed), int(centre_stays))
                removes.append(block)
        self._add(candidates, 0, reach, counts)
        if source is None and len(candidates) == 1:
            least[candidates[0]] = max(least[candidates[0]], reach)
        self._spread(candidates, zone)
        return removes

    def _candidates(self, target: Target, counts: _Counts, runs: int = 1) -> list[Block]:
        """Returns the blocks that a ToBlock may stand for in so many runs."""
        if isinstance(target, int):
            return [target]
        dialect = self._dialect
        low, high = (dialect.waypoint_number(target, each) for each in counts)
        if runs > 1:  # A run may also write over the highest waypoint.
            low, high = 1, high + (runs - 1 if target is Keyword.NEXT_WAYPOINT else 0)
        self._may_overflow |= high > len(dialect.waypoints)
        return list(range(dialect.waypoint(low), dialect.waypoint(high) + 1))

    def _add(self, candidates: list[Block], surely: int, possibly: int, counts: _Counts) -> None:
        least, most = counts
        if len(candidates) == 1:
            least[candidates[0]] += surely
        for block in candidates:
            most[block] = min(most[block] + possibly, len(self._base.cells))

    def _spread(self, blocks: Iterable[Block], zone: Mask) -> None:
        if zone:
            for block in blocks:
                self._zones[block] = self._zones.get(block, 0) | zone


def _widest(outcomes: list[_Counts]) -> _Counts:
    if len(outcomes) == 1:
        return outcomes[0]
    leasts, mosts = zip(*outcomes, strict=True)
    return list(map(min, *leasts)), list(map(max, *mosts))
