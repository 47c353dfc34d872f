"""The baseline for Sokoban is a breadth-first search over pushes, on bitboards, with dead cells pruned."""

from collections import deque
from collections.abc import Iterator


def fewest_pushes(rows: list[str], most_states: int) -> int | None:
    """Returns None if a board has no solution, or none within so many states."""
    stride = max(map(len, rows)) + 1
    text = "".join(row.ljust(stride, "#") for row in ["", *rows, ""])

    def cells(spellings: str) -> int:
        return sum(1 << place for place, spelling in enumerate(text) if spelling in spellings)

    floor, targets, steps = cells(" -_@+$*."), cells(".*+"), (1, -1, stride, -stride)
    alive, before = targets, 0
    while alive != before:
        before = alive
        for step in steps:
            alive |= _moved(alive, step) & floor & _moved(floor, -step)
    queue, seen = deque([(cells("@+"), cells("$*"), 0)]), set()
    while queue and len(seen) < most_states:
        player, boxes, pushes = queue.popleft()
        if boxes == targets:
            return pushes
        region = _flood(player, floor & ~boxes, stride)
        if (region, boxes) in seen:
            continue
        seen.add((region, boxes))
        for step in steps:
            for box in _members(_moved(region, step) & boxes & _moved(alive & ~boxes, -step)):
                queue.append((box, boxes ^ box | _moved(box, step), pushes + 1))
    return None


def _moved(cells: int, step: int) -> int:
    return cells << step if step > 0 else cells >> -step


def _flood(region: int, free: int, stride: int) -> int:
    while (
        wider := (region | region << 1 | region >> 1 | region << stride | region >> stride) & free
    ) != region:
        region = wider
    return region


def _members(cells: int) -> Iterator[int]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest
