"""The keys of a `[formats.NAME]` that say what its game is, however its files are written."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from math import ceil
from typing import Any, ClassVar

from levelsmith.errors import SettingError
from levelsmith.kit.game.art import ArtTable
from levelsmith.kit.game.goals import Goal, GoalOptions, refuse_links
from levelsmith.kit.game.jumping import JumpOptions
from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.kit.game.tile_keys import KeyRange, keys_by_spelling, range_of
from levelsmith.kit.game.world_options import WorldOptions
from levelsmith.kit.own import OwnTable
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.play.games import rules_of
from levelsmith.play.judge import Requirement
from levelsmith.play.map import Map
from levelsmith.play.movement import Model, Movement
from levelsmith.play.rules import Rules
from levelsmith.text import toml
from levelsmith.tilemap.board import Board
from levelsmith.tilemap.kinds import TileSetting, refuse_sprites
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet

_LARGEST = 10**MAX_DIGITS - 1
_NOTHING = TileSetting("empty")
"""A cell of a map of layers is this where nothing on it counts."""


class MovementKind(Enum):
    PLATFORMER = Model.PLATFORMER.value
    WALK = Model.WALK.value
    NONE = "none"


@dataclass(frozen=True)
class GameOptions(Notation, JumpOptions, GoalOptions, OwnTable):
    size: tuple[int, int] | None = None
    """Every level has this width and height. Without it, the rows of a level must only be equally long."""
    movement: MovementKind = MovementKind.NONE
    """"platformer" for a game seen from the side, or "walk" for one seen from above. With "none", no level
    is judged.
    """
    diagonals: bool = False
    """A player who walks goes in eight directions, even between two corners."""
    pits: bool | None = None
    """In a platformer, falling off the bottom kills, unless this is false. With true, the player can also
    jump above the top row.
    """
    rules: str | None = None
    """A PuzzleScript file whose rules play the levels, in place of `movement`. Its path starts at this
    file's folder.
    """
    tiles: Mapping[str, TileSetting] = field(default_factory=dict)
    """What each tile is. A key is a tile as your files write it, or a range such as "0..8". For a map
    editor, it is a class, a name, an id or "layer:NAME".
    """
    other_tiles: TileSetting | None = None
    """The entry for every tile that `tiles` does not list."""
    world: WorldOptions | None = None
    """Joins the format's levels into one game, which is checked as a whole. The table may be empty."""
    art: ArtTable | None = None
    """Pictures show the level in this image, which is cut into squares of this size."""

    is_built_in: ClassVar[bool] = False
    """A built-in format has this table, so no message may send the user to `levelsmith.toml`."""
    needs_start: ClassVar[bool] = True
    """A level without a start is a mistake."""
    allows_spares: ClassVar[bool] = True
    """A level may have several starts, and more boxes than targets."""

    def __post_init__(self) -> None:
        if not all(1 <= number <= _LARGEST for number in self.size or ()):
            raise SettingError("size", f"must each be from 1 to {_LARGEST:,}")
        self.check_jumps(self.entries, self.player)
        if self.cells is not Cells.TILED:
            self.check_givers(self.entries.values())
        if self.diagonals and self.movement is not MovementKind.WALK:
            raise SettingError("diagonals", 'needs movement = "walk"')
        self._check_rules()
        self._check_world()
        if self.art is None:
            refuse_sprites(self.tiles, "needs an image to be cut out of; give the format art")
        self.check_mechanics(self.entries, self.player)

    def _check_world(self) -> None:
        if self.world is None:
            refuse_links(self.entries, "needs a world table, as in [formats.NAME.world]")
        elif self.goal is Goal.RIGHT_EDGE:
            raise SettingError("goal", 'is "right-edge", and a world has none; put an exit there')
        elif Requirement.ENCLOSED in self.require:
            raise SettingError("require", 'has "enclosed", which is for single levels, and not for a world')

    def _check_rules(self) -> None:
        """Refuse the keys that would have no effect with `rules`."""
        if self.rules is None:
            return
        if self.is_layered:
            raise SettingError("rules", "cannot be used with a map editor's layers")
        clashes = {"movement": self.player, "goal": self.goal is not Goal.EXIT, "require": self.require}
        clashes["world"] = self.world is not None
        for key, each in self.entries.items():
            at = ("other-tiles",) if key is None else ("tiles", key)
            clashes[toml.key(*at)] = each.kind is not None or bool(each.mechanism)
        if clash := next((key for key, is_set in clashes.items() if is_set), None):
            raise SettingError(clash, "says how the game is played, and with rules only that file does")

    @cached_property
    def has_allowances(self) -> bool:
        return any(setting.min or setting.max is not None for setting in self.entries.values())

    @cached_property
    def entries(self) -> Mapping[str | None, TileSetting]:
        """The setting behind each `Tile.key`. That of `other-tiles` is None."""
        listed: dict[str | None, TileSetting] = dict(self.tiles.items())
        if self.is_layered:
            listed = {"": _NOTHING, **listed}
        return listed if self.other_tiles is None else listed | {None: self.other_tiles}

    def keys_of(self, used: Collection[str]) -> Mapping[str, str | None]:
        """Return the key in `entries` of each spelling that the table lists, and of each that is used."""
        if self.is_layered:
            return {key: key for key in self.entries if key is not None}
        keys: dict[str, str | None] = dict(keys_by_spelling(self.tiles, used).items())
        return keys | {each: None for each in sorted(used) if each not in keys} if self.other_tiles else keys

    @cached_property
    def player(self) -> Movement | None:
        if self.movement is MovementKind.NONE:
            return None
        return replace(self.movement_of(Model(self.movement.value)), diagonals=self.diagonals)

    @property
    def is_played(self) -> bool:
        return self.movement is not MovementKind.NONE

    def takes_rules_from(self, file_name: str) -> bool:
        return self.rules is not None and self.rules.replace("\\", "/").rpartition("/")[2] == file_name

    def lists(self, spelling: str) -> bool:
        """Say whether `tiles` has a spelling, as a key or in a range."""
        return spelling in self.tiles or any(each.holds(spelling) for each in self._ranges)

    @cached_property
    def _ranges(self) -> list[KeyRange]:
        return list(filter(None, map(range_of, self.tiles)))

    def own_tiles(self, uses: Counter[str]) -> TileSet | None:
        """Return the tiles of a level, if the game draws them itself."""
        return None

    def rules_for(self, map: Map, tile_at: Callable[[int], Tile]) -> Rules[Any] | None:
        """Return the rules by which a map is played. A game with a mechanic of its own overrides this."""
        return rules_of(map, self.player) if self.player else None

    def with_edges(self, board: Board) -> Board:
        """Return a map's board with what lies above and below it. A player who walks cannot fall."""
        if self.player is None or not self.player.has_gravity or self.pits is False:
            return board
        springs = (each.spring for each in self.entries.values() if each.spring)
        thrown = ceil(self.physics.rise(max(springs, default=0))) if self.physics else 0
        sky = min(self.player.sky(board.width) + thrown, 2 + MAX_CELLS // board.width) if self.pits else 0
        return board.with_edges(sky, pit=True)
