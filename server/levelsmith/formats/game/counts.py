"""A level has a metric `count.NAME` for each name in its table. Tiles of one name add up."""

from collections import Counter
from collections.abc import Iterable

from levelsmith.engine.level import Metric
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Tile

_MOST_SCANS = 32
"""Up to this many scans of some bytes are quicker than one pass with a `Counter`."""


def count_name(tile_name: str) -> str:
    return f"count.{tile_name.replace(' ', '_')}"


def count_metrics(settings: Iterable[TileSetting]) -> list[Metric]:
    """The count of plain floor or wall is minor."""
    is_plain: dict[str, bool] = {}
    for each in settings:
        is_bare = each.kinds in ((TileKind.OPEN,), (TileKind.SOLID,)) and not each.mechanism
        is_plain[each.title] = is_plain.get(each.title, True) and is_bare and not each.is_counted
    return [
        Metric(count_name(name), f"The cells that hold {name}", plain) for name, plain in is_plain.items()
    ]


def tile_counts(grid: Grid, settings: Iterable[TileSetting]) -> dict[str, int]:
    """Returns the value of each of the `count_metrics`."""
    counts = {count_name(each.title): 0 for each in settings}
    for tile, number in census(grid).items():
        if (name := count_name(tile.name)) in counts:
            counts[name] += number
    return counts


def census(grid: Grid) -> dict[Tile, int]:
    """Returns how many cells hold each tile."""
    if isinstance(grid.cells, bytes) and len(grid.palette) <= _MOST_SCANS:
        return {tile: grid.cells.count(number) for number, tile in enumerate(grid.palette)}
    return {grid.palette[number]: cells for number, cells in Counter(grid.cells).items()}
