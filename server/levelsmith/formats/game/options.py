"""These are the keys of a `[formats.NAME]` that say what its game is, however its files are written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.formats.own import OwnTable
from levelsmith.limits import MAX_DIGITS
from levelsmith.play.movement import Model, Movement
from levelsmith.tilemap.kinds import TileSetting

_LARGEST = 10**MAX_DIGITS - 1


class MovementKind(Enum):
    PLATFORMER = Model.PLATFORMER.value
    WALK = Model.WALK.value
    NONE = "none"


class Goal(Enum):
    EXIT = "exit"
    RIGHT_EDGE = "right-edge"


@dataclass(frozen=True)
class GameOptions(OwnTable):
    size: tuple[int, int] | None = None
    """Every level has this width and height. Without it, the rows of a level must only be equally long."""
    movement: MovementKind = MovementKind.NONE
    """The player jumps and falls, or walks in four directions. With "none", no level is proved."""
    jump: tuple[int, int] = (2, 3)
    """A platformer's jump goes at most this many cells up, and this many sideways."""
    pits: bool = False
    """Falling off the bottom kills a platformer's player, and the sky is open."""
    goal: Goal = Goal.EXIT
    """The player wins by entering an exit, or by getting from the first column to the last."""
    tiles: Mapping[str, TileSetting] = field(default_factory=dict)
    """Each key is how a tile is spelt, and its value says what the tile is."""

    def __post_init__(self) -> None:
        for key, numbers, least in (("size", self.size or (), 1), ("jump", self.jump, 0)):
            if not all(least <= number <= _LARGEST for number in numbers):
                raise SettingError(key, f"must each be from {least} to {_LARGEST:,}")

    @property
    def player(self) -> Movement | None:
        return (
            None if self.movement is MovementKind.NONE else Movement(Model(self.movement.value), *self.jump)
        )

    @property
    def has_pits(self) -> bool:
        """A player who walks is seen from above, and cannot fall."""
        return self.pits and self.movement is MovementKind.PLATFORMER
