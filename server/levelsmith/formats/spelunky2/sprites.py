"""Gives each tile a look, by its name."""

from dataclasses import replace
from functools import lru_cache

from levelsmith.formats.spelunky2.tiles import EMPTY, Code, classify
from levelsmith.formats.spelunky2.vocabulary import CHUNKS
from levelsmith.scene.colors import PAPER, blend
from levelsmith.scene.figures import box
from levelsmith.scene.looks import door, empty_tile, tile_of
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Tile, Trait

_MUTED = "#8b90a0"
_CHUNK = "#2b7a8c"
_LIQUIDS = {"lava": "#f0702a", "water": "#5aa9e6"}
_MATERIALS = {
    "ice": "#8fc1dc",
    "hard": "#57504a",
    "wood": "#b9854a",
    "push": "#8d93a0",
    "conveyor": "#6f7785",
    "sand": "#d6b86a",
    "temple": "#b59a4d",
    "sunken": "#5f8272",
    "guts": "#b0657a",
    "vine": "#4f8f3a",
}


def look(spelling: str, name: str, section: str = "", *, sometimes: bool = False) -> Tile:
    kind, traits = classify(name, section)
    color = next((color for word, color in _MATERIALS.items() if word in name), None)
    if name == EMPTY:
        return empty_tile(spelling, name)
    if kind in (TileKind.START, TileKind.EXIT):
        tile = door("E" if kind is TileKind.START else "X", name, kind)
    elif name in CHUNKS:
        tile = Tile(spelling, name, look=Look(_CHUNK, Icon.HATCH, spelling))
    elif liquid := _LIQUIDS.get(name.rpartition("_")[2]):
        pool = (box(0, 0, 32, 32, liquid),)
        tile = Tile(spelling, name, look=Look(liquid, Icon.FIGURE, "~~", figure=pool))
    elif Trait.SOLID in traits and kind is TileKind.HAZARD:
        tile = tile_of(spelling, name, TileKind.OPEN, "#a8322a")
        tile = tile.restyled(figure=(box(0, 0, 32, 32, "#6b5a4a"), *tile.look.figure))
    elif name == "upsidedown_spikes":
        tile = tile_of(spelling, name, kind)
        hanging = (Stroke(tuple((x, 32 - y) for x, y in each.points), each.fill) for each in tile.look.figure)
        tile = tile.restyled(glyph="vv", figure=tuple(hanging))
    else:
        color = color and blend(color, PAPER, 0.3 if sometimes else 0)
        tile = tile_of(spelling, name, kind, color if traits else None, rare=sometimes)
    return replace(tile, spelling=spelling, traits=traits)


@lru_cache(maxsize=2048)
def look_of(character: str, code: Code | None, section: str = "") -> Tile:
    """A chance tile looks like its first outcome."""
    if code is None or code.name is None:
        return tile_of(character, "unknown class" if code else "not declared", TileKind.OPEN, _MUTED)
    return replace(look(character, code.name, section, sometimes=code.percent is not None), name=code.meaning)


def vacancy(spelling: str) -> Tile:
    return Tile(spelling, "no room", look=Look(_MUTED, Icon.HATCH, "//"))
