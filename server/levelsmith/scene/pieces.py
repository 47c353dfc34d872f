"""How the pieces of a puzzle look: keys, locks, teleports, one-way tiles, ice, boxes and targets."""

from dataclasses import replace

from levelsmith.scene.colors import INK, PAPER, WHITE, blend
from levelsmith.scene.figures import arc, box, disc, line
from levelsmith.scene.looks import short_form, tile_of
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Direction, Mechanism, Tile, Trait

LINK_COLORS = ("#c98a00", "#c8452f", "#16909e", "#c2489a", "#5b9a26", "#6a5acd", "#8a5a2b", "#52606d")
"""A key and its locks share one of these, as do the two ends of a teleport."""
BOX = "#b9772e"
_PLACED_BOX = "#3d9455"
_TARGET = "#c8452f"
_ICE = "#8fcbe8"
_ONE_WAY = "#6b7686"
_ARROWS = {Direction.UP: "↑", Direction.DOWN: "↓", Direction.LEFT: "←", Direction.RIGHT: "→"}


def piece_of(spelling: str, name: str, traits: Trait, does: Mechanism, color: str | None) -> Tile:
    own = short_form(spelling, name)

    def drawn(icon: Icon, default: str, glyph: str, *figure: Stroke) -> Tile:
        look = Look(color or default, icon, glyph, figure=figure)
        return Tile(spelling, name, traits, look, mechanism=does)

    shade = color or LINK_COLORS[0]
    if Trait.BOX in traits:
        default, glyph = (_PLACED_BOX, "{}") if Trait.TARGET in traits else (BOX, "[]")
        return drawn(Icon.MARKER, default, glyph, *_crate(color or default))
    if Trait.START in traits or Trait.EXIT in traits:
        kind = TileKind.START if Trait.START in traits else TileKind.EXIT
        badge = _padlock(shade) if does.needs or does.uses else ()
        if Trait.TARGET in traits:
            badge += _corners(_TARGET)
        tile = tile_of(spelling, name, kind, None if does else color)
        return replace(tile.restyled(figure=badge), traits=traits, mechanism=does)
    if does.uses:
        keyhole = disc(16, 13, 4, WHITE), Stroke(((14.5, 14), (17.5, 14), (19, 23), (13, 23)), WHITE)
        return drawn(Icon.BLOCK, shade, own, *keyhole)
    if does.needs:
        bars = (line(shade, 3, (x, 3), (x, 29)) for x in (5, 12.3, 19.7, 27))
        rails = (line(shade, 3, (3, y), (29, y)) for y in (8, 24))
        return _backed(drawn(Icon.MARKER, shade, own, *bars, *rails))
    if does.teleport is not None:
        rings = (Stroke(arc(16, 16, radius, 0, 360), None, shade, 2.5) for radius in (13, 7.5))
        portal = disc(16, 16, 13, WHITE), *rings, disc(16, 16, 2.5, shade)
        return _backed(drawn(Icon.MARKER, shade, own, *portal))
    if does.gives:
        return drawn(Icon.MARKER, shade, own, *_key(shade))
    if does.one_way:
        icon, default = (Icon.SHINE, _ICE) if Trait.ICE in traits else (Icon.FIGURE, _ONE_WAY)
        return drawn(icon, default, _ARROWS[does.one_way], *_chevrons(does.one_way, color or _ONE_WAY))
    if Trait.TARGET in traits:
        icon, default = (Icon.SHINE, _ICE) if Trait.ICE in traits else (Icon.MARKER, _TARGET)
        return drawn(icon, default, "()", *_corners(color or _TARGET))
    return drawn(Icon.SHINE, _ICE, "~")


def _backed(tile: Tile) -> Tile:
    return tile.restyled(backdrop=blend(PAPER, tile.look.color, 0.25))


def _crate(color: str) -> tuple[Stroke, ...]:
    dark = blend(color, INK, 0.45)
    braces = line(dark, 2, (5, 5), (27, 27)), line(dark, 2, (27, 5), (5, 27))
    return box(4, 4, 24, 24, color, dark), *braces


def _corners(color: str) -> tuple[Stroke, ...]:
    ends = ((4, 10), (28, 22))
    return tuple(line(color, 2.5, (x, to_y), (x, y), (to_x, y)) for x, to_x in ends for y, to_y in ends)


def _key(color: str) -> tuple[Stroke, ...]:
    bow = Stroke(arc(9.5, 16, 5.5, 0, 360)[:-1], WHITE, color, 3.5)
    return bow, line(color, 3.5, (15, 16), (28, 16), (28, 22)), line(color, 3.5, (22, 16), (22, 21))


def _padlock(color: str) -> tuple[Stroke, ...]:
    return Stroke(arc(23, 20, 4, 180, 360), None, INK, 2.5), box(16, 20, 14, 11, color, WHITE)


def _chevrons(way: Direction, color: str) -> tuple[Stroke, ...]:
    dx, dy = way.step

    def turned(along: float, across: float) -> tuple[float, float]:
        return 16 + along * dx - across * dy, 16 + along * dy + across * dx

    return tuple(line(color, 3, turned(tip - 7, -9), turned(tip, 0), turned(tip - 7, 9)) for tip in (-1, 8))
