"""Walking in four directions over one level, where some cells can be entered but take the player away.

Cells are numbered in reading order, and closed ones must ring the map: no step tests the bounds.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence

UNREACHED = -1
CLOSED, OPEN, LAST_STEP = range(3)


def unwalked(cells: int) -> "array[int]":
    return array("i", [UNREACHED]) * cells


def flood(
    ground: bytearray, stride: int, starts: Iterable[int], distances: "array[int]", goal: int | None = None
) -> "array[int]":
    """Notes the steps to each cell, and gives the cells walked through, nearest first.

    It closes the ground behind it, so that the next flood of the same ground finds another area.
    """
    walked, steps = array("i", starts), (-stride, 1, stride, -1)
    for start in walked:
        ground[start], distances[start] = CLOSED, 0
    for here in walked:
        if here == goal:
            break
        distance = distances[here] + 1
        for step in steps:
            there = here + step
            if kind := ground[there]:
                ground[there], distances[there] = CLOSED, distance
                if kind == OPEN:
                    walked.append(there)
    return walked


def way_back(
    cell: int, stride: int, distances: Sequence[int], is_last_step: Callable[[int], bool]
) -> Iterator[int]:
    """A shortest way, with few turns, from a cell that a flood reached to where that flood began."""
    yield cell
    heading = 1
    for left in reversed(range(distances[cell])):
        for step in (heading, -1, -stride, 1, stride):
            if distances[cell + step] == left and not (left and is_last_step(cell + step)):
                cell, heading = cell + step, step
                break
        yield cell
