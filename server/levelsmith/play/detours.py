"""The locks and gates that the player can go round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from levelsmith.lint.shared import NEEDLESS_LOCK
from levelsmith.play.effort import STEPS_A_STATE, Effort
from levelsmith.play.faults import Fault
from levelsmith.play.mechanics import touching
from levelsmith.play.reach import Reach
from levelsmith.play.rules import Rules
from levelsmith.play.solver import Solver
from levelsmith.play.tile_rules import TileRules
from levelsmith.tilemap.board import SOLID


def needless_locks(rules: Rules[Any], reach: Reach, effort: Effort) -> Iterator[Fault]:
    """Yield each lock that can stay shut with no other place or the game lost, as far as the limit goes.

    A fault's second place is a gap between two corners by which the player gets round.
    """
    map, mechanics = rules.map, rules.map.mechanics
    ends = {*(map.goals or ()), *(map.targets or ()), *map.items, *mechanics.gifts, *mechanics.switches}
    ends.update(mechanics.plates, mechanics.teleports.values())
    work = 0.0
    for lock in touching(map.board, mechanics.barriers):
        if work > effort.states:
            return
        if not ends.isdisjoint(lock) or not reach.reaches(lock[0]) or reach.depends_on(lock):
            continue
        shut = with_shut(rules, lock)
        left, solver = Reach(shut, effort), Solver(shut, effort)
        beside = [at + step for at in lock for step in (-1, 1, -map.board.stride, map.board.stride)]
        free = filter(map.board.is_free, beside)  # To rule out a wall, a search would have to try everything.
        sides = [place for place in free if place not in lock and reach.reaches(place)]
        if all(left.reaches(side) for side in sides) and _gets_everywhere(reach, left, lock):
            arrivals = [arrival for start in map.starts for arrival in shut.arrivals(start)]
            if not map.has_goal or solver.can_win(arrivals):
                yield Fault(NEEDLESS_LOCK, [lock[0], *_gap(shut, sides, effort)])
        work += left.budget.total + solver.budget.total + len(map.board.cells) / STEPS_A_STATE


def with_shut(rules: Rules[Any], lock: Sequence[int]) -> Rules[Any]:
    cells = bytearray(rules.map.board.cells)
    for place in lock:
        cells[place] = SOLID
    return rules.on(replace(rules.map, board=rules.map.board._replace(cells=cells)))


def _gets_everywhere(before: Reach, after: Reach, lock: Sequence[int]) -> bool:
    reached = before.reached
    return before.is_whole and all(after.reaches(place) for place in reached if place not in lock)


def _gap(rules: Rules[Any], sides: Sequence[int], effort: Effort) -> list[int]:
    """Return where the shortest way to a side of a lock slips between two corners, if one does."""
    if not isinstance(rules, TileRules) or not rules.movement.diagonals:
        return []
    board, travel = rules.map.board, rules.for_travel()
    for side in sides:
        errand = travel.on(replace(travel.map, goals=[side]))
        arrivals = [arrival for start in rules.map.starts for arrival in errand.arrivals(start)]
        solution = Solver(errand, effort).solve(arrivals)
        for here, there in pairwise(solution.play.places if solution else ()):
            (x, y), (to_x, to_y) = board.cell(here), board.cell(there)
            corners = board.place((x, to_y)), board.place((to_x, y))
            if abs(x - to_x) == abs(y - to_y) == 1 and not any(map(board.is_free, corners)):
                return [here]
    return []
