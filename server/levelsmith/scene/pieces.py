"""How the pieces of a puzzle look: keys, locks, teleports, switches, boxes, springs and so on."""

from dataclasses import replace

from levelsmith.scene.colors import INK, PAPER, WHITE, blend
from levelsmith.scene.figures import arc, box, disc, line
from levelsmith.scene.looks import short_form, tile_of, words_of
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Direction, Mechanism, Tile, Trait

LINK_COLORS = ("#c98a00", "#c8452f", "#16909e", "#c2489a", "#5b9a26", "#6a5acd", "#8a5a2b", "#52606d")
"""A key and its locks share one of these, as do the two ends of a teleport."""
NAMED_COLORS = {
    "red": "#c8452f",
    "orange": "#e07b28",
    "yellow": "#c9a800",
    "green": "#3d9455",
    "blue": "#2f6fd0",
    "purple": "#8a4fc8",
}
"""A signal that is named after a color has it."""
BOX = "#b9772e"
_PLACED_BOX = "#3d9455"
_TARGET = "#c8452f"
_ICE = "#8fcbe8"
_ONE_WAY = "#6b7686"
_DOORWAY, _FRAME = "#2b2f3a", "#8a5a2b"
_SPRING = "#d6568c"
_CRUMBLING = "#c9a877"
_TRACK = "#3f7f8c"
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
        badge = _padlock(shade) if does.is_lock else ()
        if Trait.TARGET in traits:
            badge += _corners(_TARGET)
        tile = tile_of(spelling, name, kind, None if does else color)
        return replace(tile.restyled(figure=badge), traits=traits, mechanism=does)
    if does.leads_to:
        arch = Stroke(((4, 31), *arc(16, 14, 12, 180, 360), (28, 31)), _DOORWAY, color or _FRAME, 3)
        return _backed(drawn(Icon.MARKER, _FRAME, own, arch, *(_padlock(shade) if does.is_lock else ())))
    if does.open_when or does.shut_when:
        return _backed(drawn(Icon.MARKER, shade, own, *shutter(shade, is_open=not does.open_when)))
    if does.holds:
        return drawn(
            Icon.FIGURE,
            shade,
            own,
            box(3, 3, 26, 26, blend(WHITE, shade, 0.25), shade),
            box(9, 9, 14, 14, shade),
        )
    if does.is_switch:
        return drawn(Icon.MARKER, shade, own, *(_lever(shade) if does.toggles else _button(shade, does)))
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
        words = words_of(name, *(thing for thing, _ in does.gives))
        return drawn(Icon.MARKER, shade, own, *_gift(shade, words))
    if does.spring:
        return drawn(Icon.FIGURE, _SPRING, "ZZ", *_spring(color or _SPRING))
    if Trait.CRUMBLING in traits:
        return drawn(Icon.FLAT, _CRUMBLING, "▒▒", *_cracks(color or _CRUMBLING))
    if Trait.TRACK in traits:
        planks = (box(x, 0, 10, 6, color or _TRACK) for x in (3, 19))
        return drawn(Icon.FIGURE, _TRACK, "--", *planks, disc(16, 16, 2, color or _TRACK))
    if does.one_way:
        icon, default = (Icon.SHINE, _ICE) if Trait.ICE in traits else (Icon.FIGURE, _ONE_WAY)
        return drawn(icon, default, _ARROWS[does.one_way], *_chevrons(does.one_way, color or _ONE_WAY))
    if Trait.TARGET in traits:
        icon, default = (Icon.SHINE, _ICE) if Trait.ICE in traits else (Icon.MARKER, _TARGET)
        return drawn(icon, default, "()", *_corners(color or _TARGET))
    return drawn(Icon.SHINE, _ICE, "~")


def _backed(tile: Tile) -> Tile:
    return tile.restyled(backdrop=blend(PAPER, tile.look.color, 0.25))


def shutter(color: str, *, is_open: bool) -> tuple[Stroke, ...]:
    """Returns a gate that follows a signal: two posts, and between them a striped bar while it is shut."""
    posts = tuple(box(x, y, 7, 7, color) for x in (0, 25) for y in (0, 25))
    if is_open:
        return Stroke(
            ((3, 3), (29, 3), (29, 29), (3, 29), (3, 3)), None, blend(WHITE, color, 0.45), 1.5
        ), *posts
    stripes = (((4, 16), (16, 4)), ((4, 28), (28, 4)), ((16, 28), (28, 16)))
    return box(2, 2, 28, 28, color), *(line(WHITE, 3, *stripe) for stripe in stripes), *posts


def _lever(color: str) -> tuple[Stroke, ...]:
    foot = Stroke(arc(16, 28, 9, 180, 360), _ONE_WAY)
    return line(INK, 2.5, (16, 26), (22, 9)), foot, disc(22, 8, 5.5, color, WHITE)


def _button(color: str, does: Mechanism) -> tuple[Stroke, ...]:
    """A bar turns on, and a ring off, as on a power switch."""
    mark = (
        Stroke(arc(16, 16, 5, 0, 360), None, WHITE, 2.5)
        if does.clears
        else line(WHITE, 3, (16, 10), (16, 22))
    )
    return disc(16, 16, 13, WHITE, _ONE_WAY), disc(16, 16, 10, color), mark


def _crate(color: str) -> tuple[Stroke, ...]:
    dark = blend(color, INK, 0.45)
    braces = line(dark, 2, (5, 5), (27, 27)), line(dark, 2, (27, 5), (5, 27))
    return box(4, 4, 24, 24, color, dark), *braces


def _spring(color: str) -> tuple[Stroke, ...]:
    coil = line(color, 2.5, (9, 30), (23, 25), (9, 20), (23, 15), (9, 11))
    return coil, box(4, 6, 24, 5, color), box(6, 29, 20, 3, color)


def _cracks(color: str) -> tuple[Stroke, ...]:
    dark = blend(color, INK, 0.5)
    return line(dark, 1.5, (13, 0), (17, 9), (11, 17), (18, 32)), line(dark, 1.5, (17, 9), (25, 14), (32, 12))


def _corners(color: str) -> tuple[Stroke, ...]:
    ends = ((4, 10), (28, 22))
    return tuple(line(color, 2.5, (x, to_y), (x, y), (to_x, y)) for x, to_x in ends for y, to_y in ends)


def _gift(color: str, words: set[str]) -> tuple[Stroke, ...]:
    if words & {"bomb", "dynamite", "grenade"}:
        return line(INK, 2, (19, 11), (22, 6), (26, 6)), disc(15, 19, 9, INK, color), disc(27, 6, 3, color)
    if any("key" in word for word in words):
        return _key(color)
    return (Stroke(((16, 5), (26, 16), (16, 27), (6, 16)), color, blend(color, INK, 0.35)),)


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
