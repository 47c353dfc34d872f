"""What each character means: the two built-in tiles, then the comment, then the configuration."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from levelsmith.formats.rooms.syntax.legend import Entry
from levelsmith.scene.looks import empty_tile, tile_of
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Tile

_GREY = "#737985"


@dataclass(frozen=True)
class Meaning:
    spelling: str
    name: str
    kind: TileKind
    chance: float = 1
    color: str | None = None
    entry: Entry | None = None
    is_configured: bool = False


_BUILT_IN = {"0": Meaning("0", "empty", TileKind.OPEN), "1": Meaning("1", "wall", TileKind.SOLID)}


class Legend:
    def __init__(
        self, entries: Iterable[Entry], settings: Mapping[str, TileSetting], uses: Counter[str] | None = None
    ) -> None:
        """A game with tiles of its own may know no `0` or `1`, so for its format `uses` counts each tile."""
        self._uses = uses
        self.entries = list(entries)
        self.meanings = dict(_BUILT_IN)
        self._tiles: dict[str, Tile] = {}
        for entry in self.entries:
            earlier = self.meanings.get(entry.spelling)
            # Prose can look like an entry ("2 - Drop"), so one with a known word wins over one without.
            if earlier is None or earlier.entry is None or (entry.kind and not earlier.entry.kind):
                self.meanings[entry.spelling] = _described(entry)
        for spelling, setting in settings.items():
            self.meanings[spelling] = _configured(spelling, self.meanings.get(spelling), setting)

    @cached_property
    def empty(self) -> str:
        """What a cleared tile becomes, and a chance tile that does not appear."""
        return self._usual(TileKind.OPEN) or self._unused()

    @cached_property
    def wall(self) -> str:
        return self._usual(TileKind.SOLID) or self.empty

    def tile(self, spelling: str) -> Tile:
        """A character that is not in the legend is open. Tiles compare by identity, so each is made once."""
        return self._tiles.get(spelling) or self._tiles.setdefault(spelling, self._new_tile(spelling))

    def _new_tile(self, spelling: str) -> Tile:
        meaning = self.meanings.get(spelling)
        if meaning is None:
            is_empty = spelling == self.empty
            return (
                empty_tile(spelling, "empty")
                if is_empty
                else tile_of(spelling, "unknown", TileKind.OPEN, _GREY)
            )
        is_air = spelling == self.empty or (meaning.entry is not None and meaning.entry.kind is TileKind.OPEN)
        if is_air and meaning.kind is TileKind.OPEN:
            return empty_tile(spelling, meaning.name)
        return tile_of(spelling, meaning.name, meaning.kind, meaning.color, rare=meaning.chance < 1)

    def _usual(self, kind: TileKind) -> str | None:
        certain = [each for each in self.meanings.values() if each.kind is kind and each.chance == 1]
        if (uses := self._uses) is not None:
            certain.sort(key=lambda each: (-uses[each.spelling], not each.is_configured))
        return certain[0].spelling if certain else None

    def _unused(self) -> str:
        return next(chr(code) for code in range(ord("."), 0x110000) if chr(code) not in self.meanings)


def _described(entry: Entry) -> Meaning:
    if built_in := _BUILT_IN.get(entry.spelling):
        agrees = entry.kind in (None, built_in.kind) and entry.percent is None
        return replace(built_in, name=entry.name if agrees else built_in.name, entry=entry)
    chance = 1 if entry.percent is None else min(entry.percent / 100, 1)
    return Meaning(entry.spelling, entry.name, entry.kind or TileKind.OPEN, chance, entry=entry)


def _configured(spelling: str, earlier: Meaning | None, setting: TileSetting) -> Meaning:
    """What the setting leaves out stays as it was, but a name does not outlive a change of kind."""
    before = earlier or Meaning(spelling, TileKind.OPEN.value, TileKind.OPEN)
    kind = setting.kind or before.kind
    name = setting.name or (before.name if kind is before.kind else kind.value)
    chance = before.chance if setting.chance is None else setting.chance
    return Meaning(spelling, name, kind, chance, setting.color, before.entry, is_configured=True)
