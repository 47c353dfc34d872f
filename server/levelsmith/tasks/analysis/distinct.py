"""Counts distinct levels in bounded memory."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b

from levelsmith.generators.level import Level
from levelsmith.tilemap.tile import Tile

CAPACITY = 50_000
_BYTES = 8


class Fingerprints:
    """Two levels are the same when their metrics are, and their cells if they have any."""

    def __init__(self) -> None:
        self._palette: Sequence[Tile] = ()
        self._spellings = b""

    def of(self, level: Level, metrics: Mapping[str, float]) -> int:
        digest = blake2b(ascii(list(metrics.values())).encode(), digest_size=_BYTES)
        if grid := level.grid:
            if grid.palette is not self._palette:
                self._palette = grid.palette
                self._spellings = ascii([tile.spelling for tile in grid.palette]).encode()
            digest.update(self._spellings)
            digest.update(bytes(grid.cells) if len(grid.palette) <= 256 else array("q", list(grid.cells)))
        return int.from_bytes(digest.digest())


class DistinctCount:
    """The count is exact until it is full. Then it keeps the lowest half of all fingerprints, and so on.

    Fingerprints are spread evenly, so those that are kept are a fair sample, whatever order they came in.
    """

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._capacity = capacity
        self._kept: set[int] = set()
        self._halvings = 0

    def add(self, fingerprints: Iterable[int]) -> None:
        self._kept.update(self._low(fingerprints))
        while len(self._kept) > self._capacity:
            self._halvings += 1
            self._kept = set(self._low(self._kept))

    @property
    def is_exact(self) -> bool:
        return self._halvings == 0

    @property
    def count(self) -> int:
        return len(self._kept) << self._halvings

    def _low(self, fingerprints: Iterable[int]) -> Iterable[int]:
        ceiling = 1 << (8 * _BYTES - self._halvings)
        return (each for each in fingerprints if each < ceiling)
