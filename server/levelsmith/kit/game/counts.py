"""A level has a metric `count.NAME` for each name in its table. Tiles of one name add up."""

import re
from collections.abc import Iterable
from functools import lru_cache

from levelsmith.generators.level import Metric
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting

_CHANCE = re.compile(r"(, ?| \()[0-9.]+ ?%\)?$")


@lru_cache(1024)
def count_name(tile_name: str) -> str:
    """A chance at the end of a name, as in a legend's `gold, 60%`, is no part of the metric's."""
    return f"count.{_CHANCE.sub('', tile_name).replace(' ', '_')}"


def count_metrics(settings: Iterable[TileSetting]) -> list[Metric]:
    """The count of plain floor or wall is minor."""
    is_plain: dict[str, bool] = {}
    for each in settings:
        is_bare = each.kinds in ((TileKind.OPEN,), (TileKind.SOLID,)) and not each.mechanism
        name = _CHANCE.sub("", each.title)
        is_plain[name] = is_plain.get(name, True) and is_bare and not each.is_counted
    return [
        Metric(count_name(name), f"The cells that hold {name}", plain) for name, plain in is_plain.items()
    ]


def tile_counts(grid: Grid, settings: Iterable[TileSetting]) -> dict[str, int]:
    """Returns the value of each of the `count_metrics`."""
    counts = {count_name(each.title): 0 for each in settings}
    for tile, number in grid.counts().items():
        if (name := count_name(grid.palette[tile].name)) in counts:
            counts[name] += number
    return counts
