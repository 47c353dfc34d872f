"""The search of a game of only walls, boxes and targets: A* over pushes, with a matching as its heuristic."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from operator import sub
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.quick.matching import NEVER, Costs, Matching, match, rematch
from levelsmith.play.quick.push_search import PushSearch, position_cost, walk
from levelsmith.play.quick.warehouse import pushes_to
from levelsmith.play.rules import Move
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.tilemap import bitboard

_BOXES_A_STATE = 20
"""A position with more boxes than this counts as more than one state."""
_COSTS_A_STATE = 20
_COSTS_A_PLACE = 5
"""To keep a list for a place takes as much memory as this many costs in it."""
_COSTS_FOR_NOTHING = 10_000


class _Position(NamedTuple):
    boxes: int
    region: int
    matching: Matching
    pushes: int
    came: int | TileState
    """The number of the push that led here, or else the start that this is."""


class WarehouseSearch(PushSearch):
    """A push that waits for its turn is one number, made of its position's, its box's and its way's."""

    mechanics = frozenset({"boxes"})

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return super().suits(rules) and 0 < len(rules.map.targets or ()) <= len(rules.map.mechanics.boxes)

    @property
    def _boxes(self) -> int:
        return len(self.map.mechanics.boxes)

    def _tour(self, starts: Sequence[TileState]) -> Tour[TileState] | None:
        warehouse, costs, spend, number = self._warehouse, self._costs, self.budget.spend, self._boxes
        offsets, free, stride = warehouse.offsets, warehouse.free, warehouse.stride
        cost = position_cost(self.map.board) * max(number / _BOXES_A_STATE, 1) ** 2
        positions: list[_Position] = []
        seen: dict[int, int] = {}
        """For each set of boxes, the regions that need no further look."""
        waiting: defaultdict[int, array[int]] = defaultdict(partial(array, "I"))
        """A solution through one of these pushes takes at least as many pushes as its key says."""

        def expand(position: _Position) -> None:
            spend(cost)
            boxes, region, (least, places, prices), pushes, _ = position
            first = len(positions) * number
            positions.append(position)
            least += pushes + 1
            for way, pushed in enumerate(warehouse.pushes(boxes, region)):
                while pushed:
                    place = pushed.bit_length() - 1
                    pushed ^= 1 << place
                    target, to = places.index(place), place + offsets[way]
                    rise = min(map(sub, costs[to], prices)) - costs[place][target] + prices[target]
                    waiting[least + rise].append((first + target) * 4 + way)

        for start in starts:
            matching = match(costs, bitboard.members(start.boxes))
            if matching.pushes < NEVER and not warehouse.is_jammed(start.boxes):
                region = bitboard.flood(1 << start.place, free & ~start.boxes, stride)
                expand(_Position(start.boxes, region, matching, 0, start))
        while waiting:
            turn = waiting[least := min(waiting)]
            while turn:
                push = turn.pop()
                index, target = divmod(push >> 2, number)
                boxes, region, matching, pushes, _ = positions[index]
                place = matching.boxes[target]
                player, to = 1 << place, place + offsets[push & 3]
                boxes ^= player | 1 << to
                known = seen.get(boxes, 0)
                if known & player or (not known and warehouse.is_jammed(boxes)):
                    continue
                matching = rematch(costs, matching, target, to)
                if pushes + 1 + matching.pushes > least:
                    spend(0)
                    if matching.pushes < NEVER:
                        waiting[pushes + 1 + matching.pushes].append(push)
                    continue
                if not matching.pushes:
                    return self._tour_to(push, positions)
                region = bitboard.flood(player if region & boxes else player | region, free & ~boxes, stride)
                seen[boxes] = known | region if known else region
                expand(_Position(boxes, region, matching, pushes + 1, push))
            del waiting[least]
        return None

    @cached_property
    def _costs(self) -> Costs:
        """A box to spare is matched with a target that is everywhere."""
        map, warehouse = self.map, self._warehouse
        work = max(warehouse.free.bit_count(), self._boxes**2 // _BOXES_A_STATE) * (
            self._boxes + _COSTS_A_PLACE
        )
        self.budget.spend(max(work - _COSTS_FOR_NOTHING, 0) / _COSTS_A_STATE)
        costs = {
            place: [NEVER] * len(map.targets or ()) + [0] * warehouse.spares
            for place in bitboard.members(warehouse.free)
        }
        for number, target in enumerate(map.targets or ()):
            self.budget.spend(0)
            for place, pushes in pushes_to(map.board, [target]).items():
                costs[place][number] = pushes
        return costs

    def _tour_to(self, last: int, positions: Sequence[_Position]) -> Tour[TileState]:
        came: int | TileState = last
        pushes = []
        while isinstance(came, int):
            index, target = divmod(came >> 2, self._boxes)
            pushes.append((positions[index].region, positions[index].matching.boxes[target], came & 3))
            came = positions[index].came
        place, moves, letters = came.place, list[Move](), list(self.rules.offsets)
        for region, box, way in reversed(pushes):
            moves += [*walk(self.rules, region, place, box - self._warehouse.offsets[way]), letters[way]]
            place = box
        return Tour(came, moves)
