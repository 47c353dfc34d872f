"""Finds the rows of a file, and the levels that they make. Any text may be a tile, so there is no grammar."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from levelsmith.formats.grid.options import GridOptions
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Rows
from levelsmith.kit.game.rows import SEPARATORS, cell_count, read_rows, separator_of
from levelsmith.kit.own import Definition
from levelsmith.limits import MAX_CELLS, MAX_LEVELS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import ROW_END, Source, Span

_LINE_START = r"(?<![^\r\n])"
_LINE_END = r"[ \t]*+(?![^\r\n])"
_ONE_BREAK = ("\n", "\r\n", "\r", "\r\r\n")
_BLANK_LINES = re.compile(f"(?>{ROW_END.pattern})((?:[ {SEPARATORS}]*+(?>{ROW_END.pattern}))++)")
_IN_CODE = {
    Rows.QUOTED: r"""(?P<mark>['"`])(?P<row>(?:\\[^\r\n]|(?!(?P=mark))[^\\\r\n])++)(?P=mark)""",
    Rows.BRACKETED: r"[\[{](?P<row>[^\[\]{}\r\n]++)[\]}]",
}
_OPENING_CODE = r"(?P<opening>[^\r\n]{0,200}?[\[{(][ \t]*+)??"
_CLOSING_CODE = r"(?P<closing>[\]})][\]});, \t]*+)?(?P<comment>(?:#|//|--|/\*)[^\r\n]*+)?"


class _UnreadableError(Exception):
    """The file as a whole cannot be read. Its argument is the violation."""


def read_levels(
    source: Source, definition: Definition[GridOptions]
) -> tuple[list[LevelText], list[Violation]]:
    """Returns the levels of a file, or else the error that keeps it from being read."""
    try:
        return _Reader(source, definition).levels(), []
    except _UnreadableError as refusal:
        return [], list(refusal.args)


class _Reader:
    def __init__(self, source: Source, definition: Definition[GridOptions]) -> None:
        self._source, self._text = source, source.text
        self._definition, self._options = definition, definition.table
        self._is_plain = self._options.prefix is None and self._options.rows is None
        self._separator = ""

    def levels(self) -> list[LevelText]:
        options, source = self._options, self._source
        if options.size and options.size[0] * options.size[1] > MAX_CELLS:
            raise self._too_large(
                "a level of {:,}x{:,} cells is past the limit of {:,}".format(*options.size, MAX_CELLS),
                f"lower size under [{self._definition.key}] in levelsmith.toml",
            )
        start = self._end_of_header()
        runs = list(self._runs(start))
        if runs and options.cells is Cells.CSV:
            self._separator = separator_of(self._text[slice(*runs[0][1][0])])
        if not options.many or not runs:
            return [LevelText(source.span(0, len(self._text)), partial(self._read, runs))]
        ends = [start, *(span.end for span, _ in runs)]
        return [
            LevelText(run[0], partial(self._read, [run]), self._title(end, run[0].start), self._separator)
            for end, run in zip(ends, runs, strict=False)
        ]

    def _end_of_header(self) -> int:
        after = self._options.after
        if after is None:
            # Excel writes, and obeys, a first line that names the separator.
            hint = (
                re.match(f"(?i)sep=[{SEPARATORS}]", self._text) if self._options.cells is Cells.CSV else None
            )
            return hint.end() if hint else 0
        if found := re.search(rf"{_LINE_START}[ \t]*+{re.escape(after.strip())}{_LINE_END}", self._text):
            return found.end()
        finding = Finding(
            self._source.span(0, len(self._source.line(1))),
            f"no line says {quote(after)}, after which the rows begin",
            help=f"add that line, or change after under [{self._definition.key}] in levelsmith.toml",
        )
        raise _UnreadableError(Violation(SYNTAX_ERROR, finding))

    def _runs(self, start: int) -> Iterator[tuple[Span, list[tuple[int, int]]]]:
        """Yields each run of rows on neighbouring lines: its whole lines, and where each row's cells lie."""
        text, first, last = self._text, 0, 0
        rows: list[tuple[int, int]] = []
        runs = 0
        for number, line in enumerate(self._rows_in_code(start) if self._options.rows else self._rows(start)):
            if number > MAX_CELLS:
                raise self._too_large(f"the file has more rows than the limit of {MAX_CELLS:,}")
            begin, end = line.span()
            if rows and text[last:begin] not in _ONE_BREAK:
                if (runs := runs + 1) >= MAX_LEVELS and self._options.many:
                    raise self._too_large(f"the file has more levels than the limit of {MAX_LEVELS:,}")
                yield self._source.span(first, last), rows
                rows = []
            if not rows:
                first = begin
            rows.append(line.span("row"))
            last = end
        if rows:
            yield self._source.span(first, last), rows

    def _lead(self) -> str:
        """Returns the pattern of a row's line up to its cells, brackets or quotation mark."""
        skipped = "|".join(map(re.escape, self._options.skip))
        # Comments are often indented, but where a row may begin with blanks, only the very start counts.
        indent = "" if " " in self._options.tiles and not self._options.rows else r"[ \t]*?"
        return (
            _LINE_START
            + (f"(?!{indent}(?:{skipped}))" if skipped else "")
            + re.escape(self._options.prefix or "")
        )

    def _rows(self, start: int) -> Iterator[re.Match[str]]:
        """Yields the lines that are rows. Blanks that are no tiles do not end a row, or make one."""
        options = self._options
        blanks = "".join(blank for blank in " \t" if blank not in options.tiles)
        filled = ""
        if options.cells is Cells.CSV:
            # A spreadsheet saves an empty row as separators alone.
            blanks, filled = " ", "" if "" in options.tiles else rf"(?=[^\r\n]*?[^\s{SEPARATORS}])"
        row = re.compile(rf"{self._lead()}{filled}(?P<row>[^\r\n]*[^\r\n{blanks}])[^\r\n]*+")
        lines = row.finditer(self._text, start)
        return self._without_blank_lines(lines) if options.many and " " in options.tiles else lines

    def _without_blank_lines(self, lines: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
        """A line of spaces parts two levels, unless it is as long as the row right above it."""
        above: re.Match[str] | None = None
        for line in lines:
            is_next = above is not None and self._text[above.end() : line.start()] in _ONE_BREAK
            if not line[0].isspace() or (above and is_next and len(line[0]) == len(above[0])):
                yield (above := line)

    def _rows_in_code(self, start: int) -> Iterator[re.Match[str]]:
        """Yields the rows of source code.

        A list's first and last rows may share their lines with its brackets, and any row with a comment. Such
        a line counts if it is as long as a row next to it, so that no row is dropped without a word.
        """
        options = self._options
        assert options.rows is not None
        row = rf"[ \t]*+{_OPENING_CODE}{_IN_CODE[options.rows]}[ \t]*+,?[ \t]*+{_CLOSING_CODE}{_LINE_END}"
        lines = re.compile(self._lead() + row).finditer(self._text, start)
        taken: re.Match[str] | None = None
        for line, following in pairwise(_then_none(lines)):
            assert line is not None
            is_bare = not (line["opening"] or line["closing"] or line["comment"])
            if is_bare or self._continues(taken, line) or self._continues(line, following):
                yield (taken := line)

    def _continues(self, above: re.Match[str] | None, below: re.Match[str] | None) -> bool:
        if above is None or below is None or above["closing"] or below["opening"]:
            return False
        lengths = {cell_count(self._options, each["row"], ",") for each in (above, below)}
        return self._text[above.end() : below.start()] in _ONE_BREAK and len(lengths) == 1

    def _title(self, start: int, end: int) -> Span | None:
        """Returns the last line between two offsets that says anything, without its `skip` mark."""
        for line in reversed(list(re.compile(r"\S[^\r\n]*").finditer(self._text, start, end))):
            mark = max((each for each in self._options.skip if line[0].startswith(each)), key=len, default="")
            title = line[0][len(mark) :].lstrip()
            if any(map(str.isalnum, title)):
                return self._source.span(
                    line.end() - len(title), line.end() - len(title) + len(title.rstrip())
                )
        return None

    def _read(self, runs: Sequence[tuple[Span, list[tuple[int, int]]]], name: str) -> WrittenMap | Violation:
        source, options = self._source, self._options
        extents = [extent for _, rows in runs for extent in rows]
        gaps = [gap for (above, _), (below, _) in pairwise(runs) for gap in self._gaps(above, below)]
        if options.pad is not None and options.pad.isspace():
            # Editors trim the blanks off a line, so a row of nothing but padding is an empty line.
            empty_lines = (found.start() for gap in gaps for found in ROW_END.finditer(self._text, *gap[1:]))
            extents, gaps = sorted([*extents, *((at, at) for at in empty_lines)]), []
        if self._cells_in(extents) > MAX_CELLS:
            place = runs[0][0].before if options.many else source.span(0, 0)
            return Violation(
                TOO_LARGE, Finding(place, f"the level has more cells than the limit of {MAX_CELLS:,}")
            )
        lines = [Span(source.id, *extent) for extent in extents]
        return WrittenMap(name, read_rows(source, lines, options, self._separator), self._definition, gaps)

    def _cells_in(self, extents: Sequence[tuple[int, int]]) -> int:
        """Counts a level's cells, or gives a bound for them where that is within the limit already."""

        def total(lengths: Sequence[int]) -> int:
            return sum(lengths) if self._options.pad is None else max(lengths, default=0) * len(lengths)

        bound = total([end - start for start, end in extents])
        if bound <= MAX_CELLS or self._options.cells is Cells.CHARACTERS:
            return bound
        return total(
            [cell_count(self._options, self._text[start:end], self._separator) for start, end in extents]
        )

    def _gaps(self, above: Span, below: Span) -> list[Span]:
        """Returns the runs of blank lines between two rows. Among rows that are marked, they do no harm."""
        found = _BLANK_LINES.finditer(self._text, above.end, below.start) if self._is_plain else ()
        return [self._source.span(*each.span(1)) for each in found]

    def _too_large(self, message: str, advice: str | None = None) -> _UnreadableError:
        return _UnreadableError(Violation(TOO_LARGE, Finding(self._source.span(0, 0), message, help=advice)))


def _then_none(lines: Iterator[re.Match[str]]) -> Iterator[re.Match[str] | None]:
    yield from lines
    yield None
