"""The dice take a route through a grid of rooms. Rooms are numbered in reading order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, StrEnum, auto
from itertools import pairwise
from typing import TypeVar

from levelsmith.generators.dice import pick
from levelsmith.tilemap.grid import Cell

Roll = Callable[[], float]
_Item = TypeVar("_Item")


class Edge(StrEnum):
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTTOM = auto()

    @property
    def opposite(self) -> "Edge":
        return list(Edge)[list(Edge).index(self) ^ 1]

    def cells(self, size: tuple[int, int]) -> list[Cell]:
        """Return the cells along this edge of a room, from its top or left end."""
        width, height = size
        if self in (Edge.LEFT, Edge.RIGHT):
            return [(0 if self is Edge.LEFT else width - 1, y) for y in range(height)]
        return [(x, 0 if self is Edge.TOP else height - 1) for x in range(width)]


class RoomRole(Flag):
    """What the route does in a room. A format picks the set of templates by it."""

    OFF_ROUTE = 0
    ON_ROUTE = auto()
    ENTERED_FROM_ABOVE = auto()
    LEFT_DOWNWARDS = auto()
    ENTRANCE = auto()
    EXIT = auto()


ROLES = [RoomRole(value) for value in range(2 ** len(RoomRole))]
# Arithmetic on flags is too slow for sampling, so `roles` works with their values.
_ON_ROUTE, _FROM_ABOVE, _DOWNWARDS, _ENTRANCE, _EXIT = (role.value for role in RoomRole)
_SIDE_STEPS = (-1, -1, 1, 1, 0)
"""Left, right and down have odds of 2:2:1."""


@dataclass(frozen=True)
class RoomGrid:
    across: int
    down: int
    room_size: tuple[int, int]

    @property
    def size(self) -> tuple[int, int]:
        """The whole map's width and height, in cells."""
        return self.across * self.room_size[0], self.down * self.room_size[1]

    @property
    def cell_count(self) -> int:
        return self.size[0] * self.size[1]

    def corner(self, room: int) -> Cell:
        row, column = divmod(room, self.across)
        return column * self.room_size[0], row * self.room_size[1]

    def locate(self, cell: Cell) -> tuple[int, Cell] | None:
        """Return the room that holds a cell and the cell's position in it, or None outside the map."""
        (column, x), (row, y) = divmod(cell[0], self.room_size[0]), divmod(cell[1], self.room_size[1])
        return (
            (row * self.across + column, (x, y))
            if 0 <= column < self.across and 0 <= row < self.down
            else None
        )

    def bands(self, of_rooms: Sequence[_Item]) -> list[Sequence[_Item]]:
        """Cut a list that has something for each room into the rows of rooms."""
        return [of_rooms[first : first + self.across] for first in range(0, len(of_rooms), self.across)]

    def edge_towards(self, room: int, neighbour: int) -> Edge:
        if abs(neighbour - room) == self.across:
            return Edge.BOTTOM if neighbour > room else Edge.TOP
        return Edge.RIGHT if neighbour > room else Edge.LEFT

    def roll_route(self, roll: Roll) -> list[int]:
        """Return the rooms from top to bottom. It takes one roll for the first room, then one in each."""
        across = self.across
        column = pick(roll(), across)
        route = []
        for row_start in range(0, across * self.down, across):
            heading = 0
            while True:
                route.append(row_start + column)
                step = _SIDE_STEPS[pick(roll(), len(_SIDE_STEPS))]
                # A step back would enter a visited room, and a first step off the grid turns round.
                if step and not heading:
                    heading = step if 0 <= column + step < across else -step
                if not step or not 0 <= column + heading < across:
                    break
                column += heading
        return route

    def roles(self, route: Sequence[int]) -> list[int]:
        """Return each room's place in `ROLES`."""
        roles = [0] * (self.across * self.down)
        roles[route[0]] = _ON_ROUTE | _ENTRANCE
        for room, following in pairwise(route):
            roles[following] = _ON_ROUTE
            if following - room == self.across:
                roles[room] |= _DOWNWARDS
                roles[following] |= _FROM_ABOVE
        roles[route[-1]] |= _EXIT
        return roles
