"""How many walls part two places, for a player whom nothing else could stop."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Mapping

from levelsmith.play.effort import STEPS_A_STATE, Budget
from levelsmith.play.map import Map
from levelsmith.tilemap.board import BLOCKED


def walls_from(
    map: Map, places: Iterable[int], openable: Container[int], most: int, budget: Budget, *, diagonals: bool
) -> Mapping[int, int]:
    """Return the fewest walls to open on a way to each place, its own included, up to a limit.

    Locks stand open, the player can fly and teleports go both ways, so no play needs fewer.
    """
    cells, stride = map.board.cells, map.board.stride
    steps = [-1, 1, -stride, stride]
    if diagonals:
        steps += [-stride - 1, -stride + 1, stride - 1, stride + 1]
    leaps = defaultdict(list)
    for place, end in map.mechanics.teleports.items():
        leaps[place].append(end - place)
        leaps[end].append(place - end)
    passable = {*map.mechanics.barriers, *map.mechanics.crumbling}
    walls = dict.fromkeys(places, 0)
    queue = deque(walls)
    while queue:
        place = queue.popleft()
        so_far = walls[place]
        for step in [*steps, *leaps[place]] if place in leaps else steps:
            there = place + step
            if there in walls:
                continue
            if not cells[there] & BLOCKED or there in passable:
                walls[there] = so_far
                queue.appendleft(there)
            elif so_far < most and there in openable:
                walls[there] = so_far + 1
                queue.append(there)
    budget.spend(len(walls) / STEPS_A_STATE)
    return walls
