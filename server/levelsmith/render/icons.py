"""How a tile is drawn, in a square of 32."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s

from levelsmith.render.vectors import Path, Text, circle, polygon, polyline, rectangle
from levelsmith.scene.colors import INK, WHITE, blend, legible_on
from levelsmith.text.characters import printable
from levelsmith.tilemap.look import Icon, Stroke
from levelsmith.tilemap.tile import Tile

_RAISED = (Icon.DISC, Icon.RING, Icon.DIAMOND, Icon.ARROW, Icon.FLAG, Icon.MARKER)
_DIAMOND = "M16 2.5 29.5 16 16 29.5 2.5 16z"
_CHEQUERS = "".join(rectangle(4 + 6 * x, 4 + 6 * y, 6, 6) for y in range(4) for x in range(y % 2, 4, 2))


@dataclass(frozen=True)
class TileIcon:
    id: str
    """Follows from the looks alone, so pictures can share the icon, and a page can cache by it."""
    parts: Sequence[Path | Text]
    raised: bool
    """Whether it is drawn above the route."""


def icon_of(tile: Tile) -> TileIcon | None:
    look = tile.look
    return None if look.is_blank else _icon(look.icon, look.color, look.label, look.figure)


def paths_of(figure: Iterable[Stroke]) -> list[Path]:
    return [
        Path((polygon if stroke.fill else polyline)(stroke.points), stroke.fill, stroke.outline, stroke.width)
        for stroke in figure
    ]


@lru_cache(maxsize=2048)
def _icon(kind: Icon, color: str, label: str, figure: tuple[Stroke, ...]) -> TileIcon:
    parts: list[Path | Text] = [*_ground(kind, color), *paths_of(figure)]
    if label:
        ink = color if kind is Icon.RING else legible_on(color)
        parts.append(Text((16, 21), printable(label), ink, 14, bold=True))
    digest = blake2s(ascii((color, label, figure)).encode()).hexdigest()
    return TileIcon(f"{kind}-{digest[:10]}", parts, kind in _RAISED)


def _ground(kind: Icon, color: str) -> list[Path]:
    light = blend(color, WHITE, 0.25)
    match kind:
        case Icon.BLOCK:
            return [
                Path(rectangle(1.5, 1.5, 29, 29, 6), blend(color, INK, 0.35)),
                Path(rectangle(1.5, 1.5, 29, 25, 6), color),
                Path("M7 6.5h11", stroke=light, width=2),
            ]
        case Icon.FLAT:
            return [Path(rectangle(-0.25, -0.25, 32.5, 32.5), color)]
        case Icon.HATCH:
            stripes = "M0 8 8 0M0 16 16 0M0 24 24 0M0 32 32 0M8 32 32 8M16 32 32 16M24 32 32 24"
            return [
                Path(rectangle(0, 0, 32, 32), color, opacity=0.16),
                Path(stripes, stroke=color, width=1.5, opacity=0.55),
            ]
        case Icon.SHINE:
            glints = Path("M6 14l8-8M7 20l5-5M19 26l7-7", stroke=WHITE, width=2, opacity=0.9)
            return [Path(rectangle(0.5, 0.5, 31, 31, 3), light), glints]
        case Icon.DISC:
            return [Path(circle(16, 16, 13), color, WHITE, 2)]
        case Icon.RING:
            return [Path(_DIAMOND, WHITE, color, 3)]
        case Icon.DIAMOND:
            return [Path(_DIAMOND, color, color, 3)]
        case Icon.ARROW:
            return [
                Path(rectangle(2, 2, 28, 28, 7), color),
                Path("M13 10.5 22 16l-9 5.5z", WHITE, WHITE, 2),
            ]
        case Icon.FLAG:
            return [Path(rectangle(3, 3, 26, 26, 3), WHITE, color, 2), Path(_CHEQUERS, color)]
        case _:
            return []
