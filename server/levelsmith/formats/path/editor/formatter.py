"""Lays a path out with a definition to a line. Only spaces, line breaks and the case of keywords change."""

import re
from collections.abc import Iterator

from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.syntax.parser import Declaration
from levelsmith.formats.path.syntax.words import COMMENT, words
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import LINE_BREAK

_INDENT = "  "
_COMMENTS = re.compile(f"({COMMENT.pattern})")


def formatted(file: PathFile) -> str | None:
    if any(each.rule is SYNTAX_ERROR for each in file.errors()):
        return None
    text, newline = file.source.text, file.source.newline
    pieces: list[str] = []
    end = 0
    for start, statement in zip(file.starts, file.statements, strict=True):
        pieces += (_gap(text[end:start], newline, ""), *_definition(statement, newline))
        end = start + len(statement.text)
    # The last line keeps its own line end, and the blank lines after it go.
    body = "".join([*pieces, _gap(text[end:], newline, "")]).lstrip()
    last_break = LINE_BREAK.search(body, len(body.rstrip("\r\n")))
    return body[: last_break.end()] if last_break else body


def _definition(statement: Declaration, newline: str) -> Iterator[str]:
    """A definition with a comment inside keeps its lines, so that the comment stays with what it is about."""
    text, outline = statement.text, statement.outline
    keys = {outline.first_word.start, *(setting.name.start for setting in outline.settings)}
    keeps_lines = COMMENT.search(text) is not None
    end, previous = 0, ""
    for word in words(text):
        gap = text[end : word.start]
        if keeps_lines and LINE_BREAK.search(gap):
            yield _gap(gap, newline, _INDENT) + ("" if word.text in "{}" else _INDENT)
        elif previous and word.text not in "=," and previous not in "=,":
            yield " "
        yield word.text.lower() if word.start in keys else word.text
        end, previous = word.end, word.text


def _gap(gap: str, newline: str, indent: str) -> str:
    """The comments and blank lines between two words, up to the start of the line that the second begins."""
    if gap == newline:
        return gap
    parts = _COMMENTS.split(gap)
    pieces = []
    for space, comment in zip(parts[::2], [*parts[1::2], None], strict=True):
        breaks = LINE_BREAK.findall(space)
        # Two of the same kind, as a CR and then an LF would read as one.
        if breaks:
            pieces.append(breaks[0] * min(len(breaks), 2))
        else:
            pieces.append(" " if comment else newline)
        if comment:
            pieces.append((indent if breaks else "") + comment.rstrip(" \t"))
    return "".join(pieces)
