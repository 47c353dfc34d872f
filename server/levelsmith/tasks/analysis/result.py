"""Holds what `analyze` found, as scripts and Python callers get it. The fields are the keys of the JSON."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import sqrt
from typing import NamedTuple

from levelsmith.generators.level import Ingredient
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.analysis.tally import Spread, Tally
from levelsmith.tasks.filters import Filter

_Z_95 = 1.959964


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class BrokenRule:
    rule: str
    count: int
    first_seed: int
    message: str
    """The message of the first seed."""


@dataclass(frozen=True)
class MetricSummary:
    min: float
    median: float
    mean: float
    max: float
    min_seed: int
    max_seed: int


@dataclass(frozen=True)
class Part:
    """A command or a template, with the place where it is written."""

    label: str
    file: str
    line: int
    end_line: int


@dataclass(frozen=True)
class Blame(Part):
    rule: str
    lacked: bool
    """True where levels fail without the part, rather than with it."""
    failing_with: float
    """The share of the levels with the part that break the rule."""
    failing_without: float
    first_seed: int


@dataclass(frozen=True)
class StuckIn(Part):
    count: int
    first_seed: int


@dataclass(frozen=True)
class Analysis:
    file: str
    format: str
    seeds: int
    first_seed: int
    playable: float | None
    """The share proved playable. None where the format does not judge, or all are undecided."""
    interval: Interval | None
    merits: dict[str, float]
    distinct: float
    distinct_is_exact: bool
    failures: list[BrokenRule]
    metrics: dict[str, MetricSummary]
    blame: list[Blame]
    obstacles: list[StuckIn]
    matching: float | None = None
    """The share of the seeds that fit the filter, if one was given."""
    filter: str | None = None
    undecided: float = 0
    """The share of the seeds whose search met its limit."""
    par_effort: int | None = None
    """The attempts behind the metric `par`, if that was asked for."""

    def record(self) -> dict[str, object]:
        """Returns the JSON object, which has the keys of a filter, undecided levels or par only if due."""
        due = {
            "matching": self.filter,
            "filter": self.filter,
            "undecided": self.undecided,
            "par_effort": self.par_effort,
        }
        return {key: value for key, value in asdict(self).items() if due.get(key, True)}


def summarise(file: LoadedFile, seeds: range, tally: Tally, wanted: Filter) -> Analysis:
    weight = len(seeds) // tally.seeds  # Without dice, one level stands for every seed.
    playable = interval = None
    if tally.judged > tally.undecided:
        playable = (tally.judged - tally.unplayable - tally.undecided) / tally.judged
        interval = wilson(playable, tally.judged) if file.document.has_dice else Interval(playable, playable)
        if tally.undecided:  # Any of them may be playable.
            interval = Interval(interval[0], wilson(1 - tally.unplayable / tally.judged, tally.judged)[1])
    failures = [
        BrokenRule(rule, found.count * weight, found.seeds[0], tally.messages[rule])
        for rule, found in tally.problems.items()
    ]
    obstacles = [
        StuckIn(*_place(file, ingredient), found.count * weight, found.seeds[0])
        for ingredient, found in tally.obstacles.items()
    ]
    return Analysis(
        file=file.name,
        format=file.document.format,
        seeds=len(seeds),
        first_seed=seeds[0],
        playable=playable,
        interval=interval,
        merits={words: number / tally.seeds for words, number in tally.merits.items()},
        distinct=min(tally.distinct.count / len(seeds), 1.0),
        distinct_is_exact=tally.distinct.is_exact,
        failures=sorted(failures, key=lambda each: (-each.count, each.rule)),
        metrics={name: _metric(spread) for name, spread in tally.metrics.items() if spread.counts},
        blame=list(_blame(file, tally)),
        obstacles=sorted(obstacles, key=lambda each: (-each.count, each.file, each.line)),
        matching=tally.matching / tally.seeds if wanted else None,
        filter=str(wanted) or None,
        undecided=tally.undecided / tally.seeds,
        par_effort=file.document.effort.par,
    )


def wilson(share: float, trials: int) -> Interval:
    """Returns Wilson's 95% interval, which has a width even when no trial failed."""
    pull = _Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(middle - reach if share > 0 else 0.0, middle + reach if share < 1 else 1.0)


def _metric(spread: Spread) -> MetricSummary:
    (least, least_seed), (most, most_seed) = spread.least, spread.most
    return MetricSummary(least, spread.median, spread.mean, most, least_seed, most_seed)


def _blame(file: LoadedFile, tally: Tally) -> Iterator[Blame]:
    outcomes = tally.outcomes
    rules = sorted(outcomes, key=lambda rule: (rule != UNPLAYABLE.name, -outcomes[rule].levels.count, rule))
    for rule in rules:
        for suspect, seed in tally.suspects(outcomes[rule]):
            having = suspect.table.opposite if suspect.lacked else suspect.table
            place = _place(file, suspect.ingredient)
            yield Blame(*place, rule, suspect.lacked, having.risk, having.opposite.risk, seed)


def _place(file: LoadedFile, ingredient: Ingredient) -> tuple[str, str, int, int]:
    span = ingredient.span
    source = file.document.sources[span.source]
    lines = source.position(span.start).line, source.end_position(span).line
    return ingredient.label, file.name_of(span.source), *lines
