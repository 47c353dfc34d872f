"""Holds what `--playable` and `--where` ask of a level. A condition is parsed, and never run as code."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from levelsmith.errors import UsageError
from levelsmith.generators.level import ROUTE_LENGTH, Level
from levelsmith.kit.interface import Document
from levelsmith.play.route import RouteQuery
from levelsmith.play.walls import PAR
from levelsmith.tasks.formulas import Formula
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing, number
from levelsmith.text.suggestions import did_you_mean, nearest

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_MISSPELT_COMPARISONS = {"==": "=", "=>": ">=", "=<": "<=", "<>": "!="}
_SIGNS = "<>=!"
_QUOTATION_MARKS = "\"'\u201c\u201d"
_WHOLLY_UNMET = 1.0
_COUNT = "count."


@dataclass(frozen=True)
class Condition:
    """One `--where`, such as `route_length >= 40`."""

    left: Formula
    comparison: str
    right: Formula

    @staticmethod
    def parse(text: str) -> "Condition":
        text = text.strip().strip(_QUOTATION_MARKS)  # No shell takes them off in the preview's filter.
        # The last signs are the comparison, because a tile's name, and so its count's, may hold signs too.
        end = max(map(text.rfind, _SIGNS)) + 1
        metric = text[:end].rstrip(_SIGNS)
        comparison, bound = text[len(metric) : end], text[end:].strip()
        if not comparison or not metric.strip() or not bound:
            raise UsageError(
                f"{quote(text)} is not a condition; write a metric, a comparison and a number, as in "
                '"route_length >= 40". A shell needs it in quotation marks'
            )
        if comparison not in _COMPARISONS:
            meant = _MISSPELT_COMPARISONS.get(comparison)
            hint = did_you_mean(quote(meant)) if meant else f"; use one of {' '.join(_COMPARISONS)}"
            raise UsageError(f"{quote(comparison)} in {quote(text)} is not a comparison{hint}")
        if len(metric.split()) > 2 and not set(metric).isdisjoint(_SIGNS):
            raise UsageError(
                f"{quote(text)} holds more than one comparison; give each as a condition of its own"
            )
        condition = Condition(Formula.parse(metric), comparison, Formula.parse(bound))
        if not condition.metrics:
            raise UsageError(f"{quote(text)} names no metric")
        return condition

    @property
    def metrics(self) -> list[str]:
        return [*self.left.metrics, *self.right.metrics]

    def miss(self, document: Document[Any], level: Level) -> tuple[float, str] | None:
        """Returns how far off a level is, from 0 to 1 so that metrics of any scale can be added, and why."""
        metrics = measured(document, level, self.metrics)
        if lacking := [name for name in self.metrics if name not in metrics]:
            is_routeless = _value_of(level, lacking[0]) is not None
            return _WHOLLY_UNMET, "there is no route" if is_routeless else f"the level has no {lacking[0]}"
        left, right = self.left.value(metrics), self.right.value(metrics)
        if left is None or right is None:
            return _WHOLLY_UNMET, f"{self.left if left is None else self.right} divides by zero"
        if _COMPARISONS[self.comparison](left, right):
            return None
        sides, gap = ((self.left, left), (self.right, right)), abs(left - right)
        reason = listing([f"{side} is {number(value)}" for side, value in sides if side.metrics])
        return gap / (gap + max(abs(right), 1)), reason

    def __str__(self) -> str:
        return f"{self.left} {self.comparison} {self.right}"


class Miss(NamedTuple):
    """A level that does not fit a filter. The nearest of several is the least."""

    unmet: int
    distance: float
    seed: int
    reason: str


@dataclass(frozen=True)
class Filter:
    """All that a level must fulfil. A filter that asks for nothing is false."""

    conditions: tuple[Condition, ...] = ()
    playable: bool = False

    @staticmethod
    def parse(where: str | Iterable[str] = (), *, playable: bool = False) -> "Filter":
        texts = [where] if isinstance(where, str) else list(where)
        if not all(isinstance(text, str) for text in texts):
            raise UsageError('a condition is a text, such as "route_length >= 40"')
        return Filter(tuple(map(Condition.parse, texts)), playable)

    @property
    def metrics(self) -> frozenset[str]:
        """The metrics that it names. One that is measured only on request must be turned on."""
        return frozenset(name for condition in self.conditions for name in condition.metrics)

    def require_answerable(self, document: Document[Any], seed: int) -> None:
        """Refuses what no level of a readable document could fulfil, whatever its seed."""
        if not self:
            return
        level = document.generate(seed)
        require_metrics([name for each in self.conditions for name in each.metrics], document, level)
        if self.playable and not level.is_judged:
            raise document.unsupported("--playable: it does not judge whether this level is playable")

    def miss(self, document: Document[Any], level: Level) -> Miss | None:
        """Returns why a level does not fit, or None if it does."""
        unmet = []
        if self.playable and (reason := _why_unsound(level)):
            unmet.append((_WHOLLY_UNMET, reason))
        for condition in sorted(self.conditions, key=lambda each: PAR in each.metrics):
            if PAR in condition.metrics and unmet and PAR not in level.metrics:
                unmet.append((_WHOLLY_UNMET, ""))  # The search for walls is too slow to waste.
            elif miss := condition.miss(document, level):
                unmet.append(miss)
        if not unmet:
            return None
        reasons = dict.fromkeys(reason for _, reason in unmet if reason)
        return Miss(len(unmet), sum(distance for distance, _ in unmet), level.seed, listing(list(reasons)))

    def __bool__(self) -> bool:
        return self.playable or bool(self.conditions)

    def __str__(self) -> str:
        return listing([*(["playable"] if self.playable else []), *map(str, self.conditions)])


ANY_LEVEL = Filter()


def measured(document: Document[Any], level: Level, names: Collection[str]) -> dict[str, float]:
    """Returns those of some metrics that a level has. A level with no route has no length of one."""
    values = {name: _value_of(level, name) for name in names}
    return {
        name: value
        for name, value in values.items()
        if value is not None and not stands_for_no_route(document, level, name, value)
    }


def _value_of(level: Level, metric: str) -> float | None:
    return level.par if metric == PAR else level.metrics.get(metric)


def require_metrics(names: Sequence[str], document: Document[Any], level: Level) -> None:
    # One level may lack a metric that the next has, as an undecided one lacks `route_length`.
    known = [each.name for each in document.metrics]
    if not set(names).issubset(known):  # Measuring a level may take a search.
        require_known(names, list(dict.fromkeys([*known, *level.metrics])))


def require_known(names: Sequence[str], known: Sequence[str]) -> None:
    for name in (name for name in names if name not in known):
        hint = did_you_mean(_metric_meant(name, known)) or f"; it has {listing(known) if known else 'none'}"
        if re.split("[-+*/]", name)[0] in known:
            hint = "; put a space between a count and the sign after it"
        raise UsageError(f"this level has no metric {quote(name)}{hint}")


def _metric_meant(typed: str, known: Iterable[str]) -> str | None:
    """The prefix that all counts share is left out, or any two of them would look alike."""
    by_word = {name.removeprefix(_COUNT): name for name in sorted(known, key=lambda name: _COUNT not in name)}
    word = nearest(re.sub(r"(?i)^counts?[._: ]", "", typed), by_word) or ""
    holding_the_word = (name for name in by_word.values() if typed.lower() in name.split("_"))
    return by_word.get(word) or next(holding_the_word, None)


def _why_unsound(level: Level) -> str | None:
    if level.playable is None:
        return f"the level is {'undecided' if level.is_judged else 'not judged'}"
    if not level.playable:
        return "the level is unplayable"
    return next((f"the level breaks the rule {rule}" for rule in level.broken_rules), None)


def stands_for_no_route(document: Document[Any], level: Level, metric: str, value: float) -> bool:
    """Returns whether a metric is the length of a route that the level does not have."""
    if metric not in (ROUTE_LENGTH.name, PAR):
        return False
    if not level.playable:
        return level.playable is False or value == 0
    return value == 0 and not document.route(level, RouteQuery()).reachable  # A route may start at its goal.
