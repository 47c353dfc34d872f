"""Finds the ingredients that failing levels have, or lack, more often than chance would explain."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from levelsmith.generators.level import Ingredient

_FALSE_ALARMS = 0.001
"""The most samples, as a share, that blame an ingredient for a failure that none has a part in."""
_LEAST_ODDS_RATIO = 1.5
"""With enough seeds the faintest link is certain, and still not worth a designer's time."""
_MOST_SUSPECTS = 10

Seeds = int
"""A set of seeds as bits, the lowest for the first. Levels with two things in common are one `&`."""


class Contingency(NamedTuple):
    """A two-by-two table of levels: whether they meet a condition, and whether they fail."""

    met_and_failed: int
    met: int
    failed: int
    levels: int

    @property
    def cells(self) -> tuple[int, int, int, int]:
        both = self.met_and_failed
        return both, self.met - both, self.failed - both, self.levels - self.met - self.failed + both

    @property
    def opposite(self) -> "Contingency":
        unmet_and_failed = self.failed - self.met_and_failed
        return Contingency(unmet_and_failed, self.levels - self.met, self.failed, self.levels)

    @property
    def risk(self) -> float:
        """The share of failures among the levels that meet the condition."""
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
    """Whether the levels fail without the ingredient, rather than with it."""
    table: Contingency


@dataclass(frozen=True)
class Evidence:
    """The first seeds of a sample in full, because counts cannot tell which things go together."""

    size: int
    failed: Seeds
    ingredients: Mapping[Ingredient, Seeds]

    def table(self, ingredient: Ingredient, among: Seeds | None = None) -> Contingency:
        levels = (1 << self.size) - 1 if among is None else among
        own = self.ingredients.get(ingredient, 0)
        groups = (own & self.failed, own, self.failed, levels)
        return Contingency(*((each & levels).bit_count() for each in groups))


def suspects(evidence: Evidence, tables: Mapping[Ingredient, Contingency] | None = None) -> list[Suspect]:
    """Returns the likeliest cause first. `tables` holds the counts of a sample longer than the evidence."""
    if tables is None:
        tables = {ingredient: evidence.table(ingredient) for ingredient in evidence.ingredients}
    needed = log(max(len(tables), 1) / _FALSE_ALARMS)
    linked = [
        Suspect(ingredient, lacked, table)
        for ingredient, having in tables.items()
        for lacked, table in ((False, having), (True, having.opposite))
        if table.matters and table.evidence >= needed
    ]
    linked.sort(key=lambda each: (-each.table.evidence, each.lacked, each.ingredient))
    kept: list[Suspect] = []
    for suspect in linked:
        if not any(_is_bystander(suspect, other, evidence, needed) for other in kept):
            kept.append(suspect)
        if len(kept) == _MOST_SUSPECTS:
            break
    return kept


def _is_bystander(suspect: Suspect, likelier: Suspect, evidence: Evidence, needed: float) -> bool:
    """Says whether a suspect's link to failure is gone once a likelier one is allowed for.

    If one of three alternatives is bad, failing levels lack the other two, through no fault of theirs.
    """
    if likelier.lacked and not suspect.lacked:
        return False  # If two of three are bad, the third is the best clue, but those two need mending.
    everything = (1 << evidence.size) - 1
    own, other = (evidence.ingredients.get(each.ingredient, 0) for each in (suspect, likelier))
    if own in (other, everything ^ other):
        return False  # They always go together, or never: no count can tell which is at fault.
    left = sum(evidence.table(suspect.ingredient, among).evidence for among in (other, everything ^ other))
    return left < min(needed, evidence.table(suspect.ingredient).evidence / 2)


def _n_log_n(number: int) -> float:
    return number * log(number) if number else 0
