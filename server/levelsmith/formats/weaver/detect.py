"""Tells a WeaverMap sheet by its content, without claiming an ordinary table."""

from levelsmith.formats.weaver.cells import reads_as_level, tile_share
from levelsmith.formats.weaver.characters import HEADINGS, CharacterTable
from levelsmith.formats.weaver.names import FileName, Role, role_of
from levelsmith.formats.weaver.schemes import ColorTable
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.sheets.workbook import Refusal, is_workbook, read_workbook
from levelsmith.text.source import Source


def is_weaver_sheet(source: Source) -> bool:
    if is_workbook(source):
        # Only a workbook that the user named gets here. If it cannot be read, they should hear why.
        sheets = read_workbook(source)
        return isinstance(sheets, Refusal) or any(reads_as_level(sheet.table.rows) for sheet in sheets)
    sheet = TextSheet.of(source)
    return reads_as_level(sheet.table.rows) or (bool(FileName.of(source.id).title) and _is_download(sheet))


def _is_download(sheet: TextSheet) -> bool:
    """Whether a file that Google named after a tab holds what such a tab does."""
    match role_of(sheet.name):
        case Role.CHARACTERS:
            return len(CharacterTable(sheet).columns) == len(HEADINGS)
        case Role.COLORS:
            return any(each.level is not None and each.colors for each in ColorTable(sheet).schemes)
        case Role.LEVEL:
            return sheet.name[:1].isalpha() and tile_share(sheet.table.rows) >= 0.5
        case None:
            return False
