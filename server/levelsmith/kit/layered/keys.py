"""The keys of `tiles` that only a map of layers has: ranges of ids, and conditions on properties."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from levelsmith.kit.game.tile_keys import LAYER, KeyRange, check_ranges, range_of

_CONDITIONAL = re.compile(r"([^\[\]]+)\[([^\[\]]+)\]")


class ConditionalKey(NamedTuple):
    """A key such as `Door[locked=true, color=red]`."""

    key: str
    base: str
    conditions: tuple[tuple[str, str | None], ...]
    """Each property with its value. None stands for any but `false`."""


def conditional(key: str) -> ConditionalKey | None:
    if not (found := _CONDITIONAL.fullmatch(key)):
        return None
    parts = (each.partition("=") for each in found[2].split(","))
    conditions = tuple((name.strip(), value.strip() if sign else None) for name, sign, value in parts)
    return ConditionalKey(key, found[1], conditions)


def base_of(key: str) -> str:
    found = conditional(key)
    return found.base if found else key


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
    return None if key.startswith(LAYER) else range_of(key.rpartition(":")[2])
