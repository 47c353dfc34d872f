"""Finds the definition and the references of a name, and renames it."""

from collections.abc import Mapping
from functools import partial

from levelsmith.errors import UsageError
from levelsmith.formats.path.attributes import Keyword
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.syntax.words import flaw_in_name
from levelsmith.kit.editor import Name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span


def point_at(file: PathFile, offset: int) -> tuple[str, Span] | None:
    """The name of a point at the cursor, where it is defined or where it is a corner."""
    index = file.statement_at(offset)
    if index is None:
        return None
    statement = file.statements[index]
    own = [statement.outline.name] if statement.keyword is Keyword.POINT and statement.outline.name else []
    for inner in (*own, *statement.corner_spans):
        if inner.start <= offset - file.starts[index] <= inner.end:
            return statement.read(inner), file.place(index, inner)
    return None


def name_at(file: PathFile, offset: int) -> Name | None:
    if point := point_at(file, offset):
        name, span = point
        return _name(file, file.points, name, span, file.mentions(name))
    index = file.statement_at(offset)
    if index is None or not (title := file.statements[index].name):
        return None
    span = file.name_span(index)
    return _name(file, file.named_triangles, title, span, []) if span.start <= offset <= span.end else None


def _name(file: PathFile, known: Mapping[str, int], name: str, span: Span, uses: list[Span]) -> Name:
    first = known.get(name)
    repeats = [index for index, original in file.repeats if original == first]
    definitions = [] if first is None else [file.name_span(index) for index in (first, *repeats)]
    # To rename a second definition is to tell it from the first, which keeps the uses.
    renamed = [span] if span in definitions[1:] else [*definitions[:1], *uses]
    return Name(span, definitions, uses, partial(_rename, file, known, name, renamed))


def _rename(file: PathFile, known: Mapping[str, int], old: str, spans: list[Span], new: str) -> list[Edit]:
    if not new:
        raise UsageError("a name cannot be empty")
    if flaw := flaw_in_name(new):
        raise UsageError(f"a name is made of letters and digits, but {quote(new)} holds {flaw}")
    # To give an undefined name that of a point is to mend its spelling.
    if new != old and new in known and old in known:
        raise UsageError(f"there is already a {file.called(known[new])}, on line {file.line(known[new])}")
    return [Edit(span, new) for span in spans]
