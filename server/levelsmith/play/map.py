"""A map as play sees it: a board, and the places on it that matter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from levelsmith.play.mechanics import NO_MECHANICS, Mechanics
from levelsmith.tilemap.board import Board


class Part(NamedTuple):
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Map:
    board: Board
    starts: Sequence[int] = ()
    goals: Sequence[int] | None = None
    """Entering one of these places wins. Without goals or `targets`, collecting every item does."""
    items: Sequence[int] = ()
    mechanics: Mechanics = NO_MECHANICS
    needs_items: bool = False
    """Whether the goals count only once every item has been picked up."""
    targets: Sequence[int] | None = None
    """The places that must each hold a box."""
    parts: Sequence[Part] = ()
    """Where the maps of a world lie on the board. A walker has no ground outside them."""

    @property
    def collects(self) -> bool:
        """Whether every item must be picked up in one play."""
        return self.needs_items or (self.goals is None and self.targets is None)

    @property
    def has_goal(self) -> bool:
        """Whether there is anything to win. An exit that is missing is a goal which no play meets."""
        return self.goals is not None or bool(self.items if self.targets is None else self.targets)

    @property
    def pickups(self) -> int:
        """The number of items, gifts and doors."""
        return len({*self.items, *self.mechanics.gifts}) + len(self.mechanics.doors)

    def without_goal(self) -> Self:
        """Return a copy that cannot be won, for exploring past the exit."""
        return replace(self, goals=(), needs_items=self.collects, targets=None)

    def without_extras(self) -> Self:
        """Return the map without the pickups that neither its goal nor a lock asks for."""
        items, mechanics = self.items if self.collects else (), self.mechanics
        if len(items) == len(self.items) and len(mechanics.keys) == len(mechanics.gifts):
            return self
        return replace(self, items=items, mechanics=replace(mechanics, gifts=mechanics.keys))

    def for_travel(self) -> Self:
        """Return only what decides where the player can get: no goal, and no pickups but keys."""
        return replace(self, goals=(), needs_items=False, targets=None).without_extras()
