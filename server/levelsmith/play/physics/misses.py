"""The jumps of a flood that fall short, and by how much."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

import numpy as np

from levelsmith.play.faults import Shortfall
from levelsmith.play.physics.chart import Chart
from levelsmith.play.physics.frame import FLOOR, HAZARD, WALL, Body, Terrain, advance
from levelsmith.play.physics.keys import LEFT, RIGHT
from levelsmith.play.physics.motion import CELL
from levelsmith.play.physics.rules import Moment, Progress

_WIDEST_MISS = 12 * CELL
_BESIDE = CELL // 16
_HEIGHT_COUNTS = 2
"""A ledge that is missed both ways is called too far, unless it lacks this many times less in height."""


class Misses:
    def __init__(self, chart: Chart, progress: Progress) -> None:
        self._chart, self._rules = chart, chart.flood.rules
        self._terrain: Terrain = self._rules.terrain(progress)
        self._motion = self._rules.motion(progress)
        self._order = chart.nodes["x"].argsort()
        self._x, self._y = (chart.nodes[axis][self._order] for axis in "xy")
        self.stood = {self._rules.place(chart.moment(node).body) for node in chart.standing.tolist()}
        """The places in which the player has stood."""
        self._nearest: dict[Shortfall, tuple[int, int]] = {}

    def of_ledges(self) -> Iterator[Shortfall]:
        """Yield a miss for each platform and each end of a floor that the player gets near but not on to."""
        cells, stride = self._terrain.cells, self._terrain.stride
        for place in range(stride, len(cells) - stride):
            if cells[place] & (WALL | HAZARD) or not cells[place + 1] & FLOOR or place in self.stood:
                continue
            is_end = any(not cells[place + 1 + side] & WALL for side in (-stride, 0, stride))
            top = (place % stride + 1) * CELL
            if is_end and top < self._terrain.depth:
                yield from self._miss(place + 1, top - self._motion.height, is_ledge=True)

    def of_things(self, places: Iterable[int]) -> Iterator[Shortfall]:
        """Yield a miss for each of some places that the player gets near, but does not touch."""
        for place in places:
            yield from self._miss(place, (place % self._terrain.stride + 1) * CELL - 1, is_ledge=False)

    def measured(self, miss: Shortfall) -> Shortfall:
        """Return a miss to the frame, with its arc. Its nearest node may have had frames left to fly."""
        node, lowest = self._nearest[miss]
        start, frames = self._chart.flood.way_to(node)
        moments = list(self._rules.played(start, frames))
        takeoff = max((number for number, each in enumerate(moments) if each.body.footing), default=0)
        body, motion = moments[-1].body, self._rules.motion(moments[-1].progress)
        first_x = body.x
        towards = 1 if first_x < miss.target // self._terrain.stride * CELL else -1
        key = RIGHT if towards > 0 else LEFT
        bodies = self._straightened(moments[takeoff:], frames[takeoff:], key)
        while not miss.is_too_high and not body.footing and body.vy > 0 and body.y <= lowest:
            body = advance(body, key, motion, self._terrain)
            bodies.append(body)
        to_feet = (motion.height / 2 - 1) / CELL
        arc = tuple((x, y + to_feet) for x, y in map(self._rules.centre, bodies))
        return miss._replace(cells=miss.cells - (body.x - first_x) * towards / CELL, arc=arc)

    def _straightened(self, flight: Sequence[Moment], frames: Sequence[int], key: int) -> list[Body]:
        """Return a flight with one direction held throughout, if that ends in the same spot.

        A search steers to and fro where that costs nothing, and no player would.
        """
        straight = [flight[0]]
        for keys in frames:
            straight.append(self._rules.tick(straight[-1], keys & ~(LEFT | RIGHT) | key) or straight[-1])
        is_as_good = dist(straight[-1].body[:2], flight[-1].body[:2]) <= 2 * _BESIDE
        return [moment.body for moment in (straight if is_as_good else flight)]

    def _miss(self, place: int, lowest: int, *, is_ledge: bool) -> Iterator[Shortfall]:
        """The body would have to overlap the place's column, with its top no lower than `lowest`."""
        width, height = self._motion[:2]
        left = place // self._terrain.stride * CELL
        first, last = np.searchsorted(self._x, [left - width - _WIDEST_MISS, left + CELL + _WIDEST_MISS])
        x, y = self._x[first:last], self._y[first:last]
        gaps, lacks = np.maximum(left - width - x, x - left - CELL), y - lowest
        found = []
        for is_too_high, lengths, is_near in (
            (True, lacks, (gaps <= _BESIDE) & (lacks > 0) & (lacks < _WIDEST_MISS)),
            (False, gaps, (gaps > 0) & (lacks <= 0) & (lacks > -CELL)),
        ):
            if not is_near.any():
                continue
            best = int(is_near.nonzero()[0][lengths[is_near].argmin()])
            at_x, at_y = int(x[best]), int(y[best])
            to_x = left - width + 1 if at_x < left else left + CELL - 1
            rises = self._is_clear(at_x, min(at_y, lowest), at_x + width - 1, at_y + height - 1)
            crosses = self._is_clear(
                min(at_x, to_x), lowest, max(at_x, to_x) + width - 1, lowest + height - 1
            )
            if rises and (crosses or (is_too_high and not is_ledge)):
                node = int(self._order[first + best])
                found.append(
                    Shortfall(self._takeoff(node), place, int(lengths[best]) / CELL, is_too_high, is_ledge)
                )
                self._nearest[found[-1]] = node, lowest
        yield from sorted(found, key=lambda miss: miss.cells * (_HEIGHT_COUNTS if miss.is_too_high else 1))[
            :1
        ]

    def _is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        return top >= 0 and not self._terrain.within(left, top, right, bottom) & WALL

    def _takeoff(self, node: int) -> int:
        nodes = self._chart.nodes
        while not nodes["footing"][node] and nodes["parent"][node] >= 0:
            node = nodes["parent"][node]
        return self._rules.place(self._chart.moment(node).body)
