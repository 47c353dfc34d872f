"""Explains why a file or a tab cannot be read."""

from collections.abc import Iterator

from levelsmith.formats.weaver.names import FileName, TabRole
from levelsmith.formats.weaver.rules.subject import WeaverSubject
from levelsmith.formats.weaver.tables import CharacterTable
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.sheets.cutter import SEPARATORS
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import column_letters
from levelsmith.text.characters import quote

NO_LEVELS = Rule("no-levels", "The world has no level", Severity.ERROR, blocks=True)


@check(TOO_LARGE, wrong="s,lvl0000000001", right="s,lvl01", file_name="lvl01.weaver.csv")
def too_large(subject: WeaverSubject) -> Iterator[Finding]:
    """A tab may have 1,000,000 cells, counted from A1 to its last filled row and column. A file may have
    16 MB, and a workbook 128 MB once it is unpacked. The usual cause is a stray cell far from the others.
    The number in a cell may have nine digits.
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
    column and becomes a line of its own.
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
    """No tab is a level. A level's tab is named like `lvl01`, `level 1` or `1`; under any other name it needs
    an `s`, and nine in ten of its filled cells must be tiles, unless it is a `*.weaver.csv` file.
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
