"""`python -m benchmarks [--beside CHECKOUT] [NAME...]` runs `bench_NAME.py`, or all of them."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

import click

from benchmarks.checkout import Checkout
from benchmarks.growth import growth
from benchmarks.measure import ROOT, Figure, SkippedError

_GROWTH = "growth"
"""The group that times both programs in turns. It needs an earlier release."""


class _Report:
    def __init__(self) -> None:
        self.has_failed = False

    def results(self, figures: Iterable[Figure]) -> Iterator[Figure | str]:
        """Yields a group's figures, and the reason if it stops early."""
        try:
            yield from figures
        except SkippedError as reason:
            yield f"skipped: {reason}"
        except CalledProcessError:
            self.has_failed = True
            yield "FAILED"

    def show(self, name: str, ours: Iterable[Figure], theirs: Iterable[Figure] = ()) -> None:
        """Prints each of our figures above the earlier one of the same name, and then those that are left."""
        print(f"\n{name}", flush=True)
        start = os.times()
        earlier = list(self.results(theirs))
        for result in self.results(ours):
            print(f"  {result}", flush=True)
            if twin := _twin(result, earlier):
                earlier.remove(twin)
                print(f"  {twin.named('    earlier')}", flush=True)
        for result in earlier:
            print(f"  earlier only: {result}")
        end = os.times()
        elapsed, cpu = end.elapsed - start.elapsed, end.children_user - start.children_user
        print(f"  ({elapsed:.0f} s, and {cpu:.0f} s of CPU)", flush=True)


def _twin(result: Figure | str, others: Iterable[Figure | str]) -> Figure | None:
    if isinstance(result, str):
        return None
    return next((each for each in others if isinstance(each, Figure) and each.what == result.what), None)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--skip", multiple=True, metavar="NAME", help="Leave out this group.")
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="CHECKOUT",
    help="Also run the groups of an earlier release, which has its own .venv and ../shared.",
)
def main(names: tuple[str, ...], skip: tuple[str, ...], beside: Path | None) -> None:
    """Print the figures of the named groups, or of all."""
    report = _Report()
    with TemporaryDirectory() as caches:
        ours = Checkout(ROOT, Path(sys.executable), Path(caches, "ours"))
        theirs = beside and Checkout(beside, beside / ".venv/bin/python", Path(caches, "theirs"))
        if theirs and not theirs.python.exists():
            raise click.UsageError(f"{beside} has no .venv: run `make demo` there")
        known = [_GROWTH, *ours.groups] if theirs else ours.groups
        if unknown := {*names, *skip}.difference(known):
            raise click.UsageError(f"{', '.join(sorted(unknown))}: the groups are {', '.join(known)}")
        ours.fill_caches()
        if theirs:
            theirs.fill_caches()
            print(f"Earlier is {theirs.output('-m', 'levelsmith', '--version').strip()}.")
        for name in names or known:
            if name in skip:
                continue
            if name == _GROWTH:
                report.show(name, growth(ours, theirs))
            elif theirs and name in theirs.groups:
                report.show(name, ours.figures(name), theirs.figures(name))
            else:
                report.show(name, ours.figures(name))
    sys.exit(report.has_failed)


main()
