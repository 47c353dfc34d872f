"""What a picture writes over a map's own tiles. Glyphs are for a `cell_width` of 2."""

from collections.abc import Iterable, Mapping

from levelsmith.scene.figures import disc
from levelsmith.scene.looks import door
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile

ROUTE = "#1668dc"
ALARM = "#b42318"
MISTAKE = "#e0242b"
"""Brighter than `ALARM`, for thin lines over a game's art."""

FROM = door("A", "from", TileKind.START)
TO = door("B", "to", TileKind.EXIT)
REACHED = Tile(
    "", "the player gets here", look=Look(ROUTE, Icon.FIGURE, "o", figure=(disc(16, 16, 3, ROUTE),))
)
MISSING = Tile("", "missing or unknown", look=Look(ALARM, Icon.HATCH, "??"))


def marked(grid: Grid, marks: Mapping[Cell, Tile], reached: Iterable[Cell]) -> Grid:
    """A cell that the player reaches gets its dot only where nothing else is drawn."""
    bare = (cell for cell in reached if grid.at(cell).look.is_blank)
    marks = {**dict.fromkeys(bare, REACHED), **marks}
    if not marks:
        return grid
    numbers = {tile: number for number, tile in enumerate(dict.fromkeys(marks.values()), len(grid.palette))}
    cells = list(grid.cells)
    for (x, y), tile in marks.items():
        cells[y * grid.width + x] = numbers[tile]
    return Grid(grid.width, grid.height, [*grid.palette, *numbers], cells)
