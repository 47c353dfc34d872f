"""The metrics `count.NAME`, one for each name in a table of tiles. Tiles of one name add up."""

import re
from collections.abc import Iterable
from functools import lru_cache

from levelsmith.generators.level import Metric
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileKind, TileSetting

_CHANCE = re.compile(r"(, ?| \()[0-9.]+ ?%\)?$")


@lru_cache(1024)
def count_name(tile_name: str) -> str:
    """Returns the metric's name, without a chance such as that of a legend's `gold, 60%`."""
    return f"count.{_CHANCE.sub('', tile_name).replace(' ', '_')}"


def count_metrics(settings: Iterable[TileSetting]) -> list[Metric]:
    """Returns the metrics. Those of plain floor and wall are minor."""
    is_plain: dict[str, bool] = {}
    for each in settings:
        is_bare = each.kinds in ((TileKind.OPEN,), (TileKind.SOLID,)) and not each.mechanism
        name = _CHANCE.sub("", each.title)
        is_plain[name] = is_plain.get(name, True) and is_bare and not each.is_counted
    return [
        Metric(count_name(name), f"The cells that hold {name}", plain) for name, plain in is_plain.items()
    ]


def tile_counts(grid: Grid, settings: Iterable[TileSetting]) -> dict[str, int]:
    counts = {count_name(each.title): 0 for each in settings}
    for tile, number in grid.counts().items():
        if (name := count_name(grid.palette[tile].name)) in counts:
            counts[name] += number
    return counts
