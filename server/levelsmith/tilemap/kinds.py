"""The kinds of tile that a user can name, and the table of tiles in `levelsmith.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.text import toml
from levelsmith.text.source import LINE_BREAK
from levelsmith.tilemap.tile import Trait


class TileKind(Enum):
    OPEN = "open"
    SOLID = "solid"
    PLATFORM = "platform"
    LADDER = "ladder"
    HAZARD = "hazard"
    START = "start"
    EXIT = "exit"
    ITEM = "item"

    @property
    def traits(self) -> Trait:
        return Trait[self.name]

    @property
    def effect(self) -> str:
        """This sentence says what the kind does to a player under gravity."""
        return _EFFECTS.get(self, "The player passes through it.")


_EFFECTS = {
    TileKind.SOLID: "It blocks the player, who can stand on it.",
    TileKind.PLATFORM: "The player can stand on it, jump up through it and drop down through it.",
    TileKind.LADDER: "The player can hold on to it, climb it and stand on its top.",
    TileKind.HAZARD: "The player can neither enter it nor fall on to it.",
}


@dataclass(frozen=True)
class TileSetting:
    """A setting is one entry of a `tiles` table. What it leaves out is for the format to fill in."""

    name: str | None = None
    """Messages, hovers and legends call the tile by this name."""
    kind: TileKind | None = None
    """The kind says what the tile does to a player. A tile without one is open."""
    color: str | None = None
    """Pictures draw the tile in this color, such as "#5b4636"."""
    chance: float | None = None
    """The tile appears with this chance, from 0 to 1, and is otherwise empty."""
    min: int | None = None
    """A level must have at least this many of the tile."""
    max: int | None = None
    """A level may have at most this many of the tile."""

    def __post_init__(self) -> None:
        if self.color is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", self.color):
            raise SettingError("color", 'must be # and six hex digits, such as "#5b4636"')
        if self.chance is not None and not 0 <= self.chance <= 1:
            raise SettingError("chance", "must be a share from 0 to 1, such as 0.5")
        for key, number in (("min", self.min), ("max", self.max)):
            if number is not None and number < 0:
                raise SettingError(key, "must be 0 or more")
        if self.min is not None and self.max is not None and self.max < self.min:
            raise SettingError("max", f"must be at least min, which is {self.min}")


def check_spellings(tiles: Mapping[str, TileSetting]) -> None:
    """Refuses a key of a `tiles` table that is not one character."""
    for spelling in tiles:
        if len(spelling) != 1 or LINE_BREAK.match(spelling):
            raise SettingError(f"tiles.{toml.key(spelling)}", "a tile is one character, and not a line break")
