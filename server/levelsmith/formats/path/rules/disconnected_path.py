"""The check that a path is one piece, and the search for the cause if it is not."""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.formats.path.geometry import Spot
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.rules import catalogue
from levelsmith.formats.path.rules.examples import GATE, YARD, ending_in
from levelsmith.formats.path.rules.shape import defined
from levelsmith.formats.path.rules.subject import Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count

_BARN = "point barn { x=330 y=190 }"


class _Cause(NamedTuple):
    words: str = ""
    help: str = "join it to the rest with a triangle that shares a whole side with each"
    related: tuple[Related, ...] = ()
    fix: Fix | None = None


@check(
    catalogue.DISCONNECTED_PATH,
    wrong=ending_in(
        GATE, _BARN, "point post { x=150 y=180 }", YARD, "triangle lane { points=well,barn,post }"
    ),
    right=ending_in(GATE, _BARN, YARD, "triangle lane { points=well,barn,gate }"),
)
def disconnected_path(subject: Subject) -> Iterator[Finding]:
    """A character crosses from one triangle to another only where both name the same two points. All the
    triangles must form one piece in this way: holes are fine, but islands are not. Each piece but the one
    with the most triangles gets a finding.

    A common cause is two points in one place: the triangles seem to share a side, but do not.
    """
    file, mesh = subject.file, subject.mesh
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
            return _Cause(words, "split the triangle that has that side", (defined(mesh, name),))
        if meetings:
            name = next(iter(meetings))
            return _Cause(
                f"the two touch only at a corner, such as {quote(name)}", related=(defined(mesh, name),)
            )
        return _Cause()

    def _met_as(self, name: str, number: int) -> str | None:
        """Returns the name that another piece has for a point's position."""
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
            "neighbours must name the same two points, so use one name for each position",
            (defined(mesh, name), defined(mesh, other)),
            Fix(f"Use {other} for {name}" if len(twins) == 1 else "Use the other piece's points", edits),
        )
