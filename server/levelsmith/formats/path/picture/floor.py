"""The floor itself: its tint, its sides and its faults."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, isqrt

from levelsmith.formats.path.attributes import Rgb
from levelsmith.formats.path.geometry import Triangle
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.picture import palette
from levelsmith.play.route import Point
from levelsmith.scene.colors import INK, WHITE
from levelsmith.scene.shapes import Dot, Line, Polygon, Shape

_MOST_FACETS = 2500
_MOST_OVERLAPS = 300
_SHADE_STEP = 7
"""The change in a channel, from one facet to the next, that still looks smooth."""
_CROWD = 1500
"""With more triangles than this, lines are drawn finer."""


def hexadecimal(color: Sequence[float]) -> str:
    return "#" + bytes(round(channel) for channel in color).hex()


def tint(mesh: Mesh, opacity: float) -> Iterator[Polygon]:
    """No renderer blends three colors, so a triangle whose corners differ is cut into flat facets."""
    file = mesh.file
    colors = {index: [file.point(name).look.color for name in names] for index, names in mesh.corners.items()}
    for index in _buried(mesh):
        del colors[index]
    blended = sum(len(set(own)) > 1 for own in colors.values())
    finest = max(isqrt(_MOST_FACETS // max(blended, 1)), 1)
    for index, own in colors.items():
        span, shape = file.span(index), mesh.shapes[index]
        if len(set(own)) == 1:
            yield Polygon(shape, hexadecimal(own[0]), None, span, opacity)
        else:
            spread = max(max(channel) - min(channel) for channel in zip(*own, strict=True))
            for points, color in _facets(shape, own, min(ceil(spread / _SHADE_STEP), finest)):
                yield Polygon(points, color, None, opacity=opacity)
            # An editor picks and outlines the triangle, not its facets.
            yield Polygon(shape, WHITE, None, span, opacity=0)


def _buried(mesh: Mesh) -> set[int]:
    """Returns the rest of a great pile of overlaps, which is slow to fill and so gets only its sides."""
    return set(list(mesh.overlaps)[_MOST_OVERLAPS:])


def _facets(shape: Triangle, colors: list[Rgb], cuts: int) -> Iterator[tuple[list[Point], str]]:
    def mixed(values: Sequence[Sequence[float]], u: float, v: float) -> list[float]:
        return [a + ((b - a) * u + (c - a) * v) / cuts for a, b, c in zip(*values, strict=True)]

    lattice = [(u, v) for u, v in product(range(cuts + 1), repeat=2) if u + v <= cuts]
    at = {(u, v): (round(x, 3), round(y, 3)) for u, v in lattice for x, y in [mixed(shape, u, v)]}
    for u, v in lattice:
        if u + v < cuts:
            yield [at[u, v], at[u + 1, v], at[u, v + 1]], hexadecimal(mixed(colors, u + 1 / 3, v + 1 / 3))
        if u + v < cuts - 1:
            color = hexadecimal(mixed(colors, u + 2 / 3, v + 2 / 3))
            yield [at[u + 1, v], at[u + 1, v + 1], at[u, v + 1]], color


def sides(mesh: Mesh) -> Iterator[Line]:
    """Draws the seams, and over them the walls."""
    fineness = 0.3 if len(mesh.shapes) > _CROWD else 1
    spots = mesh.spots
    known = [
        ((spots[a], spots[b]), len(own)) for (a, b), own in mesh.sides.items() if a in spots and b in spots
    ]
    yield from (Line(ends, palette.SEAM, width=fineness, faint=True) for ends, users in known if users > 1)
    yield from (Line(ends, INK, width=2 * fineness) for ends, users in known if users == 1)


def faults(mesh: Mesh) -> Iterator[Shape]:
    file, spots = mesh.file, mesh.spots
    islands = (index for piece in mesh.pieces[1:] for index in piece)
    for index in sorted({*mesh.overlaps, *islands} - _buried(mesh)):
        yield Polygon(mesh.shapes[index], palette.FAULT, palette.FAULT, file.span(index), 0.35, hatched=True)
    for index in mesh.degenerate:
        points = [spots[name] for name in file.statements[index].corners if name in spots]
        yield Line(points, palette.FAULT, span=file.span(index), width=2.5)
    for junction in mesh.junctions:
        span = file.span(junction.triangle)
        yield Line([spots[name] for name in junction.side], palette.FAULT, span=span, width=2.5)


def points(mesh: Mesh) -> Iterator[Dot]:
    file = mesh.file
    faulty = {name for junction in mesh.junctions for name in junction.corners}
    faulty.update(name for index in mesh.degenerate for name in file.statements[index].corners)
    for name, spot in mesh.spots.items():
        span = file.span(file.points[name])
        if name in faulty:
            yield Dot(spot, palette.FAULT, 5, palette.FAULT_GLYPH, span)
        elif not is_crowded(mesh):
            color = INK if name in file.used else palette.SEAM
            yield Dot(spot, color, 3.5, palette.POINT_GLYPH, span, minor=True)


def is_crowded(mesh: Mesh) -> bool:
    return len(mesh.spots) > _CROWD // 3
