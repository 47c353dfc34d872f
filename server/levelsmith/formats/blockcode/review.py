"""Grades the drafts of a program with `Learn`."""

from levelsmith.formats.blockcode.level import GeneratedLevel
from levelsmith.generators.blockcode.drafts import Grade, Review
from levelsmith.generators.blockcode.interpreter import ProgramPlan
from levelsmith.kit.blockcode.document import BlockCodeDocument
from levelsmith.play.effort import STATES_TO_SAMPLE, Effort
from levelsmith.play.judge import Verdict
from levelsmith.play.regions import free_places
from levelsmith.tilemap.grid import Cell

_MOST_OUT_OF_REACH = 0.1


def review(document: BlockCodeDocument[GeneratedLevel], seed: int, plan: ProgramPlan) -> Review:
    """Grades a draft. The effort is fixed, so that no option changes a seed's level."""
    if any(fill.flaw for fill in plan.fills.values()):
        return Review(Grade.UNLEARNT)
    draft = GeneratedLevel(document.with_effort(Effort(STATES_TO_SAMPLE)), seed, plan)
    if draft.verdict and draft.is_judged and draft.playable is None:
        return Review(Grade.UNDECIDED)
    if draft.verdict and draft.playable is False:
        return Review(Grade.UNPLAYABLE, _where_it_stops(draft.verdict))
    if plan.failures or any(draft.faults()):
        return Review(Grade.FLAWED)
    return Review(Grade.WALLED_OFF if _is_walled_off(draft) else Grade.SOUND)


def _is_walled_off(draft: GeneratedLevel) -> bool:
    """Says whether a player who walks cannot get to a large part of the floor."""
    verdict, player = draft.verdict, draft.blueprint.options.player
    if verdict is None or not verdict.map.starts or player is None or player.has_gravity:
        return False
    free = free_places(verdict.map.board)
    return len(verdict.reach.beyond(free)) > _MOST_OUT_OF_REACH * len(free)


def _where_it_stops(verdict: Verdict) -> Cell | None:
    """Returns the cell in reach that is nearest to a goal, if the player gets to no goal."""
    board, goals = verdict.map.board, verdict.map.goals
    if not goals or not verdict.map.starts or any(verdict.reach.reaches(goal) is not False for goal in goals):
        return None
    cells = list(map(board.cell, goals))
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*cells, strict=True))

    def distance(cell: Cell) -> tuple[int, Cell]:
        x, y = cell
        return max(left - x, x - right, 0) + max(top - y, y - bottom, 0), cell

    free = free_places(board)
    reached = set(free).difference(verdict.reach.beyond(free))
    return min(map(board.cell, reached), key=distance, default=None)
