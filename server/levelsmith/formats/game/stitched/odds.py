"""This sample turns the faults of stitched levels into findings, with odds, a seed and templates to blame."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from levelsmith.engine.sampler import Sample
from levelsmith.formats.game.stitched.level import StitchedLevel
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import TILE_COUNT, UNDECIDED, UNPAIRED_TELEPORT, UNPLAYABLE, UNREACHABLE_ITEM

Judged = TypeVar("Judged", bound=StitchedLevel[Any])

_SEVERITIES = {
    UNDECIDED: Severity.INFO,
    **dict.fromkeys((TILE_COUNT, UNREACHABLE_ITEM, UNPAIRED_TELEPORT), Severity.WARNING),
}
"""These stay what they are even if every sampled level has them."""


class _Failure(NamedTuple):
    rule: Rule
    topic: Hashable


class StitchedSample(Sample[Judged]):
    def judge(self, level: Judged, events: Collection[Hashable]) -> None:
        """Counts a level. One that cannot be finished, for whatever reason, is the event `UNPLAYABLE`."""
        failures: list[Hashable] = [_Failure(fault.rule, fault.topic) for fault in level.faults]
        failures += [UNPLAYABLE] if level.playable is False else []
        is_blamed = level.builder.is_strict or level.builder.table.has_allowances
        self.add(
            level.seed, level, failures, events=events, ingredients=level.ingredients if is_blamed else ()
        )

    def findings(self, rule: Rule) -> Iterator[Finding]:
        for failure in self.counts:
            if isinstance(failure, _Failure) and failure.rule is rule and (odds := self.odds(failure)):
                fault = next(each for each in odds.example.faults if (each.rule, each.topic) == failure)
                finding = odds.introduce(self._blamed(fault.describe(), failure))
                yield replace(finding, severity=_SEVERITIES.get(rule, finding.severity))

    def lost_game(self, level: Judged) -> Finding:
        """Says why a level that has a way to its exit still cannot be won."""
        fault = next(each for each in level.faults if each.rule is UNPLAYABLE)
        return self._blamed(fault.describe(), UNPLAYABLE)

    def _blamed(self, finding: Finding, failure: Hashable) -> Finding:
        return replace(finding, related=(*finding.related, *self.blame(failure)))
