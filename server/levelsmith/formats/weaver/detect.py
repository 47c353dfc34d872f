"""Tells a WeaverMap sheet by its content, without claiming an ordinary table."""

import re
from itertools import chain

from levelsmith.formats.weaver.names import FileName, TabRole, holds_colors, role_of
from levelsmith.formats.weaver.tables import HEADINGS, CharacterTable, ColorTable, TabFile
from levelsmith.formats.weaver.tiles import reads_as_level, tile_share
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.workbook import Refusal, is_workbook, read_workbook
from levelsmith.text.source import Source

_LONE_S = re.compile(r"[sS](?<![\w'].)(?![a-zA-Z])")
"""Most other tables fail this search, which is far quicker than cutting them into cells."""
_FLOOR = re.compile(r"1([.,]0+)?([eE][-+]0+)?")


def is_weaver_sheet(source: Source) -> bool:
    if is_workbook(source):
        # Only a workbook that the user named gets here. If it cannot be read, they should hear why.
        sheets = read_workbook(source, holds_colors)
        return isinstance(sheets, Refusal) or any(reads_as_level(sheet.table.rows) for sheet in sheets)
    sheet = TabFile.of(source)
    return _is_level(sheet) or _is_download(sheet)


def is_surely_weaver_sheet(source: Source) -> bool:
    """A file that nobody chose or named as a tab also needs a floor cell: `S,P` may be any table."""
    sheet = TabFile.of(source)
    if _is_level(sheet) and any(map(_FLOOR.fullmatch, chain.from_iterable(sheet.table.rows))):
        return True
    return _is_download(sheet)


def _is_level(sheet: TextSheet) -> bool:
    return _LONE_S.search(sheet.text) is not None and reads_as_level(sheet.table.rows)


def _is_download(sheet: TextSheet) -> bool:
    """Returns whether a file that Google named after a tab holds what such a tab does."""
    if not FileName.of(sheet.id).title:
        return False
    match role_of(sheet.name):
        case TabRole.CHARACTERS:
            return len(CharacterTable(sheet).columns) == len(HEADINGS)
        case TabRole.COLORS:
            return any(each.level is not None and each.colors for each in ColorTable(sheet).schemes)
        case TabRole.LEVEL:
            return sheet.name[:1].isalpha() and tile_share(sheet.table.rows) >= 0.5
        case None:
            return False
