"""The movement rules written out a move at a time, sharing no code with the product."""

from functools import cache
from itertools import pairwise

SOLID, PLATFORM, LADDER, HAZARD = "#=H^"


class World:
    def __init__(self, rows, jump=(2, 3), walk=False):
        self.tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
        self.jump, self.walk = jump, walk
        self.moves = cache(self.moves)

    def at(self, cell):
        return self.tiles.get(cell, SOLID)

    def free(self, cell):
        return self.at(cell) not in (SOLID, HAZARD)

    def supported(self, cell):
        below = self.at((cell[0], cell[1] + 1))
        return self.free(cell) and (
            self.walk or self.at(cell) == LADDER or below in (SOLID, PLATFORM, LADDER)
        )

    def falls(self, path, shifts, dropped=0):
        """Every way for a path to go on until it is supported."""
        x, y = path[-1]
        if not self.free((x, y)):
            return []
        if self.supported((x, y)):
            return [path]
        ways = self.falls([*path, (x, y + 1)], shifts, dropped + 1)
        if shifts and dropped >= 2:
            ways += self.falls([*path, (x - 1, y)], shifts - 1) + self.falls([*path, (x + 1, y)], shifts - 1)
        return ways

    def takeoffs(self, cell):
        x, y = cell
        if self.walk:
            return [[cell, step] for step in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        if not self.supported(cell):
            return [[cell]]
        paths = [[cell, (x, y + 1)], *([[cell, (x, y - 1)]] if self.at(cell) == LADDER else [])]
        for rise in range(self.jump[0] + 1):
            for run in range(self.jump[1] + 1):
                for side in (-1, 1):
                    path = [(x, y - up) for up in range(rise + 1)]
                    path += [(x + side * n, y - rise) for n in range(1, run + 1)]
                    if rise or all(map(self.supported, path[:-1])):
                        paths.append(path)
        return paths

    def moves(self, cell):
        """Each as the cells that it passes through, from its start."""
        shifts = self.jump[1] if self.jump[0] else 0
        takeoffs = (path for path in self.takeoffs(cell) if all(map(self.free, path)))
        return {tuple(path) for takeoff in takeoffs for path in self.falls(takeoff, shifts) if len(path) > 1}

    def first_fall(self, start):
        return next(iter(self.falls([start], shifts=0)), [start])

    def distances(self, start):
        """The fewest moves that pass through each cell."""
        fall = self.first_fall(start)
        found, layer, stood, moves = dict.fromkeys(fall, 0), {start, fall[-1]}, set(), 0
        while layer:
            stood |= layer
            moves += 1
            paths = [path for cell in layer for path in self.moves(cell)]
            found = {cell: moves for path in paths for cell in path} | found
            layer = {path[-1] for path in paths} - stood
        return found

    def fewest_moves_along(self, route):
        """None unless the route is a chain of legal moves, of which the last may be cut short."""
        route = tuple(route)
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(route))
        fall = tuple(self.first_fall(route[0]))
        layer, moves = {0}, 0
        if route[: len(fall)] == fall[: len(route)]:
            layer.add(min(len(fall), len(route)) - 1)
        while layer and len(route) - 1 not in layer:
            moves += 1
            layer = {
                min(at + len(path), len(route)) - 1
                for at in layer
                for path in self.moves(route[at])
                if route[at : at + len(path)] == path[: len(route) - at]
            }
        return moves if layer else None
