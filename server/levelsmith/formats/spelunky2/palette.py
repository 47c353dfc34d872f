"""A file's tile codes, as the stitching engine wants them."""

from collections.abc import Iterable, Mapping

from levelsmith.engine.stitching.stitcher import Chance, Palette
from levelsmith.formats.spelunky2.codes import USUAL_EMPTY, Code
from levelsmith.formats.spelunky2.looks import look, look_of, vacancy
from levelsmith.formats.spelunky2.sections import CHUNKS
from levelsmith.formats.spelunky2.tiles import DOORS, EMPTY
from levelsmith.tilemap.tile import Tile


def empty_code(codes: Mapping[str, Code]) -> str:
    plain = [each.character for each in codes.values() if each.outcomes == (EMPTY,)]
    return plain[0] if plain and USUAL_EMPTY not in plain else USUAL_EMPTY


class Keys:
    """The engine knows a tile by one character. That is its code, or a spare one where a code is not enough:
    for an outcome that has no code, and for a door, which is another tile in an entrance than in an exit."""

    def __init__(self, codes: Mapping[str, Code], characters: Iterable[str]) -> None:
        self._tiles = {each: look_of(each, codes.get(each)) for each in (*codes, *sorted(characters))}
        self._chances: dict[str, Chance] = {}
        self._next = 0xE000
        self._plain = {
            each.name: each.character for each in reversed([*codes.values()]) if each.percent is None
        }
        self.vacant = self._spare(vacancy(empty_code(codes), "no room"))
        self._plain[EMPTY] = empty = self._spare(look(empty_code(codes), EMPTY))
        self.outcomes: dict[str, tuple[str, str]] = {}
        """For a chance tile that may be a chunk, and so is rolled before the engine sees it."""
        for code in codes.values():
            if code.percent is not None and CHUNKS.keys().isdisjoint(code.outcomes):
                self._chances[code.character] = Chance(code.percent / 100, self._key(code, code.outcomes[1]))
            elif code.percent is not None:
                self.outcomes[code.character] = (
                    self._key(code, code.outcomes[0]),
                    self._key(code, code.outcomes[1]),
                )
        doors = [code for code in codes.values() if code.name in DOORS]
        self._doors = {
            end: {ord(code.character): self._door(code, end) for code in doors}
            for end in ("entrance", "exit")
        }
        self.palette = Palette(self._tiles, self._chances, empty)

    def doors_in(self, section: str) -> Mapping[int, str]:
        """For `str.translate`."""
        return self._doors.get(section.partition("_")[0], {})

    def _door(self, code: Code, section: str) -> str:
        key = self._spare(look_of(code.character, code, section))
        if code.character in self._chances:
            self._chances[key] = self._chances[code.character]
        return key

    def _key(self, code: Code, name: str) -> str:
        return self._plain.get(name) or self._spare(look(code.character, name))

    def _spare(self, tile: Tile) -> str:
        while chr(self._next) in self._tiles:
            self._next += 1
        self._tiles[chr(self._next)] = tile
        return chr(self._next)
