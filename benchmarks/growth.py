"""What a user waits for most often, against an earlier release, on that release's examples.

The two programs take turns, so that a busy spell of the machine falls on both.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.checkout import Checkout
from benchmarks.measure import Figure, cpu_seconds
from benchmarks.wire import Wire, typing
from levelsmith.project.discovery import discover
from levelsmith.project.workspace import Workspace

_SAME = 1.05
"""Two copies of one release differ by up to this ratio."""
_STARTS, _EDITS, _CHECKS = 15, 100, 9

Pair = Sequence[float]


def growth(*checkouts: Checkout) -> Iterator[Figure]:
    """The first checkout is this one, and the second the earlier."""
    examples = checkouts[1].root / "examples"
    files = {path.relative_to(examples).as_posix(): path for path in discover([examples], Workspace(), print)}
    yield _figure("The server's start", [[*map(_start, checkouts)] for _ in range(_STARTS)])
    with ExitStack() as stack:
        wires = [stack.enter_context(_server(each)) for each in checkouts]
        yield from _each("Edit to diagnostics", files, partial(_edits, wires))
    yield from _each("check", files, partial(_checks, checkouts))


def _server(checkout: Checkout) -> Wire:
    return Wire([*checkout.program, "server"], checkout.environment)


def _start(checkout: Checkout) -> float:
    with _server(checkout) as wire:
        return wire.start_time


def _edits(wires: Sequence[Wire], path: Path) -> list[Pair]:
    text = Workspace().open(path).document.source.text
    for wire in wires:
        wire.open(path, text)
    pairs = [[wire.edit(path, version) for wire in wires] for version in islice(typing(text), _EDITS)]
    for wire in wires:
        wire.close(path)
    return pairs


def _checks(checkouts: Sequence[Checkout], path: Path) -> list[Pair]:
    return [
        [cpu_seconds([*each.program, "check", path], each.environment) for each in checkouts]
        for _ in range(_CHECKS)
    ]


def _each(what: str, files: dict[str, Path], measure: Callable[[Path], list[Pair]]) -> Iterator[Figure]:
    ratios = []
    for name, path in files.items():
        figure = _figure(f"{what}, {name}", measure(path))
        ratios.append(figure.value)
        yield figure
    detail = f"{min(ratios):.2f} to {max(ratios):.2f}"
    yield Figure(f"{what}, geometric mean of {len(ratios)}", geometric_mean(ratios), "x", detail, _SAME)


def _figure(what: str, pairs: list[Pair]) -> Figure:
    """The ratio is the median of each turn's own, which a change in the machine's speed moves least."""
    ours, theirs = (median(times) * 1000 for times in zip(*pairs, strict=True))
    ratio = median(now / earlier for now, earlier in pairs)
    return Figure(what, ratio, "x", f"{ours:.1f} ms, against {theirs:.1f}", at_most=_SAME)
