"""These keys say what a game asks of its stitched levels, and which tiles are added to them."""

from collections.abc import Mapping
from dataclasses import dataclass

from levelsmith.errors import SettingError
from levelsmith.formats.game.goals import Goal, GoalOptions
from levelsmith.formats.game.options import GameOptions, MovementKind
from levelsmith.limits import MAX_CELLS
from levelsmith.play.movement import Movement
from levelsmith.text import toml
from levelsmith.tilemap.kinds import TileKind, TileSetting


@dataclass(frozen=True)
class PlacedTileSetting(TileSetting):
    place: int | tuple[int, int] | None = None
    """This many of the tile, or from the one number to the other, go where the player can come to stand."""

    def __post_init__(self) -> None:
        super().__post_init__()
        least, most = self.placed
        if not 0 <= least <= most <= MAX_CELLS:
            raise SettingError(
                "place",
                f"must be a number from 0 to {MAX_CELLS:,}, or two with the lower first, as in [2, 4]",
            )
        if TileKind.BOX in self.kinds:
            raise SettingError("kind", "is a box, and rooms have no boxes")
        if most and not {TileKind.START, TileKind.EXIT}.isdisjoint(self.kinds):
            raise SettingError("place", "is not for a start or an exit: each level gets one of each anyway")

    @property
    def placed(self) -> tuple[int, int]:
        """A level gets at least the first and at most the second number of the tile."""
        return self.place if isinstance(self.place, tuple) else (self.place or 0, self.place or 0)

    @property
    def is_counted(self) -> bool:
        return super().is_counted or self.place is not None


@dataclass(frozen=True, kw_only=True)
class StitchingGoals(GoalOptions):
    def check_mechanics(self, tiles: Mapping[str | None, TileSetting], player: Movement | None) -> None:
        if self.goal is Goal.TARGETS:
            raise SettingError("goal", 'is "targets", and rooms have no boxes')
        super().check_mechanics(tiles, player)
        for spelling, each in tiles.items():
            if each.teleport is not None and len(each.teleport) != 1:
                raise SettingError(f"tiles.{toml.key(spelling or '')}.teleport", "must be one character")

    def game(self, tiles: Mapping[str, TileSetting], player: Movement) -> GameOptions:
        """Returns the table by which a finished level is judged as any other grid is."""
        return GameOptions(
            movement=MovementKind(player.model.value),
            jump=(player.rise, player.run),
            tiles=tiles,
            goal=self.goal,
            require=self.require,
            headroom=self.headroom,
        )
