"""Lays a file out as the game wants it."""

from collections.abc import Iterator
from itertools import islice

from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.settings import HEIGHT, MAPSTART, WIDTH
from levelsmith.formats.pacman.syntax import errors
from levelsmith.lint.finding import Fix
from levelsmith.text.edits import Edit, joined_lines
from levelsmith.text.source import ROW_END


def formatted(model: PacmanMap) -> str | None:
    """Returns one `name=value` a line, spelt as the game does, without the blanks that mean nothing."""
    if any(error.rule is not errors.JOINED_OPTIONS for error in model.errors):
        return None
    return joined_lines(model.source, _lines(model))


def _lines(model: PacmanMap) -> Iterator[tuple[str, int]]:
    """Yields each tidy line with an offset in the line that it comes from."""
    header = model.header
    assert header.marker is not None
    lines = [(f"{each.key or each.name.text}={each.value.text}", each.span) for each in header.options]
    previous = lines[0][1] if lines else header.marker.span
    for text, span in [*lines, (MAPSTART, header.marker.span)]:
        line_ends = list(islice(ROW_END.finditer(model.source.text, previous.end, span.start), 2))
        if len(line_ends) > 1:
            yield "", line_ends[0].end()
        yield text, span.start
        previous = span
    yield from zip(model.drawing.rows, model.drawing.starts, strict=True)


def shrink_to_fit(model: PacmanMap, offset: int) -> Iterator[Fix]:
    """Offers to lower `x` and `y` to the map's size. If they are too small, `map-too-large` has the fix."""
    sizes = {WIDTH: model.drawing.width, HEIGHT: model.drawing.height}
    spans = [model.settings[key].span for key in sizes if key in model.settings]
    slack = {key: size for key, size in sizes.items() if 0 < size < (model.number(key) or 0)}
    if slack and any(span.touches(offset) for span in spans):
        edits = tuple(Edit(model.settings[key].value.span, str(size)) for key, size in slack.items())
        yield Fix(f"Shrink the level to its map: {', '.join(f'{key}={slack[key]}' for key in slack)}", edits)
