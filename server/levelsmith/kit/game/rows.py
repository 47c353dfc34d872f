"""Cuts the text of rows into cells, and writes cells as rows again, in a game's own notation."""

import re
from collections.abc import Sequence
from itertools import chain

from levelsmith.kit.game.notation import Cells, Rows
from levelsmith.kit.game.options import GameOptions
from levelsmith.limits import MAX_DIGITS
from levelsmith.sheets.cutter import SEPARATORS, cutter_for
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid, TextGrid, WordGrid

_CHARACTER_IN_A_STRING = re.compile(r"""\\[\\'"`]|.""", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,0+([;\t])-?[0-9]")
_DECIMAL = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(?=[.,eE])([.,][0-9]+)?([eE]\+0[0-8])?")


class _EscapedGrid(WordGrid):
    """Strings of source code, in which a backslash or a quotation mark takes two characters."""

    def spell(self, spelling: str, y: int) -> str:
        mark = self.source.text[self.starts[y] - 1]
        return f"\\{spelling}" if spelling in ("\\", mark) else spelling


def separator_of(row: str) -> str:
    """Returns what parts the values of a row of CSV."""
    if decimal := _DECIMAL_COMMA.match(row):
        return decimal[1]
    return "," if "," in row else max(SEPARATORS, key=row.count)


def cells_of(row: str, cells: Cells) -> Sequence[str]:
    """Cuts one line without a look at the others."""
    if cells is Cells.CSV and row:
        return cutter_for(separator_of(row), apostrophes=True).values(row)
    return row.split() if cells is Cells.WORDS else row


def read_rows(source: Source, lines: Sequence[Span], options: GameOptions, separator: str = "") -> TextGrid:
    """Returns the cells of some rows. Each span is a row without its prefix, brackets or quotation marks."""
    texts = [source.text[line.start : line.end] for line in lines]
    if options.cells is Cells.WORDS:
        return WordGrid(source, lines, rows=[text.split() for text in texts])
    if options.cells is Cells.CSV or options.is_layered:  # A generator for a game of layers writes CSV.
        return _read_values(source, lines, texts, options, separator or separator_of("".join(texts[:1])))
    if options.rows is Rows.QUOTED:
        rows = [
            "".join(each[-1] for each in _CHARACTER_IN_A_STRING.findall(text)) if "\\" in text else text
            for text in texts
        ]
        return _EscapedGrid(source, lines, _CHARACTER_IN_A_STRING, "", rows)
    return CharacterGrid(source, texts, [line.start for line in lines])


def write_rows(options: GameOptions, rows: Sequence[Sequence[str]]) -> str:
    """Returns rows as the game's files hold them, with none of the text that stands round them there."""
    separator = {Cells.CHARACTERS: "", Cells.WORDS: " "}.get(options.cells, ",")
    if separator == "," and options.files and options.files[0].lower().endswith(".tsv"):
        separator = "\t"
    lines = [separator.join(row) for row in rows]
    if options.rows is Rows.QUOTED:
        lines = ['"{}",'.format(re.sub(r'[\\"]', r"\\\g<0>", line)) for line in lines]
    elif options.rows is Rows.BRACKETED:
        lines = [f"[{line}]," for line in lines]
    return "".join(f"{options.prefix or ''}{line}\n" for line in lines)


def _read_values(
    source: Source, lines: Sequence[Span], texts: Sequence[str], options: GameOptions, separator: str
) -> TextGrid:
    cutter = cutter_for(separator, apostrophes=True)
    rows = list(map(cutter.values, texts))
    closed = [row for row in rows if len(row) > 1 and not row[-1]]
    is_needed = options.size is not None and any(len(row) == options.size[0] for row in closed)
    # A list in source code has no empty value, and the last row of a file often lacks its separator.
    is_a_column = "" in options.entries or is_needed or 2 * len(closed) < len(rows)
    if options.rows is Rows.BRACKETED or not is_a_column:
        for row in closed:
            row.pop()
    if any(sign in text for text in texts for sign in ".,+" if sign != separator):
        values = set(chain.from_iterable(rows))
        plain = {each: each if each in options.tiles else _whole_number(each) for each in values}
        rows = [[plain[each] for each in row] for row in rows]
    spaced = texts and f"{separator} " in texts[0]
    return WordGrid(source, lines, cutter.cell, f"{separator} " if spaced else separator, rows)


def _whole_number(value: str) -> str:
    """Spreadsheets and NumPy write 1 as `1.0`, `1,00` or `1.000e+00`. Any other value stays as it is."""
    if not _DECIMAL.fullmatch(value):
        return value
    number = float(value.replace(",", "."))
    return str(int(number)) if number.is_integer() else value
