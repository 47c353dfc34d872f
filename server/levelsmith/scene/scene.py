"""A whole picture: all that renderers and editors see of a level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from levelsmith.scene.art import Art
from levelsmith.scene.colors import PAPER
from levelsmith.scene.shapes import Line, Shape, Tiles
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile

_Kind = TypeVar("_Kind", bound=Shape)

ROUTE_LAYER = "route"


class Interaction(StrEnum):
    """What a preview may let the user do."""

    PLACE_WALLS = "place-walls"
    PICK_TWO_POINTS = "pick-two-points"


@dataclass(frozen=True)
class Layer:
    name: str
    """The layer that is named "order" is drawn above even the raised tiles."""
    shapes: Sequence[Shape]


@dataclass(frozen=True)
class LegendEntry:
    tile: Tile
    meaning: str


@dataclass(frozen=True)
class Scene:
    title: str
    width: int
    height: int
    layers: Sequence[Layer]
    """From the bottom up."""
    facts: Sequence[str] = ()
    """Short phrases beside the title: the seed, the score."""
    warnings: Sequence[str] = ()
    legend: Sequence[LegendEntry] = ()
    interactions: Sequence[Interaction] = ()
    scale: float = 32
    """Pixels to a unit."""
    cell_width: int = 3
    """Characters to a cell in a terminal."""
    paper: str = PAPER
    ruled: bool = True
    """Whether empty cells are marked, so that they can be counted."""
    captions: Sequence[str] = ()
    art: Callable[[], Art] | None = field(default=None, compare=False)
    """Asked only by a renderer that can show it, since it reads images."""

    @property
    def all_captions(self) -> Sequence[str]:
        """The captions of a picture that has the art."""
        return [*self.captions, *self.art().notes] if self.art else self.captions

    def shapes(self) -> Iterator[Shape]:
        for layer in self.layers:
            yield from layer.shapes

    def each(self, kind: type[_Kind]) -> Iterator[_Kind]:
        return (shape for shape in self.shapes() if isinstance(shape, kind))

    def route_lines(self) -> Iterator[Line]:
        shapes = (shape for layer in self.layers if layer.name == ROUTE_LAYER for shape in layer.shapes)
        return (shape for shape in shapes if isinstance(shape, Line) and shape.points)

    @property
    def grid(self) -> Grid | None:
        return next((tiles.grid for tiles in self.each(Tiles)), None)
