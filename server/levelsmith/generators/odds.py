"""How often something goes wrong, and the one way to say so."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Severity
from levelsmith.text.phrases import count, percentage

Example = TypeVar("Example")


@dataclass(frozen=True)
class Odds(Generic[Example]):
    share: float
    seeds: int | None
    """The number of seeds from which the share is estimated, or None if it is exact."""
    seed: int | None
    """The first seed that shows it."""
    example: Example
    when: str = ""
    """Words for an example that has no seed."""

    @property
    def is_certain(self) -> bool:
        return self.share == 1

    @property
    def where(self) -> str:
        """Words for the example, such as "in seed 3"."""
        return self.when if self.seed is None else f"in seed {self.seed}"

    @property
    def see_seed(self) -> str:
        """The end of a message that does not open with its odds."""
        return "" if self.seed is None else f" (see seed {self.seed})"

    @property
    def basis(self) -> str:
        return "of every outcome of the dice" if self.seeds is None else f"of {count(self.seeds, 'seed')}"

    def extent(self, levels: str = "levels") -> str:
        """Return words for the share, such as "about 12% of levels"."""
        if self.seeds is None:
            return f"all {levels}" if self.is_certain else f"{percentage(self.share)} of {levels}"
        if not self.share:
            return f"too few {levels} for {count(self.seeds, 'seed')} to show it"
        return (
            f"all {count(self.seeds, 'seed')}"
            if self.is_certain
            else f"about {percentage(self.share)} of {levels}"
        )

    def attach(self, finding: Finding) -> Finding:
        """Give a finding its chance and seed. It is an error only if every level has it."""
        severity = (finding.severity or Severity.ERROR) if self.is_certain else Severity.WARNING
        return replace(finding, chance=self.share or None, seed=self.seed, severity=severity)

    def introduce(self, finding: Finding, levels: str = "levels") -> Finding:
        """Attach the odds to the finding of their example, and open its message with them."""
        example = f", as {self.where}" if self.where else ""
        opening = self.where if self.seeds == 1 else f"in {self.extent(levels)}{example}"
        message = f"{opening}, {finding.message}"
        return replace(self.attach(finding), message=message)

    def cannot_be_finished(self, finding: Finding) -> Finding:
        """Turn the finding of one lost level into that of them all."""
        if self.is_certain:
            extent = "no level can" if self.seeds is None else "no level sampled can"
        else:
            extent = f"{self.extent() if self.share else 'a rare level'} cannot"
        note = f"{self.basis}, {percentage(1 - self.share)} can be finished"
        return replace(
            self.attach(finding),
            message=f"{extent} be finished: {self.where}, {finding.message}",
            note=f"{note}, and {finding.note}" if finding.note else note,
        )
