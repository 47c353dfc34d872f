"""Says what one run of the checks is asked to do."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Rule

DEFAULT_SEEDS = 200


class CancelledError(Exception):
    """The text has changed, and nobody waits for this run any more."""


@dataclass
class CancelToken:
    cancelled: bool = False

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError


@dataclass(frozen=True)
class Context:
    wants: Callable[[Rule], bool] = lambda rule: True
    sampling: bool = True
    """False for an editor's quick first pass, which leaves out whatever needs many seeds."""
    seeds: int | None = None
    """The number of seeds, if the user named one."""
    min_playable: float = 1.0
    cancel: CancelToken = field(default_factory=CancelToken)
    states: int | None = None
    """The most states that a search may expand, if the user named a number."""
    progress: Callable[[int], None] | None = None
    """Told how many states a long search has expanded."""
    share_out: Callable[[Sequence[int]], Iterable[Sequence[Violation]]] | None = None
    """Gives `check_level` of each of some levels in turn, and may use other processes."""
