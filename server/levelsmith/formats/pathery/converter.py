"""Writes a program in either notation."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from levelsmith.errors import ConversionError
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.dialect import CODES, OUR_CODES, PATHERY_DIALECT
from levelsmith.generators.blockcode.dialect import quoted
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.program import NO_EXTRA, BaseMap, Header, Program, Statement, Target
from levelsmith.kit.capabilities import Conversion
from levelsmith.limits import MAX_CELLS
from levelsmith.text.characters import printable
from levelsmith.text.phrases import listing

OPEN = tiles.TILES[tiles.EMPTY].spelling


def convert(script: Script, *, to_code: bool) -> Conversion:
    program = script.program
    assert program.base is not None
    conversion = (_to_code if to_code else _to_words)(program, program.base)
    if script.comments:
        return replace(conversion, warnings=[*conversion.warnings, "the comments are left out"])
    return conversion


def code_items(codes: Iterable[str]) -> str:
    items, gap = [], 0
    for code in codes:
        if code == OPEN:
            gap += 1
        else:
            items.append(f"{gap or ''},{code}.")
            gap = 0
    return "".join(items)


def map_code(header: Header, width: int, codes: list[str]) -> str:
    fields = (width, len(codes) // width, header.walls, _code_name(header), printable(header.extra))
    return f"{'.'.join(map(str, fields))}:{code_items(codes)}"


def _code_name(header: Header) -> str:
    """A dot or a colon would end the name."""
    return re.sub(r"[.:]", "", printable(header.name))


def _to_code(program: Program, base: BaseMap) -> Conversion:
    """Each statement begins a row, as the site's editor would show it best."""
    codes = [tiles.TILES[block].spelling for block in base.cells]
    used: list[Keyword] = []
    for statement in program.statements:
        items = list(_items(statement))
        used += (item for item in items if isinstance(item, Keyword))
        if foreign := next((item for item in items if isinstance(item, Keyword) and item not in CODES), None):
            raise ConversionError(
                f"a map code has no tile for {foreign}, which is Levelsmith's own; "
                "`levelsmith generate --output-format code` writes the maps that it makes"
            )
        if tiles.EMPTY in items:
            raise ConversionError(
                "a map code cannot say Empty as a FromBlock or ToBlock, because open cells in its program "
                "are blank space; use a selector instead, which is left open in the end"
            )
        codes += (CODES[item] if isinstance(item, Keyword) else tiles.TILES[item].spelling for item in items)
        codes += [OPEN] * (-len(codes) % base.width)
        if len(codes) > MAX_CELLS:
            raise ConversionError(f"the map and its program would take more than {MAX_CELLS:,} cells")
    warnings = []
    if ours := [f"{keyword} ({CODES[keyword]})" for keyword in OUR_CODES if keyword in used]:
        warnings.append(f"the site may not read {listing(ours)}: the numbering is Levelsmith's own")
    if _code_name(program.header) != program.header.name:
        warnings.append(f'a map code cannot hold this name, so it is now "{_code_name(program.header)}"')
    return Conversion(map_code(program.header, base.width, codes) + "\n", warnings)


def _items(statement: Statement) -> Iterator[Target]:
    for index, command in enumerate(statement.options):
        if index:
            yield Keyword.OR
        for part in command.parts():
            if isinstance(part, str):
                yield from (tiles.BY_WORD[digit] for digit in part)
            else:
                yield part
    if statement.options:
        yield Keyword.END_OF_LINE


def _to_words(program: Program, base: BaseMap) -> Conversion:
    header, lines = program.header, []
    if header.name:
        lines.append(f"Name {quoted(printable(header.name))}")
    lines.append(f"Walls {header.walls}")
    if header.extra != NO_EXTRA:
        lines.append(f"Extra {quoted(printable(header.extra))}")
    column = max(len(PATHERY_DIALECT.spelling(block)) for block in set(base.cells))
    rows = (base.cells[start : start + base.width] for start in range(0, len(base.cells), base.width))
    lines += ["", "Map", *(PATHERY_DIALECT.write_row(row, column) for row in rows), "EndOfMap"]
    if statements := [statement.options for statement in program.statements if statement.options]:
        lines.append("")
        lines += ("\n  OR ".join(map(program.words_of, options)) + " EndOfLine" for options in statements)
    return Conversion("\n".join(lines) + "\n")
