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
    FIGURE = auto()
    """The tile's own `figure`, under the route."""
    MARKER = auto()
    """The tile's own `figure`, above the route."""


@dataclass(frozen=True)
class Stroke:
    """Part of a figure, in a square of 32. With a fill it is closed; without, it is a line."""

    points: tuple[tuple[float, float], ...]
    fill: str | None = None
    outline: str | None = None
    width: float = 2


@dataclass(frozen=True, eq=False)
class Tile:
    """Compared by identity: renderers look one up for every cell."""

    spelling: str
    """As the format writes it."""
    name: str
    color: str
    """`#rrggbb`."""
    traits: Trait = Trait.OPEN
    icon: Icon = Icon.NONE
    glyph: str = ""
    """What stands for it in a terminal, with or without colour: at most the scene's `cell_width`."""
    label: str = ""
    """Written on its icon."""
    figure: tuple[Stroke, ...] = ()
    backdrop: str | None = None
    """In a terminal, the colour behind the glyph of a tile with a figure. By default, the scene's paper."""
