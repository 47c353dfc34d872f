"""These keys say when a level is won, and what more is asked of it. Grids and rooms share them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.play.movement import Movement
from levelsmith.text import toml
from levelsmith.tilemap.kinds import TileKind, TileSetting


class Goal(Enum):
    EXIT = "exit"
    RIGHT_EDGE = "right-edge"
    ITEMS = "items"
    ITEMS_THEN_EXIT = "items-then-exit"
    TARGETS = "targets"


class Requirement(Enum):
    NO_SOFT_LOCK = "no-soft-lock"
    ENCLOSED = "enclosed"
    CONNECTED = "connected"
    EVERY_START = "every-start"


@dataclass(frozen=True, kw_only=True)
class GoalOptions:
    goal: Goal = Goal.EXIT
    """The player wins at an exit, at the right edge, with every item, or with a box on every target."""
    require: tuple[Requirement, ...] = ()
    """Each entry adds a check: no soft-lock, no way to the edge, no sealed area, or a win from each start."""
    headroom: bool = False
    """A platformer needs room overhead to cross a gap: a move that does not rise ends where support does."""

    def check_mechanics(self, tiles: Mapping[str | None, TileSetting], player: Movement | None) -> None:
        """Refuses what the game's movement cannot do. The key None stands for `other-tiles`."""
        if player is None:
            if self.require:
                raise SettingError("require", 'needs a movement: "walk" or "platformer"')
            return
        for key, each in tiles.items() if player.has_gravity else ():
            at = ("other-tiles",) if key is None else ("tiles", key)
            if each.one_way:
                raise SettingError(toml.key(*at, "one-way"), 'needs movement = "walk"')
            if TileKind.ICE in each.kinds or TileKind.BOX in each.kinds:
                raise SettingError(toml.key(*at, "kind"), 'is ice or a box, which needs movement = "walk"')
        if self.goal is Goal.TARGETS and player.has_gravity:
            raise SettingError("goal", 'is "targets", which needs movement = "walk"')
