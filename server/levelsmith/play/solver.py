"""The solver says whether a game can be won from a state, and how. It picks the search that suits it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf

from levelsmith.lint.context import CancelToken
from levelsmith.play.area_search import AreaSearch
from levelsmith.play.effort import STATES_TO_CHECK, Budget, Effort, PastLimitError
from levelsmith.play.game import Game, State
from levelsmith.play.move_graph import MoveGraph
from levelsmith.play.movement import Move
from levelsmith.play.push_search import PushSearch
from levelsmith.play.replay import Replay, replay
from levelsmith.play.tours import Tour, greedy_tour, shortest_tour
from levelsmith.play.warehouse import is_warehouse
from levelsmith.play.warehouse_search import WarehouseSearch

MOST_PICKUPS = 10_000
"""A search over states tells at most this many items, keys and doors apart."""
MOST_PICKUPS_ORDERED = 12
"""The shortest way to pick things up is always found for this many. Each one more doubles the work."""


@dataclass(frozen=True)
class Solution:
    winnable: bool | None
    """This is None if the search met its limit before it knew."""
    play: Replay | None = None
    """This play wins. Its states are those of the game's `essentials`."""
    is_best: bool = False
    """No play wins in fewer moves or, with boxes, in fewer pushes."""

    @property
    def moves(self) -> Sequence[Move]:
        return self.play.moves if self.play else ()


class Solver:
    """It keeps what it learns of a game, so further questions cost less. It is for one thread at a time."""

    def __init__(self, game: Game, effort: Effort) -> None:
        self.game = game.essentials
        self.budget = Budget(effort)
        self.graph = MoveGraph(self.game, self.budget)
        self.areas = AreaSearch(self.graph)
        self._pushed: dict[tuple[State, ...], Tour | None] = {}

    def winnable(self, *starts: State) -> bool | None:
        """Says whether any of some states can be won. It is quicker than `solve`, which finds the moves."""
        self.budget.renew()
        try:
            with self.budget:
                return self.decide(*starts)
        except PastLimitError:
            return None

    def decide(self, *starts: State) -> bool:
        """Does what `winnable` does on what is left of the budget, and raises `PastLimitError` after it."""
        if any(start.won for start in starts):
            return True
        if self.game.bit_count > MOST_PICKUPS:
            raise PastLimitError
        if self.game.mechanics.boxes:
            return self._push(self._essential(starts)) is not None
        return any(map(self.areas.can_win, self._essential(starts)))

    def solve(self, *starts: State, best: bool = True) -> Solution:
        """Returns a winning play from any of some states: the best one, if that is wanted and in reach."""
        if not (winnable := self.winnable(*starts)):
            return Solution(winnable)
        starts = self._essential(starts)
        if won := next((start for start in starts if start.won), None):
            return self.replayed((won, []), is_best=True)
        if self.game.mechanics.boxes:
            return self.replayed(self._push(starts), is_best=True)
        if best and (tour := self._shortest(starts)):
            return self.replayed(tour, is_best=True)
        self.budget.renew(inf)  # The plan is known, and to follow it takes no search over states.
        start = next(filter(self.areas.can_win, starts))
        with self.budget:
            return self.replayed(greedy_tour(self.graph, start, self.areas.plan(start)), is_best=False)

    def replayed(self, tour: Tour | None, *, is_best: bool) -> Solution:
        """Holds a quick search's answer against `Game.step`."""
        play = replay(self.game, *tour) if tour else None
        if play is None or not play.end.won:
            raise AssertionError("the solution that was found does not win")
        return Solution(True, play, is_best)

    @cached_property
    def _all_bits(self) -> int:
        return (1 << self.game.bit_count) - 1

    def _essential(self, states: Sequence[State]) -> tuple[State, ...]:
        return tuple(state._replace(collected=state.collected & self._all_bits) for state in states)

    def _push(self, starts: tuple[State, ...]) -> Tour | None:
        if starts not in self._pushed:
            self._pushed[starts] = self._box_search.tour(starts)
        return self._pushed[starts]

    @cached_property
    def _box_search(self) -> PushSearch | WarehouseSearch:
        return (WarehouseSearch if is_warehouse(self.game) else PushSearch)(self.game, self.budget)

    def _shortest(self, starts: Sequence[State]) -> Tour | None:
        game, left = self.game, ~starts[0].collected
        if (game.item_bits & left).bit_count() > MOST_PICKUPS_ORDERED:
            return None
        states = self.budget.effort.states
        if (self._all_bits & ~game.door_bits & left).bit_count() > MOST_PICKUPS_ORDERED:
            self.budget.renew(min(states, STATES_TO_CHECK))
        else:
            self.budget.renew(inf if states >= STATES_TO_CHECK and not game.door_bits else states)
        with self.budget, suppress(PastLimitError):
            return shortest_tour(self.graph, starts)
        return None


def solve(game: Game, start: State, limit: int, cancel: CancelToken | None = None) -> Solution:
    """Solves a game from one state, and expands at most `limit` states."""
    return Solver(game, Effort(limit, cancel or CancelToken())).solve(start)
