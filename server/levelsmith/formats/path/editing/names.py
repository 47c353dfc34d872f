"""Definition, references and rename."""

from collections.abc import Mapping, Sequence
from functools import partial

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Name
from levelsmith.formats.path.attributes import Keyword
from levelsmith.formats.path.reading import Reading
from levelsmith.formats.path.syntax.words import flaw_in_name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span


def point_at(reading: Reading, offset: int) -> tuple[str, Span] | None:
    """The name of a point at the cursor, where it is defined or where it is a corner."""
    index = reading.statement_at(offset)
    if index is None:
        return None
    statement = reading.statements[index]
    own = [statement.outline.name] if statement.keyword is Keyword.POINT and statement.outline.name else []
    for inner in (*own, *statement.corner_spans):
        if inner.start <= offset - reading.starts[index] <= inner.end:
            return statement.read(inner), reading.place(index, inner)
    return None


def name_at(reading: Reading, offset: int) -> Name | None:
    if point := point_at(reading, offset):
        name, span = point
        return _name(reading, reading.points, name, span, reading.mentions(name))
    index = reading.statement_at(offset)
    if index is None or not (title := reading.statements[index].name):
        return None
    span = reading.name_span(index)
    return (
        _name(reading, reading.named_triangles, title, span, []) if span.start <= offset <= span.end else None
    )


def _name(reading: Reading, known: Mapping[str, int], name: str, span: Span, uses: list[Span]) -> Name:
    first = known.get(name)
    repeats = [index for index, original in reading.repeats if original == first]
    definitions = [] if first is None else [reading.name_span(index) for index in (first, *repeats)]
    # To rename a second definition is to tell it from the first, which keeps the uses.
    renamed = [span] if span in definitions[1:] else [*definitions[:1], *uses]
    taken = {} if first is None else known
    return Name(span, definitions, uses, partial(_rename, reading, taken, name, renamed))


def _rename(
    reading: Reading, taken: Mapping[str, int], old: str, spans: list[Span], new: str
) -> Sequence[Edit]:
    if not new:
        raise UsageError("a name cannot be empty")
    if flaw := flaw_in_name(new):
        raise UsageError(f"a name is made of letters and digits, but {quote(new)} holds {flaw}")
    if new != old and new in taken:
        raise UsageError(
            f"there is already a {reading.called(taken[new])}, on line {reading.line(taken[new])}"
        )
    return [Edit(span, new) for span in spans]
