"""The keys that say when a level is won, and what more is asked of it. Grids and rooms share them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.play.judge import Requirement
from levelsmith.play.movement import Movement
from levelsmith.text import toml
from levelsmith.tilemap.kinds import TileKind, TileSetting


class Goal(Enum):
    EXIT = "exit"
    RIGHT_EDGE = "right-edge"
    ITEMS = "items"
    ITEMS_THEN_EXIT = "items-then-exit"
    TARGETS = "targets"

    @property
    def words(self) -> str:
        ends = {Goal.RIGHT_EDGE: "the right edge", Goal.ITEMS: "the last item", Goal.TARGETS: "the last push"}
        return ends.get(self, "the exit")


@dataclass(frozen=True, kw_only=True)
class GoalOptions:
    goal: Goal = Goal.EXIT
    """How a level is won: at an "exit", at the "right-edge", with all "items", with "items-then-exit", or
    with a box on all "targets".
    """
    require: tuple[Requirement, ...] = ()
    """More checks. "enclosed": the player cannot get to the edge. "connected": the player can get
    everywhere. "no-soft-lock": no moves make the level impossible to win. "every-start": it can be won from
    each start.
    """

    def check_mechanics(self, tiles: Mapping[str | None, TileSetting], player: Movement | None) -> None:
        """Refuse what the game's movement cannot do. The key None stands for `other-tiles`."""
        if player is None:
            if self.require:
                raise SettingError("require", 'needs a movement: "walk" or "platformer"')
            return
        for key, each in tiles.items():
            at = ("other-tiles",) if key is None else ("tiles", key)
            if not player.has_gravity:
                if TileKind.CRUMBLING in each.kinds or TileKind.TRACK in each.kinds:
                    reason = 'is crumbling or a track, which needs movement = "platformer"'
                    raise SettingError(toml.key(*at, "kind"), reason)
                continue
            if each.one_way:
                raise SettingError(toml.key(*at, "one-way"), 'needs movement = "walk"')
            if TileKind.ICE in each.kinds or TileKind.BOX in each.kinds:
                raise SettingError(toml.key(*at, "kind"), 'is ice or a box, which needs movement = "walk"')
        if player.has_gravity and self.goal is Goal.TARGETS:
            raise SettingError("goal", 'is "targets", which needs movement = "walk"')


def refuse_links(tiles: Mapping[str | None, TileSetting], reason: str) -> None:
    for key, each in tiles.items():
        if each.leads_to:
            at = ("other-tiles",) if key is None else ("tiles", key)
            raise SettingError(toml.key(*at, "leads-to"), reason)
