"""Checks that each filled cell of a level is a tile."""

import re
from collections.abc import Iterator

from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.names import TabRole
from levelsmith.formats.weaver.rules.subject import WeaverSubject, retyped
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, counted
from levelsmith.lint.shared import UNKNOWN_TILE
from levelsmith.sheets.cutter import SEPARATORS
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.suggestions import did_you_mean
from levelsmith.tilemap.grid import Cell

_TILES = (
    "a cell holds 1 (floor), 2 (hole), s (start), p to ppp... (plants), lvl05 (exit) or npc03 (character)"
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d{{1,2}}\2\d{{1,4}}|\d{{1,2}}/\d{{1,2}}|\d{{1,2}}[-. ]+{_MONTH}([-. ]+\d{{2,4}})?"
    rf"|{_MONTH}[-. ]+\d{{1,4}})([ T][0-9:.]+)?|\d{{1,2}}:\d\d(:\d\d)?",
    re.IGNORECASE | re.ASCII,
)
_FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


@check(UNKNOWN_TILE, wrong="s,1,plant", right="s,1,p")
def unknown_tile(subject: WeaverSubject) -> Iterator[Finding]:
    """A level's cell is none of `1`, `2`, `s`, `p` (once for each plant), `lvl05` and `npc03`. Letter case
    and the spaces round a cell do not matter.

    Every filled cell of a level's tab is part of the level, so there is no room for a title. A spreadsheet
    turns what looks like a date into one: format the cells as plain text to stop that.
    """
    for tab in subject.whole(TabRole.LEVEL):
        if total := tab.model.types.count(CellType.UNKNOWN):
            top, unknown = _first_row_of_tiles(tab.model), tab.model.find(CellType.UNKNOWN)
            yield from counted((_finding(tab.model, cell, top) for cell in unknown), total)


def _finding(model: WeaverMap, cell: Cell, top: int) -> Finding:
    value, span = model.word(cell).spelling, model.span(cell)
    shown, sheet = quote(value), model.sheet
    meant = model.guesses[value].spelling if value in model.guesses else None
    if cell[1] < top and _is_wordy(value):
        advice = "clear it: each filled cell is part of the level, and the tab's name is its title"
        return Finding(span, f"{shown} looks like a title, not a tile", help=advice)
    message, help = f"{shown} is not a tile", None
    if _DATE.fullmatch(value):
        message = f"the sheet turned this cell into a date, {shown}"
        help = "format it as plain text, and type it again"
    elif _FORMULA_ERROR.fullmatch(value):
        message = f"the cell's formula gives the error {shown}, not a tile"
    elif value.startswith("="):
        message = f"the formula {shown} has no stored value"
        help = "open the file in a spreadsheet program and save it"
    elif value == "0":
        help = "leave the cell empty where there is nothing"
    elif isinstance(sheet, TextSheet) and re.search("[,;\t]", value) and sheet.separator not in value:
        help = f"this file parts its cells with a {SEPARATORS[sheet.separator]}"
    else:
        strange = strange_character(value)
        message += (f": it has {strange}" if strange else "") + did_you_mean(meant)
        help = None if meant else _TILES
    return Finding(span, message, help=help, fix=retyped(sheet, span, meant))


def _first_row_of_tiles(model: WeaverMap) -> int:
    rows = enumerate(model.rows, start=1)
    return next((y for y, row in rows if any(model.words[value].is_tile for value in row)), 0)


def _is_wordy(value: str) -> bool:
    return len(value) > 3 and any(map(str.isalpha, value)) and not re.match(r"=|#[A-Z]|(lv|np)\S*$", value)
