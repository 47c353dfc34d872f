"""Says what the characters of a map mean. `sprites.py` says how they look."""

from enum import Enum

from levelsmith.formats.pacman import sprites
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet


class Food(Enum):
    """What the player eats. Each value is the prefix of the food's options."""

    DOT = "dot"
    SUPERDOT = "superdot"
    FRUIT = "fruit"
    POWERPILL = "powerpill"

    @property
    def noun(self) -> str:
        return "power pill" if self is Food.POWERPILL else self.value


WALL, EMPTY = "#", " "
RESPAWNS, GHOSTS, GHOST_BLOCKS, ZONES = "rR", "gG", "-_", "0123456789"
FOODS = {**dict.fromkeys("*RG_", Food.DOT), "+": Food.SUPERDOT, "F": Food.FRUIT, "P": Food.POWERPILL}

_RESPAWN = "The player starts here."
_GHOST = "A ghost starts here."
_GHOST_BLOCK = "It stops ghosts, and lets the player pass."
_ZONE = "The player leaves for another map on stepping here."


_EMPTY = Tile(EMPTY, "empty", Trait.OPEN, sprites.NOTHING, "A free cell.")
TILES = TileSet(
    [
        Tile(WALL, "wall", Trait.SOLID, sprites.BLOCK, "Nobody passes it."),
        Tile("r", "respawn point", Trait.START, sprites.player(dot=False), _RESPAWN),
        Tile("R", "respawn point with a dot", Trait.START | Trait.ITEM, sprites.player(dot=True), _RESPAWN),
        Tile("g", "ghost", Trait.HAZARD, sprites.ghost(dot=False), _GHOST),
        Tile("G", "ghost with a dot", Trait.HAZARD | Trait.ITEM, sprites.ghost(dot=True), _GHOST),
        Tile("*", "dot", Trait.ITEM, sprites.DOT, "The player eats it."),
        Tile("+", "superdot", Trait.ITEM, sprites.STAR, "A dot with a score of its own."),
        Tile("P", "power pill", Trait.ITEM, sprites.PILL, "The player eats it."),
        Tile("F", "fruit", Trait.ITEM, sprites.CHERRIES, "The player eats it."),
        Tile("-", "ghost block", Trait.OPEN, sprites.gate(dot=False), _GHOST_BLOCK),
        Tile("_", "ghost block with a dot", Trait.ITEM, sprites.gate(dot=True), _GHOST_BLOCK),
        *(Tile(z, f"zone point {z}", Trait.EXIT | Trait.PORTAL, sprites.portal(z), _ZONE) for z in ZONES),
        _EMPTY,
    ],
    _EMPTY,
)
