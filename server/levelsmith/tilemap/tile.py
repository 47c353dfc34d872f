"""One kind of cell: how it is spelt, and what it does to a player."""

from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any

from levelsmith.text.characters import quote
from levelsmith.text.phrases import percentage
from levelsmith.tilemap.look import Look

_BLANKS = {" ": "space", "\t": "tab", "": "empty"}


class Trait(Flag):
    """What a tile does to a player."""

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
    CRUMBLING = auto()
    TRACK = auto()


PIECES = Trait.ICE | Trait.BOX | Trait.TARGET | Trait.CRUMBLING | Trait.TRACK


class Direction(Enum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def step(self) -> tuple[int, int]:
        return {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[self.value]


Needs = tuple[tuple[str, int], ...]
"""Things, each with how many of it a player must hold."""
Names = tuple[str, ...]


@dataclass(frozen=True)
class Mechanism:
    """What a tile does beyond its traits. The fields are those of `TileSetting`."""

    gives: Needs = ()
    needs: Needs = ()
    uses: str | None = None
    joined: bool = False
    teleport: str | None = None
    one_way: Direction | None = None
    spring: float | None = None
    toggles: Names = ()
    sets: Names = ()
    clears: Names = ()
    holds: Names = ()
    open_when: Names = ()
    shut_when: Names = ()
    opens: Names = ()
    leads_to: str | None = None
    arrives: str | None = None

    def __bool__(self) -> bool:
        is_local = self.gives or self.one_way or self.spring or self.is_lock or self.is_switch
        return bool(is_local or self.leads_to) or self.teleport is not None

    @property
    def is_lock(self) -> bool:
        """Whether the tile is solid at times."""
        return bool(self.needs or self.uses or self.open_when or self.shut_when)

    @property
    def is_switch(self) -> bool:
        return bool(self.toggles or self.sets or self.clears or self.holds or self.opens)

    @property
    def subject(self) -> str | None:
        """The signal or the thing that it is most about. Tiles of one subject share a color."""
        things = [thing for thing, _ in (*self.needs, *self.gives)]
        return self.uses or next(iter((*self.signals, *things, *self.opens)), None)

    @property
    def signals(self) -> Names:
        """The signals that it changes or follows."""
        return (*self.toggles, *self.sets, *self.clears, *self.holds, *self.open_when, *self.shut_when)


@dataclass(frozen=True, eq=False)
class Tile:
    """Compared by identity, because renderers look one up for every cell."""

    spelling: str
    name: str
    traits: Trait = Trait.OPEN
    look: Look = field(default_factory=Look)
    description: str = ""
    """What a hover says, in whole sentences."""
    chance: float = 1
    """The chance that it appears. Otherwise its cell is empty."""
    key: str | None = None
    """Its key in a `tiles` table of `levelsmith.toml`, if it comes from one."""
    mechanism: Mechanism = Mechanism()

    def restyled(self, **changes: Any) -> "Tile":
        """Returns a copy with some fields of its look changed."""
        return replace(self, look=replace(self.look, **changes))

    @cached_property
    def is_piece(self) -> bool:
        """Whether the tile does more than a board can hold."""
        return bool(self.mechanism or self.traits & PIECES)

    @property
    def title(self) -> str:
        """Its name and spelling, for a message."""
        return f"{self.name} ({_BLANKS.get(self.spelling) or quote(self.spelling)})"

    @property
    def summary(self) -> str:
        """Its name, and its chance unless the name gives that, for a legend."""
        says_chance = self.chance == 1 or "%" in self.name
        return self.name if says_chance else f"{self.name}, {percentage(self.chance)}"


def visible(spelling: str) -> str:
    """Returns a spelling in a form that can be seen where it stands alone, as in a list."""
    if spelling in _BLANKS:
        return _BLANKS[spelling]
    return "".join(each if each.isprintable() else f"U+{ord(each):04X}" for each in spelling)
