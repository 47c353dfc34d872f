"""Counts the values that one metric takes, in memory that does not grow with the seeds."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import fsum, inf

_MOST_VALUES = 10_000
_DIGITS = 4
"""Past `_MOST_VALUES`, each value keeps this many digits. The extremes and the mean keep every digit."""


@dataclass
class Spread:
    counts: Counter[float] = field(default_factory=Counter)
    is_rounded: bool = False
    total: float = 0
    least: tuple[float, int] = (inf, 0)
    """The lowest value, and the first seed that has it."""
    most: tuple[float, int] = (-inf, 0)

    def add(self, by_seed: Mapping[int, float]) -> None:
        """Seeds must come in order."""
        if not by_seed:
            return
        fresh = Counter(by_seed.values())
        self.counts.update(_rounded(fresh) if self.is_rounded else fresh)
        if not self.is_rounded and len(self.counts) > _MOST_VALUES:
            self.counts, self.is_rounded = _rounded(self.counts), True
        self.total += fsum(by_seed.values())
        low, high = min(by_seed, key=by_seed.__getitem__), max(by_seed, key=by_seed.__getitem__)
        if by_seed[low] < self.least[0]:
            self.least = by_seed[low], low
        if by_seed[high] > self.most[0]:
            self.most = by_seed[high], high

    @property
    def mean(self) -> float:
        return self.total / self.counts.total()

    @property
    def median(self) -> float:
        values, number = sorted(self.counts), self.counts.total()
        ends = list(accumulate(self.counts[value] for value in values))
        low, high = values[bisect_right(ends, (number - 1) // 2)], values[bisect_right(ends, number // 2)]
        median = low if low == high else (low + high) / 2
        return min(max(median, self.least[0]), self.most[0])  # Rounding may carry a value past an extreme.


def _rounded(counts: Counter[float]) -> Counter[float]:
    rounded: Counter[float] = Counter()
    for value, number in counts.items():
        rounded[float(f"{value:.{_DIGITS}g}")] += number
    return rounded
