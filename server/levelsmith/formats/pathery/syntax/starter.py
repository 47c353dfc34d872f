"""The base map that the fix for `missing-map` inserts."""

from collections import Counter

from levelsmith.formats.pathery import blocks
from levelsmith.formats.pathery.blocks import Block
from levelsmith.formats.pathery.program import Program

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
    cells = [blocks.START, *[blocks.EMPTY] * (width - 2), blocks.FINISH, *[blocks.EMPTY] * width, *stock]
    cells += [blocks.EMPTY] * (-len(cells) % width)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def spelt_rows(program: Program) -> list[list[str]]:
    return [[blocks.short(block) for block in row] for row in starter_rows(program)]
