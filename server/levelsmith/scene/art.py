"""A game's own art: its images, and where each part that is cut out of them is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_STAMPS = 500_000


class Cutout(NamedTuple):
    """A part of an image as it is drawn. It is transposed, then flipped, then stretched, then turned."""

    image: str
    box: tuple[int, int, int, int]
    """Its left, top, width and height in the image."""
    size: tuple[float, float]
    """In the map's pixels."""
    flips_across: bool = False
    flips_down: bool = False
    is_transposed: bool = False
    turn: float = 0
    """Degrees, clockwise round its middle."""
    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1)
    """What its red, green and blue are multiplied by."""
    clear_color: tuple[int, ...] = ()
    """The red, green and blue that stand for transparency in the image."""


class Stamp(NamedTuple):
    cutout: Cutout
    x: float
    y: float
    """Its top left before the turn, in the map's pixels."""


@dataclass(frozen=True, eq=False)
class Art:
    """What is drawn in place of a scene's tiles. Compared by identity, so that its pixels can be kept."""

    images: Mapping[str, bytes] = field(default_factory=dict)
    stamps: Sequence[Stamp] = ()
    """From the bottom up."""
    box: tuple[float, float, float, float] = (0, 0, 1, 1)
    """The scene's left, top, width and height, in the map's pixels."""
    replaced: Sequence[int] = ()
    """For each cell, the tile of the palette that the art shows, or -1. Any other tile keeps its icon."""
    background: str | None = None
    notes: Sequence[str] = ()
    """Captions that say what is left out."""
