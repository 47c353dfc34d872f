"""The solver finds the fewest moves that win a game from some state."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.lint.context import CancelToken
from levelsmith.play.game import Game, State
from levelsmith.play.movement import Move


@dataclass(frozen=True)
class Solution:
    winnable: bool | None
    """This is None if the search met its limit before it knew."""
    moves: Sequence[Move] = ()


def solve(game: Game, start: State, limit: int, cancel: CancelToken | None = None) -> Solution:
    """Searches breadth first over `Game.step`, and expands at most `limit` states."""
    came: dict[State, tuple[State, Move] | None] = {start: None}
    queue = [start]
    for expanded, state in enumerate(queue):
        if state.won:
            moves = []
            while last := came[state]:
                state, move = last
                moves.append(move)
            return Solution(True, moves[::-1])
        if expanded == limit:
            return Solution(None)
        if cancel:
            cancel.check()
        for move, step in game.moves(state):
            if step.state not in came:
                came[step.state] = state, move
                queue.append(step.state)
    return Solution(False)
