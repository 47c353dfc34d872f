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
    """This is false for an editor's quick first pass, which leaves out whatever needs many seeds."""
    seeds: int | None = None
    """The user asked for this number of seeds."""
    min_playable: float = 1.0
    cancel: CancelToken = field(default_factory=CancelToken)
    states: int | None = None
    """The user asked that a search expand at most this many states."""
    progress: Callable[[int], None] | None = None
    """A long search reports to this how many states it has expanded."""
    share_out: Callable[[Sequence[int]], Iterable[Sequence[Violation]]] | None = None
    """This gives `check_level` of each of some levels in turn, and may use other processes."""
