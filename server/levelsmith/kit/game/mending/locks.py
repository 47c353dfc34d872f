"""The locks that a mend lets the player skip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelsmith.play.detours import with_shut
from levelsmith.play.effort import Budget
from levelsmith.play.judge import Verdict, judge
from levelsmith.play.mechanics import touching
from levelsmith.play.reach import Reach


def meant_locks(verdict: Verdict, budget: Budget) -> Iterator[Sequence[int]]:
    """Yield the places of each lock that the player could not already go round."""
    board = verdict.map.board
    for lock in touching(board, verdict.map.mechanics.barriers):
        beside = {at + step for at in lock for step in (-1, 1, -board.stride, board.stride)}
        sides = sorted(filter(board.is_free, beside.difference(lock)))
        if len(sides) < 2:
            yield lock
            continue
        shut = with_shut(verdict.rules, lock)
        reach = Reach(shut.on(replace(shut.map, starts=sides[:1])), verdict.effort)
        is_gone_round = all(map(reach.reaches, sides[1:]))
        budget.spend(reach.budget.total)
        if not is_gone_round:
            yield lock


def can_skip(verdict: Verdict, lock: Sequence[int], budget: Budget) -> bool:
    """Say whether the player wins, and gets to all that is wanted, with a lock shut for good."""
    shut = judge(with_shut(verdict.rules, lock), verdict.demands, verdict.effort)
    answer = shut.can_win is not False and not shut.unreached
    budget.spend(shut.work)
    return answer
