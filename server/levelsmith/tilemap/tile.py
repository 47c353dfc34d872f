"""A tile is one kind of cell: how it is spelt, what it does to a player, and how it looks."""

from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto
from functools import cached_property

from levelsmith.text.characters import quote
from levelsmith.text.phrases import percentage

_BLANKS = {" ": "space", "\t": "tab", "": "empty"}


class Trait(Flag):
    """A trait is something that a tile does to a player. A tile may have several."""

    OPEN = 0
    SOLID = auto()
    PLATFORM = auto()
    LADDER = auto()
    HAZARD = auto()
    START = auto()
    EXIT = auto()
    ITEM = auto()
    PORTAL = auto()
    """A walker can enter it, but is then taken off the map."""
    # A board holds only the traits above, which fill a byte.
    ICE = auto()
    BOX = auto()
    TARGET = auto()


class Direction(Enum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def step(self) -> tuple[int, int]:
        return {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[self.value]


Needs = tuple[tuple[str, int], ...]
"""Each need is a thing, and how many of it a player must hold."""


@dataclass(frozen=True)
class Mechanism:
    """A mechanism is what a tile does beyond its traits. The fields are those of `TileSetting`."""

    gives: str | None = None
    needs: Needs = ()
    uses: str | None = None
    joined: bool = False
    teleport: str | None = None
    one_way: Direction | None = None

    def __bool__(self) -> bool:
        return bool(self.gives or self.needs or self.uses or self.one_way) or self.teleport is not None


class Icon(StrEnum):
    """An icon is the figure that stands for a tile in a picture."""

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
    """The tile's own `figure` is drawn, under the route."""
    MARKER = auto()
    """The tile's own `figure` is drawn, above the route."""


@dataclass(frozen=True)
class Stroke:
    """A stroke is part of a figure, in a square of 32. With a fill it is closed; without, it is a line."""

    points: tuple[tuple[float, float], ...]
    fill: str | None = None
    outline: str | None = None
    width: float = 2


@dataclass(frozen=True, eq=False)
class Tile:
    """Tiles are compared by identity, because renderers look one up for every cell."""

    spelling: str
    name: str
    color: str
    """The color is written `#rrggbb`."""
    traits: Trait = Trait.OPEN
    icon: Icon = Icon.NONE
    glyph: str = ""
    """The glyph stands for the tile in a terminal. It is at most as wide as the scene's `cell_width`."""
    label: str = ""
    """The label is written on the icon."""
    figure: tuple[Stroke, ...] = ()
    backdrop: str | None = None
    """A terminal draws this color, and not the scene's paper, behind the glyph of a tile with a figure."""
    description: str = ""
    """A hover says this of the tile, in whole sentences."""
    chance: float = 1
    """The tile appears with this chance, and is otherwise empty."""
    key: str | None = None
    """The tile has this key in a `tiles` table of `levelsmith.toml`, if it comes from one."""
    mechanism: Mechanism = Mechanism()

    @cached_property
    def is_piece(self) -> bool:
        """This says whether the tile does more than a board can hold."""
        return bool(self.mechanism or self.traits & (Trait.ICE | Trait.BOX | Trait.TARGET))

    @property
    def title(self) -> str:
        """A message calls the tile by this: its name and its spelling."""
        return f"{self.name} ({_BLANKS.get(self.spelling) or quote(self.spelling)})"

    @property
    def summary(self) -> str:
        """A legend calls the tile by this: its name, and its chance unless the name gives that."""
        says_chance = self.chance == 1 or "%" in self.name
        return self.name if says_chance else f"{self.name}, {percentage(self.chance)}"


def visible(spelling: str) -> str:
    """Returns a spelling in a form that can be seen where it stands alone, as in a list."""
    if spelling in _BLANKS:
        return _BLANKS[spelling]
    return "".join(each if each.isprintable() else f"U+{ord(each):04X}" for each in spelling)
