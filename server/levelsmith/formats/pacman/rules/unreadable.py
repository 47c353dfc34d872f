"""Explains why the game cannot read a file. `syntax/` finds most of the causes."""

import re
import unicodedata
from collections.abc import Iterator

from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.examples import example
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import HEIGHT, WIDTH
from levelsmith.formats.pacman.syntax import errors
from levelsmith.formats.pacman.tiles import EMPTY, TILES
from levelsmith.limits import MAX_CELLS, MAX_FINDINGS_PER_RULE
from levelsmith.lint import shared
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import UNKNOWN_TILE
from levelsmith.text.characters import quote, strange_character, width
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean

MAP_TOO_LARGE = Rule("map-too-large", "The map is larger than its header says", Severity.ERROR, blocks=True)

_RUN = re.compile(rf"([^{re.escape(''.join(TILES))}])\1*")
_ALL_TILES = "the tiles are # * + F P r R g G - _, the digits and the space"
# How other Pac-Man maps are drawn, and what word processors make of `-` and `*`.
_HABITS = {
    **dict.fromkeys(".\xb7\u2022", "*"),
    **dict.fromkeys("oOp", "P"),
    **dict.fromkeys("XxW|%\u2588", "#"),
    **dict.fromkeys("=\u2013\u2014\u2212", "-"),
    **dict.fromkeys("@S", "r"),
    "f": "F",
}


@check(shared.TOO_LARGE, wrong=example("x=5000 | y=3000 | MAPSTART"), right=example())
def too_large(subject: PacmanSubject) -> Iterator[Finding]:
    """The level is too large, by `x` times `y` or as it is drawn, or its header has too many lines. The
    finding names the limit.
    """
    model = subject.model
    width, height = model.number(WIDTH), model.number(HEIGHT)
    if model.has_map and width and height and width * height > MAX_CELLS:
        message = f"a level of {width:,} by {height:,} has more than {MAX_CELLS:,} cells, which is the limit"
        yield Finding(model.settings[WIDTH if width >= height else HEIGHT].span, message)


syntax_error = parse_error(
    shared.SYNTAX_ERROR,
    """A line above `MAPSTART` is not `NAME=VALUE`, or `MAPSTART` is followed by something or comes twice.
    The format has no comments. Blank lines, and spaces round the `=`, are allowed.
    """,
    wrong=example("x: 5 | y=3 | MAPSTART"),
    right=example(),
)


missing_mapstart = parse_error(
    errors.MISSING_MAPSTART,
    """The line `MAPSTART` tells the game where the options end and the map begins. Without it, Levelsmith
    takes the first line that looks like a row as the top of the map, and goes on checking from there.
    """,
    wrong=example("x=5 | y=3"),
    right=example(),
)


joined_options = parse_error(
    errors.JOINED_OPTIONS,
    """Each option needs a line of its own, and so does `MAPSTART`. Copying from a web page can lose the
    break between two lines. `--fix` puts it back.
    """,
    wrong=example("x=5 | y=3dot_Score=1 | MAPSTART"),
    right=example("x=5 | y=3 | dot_Score=1 | MAPSTART"),
)


option_after_mapstart = parse_error(
    errors.OPTION_AFTER_MAPSTART,
    """All that follows `MAPSTART` is the map, so the game would take the option's letters for tiles. The
    quick fix moves the line to the end of the header.
    """,
    wrong=example("x=5 | y=3 | MAPSTART | dot_Score=1"),
    right=example("x=5 | y=3 | dot_Score=1 | MAPSTART"),
)


@check(MAP_TOO_LARGE, wrong=example("x=4 | y=3 | MAPSTART"), right=example())
def map_too_large(subject: PacmanSubject) -> Iterator[Finding]:
    """A row is longer than `x`, or there are more rows than `y`. A map may be smaller than its header says,
    and the rest is then empty; it may not be larger. The quick fix raises the option to fit.
    """
    model = subject.model
    rows, (width, height) = model.drawing.rows, model.size
    if long := [y for y, row in enumerate(rows) if len(row) > width and _tiles_in(model, y) > width]:
        length = len(rows[long[0]])
        yield _overflow(
            model,
            WIDTH,
            model.drawing.span_of((width, long[0])).to(model.drawing.row_span(long[0])),
            f"this row is {length:,} wide, but x is {width:,}",
            f"{len(long):,} of the {len(rows):,} rows are too wide" if len(long) > 1 else None,
        )
    if len(rows) > height:
        blank = rows.count("")
        yield _overflow(
            model,
            HEIGHT,
            model.drawing.row_span(height),
            f"the map has {len(rows):,} rows, but y is {height:,}",
            f"that counts {count(blank, 'blank line')} after MAPSTART" if blank else None,
        )


