"""The checks of the floor's shape: triangles that are flat, lie badly against another, or are cut off."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from levelsmith.formats.path.geometry import Spot, holds
from levelsmith.formats.path.mesh import Junction, Mesh
from levelsmith.formats.path.rules.examples import BARN, GATE, LANE, YARD, ending_in
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing

NO_TRIANGLES = Rule("no-triangles", "The path has nowhere to stand", Severity.WARNING)
DEGENERATE_TRIANGLE = Rule("degenerate-triangle", "A triangle has no area", Severity.ERROR)
OVERLAPPING_TRIANGLES = Rule("overlapping-triangles", "Two triangles cover the same ground", Severity.ERROR)
DISCONNECTED_PATH = Rule("disconnected-path", "The path falls into separate pieces", Severity.ERROR)
T_JUNCTION = Rule("t-junction", "A corner lies inside another triangle's side", Severity.WARNING)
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


@check(NO_TRIANGLES, wrong=ending_in(GATE), right=ending_in(GATE, YARD))
def no_triangles(mesh: Mesh) -> Iterator[Finding]:
    """Points alone make no floor: a character can stand only inside a triangle."""
    file = mesh.file
    if not file.triangles and all(statement.keyword for statement in file.statements):
        what = "the path has no triangle" if file.source.text.strip() else "the file is empty"
        yield Finding(
            file.head_span(0) if file.statements else file.source.span(0, 0),
            f"{what}, so there is nowhere to walk",
            help="trace the floor in the preview, or join three points with triangle { points=A,B,C }",
        )


@check(
    DEGENERATE_TRIANGLE,
    wrong=ending_in("point gate { x=150 y=310 }", YARD),
    right=ending_in(GATE, YARD),
)
def degenerate_triangle(mesh: Mesh) -> Iterator[Finding]:
    """A triangle names one point twice, or its three corners lie on one line, so nobody can stand in it."""
    file, spots = mesh.file, mesh.spots
    for index in mesh.degenerate:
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
            related=tuple(_defined(mesh, name) for name in same or corners),
        )


@check(
    OVERLAPPING_TRIANGLES,
    wrong=ending_in(GATE, "point barn { x=130 y=260 }", YARD, LANE),
    right=ending_in(GATE, BARN, YARD, LANE),
)
def overlapping_triangles(mesh: Mesh) -> Iterator[Finding]:
    """Some ground lies inside two triangles: their sides cross, one is inside the other, or they fold over a
    side that they share. To touch is not to overlap. The later triangle gets one finding, with a link to an
    earlier one.
    """
    file = mesh.file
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


class _Cause(NamedTuple):
    words: str = ""
    help: str = "join it to the rest with a triangle that shares a whole side with each"
    related: tuple[Related, ...] = ()
    fix: Fix | None = None


@check(
    DISCONNECTED_PATH,
    wrong=ending_in(GATE, BARN, "point post { x=150 y=180 }", YARD, LANE.replace("gate", "post")),
    right=ending_in(GATE, BARN, YARD, LANE),
)
def disconnected_path(mesh: Mesh) -> Iterator[Finding]:
    """A character crosses from one triangle to another only where both name the same two points. All the
    triangles must form one piece in this way: holes are fine, but islands are not. Each piece but the one
    with the most triangles gets a finding.

    A common cause is two points in one place: the triangles seem to share a side, but do not.
    """
    file = mesh.file
    if len(mesh.pieces) < 2:
        return
    causes = _Causes(mesh)
    for number, piece in enumerate(mesh.pieces[1:], start=1):
        cause = causes.of(number)
        first = file.called(piece[0])
        cut_off = f"{first} and {count(len(piece) - 1, 'other')} are" if len(piece) > 1 else f"{first} is"
        yield Finding(
            file.head_span(piece[0]),
            f"{cut_off} cut off from the rest of the path{': ' if cause.words else ''}{cause.words}",
            help=cause.help,
            related=cause.related,
            fix=cause.fix,
        )


class _Causes:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._piece_of = {index: number for number, piece in enumerate(mesh.pieces) for index in piece}
        self._owners: dict[Spot, dict[int, str]] = {}
        """The pieces that have a corner in each place, the largest first, and what each calls it."""
        for index, number in self._piece_of.items():
            for name in mesh.corners[index]:
                self._owners.setdefault(mesh.spots[name], {}).setdefault(number, name)
        self._junctions: dict[int, str] = {}
        for junction in mesh.junctions:
            for name in junction.corners:
                touching = {self._piece_of[junction.triangle], *self._owners[mesh.spots[name]]}
                if len(touching) > 1:
                    self._junctions |= dict.fromkeys(touching, name)

    def of(self, number: int) -> _Cause:
        mesh = self._mesh
        piece = mesh.pieces[number]
        names = dict.fromkeys(name for index in piece for name in mesh.file.statements[index].corners)
        meetings = {name: other for name in names if (other := self._met_as(name, number))}
        if twins := {name: other for name, other in meetings.items() if name != other}:
            return self._twins(piece, twins)
        if name := self._junctions.get(number):
            words = f"point {quote(name)} lies inside a side, and only a whole side can be shared"
            return _Cause(words, "split the triangle that has that side", (_defined(mesh, name),))
        if meetings:
            name = next(iter(meetings))
            words = f"the two touch only at a corner, such as {quote(name)}"
            return _Cause(words, related=(_defined(mesh, name),))
        return _Cause()

    def _met_as(self, name: str, number: int) -> str | None:
        owners = self._owners[self._mesh.spots[name]]
        return next((other for piece, other in owners.items() if piece != number), None)

    def _twins(self, piece: list[int], twins: dict[str, str]) -> _Cause:
        mesh, file = self._mesh, self._mesh.file
        name, other = next(iter(twins.items()))
        x, y = mesh.spots[name]
        edits = tuple(
            Edit(file.corner_spans(index, corner)[0], twins[corner])
            for index in piece
            for corner in mesh.corners[index]
            if corner in twins
        )
        return _Cause(
            f"{quote(name)} and {quote(other)} are different points at the same position, {x},{y}",
            "neighbors must name the same two points, so use one name for each position",
            (_defined(mesh, name), _defined(mesh, other)),
            Fix(f"Use {other} for {name}" if len(twins) == 1 else "Use the other piece's points", edits),
        )


@check(
    T_JUNCTION,
    wrong=_KITE + "triangle { points=west,east,south }",
    right=_KITE + "triangle { points=west,mid,south }\ntriangle { points=mid,east,south }",
)
def t_junction(mesh: Mesh) -> Iterator[Finding]:
    """A corner of one triangle lies inside a side of another. The floor looks whole, but triangles are
    neighbors only if they name the same two points, so there is an invisible wall along that side. The quick
    fix splits the triangle at the corner.
    """
    file = mesh.file
    for junction in mesh.junctions:
        (a, b), corners = junction.side, junction.corners
        others = f" and {count(len(corners) - 1, 'more corner')} lie" if len(corners) > 1 else " lies"
        yield Finding(
            file.head_span(junction.triangle),
            f"point {quote(corners[0])}{others} inside the side from {quote(a)} to {quote(b)}, "
            "so nobody can cross there",
            help="split this triangle there, so that each part of the side is shared whole",
            related=tuple(_defined(mesh, name) for name in corners),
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


def _defined(mesh: Mesh, name: str) -> Related:
    x, y = mesh.spots[name]
    return Related(mesh.file.name_span(mesh.file.points[name]), f"at {x},{y}")
