"""Finds the triangles that overlap an earlier one.

A line sweeps from left to right and keeps the triangles that it cuts in order. Two triangles are next to each
other in that order before they begin to overlap, so only such pairs are tested (Shamos and Hoey's idea).
Comparing bounding boxes would take quadratic time on a fan, and on a pile.
"""

from bisect import bisect_right
from collections.abc import Mapping

from levelsmith.formats.path.geometry import Triangle, bounds, overlap

_LEAVES, _ENTERS = range(2)
"""In one place, all the triangles that end go before any that begins."""


def overlaps(triangles: Mapping[int, Triangle]) -> dict[int, int]:
    """Maps each triangle that overlaps one with a lower key to one such key."""
    found = _Sweep(triangles).run()
    if found:
        _add_hidden(triangles, found)
    return dict(sorted(found.items()))


class _Sweep:
    """Drops the later triangle of each pair that overlaps, so those that it keeps always have an order."""

    def __init__(self, triangles: Mapping[int, Triangle]) -> None:
        self._triangles = triangles
        self._found: dict[int, int] = {}
        self._cut: list[int] = []
        self._spines: dict[int, tuple[int, int, int]] = {}
        """The side from each triangle's first corner to its last, as the terms of a line's equation."""

    def run(self) -> dict[int, int]:
        events: list[tuple[int, int, int, int]] = []
        for key, triangle in self._triangles.items():
            (x, y), _, (last_x, last_y) = sorted(triangle)
            dx, dy = last_x - x, last_y - y
            self._spines[key] = dx, dy, dx * y - dy * x
            events += ((x, y, _ENTERS, key), (last_x, last_y, _LEAVES, key))
        events.sort()
        cut, found, place = self._cut, self._found, 0
        for x, y, event, key in events:
            if event == _ENTERS:
                place = self._place(key, x, y, place)
                cut.insert(place, key)
                place = self._settle(place)
                if key not in found:
                    self._settle(place + 1)
            elif key not in found:
                place = cut.index(key, max(self._place(key, x, y, place) - 1, 0))
                del cut[place]
                place = self._settle(place)
        return found

    def _place(self, key: int, x: int, y: int, last: int) -> int:
        """Counts the spines below a triangle at its corner x, y, looking near the last answer first."""
        cut, spines = self._cut, self._spines
        low, high = 0, len(cut)
        middle, stride = min(last, high - 1), 1
        while low < high:
            dx, dy, line = spines[cut[middle]]
            above = dx * y - dy * x - line
            if not above:
                (ax, ay), (bx, by), (cx, cy) = self._triangles[key]
                above = dx * (ay + by + cy) - dy * (ax + bx + cx) - 3 * line
            if above > 0:
                low, middle = middle + 1, middle + stride
            else:
                high, middle = middle, middle - stride
            stride *= 4
            if not low <= middle < high:
                middle = (low + high) // 2
        return low

    def _settle(self, gap: int) -> int:
        """Drops triangles until the two that meet at a gap are clear of each other. Gives the gap."""
        cut, triangles = self._cut, self._triangles
        while 0 < gap < len(cut) and overlap(triangles[below := cut[gap - 1]], triangles[above := cut[gap]]):
            self._found[max(below, above)] = min(below, above)
            gap -= below > above
            del cut[gap]
        return gap


def _add_hidden(triangles: Mapping[int, Triangle], found: dict[int, int]) -> None:
    """Adds the triangles that overlap only one that the sweep had dropped."""
    dropped = sorted(found)
    kept = [key for key in triangles if key > dropped[0] and key not in found]
    if not kept:
        return
    from shapely import Polygon, STRtree, box

    def boxes(keys: list[int]) -> list[Polygon]:
        left, top, right, bottom = zip(*(bounds(triangles[key]) for key in keys), strict=True)
        return list(box(left, top, right, bottom))

    tree = STRtree(boxes(kept))
    for earlier, area in zip(dropped, boxes(dropped), strict=True):
        near = tree.query(area)
        for later in (kept[index] for index in near[near >= bisect_right(kept, earlier)].tolist()):
            if later not in found and overlap(triangles[earlier], triangles[later]):
                found[later] = earlier
