"""Defines the tiles of a generated level, in plain colours. `sprites.py` has those of the picture."""

from dataclasses import replace

from levelsmith.formats.weaver.cells import CellType, Word
from levelsmith.tilemap.tile import Icon, Tile, Trait

BORDER = Tile("#", "border", "#d9b98a", Trait.SOLID, Icon.BLOCK, "#")
TILES = {
    CellType.NOTHING: Tile("", "nothing", "#232a3d", Trait.SOLID),
    CellType.FLOOR: Tile("1", "floor", "#c9a97e", Trait.OPEN, Icon.FLAT, "·"),
    CellType.HOLE: Tile("2", "hole", "#232a3d", Trait.HAZARD, Icon.RING, "O"),
    CellType.START: Tile("s", "start", "#2e9e5b", Trait.START, Icon.ARROW, "S"),
    CellType.EXIT: Tile("lvl", "exit", "#6b4fd8", Trait.EXIT, Icon.DISC, ">"),
    CellType.CHARACTER: Tile("npc", "character", "#a8552b", Trait.ITEM, Icon.DISC, "@"),
    CellType.PLANTS: Tile("p", "plants", "#3f8f3a", Trait.OPEN, Icon.HATCH, "*"),
}


def tile_of(word: Word) -> Tile:
    return replace(TILES[word.type], spelling=word.spelling)
