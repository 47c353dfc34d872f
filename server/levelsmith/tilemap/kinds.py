"""The kinds of tile that a user can name, and the table of tiles in `levelsmith.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

from levelsmith.errors import SettingError
from levelsmith.text import toml
from levelsmith.text.phrases import listing
from levelsmith.text.source import LINE_BREAK
from levelsmith.tilemap.tile import Direction, Mechanism, Needs, Trait


class TileKind(Enum):
    OPEN = "open"
    SOLID = "solid"
    PLATFORM = "platform"
    LADDER = "ladder"
    HAZARD = "hazard"
    START = "start"
    EXIT = "exit"
    ITEM = "item"
    ICE = "ice"
    BOX = "box"
    TARGET = "target"
    CRUMBLING = "crumbling"
    TRACK = "track"

    @property
    def traits(self) -> Trait:
        return Trait[self.name] | _ALSO.get(self, Trait.OPEN)

    @property
    def effect(self) -> str:
        """What the kind does to a player under gravity."""
        return _EFFECTS.get(self, "The player passes through it.")


LINK_KEYS = ("leads_to", "arrives")
SWITCH_KEYS = ("toggles", "sets", "clears", "holds", "open_when", "shut_when", "opens")
_ALSO = {TileKind.CRUMBLING: Trait.SOLID, TileKind.TRACK: Trait.PLATFORM}
_BLOCKING = (TileKind.SOLID, TileKind.HAZARD, TileKind.CRUMBLING)
_EFFECTS = {
    TileKind.SOLID: "It blocks the player, who can stand on it.",
    TileKind.PLATFORM: "The player can stand on it, jump up through it and drop down through it.",
    TileKind.LADDER: "The player can hold on to it, climb it and stand on its top.",
    TileKind.HAZARD: "The player can neither enter it nor fall on to it.",
    TileKind.ICE: "The player slides across it.",
    TileKind.BOX: "A step into it pushes it one cell, if there is room.",
    TileKind.TARGET: "A box belongs on it.",
    TileKind.CRUMBLING: "It is solid until the player has stood on it and left.",
    TileKind.TRACK: "A moving platform passes here. The player can stand on it, and ride to the next cell.",
}


@dataclass(frozen=True)
class TileSetting:
    """One entry of a `tiles` table. What it leaves out is for the format to fill in."""

    name: str | None = None
    """Messages, hovers and legends call the tile by this name."""
    kind: TileKind | tuple[TileKind, ...] | None = None
    """What the tile does to the player. It may be a list of kinds. The default is open."""
    objects: tuple[str, ...] | None = field(default=None, kw_only=True)
    """With `rules`, the tile holds these PuzzleScript objects. By default it holds the one of its name."""
    color: str | None = None
    """Pictures draw the tile in this color, such as "#5b4636"."""
    chance: float | None = None
    """The tile appears with this chance, from 0 to 1, and is otherwise empty."""
    min: int | None = None
    """A level must have at least this many of the tile."""
    max: int | None = None
    """A level may have at most this many of the tile."""
    gives: str | Mapping[str, int] | None = field(default=None, hash=False)
    """What the player picks up here, such as "key" or { bomb = 3 }."""
    needs: str | Mapping[str, int] | None = field(default=None, hash=False)
    """The tile is solid unless the player holds this, such as "boots" or { chip = 11 }. Nothing is used up.
    """
    uses: str | None = None
    """The tile is a door that uses up one of these, such as "key", and then stays open."""
    joined: bool = False
    """With `uses`, touching cells of this tile are one door, and open together for one key."""
    teleport: str | None = None
    """Entering the cell puts the player on the one other cell that holds this tile, such as "T"."""
    one_way: Direction | None = None
    """The tile can be entered only by moving in this direction."""
    spring: float | None = None
    """Touching the tile throws the player up at this speed. It goes with a physics table."""
    toggles: str | None = None
    """Entering the cell turns this signal on or off. A signal is a name that gates share, and starts off."""
    sets: str | None = None
    """Entering the cell turns this signal on."""
    clears: str | None = None
    """Entering the cell turns this signal off."""
    holds: str | None = None
    """The signal that is on while the player or a box is on the cell."""
    open_when: str | None = None
    """The tile is solid unless this signal is on."""
    shut_when: str | None = None
    """The tile is solid while this signal is on."""
    opens: str | None = None
    """Entering the cell opens the objects or tiles of this name for good. They are solid until then."""
    leads_to: str | None = None
    """In a world, entering the cell leads to the start of this map. "{level}" reads an object's property."""
    arrives: str | None = None
    """With `leads-to`, the player arrives at the object or tile of this name, or at a cell such as "3,4"."""
    sprite: int | None = None
    """Which square of the format's art shows the tile, counted from 0 along the rows."""

    def __post_init__(self) -> None:
        if self.color is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", self.color):
            raise SettingError("color", 'must be # and six hex digits, such as "#5b4636"')
        if self.chance is not None and not 0 <= self.chance <= 1:
            raise SettingError("chance", "must be a share from 0 to 1, such as 0.5")
        for key, number in (("min", self.min), ("max", self.max), ("sprite", self.sprite)):
            if number is not None and number < 0:
                raise SettingError(key, "must be 0 or more")
        if self.min is not None and self.max is not None and self.max < self.min:
            raise SettingError("max", f"must be at least min, which is {self.min}")
        self._check_mechanism()

    @cached_property
    def kinds(self) -> tuple[TileKind, ...]:
        """The tile's kinds. A lock is solid only while it is shut, so its `solid` is left out."""
        kinds = self.kind if isinstance(self.kind, tuple) else (self.kind or TileKind.OPEN,)
        idle = (TileKind.OPEN, TileKind.SOLID) if self._is_lock else (TileKind.OPEN,)
        return tuple(kind for kind in dict.fromkeys(kinds) if kind not in idle) or (TileKind.OPEN,)

    @property
    def _is_lock(self) -> bool:
        return bool(self.needs or self.uses or self.open_when or self.shut_when)

    @cached_property
    def mechanism(self) -> Mechanism:
        gives, needs = _amounts(self.gives), _amounts(self.needs)
        named: dict[str, Any] = {key: (name,) for key in SWITCH_KEYS if (name := getattr(self, key))}
        named |= {key: getattr(self, key) for key in LINK_KEYS}
        return Mechanism(
            gives, needs, self.uses, self.joined, self.teleport, self.one_way, self.spring, **named
        )

    @property
    def is_counted(self) -> bool:
        return self.chance is not None or self.min is not None or self.max is not None

    @cached_property
    def title(self) -> str:
        """The tile's name, or for want of one, a word for what it does."""
        roles = {
            "door": self.uses or self.leads_to,
            "gate": self.needs or self.open_when or self.shut_when,
            "plate": self.holds,
            "switch": self.mechanism.is_switch,
            "teleport": self.teleport,
            "one-way tile": self.one_way,
            "spring": self.spring,
        }
        gift = next((thing for thing, _ in self.mechanism.gives), None)
        if self.objects is not None and not self.name:
            return listing(self.objects) or "empty"
        role = next((word for word, key in roles.items() if key), gift)
        if (signals := self.mechanism.signals) and "{" not in signals[0]:
            role = f"{signals[0]} {role}"
        return self.name or (role if role and self.kinds == (TileKind.OPEN,) else self.kinds[0].value)

    def _check_mechanism(self) -> None:
        for key, thing in (
            *(("gives", t) for t, _ in self.mechanism.gives),
            ("uses", self.uses),
            *(("needs", t) for t, _ in self.mechanism.needs),
        ):
            if thing is not None and not (thing.strip() and thing.isprintable()):
                raise SettingError(key, 'must name a thing, such as "key"')
        if any(number < 1 for _, number in self.mechanism.needs):
            raise SettingError("needs", "must ask for 1 or more of each thing")
        if any(number < 1 for _, number in self.mechanism.gives):
            raise SettingError("gives", "must give 1 or more of each thing")
        for key in (*SWITCH_KEYS, *LINK_KEYS):
            name = getattr(self, key)
            if name is not None and not (name.strip() and name.isprintable()):
                raise SettingError(key.replace("_", "-"), 'must be a name, such as "red"')
        if self.arrives and not self.leads_to:
            raise SettingError("arrives", "says where a link ends, so it goes with leads-to")
        if self.leads_to and self.teleport is not None:
            raise SettingError("leads-to", "does not go with teleport: a tile leads to one place")
        if self.joined and not self.uses:
            raise SettingError("joined", "joins the cells of a door, so it goes with uses")
        blocking = [kind for kind in self.kinds if kind in _BLOCKING]
        if blocking and (self.mechanism or len(self.kinds) > len(blocking)):
            raise SettingError(
                "kind", f"is {blocking[0].value}, so the player could never enter the tile; leave that out"
            )
        if TileKind.START in self.kinds and (TileKind.BOX in self.kinds or self._is_lock):
            raise SettingError("kind", "is a start, which cannot be a box or a lock too")


def _amounts(things: str | Mapping[str, int] | None) -> Needs:
    return ((things, 1),) if isinstance(things, str) else tuple((things or {}).items())


def refuse_sprites(tiles: Mapping[str, TileSetting], reason: str) -> None:
    for key, setting in tiles.items():
        if setting.sprite is not None:
            raise SettingError(f"tiles.{toml.key(key)}.sprite", reason)


def check_spellings(tiles: Mapping[str, TileSetting]) -> None:
    refuse_sprites(tiles, 'is only for a format whose kind is "grid"')
    for spelling in tiles:
        if len(spelling) != 1 or LINE_BREAK.match(spelling):
            raise SettingError(f"tiles.{toml.key(spelling)}", "a tile is one character, and not a line break")
