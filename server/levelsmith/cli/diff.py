"""Defines `levelsmith diff`."""

from collections.abc import Sequence
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.errors import UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.render.styled import Run
from levelsmith.tasks.diff import files, report
from levelsmith.tasks.diff.comparison import Comparison, compare
from levelsmith.text.characters import printable
from levelsmith.text.logs import to_json


@click.command()
@options.paths
@click.option("--base", metavar="REV", help="Compare the paths with what they held in this git revision.")
@click.option(
    "--seeds", type=click.IntRange(1, MAX_SEED), metavar="N", help="Compare generators over N seeds."
)
@options.output_format(["text", "json", "markdown", "html"])
@options.states
@options.reading
def diff(
    paths: Sequence[str],
    base: str | None,
    seeds: int | None,
    output_format: str | None,
    states: int | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Say what a change did to the game: give OLD and NEW, or --base."""
    if base is not None:
        pairs = files.since(base, list(map(Path, paths or ["."])), format, config)
    elif len(paths) == 2:
        pairs = files.between(Path(paths[0]), Path(paths[1]), format, config)
    else:
        raise UsageError("give the old and the new file, or --base with a git revision")
    comparisons = list(compare(pairs, seeds, states))
    if output_format == "json":
        console.emit("".join(to_json(each.record()) + "\n" for each in comparisons))
    elif output_format == "markdown":
        console.emit(report.markdown(comparisons))
    elif output_format == "html":
        console.emit(report.html(comparisons))
    else:
        _show(comparisons)
    return int(any(each.is_worse for each in comparisons))


def _show(comparisons: Sequence[Comparison]) -> None:
    for each in comparisons:
        heading = [Run(printable(each.name), "red" if each.is_worse else None, bold=True)]
        console.show([heading, *([Run(f"  {line}")] for line in report.remarks(each)), []])
    console.show([[Run(report.summary(comparisons))]])
