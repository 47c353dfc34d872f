"""Finds the levels that the rows of a file make. Any text may be a tile, so there is no grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from levelsmith.formats.grid.lines import ONE_BREAK, lines_in_code, lines_in_text
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rows import read_rows, separator_of
from levelsmith.kit.own import Definition
from levelsmith.limits import MAX_CELLS, MAX_LEVELS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.sheets.cutter import DECLARATION
from levelsmith.text.characters import quote
from levelsmith.text.source import LINE_END, LINE_START, ROW_END, Source, Span

_BLANK_LINES = re.compile(rf"(?:{ROW_END.pattern})([ ,;\t\r\n]*[\r\n])")


@dataclass
class _Run:
    """The rows on neighbouring lines. The offsets take in the whole lines."""

    start: int
    end: int
    rows: list[tuple[int, int]] = field(default_factory=list)
    unread: list[Span] = field(default_factory=list)


class _UnreadableError(Exception):
    """The file as a whole cannot be read. Its argument is the violation."""


def read_levels(
    source: Source, definition: Definition[GameOptions]
) -> tuple[list[LevelText], list[Violation]]:
    """Returns the levels of a file, or else the error that keeps it from being read."""
    try:
        return _LevelReader(source, definition).levels(), []
    except _UnreadableError as refusal:
        return [], list(refusal.args)


class _LevelReader:
    def __init__(self, source: Source, definition: Definition[GameOptions]) -> None:
        self._source, self._text = source, source.text
        self._definition, self._options = definition, definition.table
        self._separator = ""

    def levels(self) -> list[LevelText]:
        options, source = self._options, self._source
        if options.size and options.size[0] * options.size[1] > MAX_CELLS:
            raise self._too_large(
                "a level of {:,}x{:,} cells is past the limit of {:,}".format(*options.size, MAX_CELLS),
                f"lower size under [{self._definition.key}] in levelsmith.toml",
            )
        start = self._end_of_header()
        runs = self._runs(start)
        first_row = next((row for run in runs for row in run.rows), None)
        if first_row and options.cells is Cells.CSV:
            self._separator = separator_of(self._text[slice(*first_row)])
        if not options.many or not runs:
            return [LevelText(source.span(0, len(self._text)), partial(self._read, runs))]
        levels = []
        for run in runs:
            span, title = source.span(run.start, run.end), self._title(start, run.start)
            levels.append(LevelText(span, partial(self._read, [run]), title, self._separator))
            start = run.end
        return levels

    def _end_of_header(self) -> int:
        after = self._options.after
        if after is None:
            declared = DECLARATION.match(self._text)
            return declared.end() if declared and self._options.cells is Cells.CSV else 0
        if found := re.search(rf"{LINE_START}[ \t]*{re.escape(after.strip())}[ \t]*{LINE_END}", self._text):
            return found.end()
        finding = Finding(
            self._source.span(0, len(self._source.line(1))),
            f"no line says {quote(after)}, after which the rows begin",
            help=f"add that line, or change after under [{self._definition.key}] in levelsmith.toml",
        )
        raise _UnreadableError(Violation(SYNTAX_ERROR, finding))

    def _runs(self, start: int) -> list[_Run]:
        text, options = self._text, self._options
        lines = (lines_in_code if options.rows else lines_in_text)(self._source, start, options)
        runs: list[_Run] = []
        for number, (begin, end, cells) in enumerate(lines):
            if number > MAX_CELLS:
                raise self._too_large(f"the file has more rows than the limit of {MAX_CELLS:,}")
            if not runs or text[runs[-1].end : begin] not in ONE_BREAK:
                if options.many and len(runs) == MAX_LEVELS:
                    raise self._too_large(f"the file has more levels than the limit of {MAX_LEVELS:,}")
                runs.append(_Run(begin, end))
            runs[-1].end = end
            if cells:
                runs[-1].rows.append(cells)
            else:
                runs[-1].unread.append(self._source.span(begin, end))
        return runs

    def _title(self, start: int, end: int) -> Span | None:
        """Returns the last line between two offsets that says anything, without its `skip` mark."""
        for line in reversed(list(re.compile(r"\S[^\r\n]*").finditer(self._text, start, end))):
            mark = max((each for each in self._options.skip if line[0].startswith(each)), key=len, default="")
            title = line[0][len(mark) :].lstrip()
            if any(map(str.isalnum, title)):
                begin = line.end() - len(title)
                return self._source.span(begin, begin + len(title.rstrip()))
        return None

    def _read(self, runs: Sequence[_Run], name: str) -> WrittenMap | Violation:
        source, options = self._source, self._options
        extents = [extent for run in runs for extent in run.rows]
        gaps = [gap for above, below in pairwise(runs) for gap in self._gaps(above, below)]
        if options.pad is not None and options.pad.isspace():
            # Editors trim the blanks off a line, so a row of nothing but padding is an empty line.
            breaks = (found for gap in gaps for found in ROW_END.finditer(self._text, gap.start, gap.end))
            extents = sorted([*extents, *((each.start(), each.start()) for each in breaks)])
            gaps = []
        if self._cell_count(extents) > MAX_CELLS:
            at = runs[0].start if options.many else 0
            message = f"the level has more cells than the limit of {MAX_CELLS:,}"
            return Violation(TOO_LARGE, Finding(source.span(at, at), message))
        text = read_rows(source, [Span(source.id, *extent) for extent in extents], options, self._separator)
        return WrittenMap(name, text, self._definition, gaps, [line for run in runs for line in run.unread])

    def _cell_count(self, extents: Sequence[tuple[int, int]]) -> int:
        """Counts a level's cells, or gives a bound for them where that is within the limit already."""

        def total(lengths: Sequence[int]) -> int:
            return sum(lengths) if self._options.pad is None else max(lengths, default=0) * len(lengths)

        bound = total([end - start for start, end in extents])
        if bound <= MAX_CELLS or self._options.cells is Cells.CHARACTERS:
            return bound
        rows = (self._text[start:end] for start, end in extents)
        if self._options.cells is Cells.WORDS:
            return total([len(row.split()) for row in rows])
        return total([row.rstrip().removesuffix(self._separator).count(self._separator) + 1 for row in rows])

    def _gaps(self, above: _Run, below: _Run) -> list[Span]:
        """Returns the runs of blank lines between two rows. Among rows that are marked, they do no harm."""
        if self._options.prefix or self._options.rows:
            return []
        found = _BLANK_LINES.finditer(self._text, above.end, below.start)
        return [self._source.span(*each.span(1)) for each in found]

    def _too_large(self, message: str, advice: str | None = None) -> _UnreadableError:
        return _UnreadableError(Violation(TOO_LARGE, Finding(self._source.span(0, 0), message, help=advice)))
