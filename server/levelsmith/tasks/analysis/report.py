"""The HTML report of an analysis."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from markupsafe import Markup

from levelsmith.render import charts
from levelsmith.render.jinja import templates
from levelsmith.render.pages import Card
from levelsmith.tasks.analysis import phrases
from levelsmith.tasks.analysis.analyzer import Study
from levelsmith.tasks.analysis.result import Part
from levelsmith.tasks.analysis.showcase import showcase
from levelsmith.tasks.exports import level_card

_MOST_PAIRS = 6
_MOST_LINES = 12
_LONGEST_LINE = 120

Measures = dict[str, dict[int, float]]
"""The values of each measure, by seed."""


def report(study: Study, command: str | None) -> str:
    """`command` makes a level when a seed is put after it. Text that is not saved has no such command."""
    tally, document = study.tally, study.file.document
    shelves = {
        title: [_card(study, seed, command, why) for seed, why in picks.items()]
        for title, picks in showcase(study).items()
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
