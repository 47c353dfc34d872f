"""Reads the map itself, and sets aside the lines in it that are no rows."""

import re
from array import array
from functools import partial

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.settings import MAPSTART
from levelsmith.formats.pacman.syntax import errors
from levelsmith.formats.pacman.syntax.lines import GRAMMAR, MOST_OPTIONS, MapOption, has_words, parse_line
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

    def __init__(self, source: Source, header: MapHeader) -> None:
        super().__init__(source, [], array("l"))
        self._header = header
        self._parser = StatementParser()
        self.late: list[MapOption] = []
        """The options that stand below MAPSTART."""
        self.errors: list[Violation] = []
        if header.map_start is not None and (limit := self._read(header.map_start)):
            span = header.marker.span if header.marker else source.span(header.map_start, header.map_start)
            self.rows, self.starts, self.late = [], array("l"), []
            finding = Finding(span, f"the map has more than {limit}, which is the limit")
            self.errors = [Violation(TOO_LARGE, finding)]
        self.width, self.height = max(map(len, self.rows), default=0), len(self.rows)
        parse = partial(self._parser.parse, GRAMMAR, "row")
        refused = {row for row in set(self.rows) if isinstance(parse(row), Mismatch)}
        self.faulty = {y for y, row in enumerate(self.rows) if row in refused}
        """The rows that hold something that is no tile."""

    def _read(self, start: int) -> str | None:
        """Reads the rows, or returns the limit that they pass."""
        text, width = self.source.text, 0
        end = len(text.rstrip(BLANKS + "\r\n"))
        if count_row_ends(text[start:end]) >= MAX_CELLS:
            return f"{MAX_CELLS:,} cells"
        for match in _LINE.finditer(text, start, max(start, end)):
            row: str | None = match[1].rstrip(BLANKS)
            if row and len(row) <= _MOST_DRAWN and _SUSPECT.search(row):
                row = self._sift(self.source.word(match.start(), match.start() + len(row)))
            if row is not None:
                self.rows.append(row)
                self.starts.append(match.start())
                width = max(width, len(row))
            if row and width * len(self.rows) > _MOST_DRAWN:
                return f"{MAX_CELLS:,} cells"
            if len(self.errors) > MOST_OPTIONS:
                return f"{MOST_OPTIONS:,} lines of text among its rows"
        while self.rows and not self.rows[-1]:
            self.rows.pop()
            self.starts.pop()
        return None

    def _sift(self, line: Word) -> str | None:
        """Reports an option or a note as one mistake, not one a letter, and returns the rest of the row."""
        words, marker = line.stripped(), self._header.marker
        if _is_option(words.text):
            is_short = words.text.count("=") <= len(settings.SETTINGS)
            if is_short and (parsed := parse_line(self._parser, words)):
                self.late += parsed.options
            self.errors.append(Violation(errors.OPTION_AFTER_MAPSTART, _late(self.source, marker, words)))
            return None
        remove = Fix("Remove the line", (line_removal(self.source, line.span),))
        if words.text.upper() == MAPSTART:
            first = (Related(marker.span, "the map began here"),) if marker else ()
            message = f"a file holds one map, so one {MAPSTART}"
            finding = Finding(words.span, message, related=first, fix=remove)
            self.errors.append(Violation(SYNTAX_ERROR, finding))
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
        self.errors.append(Violation(UNKNOWN_TILE, Finding(note.span, message, fix=fix)))
        return row or None


def _is_option(text: str) -> bool:
    """Tells an option from a row such as `R=**`, which has one unknown tile."""
    match = _ASSIGNMENT.match(text)
    return match is not None and _SUSPECT.search(match[1]) is not None and not text.endswith(WALL)


def _late(source: Source, marker: Word | None, line: Word) -> Finding:
    name = line.text.partition("=")[0].strip()
    message = f"the option {quote(name)} stands after {MAPSTART}, where the game reads only the map"
    if marker is None:
        return Finding(line.span, message, help="move it above the map")
    edits = (Edit(marker.span.before, line.text + source.newline), line_removal(source, line.span))
    return Finding(
        line.span,
        message,
        help=f"move it above {MAPSTART}",
        related=(Related(marker.span, "the header ends here"),),
        fix=Fix(f"Move it above {MAPSTART}", edits),
    )
