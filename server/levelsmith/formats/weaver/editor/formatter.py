"""Formats a tab. A spreadsheet program will lay the file out again as it likes, so this does little."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.weaver.names import Role
from levelsmith.formats.weaver.world import Tab
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import ROW_END


def formatted(tab: Tab, sheet: TextSheet) -> str | None:
    """Spells each tile the usual way, drops the blanks at the ends of rows, and ends the last row."""
    if not tab.is_whole:
        return None
    if not sheet.table.rows:
        return sheet.text
    text = apply_edits(sheet.text, _edits(tab, sheet))
    body = text.rstrip(" \t\r\n".replace(sheet.separator, ""))
    ending = ROW_END.search(text, len(body))
    text = body + (ending.group() if ending else sheet.newline)
    # The separator is told by the cells, so in a file that mixes several, tidying could tip the balance.
    after = Tab(replace(sheet, text=text))
    return text if _meaning(after) == _meaning(tab) else None


def _edits(tab: Tab, sheet: TextSheet) -> Iterator[Edit]:
    for y, row in enumerate(sheet.table.rows):
        for x, value in enumerate(row) if tab.role is Role.LEVEL else ():
            word, span = tab.model.words[value], sheet.place(x, y)
            if word.is_tile and sheet.read(span) != word.spelling:
                yield Edit(span, word.spelling)
        last = sheet.fields(y)[-1]
        yield Edit(sheet.span(last.end if last.end > last.start else last.left, last.right), "")


def _meaning(tab: Tab) -> object:
    rows = tab.sheet.table.rows
    return [[tab.model.words[value] for value in row] for row in rows] if tab.role is Role.LEVEL else rows
