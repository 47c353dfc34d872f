"""The verdict says whether a level is started afresh. Seeds depend on it, so it must never change.

A question is asked only of a game that a plain search would finish within a fixed limit, or that needs no
search over states. Its answer is then a fact about the level, whichever search finds it.
"""

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.faults import faults_of, is_playable
from levelsmith.lint.context import CancelToken
from levelsmith.lint.shared import OPEN_BORDER, SEALED_AREA, SOFT_LOCK, UNDECIDED
from levelsmith.play.effort import Budget, Effort
from levelsmith.play.game import Game
from levelsmith.play.move_graph import MoveGraph, useful_locks
from levelsmith.play.proof import Proof

FIXED_LIMIT = 10_000
_AMPLE = 100 * FIXED_LIMIT
"""However a quick search counts its states, this is enough for a game within the fixed limit."""
_ASKED = (SOFT_LOCK, OPEN_BORDER, SEALED_AREA, UNDECIDED)


def fails(blueprint: Blueprint, proof: Proof) -> bool:
    """Says whether a map without boxes or chance tiles is proved to fail its goal or a requirement.

    The answer does not depend on the effort of the proof, which only saves work that is already done.
    """
    playable = is_playable(blueprint, proof)
    found = {fault.rule for fault in faults_of(blueprint, proof, _ASKED.__contains__)}
    if playable and not found:
        return False
    game, cancel = proof.game.essentials, proof.effort.cancel
    if playable is None or UNDECIDED in found:
        # Only the questions that pass the limit below are put to this proof, so its effort is never used up.
        proof = Proof(proof.game, effort=Effort(_AMPLE, cancel))
    is_small = has_few_states(game, cancel)
    has_no_choices = not game.mechanics.doors and not useful_locks(game)
    if (is_small or has_no_choices) and is_playable(blueprint, proof) is False:
        return True
    rules = [SOFT_LOCK] if is_small else []
    if is_small or has_few_states(game.aimless, cancel):
        if not playable and Proof(proof.game, effort=Effort(_AMPLE, cancel)).misses_something():
            return True
        rules += (OPEN_BORDER, SEALED_AREA)
    return any(faults_of(blueprint, proof, rules.__contains__))


def has_few_states(game: Game, cancel: CancelToken) -> bool:
    """Says whether all plays, if they go on past the goal, come to no more states than the fixed limit.

    A game with nothing to pick up or open counts as such at any size, since a flood answers for it.
    """
    cells = game.board.cells
    if not game.bit_count or len(cells) << game.bit_count <= FIXED_LIMIT:
        return True
    graph = MoveGraph(game.endless, Budget(Effort(_AMPLE, cancel)))
    queue = list({(state.place, state.collected): None for state in map(game.endless.start, game.starts)})
    seen = set(queue)
    for place, collected in queue:
        cancel.check()
        graph.budget.renew()
        for end, bits in graph.links(place, collected):
            if (state := (end, collected | bits)) not in seen:
                seen.add(state)
                queue.append(state)
        if len(seen) > FIXED_LIMIT:
            return False
    return True
