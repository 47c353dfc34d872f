"""Tile codes, and the classes that their names give them. The files do not state these, so they are ours."""

import re
from fnmatch import translate
from functools import lru_cache
from typing import NamedTuple

from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Trait

EMPTY = "empty"
DOORS = ("door", "chunk_door")
"""A door is the entrance in an entrance's section, and the exit in an exit's."""

_CLASSES = [
    (kind, kind.traits | also, re.compile("|".join(map(translate, patterns.split()))))
    for kind, also, patterns in (
        (TileKind.START, Trait.OPEN, "entrance entrance_shortcut"),
        (TileKind.EXIT, Trait.OPEN, "exit starting_exit"),
        (TileKind.LADDER, Trait.PLATFORM, "ladder_plat"),
        (TileKind.LADDER, Trait.OPEN, "ladder vine growable_vine *climbing_pole"),
        (TileKind.PLATFORM, Trait.OPEN, "platform *_platform"),
        (TileKind.HAZARD, Trait.OPEN, "*spikes *lava thorn_vine landmine spark_trap"),
        (TileKind.HAZARD, Trait.OPEN, "forcefield timed_forcefield"),
        (TileKind.HAZARD, Trait.SOLID, "arrow_trap laser_trap *spear_trap totem_trap crushtrap* *powder_keg"),
        (TileKind.SOLID, Trait.OPEN, "floor floor_hard *_floor *_floor_* icefloor thinice quicksand altar"),
        (TileKind.SOLID, Trait.OPEN, "*_wall shop_*wall *_block *_ceiling conveyorbelt_*"),
        (TileKind.ITEM, Trait.OPEN, "treasure treasure_*"),
    )
]

COMMON_NAMES = (
    *(EMPTY, "floor", "floor_hard", "minewood_floor", "adjacent_floor", "icefloor", "thinice", "push_block"),
    *("ladder", "ladder_plat", "vine", "platform", "falling_platform", "door", "door2", "entrance", "exit"),
    *("spikes", "upsidedown_spikes", "arrow_trap", "totem_trap", "crushtrap", "powder_keg", "lava", "water"),
    *("treasure", "altar", "chunk_ground", "chunk_air", "chunk_door"),
)


class Code(NamedTuple):
    character: str
    name: str | None = None
    percent: int | None = None
    otherwise: str = EMPTY

    @property
    def outcomes(self) -> tuple[str, ...]:
        if not self.name:
            return ()
        return (self.name,) if self.percent is None else (self.name, self.otherwise)

    @property
    def meaning(self) -> str:
        """The tile as a declaration spells it."""
        if self.percent is None:
            return self.name or "a tile of unknown class"
        return f"{self.name}%{self.percent}%{self.otherwise}".removesuffix(f"%{EMPTY}")


@lru_cache(maxsize=1024)
def classify(name: str, section: str = "") -> tuple[TileKind, Trait]:
    if name in DOORS and section.startswith(("entrance", "exit")):
        name = "exit" if section.startswith("exit") else "entrance"
    found = ((kind, traits) for kind, traits, pattern in _CLASSES if pattern.match(name))
    return next(found, (TileKind.OPEN, Trait.OPEN))


def is_door(name: str) -> bool:
    return name in DOORS or classify(name)[0] in (TileKind.START, TileKind.EXIT)


def is_always_solid(name: str) -> bool:
    return name != "adjacent_floor" and Trait.SOLID in classify(name)[1]
