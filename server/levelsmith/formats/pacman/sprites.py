"""Says how the tiles look."""

from dataclasses import replace

from levelsmith.formats.pacman.tiles import EMPTY, MEANINGS, WALL, ZONES
from levelsmith.scene.figures import arc, box, disc, line
from levelsmith.tilemap.tile import Icon, Stroke, Tile

NIGHT = "#05050f"
BLUE, NAVY = "#3350ff", "#0b1048"
YELLOW = "#ffe11a"
_PEACH, _PINK, _WHITE, _RED, _GREEN = "#ffc4a3", "#ffb0e6", "#ffffff", "#ff2e2e", "#12b886"
GHOST_COLORS = (_RED, _PINK, "#2ee6ff", "#ffa940")


def _tile(spelling: str, color: str, glyph: str, *figure: Stroke, icon: Icon = Icon.FIGURE) -> Tile:
    meaning = MEANINGS[spelling]
    return Tile(spelling, meaning.name, color, meaning.traits, icon, glyph, figure=figure)


def _dot(x: float = 16, y: float = 16) -> Stroke:
    return disc(x, y, 3.2, _PEACH)


def ghost(spelling: str, color: str) -> Tile:
    hem = ((30, 30), (25.3, 25.5), (20.7, 30), (16, 25.5), (11.3, 30), (6.7, 25.5), (2, 30))
    body = Stroke((*arc(16, 15, 14, 180, 360), *hem), color)
    eyes = [part for x in (10.5, 21.5) for part in (disc(x, 13, 4.3, _WHITE), disc(x + 1.6, 13.5, 2.2, BLUE))]
    below = [disc(16, 33, 2.6, _PEACH)] if MEANINGS[spelling].food else []
    return _tile(spelling, color, "M", body, *eyes, *below, icon=Icon.MARKER)


def player(spelling: str) -> Tile:
    body = Stroke(((12, 16), *arc(16, 16, 14, 36, 324)), YELLOW)
    bite = [_dot(27)] if MEANINGS[spelling].food else []
    return _tile(spelling, YELLOW, "C", body, *bite, icon=Icon.MARKER)


def gate(spelling: str, *, upright: bool = False, reach: float = 0) -> Tile:
    """Draws a ghost block that juts out of its cell by `reach`, to meet the walls on either side."""
    ends = [(2 - reach, 16), (30 + reach, 16)]
    bar = line(_PINK, 3.5, *((y, x) if upright else (x, y) for x, y in ends))
    dot = [disc(16, 16, 4.4, _PEACH, NIGHT)] if MEANINGS[spelling].food else []
    return _tile(spelling, _PINK, ":" if upright else "=", bar, *dot)


def _zone(spelling: str) -> Tile:
    portal = disc(16, 16, 13.5, "#086647", _GREEN)
    return replace(_tile(spelling, _GREEN, spelling, portal, icon=Icon.MARKER), label=spelling)


_CHERRIES = (
    line("#5fd35f", 2, (9.5, 18), (15, 8), (25, 3), (21, 11), (21.5, 20)),
    disc(9, 21, 7, _RED),
    disc(22, 24, 7.5, _RED, NIGHT),
    disc(6.5, 19, 1.6, _WHITE),
    disc(19.5, 22, 1.6, _WHITE),
)
_STAR = ((16, 6), (19, 13), (26, 16), (19, 19), (16, 26), (13, 19), (6, 16), (13, 13))

TILES = {
    tile.spelling: tile
    for tile in (
        _tile(EMPTY, NIGHT, "", icon=Icon.NONE),
        _tile(WALL, BLUE, "██", box(1, 1, 30, 30, NAVY, BLUE)),
        player("r"),
        player("R"),
        ghost("g", _RED),
        ghost("G", _RED),
        _tile("*", _PEACH, "·", _dot()),
        _tile("+", "#fff3b0", "+", Stroke(_STAR, "#fff3b0")),
        _tile("P", _PEACH, "O", disc(16, 16, 10, _PEACH)),
        _tile("F", _RED, "%", *_CHERRIES),
        gate("-"),
        gate("_"),
        *map(_zone, ZONES),
    )
}
