"""Finds the ingredients that failing levels have, or lack, more often than chance would explain."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from levelsmith.engine.level import Ingredient
from levelsmith.project.analysis.batch import Seeds
from levelsmith.project.analysis.tally import Outcome, Tally

_FALSE_ALARMS = 0.001
"""At most this share of analyses blame anything for a failure that no ingredient has a part in."""
_LEAST_ODDS_RATIO = 1.5
"""With enough seeds the faintest link is certain, and still not worth a designer's time."""
_MOST_SUSPECTS = 10


class Table(NamedTuple):
    """Levels counted by whether they meet a condition, and whether they fail."""

    met_and_failed: int
    met: int
    failed: int
    levels: int

    @property
    def cells(self) -> tuple[int, int, int, int]:
        both = self.met_and_failed
        return both, self.met - both, self.failed - both, self.levels - self.met - self.failed + both

    @property
    def opposite(self) -> "Table":
        return Table(self.failed - self.met_and_failed, self.levels - self.met, self.failed, self.levels)

    @property
    def risk(self) -> float:
        """The share that fail of those that meet the condition."""
        return self.met_and_failed / self.met

    @property
    def evidence(self) -> float:
        """The log-likelihood ratio. Chance alone gives more than x less than once in e to the x."""
        margins = (self.met, self.levels - self.met, self.failed, self.levels - self.failed)
        terms = sum(map(_n_log_n, self.cells)) - sum(map(_n_log_n, margins)) + _n_log_n(self.levels)
        return round(terms, 4)  # So that a table and its opposite tie.

    @property
    def matters(self) -> bool:
        both, only_met, only_failed, neither = self.cells
        return both * neither > _LEAST_ODDS_RATIO * only_met * only_failed


@dataclass(frozen=True)
class Suspect:
    ingredient: Ingredient
    lacked: bool
    """Whether the levels fail without it, rather than with it."""
    table: Table
    seed: int
    """The first that shows it."""


def suspects(tally: Tally, outcome: Outcome) -> list[Suspect]:
    """The likeliest cause first."""
    needed = log(max(len(tally.ingredients), 1) / _FALSE_ALARMS)
    linked = [each for each in _linked(tally, outcome) if each.table.evidence >= needed]
    linked.sort(key=lambda each: (-each.table.evidence, each.lacked, each.ingredient))
    kept: list[Suspect] = []
    for suspect in linked:
        if not any(_is_bystander(suspect, other, tally, outcome, needed) for other in kept):
            kept.append(suspect)
        if len(kept) == _MOST_SUSPECTS:
            break
    return kept


def _linked(tally: Tally, outcome: Outcome) -> Iterator[Suspect]:
    for ingredient, having in tally.ingredients.items():
        table = Table(outcome.having[ingredient], having, outcome.levels.count, tally.seeds)
        if table.matters:
            yield Suspect(ingredient, False, table, outcome.first_having[ingredient])
        elif table.opposite.matters:
            seed = outcome.first_lacking.get(ingredient, outcome.levels.seeds[0])
            yield Suspect(ingredient, True, table.opposite, seed)


def _is_bystander(suspect: Suspect, likelier: Suspect, tally: Tally, outcome: Outcome, needed: float) -> bool:
    """Whether its link to failure is gone once the likelier one is allowed for.

    If one of three alternatives is bad, failing levels lack the other two, through no fault of theirs.
    """
    if likelier.lacked and not suspect.lacked:
        return False  # If two of three are bad, the third is the best clue, but those two need mending.
    everything = (1 << tally.sample.size) - 1
    own, other = (tally.sample.ingredients.get(each.ingredient, 0) for each in (suspect, likelier))
    if own in (other, everything ^ other):
        return False  # They always go together, or never: no count can tell which is at fault.

    def evidence_among(levels: Seeds) -> float:
        sets = (own & outcome.sample, own, outcome.sample, everything)
        return Table(*((each & levels).bit_count() for each in sets)).evidence

    left = evidence_among(other) + evidence_among(everything ^ other)
    return left < min(needed, evidence_among(everything) / 2)


def _n_log_n(number: int) -> float:
    return number * log(number) if number else 0
