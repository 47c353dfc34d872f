"""A scene as the page gets it: the drawing, and the words, which follow the theme."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from levelsmith.render.drawing import Drawing, drawing_of
from levelsmith.render.icons import TileIcon, icon_of
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import printable
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile


@dataclass(frozen=True)
class TileSwatch:
    """One tile on its ground, as a legend or a palette shows it."""

    name: str
    spelling: str
    ground: str
    icon: TileIcon | None


@dataclass(frozen=True)
class Patch:
    """A tile to draw over some cells of a picture."""

    look: TileSwatch
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Picture:
    title: str
    facts: Sequence[str]
    warnings: Sequence[str]
    captions: Sequence[str]
    legend: Sequence[TileSwatch]
    drawing: Drawing


def swatch_of(tile: Tile, paper: str, name: str | None = None) -> TileSwatch:
    return TileSwatch(
        printable(name or tile.summary), tile.spelling, tile.look.backdrop or paper, icon_of(tile)
    )


def patches_of(looks: Iterable[tuple[Cell, Tile]], ground: str) -> list[Patch]:
    cells: defaultdict[Tile, list[Cell]] = defaultdict(list)
    for cell, tile in looks:
        cells[tile].append(cell)
    return [Patch(TileSwatch("", "", ground, icon_of(tile)), own) for tile, own in cells.items()]


def picture_of(scene: Scene) -> Picture:
    return Picture(
        printable(scene.title),
        [printable(fact) for fact in scene.facts],
        [printable(warning) for warning in scene.warnings],
        [printable(caption) for caption in scene.all_captions],
        [swatch_of(entry.tile, scene.paper, entry.meaning) for entry in scene.legend],
        drawing_of(scene),
    )
