"""Arithmetic on `#rrggbb` colors."""

from functools import lru_cache

PAPER = "#f5f1e6"
"""What a level is drawn on by default, in a terminal too, so that its colors read in any theme."""
INK = "#30343f"
WHITE = "#ffffff"
MUTED = "#646a78"


@lru_cache(maxsize=1024)
def blend(below: str, above: str, opacity: float) -> str:
    pairs = zip(bytes.fromhex(below[1:]), bytes.fromhex(above[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * opacity) for low, high in pairs).hex()


def legible_on(background: str) -> str:
    red, green, blue = bytes.fromhex(background[1:])
    return INK if 299 * red + 587 * green + 114 * blue > 160_000 else WHITE
