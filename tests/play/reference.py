"""The movement rules written out a move at a time, sharing no code with the engine."""

from itertools import pairwise

SOLID, PLATFORM, LADDER, HAZARD = "#=H^"


class World:
    def __init__(self, rows, jump=(2, 3), walk=False):
        self.tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
        self.jump, self.walk = jump, walk

    def at(self, cell):
        return self.tiles.get(cell, SOLID)

    def free(self, cell):
        return self.at(cell) not in (SOLID, HAZARD)

    def supported(self, cell):
        below = self.at((cell[0], cell[1] + 1))
        return self.free(cell) and (
            self.walk or self.at(cell) == LADDER or below in (SOLID, PLATFORM, LADDER)
        )

    def with_fall(self, path):
        while self.free(path[-1]) and not self.supported(path[-1]):
            path = [*path, (path[-1][0], path[-1][1] + 1)]
        return path if all(map(self.free, path)) else None

    def moves(self, cell):
        """Each as the cells that it passes through, from its start."""
        x, y = cell
        if self.walk:
            paths = [[cell, step] for step in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        else:
            paths = [[cell, (x, y + 1)]] + [
                [(x, y - up) for up in range(rise + 1)]
                + [(x + side * n, y - rise) for n in range(1, run + 1)]
                for rise in range(self.jump[0] + 1)
                for run in range(self.jump[1] + 1)
                for side in (-1, 1)
            ]
            if self.at(cell) == LADDER:
                paths.append([cell, (x, y - 1)])
        return [path for path in map(self.with_fall, paths) if path]

    def distances(self, start):
        """The fewest moves that pass through each cell."""
        fall = self.with_fall([start])
        found, layer, stood, moves = (
            dict.fromkeys(fall or [start], 0),
            {fall[-1]} if fall else set(),
            set(),
            0,
        )
        while layer:
            stood |= layer
            moves += 1
            paths = [path for cell in layer for path in self.moves(cell)]
            found = {cell: moves for path in paths for cell in path} | found
            layer = {path[-1] for path in paths} - stood
        return found

    def fewest_moves_along(self, route):
        """None unless the route is a chain of legal moves, of which the last may be cut short."""
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(route))
        fall = self.with_fall(route[:1]) or route[:1]
        if route[: len(fall)] != fall[: len(route)]:
            return None
        layer, moves = {min(len(fall), len(route)) - 1}, 0
        while layer and len(route) - 1 not in layer:
            moves += 1
            layer = {
                min(at + len(path), len(route)) - 1
                for at in layer
                for path in self.moves(route[at])
                if len(path) > 1 and route[at : at + len(path)] == path[: len(route) - at]
            }
        return moves if layer else None
