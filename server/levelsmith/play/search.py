"""What a search answers about some rules, and the plain search, which answers for any."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, Generic, NamedTuple

from levelsmith.play.effort import Budget
from levelsmith.play.faults import Shortfall
from levelsmith.play.rules import Move, Rules, State

_MOVES_A_STATE = 8


class Tour(NamedTuple, Generic[State]):
    """Some moves, and the state from which they are made."""

    start: State
    moves: Sequence[Move]
    is_best: bool = True
    """Whether no play does the same in fewer moves or, with boxes, in fewer pushes."""


class Search(ABC, Generic[State]):
    """A search keeps what it learns, so further questions cost less. It is for one thread at a time.

    Each question spends from the budget, and raises `PastLimitError` when that runs out.
    """

    def __init__(self, rules: Rules[State], budget: Budget) -> None:
        self.rules = rules
        self.budget = budget

    @classmethod
    @abstractmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        """Say whether the search knows all that happens under some rules."""

    @abstractmethod
    def can_win(self, states: Sequence[State]) -> bool:
        """Say whether any of some states can be won."""

    @abstractmethod
    def solve(self, states: Sequence[State], *, best: bool = True) -> Tour[State]:
        """Return a win from states for which `can_win` is true: the best one, if wanted and in reach."""

    @abstractmethod
    def soft_lock(self, states: Sequence[State]) -> Tour[State] | None:
        """Return the shortest play from some winnable states to one that is lost."""

    @abstractmethod
    def explore(self, states: Sequence[State]) -> Iterator[Iterable[int]]:
        """Yield, a few at a time, all the places that a play from some states passes through."""

    @property
    def obstacle(self) -> str | None:
        """What made it give up, if that was not its limit."""
        return None

    def reduced(self, state: State) -> State:
        """Return a state without what does not bear on winning. Questions take only such states."""
        return state

    def fewest_moves(self, states: Sequence[State]) -> int | None:
        """Return the moves of the best win, where that is quicker to count than to find."""
        return None

    def flood(self) -> Collection[int] | None:
        """Return all that a play from the starts passes through, where that takes no search over states."""
        return None

    def landmarks(self, flood: Collection[int]) -> Collection[int]:
        """Return some places of the `flood`, with one at least of each map of a world that it covers."""
        return flood

    def bound(self) -> Collection[int] | None:
        """Return some places beyond which no play gets, where those are cheap to find."""
        return None

    def is_the_only_way(self, lock: Sequence[int]) -> bool:
        """Say whether some place that a play gets to lies only behind a lock, where that is cheap to find."""
        return False

    def dead_end(self, state: State) -> tuple[int, int] | None:
        """For a lost game of collecting, return a place on a good play, and one that it then cannot reach."""
        return None

    def shortfall(self, states: Sequence[State]) -> Shortfall | None:
        """For a lost game in real time, return the jump that is to blame."""
        return None

    def tight_jump(self, states: Sequence[State]) -> Sequence[int]:
        """For a game in real time that a `WEAKER` player cannot win, return the ends of the jump at fault."""
        return ()

    def tour_through(self, states: Sequence[State]) -> Tour[State]:
        """Return the moves from each of some states to the next."""
        moves = [
            next(step.move for step in self.rules.moves(before) if step.state == after)
            for before, after in pairwise(states)
        ]
        return Tour(states[0], moves)


def breadth_first(
    came_from: dict[State, State | None],
    successors: Callable[[State], Iterable[State]],
    key: Callable[[State], Hashable] | None = None,
) -> Iterator[State]:
    """Yield each state that follows those in `came_from`, and add it there. Of equal keys, one is tried."""
    queue = list(came_from)
    seen = set(map(key, queue)) if key else set()
    for state in queue:
        for after in successors(state):
            if after in came_from or (key and key(after) in seen):
                continue
            if key:
                seen.add(key(after))
            came_from[after] = state
            queue.append(after)
            yield after


def way_to(end: State, came_from: Mapping[State, State | None]) -> list[State]:
    states = [end]
    while (before := came_from[states[-1]]) is not None:
        states.append(before)
    return states[::-1]


class PlainSearch(Search[State]):
    """Tries every move of every state, and knows no short cut."""

    def __init__(self, rules: Rules[State], budget: Budget) -> None:
        super().__init__(rules, budget)
        self._lost: set[State] = set()
        self._tours: dict[tuple[State, ...], Tour[State]] = {}

    @classmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        return True

    def can_win(self, states: Sequence[State]) -> bool:
        if tuple(states) in self._tours:
            return True
        came_from: dict[State, State | None] = dict.fromkeys(states)
        found = chain(states, breadth_first(came_from, self._hopeful))
        for state in filter(self.rules.is_won, found):
            self._tours[tuple(states)] = self.tour_through(way_to(state, came_from))
            return True
        self._lost.update(came_from)
        return False

    def solve(self, states: Sequence[State], *, best: bool = True) -> Tour[State]:
        return self._tours[tuple(states)]

    def soft_lock(self, states: Sequence[State]) -> Tour[State] | None:
        came_from: dict[State, State | None] = dict.fromkeys(states)
        sources: dict[State, list[State]] = {}

        def successors(state: State) -> list[State]:
            following = self._successors(state)
            for after in following:
                sources.setdefault(after, []).append(state)
            return following

        found = [*states, *breadth_first(came_from, successors)]
        winnable: dict[State, State | None] = dict.fromkeys(filter(self.rules.is_won, found))
        for _ in breadth_first(winnable, lambda state: sources.get(state, ())):
            self.budget.spend_steps(1)
        return next(
            (self.tour_through(way_to(state, came_from)) for state in found if state not in winnable), None
        )

    def explore(self, states: Sequence[State]) -> Iterator[Iterable[int]]:
        queue, seen = list(states), set(states)
        for state in queue:
            self.budget.spend()
            for step in self.rules.moves(state):
                yield step.path
                if step.state not in seen:
                    seen.add(step.state)
                    queue.append(step.state)

    def _hopeful(self, state: State) -> list[State]:
        return [] if state in self._lost else self._successors(state)

    def _successors(self, state: State) -> list[State]:
        if self.rules.is_won(state):
            return []
        following = [step.state for step in self.rules.moves(state)]
        self.budget.spend(max(len(following) / _MOVES_A_STATE, 1))
        return following
