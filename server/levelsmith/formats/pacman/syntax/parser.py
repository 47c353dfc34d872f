"""Reads a file down to the line where its map begins."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary

from levelsmith.formats.pacman.settings import MAPSTART
from levelsmith.formats.pacman.syntax import errors
from levelsmith.formats.pacman.syntax.lines import (
    MOST_OPTIONS,
    HeaderLine,
    MapOption,
    parse_line,
    resembles_row,
)
from levelsmith.lint.finding import Finding, Fix, Violation, replacement
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import ROW_END, Source, Span, Word
from levelsmith.text.statements import StatementParser

_FILLED_LINE = re.compile(r"[^ \t\r\n][^\r\n]*")
MARKER = re.compile(rf"(?<![^\r\n])[ \t]*(?i:{MAPSTART})\b(?![ \t]*=)|{MAPSTART}[ \t]*(?![^\r\n])")


@dataclass
class MapHeader:
    options: list[MapOption] = field(default_factory=list)
    marker: Word | None = None
    """MAPSTART, or the word that was meant to be it."""
    map_start: int | None = None
    """None where the file ends in its header."""
    errors: list[Violation] = field(default_factory=list)
    parser: StatementParser = field(default_factory=StatementParser)


_HEADERS: WeakKeyDictionary[Source, MapHeader] = WeakKeyDictionary()
"""Headers are kept because each keystroke in a map asks for the links of all the others."""


def read_header(source: Source) -> MapHeader:
    return _HEADERS.get(source) or _HEADERS.setdefault(source, _HeaderReader(source).read())


class _HeaderReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._header = MapHeader()
        self._early_rows: list[Span] = []

    @cached_property
    def _has_marker(self) -> bool:
        return MARKER.search(self._source.text) is not None

    def read(self) -> MapHeader:
        source, header = self._source, self._header
        met = 0
        for match in _FILLED_LINE.finditer(source.text, source.start):
            line = source.word(*match.span()).stripped()
            met += max(line.text.count("="), 1)
            if met > MOST_OPTIONS:
                message = f"the header has more than {MOST_OPTIONS:,} lines or options, which is the limit"
                return MapHeader(errors=[Violation(TOO_LARGE, Finding(line.span, message))])
            self._read_line(line)
            if header.map_start is not None:
                break
        else:
            self._report(errors.MISSING_MAPSTART, errors.no_map(source))
        if self._early_rows:
            message = f"the map has {count(len(self._early_rows), 'row')} above {MAPSTART}"
            advice = f"only options may come before {MAPSTART}"
            self._report(SYNTAX_ERROR, Finding(self._early_rows[0], message, help=advice))
        return header

    def _read_line(self, line: Word) -> None:
        parsed = parse_line(self._header.parser, line)
        if parsed and parsed.marker:
            self._take(parsed)
            self._open_map(parsed.marker, parsed.rest)
        elif not self._has_marker and errors.resembles_marker(line.text):
            self._open_map(line, None)
            found = strange_character(line.text)
            message = f"{quote(line.text)} is not {MAPSTART}" + (f": it holds {found}" if found else "")
            finding = Finding(line.span, message, fix=replacement(line.span, MAPSTART))
            self._report(errors.MISSING_MAPSTART, finding)
        elif parsed:
            self._take(parsed)
        elif not resembles_row(line.text):
            finding, guess = errors.diagnose(self._source, line)
            self._report(SYNTAX_ERROR, finding)
            if guess:
                self._header.options.append(replace(guess, guessed=True))
        elif self._has_marker:
            self._early_rows.append(line.span)
        else:
            self._open_unmarked_map(line)

    def _take(self, line: HeaderLine) -> None:
        self._header.options += line.options
        pieces = [(option.name, option.span) for option in line.options]
        if line.marker:
            pieces.append((line.marker, line.marker.span))
        for (before, before_span), (name, span) in pairwise(pieces):
            gap = self._source.span(before_span.end, span.start)
            fix = Fix.of(f"Put {name.text} on a line of its own", gap, self._source.newline, safe=True)
            message = f"{quote(name.text)} is joined to {quote(before.text)} on one line"
            note = "the game reads one option a line; copying from a web page can lose the line break"
            self._report(errors.JOINED_OPTIONS, Finding(span, message, note=note, fix=fix))

    def _open_map(self, marker: Word, rest: Word | None) -> None:
        source, header = self._source, self._header
        line_break = ROW_END.search(source.text, marker.span.end)
        header.marker, header.map_start = marker, line_break.end() if line_break else len(source.text)
        if rest is None:
            return
        is_row = resembles_row(rest.text)
        if is_row:
            header.map_start = rest.span.start
            edit = Edit(source.span(marker.span.end, rest.span.start), source.newline)
        else:
            edit = Edit(source.span(marker.span.end, rest.span.end), "")
        found = strange_character(rest.text[0]) or quote(rest.text)
        fix = Fix("Begin the map on the next line" if is_row else "Remove it", (edit,))
        message = f"{MAPSTART} must end its line, but {found} follows it"
        self._report(SYNTAX_ERROR, Finding(rest.span, message, fix=fix))

    def _open_unmarked_map(self, row: Word) -> None:
        source = self._source
        self._header.map_start = start = max(source.line_at(row.span.start).span.start, source.start)
        fix = Fix.of(f"Insert {MAPSTART}", source.span(start, start), MAPSTART + source.newline)
        message = f"the map begins here, but no {MAPSTART} line comes before it"
        self._report(errors.MISSING_MAPSTART, Finding(row.span, message, fix=fix))

    def _report(self, rule: Rule, finding: Finding) -> None:
        self._header.errors.append(Violation(rule, finding))
