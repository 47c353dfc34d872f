"""Reads the tabs of a workbook with openpyxl. That is slow to import, so only a workbook imports this.

`load_workbook` will not do, even read-only: where a tab does not state its size, as Google's do not, it
parses every formatted empty row to find out, and it pads each row to the last formatted column. So openpyxl
reads the package, its strings and its styles, and the cells are read here.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cached_property
from io import BytesIO
from typing import Any

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse

from levelsmith.limits import MAX_CELLS
from levelsmith.sheets.sheet import CellTable, tabulate
from levelsmith.tilemap.grid import Cell

_ROW, _VALUE, _FORMULA, _INLINE = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "is"))
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_SAMPLE_BYTES = 256 * 1024
"""How much of an oversized tab is read all the same, to tell whether it is a level."""
# A cell numbers the theme's colors in this order, though the theme lists each dark one before its light one.
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")


def read_tabs(
    data: bytes, wants_fills: Callable[[str], bool]
) -> list[tuple[str, CellTable, dict[Cell, str]]]:
    """Returns each tab's name, values and fills."""
    # openpyxl warns of features that it would lose in saving, which we never do.
    with warnings.catch_warnings(action="ignore"):
        book = _Book(data)
        tabs = []
        for sheet, part in book.reader.parser.find_sheets():
            if part.Type.endswith("/worksheet"):
                name, xml = sheet.name.strip(), book.reader.archive.read(part.target)
                tabs.append(book.read_tab(name, xml, wants_fills(name)))
        return tabs


class _Book:
    def __init__(self, data: bytes) -> None:
        self.reader: Any = ExcelReader(BytesIO(data), read_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        self.reader.read_theme()
        styles = self.reader.archive.read(ARC_STYLE) if ARC_STYLE in self.reader.valid_files else b"<none/>"
        tree: Any = fromstring(styles)
        self._styles: Any = Stylesheet.from_tree(tree)

    def read_tab(self, name: str, xml: bytes, with_fills: bool) -> tuple[str, CellTable, dict[Cell, str]]:
        fills: dict[Cell, str] = {}
        # To parse a million cells takes many seconds; to count them takes none.
        overflows = xml.count(b"</v>") - xml.count(b"<v></v>") + xml.count(b"</is>") > MAX_CELLS

        def rows() -> Iterator[list[str]]:
            wanted = _through_last_value(xml, _SAMPLE_BYTES if overflows else len(xml))
            for y, cells in enumerate(_rows(wanted)):
                if not cells:
                    yield []
                    continue
                values = {x: text for x, cell in cells if (text := self._text(cell))}
                if with_fills:
                    fills.update(((x, y), color) for x, cell in cells if (color := self._fill(cell)))
                yield [values.get(x, "") for x in range(max(values, default=-1) + 1)]

        table = tabulate(rows())
        return name, CellTable(table.rows, table.width, table.overflows or overflows), fills

    def _text(self, cell: Any) -> str:
        """Returns a cell's value as the same sheet would have it in a CSV file."""
        kind, value = cell.get("t", "n"), cell.findtext(_VALUE)
        if kind == "inlineStr" and (inline := cell.find(_INLINE)) is not None:
            text: Any = Text.from_tree(inline)
            value = text.content
        elif not value:
            # A formula that no program has worked out yet is not an empty cell: it is read as its text.
            formula = None if kind == "str" else cell.find(_FORMULA)
            return "" if formula is None else f"={formula.text or ''}"
        elif kind == "s":
            value = self.reader.shared_strings[int(value)]
        elif kind == "b":
            return "TRUE" if int(value) else "FALSE"
        elif kind == "n":
            return self._number(value, int(cell.get("s") or 0))
        return unescape(value).strip()

    def _number(self, value: str, style: int) -> str:
        if style not in self._styles.date_formats:
            return value if value.isdigit() else f"{float(value):.15g}"
        try:
            return str(from_excel(float(value), self.reader.wb.epoch)).removesuffix(" 00:00:00")
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _fill(self, cell: Any) -> str | None:
        """Returns a cell's fill, be it given outright, from the old palette or from the theme."""
        styles, style = self._styles, int(cell.get("s") or 0)
        fill = styles.fills[styles.cell_styles[style].fillId] if styles.cell_styles else None
        if fill is None or getattr(fill, "patternType", None) is None:
            return None
        color = fill.fgColor
        if color.type == "rgb":
            digits = color.rgb
        else:
            palette = (styles.colors and styles.colors.index) or COLOR_INDEX
            choices = {"theme": self._theme, "indexed": palette}.get(color.type, ())
            digits = choices[color.value] if 0 <= color.value < len(choices) else None
        return _tinted(digits[-6:], color.tint) if digits else None

    @cached_property
    def _theme(self) -> list[str | None]:
        theme = fromstring(self.reader.wb.loaded_theme or b"<none/>")
        found = (theme.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME_ORDER)
        # A system color has a name for its value, and the digits that it last stood for.
        return [None if each is None else each.get("lastClr") or each.get("val") for each in found]


def _rows(xml: bytes) -> Iterator[list[tuple[int, Any]]]:
    """Yields the cells of every row with their columns. The XML leaves out what is empty."""
    done = 0
    for _, row in iterparse(BytesIO(xml)):
        if row.tag == _ROW:
            number = max(int(float(row.get("r", 0))), done + 1)
            yield from ([] for _ in range(number - done - 1))
            done, x, cells = number, -1, []
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                x = column_index_from_string(letters) - 1 if letters else x + 1
                cells.append((x, cell))
            yield cells
            row.clear()


def _through_last_value(xml: bytes, limit: int) -> bytes:
    """Returns a tab without the rows after its last value, of which formatting can make a million."""
    data_end = xml.rfind(b"</", 0, max(xml.rfind(b"sheetData>"), 0))
    last = max(xml.rfind(tag, 0, min(data_end, limit)) for tag in (b"v>", b"is>", b"f>"))
    row_end = _ROW_END.search(xml, max(last, 0), data_end) if data_end > 0 else None
    return xml[: row_end.end()] + xml[data_end:] if row_end else xml


def _tinted(digits: str, tint: float) -> str:
    """A tint moves the lightness that share of the way to white or, below 0, to black."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return "#" + bytes(round(part * 255) for part in hls_to_rgb(hue, lightness, saturation)).hex()
