"""A block of characters to draw on. Each holds a braille pattern: two by four square dots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor

from levelsmith.play.route import Point

ACROSS, DOWN = 2, 4
_BRAILLE = 0x2800
_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
"""By row and column."""


def _likeness(pattern: int) -> str:
    dots = [(x, y) for y, row in enumerate(_BITS) for x, bit in enumerate(row) if pattern & bit]
    left, right = ([y for x, y in dots if x == column] for column in range(ACROSS))
    if len(dots) < 2:
        return "."
    if not (left and right):
        return "|"
    fall = sum(right) / len(right) - sum(left) / len(left)
    if abs(fall) >= 1:
        return "\\" if fall > 0 else "/"
    return "-" if len(dots) < 4 else "+"


BRAILLE_TO_ASCII = {chr(_BRAILLE + pattern): _likeness(pattern) for pattern in range(256)}


@dataclass(slots=True)
class TextCell:
    background: str
    color: str | None = None
    fill: str = ""
    """What shows if nothing is drawn here. Empty on bare paper."""
    dots: int = 0
    glyph: str | None = None
    """Covers the dots. It is empty in the second half of a wide character."""
    is_taken: bool = False
    """Whether a label must keep off."""

    @property
    def drawing(self) -> str | None:
        return chr(_BRAILLE + self.dots) if self.glyph is None and self.dots else self.glyph


class BrailleCanvas:
    """Positions are in dots."""

    def __init__(self, columns: int, rows: int, paper: str) -> None:
        self.columns = columns
        self.rows = [[TextCell(paper) for _ in range(columns)] for _ in range(rows)]

    def at(self, dot: tuple[int, int]) -> TextCell:
        return self.rows[dot[1] // DOWN][dot[0] // ACROSS]

    def plot(self, dot: tuple[int, int], color: str) -> None:
        character = self.at(dot)
        character.dots |= _BITS[dot[1] % DOWN][dot[0] % ACROSS]
        if character.glyph is None:
            character.color = color

    def inside(self, polygon: Sequence[Point]) -> Iterator[TextCell]:
        """The characters whose middle a polygon covers. Two that share a side never both get one."""
        heights = [y for _, y in polygon]
        for row in range(_first_after(min(heights), DOWN), _first_after(max(heights), DOWN)):
            y = row * DOWN + (DOWN - 1) / 2
            sides = (sorted(ends) for ends in zip(polygon, [*polygon[1:], polygon[0]], strict=True))
            cuts = sorted(
                ax + (bx - ax) * (y - ay) / (by - ay) for (ax, ay), (bx, by) in sides if (ay < y) != (by < y)
            )
            for left, right in zip(cuts[::2], cuts[1::2], strict=True):
                yield from self.rows[row][_first_after(left, ACROSS) : _first_after(right, ACROSS)]


def _first_after(position: float, size: int) -> int:
    """The first row or column whose middle is past a position."""
    return floor((position - (size - 1) / 2) / size) + 1


def trace(a: Point, b: Point, size: tuple[int, int] = (1, 1)) -> Iterator[tuple[int, int]]:
    """The dots of a line: about one for each block of a size that it passes."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    steps = max(ceil(max(abs(dx) / size[0], abs(dy) / size[1])), 1)
    return ((round(a[0] + dx * step / steps), round(a[1] + dy * step / steps)) for step in range(steps + 1))
