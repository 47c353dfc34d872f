"""The keys that are down in a frame, and how a move spells them: `(12r8rj3.)`."""

import re
from collections.abc import Iterable
from itertools import groupby

LEFT, RIGHT, UP, DOWN, JUMP, DASH, RIDE = (1 << bit for bit in range(7))
LETTERS = {"l": LEFT, "r": RIGHT, "u": UP, "d": DOWN, "j": JUMP, "x": DASH, "t": RIDE}
MOST_FRAMES = 200_000
_RUN = re.compile(r"([0-9]{1,6})([lrudjxt]+|\.)")


def spell(frames: Iterable[int]) -> str:
    runs = (
        f"{len(list(run))}{''.join(letter for letter, key in LETTERS.items() if keys & key) or '.'}"
        for keys, run in groupby(frames)
    )
    return f"({''.join(runs)})"


def frames_of(move: str) -> list[int] | None:
    """Return the keys of each frame of a move, or None if it is not spelt as one."""
    text = move.strip("()")
    runs = _RUN.findall(text)
    if _RUN.sub("", text) or not 0 < sum(int(times) for times, _ in runs) <= MOST_FRAMES:
        return None
    frames: list[int] = []
    for times, letters in runs:
        frames += [sum(LETTERS.get(letter, 0) for letter in set(letters))] * int(times)
    return frames
