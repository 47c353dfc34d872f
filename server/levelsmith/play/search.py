"""A search finds where a player can get, and the fewest moves there. It is a quick form of `Movement`."""

from collections.abc import Collection, Iterable

from levelsmith.play.jump_search import JumpSearch
from levelsmith.play.movement import Movement
from levelsmith.play.walk_search import WalkSearch
from levelsmith.tilemap.board import Board

Search = WalkSearch | JumpSearch
"""Both kinds have `reached`, `goal`, `moves` and `route()`."""


def explore(board: Board, movement: Movement, starts: Iterable[int], goals: Collection[int] = ()) -> Search:
    """Searches from some places until a move passes through a goal, or until there is nowhere new to go."""
    if movement.has_gravity:
        return JumpSearch(board, movement, starts, goals)
    return WalkSearch(board, starts, goals)
