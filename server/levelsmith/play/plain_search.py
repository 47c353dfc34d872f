"""The plain search tries every move of every state through `Game.step`, and knows no short cut.

The quick searches are tested against it. Seeds depend on what it decides within a limit, so neither its order
nor what it counts may ever change.
"""

from collections.abc import Iterable
from functools import cached_property

from levelsmith.lint.context import CancelToken
from levelsmith.play.game import Game, State


class PlainSearch:
    def __init__(
        self, game: Game, starts: Iterable[int], limit: int, cancel: CancelToken | None = None
    ) -> None:
        starts = list(starts)
        self.starts = [game.start(place) for place in starts]
        self.distances = dict.fromkeys(self.starts, 0)
        """Each state that was found is this many moves from the nearest start."""
        self.reached = {passed for place in starts for passed in game.arrival(place)}
        self.is_complete = False
        self._before: dict[State, list[State]] = {state: [] for state in self.starts}
        queue = list(self.distances)
        for expanded, state in enumerate(queue):
            if expanded == limit:
                return
            if cancel:
                cancel.check()
            for _, (after, path) in game.moves(state):
                if after not in self.distances:
                    self.distances[after], self._before[after] = self.distances[state] + 1, []
                    queue.append(after)
                self._before[after].append(state)
                self.reached.update(path)
        self.is_complete = True

    @cached_property
    def winnable(self) -> set[State]:
        """A win can be reached from these states, and from no others if the search is complete."""
        queue = [state for state in self.distances if state.won]
        found = set(queue)
        for state in queue:
            new = [before for before in dict.fromkeys(self._before[state]) if before not in found]
            found.update(new)
            queue += new
        return found

    @property
    def has_soft_lock(self) -> bool:
        """This says whether a complete search found a move that turns a win into a loss."""
        lost = (state for state in self.distances if state not in self.winnable)
        return self.is_complete and any(not self.winnable.isdisjoint(self._before[state]) for state in lost)
