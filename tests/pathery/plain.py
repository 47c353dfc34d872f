"""Pathery's generator and score as one would first write them, with a dict and a deque.

The tests hold the real ones against these, and the benchmarks take these as their baseline.
"""

from collections import deque
from random import Random

from levelsmith.formats.pathery import tiles
from levelsmith.generators.blockcode.keywords import Keyword

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
SOLID = {"r1", "r2", "r3", "z1", "wall"}


def as_dict(rows, walls=()):
    grid = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    return grid | dict.fromkeys(walls, "wall")


def score(grid):
    highest = max((int(tile[1:]) for tile in grid.values() if tile[0] == "c"), default=0)
    checkpoints = [f"c{number}" for number in range(1, highest + 1)]
    runners = [("s1", "x1", checkpoints), ("s2", "x2", checkpoints[::-1])]
    moves = [
        _run(grid, start, SOLID | {door}, [*order, "f1"])
        for start, door, order in runners
        if start in grid.values()
    ]
    return 0 if None in moves else sum(moves)


def _steps(grid, cell, barred):
    for across, down in STEPS:
        landing, cost = (cell[0] + across, cell[1] + down), 1
        while grid.get(landing) == "z5":
            landing, cost = (landing[0] + across, landing[1] + down), cost + 1
        if landing in grid and grid[landing] not in barred:
            yield landing, cost


def _distances(grid, target, barred):
    distance = {cell: 0 for cell, tile in grid.items() if tile == target}
    queue = deque(distance)
    while queue:
        cell = queue.popleft()
        for landing, cost in _steps(grid, cell, barred):
            if landing not in distance or distance[cell] + cost < distance[landing]:
                distance[landing] = distance[cell] + cost
                queue.append(landing)
    return distance


def _nearest(grid, wanted, distance):
    return min(
        (cell for cell, tile in grid.items() if tile == wanted and cell in distance),
        key=distance.get,
        default=None,
    )


def _run(grid, start, barred, targets):
    cell, moves, spent = None, 0, set()
    for target in targets:
        distance = _distances(grid, target, barred)
        cell = cell or _nearest(grid, start, distance)
        while distance.get(cell):
            left = distance[cell]
            cell, cost = next(
                step for step in _steps(grid, cell, barred) if distance[step[0]] == left - step[1]
            )
            moves += cost
            if grid[cell][0] == "t" and grid[cell] not in spent:
                spent.add(grid[cell])
                cell = _nearest(grid, "u" + grid[cell][1:], distance)
        if cell not in distance:
            return None
    return moves


def generate(program, seed):
    """For `ReplacePoint`, `Fill`, `OR` and `Percent`. It rolls the dice in an order of its own."""
    random, base = Random(seed), program.base
    grid = {(cell % base.width, cell // base.width): _spelt(block) for cell, block in enumerate(base.cells)}
    for statement in program.statements:
        command = random.choice(statement.options) if statement.options else None
        if command is None or command.source is None or random.random() * 100 >= (command.percent or 100):
            continue
        source = _spelt(command.source)
        pool = [cell for cell, tile in grid.items() if tile == source]
        if command.verb is Keyword.FILL:
            grid |= dict.fromkeys(pool, _placed(grid, command.targets[0]))
        else:
            for cell, target in zip(
                random.sample(pool, min(len(pool), len(command.targets))), command.targets, strict=False
            ):
                grid[cell] = _placed(grid, target)
    return {cell: "." if tile[0] == "y" else tile for cell, tile in grid.items()}


def _spelt(block):
    return tiles.TILES[block].spelling


def _placed(grid, target):
    if isinstance(target, int):
        return _spelt(target)
    highest = max((int(tile[1:]) for tile in grid.values() if tile[0] == "c"), default=0)
    return f"c{max(highest + (target is Keyword.NEXT_WAYPOINT), 1)}"
