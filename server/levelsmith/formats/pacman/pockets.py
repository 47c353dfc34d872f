"""Finds the closed areas of a map that hold something for the player."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.tiles import FOODS, ZONES, Food
from levelsmith.play.walking import CLOSED, UNREACHED

_FOOD = re.compile(f"[{re.escape(''.join(FOODS))}]".encode())


@dataclass(frozen=True, slots=True)
class Pocket:
    first: int
    """This cell holds the area's first item in reading order."""
    cells: Sequence[int]

    def foods(self, maze: Maze) -> Counter[Food]:
        return Counter(FOODS[tile] for cell in self.cells if (tile := chr(maze.cells[cell])) in FOODS)

    def zone_points(self, maze: Maze) -> list[int]:
        """Returns the zone points at the area's edge."""
        zones = ZONES.encode()
        return [cell + step for cell in self.cells for step in maze.steps if maze.cells[cell + step] in zones]


def pockets(maze: Maze) -> Iterator[Pocket]:
    ground, scratch, distances = maze.ground(closed=ZONES), maze.unwalked(), maze.distances
    for match in _FOOD.finditer(maze.cells):
        first = match.start()
        if distances[first] == UNREACHED and ground[first] != CLOSED:
            yield Pocket(first, maze.flood(ground, [first], scratch))


def walled_in_zones(maze: Maze, known: Sequence[Pocket]) -> list[int]:
    """Returns the first point of each zone that has none outside closed areas, the known ones aside."""
    zones = [points for zone in ZONES if (points := maze.find(zone))]
    unreached = [points for points in zones if all(maze.distances[point] == UNREACHED for point in points)]
    if not unreached:
        return []
    distances = maze.unwalked()
    maze.flood(maze.ground(last=""), [*maze.respawns, *(pocket.first for pocket in known)], distances)
    return [points[0] for points in unreached if all(distances[point] == UNREACHED for point in points)]
