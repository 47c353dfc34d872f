"""These are the sweeping commands as one would first write them, with lists and a deque.

The tests hold the real ones against these, and the benchmarks take these as their baseline.
"""

from collections import deque
from random import Random

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def cells_of(rows, *tiles):
    return [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in tiles]


def is_inside(rows, x, y):
    return 0 <= y < len(rows) and 0 <= x < len(rows[0])


def put(rows, cells, tile):
    for x, y in cells:
        rows[y][x] = tile


def smooth(rows, first, second, rounds):
    width, height = len(rows[0]), len(rows)
    for _ in range(rounds):
        before = [row.copy() for row in rows]
        for y in range(height):
            for x in range(width):
                if before[y][x] in (first, second):
                    votes = 0
                    for j in (y - 1, y, y + 1):
                        for i in (x - 1, x, x + 1):
                            if not (0 <= i < width and 0 <= j < height) or before[j][i] == first:
                                votes += 1
                    rows[y][x] = first if votes >= 5 else second


def border(rows, tile):
    width, height = len(rows[0]), len(rows)
    put(rows, [(x, y) for x in range(width) for y in (0, height - 1)], tile)
    put(rows, [(x, y) for y in range(height) for x in (0, width - 1)], tile)


def distances(rows, start, passable):
    width, height = len(rows[0]), len(rows)
    found, queue = {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for across, down in STEPS:
            i, j = there = x + across, y + down
            if 0 <= i < width and 0 <= j < height and there not in found and rows[j][i] in passable:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def areas(rows, tile):
    found, seen = [], set()
    for cell in cells_of(rows, tile):
        if cell not in seen:
            found.append(distances(rows, cell, [tile]))
            seen.update(found[-1])
    return found


def keep_largest(rows, source, target):
    found = areas(rows, source)
    largest = max(found, key=len, default=None)
    for area in found:
        if area is not largest:
            put(rows, area, target)


def cave(seed):
    """Makes the cave of `games.CAVE`. It rolls the dice in an order of its own."""
    random = Random(seed)
    rows = [["#" if random.random() < 0.45 else "." for _ in range(40)] for _ in range(24)]
    smooth(rows, "#", ".", 4)
    border(rows, "#")
    keep_largest(rows, ".", "#")
    things = "@>k" + "$" * random.randint(3, 6)
    for cell, tile in zip(random.sample(cells_of(rows, "."), len(things)), things, strict=True):
        put(rows, [cell], tile)
    if random.random() < 0.3:
        x, y = random.choice(cells_of(rows, "$"))
        put(rows, [(x + across, y + down) for across, down in STEPS], "^")
    return rows


def prove(rows):
    """Returns the fewest moves to the stairs, or 0, and the items and stairs that are out of reach."""
    starts = cells_of(rows, "@")
    reached = distances(rows, starts[0], ".@>k$") if starts else {}
    moves = min((reached[cell] for cell in cells_of(rows, ">") if cell in reached), default=0)
    return moves, [cell for cell in cells_of(rows, ">", "k", "$") if starts and cell not in reached]
