"""Starts a tab of a world: a level, or the table that the file's name calls for."""

from levelsmith.errors import UsageError
from levelsmith.formats.weaver.names import FileName, TabRole, role_of
from levelsmith.formats.weaver.tables import TabFile
from levelsmith.kit.new import NewFile

_LEVEL = """\
,1,1,1,1,1,
1,1,1,1,p,1,1
1,s,1,1,1,1,1
1,1,1,2,1,pp,1
,1,1,1,1,1,
"""
_TABLES = {TabRole.CHARACTERS: "id,name,text\n", TabRole.COLORS: "level,colors\n"}


def drafts(new: NewFile) -> list[str]:
    if new.name.lower().endswith((".xlsx", ".xls")):
        raise UsageError(
            "a workbook is made in a spreadsheet program or in Google Sheets; "
            "a level can also be a file of its own, such as lvl01.weaver.csv"
        )
    name = FileName.of(new.name)
    text = _TABLES.get(role_of(name.tab) or TabRole.LEVEL, _LEVEL)
    separator = "\t" if ".tsv" in name.ending.lower() else ","
    if new.example and FileName.of(new.example.id).ending.lower() == name.ending.lower():
        separator = TabFile.of(new.example).separator
    return [text.replace(",", separator)]
