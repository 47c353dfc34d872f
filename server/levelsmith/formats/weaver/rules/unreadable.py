"""Explains why a file, a tab or a cell cannot be read."""

import re
from collections.abc import Iterator

from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.names import FileName, TabRole
from levelsmith.formats.weaver.rules.subject import WeaverSubject, retyped
from levelsmith.formats.weaver.tables import HEADINGS, CharacterTable, Scheme, read_color
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, counted
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE, UNKNOWN_TILE
from levelsmith.sheets.cutter import SEPARATORS
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import column_letters
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import line_removal
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.tilemap.grid import Cell

NO_LEVELS = Rule("no-levels", "The world has no level", Severity.ERROR, blocks=True)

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

_LONG_NUMBER = re.compile(rf"[0-9]{{{MAX_DIGITS + 1}}}")
_MOST_HEADINGS_TRIED = 100


@check(TOO_LARGE, wrong="s,lvl0000000001", right="s,lvl01", file_name="lvl01.weaver.csv")
def too_large(subject: WeaverSubject) -> Iterator[Finding]:
    """A file or a tab is too large, or a number in a cell is too long. The finding names the limit. A tab is
    measured from A1 to its last filled row and column, so the usual cause is a stray cell far from the
    others.
    """
    for tab in subject.tabs:
        table = tab.sheet.table
        if table.overflows:
            seen = f"its cells reach at least to {column_letters(table.width - 1)}{len(table.rows)}"
            yield Finding(
                tab.sheet.opening,
                f"the tab is larger than the limit of {MAX_CELLS:,} cells",
                note=seen if table.width * len(table.rows) > MAX_CELLS else None,
                help="clear any stray cell far from the others, or part the level in two",
            )
    for tab in subject.whole(TabRole.LEVEL):
        for cell, word in tab.model.each(CellType.LONG_NUMBER):
            message = f"the number in {quote(word.spelling)} is longer than the limit of {MAX_DIGITS} digits"
            yield Finding(tab.model.span(cell), message)


@check(
    SYNTAX_ERROR,
    wrong='id,name,text\n1,Ada,"Mind the holes, dear.',
    right='id,name,text\n1,Ada,"Mind the holes, dear."',
    file_name="npcs.weaver.csv",
    beside={"lvl01.weaver.csv": "s,npc01"},
)
def syntax_error(subject: WeaverSubject) -> Iterator[Finding]:
    """The file cannot be cut into cells: a quote is never closed, or a workbook is damaged, encrypted or in
    the old `.xls` format.

    It is a warning where a character's text has a comma but no quotes, so that its end falls into the next
    column and becomes a line of its own. It is a note where a blank line stands among a level's rows.
    """
    for tab in subject.tabs:
        sheet = tab.sheet
        if not isinstance(sheet, TextSheet) or sheet.table.overflows:
            continue
        if sheet.data:
            yield Finding(
                sheet.span(0, 0),
                "the file is not text in UTF-8, UTF-16 or Windows-1252",
                help="save the tab as CSV again, or name its `encoding` in levelsmith.toml",
            )
        for offset in sheet.open_quotes:
            yield Finding(
                sheet.span(offset, offset + 1),
                "this quote is never closed",
                help='end the cell with a quote, and write each quote inside it twice: "Say ""hello"""',
            )
        if tab.role is TabRole.CHARACTERS and tab.is_whole and sheet.table.rows:
            yield from _cut_speech(sheet, tab.character_table)
        if tab.role is TabRole.LEVEL and sheet.table.width > 1:
            yield from _blank_line(sheet)


def _blank_line(sheet: TextSheet) -> Iterator[Finding]:
    """A spreadsheet writes an empty row with its separators, so the first bare line may be a slip."""
    for y, row in enumerate(sheet.table.rows):
        if not row and len(sheet.fields(y)) == 1:
            span = sheet.place(0, y)
            yield Finding(
                span,
                "this blank line counts as an empty row of the level",
                help="if that is meant, write the row with its separators",
                fix=Fix("Remove the blank line", (line_removal(sheet, span),)),
                severity=Severity.INFO,
            )
            return


def _cut_speech(sheet: TextSheet, table: CharacterTable) -> Iterator[Finding]:
    x = len(table.rows[table.heading_row]) - 1
    if x not in table.text_columns:
        return
    headed = len(sheet.fields(table.heading_row))
    for y, _ in table.entries():
        last = len(table.rows[y]) - 1
        # A spreadsheet writes every row equally long, so only a typed row can pass the headings.
        if last >= headed and sheet.separator != "\t" and not sheet.fields(y)[x].is_quoted:
            span = sheet.place(x, y).to(sheet.place(last, y))
            speech = sheet.read(span)
            is_curly = speech.startswith(("\u201c", "\u201e"))
            yield Finding(
                span,
                f"the text is cut at each {SEPARATORS[sheet.separator]}, which starts a new cell",
                note="curly quotes do not hold a cell together" if is_curly else None,
                help="put straight quotes round the whole text",
                fix=Fix.of("Put the text in quotes", span, sheet.written(speech)),
                severity=Severity.WARNING,
            )


