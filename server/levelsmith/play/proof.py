"""A proof says whether a game can be won, and what its player cannot get to."""

from collections.abc import Sequence
from functools import cached_property

from levelsmith.play.flood import Crossing, fewest_moves
from levelsmith.play.game import Game
from levelsmith.play.search import Search, explore

_MOST_GOALS_WEIGHED = 4


class Proof:
    """Each answer is worked out when it is first asked for, so that sampling pays for little."""

    def __init__(self, game: Game, exits: Sequence[int] = ()) -> None:
        """The player must be able to get to each of `exits`, as to each item."""
        self.game = game
        self._exits = exits

    @cached_property
    def search(self) -> Search:
        """This search stops at the goal."""
        return explore(self.game.board, self.game.movement, self.game.starts, self.game.goals or ())

    @cached_property
    def moves(self) -> int | None:
        """The goal is this many moves from the nearest start, or None if there is no way."""
        return self.search.moves

    @cached_property
    def everywhere(self) -> Search:
        """This search goes on past the goal."""
        if self.moves is None:
            return self.search
        return explore(self.game.board, self.game.movement, self.game.starts)

    @cached_property
    def wanted(self) -> Sequence[int]:
        """The player must be able to get to these places: the items and the exits, in reading order."""
        stride = self.game.board.stride
        return sorted(sorted({*self.game.items, *self._exits}), key=stride.__rmod__)

    @cached_property
    def unreached(self) -> Sequence[int]:
        """The player cannot get to these of the wanted places. With no start, none of them is at fault."""
        wanted, game = self.wanted, self.game
        is_only_the_goal = len(wanted) == 1 and wanted == game.goals and self.moves is not None
        if not wanted or not game.starts or is_only_the_goal:
            return []
        reached = self.everywhere.reached
        return [place for place in wanted if place not in reached]

    @property
    def playable(self) -> bool:
        if self.game.goals is not None:
            return self.moves is not None
        return bool(self.game.starts) and not self.unreached

    @cached_property
    def nearest_to_goal(self) -> int | None:
        """The player gets no nearer to a goal than this place."""
        cell = self.game.board.cell
        goals = [cell(place) for place in (self.game.goals or ())[:_MOST_GOALS_WEIGHED]]

        def distance(place: int) -> tuple[int, int]:
            x, y = cell(place)
            return min([abs(x - goal_x) + abs(y - goal_y) for goal_x, goal_y in goals]), -y

        return min(self.everywhere.reached, key=distance, default=None) if goals else None


def prove_together(proofs: Sequence[Proof]) -> None:
    """Counts the moves of games that share a size and a movement in one flood, which is far quicker."""
    games = [proof.game for proof in proofs]
    if len(games) > 1 and all(game.goals is not None for game in games):
        crossings = [Crossing(game.board, game.starts, game.goals or ()) for game in games]
        for proof, moves in zip(proofs, fewest_moves(crossings, games[0].movement), strict=True):
            proof.moves = moves
