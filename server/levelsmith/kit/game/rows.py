"""Cuts the text of rows into cells, and writes cells as rows again, in a game's own notation."""

import re
from collections.abc import Sequence

from levelsmith.kit.game.notation import Cells, Rows
from levelsmith.kit.game.options import GameOptions
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid, TextGrid, WordGrid

SEPARATORS = ",;\t"
_CHARACTER_IN_A_STRING = re.compile(r"""\\[\\'"`]|.""", re.DOTALL)


class _EscapedGrid(WordGrid):
    """Its rows are strings of source code, in which a backslash or a quotation mark takes two characters."""

    def spell(self, spelling: str, y: int) -> str:
        mark = self.source.text[self.starts[y] - 1]
        return f"\\{spelling}" if spelling in ("\\", mark) else spelling


def separator_of(row: str) -> str:
    """Returns what parts the values of a row of CSV."""
    return max(SEPARATORS, key=row.strip(" ").count) if "," not in row else ","


def cell_count(options: GameOptions, row: str, separator: str) -> int:
    """Counts the cells of a row without keeping them, and takes no account of quotation marks."""
    if options.cells is Cells.CSV:
        return row.count(separator) + 1 - row.rstrip().endswith(separator)
    return len(row) if options.cells is Cells.CHARACTERS else len(row.split())


def read_rows(source: Source, lines: Sequence[Span], options: GameOptions, separator: str = "") -> TextGrid:
    """Returns the cells of some rows. Each span is a row without its prefix, brackets or quotation marks."""
    texts = [source.text[line.start : line.end] for line in lines]
    if options.cells is Cells.WORDS:
        return WordGrid(source, lines, rows=[text.split() for text in texts])
    if options.cells in (Cells.CSV, Cells.TILED):  # A generator for a Tiled game writes its rows as CSV.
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
    blank = rf"[^\S{separator}]*+"
    value = re.compile(
        rf"""{blank}(?:"([^"]*)"|'([^']*)'|((?:{blank}[^\s{separator}])*+)){blank}(?:{separator}|\Z)"""
    )
    has_blank = re.compile(rf"[^\S{separator}]").search
    rows = []
    for text in texts:
        if '"' in text or "'" in text:
            found = list(value.finditer(text))
            # The pattern also matches at the very end, where a value stands only after a separator.
            if len(found) > 1 and not found[-2][0].endswith(separator):
                found.pop()
            rows.append([each[each.lastindex or 0] for each in found])
        else:
            row = text.split(separator)
            rows.append(list(map(str.strip, row)) if has_blank(text) else row)
    closed = [row for row in rows if len(row) > 1 and not row[-1]]
    is_needed = options.size is not None and any(len(row) == options.size[0] for row in closed)
    # A list in source code has no empty value, and the last row of a file often lacks its separator.
    if options.rows is Rows.BRACKETED or not (
        "" in options.entries or is_needed or 2 * len(closed) < len(rows)
    ):
        for row in closed:
            row.pop()
    spaced = texts and f"{separator} " in texts[0]
    return WordGrid(source, lines, value, f"{separator} " if spaced else separator, rows)
