"""A `[formats.NAME]` whose kind is `grid`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.formats.own import OwnTable
from levelsmith.limits import MAX_DIGITS
from levelsmith.play.movement import Model, Movement
from levelsmith.tilemap.kinds import TileSetting, check_spellings

_LARGEST = 10**MAX_DIGITS - 1


class Gait(Enum):
    PLATFORMER = Model.PLATFORMER.value
    WALK = Model.WALK.value
    NONE = "none"


class Goal(Enum):
    EXIT = "exit"
    RIGHT_EDGE = "right-edge"


@dataclass(frozen=True)
class GridOptions(OwnTable):
    size: tuple[int, int] | None = None
    movement: Gait = Gait.NONE
    jump: tuple[int, int] = (2, 3)
    pits: bool = False
    goal: Goal = Goal.EXIT
    tiles: Mapping[str, TileSetting] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, numbers, least in (("size", self.size or (), 1), ("jump", self.jump, 0)):
            if not all(least <= number <= _LARGEST for number in numbers):
                raise SettingError(key, f"must each be from {least} to {_LARGEST:,}")
        if not self.tiles:
            raise SettingError("tiles", 'is missing; it gives each character, as in "#" = { kind = "solid" }')
        check_spellings(self.tiles)

    @property
    def player(self) -> Movement | None:
        return None if self.movement is Gait.NONE else Movement(Model(self.movement.value), *self.jump)

    @property
    def has_pits(self) -> bool:
        """One who walks is seen from above, and cannot fall."""
        return self.pits and self.movement is Gait.PLATFORMER
