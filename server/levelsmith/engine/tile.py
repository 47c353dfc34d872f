"""A kind of cell."""

from dataclasses import dataclass
from enum import Flag, StrEnum, auto


class Trait(Flag):
    """What a tile does to a player. A tile may have several: a ladder can be a platform too."""

    OPEN = 0
    SOLID = auto()
    PLATFORM = auto()
    LADDER = auto()
    HAZARD = auto()
    START = auto()
    EXIT = auto()
    ITEM = auto()


class Icon(StrEnum):
    """The figure that stands for a tile in a picture."""

    NONE = auto()
    BLOCK = auto()
    FLAT = auto()
    HATCH = auto()
    SHINE = auto()
    DISC = auto()
    RING = auto()
    DIAMOND = auto()
    ARROW = auto()
    FLAG = auto()


@dataclass(frozen=True)
class Tile:
    spelling: str
    """As the format writes it."""
    name: str
    color: str
    """`#rrggbb`."""
    traits: Trait = Trait.OPEN
    icon: Icon = Icon.NONE
    glyph: str = ""
    """Up to three characters that stand for it in a terminal, with or without colour."""
    label: str = ""
    """Written on its icon."""
