"""Lays a file out as the game wants it."""

from collections.abc import Iterator

from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules import catalogue
from levelsmith.formats.pacman.settings import HEIGHT, MAPSTART, WIDTH
from levelsmith.lint.finding import Fix
from levelsmith.text.edits import Edit
from levelsmith.text.source import LINE_BREAK, Source


def formatted(model: PacmanMap) -> str | None:
    """One `name=value` a line, spelt as the game does, and no blanks that the reader would ignore."""
    if any(error.rule is not catalogue.JOINED_OPTIONS for error in model.errors):
        return None
    source = model.source
    pieces = ["\ufeff"] if source.text.startswith("\ufeff") else []
    for text, number in _lines(model):
        end = _line_end(source, number)
        # With the blanks between them gone, a CR and an LF would become one line end.
        is_merging = not text and end == "\n" and pieces[-1].endswith("\r")
        pieces.append(text + ("\r" if is_merging else end))
    return "".join(pieces)


def _lines(model: PacmanMap) -> Iterator[tuple[str, int]]:
    """Each with the number of the line that it comes from."""
    header, position = model.header, model.source.position
    assert header.marker is not None
    lines = [(f"{each.key or each.name.text}={each.value.text}", each.span) for each in header.options]
    previous = None
    for text, span in [*lines, (MAPSTART, header.marker.span)]:
        number = position(span.start).line
        if previous is not None and number > previous + 1:
            yield "", previous + 1
        yield text, number
        previous = number
    for below, row in enumerate(model.drawing.rows, start=1):
        yield row, number + below


def _line_end(source: Source, number: int) -> str:
    found = LINE_BREAK.search(source.text, source.line_start(number))
    return found.group() if found else source.newline


def shrink_to_fit(model: PacmanMap, offset: int) -> Iterator[Fix]:
    """Offered on `x` and `y`. Where they are too small, `map-too-large` has the fix."""
    sizes = {WIDTH: model.drawing.width, HEIGHT: model.drawing.height}
    spans = [model.settings[key].span for key in sizes if key in model.settings]
    slack = {key: size for key, size in sizes.items() if 0 < size < (model.number(key) or 0)}
    if slack and any(span.start <= offset <= span.end for span in spans):
        edits = tuple(Edit(model.settings[key].value.span, str(size)) for key, size in slack.items())
        yield Fix(f"Shrink the level to its map: {', '.join(f'{key}={slack[key]}' for key in slack)}", edits)
