"""Draws the figures of the picture: cloth, what lies on it, and the cord that it is tied to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import hypot

from levelsmith.formats.weaver.tiles import BORDER, TILES, CellType
from levelsmith.generators.dice import pick, rolls
from levelsmith.play.route import Point
from levelsmith.scene.colors import blend
from levelsmith.scene.figures import arc, box, disc, line, polar
from levelsmith.tilemap.look import Stroke

NIGHT = TILES[CellType.NOTHING].look.color
CREAM = "#fff8e7"
CORD = BORDER.look.color
CLOAKS = ("#b5482f", "#2f6fb5", "#b0397f", "#1f8585")

Heading = tuple[int, int]

_CORD_SHADOW = "#7d5f38"
_LEAVES = ("#3f9b46", "#66b84f", "#2f7f45")
_LEAF_EDGE = "#1b4527"
_BLOSSOMS = (CREAM, "#ffd34e", "#ff9db5")
_SKIN = "#f6d7b0"


def cloth(weft: str, warp: str) -> Iterator[Stroke]:
    """Draws two ribbons each way, over and under."""
    # A little over its square, so that no seam shows between cells.
    yield box(-0.2, -0.2, 32.4, 32.4, blend(weft, NIGHT, 0.42))
    for y in (0, 16):
        yield box(0, y + 1.2, 32, 13.6, blend(weft, NIGHT, 0.16))
    for x in (0, 16):
        yield box(x + 1.2, 0, 13.6, 32, blend(warp, NIGHT, 0.16))
    for corner in (0, 16):
        x, y = corner, 16 - corner
        yield box(x + 1.2, y, 13.6, 16, warp)
        yield box(corner, corner + 1.2, 16, 13.6, weft)
        for inset in (5.5, 10.5):
            yield line(blend(warp, CREAM, 0.22), 0.7, (x + inset, y + 2), (x + inset, y + 14))
            height = corner + inset
            yield line(blend(weft, CREAM, 0.22), 0.7, (corner + 2, height), (corner + 14, height))


def hole(thread: str) -> Iterator[Stroke]:
    """Draws a rip, with loose ends."""
    radii = (13, 10.5, 13.5, 11, 12.5, 14, 10.5, 13, 11.5, 14, 11, 12.5, 10.5, 13.5)
    edge = [polar(16, 16, radius, turn / len(radii)) for turn, radius in enumerate(radii)]
    yield Stroke(tuple(edge), NIGHT, blend(thread, CREAM, 0.45), 1.2)
    for turn, reach in ((1, 5), (3, 7), (6, 4), (8, 7), (10, 5.5), (12, 6.5)):
        tip = polar(16, 16, reach, (turn + 0.6) / len(radii))
        yield line(blend(thread, CREAM, 0.3), 1.1, edge[turn], tip)


def start() -> Iterator[Stroke]:
    """Draws a button, sewn on."""
    green = TILES[CellType.START].look.color
    yield disc(16, 17.2, 12.5, blend(green, NIGHT, 0.7))
    yield disc(16, 16, 11.5, green, CREAM)
    yield Stroke(((12.5, 10.5), (22, 16), (12.5, 21.5)), CREAM, CREAM, 1.2)


def portal() -> Iterator[Stroke]:
    """Draws an embroidery hoop. The tile's label puts the level's number in it."""
    purple = TILES[CellType.EXIT].look.color
    yield disc(16, 17.2, 14, blend(purple, NIGHT, 0.7))
    yield disc(16, 16, 13, purple, CREAM)
    for degrees in range(0, 360, 30):
        yield line(blend(purple, CREAM, 0.6), 0.9, *arc(16, 16, 10.4, degrees, degrees + 15))


def character(cloak: str) -> Iterator[Stroke]:
    """Draws a peg doll."""
    body = ((6.5, 29), *arc(16, 24, 9, 180, 360), (25.5, 29))
    yield Stroke(body, CREAM, CREAM, 3)
    yield disc(16, 10.5, 8, CREAM)
    yield Stroke(body, cloak)
    yield disc(16, 10.5, 6.5, _SKIN)
    yield Stroke(arc(16, 10.3, 6.7, 190, 350), blend(cloak, NIGHT, 0.45))
    yield from (disc(x, 11.8, 0.9, NIGHT) for x in (13.6, 18.4))
    yield from (disc(16, y, 0.9, CREAM) for y in (21, 25))


def plants(number: int, scatter: int) -> Iterator[Stroke]:
    dice = iter(rolls(scatter, 4 * number + 1))
    size = max(9.5 - number * 0.7, 4.5)
    turn = next(dice)
    found = []
    for index in range(number):
        # A sunflower's spiral, shaken: by chance alone, plants would hide each other.
        radius = (11.5 - size / 3) * ((index + 0.3 + 0.7 * next(dice)) / number) ** 0.5 * min(number / 2, 1)
        x, y = polar(16, 16, radius, turn + index * 0.382 + 0.06 * next(dice))
        found.append((y + size / 2, x, _LEAVES[pick(next(dice), len(_LEAVES))], pick(next(dice), 5)))
    for y, x, green, blossom in sorted(found):
        for lean in (-0.15, 0.15, 0):
            sides = ((0, 0), (0.62, -0.075), (1.1, 0), (0.62, 0.075))
            leaf = tuple(polar(x, y, size * out, 0.75 + lean + aside) for out, aside in sides)
            yield Stroke(leaf, green, _LEAF_EDGE, 0.7)
        if blossom < len(_BLOSSOMS):
            yield Stroke(arc(x, y - size, size / 4.5, 0, 360)[:-1], _BLOSSOMS[blossom], _LEAF_EDGE, 0.5)


def cord(onward: Sequence[Heading], tied: Sequence[Heading], thread: str) -> Iterator[Stroke]:
    """Draws a cord that goes on in some directions, with the fringe of the cloth that lies in others."""
    ways = list(_cord_ways(onward))
    bend = ways[0][len(ways[0]) // 2] if len(onward) == 2 else (16, 16)
    for dx, dy in tied:
        runs_alongside = (dy, dx) in onward and (-dy, -dx) in onward
        for across in (-12, -4, 4, 12):
            x, y = 16 + dy * across, 16 + dx * across
            yield line(thread, 1.3, (x + 16 * dx, y + 16 * dy), (x, y) if runs_alongside else bend)
    for way in ways:
        yield line(_CORD_SHADOW, 7, *way)
    for way in ways:
        yield line(CORD, 5, *way)
    for way in ways:
        yield from _twists(way)
    if len(onward) != 2:
        yield Stroke(arc(16, 16, 5.5, 0, 360)[:-1], CORD, _CORD_SHADOW, 1.2)
        yield line(_CORD_SHADOW, 1, *arc(16, 16, 2.5, 30, 300))


def _cord_ways(onward: Sequence[Heading]) -> Iterator[Sequence[Point]]:
    """Yields each stretch of a cord as points about 4 apart."""
    if len(onward) == 2:
        (ax, ay), (bx, by) = onward
        shares = [step / 8 for step in range(9)]
        if (ax, ay) == (-bx, -by):
            yield [(16 + ax * (16 - 32 * t), 16 + ay * (16 - 32 * t)) for t in shares]
        else:
            yield [
                (16 + 16 * (ax * (1 - t) ** 2 + bx * t**2), 16 + 16 * (ay * (1 - t) ** 2 + by * t**2))
                for t in shares
            ]
    else:
        yield from ([(16 + dx * out, 16 + dy * out) for out in range(0, 17, 4)] for dx, dy in onward)


def _twists(way: Sequence[Point]) -> Iterator[Stroke]:
    for (ax, ay), (bx, by) in pairwise(way):
        length = hypot(bx - ax, by - ay)
        x, y = 2.4 * (ay - by) / length, 2.4 * (bx - ax) / length
        ends = (round(ax + x, 2), round(ay + y, 2)), (round(bx - x, 2), round(by - y, 2))
        yield line(_CORD_SHADOW, 0.9, *ends)
