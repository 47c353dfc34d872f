"""Makes a tile set of a `tiles` table: what each tile does, and how it looks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from levelsmith.formats.game.options import GameOptions
from levelsmith.play.movement import Movement
from levelsmith.scene.looks import empty_tile, short_form, tile_of
from levelsmith.text.phrases import percentage
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Icon, Tile
from levelsmith.tilemap.tileset import TileSet

_FURTHER_COLORS = {
    TileKind.SOLID: ("#b5653c", "#5f7f8f", "#5e8c61", "#c29a3a", "#7d6b91", "#70757d", "#a85d6c", "#4f8a8b"),
    TileKind.ITEM: ("#2b9fb3", "#d6568c", "#6aa832", "#e07b28"),
    TileKind.OPEN: ("#b0483f", "#3f7f8c", "#7d6b91", "#5e8c61"),
    TileKind.HAZARD: ("#e07b28", "#8e3b8e"),
    TileKind.LADDER: ("#5e8c61", "#70757d"),
    TileKind.PLATFORM: ("#5f7f8f", "#5e8c61"),
}
"""The second tile of a kind, the third and so on get these colors, where the table gives none."""


def tileset_for(options: GameOptions, uses: Counter[str]) -> TileSet:
    """Returns the tiles of a game, with those of its ranges and of `other-tiles` that a level uses."""
    keys, entries = options.keys_of(uses), options.entries
    return tileset_of({spelling: entries[key] for spelling, key in keys.items()}, uses, options.player, keys)


def tileset_of(
    settings: Mapping[str, TileSetting],
    uses: Counter[str],
    player: Movement | None,
    keys: Mapping[str, str | None] | None = None,
) -> TileSet:
    """The empty tile is the open one that is used most. It stands where a chance tile does not appear.

    Spellings that share one of `keys` share a look. By default each spelling is its own key.
    """
    certain = [key for key, each in settings.items() if _kind(each) is TileKind.OPEN and _chance(each) == 1]
    unused = (chr(code) for code in range(ord("."), 0x110000) if chr(code) not in settings)
    empty = max(certain, key=uses.__getitem__) if certain else next(unused)
    tiles = {}
    earlier = Counter([TileKind.OPEN])  # The empty tile is the first of its kind.
    ranks: dict[str | None, int] = {}
    for spelling, setting in settings.items():
        key = keys[spelling] if keys else spelling
        kind, chance = _kind(setting), _chance(setting)
        name = setting.name or kind.value
        if spelling == empty:
            tile = empty_tile(spelling, name)
        elif kind is TileKind.SOLID and chance < 1:
            tile = tile_of(spelling, name, kind, setting.color, rare=True)
        else:
            if key not in ranks:
                ranks[key] = earlier[kind]
                earlier[kind] += 1
            tile = _told_apart(spelling, name, kind, setting.color, ranks[key])
        tiles[spelling] = replace(tile, description=_describe(kind, chance, player), chance=chance, key=key)
    return TileSet(tiles.values(), tiles.get(empty) or empty_tile(empty, "empty"))


def _kind(setting: TileSetting) -> TileKind:
    return setting.kind or TileKind.OPEN


def _chance(setting: TileSetting) -> float:
    return 1 if setting.chance is None else setting.chance


def _describe(kind: TileKind, chance: float, player: Movement | None) -> str:
    sentences = [f"Kind: {kind.value}."]
    if player and player.has_gravity:
        sentences.append(kind.effect)
    elif player:
        blocks = kind in (TileKind.SOLID, TileKind.HAZARD)
        sentences.append("The player cannot enter it." if blocks else TileKind.OPEN.effect)
    if chance < 1:
        sentences.append(f"It appears {percentage(chance)} of the time, and is otherwise empty.")
    return " ".join(sentences)


def _told_apart(spelling: str, name: str, kind: TileKind, color: str | None, earlier: int) -> Tile:
    """All but the first tile of a kind get another color, and show their own spelling."""
    is_further = earlier > 0 and kind in _FURTHER_COLORS
    if is_further and color is None:
        color = _FURTHER_COLORS[kind][(earlier - 1) % len(_FURTHER_COLORS[kind])]
    tile = tile_of(spelling, name, kind, color)
    if kind is TileKind.OPEN:
        return replace(tile, icon=Icon.MARKER)  # The route passes through it, and would hide its character.
    if not is_further or spelling.isspace() or (own := short_form(spelling, name)) == "?" != spelling:
        return tile
    if kind is TileKind.SOLID:
        # A terminal draws any other glyph of a solid in the color that is behind it.
        glyph = (own * 2)[:2] if own.isascii() else tile.glyph
        return replace(tile, glyph=glyph, label=own, figure=())
    return replace(tile, glyph=own)
