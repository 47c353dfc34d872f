"""Dice that give the same level on every machine and in every release.

`random.Random(seed).random()` is the one stream that Python promises to keep, so nothing else is used.
"""

from collections.abc import Iterator
from itertools import repeat, starmap
from random import Random


def rolls(seed: int, number: int) -> list[float]:
    """Returns the first rolls of a seed, each at least 0 and under 1."""
    return list(starmap(Random(seed).random, repeat((), number)))


def stream(seed: int) -> Iterator[float]:
    """Returns all the rolls of a seed, without end."""
    return starmap(Random(seed).random, repeat(()))


def pick(roll: float, choices: int) -> int:
    """Returns one of 0 to `choices - 1`, all equally likely."""
    return int(roll * choices)