def _tiles_in(model: PacmanMap, y: int) -> int:
    """A row that unknown tiles push over the edge is left to `unknown-tile`."""
    row = model.drawing.rows[y]
    return sum(map(row.count, TILES)) if y in model.drawing.faulty else len(row)


def _overflow(model: PacmanMap, key: str, span: Span, message: str, note: str | None) -> Finding:
    option = model.settings[key]
    needed = model.drawing.width if key == WIDTH else model.drawing.height
    return Finding(
        span,
        message,
        note=note,
        help=f"make the map smaller, or set {key}={needed}",
        related=(Related(option.span, f"the {'width' if key == WIDTH else 'height'} is set here"),),
        fix=Fix.of(f"Set {key}={needed}", option.value.span, str(needed)),
    )


@check(shared.NOT_PORTABLE, wrong=example(), right=example(), wrong_encoding="utf-16")
def not_portable(subject: PacmanSubject) -> Iterator[Finding]:
    """The file is saved as UTF-16, which Notepad calls "Unicode". Levelsmith reads it, but the game reads
    ASCII. Or its lines end in CR CR LF, which the game may take for two line ends.
    """
    source = subject.model.source
    if source.encoding.is_utf_16:
        message = "the file is saved as UTF-16, but the game reads ASCII"
        yield Finding(source.span(0, 0), message, help="save it as ANSI, or as UTF-8 without a BOM")
    if (offset := source.text.find("\r\r\n")) >= 0:
        message = "the lines end in CR CR LF, so the game may see a blank row after each"
        advice = 'if a script writes the file, have it end lines in "\\n" alone'
        yield Finding(source.span(offset, offset), message, help=advice)


@check(UNKNOWN_TILE, wrong=example("x=5 | y=3 | MAPSTART", "#####", "#R..#", "#####"), right=example())
def unknown_tile(subject: PacmanSubject) -> Iterator[Finding]:
    """A character of the map is none of `# * + F P r R g G - _`, a digit or a space. Letter case counts.

    Tabs and no-break spaces look like empty cells, so they are named as such. `--fix` turns no-break spaces
    into plain ones. A tab may stand for any number of cells, so that is left to you.
    """
    model = subject.model
    runs = ((y, run) for y in sorted(model.drawing.faulty) for run in _RUN.finditer(model.drawing.rows[y]))
    for number, (y, run) in enumerate(runs):
        span = model.drawing.span_of((run.start(), y)).to(model.drawing.span_of((run.end() - 1, y)))
        if number <= MAX_FINDINGS_PER_RULE or run[1].isspace():
            yield _explain(span, run[1])
        else:  # It is only counted, and a large map can have half a million.
            yield Finding(span, "this is no tile")


def _explain(span: Span, character: str) -> Finding:
    def change(tile: str, title: str, *, safe: bool = False) -> Fix:
        return Fix.of(title, span, tile * (span.end - span.start), safe=safe)

    if character == "\t":
        return Finding(span, "a tab is no tile", help="type a space for each empty cell")
    message = f"{strange_character(character) or quote(character)} is no tile"
    if unicodedata.category(character) == "Zs":
        return Finding(span, message, fix=change(EMPTY, "Change to plain spaces", safe=True))
    if width(character) == 0:
        return Finding(span, message, fix=change("", "Remove it"))
    plain = str(unicodedata.decimal(character)) if character.isdecimal() else None
    meant = plain or _HABITS.get(character) or unicodedata.normalize("NFKC", character)
    if meant not in TILES:
        return Finding(span, message, help=_ALL_TILES)
    suggestion = f"{quote(meant)} ({TILES[meant].name})"
    return Finding(span, message + did_you_mean(suggestion), fix=change(meant, f"Change to {meant}"))
