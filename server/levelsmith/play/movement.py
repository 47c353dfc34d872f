"""How a player moves. `search` and `flood` both follow it, and are tested against each other."""

from dataclasses import dataclass
from enum import Enum


class Model(Enum):
    PLATFORMER = "platformer"
    """From a supported cell: rise, then go sideways; or step down. Then fall until supported."""
    WALK = "walk"
    """Four directions, and no gravity."""


@dataclass(frozen=True)
class Movement:
    model: Model = Model.PLATFORMER
    rise: int = 2
    run: int = 3
    """The most cells that one move goes sideways."""

    @property
    def has_gravity(self) -> bool:
        return self.model is Model.PLATFORMER
