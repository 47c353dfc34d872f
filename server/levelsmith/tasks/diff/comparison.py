"""Pairs the levels of two versions of a file, and finds what differs in each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from levelsmith.caching import cached_property
from levelsmith.lint.context import DEFAULT_SEEDS
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.tasks.diff.files import FilePair
from levelsmith.tasks.diff.version import LevelVersion, changed_cells, versions_of
from levelsmith.tilemap.grid import Cell

_GRAVITY = {Severity.INFO: 0, Severity.WARNING: 1, Severity.ERROR: 2}


@dataclass
class Comparison:
    before: LevelVersion | None
    after: LevelVersion | None

    @property
    def name(self) -> str:
        return next(each.name for each in (self.after, self.before) if each)

    @cached_property
    def cells(self) -> list[Cell]:
        old, new = (each.written if each else None for each in (self.before, self.after))
        return changed_cells(old, new) if old and new else []

    @cached_property
    def new(self) -> list[Violation]:
        """The findings beyond those of their rule that the old version had, as grave or graver."""
        return _beyond(self.after, self.before)

    @cached_property
    def gone(self) -> list[Violation]:
        left = Counter(each.rule for each in self.after.violations) if self.after else Counter()
        had = Counter(each.rule for each in self.before.violations) if self.before else Counter()
        return [each for each in _beyond(self.before, self.after) if had[each.rule] > left[each.rule]]

    @property
    def is_worse(self) -> bool:
        return any(each.severity is not Severity.INFO for each in self.new)

    @property
    def is_change(self) -> bool:
        if self.before is None or self.after is None:
            return True
        old, new = (
            (each.content, each.playable, each.metrics, each.stops) for each in (self.before, self.after)
        )
        return old != new or bool(self.new or self.gone)

    def record(self) -> dict[str, object]:
        before, after = (
            {"playable": each.playable, "metrics": each.metrics} if each else None
            for each in (self.before, self.after)
        )
        new, gone = (sorted({each.rule.name for each in found}) for found in (self.new, self.gone))
        return {
            "name": self.name,
            "cells": self.cells,
            "before": before,
            "after": after,
            "new": new,
            "gone": gone,
        }


def compare(
    pairs: Iterable[FilePair], seeds: int | None = None, states: int | None = None
) -> Iterator[Comparison]:
    """Yields a comparison for each level that has changed. Both sides of a generator get the same seeds."""
    for pair in pairs:
        configured = next(file.config.settings.check.seeds for file in reversed(pair) if file)
        number = seeds or configured or DEFAULT_SEEDS
        olds, news = (versions_of(file, number, states) if file else [] for file in pair)
        yield from (each for each in _paired(olds, news) if each.is_change)


def _paired(olds: Sequence[LevelVersion], news: Sequence[LevelVersion]) -> Iterator[Comparison]:
    """Pairs by cells, then by name, then in order, so that a level that was put in shifts no other."""
    keys: Sequence[Callable[[LevelVersion], str | None]] = (
        lambda version: repr(version.content),
        lambda version: version.file.level,
        lambda version: None,
    )
    waiting = dict(enumerate(olds))
    partners: dict[int, LevelVersion] = {}
    for key in keys:
        alike: dict[str | None, list[int]] = {}
        for index, old in reversed(waiting.items()):
            alike.setdefault(key(old), []).append(index)
        for index, new in enumerate(news):
            if index not in partners and (found := alike.get(key(new))):
                partners[index] = waiting.pop(found.pop())
    yield from (Comparison(partners.get(index), new) for index, new in enumerate(news))
    yield from (Comparison(old, None) for old in waiting.values())


def _beyond(version: LevelVersion | None, other: LevelVersion | None) -> list[Violation]:
    """Returns a version's findings that none of another's stands for. Equal messages are matched first."""
    left, spare = list(version.violations if version else ()), list(other.violations if other else ())
    left.sort(key=lambda each: -_GRAVITY[each.severity])
    for must_be_equal in (True, False):
        for each in left.copy():
            matches = (
                old
                for old in spare
                if old.rule == each.rule
                and _GRAVITY[old.severity] >= _GRAVITY[each.severity]
                and (old.finding.message == each.finding.message or not must_be_equal)
            )
            if match := next(matches, None):
                spare.remove(match)
                left.remove(each)
    return left
