"""The keys of a Tiled format's `tiles` that name a range of ids."""

from collections import defaultdict
from collections.abc import Iterable

from levelsmith.kit.game.tile_keys import LAYER, KeyRange, check_ranges, range_of


def check_id_ranges(keys: Iterable[str]) -> None:
    """Refuses ranges of one tileset that overlap."""
    by_tileset: defaultdict[str, list[str]] = defaultdict(list)
    for key in keys:
        if found := id_range(key):
            by_tileset[key.removesuffix(found.key)].append(found.key)
    for tileset, ranges in by_tileset.items():
        check_ranges(ranges, tileset)


def id_range(key: str) -> KeyRange | None:
    """Returns the range that ends a key such as `desert:0..8`."""
    found = None if key.startswith(LAYER) else range_of(key.rpartition(":")[2])
    return found if found and found.is_numeric else None
