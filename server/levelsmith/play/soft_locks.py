"""A soft-lock is a play after which a game that could be won no longer can."""

from collections.abc import Iterable, Sequence
from functools import partial

from levelsmith.play.effort import PastLimitError
from levelsmith.play.game import Game, State
from levelsmith.play.movement import Move
from levelsmith.play.replay import Replay, replay
from levelsmith.play.solver import Solver

_STATES_A_PUSH = 20
"""With boxes a whole walk counts as one state, so its steps count for less."""


def find_soft_lock(solver: Solver, starts: Sequence[State]) -> Replay | None:
    """Returns the shortest soft-lock from some states that can be won. Past the limit, any that it finds.

    Raises `PastLimitError` if it finds none, and cannot rule one out.
    """
    game = solver.game
    if game.mechanics.is_reversible and not game.movement.has_gravity:
        return None
    # An item that is left lying never helps. So if all is well for a player who picks none up, all is well.
    items = game.item_bits & ~game.bits_of(game.mechanics.gifts)
    try:
        if items and _first_loss(solver, starts, dropped=items) is None:
            return None
        tour = _first_loss(solver, starts)
    except PastLimitError:
        if (tour := _first_loss(solver, starts, overlooked=~solver.graph.choices)) is None:
            raise
    return replay(game, *tour) if tour else None


def _successors(game: Game, state: State) -> Iterable[tuple[Move, State]]:
    return ((move, step.state) for move, step in game.moves(state))


def _first_loss(
    solver: Solver, starts: Sequence[State], *, dropped: int = 0, overlooked: int = 0
) -> tuple[State, list[Move]] | None:
    """Searches breadth first for a state that is lost.

    The `dropped` bits are never collected. Of states that differ in `overlooked` bits, one is tried.
    """
    game, budget = solver.game, solver.budget
    budget.renew()
    is_jumper = game.movement.has_gravity
    successors = solver.graph.successors if is_jumper else partial(_successors, game)
    came: dict[State, tuple[State, Move] | None] = dict.fromkeys(starts)
    queue, seen, visited = list(came), set(came), set[int]()
    cost = 1 / _STATES_A_PUSH if game.mechanics.boxes else 1
    for state in queue:
        budget.spend(cost if state.place in visited else 0)
        visited.add(state.place)
        for move, after in successors(state):
            if after.won:
                continue
            after = after._replace(collected=after.collected & ~dropped | state.collected)
            if (key := after._replace(collected=after.collected & ~overlooked)) in seen:
                continue
            seen.add(key)
            came.setdefault(after, (state, move))
            queue.append(after)
            back = game.step(after, Move(-move.dx, -move.dy))
            if not (back and back.state == state) and not solver.decide(after):
                moves = []
                while before := came[after]:
                    after = before[0]
                    moves.append(before[1])
                return after, moves[::-1]
    return None
