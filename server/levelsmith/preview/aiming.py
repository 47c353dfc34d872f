"""The moves that a player is offered, and the cell that a click must hit to make each."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from levelsmith.play.route import Point
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Trait


@dataclass(frozen=True)
class Option:
    """A move that the player can make now, with all that the page needs to offer it."""

    move: str
    key: str | None
    """The `KeyboardEvent.key` that makes it."""
    towards: Cell
    """The cell that a click must hit. The move may go on past it, to `to`."""
    path: Sequence[Cell]
    to: Cell
    arc: Sequence[Point] | None = None
    """In real time, where the middle of the player goes."""


def aimed_apart(
    options: Sequence[Option], position: Cell, grid: Grid, gone: Collection[Cell]
) -> list[Option]:
    """Gives each option a cell of its own in the picture, as long as its path has one left.

    Of moves that land alike, the plainest keeps the landing, and the others get what they pick up on the way.
    The things on the cells that are `gone` have been taken.
    """

    def in_picture(cell: Cell) -> Cell:
        return min(max(cell[0], 0), grid.width - 1), min(max(cell[1], 0), grid.height - 1)

    def things_on(option: Option) -> Iterator[Cell]:
        for cell in option.path:
            if cell == in_picture(cell) and cell not in gone:
                tile = grid.at(cell)
                if Trait.ITEM in tile.traits or tile.mechanism:
                    yield cell

    plainest_first = sorted(options, key=lambda option: (option.key is None, len([*things_on(option)])))
    owners: dict[Cell, Option | None] = {position: None}
    for option in plainest_first:
        owners.setdefault(in_picture(option.towards), option)
    aimed = []
    for option in plainest_first:
        cell = in_picture(option.towards)
        if owners[cell] is not option:
            others = [*things_on(option), *map(in_picture, reversed(option.path))]
            cell = next((other for other in others if other not in owners), cell)
            owners.setdefault(cell, option)
        aimed.append(replace(option, towards=cell))
    return aimed
