"""Reads an `.xlsx` workbook as sheets, or says why it cannot be read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from zipfile import ZipFile

from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.sheets.sheet import CellTable, Sheet
from levelsmith.text.source import Position, Source, Span
from levelsmith.tilemap.grid import Cell

MAX_UNPACKED_BYTES = 128 * 1024 * 1024

_ROW = 1 << 20
"""A row takes this many offsets, which is more than it can have cells."""
_ZIP = b"PK"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_SAVE_AS = "save it as an Excel Workbook (.xlsx)"


@dataclass(frozen=True, eq=False, kw_only=True)
class WorkbookSheet(Sheet):
    """A sheet with no text: its offsets number its cells."""

    workbook: str
    title: str
    values: CellTable = field(repr=False)
    backgrounds: Mapping[Cell, str] = field(repr=False)

    @property
    def file(self) -> str:
        return self.workbook

    @property
    def name(self) -> str:
        return self.title

    @property
    def table(self) -> CellTable:
        return self.values

    @property
    def fills(self) -> Mapping[Cell, str]:
        return self.backgrounds

    def place(self, x: int, y: int) -> Span:
        return Span(self.id, y * _ROW + x, y * _ROW + x + 1)

    def locate(self, offset: int) -> Cell:
        return offset % _ROW, offset // _ROW

    def position(self, offset: int) -> Position:
        x, y = self.locate(offset)
        return Position(y + 1, x + 1)

    def excerpt(self, span: Span) -> tuple[str, str, str]:
        x, y = self.locate(span.start)
        row = self.values.rows[y] if y < len(self.values.rows) else ()
        shown = [value.replace("\n", " ") or " " for value in row] + [" "] * (x + 1 - len(row))
        return (
            "".join(f"{each} | " for each in shown[:x]),
            shown[x],
            "".join(f" | {each}" for each in shown[x + 1 :]),
        )


@dataclass(frozen=True)
class Refusal:
    """Why a whole file cannot be read."""

    message: str
    help: str
    rule: Rule = SYNTAX_ERROR


def is_workbook(source: Source) -> bool:
    """Tells a workbook by its name or its first bytes, whether or not it can be read."""
    return source.id.lower().endswith((".xlsx", ".xls")) or source.data.startswith((_ZIP, _COMPOUND_FILE))


@lru_cache(maxsize=1)  # A workbook is read to learn its format, and at once again to be loaded.
def read_workbook(source: Source, wants_fills: Callable[[str], bool]) -> Sequence[WorkbookSheet] | Refusal:
    """Reads every tab. Background colors are slow to read, so a format asks for them by a tab's name."""
    if not source.data.startswith(_ZIP):
        return _not_a_workbook(source)
    try:
        return _unpack(source, wants_fills)
    # A damaged file makes zipfile, zlib, the XML parser and openpyxl raise nearly anything.
    except Exception:
        return Refusal(
            "the workbook is damaged, or was not copied whole",
            "download it again, or open it in a spreadsheet program and save a new copy",
        )


def _unpack(source: Source, wants_fills: Callable[[str], bool]) -> Sequence[WorkbookSheet] | Refusal:
    with ZipFile(BytesIO(source.data)) as archive:
        parts, names = archive.infolist(), archive.namelist()
    # zipfile gives no more of a part than its stated size, so the sum can be trusted.
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        message = f"unpacked, the workbook is larger than the limit of {MAX_UNPACKED_BYTES // 2**20} MB"
        return Refusal(message, "delete the rows, columns and tabs that are not in use", TOO_LARGE)
    if any(part.flag_bits & 1 for part in parts):
        return _encrypted()
    if "mimetype" in names or "xl/workbook.bin" in names:
        kind = "an OpenDocument file" if "mimetype" in names else "a binary workbook (.xlsb)"
        return Refusal(f"this is {kind}, not an .xlsx workbook", _SAVE_AS)

    from levelsmith.sheets.xlsx import read_tabs

    return [
        WorkbookSheet(
            f"{source.id}!{index}", "", workbook=source.id, title=title, values=table, backgrounds=fills
        )
        for index, (title, table, fills) in enumerate(read_tabs(source.data, wants_fills))
    ]


def _encrypted() -> Refusal:
    return Refusal("the workbook is encrypted with a password", "save a copy without the password")


def _not_a_workbook(source: Source) -> Refusal:
    if source.data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in source.data:
            return _encrypted()
        return Refusal("this is a workbook in the old .xls format, which Levelsmith does not read", _SAVE_AS)
    if source.data:
        return Refusal("the file is damaged, or is not a workbook", _SAVE_AS)
    if source.text.strip():
        return Refusal(
            "the file holds text, not a workbook", f"{_SAVE_AS}; if it is CSV, end its name in .csv"
        )
    return Refusal("the file is empty, not a workbook", _SAVE_AS)
