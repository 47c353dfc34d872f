"""A row for each level of a folder or a collection, and the curve of one metric over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.analysis.analyzer import analyze
from levelsmith.tasks.filters import Filter, require_known
from levelsmith.tasks.formulas import Formula
from levelsmith.text.phrases import number, percentage

_SPIKE = 1.5
"""A level is a spike if its value is this many times that of the levels on both its sides."""
_OF_DIFFICULTY = ("par", "pushes", "route_length", "seconds")
_MOST_COLUMNS = 5


class LevelRow(NamedTuple):
    file: str
    level: str | None
    playable: float | None
    """A share of the seeds, as are the next two. A level without dice has 0 or 1."""
    undecided: float
    matching: float | None
    problems: Sequence[str]
    metrics: Mapping[str, float]
    """The median of each."""
    minor: frozenset[str]

    @property
    def name(self) -> str:
        return self.file if self.level is None else f"{self.file} · {self.level}"


def row_of(seeds: range, wanted: Filter, states: int | None, file: LoadedFile, level: str | None) -> LevelRow:
    found = analyze(
        file, seeds, level=level, jobs=1, every_metric=True, states=states, wanted=wanted
    ).analysis
    return LevelRow(
        file.name,
        level,
        found.playable,
        found.undecided,
        found.matching,
        [failure.rule for failure in found.failures],
        {name: spread.median for name, spread in found.metrics.items()},
        frozenset(each.name for each in file.document.metrics if each.is_minor),
    )


@dataclass(frozen=True)
class Survey:
    rows: Sequence[LevelRow]
    asked: Formula | None

    def __post_init__(self) -> None:
        if self.asked:
            require_known(self.asked.metrics, list({name: None for row in self.rows for name in row.metrics}))

    @cached_property
    def _columns(self) -> list[str]:
        """The metrics worth a look: those of difficulty, and then the others that vary."""
        names = {name: None for row in self.rows for name in row.metrics if name not in row.minor}
        varying = [name for name in names if len({row.metrics.get(name) for row in self.rows}) > 1]
        return list(dict.fromkeys([*filter(names.__contains__, _OF_DIFFICULTY), *varying]))[:_MOST_COLUMNS]

    @cached_property
    def curve(self) -> Formula | None:
        return self.asked or next((Formula(name, (name,)) for name in self._columns), None)

    @cached_property
    def values(self) -> list[float | None]:
        return [self.curve.value(row.metrics) if self.curve else None for row in self.rows]

    @cached_property
    def spikes(self) -> set[int]:
        """The indices of those rows. A row with no value is passed over."""
        known = [(index, value) for index, value in enumerate(self.values) if value is not None]
        triples = zip(known, known[1:], known[2:], strict=False)
        return {
            at for (_, left), (at, value), (_, right) in triples if value >= _SPIKE * max(left, right) > 0
        }

    @cached_property
    def bars(self) -> list[float]:
        """Each value as a share of the way from zero, or from the lowest if that is lower, to the highest."""
        known = [0, *(value for value in self.values if value is not None)]
        low, reach = min(known), max(known) - min(known)
        return [0 if value is None or not reach else (value - low) / reach for value in self.values]

    def table(self) -> list[list[str]]:
        """Returns the headings, and then the texts of each row. The curve's value comes last."""
        others = [name for name in self._columns if name != str(self.curve)]
        is_one_file = all(row.level is not None and row.file == self.rows[0].file for row in self.rows)
        has_filter = any(row.matching is not None for row in self.rows)
        table = [["Level", "playable", *(["fits"] if has_filter else []), *others, str(self.curve or "")]]
        for row, value in zip(self.rows, self.values, strict=True):
            playable = "undecided" if row.undecided == 1 else _share(row.playable)
            fits = [_share(row.matching)] if has_filter else []
            numbers = (
                "" if each is None else number(each) for each in (*map(row.metrics.get, others), value)
            )
            table.append([str(row.level) if is_one_file else row.name, playable, *fits, *numbers])
        return table

    def remark(self, index: int) -> str:
        return ", ".join([*(["spike"] if index in self.spikes else []), *self.rows[index].problems])

    def records(self) -> list[dict[str, object]]:
        return [
            {key: each for key, each in row._asdict().items() if key != "minor"}
            | {"curve": value, "spike": index in self.spikes}
            for index, (row, value) in enumerate(zip(self.rows, self.values, strict=True))
        ]

    def page(self, title: str) -> str:
        from levelsmith.render import charts
        from levelsmith.render.jinja import templates

        chart = None
        if self.curve and any(value is not None for value in self.values):
            chart = charts.curve(str(self.curve), [row.name for row in self.rows], self.values, self.spikes)
        return (
            templates()
            .get_template("survey.html.jinja")
            .render(title=title, survey=self, chart=chart, ranges=())
        )


def _share(share: float | None) -> str:
    if share in (0, 1):
        return "yes" if share else "no"
    return "" if share is None else percentage(share)
