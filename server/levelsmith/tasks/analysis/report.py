"""The HTML report of an analysis."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, zip_longest

from markupsafe import Markup

from levelsmith.render import charts
from levelsmith.render.jinja import templates
from levelsmith.render.pages import Card
from levelsmith.tasks.analysis import phrases
from levelsmith.tasks.analysis.analyzer import Study
from levelsmith.tasks.analysis.result import Part
from levelsmith.tasks.exports import level_card
from levelsmith.text.phrases import number

_MOST_PAIRS = 6
_MOST_LINES = 12
_LONGEST_LINE = 120

Measures = dict[str, dict[int, float]]
"""The values of each measure, by seed."""

_TYPICAL = 6
_FAILING = 6
_CELLS_TO_A_SHELF = 1_000_000
"""A shelf shows no more cells than this, because a huge level takes seconds to draw."""

_Picks = dict[int, str]
"""Each picked seed has the reason why it was picked."""


def report(study: Study, command: str | None) -> str:
    """`command` makes a level when a seed is put after it. Text that is not saved has no such command."""
    tally, document = study.tally, study.file.document
    shelves = {
        title: [_card(study, seed, command, why) for seed, why in picks.items()]
        for title, picks in _showcase(study).items()
    }
    histograms = {
        name: charts.histogram(tally.sound_metrics[name].counts, tally.unplayable_metrics[name].counts)
        for name, spread in tally.metrics.items()
        if len(spread.counts) > 1
    }
    axes, sampled = _axes(study)
    page = templates().get_template("report.html.jinja")
    return page.render(
        title=document.generate(study.analysis.first_seed).name,
        analysis=study.analysis,
        phrases=phrases,
        command=command,
        histograms=histograms,
        ranges=dict(_ranges(axes)),
        sampled=sampled,
        maps=dict(_maps(study)),
        mapped=tally.cells.levels,
        shelves=shelves,
        excerpt=lambda part: _excerpt(study, part),
    )


def _card(study: Study, seed: int, command: str | None, remark: str) -> Card:
    card = level_card(study.file, study.file.document.generate(seed), command or "", remark)
    return card if command else replace(card, command=None)


def _axes(study: Study) -> tuple[Measures, int]:
    """Returns what heat maps can show of the playable levels, and the number of seeds that it comes from."""
    sample, cells = study.tally.sample, study.tally.cells
    axes = _varying(sample.metrics)
    if len(axes) >= 2:
        return axes, sample.size
    # One metric makes no map, but the tiles of any grid can be counted.
    playable = {seed for values in sample.metrics.values() for seed in values}
    tiles = {
        name: {seed: n for seed, n in each.items() if seed in playable} for name, each in cells.tiles.items()
    }
    return axes | _varying(tiles), cells.levels


def _varying(measures: Measures) -> Measures:
    """Returns the measures that take more than one value, those with the most values first."""
    variety = {name: len(set(values.values())) for name, values in measures.items()}
    names = sorted(measures, key=lambda name: -variety[name])
    return {name: measures[name] for name in names if variety[name] > 1}


def _ranges(axes: Measures) -> Iterator[tuple[tuple[str, str], Markup]]:
    for across, up in islice(combinations(axes, 2), _MOST_PAIRS):
        if pairs := {seed: (x, axes[up][seed]) for seed, x in axes[across].items() if seed in axes[up]}:
            yield (across, up), charts.heat_map((across, up), pairs)


def _maps(study: Study) -> Iterator[tuple[str, Markup]]:
    cells = study.tally.cells
    for title, counts, color in (
        ("Solid", cells.solid, charts.BROWN),
        ("On the route", cells.route, charts.BLUE),
    ):
        if counts:
            yield title, charts.cell_map(cells.size, counts, cells.levels, color)


def _excerpt(study: Study, part: Part) -> list[tuple[int, str]]:
    """Returns the lines that a command or a template is written in, with their numbers."""
    file = study.file
    source = next(each for each in file.document.sources.values() if file.name_of(each.id) == part.file)
    lines = ((line, source.line(line).expandtabs(4)) for line in range(part.line, part.end_line + 1))
    return [
        (line, text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "...")
        for line, text in islice(lines, _MOST_LINES)
    ]


# The levels that a report shows


def _showcase(study: Study) -> dict[str, _Picks]:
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


def _typical(study: Study) -> _Picks:
    """Picks the playable levels that are nearest to the median of every metric."""
    distances: dict[int, float] = {}
    for name, values in study.tally.sample.metrics.items():
        if values:
            median = study.tally.sound_metrics[name].median
            usual = sum(abs(value - median) for value in values.values()) / len(values) or 1
            for seed, value in values.items():
                distances[seed] = distances.get(seed, 0) + abs(value - median) / usual
    return dict.fromkeys(sorted(distances, key=distances.__getitem__)[:_TYPICAL], "")


def _extremes(study: Study) -> _Picks:
    """Picks among playable levels only, or the shortest route would be one that does not exist."""
    reasons: dict[int, list[str]] = {}
    for name, spread in study.tally.sound_metrics.items():
        if spread.least[0] < spread.most[0]:
            for word, (value, seed) in (("lowest", spread.least), ("highest", spread.most)):
                reasons.setdefault(seed, []).append(f"{word} {name} ({number(value)})")
    return {seed: ", ".join(words) for seed, words in reasons.items()}


def _failing(study: Study) -> _Picks:
    """Picks one of each kind in turn, so that a common failure does not crowd out a rare one."""
    picks: _Picks = {}
    for pick in chain.from_iterable(zip_longest(*_kinds_of_failure(study))):
        if pick and len(picks) < _FAILING:
            picks.setdefault(*pick)
    return picks


def _kinds_of_failure(study: Study) -> Iterator[list[tuple[int, str]]]:
    for failure in study.analysis.failures:
        yield [(seed, failure.rule) for seed in study.tally.problems[failure.rule].seeds]
    yield [(each.first_seed, f"stuck in {each.label}") for each in study.analysis.obstacles]
