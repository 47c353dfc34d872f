"""How the tiles look."""

from levelsmith.scene.figures import arc, box, disc, line
from levelsmith.tilemap.look import Icon, Look, Stroke

NIGHT = "#05050f"
BLUE, NAVY = "#3350ff", "#0b1048"
YELLOW = "#ffe11a"
_PEACH, _PINK, _WHITE, _RED, _GREEN = "#ffc4a3", "#ffb0e6", "#ffffff", "#ff2e2e", "#12b886"
GHOST_COLORS = (_RED, _PINK, "#2ee6ff", "#ffa940")


def _look(color: str, glyph: str, *figure: Stroke, icon: Icon = Icon.FIGURE, label: str = "") -> Look:
    return Look(color, icon, glyph, label, figure)


def ghost(color: str = _RED, *, dot: bool) -> Look:
    hem = ((30, 30), (25.3, 25.5), (20.7, 30), (16, 25.5), (11.3, 30), (6.7, 25.5), (2, 30))
    body = Stroke((*arc(16, 15, 14, 180, 360), *hem), color)
    eyes = [part for x in (10.5, 21.5) for part in (disc(x, 13, 4.3, _WHITE), disc(x + 1.6, 13.5, 2.2, BLUE))]
    below = [disc(16, 33, 2.6, _PEACH)] if dot else []
    return _look(color, "M", body, *eyes, *below, icon=Icon.MARKER)


def player(*, dot: bool) -> Look:
    body = Stroke(((12, 16), *arc(16, 16, 14, 36, 324)), YELLOW)
    bite = [disc(27, 16, 3.2, _PEACH)] if dot else []
    return _look(YELLOW, "C", body, *bite, icon=Icon.MARKER)


def gate(*, dot: bool, upright: bool = False, reach: float = 0) -> Look:
    """Draws a ghost block that juts out of its cell by `reach`, to meet the walls on either side."""
    ends = [(2 - reach, 16), (30 + reach, 16)]
    bar = line(_PINK, 3.5, *((y, x) if upright else (x, y) for x, y in ends))
    above = [disc(16, 16, 4.4, _PEACH, NIGHT)] if dot else []
    return _look(_PINK, ":" if upright else "=", bar, *above)


def portal(digit: str) -> Look:
    return _look(_GREEN, digit, disc(16, 16, 13.5, "#086647", _GREEN), icon=Icon.MARKER, label=digit)


_STAR = ((16, 6), (19, 13), (26, 16), (19, 19), (16, 26), (13, 19), (6, 16), (13, 13))

NOTHING = Look(NIGHT)
BLOCK = _look(BLUE, "██", box(1, 1, 30, 30, NAVY, BLUE))
DOT = _look(_PEACH, "·", disc(16, 16, 3.2, _PEACH))
STAR = _look("#fff3b0", "+", Stroke(_STAR, "#fff3b0"))
PILL = _look(_PEACH, "O", disc(16, 16, 10, _PEACH))
CHERRIES = _look(
    _RED,
    "%",
    line("#5fd35f", 2, (9.5, 18), (15, 8), (25, 3), (21, 11), (21.5, 20)),
    disc(9, 21, 7, _RED),
    disc(22, 24, 7.5, _RED, NIGHT),
    disc(6.5, 19, 1.6, _WHITE),
    disc(19.5, 22, 1.6, _WHITE),
)
