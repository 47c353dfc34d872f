"""Sorts files into levels by a pattern such as `{level}_{layer}.csv`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PATTERN = re.compile(
    r"([^{}/\\]*)(?:\{level\}([^{}/\\]+)\{layer\}|\{layer\}(?:([^{}/\\]+)\{level\})?)([^{}/\\]*)"
)


class LayerName(NamedTuple):
    level: str
    layer: str


def layer_names(pattern: str, files: Iterable[str]) -> dict[str, LayerName]:
    """Returns the level and the layer of each file that fits.

    `cave_bg_trees.csv` is a layer of `cave` if that level exists, unless `cave` has a layer `trees` as well.
    """
    readings = {name: found for name in files if (found := list(_readings(pattern, name)))}
    layers: defaultdict[str, set[str]] = defaultdict(set)
    for *_, plainest in readings.values():
        layers[plainest.level].add(plainest.layer)

    def best(choices: list[LayerName]) -> LayerName:
        plainest = choices[-1]
        for each in choices:
            is_apart = plainest.layer in layers[each.level] and not each.level[-1:].isdigit()
            if layers[each.level] and not is_apart and not each.layer[0].isdigit():
                return each
        return plainest

    return {name: best(choices) for name, choices in readings.items()}


def _readings(pattern: str, name: str) -> Iterator[LayerName]:
    """Yields each way in which a name fits, the shortest level first."""
    parts = PATTERN.fullmatch(pattern)
    if (
        not parts
        or not name.lower().startswith(parts[1].lower())
        or not name.lower().endswith(parts[4].lower())
    ):
        return
    middle = name[len(parts[1]) : len(name) - len(parts[4])]
    separator = parts[2] or parts[3]
    if not separator:
        yield from [LayerName("", middle)] if middle else []
        return
    words = middle.split(separator)
    for length in range(1, len(words)):
        level, layer = (words[:length], words[length:]) if parts[2] else (words[-length:], words[:-length])
        if any(level) and any(layer):
            yield LayerName(separator.join(level), separator.join(layer))
