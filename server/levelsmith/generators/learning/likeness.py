"""How much of a level is found in the nearest stretch of any example."""

from collections.abc import Iterator, Sequence

from levelsmith.generators.learning.patterns import Terrain


class Likeness:
    """Maps are integers with a bit for each cell and tile, so that one `&` compares a whole stretch."""

    def __init__(self, examples: Sequence[Terrain]) -> None:
        self._examples = examples
        tiles = sorted({tile for example in examples for tile in example.cells})
        self._size = (len(tiles) + 7) // 8
        bits = {tile: 1 << number for number, tile in enumerate(tiles)}
        self._codes = [bits.get(tile, 0).to_bytes(self._size, "little") for tile in range(256)]
        self._tallest = max(example.height for example in examples)
        self._packed: dict[int, list[int]] = {}

    def shared(self, level: Terrain) -> int:
        """Return the most cells that a level has in common with a stretch. The smaller lies in the larger."""
        stride = max(level.height, self._tallest)
        if stride not in self._packed:
            self._packed[stride] = [self._pack(example, stride) for example in self._examples]
        own, cell, most = self._pack(level, stride), 8 * self._size, 0
        for example, packed in zip(self._examples, self._packed[stride], strict=True):
            for y in _offsets(example.height - level.height):
                for x in _offsets(example.width - level.width):
                    shift = (x * stride + y) * cell
                    stretch = packed >> shift if shift >= 0 else packed << -shift
                    most = max(most, (stretch & own).bit_count())
        return most

    def stretches(self, level: Terrain) -> int:
        sizes = ((each.width - level.width, each.height - level.height) for each in self._examples)
        return sum(len(_offsets(across)) * len(_offsets(down)) for across, down in sizes)

    def _pack(self, terrain: Terrain, stride: int) -> int:
        columns = (terrain.cells[x :: terrain.width] for x in range(terrain.width))
        coded = (b"".join(map(self._codes.__getitem__, column)) for column in columns)
        return int.from_bytes(b"".join(each.ljust(stride * self._size, b"\0") for each in coded), "little")


def mirrorings(level: Terrain, *, keep_upright: bool) -> Iterator[Terrain]:
    """Yield a level and its mirror images."""
    flipped = b"".join(row[::-1] for row in level.rows())
    for cells in (level.cells, flipped):
        yield Terrain(level.width, cells)
        if not keep_upright:
            yield Terrain(level.width, cells[::-1])


def _offsets(room: int) -> range:
    return range(min(room, 0), max(room, 0) + 1)
