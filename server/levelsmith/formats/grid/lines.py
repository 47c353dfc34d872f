"""Tells a file's rows from its other lines, and notices a line that was meant as a row but is not read."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from levelsmith.kit.game.notation import Cells, Rows
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rows import cells_of
from levelsmith.text.source import LINE_START, Source
from levelsmith.tilemap.kinds import TileKind

ONE_BREAK = ("\n", "\r\n", "\r", "\r\r\n")

LevelLine = tuple[int, int, tuple[int, int] | None]
"""The start and end of a line of a level, and those of its cells. A line that is not read has no cells."""


def _not_skipped(options: GameOptions) -> str:
    marks = "|".join(map(re.escape, options.skip))
    # Comments are often indented, but where a row may begin with blanks, only the very start counts.
    indent = "" if " " in options.tiles and not options.rows else r"[ \t]*?"
    return f"(?!{indent}(?:{marks}))" if marks else ""


def _lead(options: GameOptions) -> str:
    """Returns the pattern of a row's line up to its cells, brackets or quotation mark."""
    return LINE_START + _not_skipped(options) + re.escape(options.prefix or "")


# Plain text


def lines_in_text(source: Source, start: int, options: GameOptions) -> Iterator[LevelLine]:
    """Blanks that are no tiles do not end a row, and make none unless they follow a prefix."""
    blanks = "".join(blank for blank in " \t" if blank not in options.tiles)
    filled = ""
    if options.cells is Cells.CSV:
        blanks = " "
        if "" not in options.tiles:  # A spreadsheet saves an empty row as separators alone.
            filled = r"(?=[^\r\n]*?[^\s,;])"
    cells = rf"[^\r\n]*[^\r\n{blanks}]" + ("|" if options.prefix else "")
    row = re.compile(rf"{_lead(options)}{filled}({cells})[^\r\n]*")
    found = row.finditer(source.text, start)
    if options.many and " " in options.tiles:
        found = _without_blank_lines(source.text, found)
    rows = ((line.start(), line.end(), line.span(1)) for line in found)
    return merge(rows, _lost_rows(source, start, options, row)) if options.skip or options.prefix else rows


