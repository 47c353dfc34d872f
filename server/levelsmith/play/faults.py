"""What the judge finds wrong with a level, before it is put into words."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import NamedTuple

from levelsmith.lint.rule import Rule

Wants = Callable[[Rule], bool]

WEAKER = 0.05
"""A jump is tight if it cannot be made with this much less speed and height."""


class Doubt(Enum):
    """A question that a search left open. Its value ends the sentence "it is not known whether"."""

    WINNING = "the level can be won"
    STARTS = "the level can be won from every start"
    ITEMS = "the player gets to every item"
    MAPS = "the player gets to every map"
    SOFT_LOCK = "the level has a soft-lock"
    TIGHT_JUMP = "the level has a tight jump"
    EDGE = "the player can get to the edge"
    CELLS = "the player gets to every free cell"


class Shortfall(NamedTuple):
    """A jump that does not get there."""

    takeoff: int
    target: int
    cells: float
    is_too_high: bool
    """Otherwise the target is too far."""
    is_ledge: bool
    """Otherwise the target is to be touched."""
    arc: tuple[tuple[float, float], ...] = ()
    """The way that the player's feet take, from the takeoff to where they come nearest."""

    @property
    def words(self) -> str:
        return f"{max(self.cells, 0.1):.1f} cells too {'high' if self.is_too_high else 'far'}"


class Fault(NamedTuple):
    rule: Rule
    places: Sequence[int] = ()
    """The place at fault, and then any that go with it. There is none if the whole level is."""
    about: Hashable = None
    """What else the fault concerns: a `Doubt`, or a tile."""


def everything(rule: Rule) -> bool:
    return True
