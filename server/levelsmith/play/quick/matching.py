"""The matching of boxes to targets with the fewest pushes in all: a lower bound on any solution."""

from collections.abc import Iterable, Mapping, Sequence
from operator import sub
from typing import NamedTuple

NEVER = 10**8
"""The cost of a target to which a box cannot be pushed."""

Costs = Mapping[int, Sequence[int]]
"""For each place, the pushes that a lone box needs from there to each target."""


class Matching(NamedTuple):
    pushes: int
    boxes: Sequence[int]
    """The place of each target's box."""
    prices: Sequence[int]
    """Each box has the target for which its cost less the price is lowest, which proves the matching best."""


def match(costs: Costs, boxes: Sequence[int]) -> Matching:
    """Match some boxes with as many targets."""
    return _completed(costs, [0] * len(boxes), [0] * len(boxes), boxes)


def rematch(costs: Costs, matching: Matching, target: int, place: int) -> Matching:
    """Return the matching after one target's box has moved to a place. Most often it keeps its target."""
    pushes, before, prices = matching
    boxes, row = list(before), costs[place]
    if row[target] - prices[target] == min(map(sub, row, prices)):
        boxes[target] = place
        return Matching(pushes + row[target] - costs[before[target]][target], tuple(boxes), prices)
    boxes[target] = 0
    return _completed(costs, boxes, list(prices), [place])


def _completed(costs: Costs, boxes: list[int], prices: list[int], unmatched: Iterable[int]) -> Matching:
    """Find each unmatched box a target by the Hungarian method: along the cheapest chain of swaps."""
    for place in unmatched:
        extra = list(map(sub, costs[place], prices))
        via: dict[int, int] = {}
        waiting, passed = sorted(range(len(boxes)), key=boxes.__getitem__), []  # A free target wins a tie.
        while boxes[target := min(waiting, key=extra.__getitem__)]:
            waiting.remove(target)
            passed.append(target)
            row = costs[boxes[target]]
            so_far = extra[target] - row[target] + prices[target]
            for other in waiting:
                if (cost := so_far + row[other] - prices[other]) < extra[other]:
                    extra[other], via[other] = cost, target
        for other in passed:
            prices[other] += extra[other] - extra[target]
        while target in via:
            boxes[target] = boxes[via[target]]
            target = via[target]
        boxes[target] = place
    pushes = sum([costs[place][target] for target, place in enumerate(boxes)])
    return Matching(pushes, tuple(boxes), tuple(prices))
