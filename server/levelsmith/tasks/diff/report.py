"""A comparison in words, as Markdown, and as a page with pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelsmith.generators.level import ROUTE_LENGTH
from levelsmith.render import pages
from levelsmith.render.jinja import templates
from levelsmith.scene.scene import Layer
from levelsmith.scene.shapes import Line
from levelsmith.tasks.diff.comparison import Comparison
from levelsmith.tasks.diff.version import LevelVersion
from levelsmith.text.characters import printable
from levelsmith.text.logs import inert_document
from levelsmith.text.phrases import count, listing, number, percentage
from levelsmith.tilemap.grid import Cell

_MOST_NAMED = 5
_MOST_FINDINGS = 10
_MOST_MARKED = 5_000
_MOST_IN_MARKDOWN = 200
"""GitHub drops a summary of over a megabyte."""
_CHANGED = "#d6249f"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_VERDICTS = {True: "playable", False: "unplayable", None: "without a verdict"}


def summary(comparisons: Sequence[Comparison]) -> str:
    if not comparisons:
        return "No level changed."
    worse = sum(each.is_worse for each in comparisons)
    ending = f"{worse:,} with a new warning or error" if worse else "with no new warning or error"
    return f"{count(len(comparisons), 'level')} changed, {ending}."


def remarks(comparison: Comparison) -> list[str]:
    before, after = comparison.before, comparison.after
    if after is None:
        return ["the level is gone"]
    lines = list(_differences(before, after, comparison.cells) if before else [_arrival(after)])
    for word, found in (("new", comparison.new), ("gone", comparison.gone)):
        shown = found[:_MOST_FINDINGS]
        lines += (f"{word}: {each.severity.value} {each.rule.name}: {each.finding.message}" for each in shown)
        if len(found) > len(shown):
            lines.append(f"{word}: {count(len(found) - len(shown), 'more finding')}")
    return list(map(printable, lines or ["the level looks different, and measures the same"]))


def markdown(comparisons: Sequence[Comparison]) -> str:
    lines = ["## Levels", "", summary(comparisons)]
    for each in sorted(comparisons, key=lambda each: not each.is_worse)[:_MOST_IN_MARKDOWN]:
        lines += ["", f"### {_escaped(each.name)}", "", *(f"- {_escaped(line)}" for line in remarks(each))]
    if len(comparisons) > _MOST_IN_MARKDOWN:
        lines += ["", f"{count(len(comparisons) - _MOST_IN_MARKDOWN, 'more level')} left out."]
    return "\n".join(lines) + "\n"


def html(comparisons: Sequence[Comparison]) -> str:
    sections = [(each.name, remarks(each), list(_cards(each))) for each in comparisons]
    page = templates().get_template("diff.html.jinja")
    return inert_document(
        page.render(title="Changed levels", summary=summary(comparisons), sections=sections), "&#35;"
    )


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _cards(comparison: Comparison) -> Iterator[pages.Card]:
    for caption, version in (("Before", comparison.before), ("After", comparison.after)):
        if version and (scene := version.picture()):
            cells = [(x, y) for x, y in comparison.cells if x < scene.width and y < scene.height]
            marks = Layer("changes", list(map(_ring, cells[:_MOST_MARKED])))
            scene = replace(scene, title=caption, layers=[*scene.layers, marks])
            yield pages.card(scene, _verdict(version).capitalize(), "", fails=version.playable is False)


def _ring(cell: Cell) -> Line:
    x, y = cell
    return Line([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)], _CHANGED)


def _arrival(version: LevelVersion) -> str:
    if version.seeds and version.playable is not None:
        return f"the generator is new, and {percentage(version.playable)} of its seeds are playable"
    return f"the level is new, and {_verdict(version)}"


def _verdict(version: LevelVersion) -> str:
    if version.level is None:
        return "unreadable"
    if version.seeds and version.playable is not None:
        return f"playable in {percentage(version.playable)} of {count(version.seeds, 'seed')}"
    return _VERDICTS[version.level.playable if version.seeds is None else None]


def _differences(before: LevelVersion, after: LevelVersion, cells: Sequence[Cell]) -> Iterator[str]:
    if cells:
        named = listing([f"{x},{y}" for x, y in cells], most=_MOST_NAMED)
        yield f"{count(len(cells), 'cell')} changed: {named}"
    if _verdict(before) != _verdict(after):
        yield f"it was {_verdict(before)}, and is now {_verdict(after)}"
    has_routes = before.stops is not None and after.stops is not None
    if has_routes and (route := list(_route(before, after))):
        yield f"the route {', and '.join(route)}"
    is_lost = any(each.playable is False for each in (before, after))
    for name, new in after.metrics.items():
        old = before.metrics.get(name, new)
        if old != new and not (name == ROUTE_LENGTH.name and (has_routes or is_lost)):
            subject = f"the mean of {name}" if after.seeds else name
            yield f"{subject} {_trend(old, new)} from {number(old)} to {number(new)}"


def _route(before: LevelVersion, after: LevelVersion) -> Iterator[str]:
    old, new = (each.metrics.get(ROUTE_LENGTH.name) for each in (before, after))
    if old is not None and new is not None and old != new:
        yield f"{_trend(old, new)} from {count(int(old), 'move')} to {int(new):,}"
    for words, one, other in (("no longer passes", before, after), ("now passes", after, before)):
        if stops := [stop for stop in one.stops or () if stop not in (other.stops or ())]:
            yield f"{words} {listing(stops, most=_MOST_NAMED)}"


def _trend(old: float, new: float) -> str:
    return "rose" if new > old else "fell"
