"""Lays a file out afresh: tidily, or in the other notation."""

import re
from collections.abc import Iterator

from levelsmith.errors import ConversionError
from levelsmith.formats.pathery import keywords, tiles, writing
from levelsmith.formats.pathery.editing.roles import map_cells
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.reading import Reading
from levelsmith.formats.pathery.syntax import pieces
from levelsmith.formats.pathery.syntax.reader import WORDS
from levelsmith.formats.pathery.syntax.words import comments
from levelsmith.lint.finding import Fix
from levelsmith.text.edits import Edit, lines_with_ends

_INDENT = "  "
_SPELLINGS = (
    {word: str(keyword) for word, keyword in keywords.BY_WORD.items()}
    | {tiles.name(block).lower(): tiles.name(block) for block in tiles.BLOCKS}
    | {code: code for code in tiles.BY_CODE}
)


def formatted(reading: Reading) -> str | None:
    """Lines stay as they are broken. Words get their usual case and one space, and the map its columns."""
    source = reading.source
    if reading.is_code or any(fault.blocks for fault in reading.faults):
        return None
    line_of = source.position
    cells = [span for span, _ in map_cells(reading.program)]
    column = max(span.end - span.start for span in cells)
    rows = {line_of(span.start).line for span in cells}
    inner = {
        line
        for piece in pieces.cut(source.text)
        for line in range(line_of(piece.start).line + 1, line_of(piece.end).line + 1)
    }
    tidy: list[str] = []
    for number, line in enumerate(lines_with_ends(source.text), start=1):
        text = line.rstrip("\r\n")
        words = _laid_out(text, column if number in rows else 0)
        is_indented = number in inner and not words.startswith(str(Keyword.END_OF_MAP))
        if words or (tidy and tidy[-1].strip()):
            tidy.append(
                _INDENT * (is_indented and bool(words)) + words + (line[len(text) :] or source.newline)
            )
    return "".join(tidy if tidy[-1].strip() else tidy[:-1])


def other_notation(reading: Reading) -> Iterator[Fix]:
    """Only where the file's name allows both: a `*.pathery` cannot hold words."""
    source, base = reading.source, reading.program.base
    if base is None or any(fault.blocks for fault in reading.faults):
        return
    if reading.is_code and not source.id.lower().removesuffix(".txt").endswith(".blockcode"):
        return
    try:
        conversion = (writing.to_words if reading.is_code else writing.to_code)(reading.program, base)
    except ConversionError:
        return
    loses = not reading.is_code and next(comments(source), None)
    title = "Convert to words" if reading.is_code else "Convert to a map code"
    edit = Edit(source.span(0, len(source.text)), conversion.text.replace("\n", source.newline))
    yield Fix(title + " (drops the comments)" * bool(loses), (edit,))


def _laid_out(line: str, column: int) -> str:
    string, comment, word = map(WORDS.pattern, ("STRING", "COMMENT", "WORD"))
    parts = re.finditer(f'{string}|{comment}|(?i:name|extra)(?=")|{word}', line)
    spelt = (_SPELLINGS.get(part[0].lower(), part[0].rstrip()) for part in parts)
    return " ".join(each.ljust(column) for each in spelt).rstrip()
