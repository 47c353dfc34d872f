"""The geometry of a level's bitboards, and the steps of a turn that compiled rules leave to plain code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod

from levelsmith.play.puzzlescript.engine.meter import Meter
from levelsmith.play.puzzlescript.model import DOWN, LEFT, RIGHT, UP, bits
from levelsmith.text.source import Word
from levelsmith.tilemap.grid import Cell

Slide = tuple[int, int, int]
"""Some cells whose objects move, and how far their bits go to the left and to the right."""


class Frame:
    """A bitboard has a bit for each cell. They run down each column, with a spare one after it."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = height + 1
        self.everywhere = int(("0" + "1" * height) * width, 2)
        self.steps = {UP: -1, DOWN: 1, LEFT: -stride, RIGHT: stride}
        self._shifts = [(max(step, 0), max(-step, 0)) for step in self.steps.values()]

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.stride)

    def shifted(self, board: int, way: int, times: int = 1) -> int:
        """Return a board after some steps, of which a negative number go backwards."""
        distance = self.steps[way] * times
        return (board << distance if distance > 0 else board >> -distance) & self.everywhere

    def in_order(self, indices: Iterable[int], way: int) -> list[int]:
        """Sort rising indices as a rule meets them: by rows if it reads across, and else by columns."""
        return sorted(indices, key=self.stride.__rmod__) if way in (LEFT, RIGHT) else list(indices)

    def singly(self, board: int, way: int, meter: Meter, origin: Word) -> list[int]:
        """Return a board for each cell of one, in the order in which a rule meets them."""
        meter.spend(2 * board.bit_count(), origin)
        if not board & board - 1:
            return [board]
        return [1 << index for index in self.in_order(bits(board), way)]

    def matches(
        self, rows: Sequence[Sequence[tuple[int, int]]], way: int, meter: Meter, origin: Word
    ) -> list[list[int]]:
        """Return in order each way to place all the runs of a rule. A run is its matches and its length."""
        placings = []
        for (first, length), *others in rows:
            found = [[start] for start in self.singly(first, way, meter, origin)]
            for board, following in others:
                meter.spend(len(found) * max(self.width, self.height) // 2, origin)
                found = [
                    [*at, bit] for at in found for bit in self._onward(at[-1], length, way) if bit & board
                ]
                length = following
            placings.append(found)
        meter.spend(3 * prod(map(len, placings)), origin)
        return [[bit for row in reversed(each) for bit in row] for each in product(*reversed(placings))]

    def _onward(self, bit: int, skipped: int, way: int) -> Iterator[int]:
        left, right = self._shifts[way]
        while bit := bit << left >> right & self.everywhere:
            skipped -= 1
            if skipped <= 0:
                yield bit

    def slides(self, taken: int, motions: Sequence[int], meter: Meter) -> tuple[list[Slide], int]:
        """Return in order what moves on one layer, and the cells whose motion is blocked.

        Whole boards move at once, unless the order matters: where two motions aim at one cell, or where one
        has no object and so may carry on whatever arrives.
        """
        free = self.everywhere ^ taken
        waiting = [(board, *shift) for board, shift in zip(motions, self._shifts, strict=True) if board]
        aims = clashes = 0
        for board, left, right in waiting:
            aim = board << left >> right
            clashes |= aims & aim | board & free
            aims |= aim
        if clashes:
            waiting = sorted((1 << at, left, right) for board, left, right in waiting for at in bits(board))
        slides: list[Slide] = []
        made = -1
        while made < len(slides):
            made, blocked = len(slides), []
            meter.spend(len(waiting))
            for board, left, right in waiting:
                if going := board & free << right >> left:
                    carried = going ^ going & free
                    free ^= carried | carried << left >> right
                    slides.append((going, left, right))
                if going != board:
                    blocked.append((board ^ going, left, right))
            waiting = blocked
        return slides, sum(board for board, _, _ in waiting)


def blamed_groups(marks: Sequence[tuple[int, Sequence[int], int]], blocked: Mapping[int, int]) -> int:
    """Return a mask of the rigid groups whose motions failed. A mark is some cells, layers and a group."""
    groups = seen = 0
    for layer, board in sorted(blocked.items()):
        numbers: dict[int, int] = {}
        for cells, layers, number in marks:
            if layer in layers:
                for index in bits(cells & board & ~seen):
                    numbers[index] = numbers.get(index, 0) | number
        for index, number in numbers.items():
            groups |= 1 << number
            seen |= 1 << index
    return groups
