"""Reads a map code. Its program is spelt out in words, and then read as words are."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.converter import code_items
from levelsmith.formats.pathery.dialect import CODES, KEYWORDS_BY_CODE
from levelsmith.formats.pathery.syntax.grid import CodeGrid
from levelsmith.formats.pathery.syntax.header import CodeHeader, read_header
from levelsmith.formats.pathery.syntax.items import Items, read_items
from levelsmith.generators.blockcode.catalogue import MISSING_MAP
from levelsmith.generators.blockcode.keywords import BEFORE_NUMBER, Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.program import Program, Statement
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.generators.blockcode.syntax.reader import Reader
from levelsmith.generators.blockcode.syntax.rows import base_map, starter_rows
from levelsmith.generators.blockcode.syntax.statements import read_statement
from levelsmith.lint.finding import Finding, Fix
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span, Word

_COMMAND_CODE = re.compile(r"y(1[1-9]|[2-9][0-9]|[1-9][0-9]{2,})")


def parse_code(reader: Reader) -> Script:
    with reader.recovering():
        return reader.script(_program(reader), is_code=True)
    return reader.script(None, is_code=True)


def _program(reader: Reader) -> Program:
    header = read_header(reader)
    reader.settings.append(Word(":", header.span))
    items = read_items(reader, header)
    commands = {code for code in set(items.codes) if _COMMAND_CODE.fullmatch(code)}
    first = next((i for i, code in enumerate(items.codes) if code in commands), None)
    height = header.height if first is None else items.cells[first] // header.width
    split = bisect_left(items.cells, height * header.width)
    statements = _statements(reader, header, items, _spell(reader, items, split))
    text = CodeGrid(reader.source, header, items, height)
    base = base_map(reader, header.span, text, whole=items.sound) if height else None
    program = Program(reader.dialect, header.header, base, statements)
    if base is None:
        reader.report(MISSING_MAP, _missing_map(header, program))
    return program


def _spell(reader: Reader, items: Items, split: int) -> list[Word]:
    """Returns the program's tiles as words: selectors join into numbers, and dividers drop out."""
    words: list[Word] = []
    latest: Keyword | None = None
    digits: list[Word] = []
    for index in range(split, len(items.codes)):
        code, span = items.codes[index], reader.source.span(items.starts[index], items.ends[index])
        keyword, block = KEYWORDS_BY_CODE.get(code), tiles.BY_CODE.get(code)
        if keyword is Keyword.TO and latest is not Keyword.WALL_COUNT:
            reader.settings.append(Word(code, span))
            continue
        if block in tiles.SELECTORS and latest in BEFORE_NUMBER:
            digits.append(Word(tiles.name(block), span))
            continue
        words += _joined(digits)
        words.append(Word(str(keyword or (code if block is None else tiles.name(block))), span))
        latest, digits = keyword, []
    return words + _joined(digits)


def _joined(digits: list[Word]) -> list[Word]:
    if not digits:
        return []
    return [Word("".join(digit.text for digit in digits), digits[0].span.to(digits[-1].span))]


def _statements(reader: Reader, header: CodeHeader, items: Items, words: list[Word]) -> tuple[Statement, ...]:
    text = " ".join(word.text for word in words)
    offsets = list(accumulate((len(word.text) + 1 for word in words), initial=0))
    cut = list(pieces.cut(text, reader.dialect))
    unclosed = sum(p.rule == "statement" and not text.endswith("EndOfLine", 0, p.end) for p in cut)

    def statement(piece: pieces.Fragment) -> Statement:
        def locate(start: int, end: int) -> Span:
            first, last = (bisect_right(offsets, piece.start + at) - 1 for at in (start, end - 1))
            return words[first].span.to(words[last].span)

        def close(last: Span) -> Fix:
            return _add_end_of_line(reader, header, items, last, unclosed)

        return read_statement(reader, piece.rule, text[piece.start : piece.end], locate, close)

    return tuple(map(statement, cut))


def _add_end_of_line(reader: Reader, header: CodeHeader, items: Items, last: Span, unclosed: int) -> Fix:
    """The new tile takes an open cell if one follows. If none does, the rest moves up, and may need a row."""
    added = f".,{CODES[Keyword.END_OF_LINE]}"
    following = bisect_left(items.starts, last.end)
    gap = items.cells[following] - items.cells[following - 1] - 1 if following < len(items.cells) else 0
    if gap:
        between = reader.source.span(last.end, items.starts[following])
        breaks = "".join(re.findall(r"[\r\n]", reader.source.read(between)))
        edits = [Edit(between, f"{added}.{breaks}{gap - 1 or ''},")]
    else:
        edits = [Edit(last.after, added)]
        height = (items.cells[-1] + unclosed) // header.width + 1
        if height > header.height:
            edits.append(Edit(header.height_span, str(height)))
    # Another row would bring in the tiles that are past the last cell.
    return Fix("Add EndOfLine", tuple(edits), safe=items.sound and not items.overflows)


def _missing_map(header: CodeHeader, program: Program) -> Finding:
    rows = starter_rows(program, header.width)
    cells = [block for row in rows for block in row]
    cells[-1] = cells[-1] or tiles.UNBUILDABLE  # A last tile keeps the gap of the first command right.
    edits = (
        Edit(header.height_span, str(header.height + len(rows))),
        Edit(header.span.after, code_items(tiles.TILES[block].spelling for block in cells)),
    )
    message = "the commands begin in the first row, so there is no map for them to work on"
    hint = "the rows above the first command are the base map"
    return Finding(header.span, message, help=hint, fix=Fix("Insert a map", edits))
