"""What each spelling of a format means."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import chain
from operator import or_

from levelsmith.text.suggestions import nearest
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile, Trait

_LOOKALIKES = ("0Oo", "1lI|", "-\u2013\u2014\u2212", "'\u2018\u2019", '"\u201c\u201d', ".\u00b7")
_AS_HYPHENS = str.maketrans("\u2013\u2014\u2212", "---")


class TileSet(Mapping[str, Tile]):
    """Tiles by spelling, in the order in which a legend or a palette lists them."""

    def __init__(self, tiles: Iterable[Tile], empty: Tile) -> None:
        self._tiles = {tile.spelling: tile for tile in tiles}
        self.empty = empty
        """The tile that stands where nothing else does. A file can spell it only if the set holds it too."""
        self.palette = list(dict.fromkeys([empty, *self._tiles.values()]))
        """The tiles that the cells of a `grid` index, the empty one first."""

    def __getitem__(self, spelling: str) -> Tile:
        return self._tiles[spelling]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    @cached_property
    def traits(self) -> Trait:
        return reduce(or_, (tile.traits for tile in self._tiles.values()), Trait.OPEN)

    def having(self, traits: Trait) -> list[Tile]:
        return [tile for tile in self._tiles.values() if tile.traits & traits]

    def with_key(self, key: str | None) -> list[Tile]:
        """Returns the tiles that one entry of a `tiles` table describes: several, if its key is a range."""
        return [tile for tile in self._tiles.values() if tile.key == key]

    def suggest(self, spelling: str) -> Tile | None:
        guesses = [spelling.swapcase(), spelling.lower(), unicodedata.normalize("NFKC", spelling)]
        guesses.append(spelling.translate(_AS_HYPHENS))
        if len(spelling) == 1:
            guesses += str(unicodedata.digit(spelling, ""))
            guesses += next((group for group in _LOOKALIKES if spelling in group), "")
        elif not spelling.lstrip("-").isdigit() and (word := nearest(spelling, self)):
            guesses.append(word)
        if spelling.isspace():
            guesses.append(self.empty.spelling)
        return next((self[guess] for guess in guesses if guess in self._tiles), None)

    def grid(self, rows: Sequence[Sequence[str]]) -> Grid:
        """Returns the grid of some equally long rows, whose spellings must all be known."""
        numbers = {tile.spelling: number for number, tile in enumerate(self.palette)}
        cells = map(numbers.__getitem__, chain.from_iterable(rows))
        packed = bytes(cells) if len(self.palette) <= 256 else list(cells)
        return Grid(len(rows[0]), len(rows), self.palette, packed)
