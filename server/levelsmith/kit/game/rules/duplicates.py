"""The check `duplicate-room`. It is about a whole collection, so the document runs it."""

from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.lint.check import parse_error
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.shared import DUPLICATE_ROOM
from levelsmith.text.source import Source, Span

duplicate_room = parse_error(
    DUPLICATE_ROOM,
    "With `many = true`, a file holds the same level twice. That is often a copy that was never changed.",
    wrong="#.#\n###\n\n#.#\n###",
    right="#.#\n###\n\n..#\n###",
    beside=defined("#.", "many = true"),
    file_name=FILE_NAME,
)


def duplicate(source: Source, level: LevelText, first: LevelText, index: int) -> Finding:
    """Returns the finding of a level that is the same as the earlier one at an index."""

    def first_row(text: LevelText) -> Span:
        line = source.position(text.span.start).line
        return source.span(text.span.start, source.line_start(line) + len(source.line(line)))

    related = (Related(first_row(first), "the first one"),)
    return Finding(first_row(level), f"this level is the same as level {index + 1:,}", related=related)
