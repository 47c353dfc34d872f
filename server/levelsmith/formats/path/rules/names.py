"""The checks for names that are taken, unknown or unused."""

from collections.abc import Iterator

from levelsmith.formats.path.attributes import POINTS
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.rules.examples import BARN, GATE, LANE, YARD, ending_in
from levelsmith.formats.path.syntax.words import flaw_in_name, shown
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import DUPLICATE_ID, NOT_PORTABLE
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import did_you_mean

UNKNOWN_POINT = Rule(
    "unknown-point", "A triangle names a point that is not defined", Severity.ERROR, blocks=True
)
UNUSED_POINT = Rule("unused-point", "No triangle uses a point", Severity.WARNING)


@check(DUPLICATE_ID, wrong=ending_in(GATE, "point well { x=300 y=200 }", YARD), right=ending_in(GATE, YARD))
def duplicate_id(mesh: Mesh) -> Iterator[Finding]:
    """Two points, or two triangles, have the same name. A point and a triangle may share a name, and letter
    case counts. Until it is mended, triangles use the first point of that name.
    """
    file = mesh.file
    for index, first in file.repeats:
        statement = file.statements[index]
        yield Finding(
            file.name_span(index),
            f"there is already a {statement.keyword} named {quote(statement.name or '')}",
            help="give this one another name, or remove it",
            related=(Related(file.name_span(first), "first defined here"),),
        )


@check(
    UNKNOWN_POINT,
    wrong=ending_in(GATE, "triangle yard { points=door,well,gaet }"),
    right=ending_in(GATE, YARD),
)
def unknown_point(mesh: Mesh) -> Iterator[Finding]:
    """A triangle names a point that the file does not define, before it or after it. Letter case counts. A
    name is reported once, with a link to each other triangle that uses it.
    """
    for name, meant in mesh.file.unknown.items():
        first, *others = mentions = mesh.file.mentions(name)
        yield Finding(
            first,
            f"no point is named {shown(name)}{did_you_mean(meant)}",
            help=None if meant else "define the point, or name one that exists",
            related=tuple(Related(span, "also named here") for span in others),
            fix=Fix(f"Change to {meant}", tuple(Edit(span, meant) for span in mentions)) if meant else None,
        )


@check(UNUSED_POINT, wrong=ending_in(GATE, BARN, YARD), right=ending_in(GATE, BARN, YARD, LANE))
def unused_point(mesh: Mesh) -> Iterator[Finding]:
    """No triangle has this point as a corner, so it has no effect. Most often a triangle is missing."""
    file = mesh.file
    meant = set(file.unknown.values())
    unused = [name for name in file.unused if name not in meant and not file.point(name).errors]
    if not (unused and file.triangles):
        return
    short = (POINTS.values - len(set(file.statements[index].corners)) for index in mesh.doubtful)
    if len(unused) <= sum(max(lacking, 0) for lacking in short):
        return
    for index in (file.points[name] for name in unused):
        yield Finding(
            file.name_span(index),
            f"no triangle uses {file.called(index)}",
            help="make it a corner of a triangle, or remove it",
            fix=Fix("Remove the point", (file.removal(index),)),
        )


@check(
    NOT_PORTABLE,
    wrong=ending_in(GATE, "triangle back_yard { points=door,well,gate } // by the well"),
    right=ending_in(GATE, "triangle backYard { points=door,well,gate }"),
)
def not_portable(mesh: Mesh) -> Iterator[Finding]:
    """Levelsmith allows `//` comments, and `_` and accented letters in names. The manual of 2path, AGAST's
    own converter, mentions none of them. This is said once a file, at the first.
    """
    file = mesh.file
    firsts = {"comments": file.comments[0]} if file.comments else {}
    if "_" in file.source.text or not file.source.text.isascii():
        for index, name in enumerate(statement.name for statement in file.statements):
            if name and not (name.isascii() and name.isalnum()) and not flaw_in_name(name):
                what = "`_` in a name" if "_" in name else "letters other than A to Z in a name"
                firsts.setdefault(what, file.name_span(index))
    if firsts:
        yield Finding(
            min(firsts.values()),
            f"AGAST's 2path is not known to accept {listing(list(firsts), 'or')}",
            help="if only Levelsmith reads this file, ignore not-portable in levelsmith.toml",
        )
