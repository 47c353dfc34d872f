"""The picture of a path: the tinted floor over the room's art, with its names, its faults and a walk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import ceil, dist, isqrt

from levelsmith.formats.path.attributes import PLAIN, Appearance, Rgb, spelled
from levelsmith.formats.path.geometry import Triangle
from levelsmith.formats.path.level import PathLevel
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.picture.view import Viewport, names, view_of
from levelsmith.formats.path.routes.navmesh import NavMesh
from levelsmith.play.route import Point, Route, point_text
from levelsmith.scene import figures
from levelsmith.scene.colors import INK, WHITE
from levelsmith.scene.grid_scene import warnings_of
from levelsmith.scene.scene import Interaction, Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Dot, Image, Line, Polygon, Shape, Sprite
from levelsmith.text.phrases import count
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Tile

_GROUND = "#e6e2d6"
_SEAM = "#8d94a5"
_ROUTE = "#1f6feb"
_START = "#1a7f37"
_GOAL = "#8250df"
_FAULT = "#d92d20"
_CHOSEN = "#f5b301"

_POINT_GLYPH, _START_GLYPH, _GOAL_GLYPH, _FAULT_GLYPH = "o", "S", "G", "!"

_MOST_WALKERS = 5
_SKIN, _COAT, _LEGS, _HAT = (255, 226, 200), (250, 250, 250), (150, 158, 178), (196, 150, 104)

_MOST_FACETS = 2500
_MOST_OVERLAPS = 300
_SHADE_STEP = 7
"""The change in a channel, from one facet to the next, that still looks smooth."""
_CROWD = 1500
"""With more triangles than this, lines are drawn finer."""


def _key(meaning: str, color: str, glyph: str, *figure: Stroke) -> LegendEntry:
    return LegendEntry(Tile(glyph, meaning, look=Look(color, Icon.FIGURE, glyph, figure=figure)), meaning)


_VOID_KEY = _key("off the path", _SEAM, "░░░")
_WALK_KEYS = (
    _key("start", _START, _START_GLYPH, figures.disc(16, 16, 11, _START, WHITE)),
    _key("goal", _GOAL, _GOAL_GLYPH, figures.disc(16, 16, 11, _GOAL, WHITE)),
)
_ROUTE_KEY = _key("route", _ROUTE, "•••", figures.line(_ROUTE, 6, (5, 23), (15, 11), (27, 17)))
_FAULT_KEY = _key("fault", _FAULT, "x !", Stroke(((4, 27), (16, 5), (28, 27)), "#f0a19b", _FAULT))


def picture(level: PathLevel, route: Route, asked: Sequence[Point] | None, art: Image | str | None) -> Scene:
    mesh, navmesh = level.walkable.mesh, level.walkable.navmesh
    ends = asked or [*route.points[:1], *route.points[-1:]]
    image = art if isinstance(art, Image) else None
    view = view_of(mesh, image, ends)
    walk: list[Shape] = []
    facts = [] if asked else [f"seed {level.seed}"]
    keys = [*_WALK_KEYS] if ends else []
    captions = []
    if navmesh and route.reachable:
        walk += [Line(route.points, _ROUTE), *_walkers(navmesh, route.points, view)]
        keys.append(_ROUTE_KEY)
        captions.append(_caption(navmesh, route))
    if ends:
        walk.append(Dot(ends[0], _START, 6, _START_GLYPH))
        walk.append(Dot(ends[1], _GOAL, 6, _GOAL_GLYPH))
    scene = _scene(level.name, mesh, view, image, Layer("route", walk))
    return replace(
        scene,
        facts=[*facts, *scene.facts],
        warnings=[*warnings_of(level.problems), *([art] if isinstance(art, str) else [])],
        legend=[*keys, *scene.legend],
        captions=captions,
        interactions=[Interaction.PICK_TWO_POINTS] if navmesh and mesh.shapes else [],
    )


def close_up(name: str, mesh: Mesh, chosen: int | None, art: Image | str | None) -> Scene:
    marks: list[Shape] = []
    if chosen in mesh.shapes:
        marks.append(Polygon(mesh.shapes[chosen], _CHOSEN, _CHOSEN, opacity=0.5))
        marks.append(Line([*mesh.shapes[chosen], mesh.shapes[chosen][0]], _CHOSEN))
    elif chosen is not None and (spot := mesh.file.statements[chosen].position):
        marks.append(Dot(spot, _CHOSEN, 7, "@"))
    image = art if isinstance(art, Image) else None
    return _scene(name, mesh, view_of(mesh, image, ()), image, Layer("cursor", marks))


def _scene(name: str, mesh: Mesh, view: Viewport, art: Image | None, top: Layer) -> Scene:
    faults = list(_faults(mesh))
    layers = [
        Layer("rulers", [view.rulers]),
        Layer("art", [art] if art else []),
        Layer("floor", list(_tint(mesh, 0.5 if art else 0.85))),
        Layer("sides", list(_sides(mesh))),
        Layer("faults", faults),
        Layer("points", list(_dots(mesh))),
        top,
        Layer("names", [] if _is_crowded(mesh) else list(names(mesh, view))),
    ]
    return Scene(
        name,
        view.width,
        view.height,
        layers,
        facts=[count(len(mesh.spots), "point"), count(len(mesh.file.triangles), "triangle")],
        legend=[_VOID_KEY, _FAULT_KEY] if faults else [_VOID_KEY],
        scale=view.scale,
        paper=_GROUND,
        ruled=False,
    )


def _caption(navmesh: NavMesh, route: Route) -> str:
    start, goal = route.points[0], route.points[-1]
    changes = ", ".join(_changes(navmesh, start, goal))
    walk = f"From {point_text(start)} to {point_text(goal)} is {route.length:,.1f} pixels"
    return f"{walk}: {changes}." if changes else f"{walk}."


def _changes(navmesh: NavMesh, *ends: Point) -> Iterator[str]:
    looks = (navmesh.look(place.triangles[0], place.spot) for end in ends if (place := navmesh.locate(end)))
    for name, usual, *values in zip(PLAIN._fields, PLAIN, *looks, strict=True):
        words = dict.fromkeys(map(spelled, values))
        if list(words) != [spelled(usual)]:
            yield f"{name} {' to '.join(words)}"


# The figure that shows what a walk does to a character


def _walkers(navmesh: NavMesh, route: Sequence[Point], view: Viewport) -> list[Sprite]:
    """Returns figures evenly spaced along a route, the furthest away first."""
    length = sum(dist(a, b) for a, b in pairwise(route))
    strides = min(int(length / (view.full_size * 0.55)), _MOST_WALKERS - 1)
    sprites = []
    for (x, y), leftwards in _stops(route, [length * step / max(strides, 1) for step in range(strides + 1)]):
        if place := navmesh.locate((x, y)):
            look = navmesh.look(place.triangles[0], place.spot)
            feet = round(x, 3), round(y - look.z, 3)
            height = round(view.figure_height(look.scale), 3)
            sprites.append((y, Sprite(feet, height, figure(look, leftwards), round(look.alpha / 255, 3))))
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


def figure(look: Appearance, leftwards: bool) -> list[Stroke]:
    def part(color: Rgb, *points: Point) -> Stroke:
        lit = _hexadecimal([own * tint / 255 for own, tint in zip(color, look.color, strict=True)])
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


# The floor


def _hexadecimal(color: Sequence[float]) -> str:
    return "#" + bytes(round(channel) for channel in color).hex()


def _tint(mesh: Mesh, opacity: float) -> Iterator[Polygon]:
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
            yield Polygon(shape, _hexadecimal(own[0]), None, span, opacity)
        else:
            spread = max(max(channel) - min(channel) for channel in zip(*own, strict=True))
            for _dots, color in _facets(shape, own, min(ceil(spread / _SHADE_STEP), finest)):
                yield Polygon(_dots, color, None, opacity=opacity)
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
            yield [at[u, v], at[u + 1, v], at[u, v + 1]], _hexadecimal(mixed(colors, u + 1 / 3, v + 1 / 3))
        if u + v < cuts - 1:
            color = _hexadecimal(mixed(colors, u + 2 / 3, v + 2 / 3))
            yield [at[u + 1, v], at[u + 1, v + 1], at[u, v + 1]], color


def _sides(mesh: Mesh) -> Iterator[Line]:
    """Draws the seams, and over them the walls."""
    fineness = 0.3 if len(mesh.shapes) > _CROWD else 1
    spots = mesh.spots
    known = [
        ((spots[a], spots[b]), len(own)) for (a, b), own in mesh.sides.items() if a in spots and b in spots
    ]
    yield from (Line(ends, _SEAM, width=fineness, faint=True) for ends, users in known if users > 1)
    yield from (Line(ends, INK, width=2 * fineness) for ends, users in known if users == 1)


def _faults(mesh: Mesh) -> Iterator[Shape]:
    file, spots = mesh.file, mesh.spots
    islands = (index for piece in mesh.pieces[1:] for index in piece)
    for index in sorted({*mesh.overlaps, *islands} - _buried(mesh)):
        yield Polygon(mesh.shapes[index], _FAULT, _FAULT, file.span(index), 0.35, hatched=True)
    for index in mesh.degenerate:
        _dots = [spots[name] for name in file.statements[index].corners if name in spots]
        yield Line(_dots, _FAULT, span=file.span(index), width=2.5)
    for junction in mesh.junctions:
        span = file.span(junction.triangle)
        yield Line([spots[name] for name in junction.side], _FAULT, span=span, width=2.5)


def _dots(mesh: Mesh) -> Iterator[Dot]:
    file = mesh.file
    faulty = {name for junction in mesh.junctions for name in junction.corners}
    faulty.update(name for index in mesh.degenerate for name in file.statements[index].corners)
    for name, spot in mesh.spots.items():
        span = file.span(file.points[name])
        if name in faulty:
            yield Dot(spot, _FAULT, 5, _FAULT_GLYPH, span)
        elif not _is_crowded(mesh):
            color = INK if name in file.used else _SEAM
            yield Dot(spot, color, 3.5, _POINT_GLYPH, span, minor=True)


def _is_crowded(mesh: Mesh) -> bool:
    return len(mesh.spots) > _CROWD // 3
