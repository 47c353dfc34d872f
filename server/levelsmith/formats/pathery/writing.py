"""Writes a program in either notation."""

import re
from collections.abc import Iterable, Iterator

from levelsmith.errors import ConversionError
from levelsmith.formats.interface import Conversion
from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import NO_EXTRA, BaseMap, Command, Header, Program, Statement, Target
from levelsmith.formats.pathery.syntax.settings import quoted
from levelsmith.limits import MAX_CELLS
from levelsmith.text.characters import printable
from levelsmith.text.phrases import listing

_OPEN = tiles.TILES[tiles.EMPTY].spelling


def code_items(codes: Iterable[str]) -> str:
    """What follows the colon, from the code of each cell."""
    items, gap = [], 0
    for code in codes:
        if code == _OPEN:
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


def to_code(program: Program, base: BaseMap) -> Conversion:
    """Each statement begins a row, as the site's editor would show it best."""
    codes = [tiles.TILES[block].spelling for block in base.cells]
    used: list[Keyword] = []
    for statement in program.statements:
        items = list(_items(statement))
        if tiles.EMPTY in items:
            raise ConversionError(
                "a map code cannot say Empty as a FromBlock or ToBlock, because open cells in its program "
                "are blank space; use a selector instead, which is left open in the end"
            )
        used += (item for item in items if isinstance(item, Keyword))
        codes += (keywords.CODES[i] if isinstance(i, Keyword) else tiles.TILES[i].spelling for i in items)
        codes += [_OPEN] * (-len(codes) % base.width)
        if len(codes) > MAX_CELLS:
            raise ConversionError(f"the map and its program would take more than {MAX_CELLS:,} cells")
    warnings = []
    if ours := [
        f"{keyword} ({keywords.CODES[keyword]})" for keyword in keywords.OUR_CODES if keyword in used
    ]:
        warnings.append(f"the site may not read {listing(ours)}: the numbering is Levelsmith's own")
    if _code_name(program.header) != program.header.name:
        warnings.append(f'a map code cannot hold this name, so it is now "{_code_name(program.header)}"')
    return Conversion(map_code(program.header, base.width, codes) + "\n", warnings)


def _items(statement: Statement) -> Iterator[Target]:
    for index, command in enumerate(statement.options):
        if index:
            yield Keyword.OR
        for part in _parts(command):
            if isinstance(part, str):
                yield from (tiles.BY_WORD[digit] for digit in part)
            else:
                yield part
    if statement.options:
        yield Keyword.END_OF_LINE


def _parts(command: Command) -> Iterator[Target | str]:
    """Keywords, blocks, and numbers as their digits."""
    yield command.verb
    if command.source is not None:
        yield command.source
        yield from command.targets
    if command.walls:
        low, high = command.walls
        yield str(low)
        if low != high:
            yield Keyword.TO
            yield str(high)
    if command.condition:
        yield command.condition.keyword
    if command.percent is not None:
        yield str(command.percent)


def command_words(command: Command) -> str:
    return " ".join(tiles.name(part) if isinstance(part, int) else str(part) for part in _parts(command))


def to_words(program: Program, base: BaseMap) -> Conversion:
    header, lines = program.header, []
    if header.name:
        lines.append(f"Name {quoted(printable(header.name))}")
    lines.append(f"Walls {header.walls}")
    if header.extra != NO_EXTRA:
        lines.append(f"Extra {quoted(printable(header.extra))}")
    spelt = {block: tiles.short(block) for block in set(base.cells)}
    column = max(map(len, spelt.values()))
    lines += ["", "Map"]
    for start in range(0, len(base.cells), base.width):
        row = " ".join(spelt[block].ljust(column) for block in base.cells[start : start + base.width])
        lines.append(f"  {row}".rstrip())
    lines.append("EndOfMap")
    if statements := [statement.options for statement in program.statements if statement.options]:
        lines.append("")
        lines += ("\n  OR ".join(map(command_words, options)) + " EndOfLine" for options in statements)
    return Conversion("\n".join(lines) + "\n")
