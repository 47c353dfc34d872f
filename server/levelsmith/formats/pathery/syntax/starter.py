"""The base map that the fix for `missing-map` inserts."""

from collections import Counter

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.program import Program
from levelsmith.formats.pathery.tiles import Block

_NARROWEST = 6


def starter_rows(program: Program, width: int | None = None) -> list[list[Block]]:
    """A clear row from start to finish, and below it each FromBlock as often as the commands could need."""
    needs: Counter[Block] = Counter()
    for command in program.commands():
        if command.source is not None:
            needs[command.source] += command.need
    # One to spare, so that a start or finish is left and a `ReplacePoint` has a choice.
    stock = [block for block, need in needs.items() for _ in range(need + 1)]
    width = width or max(_NARROWEST, int(len(stock) ** 0.5))
    cells = [tiles.START, *[tiles.EMPTY] * (width - 2), tiles.FINISH, *[tiles.EMPTY] * width, *stock]
    cells += [tiles.EMPTY] * (-len(cells) % width)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def spelt_rows(program: Program) -> list[list[str]]:
    return [[tiles.short(block) for block in row] for row in starter_rows(program)]
