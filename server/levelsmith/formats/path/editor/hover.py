"""The hovers of a point, a triangle and an attribute."""

from collections.abc import Iterator, Sequence

from levelsmith.formats.path.attributes import ATTRIBUTES_OF, Attribute, Keyword
from levelsmith.formats.path.editor.names import point_at
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.model import PathFile
from levelsmith.kit.editor import Hover
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span

_MOST_LISTED = 12


def hover(mesh: Mesh, offset: int) -> Hover | None:
    file = mesh.file
    index = file.statement_at(offset)
    if index is None or (keyword := file.statements[index].keyword) is None or file.in_comment(offset):
        return None
    statement = file.statements[index]
    if (head := file.head_span(index)).holds(offset):
        return (_point if keyword is Keyword.POINT else _triangle)(mesh, index, head)
    if (corner := point_at(file, offset)) and corner[1].holds(offset):
        name, span = corner
        return _point(mesh, file.points[name], span) if name in file.points else None
    for setting in statement.outline.settings:
        attribute = ATTRIBUTES_OF[keyword].get(statement.read(setting.name).lower())
        if attribute and (span := file.place(index, setting.span)).holds(offset):
            return Hover(span, attribute.name, [attribute.meaning, _terms(attribute)])
    return None


def _terms(attribute: Attribute) -> str:
    need = "It is required." if attribute.default is None else f"The default is {attribute.default}."
    return f"It takes {attribute.takes}. {need}"


def _point(mesh: Mesh, index: int, span: Span) -> Hover:
    file = mesh.file
    statement = file.statements[index]
    usage = None
    if statement.position and not statement.errors:
        (x, y), (scale, color, alpha, z) = statement.position, statement.look
        usage = f"x={x} y={y} scale={scale} color={','.join(map(str, color))} alpha={alpha} z={z}"
    users = file.users.get(statement.name or "", [])
    use = f"A corner of {count(len(users), 'triangle')}: {_listed(file, users)}." if users else ""
    return Hover(
        span, printable(f"Point {statement.name or ''}".strip()), [use or "No triangle uses it."], usage
    )


def _triangle(mesh: Mesh, index: int, span: Span) -> Hover:
    title = f"Triangle {mesh.file.statements[index].name or ''}".strip()
    return Hover(span, printable(title), list(_triangle_facts(mesh, index)))


def _triangle_facts(mesh: Mesh, index: int) -> Iterator[str]:
    if index not in mesh.shapes:
        yield (
            "It has no area."
            if index in mesh.degenerate
            else "It needs three points whose positions are known."
        )
        return
    file, area = mesh.file, mesh.area(index)
    yield f"Its area is {f'{area:,.1f}'.removesuffix('.0')} square pixel{'' if area == 1 else 's'}."
    a, b, c = file.statements[index].corners
    for (start, end), other in zip(((a, b), (b, c), (c, a)), mesh.neighbours(index), strict=True):
        beyond = "the edge of the path" if other is None else f"shared with {_listed(file, [other])}"
        yield printable(f"From {start} to {end}: {beyond}.")


def _listed(file: PathFile, triangles: Sequence[int]) -> str:
    names = [
        printable(file.statements[index].name or f"the one on line {file.line(index)}")
        for index in triangles[:_MOST_LISTED]
    ]
    more = len(triangles) - _MOST_LISTED
    return listing([*names, f"{more:,} more"] if more > 0 else names)
