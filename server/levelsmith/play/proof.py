"""A proof says whether a game can be won, and what its player cannot get to. It never guesses."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import FULL_EFFORT, Effort, PastLimitError
from levelsmith.play.flood import Crossing, fewest_moves
from levelsmith.play.game import Game, State
from levelsmith.play.movement import Move
from levelsmith.play.reach import Reach, explore_from
from levelsmith.play.replay import Replay
from levelsmith.play.search import Search, explore
from levelsmith.play.soft_locks import find_soft_lock
from levelsmith.play.solver import Solution, Solver

_MOST_GOALS_WEIGHED = 4


class SoftLock(NamedTuple):
    play: Replay | None
    """After this play the game cannot be won. There is none if no such play was found."""
    is_decided: bool = True


class Proof:
    """Each answer is worked out when it is first asked for, so that sampling pays for little."""

    def __init__(
        self, game: Game, exits: Sequence[int] = (), effort: Effort = FULL_EFFORT, *, seeks_best: bool = True
    ) -> None:
        """Each of `exits` must be reached, as must each item. Without `seeks_best`, any solution does."""
        self.seeks_best = seeks_best
        self.game = game
        self.effort = effort
        self._exits = exits
        self._fates: dict[int, bool | None] = {}
        self.is_crossing = game.goals is not None and not game.needs_items and not game.mechanics
        """This says whether the player has only to get to a goal, so that a flood knows everything."""

    @cached_property
    def search(self) -> Search:
        """This search of a crossing stops at the goal."""
        return explore(self.game.board, self.game.movement, self.game.starts, self.game.goals or ())

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.game, self.effort)

    @cached_property
    def starts(self) -> Sequence[State]:
        """These are the first states of the solver's game."""
        return [self.game.essentials.start(place) for place in self.game.starts]

    # Winning

    @cached_property
    def playable(self) -> bool | None:
        """This is None if the search met its limit before it knew."""
        game = self.game
        if self.is_crossing:
            return self.moves is not None
        if not game.starts:
            return False
        if game.mechanics.boxes or game.targets is not None:
            return self.solver.winnable(*self.starts)
        if not self.reach.is_flood:
            winnable = self.solver.winnable(*self.starts)
            return False if winnable is None and self.misses_something() else winnable
        if self.misses_something():
            return False
        is_reversible = game.mechanics.is_reversible and not game.movement.has_gravity
        if not game.collects or (is_reversible and len(game.starts) == 1):
            return True
        return self.solver.winnable(*self.starts)

    @cached_property
    def moves(self) -> int | None:
        """The best solution has this many moves. This is None if there is none, or it is not known."""
        if self.is_crossing:
            return self.search.moves
        return len(self.solution.moves) if self.seeks_best and self.solution.is_best else None

    @cached_property
    def solution(self) -> Solution:
        """A game may be playable and still have no play here, if it has too many items to tell apart."""
        if not self.playable:
            return Solution(self.playable)
        if self.is_crossing and not self.game.movement.has_gravity:
            route = self.search.route()
            moves = [Move(x - from_x, y - from_y) for (from_x, from_y), (x, y) in pairwise(route)]
            start = self.game.essentials.start(self.game.board.place(route[0]))
            return self.solver.replayed((start, moves), is_best=True)
        solution = self.solver.solve(*self.starts, best=self.seeks_best)
        return solution if solution.winnable else Solution(True)

    def playable_from(self, start: int) -> bool | None:
        if len(self.game.starts) == 1:
            return self.playable
        if start not in self._fates:
            self._fates[start] = self.solver.winnable(self.game.essentials.start(start))
        return self._fates[start]

    @cached_property
    def soft_lock(self) -> SoftLock:
        """A start from which the game cannot be won at all does not count."""
        fates = [self.playable and self.playable_from(place) for place in self.game.starts]
        starts = [start for start, fate in zip(self.starts, fates, strict=True) if fate]
        try:
            with self.solver.budget:
                play = find_soft_lock(self.solver, starts) if starts else None
        except PastLimitError:
            return SoftLock(None, is_decided=False)
        return SoftLock(play, play is not None or None not in fates)

    @cached_property
    def trap(self) -> Sequence[int]:
        """After the soft-lock, the player can still get to these places."""
        if (play := self.soft_lock.play) is None:
            return []
        places = {play.end.place}
        self.solver.budget.renew()
        with self.solver.budget, suppress(PastLimitError):
            for batch in explore_from(self.solver.game, [play.end], self.solver.budget):
                places.update(batch)
        return sorted(places)

    # Getting to places

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.game, self.effort)

    @cached_property
    def wanted(self) -> Sequence[int]:
        """The player must be able to get to these places: the items and the exits, in reading order."""
        stride = self.game.board.stride
        return sorted(sorted({*self.game.items, *self._exits}), key=stride.__rmod__)

    @cached_property
    def unreached(self) -> Sequence[int]:
        """The player is proved not to get to these of the wanted places. With no start, none is at fault."""
        wanted, game = self.wanted, self.game
        if not wanted or not game.starts or (len(wanted) == 1 and wanted == game.goals and self.playable):
            return []
        return self.reach.beyond(wanted)

    @property
    def is_sure_of_unreached(self) -> bool:
        """This says whether the player is proved to get to all the wanted places but the `unreached`."""
        if not self.game.mechanics or not self.wanted or self.reach.is_flood:
            return True
        is_won = self.wanted == self.game.goals and len(self.wanted) == 1 and self.playable
        return is_won or None not in map(self.reach.reaches, self.wanted)

    @cached_property
    def dead_end(self) -> tuple[int, int] | None:
        """In a lost game of collecting, a good play gets to this place, and then not to these items' bits."""
        if self.game.mechanics.boxes or self.solver.winnable(self.starts[0]) is None:
            return None
        self.solver.budget.renew(inf)
        with self.solver.budget:
            return self.solver.areas.dead_end(self.starts[0])

    @cached_property
    def nearest_to_goal(self) -> int | None:
        """The player gets no nearer to a goal than this place."""
        cell = self.game.board.cell
        goals = [cell(place) for place in (self.game.goals or ())[:_MOST_GOALS_WEIGHED]]

        def distance(place: int) -> tuple[int, int]:
            x, y = cell(place)
            return min([abs(x - goal_x) + abs(y - goal_y) for goal_x, goal_y in goals]), -y

        return min(self.reach.reached, key=distance, default=None) if goals else None

    def misses_something(self) -> bool:
        """Says whether an item that is needed, or every goal, is proved to be out of reach."""
        game = self.game
        if game.collects and self.reach.beyond(game.items):
            return True
        return game.goals is not None and len(self.reach.beyond(game.goals)) == len(game.goals)


def prove_together(proofs: Sequence[Proof]) -> None:
    """Counts the moves of crossings that share a size and a movement in one flood, which is far quicker."""
    proofs = [proof for proof in proofs if proof.is_crossing]
    if len(proofs) > 1:
        crossings = [Crossing(each.game.board, each.game.starts, each.game.goals or ()) for each in proofs]
        for proof, moves in zip(proofs, fewest_moves(crossings, proofs[0].game.movement), strict=True):
            proof.moves = moves
