"""A generator that starts afresh when a level fails asks this. Seeds depend on its answer."""

from levelsmith.formats.game.blueprint import Blueprint
from levelsmith.formats.game.faults import faults_of
from levelsmith.formats.game.goals import Requirement
from levelsmith.formats.game.requirements import edge_places, sealed_areas
from levelsmith.lint.context import CancelToken
from levelsmith.lint.shared import TILE_COUNT, UNPAIRED_TELEPORT, UNREACHABLE_ITEM
from levelsmith.play.effort import STATES_TO_CHECK, Effort
from levelsmith.play.plain_search import PlainSearch

_FIXED_LIMIT = 10_000
"""To change this would change the levels of stored seeds."""
_NO_FAILURES = (TILE_COUNT, UNPAIRED_TELEPORT, UNREACHABLE_ITEM)


def fails(blueprint: Blueprint, cancel: CancelToken | None = None) -> bool:
    """Says whether a plain search with a fixed limit proves that a map fails its goal or a requirement.

    The map has no chance tiles and no boxes. One that is undecided does not fail.
    """
    proof = blueprint.proof(b"", Effort(STATES_TO_CHECK, cancel or CancelToken()))
    if proof is None:
        return False
    # The quick searches are exact, so where they prove a level sound the plain one could not fail it.
    if proof.playable and not any(faults_of(blueprint, proof, lambda rule: rule not in _NO_FAILURES)):
        return False
    game, required = proof.game.essentials, blueprint.options.require
    plays = PlainSearch(game, game.starts, _FIXED_LIMIT, cancel)
    if plays.is_complete:
        won = [start in plays.winnable for start in plays.starts]
        if not any(won) or (Requirement.EVERY_START in required and not all(won)):
            return True
        if Requirement.NO_SOFT_LOCK in required and plays.has_soft_lock:
            return True
    if Requirement.ENCLOSED not in required and Requirement.CONNECTED not in required:
        return False
    walks = PlainSearch(game.aimless, game.starts, _FIXED_LIMIT, cancel)
    if Requirement.ENCLOSED in required and not walks.reached.isdisjoint(edge_places(game.board)):
        return True
    if Requirement.CONNECTED in required and walks.is_complete:
        return any(sealed_areas(game, lambda places: [at for at in places if at not in walks.reached]))
    return False
