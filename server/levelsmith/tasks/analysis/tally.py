"""Adds batches up. Past the first seeds it keeps only counts, so memory stays flat."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import fsum, inf

from levelsmith.generators import blame
from levelsmith.generators.blame import Seeds
from levelsmith.generators.level import Ingredient
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.tasks.analysis.batch import CellCounts, Survey
from levelsmith.tasks.analysis.distinct import DistinctCount
from levelsmith.tilemap.bitboard import lowest, members

_MOST_VALUES = 10_000
_DIGITS = 4
"""Past `_MOST_VALUES`, each value keeps this many digits. The extremes and the mean keep every digit."""

SAMPLE = 10_000
_MOST_EXAMPLES = 6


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


@dataclass
class Occurrences:
    count: int = 0
    seeds: list[int] = field(default_factory=list)
    """Only the first few seeds are kept."""

    def add(self, batch: Survey, seeds: Seeds) -> None:
        self.count += seeds.bit_count()
        while seeds and len(self.seeds) < _MOST_EXAMPLES:
            self.seeds.append(batch.seeds[lowest(seeds)])
            seeds &= seeds - 1


@dataclass
class FailureMode:
    """One way to fail, with what the levels that failed that way were made of."""

    levels: Occurrences = field(default_factory=Occurrences)
    having: Counter[Ingredient] = field(default_factory=Counter)
    first_having: dict[Ingredient, int] = field(default_factory=dict)
    first_lacking: dict[Ingredient, int] = field(default_factory=dict)
    """Kept only for the ingredients that the first failing level has."""
    sample: Seeds = 0

    def add(self, batch: Survey, failed: Seeds) -> None:
        self.levels.add(batch, failed)
        for ingredient, seeds in batch.ingredients.items():
            if both := seeds & failed:
                self.having[ingredient] += both.bit_count()
                self.first_having.setdefault(ingredient, batch.seeds[lowest(both)])
        for ingredient, seed in self.first_having.items():
            if seed == self.levels.seeds[0] and (lacking := failed & ~batch.ingredients.get(ingredient, 0)):
                self.first_lacking.setdefault(ingredient, batch.seeds[lowest(lacking)])


@dataclass
class FirstSeeds:
    """The first seeds in full, for what counts cannot tell: which things go together."""

    size: int = 0
    ingredients: defaultdict[Ingredient, Seeds] = field(default_factory=lambda: defaultdict(int))
    metrics: defaultdict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    """The metrics of the levels that are neither unplayable nor undecided, by seed."""


class Tally:
    def __init__(self) -> None:
        self.seeds = 0
        self.judged = 0
        self.problems: defaultdict[str, Occurrences] = defaultdict(Occurrences)
        self.messages: dict[str, str] = {}
        self.outcomes: defaultdict[str, FailureMode] = defaultdict(FailureMode)
        """By rule. That of `unplayable` has every such level, whatever rule it breaks."""
        self.unplayable = 0
        self.undecided = 0
        self.matching = 0
        self.merits: Counter[str] = Counter()
        self.ingredients: Counter[Ingredient] = Counter()
        self.obstacles: defaultdict[Ingredient, Occurrences] = defaultdict(Occurrences)
        self.metrics: defaultdict[str, Spread] = defaultdict(Spread)
        self.sound_metrics: defaultdict[str, Spread] = defaultdict(Spread)
        """Without the unplayable and undecided levels."""
        self.unplayable_metrics: defaultdict[str, Spread] = defaultdict(Spread)
        self.distinct = DistinctCount()
        self.cells = CellCounts()
        self.sample = FirstSeeds()

    def add(self, batch: Survey) -> None:
        """Batches must come in order."""
        failures = {**batch.problems, UNPLAYABLE.name: batch.unplayable}
        self.seeds += len(batch.seeds)
        self.judged += batch.judged.bit_count()
        self.unplayable += batch.unplayable.bit_count()
        self.undecided += batch.undecided.bit_count()
        self.matching += batch.matching.bit_count()
        self.messages = batch.messages | self.messages
        for rule, seeds in batch.problems.items():
            self.problems[rule].add(batch, seeds)
        for rule, seeds in failures.items():
            if seeds:
                self.outcomes[rule].add(batch, seeds)
        self.merits.update({words: seeds.bit_count() for words, seeds in batch.merits.items()})
        self.ingredients.update({each: seeds.bit_count() for each, seeds in batch.ingredients.items()})
        for ingredient, seeds in batch.obstacles.items():
            self.obstacles[ingredient].add(batch, seeds)
        self.distinct.add(batch.fingerprints)
        self.cells.add(batch.cells)
        self._add_metrics(batch)
        self._add_to_sample(batch, failures)

    def suspects(self, outcome: FailureMode) -> Iterator[tuple[blame.Suspect, int]]:
        """Yields the causes of one way to fail, the likeliest first, each with a seed that shows it."""
        tables = {
            ingredient: blame.Contingency(
                outcome.having[ingredient], having, outcome.levels.count, self.seeds
            )
            for ingredient, having in self.ingredients.items()
        }
        evidence = blame.Evidence(self.sample.size, outcome.sample, self.sample.ingredients)
        for suspect in blame.suspects(evidence, tables):
            firsts = outcome.first_lacking if suspect.lacked else outcome.first_having
            yield suspect, firsts.get(suspect.ingredient, outcome.levels.seeds[0])

    def _add_metrics(self, batch: Survey) -> None:
        unplayable = set(members(batch.unplayable, batch.seeds[0]))
        unproved = unplayable.union(members(batch.undecided, batch.seeds[0]))
        for name, values in batch.metrics.items():
            sound = {seed: value for seed, value in values.items() if seed not in unproved}
            self.metrics[name].add(values)
            self.sound_metrics[name].add(sound)
            self.unplayable_metrics[name].add({seed: values[seed] for seed in values if seed in unplayable})
            if self.sample.size < SAMPLE:
                self.sample.metrics[name] |= sound

    def _add_to_sample(self, batch: Survey, failures: dict[str, Seeds]) -> None:
        if (before := self.sample.size) >= SAMPLE:
            return
        self.sample.size += len(batch.seeds)
        for ingredient, seeds in batch.ingredients.items():
            self.sample.ingredients[ingredient] |= seeds << before
        for rule, seeds in failures.items():
            if seeds:
                self.outcomes[rule].sample |= seeds << before
