"""WaveFunctionCollapse: fills cells so that each window over them is one of some patterns.

It picks a pattern for each window in turn, column by column from the bottom left, and strikes from the other
windows all that no longer fit. Stored seeds depend on that order, and on how steps are counted.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from levelsmith.generators.dice import pick
from levelsmith.generators.learning.patterns import OUTSIDE, Patterns, Terrain

FREE = 254
"""A cell to fill."""
ANY = 253
"""A cell that stays as it is, and fits beside any tile."""

_MOST_SETBACKS = 8
"""After so many dead ends with no new column between them, a fill is given up."""


@dataclass
class Steps:
    """What is left of a budget. A step is one look at a window's neighbours."""

    left: int


class Wave:
    """The patterns that each window of a map can be, before any roll."""

    def __init__(self, patterns: Patterns, given: Terrain) -> None:
        self._patterns, self._given = patterns, given
        rows = list(given.windows(patterns.side))
        across, down = len(rows[0]), len(rows)
        windows = [window for row in rows for window in row]
        is_open = [FREE in window for window in windows]
        columns = ([y * across + x for y in reversed(range(down))] for x in range(across))
        self._columns = [kept for column in columns if (kept := [at for at in column if is_open[at]])]
        self._across = across
        self._row_of = [patterns.row(down - 1 - y, down) for y in range(down)]
        self._links: list[list[tuple[int, dict[int, int]]]] = [[] for _ in windows]
        opened = [at for column in self._columns for at in column]
        for at in opened:
            y, x = divmod(at, across)
            sides = (
                (at - 1, x > 0),
                (at + 1, x < across - 1),
                (at - across, y > 0),
                (at + across, y < down - 1),
            )
            for (other, exists), fitting in zip(sides, patterns.beside, strict=True):
                if exists and is_open[other]:
                    self._links[at].append((other, fitting))
        matching = cache(self._matching)
        self._start = [matching(window) if FREE in window else 0 for window in windows]
        # Sets only shrink, so this ends without a budget.
        self.is_possible = all(self._start[at] for at in opened) and self._spread(
            self._start, opened, [], Steps(0), across
        )
        """False if it is proved that the patterns cannot fill the cells."""

    def collapse(self, dice: Iterator[float], steps: Steps) -> Terrain | None:
        """Return the map with its free cells filled, or None after too many dead ends or steps."""
        options = self._start.copy()
        trails: list[list[tuple[int, int]]] = []
        setbacks = furthest = 0
        while len(trails) < len(self._columns):
            if steps.left <= 0 or setbacks > _MOST_SETBACKS:
                return None
            column = self._columns[len(trails)]
            trails.append([])
            if not all(self._choose(options, at, dice, trails[-1], steps) for at in column):
                setbacks += 1
                for _ in range(min(setbacks + 1, len(trails))):
                    _undo(options, trails.pop(), 0)
            elif len(trails) > furthest:
                setbacks, furthest = 0, len(trails)
        return self._filled(options)

    def _matching(self, window: bytes) -> int:
        found = self._patterns.all
        for having, tile in zip(self._patterns.having, window, strict=True):
            found &= ~having[OUTSIDE] if tile in (FREE, ANY) else having[tile]
        return found

    def _choose(
        self, options: list[int], at: int, dice: Iterator[float], trail: list[tuple[int, int]], steps: Steps
    ) -> bool:
        """Leave a window one pattern, or say that none fits."""
        horizon = at % self._across  # Further on, a choice rules out little, and at a great cost.
        if options[at].bit_count() == 1:
            return self._spread(options, [at], trail, steps, horizon)
        while (before := options[at]).bit_count() > 1:
            numbers, totals = self._patterns.odds[before, self._row_of[at // self._across]]
            chosen = 1 << numbers[bisect_right(totals, pick(next(dice), totals[-1]))]
            for attempt in (chosen, before ^ chosen):
                mark = len(trail)
                trail.append((at, before))
                options[at] = attempt
                if self._spread(options, [at], trail, steps, horizon):
                    break
                _undo(options, trail, mark)
            else:
                return False
        return True

    def _spread(
        self,
        options: list[int],
        changed: Iterable[int],
        trail: list[tuple[int, int]],
        steps: Steps,
        horizon: int,
    ) -> bool:
        """Strike out what no longer fits, up to a column, and say whether each window has a pattern left."""
        links, across, waiting = self._links, self._across, deque(changed)
        is_waiting = set(waiting)
        while waiting:
            steps.left -= 1
            at = waiting.popleft()
            is_waiting.remove(at)
            own = options[at]
            for other, fitting in links[at]:
                before = options[other]
                after = before & fitting[own]
                if after != before:
                    if not after:
                        return False
                    trail.append((other, before))
                    options[other] = after
                    if other not in is_waiting and other % across <= horizon:
                        is_waiting.add(other)
                        waiting.append(other)
        return True

    def _filled(self, options: list[int]) -> Terrain:
        """A cell is the second of the second row in the window that has its own coordinates."""
        width, cells = self._given.width, bytearray(self._given.cells)
        windows, middle = self._patterns.windows, self._patterns.side + 1
        for place, tile in enumerate(cells):
            if tile == FREE:
                y, x = divmod(place, width)
                cells[place] = windows[options[y * self._across + x].bit_length() - 1][middle]
        return Terrain(width, bytes(cells))


def _undo(options: list[int], trail: list[tuple[int, int]], mark: int) -> None:
    while len(trail) > mark:
        at, options[at] = trail.pop()
