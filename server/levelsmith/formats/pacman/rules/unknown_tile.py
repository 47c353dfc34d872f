"""Checks that each character of the map is a tile."""

import re
import unicodedata
from collections.abc import Iterator

from levelsmith.formats.pacman.rules.examples import example
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import EMPTY, TILES
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import UNKNOWN_TILE
from levelsmith.text.characters import quote, strange_character, width
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean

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
