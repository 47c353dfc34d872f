"""The interface of whatever makes levels from dice. Sampling, odds and blame work for any."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from levelsmith.generators.level import Level
from levelsmith.play.effort import Effort
from levelsmith.text.source import Span

OwnLevel = TypeVar("OwnLevel", bound=Level)


class Outcome(NamedTuple, Generic[OwnLevel]):
    level: OwnLevel
    chance: float
    seed: int | None
    """The first seed that gives it, if one is known."""
    when: str = ""
    """Words for an outcome that has no seed, such as "when every chance tile appears"."""


class Generator(ABC, Generic[OwnLevel]):
    has_dice = True
    heading: Span
    """Where a finding about all of its levels stands."""

    @abstractmethod
    def levels(self, seeds: range, effort: Effort) -> Iterator[OwnLevel]:
        """Yield the seeds' levels in order. A level depends on its seed alone, and not on the effort."""

    @property
    def outcome_count(self) -> int | None:
        """How many `outcomes` there are, if they are few enough to list."""
        return None

    def outcomes(self, effort: Effort, seeds: int) -> Iterator[Outcome[OwnLevel]]:
        """Yield every level that the dice can make: those of the first `seeds` in order, then the rest."""
        return iter(())

    def worst_cases(self, effort: Effort) -> Iterator[Outcome[OwnLevel]]:
        """Yield the levels that are likeliest to fail, however seldom the dice make them."""
        return iter(())
