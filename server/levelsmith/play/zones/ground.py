"""The zones of a board: its stretches of plain floor, on which a walker goes anywhere and back."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from levelsmith.play.effort import Budget
from levelsmith.play.map import Part
from levelsmith.play.rules import Move
from levelsmith.tilemap.board import BLOCKED, Board
from levelsmith.tilemap.grid import cells_of

_IS_FREE = bytes(not traits & BLOCKED for traits in range(256))
_MAPS_KEPT, _MOST_CELLS_KEPT = 2_048, 10_000


class Summary(NamedTuple):
    """The zones of one map. Its places count down its own columns, each of which ends in a fence."""

    firsts: Sequence[int]
    """For each place, the first of its zone."""
    zones: Mapping[int, Sequence[int]]
    border: Sequence[int]
    """The plain places among the map's outermost."""


def summary_of(floor: bytes, stride: int, has_diagonals: bool) -> Summary:
    """`floor` is 1 for each plain place, and ends in a column of 0."""
    steps = [-1, 1, -stride, stride]
    if has_diagonals:
        steps += [-stride - 1, -stride + 1, stride - 1, stride + 1]
    left, firsts, zones = bytearray(floor), array("i", [-1]) * len(floor), {}
    first = left.find(1)
    while first >= 0:
        zone, left[first] = array("i", [first]), 0
        for here in zone:
            firsts[here] = first
            for step in steps:
                if left[here + step]:
                    left[here + step] = 0
                    zone.append(here + step)
        zones[first] = zone
        first = left.find(1, first)
    last_column = len(floor) - 2 * stride - 1
    rims = (0, stride - 2)
    border = [at for at in cells_of(floor, 1) if at < stride or at >= last_column or at % stride in rims]
    return Summary(firsts, zones, border)


remembered_summary = lru_cache(_MAPS_KEPT)(summary_of)
"""A summary depends on its map's content alone, so an edit to a world costs one map."""


class _Summarised(NamedTuple):
    part: Part
    corner: int
    """The board's place of the map's first cell."""
    summary: Summary


class Ground:
    """A zone goes by its first place. Each place that is `marked`, and so not plain, is a zone of its own."""

    def __init__(
        self,
        board: Board,
        parts: Sequence[Part],
        marked: Collection[int],
        offsets: Mapping[Move, int],
        budget: Budget,
    ) -> None:
        self._board, self._offsets, self._budget = board, offsets, budget
        self.floor = bytearray(board.cells.translate(_IS_FREE))
        """1 for each plain place."""
        for place in marked:
            self.floor[place] = 0
        self._maps = [self._summarised(part) for part in parts or [Part(0, 0, board.width, board.height)]]
        self._in_column: defaultdict[int, list[_Summarised]] = defaultdict(list)
        for each in self._maps:
            for x in range(each.part.left, each.part.left + each.part.width):
                self._in_column[x].append(each)
        self._ways: dict[int, dict[int, int]] = {}

    def zone_of(self, place: int) -> int:
        if not self.floor[place]:
            return place
        map, own = self._located(place)
        return self._on_board(map, map.summary.firsts[own])

    def places_of(self, zone: int) -> list[int]:
        if not self.floor[zone]:
            return [zone]
        map, own = self._located(zone)
        return [self._on_board(map, place) for place in map.summary.zones[own]]

    def crossings(self) -> Iterator[tuple[int, Move]]:
        """Yield each step from the plain floor of one map on to that of another."""
        for map in self._maps:
            left, top, width, height = map.part
            for own in map.summary.border:
                place = self._on_board(map, own)
                for move, offset in self._offsets.items():
                    if self.floor[place + offset]:
                        x, y = self._board.cell(place + offset)
                        if not (0 <= x - left < width and 0 <= y - top < height):
                            yield place, move

    def distances(self, start: int) -> Mapping[int, int]:
        """Return the steps from a place to each of its zone."""
        if start not in self._ways:
            left = set(self.places_of(self.zone_of(start))) - {start}
            self._budget.spend_steps(2 * len(left))
            distances, queue = {start: 0}, [start]
            for here in queue:
                for offset in self._offsets.values():
                    if here + offset in left:
                        left.remove(here + offset)
                        distances[here + offset] = distances[here] + 1
                        queue.append(here + offset)
            self._ways[start] = distances
        return self._ways[start]

    def walk(self, start: int, end: int) -> list[Move]:
        """Return the fewest steps between two places of one zone."""
        distances, moves = self.distances(start), list[Move]()
        while end != start:
            nearer = [
                move
                for move, step in self._offsets.items()
                if distances.get(end - step) == distances[end] - 1
            ]
            moves.append(moves[-1] if moves and moves[-1] in nearer else nearer[0])
            end -= self._offsets[moves[-1]]
        return moves[::-1]

    def _summarised(self, part: Part) -> _Summarised:
        corner, stride = self._board.place((part.left, part.top)), self._board.stride
        tops = range(corner, corner + part.width * stride, stride)
        columns = [self.floor[top : top + part.height] for top in tops]
        floor = b"\0".join([*columns, bytes(part.height + 2)])
        summarise = remembered_summary if len(floor) <= _MOST_CELLS_KEPT else summary_of
        self._budget.spend_steps(len(floor))
        return _Summarised(part, corner, summarise(floor, part.height + 1, len(self._offsets) > 4))

    def _located(self, place: int) -> tuple[_Summarised, int]:
        x, y = self._board.cell(place)
        map = next(each for each in self._in_column[x] if 0 <= y - each.part.top < each.part.height)
        return map, (x - map.part.left) * (map.part.height + 1) + y - map.part.top

    def _on_board(self, map: _Summarised, own: int) -> int:
        x, y = divmod(own, map.part.height + 1)
        return map.corner + x * self._board.stride + y
