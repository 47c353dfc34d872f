"""Puts an analysis into the words that the terminal and the report both use."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.tasks.analysis.result import Analysis
from levelsmith.text.phrases import count, percentage

MOST_OBSTACLES = 10
NO_BLAME = "Nothing stands out. The cause may be where things land, or the failures are too few to tell."


class Headline(NamedTuple):
    name: str
    value: str
    remark: str = ""


def headlines(analysis: Analysis) -> Iterator[Headline]:
    if analysis.playable is None or analysis.interval is None:
        yield Headline("Playable", "not known" if analysis.undecided else "not judged")
    else:
        low, high = analysis.interval
        remark = f"95% interval {percentage(low)} to {percentage(high)}" if low < high else ""
        yield Headline("Playable", percentage(analysis.playable), remark)
    if analysis.undecided:
        remark = f"{_levels(analysis, analysis.undecided)}; --states raises the search's limit"
        yield Headline("Undecided", percentage(analysis.undecided), remark)
    if analysis.matching is not None:
        remark = f"{_levels(analysis, analysis.matching)}: {analysis.filter}"
        yield Headline("Matching", percentage(analysis.matching), remark)
    for words, share in analysis.merits.items():
        yield Headline(words.capitalize(), percentage(share), _levels(analysis, share))
    if analysis.distinct_is_exact:
        yield Headline("Distinct", percentage(analysis.distinct), _levels(analysis, analysis.distinct))
    else:
        yield Headline("Distinct", f"about {percentage(float(f'{analysis.distinct:.2g}'))}", "estimated")


def lacks_blame(analysis: Analysis) -> bool:
    """Returns whether only some levels are unplayable, and nothing was found that sets them apart."""
    blamed = analysis.obstacles or any(each.rule == UNPLAYABLE.name for each in analysis.blame)
    if blamed or not analysis.playable:
        return False
    return not isclose(analysis.playable + analysis.undecided, 1)


def scope(analysis: Analysis) -> str:
    first, last = analysis.first_seed, analysis.first_seed + analysis.seeds - 1
    seeds = f"seed {first}" if first == last else f"{count(analysis.seeds, 'seed')}, {first} to {last}"
    if analysis.par_effort:
        return f"{seeds} · par is the best found at effort {analysis.par_effort}"
    return seeds


def _levels(analysis: Analysis, share: float) -> str:
    return count(round(share * analysis.seeds), "level")
