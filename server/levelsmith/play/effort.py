"""The limit of a search. It counts work and never time, so a slow machine gives the same answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import TypeVar

from levelsmith.lint.context import CancelToken, Context

Answer = TypeVar("Answer")

STATES_TO_SOLVE = 200_000
STATES_TO_SAMPLE = 10_000
"""The limit for each of very many levels, as in `analyze`, and for a search that only draws a picture."""
STATES_WHILE_TYPING = 25
STEPS_A_STATE = 25
"""A step is the work of flooding one cell, about a microsecond."""
_STEPS_A_CELL = 4
_STATES_BETWEEN_REPORTS = 2_000


@dataclass(frozen=True)
class Effort:
    """How far a search may go, and who is waiting for it."""

    states: int = STATES_TO_SOLVE
    cancel: CancelToken = field(default_factory=CancelToken)
    progress: Callable[[int], None] | None = None
    """Told now and then how many states a long search has expanded, and 0 when it ends."""
    par: int | None = None
    """The attempts to make for a level's par, which then counts among its metrics."""

    @staticmethod
    def of(context: Context) -> "Effort":
        """Return the effort of a run of checks. An editor's first pass gives up almost at once."""
        states = context.states or STATES_TO_SOLVE
        if not context.sampling:
            states = min(states, STATES_WHILE_TYPING)
        return Effort(states, context.cancel, context.progress)


FULL_EFFORT = Effort()


class PastLimitError(Exception):
    """The search met its limit before it knew the answer."""


class Budget:
    """The work of one question at a time. Another thread's question waits for its turn.

    Work that only grows with the map counts in steps, against the solving limit even where the effort is
    lower. So a small `--states` leaves a level that needs no search over states decided.
    """

    def __init__(self, effort: Effort, cells: int = 0) -> None:
        """A map of many `cells` gets more steps."""
        self.effort = effort
        self._cells = cells
        self.total = 0.0
        """The work of all questions so far, in states."""
        self._has_reported = False
        self._turn = RLock()
        self.renew()

    def ask(self, question: Callable[[], Answer]) -> Answer | None:
        """Return the answer to a question, or None if the limit comes first."""
        with self._turn:
            self.renew()
            return self.go_on(question)

    def go_on(self, question: Callable[[], Answer]) -> Answer | None:
        """Ask on what is left of the count."""
        with self._turn:
            try:
                return question()
            except PastLimitError:
                return None
            finally:
                if self._has_reported and self.effort.progress:
                    self._has_reported = False
                    self.effort.progress(0)

    def renew(self, most: float | None = None) -> None:
        """Start the count afresh, with another limit than the effort's if one is given."""
        self._most = self.effort.states if most is None else most
        self._spent = 0.0
        self._steps_left = (
            max(self.effort.states, STATES_TO_SOLVE) * STEPS_A_STATE + _STEPS_A_CELL * self._cells
        )
        self._next_report = _STATES_BETWEEN_REPORTS

    def spend(self, states: float = 1) -> None:
        self.effort.cancel.check()
        self._spent += states
        self.total += states
        if self._spent > self._most:
            raise PastLimitError
        if self._spent >= self._next_report and self.effort.progress:
            self._next_report += _STATES_BETWEEN_REPORTS
            self._has_reported = True
            self.effort.progress(int(self._spent))

    def spend_steps(self, steps: int) -> None:
        self.effort.cancel.check()
        self._steps_left -= steps
        self.total += steps / STEPS_A_STATE
        if self._steps_left < 0:
            raise PastLimitError
