"""Whether and how a game can be won from a state, by the first search that accepts its rules."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple

from levelsmith.play.changing_jumps import ChangingSearch
from levelsmith.play.effort import Budget, Effort
from levelsmith.play.faults import Shortfall
from levelsmith.play.quick.crossings import JumpCrossing, WalkCrossing
from levelsmith.play.quick.inventory_search import InventorySearch, ReversibleSearch
from levelsmith.play.quick.push_search import PushSearch
from levelsmith.play.quick.warehouse_search import WarehouseSearch
from levelsmith.play.replay import Replay, replay
from levelsmith.play.rules import Rules, State, Step
from levelsmith.play.search import PlainSearch, Search, Tour
from levelsmith.play.tile_rules import TileRules

SEARCHES: Sequence[type[Search[Any]]] = (
    WalkCrossing,
    JumpCrossing,
    ReversibleSearch,
    InventorySearch,
    WarehouseSearch,
    PushSearch,
    ChangingSearch,
    PlainSearch,
)


def search_for(rules: Rules[State], budget: Budget) -> Search[State]:
    has_diagonals = isinstance(rules, TileRules) and rules.movement.diagonals
    if rules.map.parts or rules.map.mechanics.shutters or has_diagonals:
        from levelsmith.play.zones.search import ZoneSearch  # No other level waits for its import.

        zones: type[Search[Any]] = ZoneSearch
        if zones.accepts(rules):
            return zones(rules, budget)
    if own := rules.own_search(budget):
        return own
    searches = SEARCHES
    if rules.is_real_time:
        from levelsmith.play.physics.search import PhysicsSearch  # It brings NumPy, which is slow to load.

        searches = (PhysicsSearch, PlainSearch)
    return next(search for search in searches if search.accepts(rules))(rules, budget)


class Solution(NamedTuple, Generic[State]):
    play: Replay[State]
    is_best: bool
    """Whether no play wins in fewer moves or, with boxes, in fewer pushes."""


class SoftLock(NamedTuple, Generic[State]):
    play: Replay[State] | None
    """A play after which the game cannot be won, if there is one."""


class Solver(Generic[State]):
    """Each answer is None if the search met its limit first. Each play has been made under the rules."""

    def __init__(
        self, rules: Rules[State], effort: Effort, search: type[Search[State]] | None = None
    ) -> None:
        self.rules = rules
        self.budget = Budget(effort, len(rules.map.board.cells))
        self.search = search(rules, self.budget) if search else search_for(rules, self.budget)

    def can_win(self, arrivals: Iterable[Step[State]]) -> bool | None:
        """Say whether the game can be won after any of some steps."""
        return self.budget.ask(lambda: self.search.can_win(self._states(arrivals)))

    def fewest_moves(self, arrivals: Iterable[Step[State]]) -> int | None:
        return self.budget.ask(lambda: self.search.fewest_moves(self._states(arrivals)))

    def solve(self, arrivals: Sequence[Step[State]], *, best: bool = True) -> Solution[State] | None:
        """Return a win after any of some steps, if one is known."""
        if not self.can_win(arrivals):
            return None
        tour = self.budget.ask(lambda: self.search.solve(self._states(arrivals), best=best))
        if tour is None:
            return None
        play = self._played(tour, arrivals)
        if not play.won:
            raise AssertionError("the solution that was found does not win")
        return Solution(play, tour.is_best)

    def soft_lock(self, arrivals: Sequence[Step[State]]) -> SoftLock[State] | None:
        """Look for a loss after some steps, each of which can be won."""

        def find() -> SoftLock[State]:
            tour = self.search.soft_lock(self._states(arrivals))
            return SoftLock(self._played(tour, arrivals) if tour else None)

        return self.budget.ask(find)

    def dead_end(self, arrival: Step[State]) -> tuple[int, int] | None:
        return self.budget.ask(lambda: self.search.dead_end(self.search.reduced(arrival.state)))

    def shortfall(self, arrivals: Sequence[Step[State]]) -> Shortfall | None:
        return self.budget.ask(lambda: self.search.shortfall(self._states(arrivals)))

    def tight_jump(self, arrivals: Sequence[Step[State]]) -> Sequence[int] | None:
        return self.budget.ask(lambda: self.search.tight_jump(self._states(arrivals)))

    def places_after(self, state: State) -> set[int]:
        """Return the places that the player can still get to, as far as the limit goes."""
        places = {self.rules.view(state).place}

        def explore() -> None:
            for batch in self.search.explore([self.search.reduced(state)]):
                places.update(batch)

        self.budget.ask(explore)
        return places

    def _states(self, arrivals: Iterable[Step[State]]) -> list[State]:
        return [self.search.reduced(arrival.state) for arrival in arrivals]

    def _played(self, tour: Tour[State], arrivals: Sequence[Step[State]]) -> Replay[State]:
        play = replay(self.rules, arrivals[self._states(arrivals).index(tour.start)], tour.moves)
        if play.refused:
            raise AssertionError("a move that was found cannot be made")
        return play
