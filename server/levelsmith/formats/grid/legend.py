"""What each character means, and how it looks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from levelsmith.scene.looks import empty_tile, tile_of
from levelsmith.text.characters import quote, width
from levelsmith.text.phrases import percentage
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Icon, Tile

_FURTHER_COLORS = {
    TileKind.SOLID: ("#b5653c", "#5f7f8f", "#5e8c61", "#c29a3a", "#7d6b91", "#70757d", "#a85d6c", "#4f8a8b"),
    TileKind.ITEM: ("#2b9fb3", "#d6568c", "#6aa832", "#e07b28"),
    TileKind.OPEN: ("#b0483f", "#3f7f8c", "#7d6b91", "#5e8c61"),
    TileKind.HAZARD: ("#e07b28", "#8e3b8e"),
    TileKind.LADDER: ("#5e8c61", "#70757d"),
    TileKind.PLATFORM: ("#5f7f8f", "#5e8c61"),
}
"""For the second tile of a kind, the third and so on, where the table gives no colour."""
_BLANKS = {" ": "space", "\t": "tab"}


@dataclass(frozen=True)
class Meaning:
    spelling: str
    name: str
    kind: TileKind
    chance: float
    setting: TileSetting

    @property
    def title(self) -> str:
        """As a message names it."""
        return f"{self.name} ({_BLANKS.get(self.spelling) or quote(self.spelling)})"

    @property
    def summary(self) -> str:
        return self.name if self.chance == 1 else f"{self.name}, {percentage(self.chance)}"


class Legend:
    def __init__(self, settings: Mapping[str, TileSetting], uses: Counter[str]) -> None:
        self.meanings = {spelling: _meaning(spelling, setting) for spelling, setting in settings.items()}
        certain = [each.spelling for each in self.of_kind(TileKind.OPEN) if each.chance == 1]
        unused = (chr(code) for code in range(ord("."), 0x110000) if chr(code) not in settings)
        self.empty = max(certain, key=uses.__getitem__) if certain else next(unused)
        """The level's commonest open tile: what stands where a chance tile does not appear."""

    def of_kind(self, *kinds: TileKind) -> list[Meaning]:
        return [each for each in self.meanings.values() if each.kind in kinds]

    @cached_property
    def tiles(self) -> Mapping[str, Tile]:
        empty = self.meanings.get(self.empty)
        tiles = {self.empty: empty_tile(self.empty, empty.name if empty else "empty")}
        earlier = Counter([TileKind.OPEN])  # The empty tile is the first of its kind.
        for spelling, meaning in self.meanings.items():
            if spelling != self.empty:
                tiles[spelling] = _tile(meaning, earlier[meaning.kind])
                earlier[meaning.kind] += meaning.chance == 1 or meaning.kind is not TileKind.SOLID
        return tiles


def visible(spelling: str) -> str:
    """A tile where it stands alone, as in a list."""
    return _BLANKS.get(spelling) or (spelling if spelling.isprintable() else f"U+{ord(spelling):04X}")


def _meaning(spelling: str, setting: TileSetting) -> Meaning:
    kind, chance = setting.kind or TileKind.OPEN, 1 if setting.chance is None else setting.chance
    return Meaning(spelling, setting.name or kind.value, kind, chance, setting)


def _tile(meaning: Meaning, earlier: int) -> Tile:
    """Tiles of one kind must be told apart, so all but the first show their own character."""
    spelling, kind, color = meaning.spelling, meaning.kind, meaning.setting.color
    is_further = (
        earlier > 0 and kind in _FURTHER_COLORS and (meaning.chance == 1 or kind is not TileKind.SOLID)
    )
    if is_further and color is None:
        color = _FURTHER_COLORS[kind][(earlier - 1) % len(_FURTHER_COLORS[kind])]
    tile = tile_of(spelling, meaning.name, kind, color, rare=meaning.chance < 1)
    if kind is TileKind.OPEN:
        return replace(tile, icon=Icon.MARKER)  # The route passes through it, and would hide its character.
    if not is_further or not spelling.isprintable() or spelling.isspace() or not width(spelling):
        return tile
    if kind is TileKind.SOLID:
        # A terminal draws any other glyph of a solid in the colour that is behind it.
        return replace(
            tile, glyph=spelling * 2 if spelling.isascii() else tile.glyph, label=spelling, figure=()
        )
    return replace(tile, glyph=spelling)
