"""A search over states has a limit, and says so when it meets it. It counts work, and never time."""

from collections.abc import Callable
from dataclasses import dataclass, field

from levelsmith.lint.context import CancelToken, Context

STATES_TO_CHECK = 10_000
STATES_TO_SOLVE = 200_000
STATES_WHILE_TYPING = 25
_STATES_BETWEEN_REPORTS = 2_000


@dataclass(frozen=True)
class Effort:
    """The effort says how far a search may go, and who is waiting for it."""

    states: int = STATES_TO_SOLVE
    cancel: CancelToken = field(default_factory=CancelToken)
    progress: Callable[[int], None] | None = None
    """A long search tells this now and then how many states it has expanded, and 0 when it ends."""
    par: int | None = None
    """With this number of attempts to make, a level that has a par counts it among its metrics."""

    @staticmethod
    def of(context: Context) -> "Effort":
        """Returns the effort of a run of checks. An editor's first pass gives up almost at once."""
        states = context.states or STATES_TO_CHECK
        return Effort(
            states if context.sampling else min(states, STATES_WHILE_TYPING), context.cancel, context.progress
        )


FULL_EFFORT = Effort()


class PastLimitError(Exception):
    """The search met its limit before it knew the answer."""


class Budget:
    """The budget counts the states of one question. A search runs inside `with budget:`."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.total = 0.0
        """This counts the states of all questions so far."""
        self._has_reported = False
        self.renew()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        if self._has_reported and self.effort.progress:
            self._has_reported = False
            self.effort.progress(0)

    def renew(self, most: float | None = None) -> None:
        """Starts the count afresh, with another limit than the effort's if one is given."""
        self._most = self.effort.states if most is None else most
        self._spent = 0.0
        self._next_report = _STATES_BETWEEN_REPORTS

    def spend(self, states: float = 1) -> None:
        """Raises if the search must stop. Work that is free still calls this, so that it can be cancelled."""
        self.effort.cancel.check()
        self._spent += states
        self.total += states
        if self._spent > self._most:
            raise PastLimitError
        if self._spent >= self._next_report and self.effort.progress:
            self._next_report, self._has_reported = self._next_report + _STATES_BETWEEN_REPORTS, True
            self.effort.progress(int(self._spent))
