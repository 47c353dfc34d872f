"""Changes of cells that make a broken level sound, as a document offers them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.generators.level import Level
from levelsmith.lint import shared
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile

MENDED = (
    shared.UNPLAYABLE,
    shared.UNREACHABLE_ITEM,
    shared.UNREACHABLE_MAP,
    shared.SOFT_LOCK,
    shared.DEAD_START,
    shared.DEAD_BOX,
    shared.SEALED_AREA,
    shared.TIGHT_JUMP,
)
"""The rules whose findings a mend may cure."""


class Swap(NamedTuple):
    cell: Cell
    old: Tile
    new: Tile


class CellChange(NamedTuple):
    """What counts as one change: a swap, or the two that move a thing."""

    swaps: tuple[Swap, ...]
    words: str
    """An order, such as "remove the spikes at 3,3"."""


@dataclass(frozen=True)
class Mend:
    changes: Sequence[CellChange]
    level: Level
    """The level after the changes."""
    skipped: Sequence[str] = ()
    """The names of the locks that the player then need not pass."""
    edits: Sequence[Edit] = ()
    """Empty where only another program may write the map."""
    homes: Mapping[Cell, tuple[str, Cell]] = field(default_factory=dict)
    """In a world or a level of rooms, the map or template that holds each cell, and the cell there."""
    where: str = ""
    """Words that must follow the changes for their cells to be found."""

    @property
    def swaps(self) -> list[Swap]:
        return [swap for change in self.changes for swap in change.swaps]

    @property
    def title(self) -> str:
        words = listing([change.words for change in self.changes])
        if self.where:
            words += f" {self.where}"
        if self.skipped:
            words += f" (lets the player skip {listing([f'the {name}' for name in self.skipped], most=3)})"
        return words


@dataclass(frozen=True)
class Mending:
    """The result of a search for mends."""

    mends: Sequence[Mend] = ()
    """The best first."""
    is_fewest: bool = True
    """False if the search met its limit before it had ruled out fewer changes or, with no mend, any."""
    is_sound: bool = False
    obstacle: str = ""
    """Why no search was made for a level that is not sound."""
