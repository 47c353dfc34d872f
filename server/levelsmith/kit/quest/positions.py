"""Where maps lie against each other: by `layout`, by a Tiled `.world` file, or as their editor has them."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.quest.members import Member, beside
from levelsmith.kit.world.atlas import Island, contacts
from levelsmith.play.links import follow
from levelsmith.play.map import Part

Pixels = Mapping[str, tuple[float, float]]


def laid_out(layout: Sequence[Sequence[str]], maps: Mapping[str, Blueprint]) -> Island:
    """A row's maps follow each other. A gap is as wide as its column, and a row as high as its highest."""
    widths = {name: each.grid.width for name, each in maps.items()}
    columns = [max(widths.get(name, 0) for name in column) for column in zip_longest(*layout, fillvalue="")]
    island, top = {}, 0
    for row in layout:
        left = 0
        for name, column in zip(row, columns, strict=False):
            if name in maps:
                island[name] = Part(left, top, widths[name], maps[name].grid.height)
            left += widths.get(name, max(column, 1))
        top += max((maps[name].grid.height for name in row if name in maps), default=1)
    return island


def positioned(members: Iterable[Member], tiled_worlds: Mapping[str, Pixels]) -> list[Island]:
    """Return the maps of each `.world` file, and of each project that places its own."""
    planes: defaultdict[Hashable, dict[str, Part]] = defaultdict(dict)
    for member in members:
        path, blueprint = member.file.path, member.blueprint
        plane = next((name for name, pixels in tiled_worlds.items() if path in pixels), None)
        if blueprint and (corner := blueprint.corner_at(tiled_worlds[plane][path] if plane else None)):
            own = planes[plane or (path, blueprint.plane)]
            own[member.name] = Part(*corner, blueprint.grid.width, blueprint.grid.height)
    return list(planes.values())


def touching_maps(plane: Island) -> dict[str, list[str]]:
    beside_each: dict[str, list[str]] = {name: [] for name in plane}
    for one, other, is_overlap in contacts(plane):
        if not is_overlap:
            beside_each[one].append(other)
            beside_each[other].append(one)
    return beside_each


def islands_of(plane: Island, beside_each: Mapping[str, Sequence[str]]) -> Iterator[Island]:
    """Part a plane where its maps do not touch, so that the space between them costs nothing."""
    seen: set[str] = set()
    for name in plane:
        if name not in seen:
            names = follow([name], beside_each.__getitem__)
            seen.update(names)
            yield {each: plane[each] for each in names}


def read_tiled_world(path: str, text: str, maps: Iterable[str]) -> Pixels | None:
    """Return the pixel of each map that a `.world` file lists or matches, or None if it is no such file."""
    try:
        world: Any = json.loads(text)
        pixels = {
            beside(path, each["fileName"]): _pixel(each["x"], each["y"]) for each in world.get("maps") or ()
        }
        own = [each for each in maps if posixpath.dirname(each) == posixpath.dirname(path)]
        for pattern in world.get("patterns") or ():
            for each in own:
                if found := re.search(pattern["regexp"], posixpath.basename(each)):
                    x = int(found[1]) * int(pattern.get("multiplierX", 1)) + int(pattern.get("offsetX", 0))
                    y = int(found[2]) * int(pattern.get("multiplierY", 1)) + int(pattern.get("offsetY", 0))
                    pixels.setdefault(each, _pixel(x, y))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, re.error):
        return None
    return pixels


def _pixel(x: float, y: float) -> tuple[float, float]:
    return float(round(x)), float(round(y))
