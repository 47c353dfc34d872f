"""A rule is data. Formats bind their own checks to it, so that they can share a name."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    severity: Severity
    blocks: bool = False
    """A rule blocks if its findings mean that the level cannot be read. One finding may say otherwise."""

    def __hash__(self) -> int:
        return hash(self.name)  # A sample looks up a dozen rules for each seed.
