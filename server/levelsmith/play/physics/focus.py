"""Where a fine flood need not go, because a coarse one has narrowly missed nothing from there."""

from collections.abc import Collection
from math import ceil

import numpy as np

from levelsmith.play.physics.flood import Flood, ledges_of
from levelsmith.play.physics.frame import HAZARD, WALL
from levelsmith.play.physics.motion import BITS
from levelsmith.play.physics.rules import Progress
from levelsmith.play.physics.stages import LAYER
from levelsmith.play.physics.swarm import Flags, Numbers

_RUN_UP = 4
_MOST_CELLS = 5_000_000


def settled_places(flood: Flood, sought: Collection[int], near: int) -> Flags | None:
    """Say for each layer in which places a finished flood has stood, far from any takeoff of a near miss.

    What can be missed, by up to `near` cells, is a place to stand, a mark, or one of those `sought`. None
    means too many layers.
    """
    rules, nodes = flood.rules, flood.nodes
    terrain, (width, height) = rules.terrain(Progress()), rules.motion(Progress())[:2]
    stride, layers = terrain.stride, flood.stages.facts[LAYER].take(nodes["stage"])
    if (layers.max() + 1) * len(terrain.cells) > _MOST_CELLS:
        return None
    is_open = np.frombuffer(terrain.cells, np.uint8) & WALL == 0
    is_ledge, is_mark = ledges_of(rules, are_apart=True) > 0, np.zeros(len(is_open), np.bool_)
    is_ledge &= np.arange(len(is_open)) % stride < terrain.depth >> BITS
    is_ledge &= np.frombuffer(terrain.cells, np.uint8) & HAZARD == 0
    for above in range(1, ceil(rules.physics.size[1])):
        is_ledge &= np.roll(is_open, above)
    is_mark[[*rules.marks, *sought]] = True
    left, right = ((nodes["x"] + part >> BITS) * stride for part in (0, width - 1))
    head, feet = (nodes["y"] + part >> BITS for part in (0, height - 1))
    corners = np.array([left + feet, right + feet, left + head, right + head])
    gains_speed = any(each.acceleration for each in rules.physics.variants())
    reach = _RUN_UP + ceil(rules.physics.length) * gains_speed

    settled = np.zeros((layers.max() + 1, len(is_open)), np.bool_)
    for layer, is_stood in enumerate(settled):
        own = np.flatnonzero(layers == layer)
        is_stood[corners[:2, own[nodes["footing"][own] != 0]]] = True
        is_near = is_mark.copy()
        is_near[corners[:, own]] = False
        is_near |= is_ledge & ~is_stood
        for _ in range(near):
            is_near |= is_open & np.any([np.roll(is_near, step) for step in (-1, 1, -stride, stride)], axis=0)
        for takeoff in np.unique(left[_takeoffs(flood, own[is_near[corners[:, own]].any(axis=0)])]).tolist():
            is_stood[max(takeoff - reach * stride, 0) : takeoff + (reach + 1) * stride] = False
    return settled


def _takeoffs(flood: Flood, nodes: Numbers) -> Numbers:
    """Return the last node with a footing on the way to each of some nodes."""
    parents, footings, found = flood.nodes["parent"], flood.nodes["footing"], [nodes[:0]]
    while len(nodes):
        is_found = (footings[nodes] != 0) | (parents[nodes] < 0)
        found.append(nodes[is_found])
        nodes = np.unique(parents[nodes[~is_found]]).astype(np.int64)
    return np.concatenate(found)
