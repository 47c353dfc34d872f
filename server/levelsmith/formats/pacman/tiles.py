"""Says what the characters of a map mean. `sprites.py` says how they look."""

from dataclasses import dataclass
from enum import Enum

from levelsmith.tilemap.tile import Trait


class Food(Enum):
    """The player eats these. Each value is how the food's options begin."""

    DOT = "dot"
    SUPERDOT = "superdot"
    FRUIT = "fruit"
    POWERPILL = "powerpill"

    @property
    def noun(self) -> str:
        return "power pill" if self is Food.POWERPILL else self.value


@dataclass(frozen=True)
class Meaning:
    name: str
    traits: Trait
    explanation: str
    food: Food | None = None


WALL, EMPTY = "#", " "
RESPAWNS, GHOSTS, GHOST_BLOCKS, ZONES = "rR", "gG", "-_", "0123456789"

_RESPAWN = "The player starts here."
_GHOST = "A ghost starts here."
_GHOST_BLOCK = "It stops ghosts, and lets the player pass."
_ZONE = "The player leaves for another map on stepping here."

MEANINGS = {
    WALL: Meaning("wall", Trait.SOLID, "Nobody passes it."),
    "*": Meaning("dot", Trait.ITEM, "The player eats it.", Food.DOT),
    "+": Meaning("superdot", Trait.ITEM, "A dot with a score of its own.", Food.SUPERDOT),
    "F": Meaning("fruit", Trait.ITEM, "The player eats it.", Food.FRUIT),
    "P": Meaning("power pill", Trait.ITEM, "The player eats it.", Food.POWERPILL),
    "r": Meaning("respawn point", Trait.START, _RESPAWN),
    "R": Meaning("respawn point with a dot", Trait.START | Trait.ITEM, _RESPAWN, Food.DOT),
    "g": Meaning("ghost", Trait.HAZARD, _GHOST),
    "G": Meaning("ghost with a dot", Trait.HAZARD | Trait.ITEM, _GHOST, Food.DOT),
    "-": Meaning("ghost block", Trait.OPEN, _GHOST_BLOCK),
    "_": Meaning("ghost block with a dot", Trait.ITEM, _GHOST_BLOCK, Food.DOT),
    **{zone: Meaning(f"zone point {zone}", Trait.EXIT, _ZONE) for zone in ZONES},
    EMPTY: Meaning("empty", Trait.OPEN, "A free cell."),
}
FOODS = {character: meaning.food for character, meaning in MEANINGS.items() if meaning.food}
