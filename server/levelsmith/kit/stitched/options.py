"""The keys that say how a game's levels are stitched, what it asks of them, and which tiles are added."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from levelsmith.errors import SettingError
from levelsmith.generators.stitching.builder import Repair
from levelsmith.generators.stitching.room_grid import RoomGrid
from levelsmith.kit.game.goals import Goal, GoalOptions, refuse_links
from levelsmith.kit.game.jumping import JumpOptions
from levelsmith.kit.game.options import GameOptions, MovementKind
from levelsmith.kit.own import OwnTable
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.play.movement import Model, Movement
from levelsmith.text import toml
from levelsmith.tilemap.kinds import TileKind, TileSetting, check_spellings

_LARGEST = 10**MAX_DIGITS - 1
_MOST_TRIES = 1000
"""Every try and restart is spent on every seed of a hopeless file, so they need a bound."""


@dataclass(frozen=True)
class PlacedTileSetting(TileSetting):
    place: int | tuple[int, int] | None = None
    """How many of this tile are put on floor that the player can get to, such as 1 or [2, 4]."""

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


@dataclass(frozen=True)
class StitchingOptions(JumpOptions, GoalOptions):
    grid: tuple[int, int] = (4, 4)
    """A level has this many rooms across and down."""
    size: tuple[int, int] = (10, 8)
    """A room has this many tiles across and down."""
    movement: Model = Model.PLATFORMER
    """"platformer" for a game seen from the side, or "walk" for one seen from above."""
    repair_tiles: int = 3
    """How many solid tiles one repair removes from a level that cannot be finished."""
    repair_tries: int = 10
    """A repair is tried this many times before the level is started afresh."""
    restarts: int = 20
    """A level is started afresh at most this many times."""
    tiles: Mapping[str, PlacedTileSetting] = field(default_factory=dict)
    """Each entry says what a tile is, and overrides the legend in the file's comment."""

    def __post_init__(self) -> None:
        for key, numbers, least, most in (
            ("grid", self.grid, 1, _LARGEST),
            ("size", self.size, 1, _LARGEST),
            ("repair-tiles", (self.repair_tiles,), 0, _MOST_TRIES),
            ("repair-tries", (self.repair_tries,), 0, _MOST_TRIES),
            ("restarts", (self.restarts,), 0, _MOST_TRIES),
        ):
            if not all(least <= number <= most for number in numbers):
                raise SettingError(
                    key, f"must {'each ' if len(numbers) > 1 else ''}be from {least} to {most:,}"
                )
        check_spellings(self.tiles)
        if self.goal is Goal.TARGETS:
            raise SettingError("goal", 'is "targets", and rooms have no boxes')
        self.check_jumps(dict(self.tiles.items()), self.player)
        self.check_givers(self.tiles.values())
        refuse_links(dict(self.tiles.items()), "is for the maps of a world, and rooms make none")
        self.check_mechanics(dict(self.tiles.items()), self.player)
        for spelling, each in self.tiles.items():
            if each.objects is not None:
                raise SettingError(f"tiles.{toml.key(spelling)}.objects", 'is only for kind = "grid"')
            if each.teleport is not None and len(each.teleport) != 1:
                raise SettingError(f"tiles.{toml.key(spelling)}.teleport", "must be one character")

    @property
    def rooms(self) -> RoomGrid:
        return RoomGrid(*self.grid, self.size)

    @property
    def is_too_large(self) -> bool:
        return self.rooms.cell_count > MAX_CELLS

    @property
    def player(self) -> Movement:
        return self.movement_of(self.movement)

    @property
    def repair(self) -> Repair:
        return Repair(self.repair_tiles, self.repair_tries, self.restarts)

    def game(self, tiles: Mapping[str, TileSetting]) -> GameOptions:
        """Return the table by which a finished level is judged as any other grid is."""
        return GameOptions(
            movement=MovementKind(self.movement.value),
            jump=self.jump,
            with_=self.with_,
            physics=self.physics,
            tiles=tiles,
            goal=self.goal,
            require=self.require,
            pits=False,
        )


@dataclass(frozen=True)
class OwnStitchingOptions(StitchingOptions, OwnTable):
    """The keys of a `[formats.NAME]` whose kind is `rooms`."""
