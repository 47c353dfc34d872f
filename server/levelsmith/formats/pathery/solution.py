"""The walls that a player builds."""

import re
from collections.abc import Sequence

from levelsmith.errors import UsageError
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.tiles import UNLIMITED_WALLS
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import LINE_BREAK
from levelsmith.tilemap.grid import Cell


def read_solution(text: str) -> list[Cell]:
    """Reads `.ROW,COLUMN.ROW,COLUMN.:`, from 0. In the older form, without the colon, rows count from 1."""
    text = text.strip()
    first_row = 0 if text.endswith(":") else 1
    walls = []
    for pair in filter(None, map(str.strip, text.removesuffix(":").split("."))):
        # A pasted solution may be wrapped anywhere, but a space between digits is a missing dot.
        match = re.fullmatch(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})", LINE_BREAK.sub("", pair))
        if match is None:
            raise UsageError(f"{quote(pair)} is no wall; {_advice(pair)}")
        if int(match[1]) < first_row:
            raise UsageError(
                f"{quote(pair)} is in row 0, but rows count from 1 unless the solution ends in a colon"
            )
        walls.append((int(match[2]), int(match[1]) - first_row))
    return walls


def _advice(text: str) -> str:
    if re.fullmatch(r"([0-9]+,[0-9]+[\s;]+)+[0-9]+,[0-9]+;?", text):
        solution = ".".join(["", *re.findall("[0-9,]+", text), ":"])
        return f"a dot parts the walls, and each is ROW,COLUMN: did you mean {quote(solution)}?"
    return "a solution is .ROW,COLUMN.ROW,COLUMN.: as in .1,2.3,4.:"


def check_walls(walls: Sequence[Cell], cells: bytes, width: int, allowed: int) -> None:
    if len(walls) > allowed and allowed != UNLIMITED_WALLS:
        raise UsageError(f"the solution has {count(len(walls), 'wall')}, but the map allows {allowed}")
    height = len(cells) // width
    built: set[Cell] = set()
    for x, y in walls:
        if not (0 <= x < width and 0 <= y < height):
            fault = f"is outside the {width}x{height} map"
        elif (block := cells[y * width + x]) != tiles.EMPTY:
            fault = f"is on {tiles.name(block)}, not on an open cell"
        elif (x, y) in built:
            fault = "is given twice"
        else:
            built.add((x, y))
            continue
        raise UsageError(f"the wall in row {y}, column {x} (from 0) {fault}")
