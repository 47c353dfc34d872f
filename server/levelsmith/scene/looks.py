"""How a tile looks when all that is known of it is its kind. Glyphs are for a `cell_width` of 2."""

import re

from levelsmith.scene.colors import INK, WHITE, blend
from levelsmith.scene.figures import arc, box, disc, line
from levelsmith.text.characters import width
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Tile

_COLORS = {
    TileKind.OPEN: "#9c7a12",
    TileKind.SOLID: "#8a6f52",
    TileKind.PLATFORM: "#a8642a",
    TileKind.LADDER: "#b07d1a",
    TileKind.HAZARD: "#c8372d",
    TileKind.START: "#1f8f55",
    TileKind.EXIT: "#7a45c2",
    TileKind.ITEM: "#d9a400",
}
_CHANCE_SOLID = "#bd9f78"
_LIQUIDS = {
    "#3d8fd6": "water lake river sea ocean pond pool",
    "#e8601c": "lava magma",
    "#6aa832": "acid poison slime swamp",
}
_WAVES = (2, 11), (14, 24)


def words_of(*names: str) -> set[str]:
    """Returns the words in names such as `deepWater_2`, in lower case and in the singular."""
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", " ".join(names))}


def liquid_color(*names: str) -> str | None:
    return next((color for color, words in _LIQUIDS.items() if words_of(*names) & set(words.split())), None)


def empty_tile(spelling: str, name: str) -> Tile:
    return Tile(spelling, name, look=Look(_COLORS[TileKind.OPEN]))


def short_form(spelling: str, name: str) -> str:
    """Returns what fits in a cell of a terminal: the spelling if it can, and else the name's first letter."""
    forms = (spelling, name[:1]) if len(spelling) != 1 else (spelling,)
    return next((form for form in forms if form.isprintable() and 0 < width(form) <= 2), "?")


def tile_of(
    spelling: str, name: str, kind: TileKind, color: str | None = None, *, rare: bool = False
) -> Tile:
    """`rare` is for a tile that only sometimes appears. An open tile shows as its own character."""
    usual = _CHANCE_SOLID if rare and kind is TileKind.SOLID else _COLORS.get(kind, _COLORS[TileKind.OPEN])
    liquid = liquid_color(name, spelling) if kind is TileKind.HAZARD else None
    color = color or liquid or usual
    own = short_form(spelling, name)

    def drawn(icon: Icon, glyph: str, *figure: Stroke, label: str = "") -> Tile:
        return Tile(spelling, name, kind.traits, Look(color, icon, glyph, label, figure))

    match kind:
        case TileKind.SOLID:
            return drawn(Icon.FLAT, "▓▓" if rare else "██", *_bricks(color))
        case TileKind.PLATFORM:
            brackets = (line(color, 2.5, (x, 7), (x, 13)) for x in (7, 25))
            return drawn(Icon.FIGURE, "==", *brackets, box(0, 0, 32, 8, color))
        case TileKind.LADDER:
            rails = (line(color, 3, (x, 0), (x, 32)) for x in (7, 25))
            return drawn(Icon.FIGURE, "H", *rails, *(line(color, 3, (7, y), (25, y)) for y in (5, 16, 27)))
        case TileKind.HAZARD if liquid:
            foam = blend(color, WHITE, 0.55)
            waves = (
                line(foam, 2, *((x + step, y - step % 8 // 2) for step in range(0, 17, 4))) for x, y in _WAVES
            )
            return drawn(Icon.FIGURE, "~~", box(0, 0, 32, 32, color), *waves)
        case TileKind.HAZARD:
            spikes = (Stroke(((x, 32), (x + 5, 9), (x + 10, 32)), color) for x in (1, 11, 21))
            return drawn(Icon.FIGURE, "^^", *spikes)
        case TileKind.START:
            return drawn(Icon.ARROW, own)
        case TileKind.EXIT:
            return drawn(Icon.FLAG, own)
        case TileKind.ITEM:
            return drawn(Icon.MARKER, own, disc(16, 17, 9, color, blend(color, INK, 0.35)))
        case _:
            return drawn(Icon.FIGURE, own, disc(16, 16, 12, color), label=own)


def door(spelling: str, name: str, kind: TileKind) -> Tile:
    """Returns an entrance or an exit that the dice placed. `spelling` is its letter."""
    color = _COLORS[kind]
    arch = Stroke(((2, 31), *arc(16, 13, 14, 180, 360), (30, 31)), color, WHITE)
    look = Look(color, Icon.DISC, glyph=spelling, label=spelling, figure=(arch,))
    return Tile(spelling, name, kind.traits, look)


def _bricks(color: str) -> tuple[Stroke, ...]:
    mortar = blend(color, INK, 0.22)
    joints = (((0, 15), (32, 15)), ((0, 31), (32, 31)), ((8, 0), (8, 15)), ((24, 15), (24, 31)))
    return tuple(line(mortar, 1.2, *joint) for joint in joints)
