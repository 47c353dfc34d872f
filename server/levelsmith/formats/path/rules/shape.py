"""The checks for triangles that are flat, or that lie badly against another."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from levelsmith.formats.path.geometry import holds
from levelsmith.formats.path.mesh import Junction, Mesh
from levelsmith.formats.path.rules import catalogue
from levelsmith.formats.path.rules.examples import GATE, YARD, ending_in
from levelsmith.formats.path.rules.subject import Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing

_LANE = "triangle lane { points=well,barn,gate }"
_KITE = """
point west { x=0 y=100 }
point mid { x=50 y=100 }
point east { x=100 y=100 }
point north { x=50 y=0 }
point south { x=50 y=200 }
point far { x=200 y=100 }
triangle { points=west,mid,north }
triangle { points=mid,east,north }
triangle { points=north,east,far }
triangle { points=east,far,south }
"""


@check(catalogue.NO_TRIANGLES, wrong=ending_in(GATE), right=ending_in(GATE, YARD))
def no_triangles(subject: Subject) -> Iterator[Finding]:
    """Points alone make no floor: a character can stand only inside a triangle."""
    file = subject.file
    if not file.triangles and all(statement.keyword for statement in file.statements):
        what = "the path has no triangle" if file.source.text.strip() else "the file is empty"
        yield Finding(
            file.head_span(0) if file.statements else file.source.span(0, 0),
            f"{what}, so there is nowhere to walk",
            help="join three points with triangle { points=A,B,C }",
        )


@check(
    catalogue.DEGENERATE_TRIANGLE,
    wrong=ending_in("point gate { x=150 y=310 }", YARD),
    right=ending_in(GATE, YARD),
)
def degenerate_triangle(subject: Subject) -> Iterator[Finding]:
    """A triangle names one point twice, or its corners lie on one line. Nobody can stand in it, and a
    character's look cannot be blended across it.
    """
    file, spots = subject.file, subject.mesh.spots
    for index in subject.mesh.degenerate:
        corners = file.statements[index].corners
        if twice := next((a for a, b in combinations(corners, 2) if a == b), None):
            message = f"{file.called(index)} names {quote(twice)} more than once"
            yield Finding(file.corner_spans(index, twice)[1], message, help="name three different points")
            continue
        same = next((pair for pair in combinations(corners, 2) if spots[pair[0]] == spots[pair[1]]), None)
        names = listing([quote(name) for name in same or corners])
        cause = "are in one place" if same else "lie on one line"
        yield Finding(
            file.head_span(index),
            f"{file.called(index)} has no area: {names} {cause}",
            help="move a point, or remove the triangle",
            related=tuple(defined(subject.mesh, name) for name in same or corners),
        )


@check(
    catalogue.OVERLAPPING_TRIANGLES,
    wrong=ending_in(GATE, "point barn { x=130 y=260 }", YARD, _LANE),
    right=ending_in(GATE, "point barn { x=330 y=190 }", YARD, _LANE),
)
def overlapping_triangles(subject: Subject) -> Iterator[Finding]:
    """Some ground lies inside two triangles: their sides cross, one is inside the other, or they fold over a
    side that they share. To touch is not to overlap. The later triangle gets one finding, with a link to an
    earlier one.
    """
    file, mesh = subject.file, subject.mesh
    for later, earlier in mesh.overlaps.items():
        cause, remedy = _how_they_overlap(mesh, later, earlier)
        yield Finding(
            file.head_span(later),
            f"{file.called(later)} overlaps {file.called(earlier)}",
            note=cause,
            help=remedy,
            related=(Related(file.head_span(earlier), "the earlier triangle"),),
        )


def _how_they_overlap(mesh: Mesh, later: int, earlier: int) -> tuple[str, str | None]:
    own, other = mesh.file.statements[later].corners, mesh.corners[earlier]
    shared = [quote(name) for name in own if name in other]
    if len(shared) == len(own):
        return "they have the same corners", "remove one of them"
    if len(shared) == 2:
        tips = listing([quote(name) for name in (*own, *other) if quote(name) not in shared])
        return (
            f"they fold over the side from {shared[0]} to {shared[1]}",
            f"{tips} must lie on opposite sides of it",
        )
    if all(holds(mesh.shapes[earlier], spot) for spot in mesh.shapes[later]):
        return "it lies wholly inside the earlier one", None
    if all(holds(mesh.shapes[later], spot) for spot in mesh.shapes[earlier]):
        return "it covers the whole of the earlier one", None
    return "their sides cross", None


@check(
    catalogue.T_JUNCTION,
    wrong=_KITE + "triangle { points=west,east,south }",
    right=_KITE + "triangle { points=west,mid,south }\ntriangle { points=mid,east,south }",
)
def t_junction(subject: Subject) -> Iterator[Finding]:
    """A corner of one triangle lies inside a side of another. The floor looks whole, but triangles are
    neighbours only if they name the same two points, so there is an invisible wall along that side. The quick
    fix splits the triangle at the corner.
    """
    file, mesh = subject.file, subject.mesh
    for junction in mesh.junctions:
        (a, b), corners = junction.side, junction.corners
        others = f" and {count(len(corners) - 1, 'more corner')} lie" if len(corners) > 1 else " lies"
        yield Finding(
            file.head_span(junction.triangle),
            f"point {quote(corners[0])}{others} inside the side from {quote(a)} to {quote(b)}, "
            "so nobody can cross there",
            help="split this triangle there, so that each part of the side is shared whole",
            related=tuple(defined(mesh, name) for name in corners),
            fix=_split(mesh, junction),
        )


def _split(mesh: Mesh, junction: Junction) -> Fix:
    file, (a, b) = mesh.file, junction.side
    (tip,) = set(mesh.corners[junction.triangle]) - {a, b}
    parts = pairwise([*junction.corners, b])
    added = "".join(f"{file.source.newline}triangle {{ points={tip},{p},{q} }}" for p, q in parts)
    edits = (
        Edit(file.corner_spans(junction.triangle, b)[0], junction.corners[0]),
        Edit(file.span(junction.triangle).after, added),
    )
    return Fix(f"Split into {len(junction.corners) + 1} triangles", edits)


def defined(mesh: Mesh, name: str) -> Related:
    x, y = mesh.spots[name]
    return Related(mesh.file.name_span(mesh.file.points[name]), f"at {x},{y}")
