"""The HTML report of an analysis."""

from collections.abc import Iterator
from itertools import combinations, islice

from markupsafe import Markup

from levelsmith.project import phrases
from levelsmith.project.analysis import Part
from levelsmith.project.analyzing import Study
from levelsmith.project.exports import level_card
from levelsmith.project.showcase import showcase
from levelsmith.render import charts
from levelsmith.render.templating import templates

_MOST_PAIRS = 6
_MOST_LINES = 12
_LONGEST_LINE = 120


def report(study: Study, command: str) -> str:
    """`command` makes a level when a seed is put after it."""
    file, tally, document = study.file, study.tally, study.file.document
    shelves = {
        title: [level_card(file, document.generate(seed), command, why) for seed, why in picks.items()]
        for title, picks in showcase(study).items()
    }
    histograms = {
        name: charts.histogram(tally.sound_metrics[name].counts, tally.unplayable_metrics[name].counts)
        for name, spread in tally.metrics.items()
        if len(spread.counts) > 1
    }
    page = templates().get_template("report.html.jinja")
    return page.render(
        title=document.generate(study.analysis.first_seed).name,
        analysis=study.analysis,
        phrases=phrases,
        command=command,
        histograms=histograms,
        ranges=dict(_ranges(study)),
        sampled=tally.sample.size,
        maps=dict(_maps(study)),
        mapped=tally.cells.levels,
        shelves=shelves,
        excerpt=lambda part: _excerpt(study, part),
    )


def _ranges(study: Study) -> Iterator[tuple[tuple[str, str], Markup]]:
    """The pairs of the metrics that vary most."""
    metrics = study.tally.sample.metrics
    variety = {name: len(set(values.values())) for name, values in metrics.items()}
    varying = sorted((name for name in metrics if variety[name] > 1), key=lambda name: -variety[name])
    for across, up in islice(combinations(varying, 2), _MOST_PAIRS):
        pairs = {seed: (x, metrics[up][seed]) for seed, x in metrics[across].items() if seed in metrics[up]}
        if pairs:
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
    """The lines that a command or a template is written in, with their numbers."""
    file = study.file
    source = next(each for each in file.document.sources.values() if file.name_of(each.id) == part.file)
    lines = ((line, source.line(line).expandtabs(4)) for line in range(part.line, part.end_line + 1))
    return [
        (line, text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "...")
        for line, text in islice(lines, _MOST_LINES)
    ]
