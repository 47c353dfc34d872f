"""The links from level to level of a world."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)


def follow(starts: Iterable[Key], exits_of: Callable[[Key], Iterable[Key]]) -> dict[Key, list[Key]]:
    """Return each level that can be reached, the nearest first, with the levels that it leads to."""
    found: dict[Key, list[Key]] = {}
    waiting = list(starts)
    for level in waiting:
        if level not in found:
            found[level] = list(exits_of(level))
            waiting += found[level]
    return found
