"""The colors of a path's picture, and its legend."""

from levelsmith.scene import figures
from levelsmith.scene.colors import WHITE
from levelsmith.scene.scene import LegendEntry
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Tile

GROUND = "#e6e2d6"
SEAM = "#8d94a5"
ROUTE = "#1f6feb"
START = "#1a7f37"
GOAL = "#8250df"
FAULT = "#d92d20"
CHOSEN = "#f5b301"

POINT_GLYPH, START_GLYPH, GOAL_GLYPH, FAULT_GLYPH = "o", "S", "G", "!"


def _key(meaning: str, color: str, glyph: str, *figure: Stroke) -> LegendEntry:
    return LegendEntry(Tile(glyph, meaning, look=Look(color, Icon.FIGURE, glyph, figure=figure)), meaning)


VOID_KEY = _key("off the path", SEAM, "░░░")
WALK_KEYS = (
    _key("start", START, START_GLYPH, figures.disc(16, 16, 11, START, WHITE)),
    _key("goal", GOAL, GOAL_GLYPH, figures.disc(16, 16, 11, GOAL, WHITE)),
)
ROUTE_KEY = _key("route", ROUTE, "•••", figures.line(ROUTE, 6, (5, 23), (15, 11), (27, 17)))
FAULT_KEY = _key("fault", FAULT, "x !", Stroke(((4, 27), (16, 5), (28, 27)), "#f0a19b", FAULT))