@check(NO_LEVELS, wrong=",,\n,,", right="s,1,1\n,,1")
def no_levels(subject: WeaverSubject) -> Iterator[Finding]:
    """None of the tabs is a level. Name a level's tab like `lvl01`, `level 1` or `1`. A tab with another name
    counts as a level if it has an `s` and nearly all its filled cells are tiles, or if it is a `*.weaver.csv`
    file.
    """
    name = FileName.of(subject.source.id)
    # A lone `Quests - npcs.csv` may have nothing to do with this game.
    if not subject.world.is_bare or name.title:
        return
    if any(tab.role is TabRole.LEVEL for tab in subject.tabs):
        message = "the file is empty, so the world has no level"
        yield Finding(subject.source.span(0, 0), message, help="put an s in the cell where the player starts")
    else:
        yield Finding(
            subject.source.span(0, 0),
            "the world has no level",
            help=f"add {subject.home_for('lvl01')}, with an s where the player starts",
        )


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
            yield from counted((_not_a_tile(tab.model, cell, top) for cell in unknown), total)


def _not_a_tile(model: WeaverMap, cell: Cell, top: int) -> Finding:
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


@check(
    INVALID_VALUE,
    wrong="1,#e07a5f,#f2cc8",
    right="1,#e07a5f,#f2cc8f",
    file_name="colors.weaver.csv",
    beside={"lvl01.weaver.csv": "s,1"},
)
def invalid_value(subject: WeaverSubject) -> Iterator[Finding]:
    """A color is not written like `#e07a5f`, `e07a5f` or `#e75`, or a row of colors does not begin with a
    level's number. Or a character's id is not like `3` or `npc03`, or the NPC tab lacks one of the columns
    `id`, `name` and `text`.
    """
    for tab in subject.whole(TabRole.CHARACTERS):
        yield from _missing_columns(tab.character_table)
        yield from _bad_ids(tab.character_table)
    for tab in subject.whole(TabRole.COLORS):
        for scheme in tab.color_table.schemes:
            yield from _bad_scheme(scheme)


def _not_a(what: str, value: str) -> str:
    if strange := strange_character(value):
        cause = f": it has {strange}"
    else:
        cause = f": a number may have {MAX_DIGITS} digits" if _LONG_NUMBER.search(value) else ""
    return f"{quote(value)} is not a {what}{cause}"


def _missing_columns(table: CharacterTable) -> Iterator[Finding]:
    missing = [heading for heading in HEADINGS if heading not in table.columns]
    if not missing or not table.rows:
        return
    message = f"the NPC tab has no column headed {listing(missing, 'or')}"
    help = f"put a row with {listing(HEADINGS)} above the characters"
    if not table.columns:
        yield Finding(table.sheet.opening, message, help=help)
        return
    row = table.rows[table.heading_row][:_MOST_HEADINGS_TRIED]
    for x, value in enumerate(row):
        if x not in table.columns.values() and (meant := nearest(value, missing)):
            span = table.sheet.place(x, table.heading_row)
            yield Finding(
                span,
                message,
                help=f"change {quote(value)} to {meant}",
                fix=retyped(table.sheet, span, meant),
            )
            return
    span = table.sheet.place(min(table.columns.values()), table.heading_row)
    yield Finding(span, message, help=f"the headings are {listing(HEADINGS)}, in any order")


def _bad_ids(table: CharacterTable) -> Iterator[Finding]:
    for y, number in table.entries():
        if number is None:
            value = table.value("id", y)
            message = _not_a("character's id", value) if value else "this character has no id"
            yield Finding(
                table.sheet.place(table.columns["id"], y),
                message,
                help="write it as 3 or npc03",
            )


def _bad_scheme(scheme: Scheme) -> Iterator[Finding]:
    sheet = scheme.sheet
    if scheme.level is None:
        value = sheet.table.value(scheme.column, scheme.row)
        message = _not_a("level's number", value) if value else "these colors have no level's number"
        yield Finding(scheme.span, message, help="begin the row with 5 or lvl05")
        return
    for x, value in scheme.written():
        if read_color(value) is None:
            span = sheet.place(x, scheme.row)
            meant = read_color("#" + value.lstrip("#").lower().replace("o", "0").replace(" ", ""))
            if value.isdigit():
                meant = None
                help = "begin it with #, or the sheet takes it for a number and drops its first zeros"
            else:
                help = "write six hex digits, such as #e07a5f"
            message = _not_a("color", value) + did_you_mean(meant)
            yield Finding(span, message, help=None if meant else help, fix=retyped(sheet, span, meant))
