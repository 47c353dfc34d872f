"""Writes an analysis as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.render.styled import Run, StyledLine
from levelsmith.tasks.analysis import phrases
from levelsmith.tasks.analysis.phrases import MOST_OBSTACLES
from levelsmith.tasks.analysis.result import Analysis, Part
from levelsmith.text.characters import printable, width
from levelsmith.text.phrases import number, percentage, shortened

_FAINT = "bright_black"
_LONGEST_LABEL = 70


def summary(analysis: Analysis, command: str, level: str = "") -> Iterator[StyledLine]:
    """`command` makes a level when a seed is put after it."""
    title = f"{analysis.file} · {level}" if level else analysis.file
    yield [Run(printable(title), bold=True), Run(f" · {phrases.scope(analysis)}")]
    yield []
    for name, *rest in aligned(phrases.headlines(analysis), "<><"):
        yield [Run(name, bold=True), Run(rest[0], "cyan", bold=True), Run(rest[1], _FAINT)]
    yield from _failures(analysis)
    yield from _obstacles(analysis)
    yield from _blame(analysis)
    yield from _metrics(analysis)
    yield []
    yield [Run(printable(f"To see a level: {command} N"), _FAINT)]


def _failures(analysis: Analysis) -> Iterator[StyledLine]:
    rows = [
        (each.rule, *_amount(analysis, each.count), str(each.first_seed), each.message)
        for each in analysis.failures
    ]
    return _table(("Failures", "levels", "share", "first seed", "in that level"), rows, "<>>><", "red")


def _obstacles(analysis: Analysis) -> Iterator[StyledLine]:
    rows = [
        (
            shortened(each.label, _LONGEST_LABEL),
            _place(analysis, each),
            *_amount(analysis, each.count),
            str(each.first_seed),
        )
        for each in analysis.obstacles[:MOST_OBSTACLES]
    ]
    yield from _table(("Where the player got stuck", "line", "levels", "share", "first seed"), rows, "<>>>>")
    if len(analysis.obstacles) > len(rows):
        yield [Run(f"  and {len(analysis.obstacles) - len(rows):,} more, which the JSON lists", _FAINT)]


def _blame(analysis: Analysis) -> Iterator[StyledLine]:
    for rule, blamed in groupby(analysis.blame, lambda each: each.rule):
        rows = [
            (
                f"{'lacks' if each.lacked else 'has'} {shortened(each.label, _LONGEST_LABEL)}",
                _place(analysis, each),
                percentage(each.failing_with),
                percentage(each.failing_without),
                str(each.first_seed),
            )
            for each in blamed
        ]
        yield from _table(
            (f"Blame for {rule}", "line", "fail with it", "without", "first seed"), rows, "<>>>>"
        )
    if phrases.lacks_blame(analysis):
        yield []
        yield [Run(f"Blame for {UNPLAYABLE.name}", bold=True)]
        yield [Run(f"  {phrases.NO_BLAME}")]


def _metrics(analysis: Analysis) -> Iterator[StyledLine]:
    rows = [
        (
            name,
            *map(number, (each.min, each.median, each.mean, each.max)),
            str(each.min_seed),
            str(each.max_seed),
        )
        for name, each in analysis.metrics.items()
    ]
    return _table(("Metrics", "min", "median", "mean", "max", "min seed", "max seed"), rows, "<>>>>>>", None)


def _amount(analysis: Analysis, levels: int) -> tuple[str, str]:
    return f"{levels:,}", percentage(levels / analysis.seeds)


def _place(analysis: Analysis, part: Part) -> str:
    return str(part.line) if part.file == analysis.file else f"{part.file}:{part.line}"


def _table(
    heading: Sequence[str], rows: Sequence[Sequence[str]], sides: str, color: str | None = "yellow"
) -> Iterator[StyledLine]:
    if rows:
        top, *rest = aligned([heading, *((f"  {row[0]}", *row[1:]) for row in rows)], sides)
        yield []
        yield [Run(top[0], bold=True), Run("".join(top[1:]), _FAINT)]
        yield from ([Run(row[0], color), Run("".join(row[1:]))] for row in rest)


def aligned(rows: Iterable[Sequence[str]], sides: str) -> list[list[str]]:
    """Pads each cell to its column's width, on the side that `<` or `>` leaves free."""
    cells = [[printable(cell) for cell in row] for row in rows]
    for column, side in enumerate(sides):
        widest = max(width(row[column]) for row in cells)
        for row in cells:
            padding = " " * (widest - width(row[column]))
            is_last = column == len(sides) - 1
            padded = padding + row[column] if side == ">" else row[column] + ("" if is_last else padding)
            row[column] = f"  {padded}" if column else padded
    return cells
