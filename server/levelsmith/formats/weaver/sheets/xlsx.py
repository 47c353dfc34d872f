"""All that touches openpyxl. It is slow to import, so only a workbook imports this.

`load_workbook` will not do, even read-only: where a tab does not state its size, as Google's do not, it
parses every formatted empty row to find out, and it pads each row to the last formatted column.
"""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from levelsmith.formats.weaver.names import Role, role_of
from levelsmith.formats.weaver.sheets.fills import FillColors
from levelsmith.formats.weaver.sheets.sheet import Table, tabulate
from levelsmith.limits import MAX_CELLS
from levelsmith.tilemap.grid import Cell

_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_SAMPLE_BYTES = 256 * 1024
"""The bytes of an oversized tab that are read all the same, to tell whether it is a level."""


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """A formula that no program has worked out yet is not an empty cell: it is read as its text."""
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str":
            formula = element.find(FORMULA_TAG)
            cell["value"] = None if formula is None else f"={formula.text or ''}"
        return cell


def read_tabs(data: bytes) -> list[tuple[str, Table, dict[Cell, str]]]:
    """Each tab's name, values and fills."""
    # openpyxl warns of features that it would lose in saving, which we never do.
    with warnings.catch_warnings(action="ignore"):
        reader: Any = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        reader.read_theme()
        apply_stylesheet(reader.archive, reader.wb)
        return [
            _read_tab(reader, sheet.name.strip(), reader.archive.read(part.target))
            for sheet, part in reader.parser.find_sheets()
            if part.Type.endswith("/worksheet")
        ]


def _read_tab(reader: Any, name: str, xml: bytes) -> tuple[str, Table, dict[Cell, str]]:
    book = reader.wb
    colors = FillColors(book) if role_of(name) is Role.COLORS else None
    fills: dict[Cell, str] = {}
    # To parse a million cells takes many seconds; to count them takes none.
    overflows = xml.count(b"</v>") - xml.count(b"<v></v>") + xml.count(b"</is>") > MAX_CELLS
    parser: Any = _Parser(
        BytesIO(_through_last_value(xml, _SAMPLE_BYTES if overflows else len(xml))),
        reader.shared_strings,
        data_only=True,
        epoch=book.epoch,
        date_formats=book._date_formats,
    )

    def rows() -> Iterator[list[str]]:
        done = 0
        for number, cells in parser.parse():
            yield from ([] for _ in range(number - done - 1))
            done = max(number, done + 1)
            values = {cell["column"]: _text(cell["value"]) for cell in cells if cell["value"] is not None}
            for cell in cells if colors else ():
                if colors and (color := colors.of_style(cell["style_id"] or 0)):
                    fills[cell["column"] - 1, done - 1] = color
            yield [values.get(column, "") for column in range(1, max(values, default=0) + 1)]

    table = tabulate(rows())
    return name, Table(table.rows, table.width, table.overflows or overflows), fills


def _through_last_value(xml: bytes, limit: int) -> bytes:
    """A tab without the rows after its last value, of which formatting can make a million."""
    data_end = xml.rfind(b"</", 0, max(xml.rfind(b"sheetData>"), 0))
    last = max(xml.rfind(tag, 0, min(data_end, limit)) for tag in (b"v>", b"is>", b"f>"))
    row_end = _ROW_END.search(xml, max(last, 0), data_end) if data_end > 0 else None
    return xml[: row_end.end()] + xml[data_end:] if row_end else xml


def _text(value: object) -> str:
    """A value as the same sheet would have it in a CSV file."""
    match value:
        case str():
            return unescape(value).strip()
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case _:
            return str(value).removesuffix(" 00:00:00")
