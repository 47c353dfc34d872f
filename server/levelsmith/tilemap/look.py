"""How a tile is drawn. Nothing here bears on play."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Icon(StrEnum):
    """The shape that stands for a tile in a picture."""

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
    """The look's own `figure`, under the route."""
    MARKER = auto()
    """The look's own `figure`, above the route."""


@dataclass(frozen=True)
class Stroke:
    """A part of a figure, in a square of 32. With a fill it is closed; without, it is a line."""

    points: tuple[tuple[float, float], ...]
    fill: str | None = None
    outline: str | None = None
    width: float = 2


@dataclass(frozen=True)
class Look:
    color: str = "#000000"
    """Written `#rrggbb`."""
    icon: Icon = Icon.NONE
    glyph: str = ""
    """The tile in a terminal, at most as wide as the scene's `cell_width`."""
    label: str = ""
    """The text on the icon."""
    figure: tuple[Stroke, ...] = ()
    backdrop: str | None = None
    """The color behind the glyph of a figure in a terminal, in place of the scene's paper."""

    @property
    def is_blank(self) -> bool:
        return self.icon is Icon.NONE