def _without_blank_lines(text: str, lines: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
    """A line of spaces parts two levels, unless it is as long as the row right above it."""
    end = length = 0
    for line in lines:
        if not line[0].isspace() or (len(line[0]) == length and text[end : line.start()] in ONE_BREAK):
            end, length = line.end(), len(line[0])
            yield line


def _lost_rows(source: Source, start: int, options: GameOptions, row: re.Pattern[str]) -> Iterator[LevelLine]:
    """Yields the lines of tiles that `skip` leaves out, or that lack the prefix, where a row would fit."""
    prefix = re.compile(rf"(?i)\A\s*{re.escape(options.prefix.strip())} ?" if options.prefix else r"\A")

    def cells_in(line: str) -> Sequence[str]:
        return cells_of(prefix.sub("", line).rstrip("" if " " in options.tiles else None), options.cells)

    def is_tiles(cells: Sequence[str]) -> bool:
        """After the first, one cell in four may be a typo or one of `other-tiles`, unless there are words."""
        if len(cells) < 2 or not options.lists(cells[0]):
            return False
        strangers = sum(not options.lists(cell) for cell in cells if cell)
        return strangers <= (0 if " " in cells else len(cells) // 4)

    def width_of_row_at(offset: int) -> int | None:
        line = source.line(source.position(offset).line) if start <= offset < len(source.text) else ""
        cells = cells_in(line)
        return len(cells) if row.match(line) or is_tiles(cells) else None

    # Under a prefix, a line that is skipped is left out on purpose.
    lead = LINE_START + (_not_skipped(options) if options.prefix else "")
    others = re.compile(rf"{lead}(?!{_lead(options)})[^\r\n]+")
    newline = len(source.newline)
    for line in others.finditer(source.text, start):
        cells = cells_in(line[0])
        if not is_tiles(cells):
            continue
        widths = [width_of_row_at(line.start() - newline), width_of_row_at(line.end() + newline)]
        may_differ = options.pad is not None or (None not in widths and not options.many)
        if len(cells) in widths or (may_differ and any(widths) and all(map(options.lists, cells))):
            yield line.start(), line.end(), None


# Source code

_MOST_ESCAPES = 100_000
"""Each escape in a string costs the matcher memory."""
_STRING = "|".join(rf"{mark}[^{mark}\\]*(?:\\.[^{mark}\\]*){{0,{_MOST_ESCAPES}}}{mark}" for mark in "\"'`")
_TOKEN = re.compile(
    rf"(?<![\\&])(?P<string>{_STRING})"  # After an ampersand, an apostrophe opens a lifetime of Rust.
    r"""|[\[{][^\[\]{}"'`]*[\]}]"""  # In a list of bare values, `#` is a tile.
    r"|(?P<comment>/\*.*?\*/|(?:#|//|--|/\*|^\*(?:[ /]|$)).*)"
)
_LONG_STRING = re.compile("(\"{3}|'{3}|`)(?P<text>.*?)(?:\\1|\\Z)", re.DOTALL)
_ELEMENT = {
    Rows.QUOTED: r"""(?P<mark>['"`])(?P<row>_+)(?P=mark)""",
    Rows.BRACKETED: r"[\[{](?P<row>[^\[\]{}]+)[\]}]",
}
_ROW_IN_CODE = {
    rows: re.compile(
        rf"(?P<opening>.{{0,200}}?[\[{{(]\s*)??{element}\s*(?:,\s*)?(?P<closing>[\]}});][\]}});,\s]*)?"
    )
    for rows, element in _ELEMENT.items()
}
_NARROWEST_LEVEL = 3
"""A list of shorter lists is more likely one of points."""
_NO_ELEMENT = re.compile(r"""[\]})]|(\w+|"\w+")\s*[:=]""")
"""The start of a line that closes a list, or gives a named field."""


class _CodeLine(NamedTuple):
    start: int
    end: int
    code: str
    """The line without its comments and the blanks round it, and with its strings masked."""
    cells: tuple[int, int] | None = None
    opens: bool = False
    closes: bool = False
    is_crowded: bool = False
    """Whether several rows of a level stand on it."""


def lines_in_code(source: Source, start: int, options: GameOptions) -> Iterator[LevelLine]:
    """Yields the lines of whatever is a level, so that no row is dropped without a word."""
    listed = _lines_in_lists(source, start, options)
    if not options.many:
        return listed
    return merge(listed, _levels_in_long_strings(source, start, options), key=lambda line: line[0])


def _levels_in_long_strings(source: Source, start: int, options: GameOptions) -> Iterator[LevelLine]:
    """Yields the first line of each level that is drawn in one string of several lines."""
    filled = re.compile(rf"{_lead(options)}[ \t]*(\S[^\r\n]*)")
    for string in _LONG_STRING.finditer(source.text, start):
        lines = list(filled.finditer(source.text, *string.span("text")))
        if _is_a_level([cells_of(line[1].rstrip(), options.cells) for line in lines], options):
            yield lines[0].start(), lines[0].end(), None


def _lines_in_lists(source: Source, start: int, options: GameOptions) -> Iterator[LevelLine]:
    listed: list[_CodeLine] = []
    for line in _code_lines(source, start, options):
        if listed and not _continues(listed[-1], line):
            yield from _if_a_level(source, listed, options)
            listed = []
        listed.append(line)
    yield from _if_a_level(source, listed, options)


def _code_lines(source: Source, start: int, options: GameOptions) -> Iterator[_CodeLine]:
    row = _ROW_IN_CODE[options.rows or Rows.QUOTED]
    for line in re.compile(rf"{_lead(options)}[ \t]*(\S[^\r\n]*)").finditer(source.text, start):
        masked = _TOKEN.sub(_mask, line[1])
        code = masked.strip()
        found = row.fullmatch(code)
        if found:
            offset = line.start(1) + masked.index(code)
            cells = offset + found.start("row"), offset + found.end("row")
            yield _CodeLine(*line.span(), code, cells, bool(found["opening"]), bool(found["closing"]))
        elif code:
            yield _CodeLine(*line.span(), code, is_crowded=_is_crowded(line[1], masked, options))


def _is_crowded(line: str, masked: str, options: GameOptions) -> bool:
    elements = re.finditer(_ELEMENT[options.rows or Rows.QUOTED], masked)
    return _is_a_level(
        [cells_of(line[slice(*each.span("row"))], options.cells) for each in elements], options
    )


def _is_a_level(rows: Sequence[Sequence[str]], options: GameOptions) -> bool:
    """Says whether there is a start or an exit, among several rows of tiles that are equally long."""
    if not any(len(above) == len(below) >= _NARROWEST_LEVEL for above, below in pairwise(rows)):
        return False
    widest = max(map(len, rows))
    cells = {cell for row in rows if len(row) == widest for cell in row if cell}
    kinds = {kind for cell in cells & options.tiles.keys() for kind in options.tiles[cell].kinds}
    has_an_end = TileKind.START in kinds or TileKind.EXIT in kinds
    return has_an_end and (options.other_tiles is not None or all(map(options.lists, cells)))


def _mask(found: re.Match[str]) -> str:
    """Blanks out a comment, and hides what a string holds. The length stays."""
    text = found[0]
    if found["string"]:
        return text[0] + "_" * (len(text) - 2) + text[0]
    return " " * len(text) if found["comment"] else text


def _continues(above: _CodeLine, below: _CodeLine) -> bool:
    """Says whether two lines, of which at least one is a row, are in the same list."""
    if above.closes or below.opens:
        return False
    if below.cells:
        has_element = above.code.endswith((",", "+", '"', "'")) and not above.code.startswith(("]", "}", ")"))
        return above.cells is not None or has_element
    if above.cells and not _NO_ELEMENT.match(below.code):
        return above.code.endswith(",") or below.code.startswith((",", "+", '"', "'"))
    return False


def _if_a_level(source: Source, lines: Sequence[_CodeLine], options: GameOptions) -> Iterator[LevelLine]:
    """Where every row shares its line with other code, the list must also look like a level."""
    rows = [line for line in lines if line.cells]
    is_bare = any(not (row.opens or row.closes) for row in rows)
    if not is_bare and not any(line.is_crowded for line in lines):
        cells = [cells_of(source.text[slice(*row.cells)], options.cells) for row in rows if row.cells]
        is_even = any(len(above) == len(below) for above, below in pairwise(cells))
        is_tiles = len(lines) > 1 and all(options.lists(cell) for row in cells for cell in row)
        if not (is_even or is_tiles):
            return
    yield from ((line.start, line.end, line.cells) for line in lines)
