"""The figure that shows what a walk does to a character."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from levelsmith.formats.path.attributes import Appearance, Rgb
from levelsmith.formats.path.picture.floor import hexadecimal
from levelsmith.formats.path.picture.view import Viewport
from levelsmith.formats.path.routes.navmesh import NavMesh
from levelsmith.play.route import Point
from levelsmith.scene import figures
from levelsmith.scene.colors import INK
from levelsmith.scene.shapes import Sprite
from levelsmith.tilemap.look import Stroke

_MOST = 5
_SKIN, _COAT, _LEGS, _HAT = (255, 226, 200), (250, 250, 250), (150, 158, 178), (196, 150, 104)


def walkers(navmesh: NavMesh, route: Sequence[Point], view: Viewport) -> list[Sprite]:
    """Returns figures evenly spaced along a route, the furthest away first."""
    length = sum(dist(a, b) for a, b in pairwise(route))
    strides = min(int(length / (view.full_size * 0.55)), _MOST - 1)
    sprites = []
    for (x, y), leftwards in _stops(route, [length * step / max(strides, 1) for step in range(strides + 1)]):
        if place := navmesh.locate((x, y)):
            look = navmesh.look(place.triangles[0], place.spot)
            feet = round(x, 3), round(y - look.z, 3)
            height = round(view.figure_height(look.scale), 3)
            sprites.append((y, Sprite(feet, height, _figure(look, leftwards), round(look.alpha / 255, 3))))
    return [sprite for _, sprite in sorted(sprites, key=lambda pair: pair[0])]


def _stops(route: Sequence[Point], distances: list[float]) -> Iterator[tuple[Point, bool]]:
    """The position at each distance along a route, and whether the route runs leftwards there."""
    legs = list(pairwise(route))
    for left in distances:
        for number, (a, b) in enumerate(legs, start=1):
            length = dist(a, b)
            if left <= length or number == len(legs):
                share = min(left / length, 1) if length else 0
                yield (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share), b[0] < a[0]
                break
            left -= length


def _figure(look: Appearance, leftwards: bool) -> list[Stroke]:
    def part(color: Rgb, *points: Point) -> Stroke:
        lit = hexadecimal([own * tint / 255 for own, tint in zip(color, look.color, strict=True)])
        return Stroke(tuple((32 - x if leftwards else x, y) for x, y in points), lit, INK, 0.45)

    return [
        part(_LEGS, (13.6, 20), (16.4, 20), (13.6, 30.4), (14.8, 32), (10.8, 31.4)),
        part(_LEGS, (15.4, 20), (18.4, 20), (20, 30.6), (22.2, 31.2), (22.2, 32), (17.8, 32)),
        part(_COAT, (14, 9.6), (18, 9.6), (19.4, 11.4), (20.2, 22), (11.6, 22), (12.6, 11.4)),
        part(_SKIN, *figures.arc(19.6, 19.4, 1.2, 0, 360)[:-1:2]),
        part(_COAT, (14.8, 12), (17, 11.4), (20, 17.8), (18, 19)),
        part(_SKIN, *figures.arc(16.2, 6.4, 3.3, 0, 360)[:-1]),
        part(
            _HAT,
            (11, 4.8),
            (13, 3.8),
            (13.6, 0.6),
            (18.6, 0.6),
            (19.4, 3.6),
            (22, 4.2),
            (21.6, 5),
            (11.2, 5.6),
        ),
    ]
