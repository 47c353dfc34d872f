"""Reads the map itself, and sets aside the lines in it that are no rows."""

import re
from array import array
from collections.abc import Iterable

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.settings import MAPSTART
from levelsmith.formats.pacman.syntax import errors
from levelsmith.formats.pacman.syntax.lines import GRAMMAR, MOST_OPTIONS, Option, has_words, parse_line
from levelsmith.formats.pacman.syntax.parser import MapHeader
from levelsmith.formats.pacman.tiles import WALL
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Related, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE, UNKNOWN_TILE
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, line_removal
from levelsmith.text.source import BLANKS, ROW_END, Source, Word, count_row_ends
from levelsmith.text.statements import Mismatch, StatementParser
from levelsmith.tilemap.textgrid import CharacterGrid

_LINE = re.compile(rf"([^\r\n]*)(?:{ROW_END.pattern}|\Z)")
_SUSPECT = re.compile(r"[=/A-EH-OQS-Za-fh-qs-z]")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)[ \t]*=")
# A map at the limit with a row too many is still read, so that it is told which row that is.
_MOST_DRAWN = MAX_CELLS + MAX_CELLS // 10


class MapRows(CharacterGrid):
    """The rows as they are typed, without the blanks at their ends."""

    rows: list[str]
    starts: "array[int]"

    def __init__(self, source: Source, errors: Iterable[Violation] = ()) -> None:
        super().__init__(source, [], array("l"))
        self.width = 0
        self.faulty: set[int] = set()
        """The rows that hold something that is no tile."""
        self.late: list[Option] = []
        self.errors = list(errors)

    @property
    def height(self) -> int:
        return len(self.rows)


def read_rows(source: Source, parser: StatementParser, header: MapHeader) -> MapRows:
    drawing, text = MapRows(source), source.text
    if header.map_start is None:
        return drawing
    start, end = header.map_start, len(text.rstrip(BLANKS + "\r\n"))
    if count_row_ends(text[start:end]) >= MAX_CELLS:
        return _too_large(source, header, f"{MAX_CELLS:,} cells")
    for match in _LINE.finditer(text, start, max(start, end)):
        row: str | None = match[1].rstrip(BLANKS)
        if row and len(row) <= _MOST_DRAWN and _SUSPECT.search(row):
            line = source.word(match.start(), match.start() + len(row))
            row = _sift(source, parser, header, drawing, line)
        if row is not None:
            drawing.rows.append(row)
            drawing.starts.append(match.start())
            drawing.width = max(drawing.width, len(row))
        if row and drawing.width * drawing.height > _MOST_DRAWN:
            return _too_large(source, header, f"{MAX_CELLS:,} cells")
        if len(drawing.errors) > MOST_OPTIONS:
            return _too_large(source, header, f"{MOST_OPTIONS:,} lines of text among its rows")
    while drawing.rows and not drawing.rows[-1]:
        drawing.rows.pop()
        drawing.starts.pop()
    refused = {row for row in set(drawing.rows) if isinstance(parser.parse(GRAMMAR, "row", row), Mismatch)}
    drawing.faulty = {y for y, row in enumerate(drawing.rows) if row in refused} if refused else set()
    return drawing


def _too_large(source: Source, header: MapHeader, limit: str) -> MapRows:
    start = header.map_start or 0
    span = header.marker.span if header.marker else source.span(start, start)
    message = f"the map has more than {limit}, which is the limit"
    return MapRows(source, [Violation(TOO_LARGE, Finding(span, message))])


def _sift(
    source: Source, parser: StatementParser, header: MapHeader, drawing: MapRows, line: Word
) -> str | None:
    """Reports an option or a note as one mistake, not one a letter, and returns the rest of the row."""
    words = line.stripped()
    if _is_option(words.text):
        parsed = parse_line(parser, words) if words.text.count("=") <= len(settings.SETTINGS) else None
        drawing.late += parsed.options if parsed else []
        drawing.errors.append(Violation(errors.OPTION_AFTER_MAPSTART, _late(source, header, words)))
        return None
    remove = Fix("Remove the line", (line_removal(source, line.span),))
    if words.text.upper() == MAPSTART:
        first = (Related(header.marker.span, "the map began here"),) if header.marker else ()
        finding = Finding(words.span, f"a file holds one map, so one {MAPSTART}", related=first, fix=remove)
        drawing.errors.append(Violation(SYNTAX_ERROR, finding))
        return None
    row, slashes, _ = line.text.partition("//")
    is_note = has_words(row) and (WALL not in row or (words.text[:2] == "# " and row.count(WALL) == 1))
    if is_note or (slashes and not row.strip()):
        row, note, fix = "", words, remove
    elif slashes and WALL not in line.text[len(row) :]:
        note, row = line.part(len(row)), row.rstrip(BLANKS)
        fix = Fix.of("Remove the comment", line.part(len(row)).span, "")
    else:
        return line.text
    message = f"{quote(note.text)} is text, and the game allows no notes or comments in a map"
    drawing.errors.append(Violation(UNKNOWN_TILE, Finding(note.span, message, fix=fix)))
    return row or None


def _is_option(text: str) -> bool:
    """Tells an option from a row such as `R=**`, which has one unknown tile."""
    match = _ASSIGNMENT.match(text)
    return match is not None and _SUSPECT.search(match[1]) is not None and not text.endswith(WALL)


def _late(source: Source, header: MapHeader, line: Word) -> Finding:
    name = line.text.partition("=")[0].strip()
    message = f"the option {quote(name)} stands after {MAPSTART}, where the game reads only the map"
    if header.marker is None:
        return Finding(line.span, message, help="move it above the map")
    edits = (Edit(header.marker.span.before, line.text + source.newline), line_removal(source, line.span))
    return Finding(
        line.span,
        message,
        help=f"move it above {MAPSTART}",
        related=(Related(header.marker.span, "the header ends here"),),
        fix=Fix(f"Move it above {MAPSTART}", edits),
    )
