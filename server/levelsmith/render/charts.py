"""Charts as SVG for a page. Each bar and square tells its numbers to a pointer."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from math import ceil, isclose
from threading import Lock

import numpy
from markupsafe import Markup, escape
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from levelsmith.scene.colors import INK, MUTED, WHITE, blend
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, number
from levelsmith.tilemap.grid import Cell

BLUE, RED, BROWN = "#2f6fd0", "#d6453a", "#6b4f33"
_RULE = "#e2dfd6"
_MOST_BINS = 32
_LINK = re.compile(r'<a xlink:href="(\d+)"[^>]*>')
_SETTINGS = Lock()
"""Matplotlib's settings are global, and a server may be asked for two reports at once."""


@dataclass(frozen=True)
class _Bins:
    """Whole numbers get bins of a whole width, or some bins would hold more values than others."""

    least: float
    width: float
    count: int
    step: int
    """The distance between two neighbouring values, or 0 unless they are whole numbers."""

    @staticmethod
    def over(values: Collection[float]) -> "_Bins":
        least, reach = min(values), max(values) - min(values)
        if all(value == int(value) for value in values):
            # The routes on a grid often differ only by twos.
            step = int(numpy.gcd.reduce([int(value - least) for value in values])) or 1
            width = step * ceil((reach / step + 1) / _MOST_BINS)
            return _Bins(least, width, int(reach // width) + 1, step)
        return _Bins(least, reach / _MOST_BINS or 1, _MOST_BINS if reach else 1, 0)

    def of(self, value: float) -> int:
        return min(int((value - self.least) / self.width), self.count - 1)

    def edges(self, index: int) -> tuple[float, float]:
        start = self.least + index * self.width - self.step / 2
        return start, start + self.width

    def name(self, index: int) -> str:
        low = self.least + index * self.width
        high = low + self.width - self.step
        return number(low) if isclose(low, high) else f"{number(low)} to {number(high)}"


def histogram(playable: Counter[float], unplayable: Counter[float]) -> Markup:
    """Draws how many levels have each value, from the counts of playable and of unplayable ones."""
    levels = playable + unplayable
    bins = _Bins.over(levels)
    totals: Counter[int] = Counter()
    failing: Counter[int] = Counter()
    for value, amount in levels.items():
        totals[bins.of(value)] += amount
        failing[bins.of(value)] += unplayable[value]
    figure, axes = _figure(3.7, 2.1)
    boxes, colors, tips = [], [], []
    for index, total in sorted(totals.items()):
        left, right = bins.edges(index)
        left, right, bad = left + bins.width * 0.06, right - bins.width * 0.06, failing[index]
        tip = f"{bins.name(index)}: {count(total, 'level')}" + (f", {bad:,} unplayable" if bad else "")
        for low, high, color in ((0, bad, RED), (bad, total, BLUE)):
            if low < high:
                boxes.append(_box(left, right, low, high))
                colors.append(color)
                tips.append(tip)
    # The outline keeps the bar of a single level in sight beside one of thousands.
    bars = PolyCollection(
        boxes, facecolors=colors, edgecolors=colors, linewidths=0.8, zorder=3, clip_on=False
    )
    _add(axes, bars, tips)
    axes.set(xlim=_limits(bins), ylim=(0, max(totals.values()) * 1.05))
    axes.xaxis.set_major_locator(_ticks(6, whole=bins.step > 0))
    axes.yaxis.set_major_locator(_ticks(5))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(axis="y", color=_RULE, linewidth=0.6)
    return _svg(figure, tips)


def heat_map(names: tuple[str, str], by_seed: Mapping[int, tuple[float, float]]) -> Markup:
    across, up = (_Bins.over(set(values)) for values in zip(*by_seed.values(), strict=True))
    squares: dict[tuple[int, int], list[int]] = {}
    for seed, (x, y) in by_seed.items():
        squares.setdefault((across.of(x), up.of(y)), []).append(seed)
    amounts = [len(seeds) for seeds in squares.values()]
    tips = [
        f"{names[0]} {across.name(x)}, {names[1]} {up.name(y)}: "
        f"{count(len(seeds), 'level')}, such as seed {seeds[0]}"
        for (x, y), seeds in squares.items()
    ]
    figure, axes = _figure(7.4, 4)
    mesh = PolyCollection(
        [_box(*across.edges(x), *up.edges(y)) for x, y in squares],
        array=amounts,
        cmap=_shades(BLUE),
        norm=PowerNorm(0.5, 0, max(amounts)),
        edgecolors="white",
        linewidths=0.6,
    )
    _add(axes, mesh, tips)
    axes.set(xlim=_limits(across), ylim=_limits(up))
    for axis, bins, name in ((axes.xaxis, across, names[0]), (axes.yaxis, up, names[1])):
        axis.set_major_locator(_ticks(10, whole=bins.step > 0))
        axis.set_label_text(name, color=INK, parse_math=False)
        axis.labelpad = 16  # A narrow page enlarges the numbers.
    key = figure.colorbar(mesh, ticks=_ticks(5), format="{x:,.0f}", aspect=28)
    key.set_label("levels", color=MUTED)
    _quieten(key.ax)
    return _svg(figure, tips)


def curve(
    metric: str, names: Sequence[str], values: Sequence[float | None], spikes: Collection[int]
) -> Markup:
    """Draws a value for each level in turn. The line breaks at one that has none."""
    figure, axes = _figure(7.4, 3)
    axes.plot(range(1, len(values) + 1), [numpy.nan if each is None else each for each in values], color=BLUE)
    known = {index: value for index, value in enumerate(values) if value is not None}
    colors = [RED if index in spikes else BLUE for index in known]
    points = axes.scatter([index + 1 for index in known], list(known.values()), c=colors, s=24, zorder=3)
    points.set_urls([str(index) for index in range(len(known))])
    axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    axes.xaxis.set_major_locator(_ticks(15))
    axes.xaxis.set_label_text("level", color=INK)
    axes.yaxis.set_label_text(printable(metric), color=INK, parse_math=False)
    axes.grid(axis="y", color=_RULE, linewidth=0.6)
    return _svg(figure, [f"{printable(names[index])}: {number(value)}" for index, value in known.items()])


def cell_map(size: tuple[int, int], counts: Mapping[Cell, int], levels: int, color: str) -> Markup:
    width, height = size
    shares = numpy.zeros((height, width))
    for (x, y), amount in counts.items():
        shares[y, x] = amount / levels
    figure, axes = _figure(5.6, min(max(4.6 * height / width, 1.2), 5.2) + 0.4)
    image = axes.imshow(
        numpy.ma.masked_equal(shares, 0),
        cmap=_shades(color).with_extremes(bad=WHITE),
        norm=PowerNorm(0.7, 0, 1),
        interpolation="none",
        aspect="equal" if 1 / 20 < width / height < 20 else "auto",
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(_ticks(8))
    for spine in axes.spines.values():
        spine.set(visible=True, color=_RULE)
    _quieten(figure.colorbar(image, ticks=[0, 0.25, 0.5, 0.75, 1], format=PercentFormatter(1)).ax)
    return _svg(figure)


def _box(left: float, right: float, low: float, high: float) -> list[tuple[float, float]]:
    return [(left, low), (right, low), (right, high), (left, high)]


def _ticks(most: int, *, whole: bool = True) -> MaxNLocator:
    return MaxNLocator(most, integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10])


def _limits(bins: _Bins) -> tuple[float, float]:
    return bins.edges(0)[0], bins.edges(bins.count - 1)[1]


def _shades(color: str) -> LinearSegmentedColormap:
    palest = blend(WHITE, color, 0.12)
    darkest = blend(color, "#000000", 0.45)
    return LinearSegmentedColormap.from_list("", [(0, palest), (0.7, color), (1, darkest)])


def _figure(width: float, height: float) -> tuple[Figure, Axes]:
    figure = Figure((width, height), layout="compressed")
    axes = figure.add_subplot()
    _quieten(axes)
    return figure, axes


def _quieten(axes: Axes) -> None:
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, labelcolor=MUTED, pad=5)


def _add(axes: Axes, shapes: PolyCollection, tips: Sequence[str]) -> None:
    """Matplotlib has links but no tooltips, so each shape links to the number of its tip."""
    shapes.set_urls([str(index) for index in range(len(tips))])
    axes.add_collection(shapes)


def _svg(figure: Figure, tips: Sequence[str] = ()) -> Markup:
    written = StringIO()
    # Text stays text, and the same data gives the same bytes.
    with (
        _SETTINGS,
        rc_context({"svg.fonttype": "none", "svg.hashsalt": "levelsmith", "svg.image_inline": True}),
    ):
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(written, format="svg", transparent=True, metadata=metadata)
    text = written.getvalue()
    # Its style sheet would apply to the whole page, and its ids repeat from chart to chart.
    text = re.sub(r'<style.*?</style>|(?<=<g) id="[^"]*"', "", text[text.index("<svg") :], flags=re.DOTALL)
    text = _LINK.sub(lambda link: f'<g class="tip"><title>{escape(tips[int(link[1])])}</title>', text)
    return Markup(text.replace("</a>", "</g>"))
