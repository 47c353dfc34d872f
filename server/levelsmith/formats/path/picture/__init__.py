"""The picture of a path: the tinted floor over the room's art, with its names, its faults and a walk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelsmith.formats.path.attributes import PLAIN, Rgb
from levelsmith.formats.path.level import PathLevel
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.picture import floor, palette
from levelsmith.formats.path.picture.view import Viewport, names, view_of
from levelsmith.formats.path.picture.walker import walkers
from levelsmith.formats.path.routes.navmesh import NavMesh
from levelsmith.play.route import Point, Route, point_text
from levelsmith.scene.grid_scene import warnings_of
from levelsmith.scene.scene import Interaction, Layer, Scene
from levelsmith.scene.shapes import Dot, Image, Line, Polygon, Shape
from levelsmith.text.phrases import count


def picture(level: PathLevel, route: Route, asked: Sequence[Point] | None, art: Image | str | None) -> Scene:
    mesh, navmesh = level.walkable.mesh, level.walkable.navmesh
    ends = asked or [*route.points[:1], *route.points[-1:]]
    image = art if isinstance(art, Image) else None
    view = view_of(mesh, image, ends)
    walk: list[Shape] = []
    facts = [] if asked else [f"seed {level.seed}"]
    keys = [*palette.WALK_KEYS] if ends else []
    captions = []
    if navmesh and route.reachable:
        walk += [Line(route.points, palette.ROUTE), *walkers(navmesh, route.points, view)]
        keys.append(palette.ROUTE_KEY)
        captions.append(_caption(navmesh, route))
    if ends:
        walk.append(Dot(ends[0], palette.START, 6, palette.START_GLYPH))
        walk.append(Dot(ends[1], palette.GOAL, 6, palette.GOAL_GLYPH))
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
        marks.append(Polygon(mesh.shapes[chosen], palette.CHOSEN, palette.CHOSEN, opacity=0.5))
        marks.append(Line([*mesh.shapes[chosen], mesh.shapes[chosen][0]], palette.CHOSEN))
    elif chosen is not None and (spot := mesh.file.statements[chosen].position):
        marks.append(Dot(spot, palette.CHOSEN, 7, "@"))
    image = art if isinstance(art, Image) else None
    return _scene(name, mesh, view_of(mesh, image, ()), image, Layer("cursor", marks))


def _scene(name: str, mesh: Mesh, view: Viewport, art: Image | None, top: Layer) -> Scene:
    faults = list(floor.faults(mesh))
    layers = [
        Layer("rulers", [view.rulers]),
        Layer("art", [art] if art else []),
        Layer("floor", list(floor.tint(mesh, 0.5 if art else 0.85))),
        Layer("sides", list(floor.sides(mesh))),
        Layer("faults", faults),
        Layer("points", list(floor.points(mesh))),
        top,
        Layer("names", [] if floor.is_crowded(mesh) else list(names(mesh, view))),
    ]
    return Scene(
        name,
        view.width,
        view.height,
        layers,
        facts=[count(len(mesh.spots), "point"), count(len(mesh.file.triangles), "triangle")],
        legend=[palette.VOID_KEY, palette.FAULT_KEY] if faults else [palette.VOID_KEY],
        scale=view.scale,
        paper=palette.GROUND,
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
        words = dict.fromkeys(map(_rounded, values))
        if list(words) != [_rounded(usual)]:
            yield f"{name} {' to '.join(words)}"


def _rounded(value: float | Rgb) -> str:
    return ",".join(map(_rounded, value)) if isinstance(value, tuple) else str(round(value))
