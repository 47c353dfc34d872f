"""Picks the levels that a report shows."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from levelsmith.tasks.analysis.analyzer import Study
from levelsmith.text.phrases import number

_TYPICAL = 6
_FAILING = 6
_CELLS_TO_A_SHELF = 1_000_000
"""A shelf shows no more cells than this, because a huge level takes seconds to draw."""

Picks = dict[int, str]
"""Each picked seed has the reason why it was picked."""


def showcase(study: Study) -> dict[str, Picks]:
    if not study.file.document.has_dice:
        return {"The level": {study.analysis.first_seed: ""}}
    shelves = {
        "Failing levels": _failing(study),
        "Typical levels": _typical(study),
        "Extremes": _extremes(study),
    }
    width, height = study.tally.cells.size
    most = max(_CELLS_TO_A_SHELF // max(width * height, 1), 1)
    return {title: dict(islice(picks.items(), most)) for title, picks in shelves.items() if picks}


def _typical(study: Study) -> Picks:
    """Picks the playable levels that are nearest to the median of every metric."""
    distances: dict[int, float] = {}
    for name, values in study.tally.sample.metrics.items():
        if values:
            median = study.tally.sound_metrics[name].median
            usual = sum(abs(value - median) for value in values.values()) / len(values) or 1
            for seed, value in values.items():
                distances[seed] = distances.get(seed, 0) + abs(value - median) / usual
    return dict.fromkeys(sorted(distances, key=distances.__getitem__)[:_TYPICAL], "")


def _extremes(study: Study) -> Picks:
    """Picks among playable levels only, or the shortest route would be one that does not exist."""
    reasons: dict[int, list[str]] = {}
    for name, spread in study.tally.sound_metrics.items():
        if spread.least[0] < spread.most[0]:
            for word, (value, seed) in (("lowest", spread.least), ("highest", spread.most)):
                reasons.setdefault(seed, []).append(f"{word} {name} ({number(value)})")
    return {seed: ", ".join(words) for seed, words in reasons.items()}


def _failing(study: Study) -> Picks:
    """Picks one of each kind in turn, so that a common failure does not crowd out a rare one."""
    picks: Picks = {}
    for pick in chain.from_iterable(zip_longest(*_kinds_of_failure(study))):
        if pick and len(picks) < _FAILING:
            picks.setdefault(*pick)
    return picks


def _kinds_of_failure(study: Study) -> Iterator[list[tuple[int, str]]]:
    for failure in study.analysis.failures:
        yield [(seed, failure.rule) for seed in study.tally.problems[failure.rule].seeds]
    yield [(each.first_seed, f"stuck in {each.label}") for each in study.analysis.obstacles]
