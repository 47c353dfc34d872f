"""Makes a tile set of a `tiles` table: what each tile does, and how it looks."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import cycle
from operator import or_

from levelsmith.kit.game.options import GameOptions
from levelsmith.play.movement import Movement
from levelsmith.scene.looks import empty_tile, liquid_color, short_form, tile_of
from levelsmith.scene.pieces import LINK_COLORS, NAMED_COLORS, piece_of
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing, percentage, some
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.look import Icon
from levelsmith.tilemap.tile import PIECES, Tile
from levelsmith.tilemap.tileset import TileSet

_FURTHER_COLORS = {
    TileKind.SOLID: ("#b5653c", "#5f7f8f", "#5e8c61", "#c29a3a", "#7d6b91", "#70757d", "#a85d6c", "#4f8a8b"),
    TileKind.ITEM: ("#2b9fb3", "#d6568c", "#6aa832", "#e07b28"),
    TileKind.OPEN: ("#b0483f", "#3f7f8c", "#7d6b91", "#5e8c61"),
    TileKind.HAZARD: ("#e07b28", "#8e3b8e"),
    TileKind.LADDER: ("#5e8c61", "#70757d"),
    TileKind.PLATFORM: ("#5f7f8f", "#5e8c61"),
}
"""Default colors for the second and later tiles of a kind."""
_SWITCHING = {
    "toggles": "Entering it flips the signal {}.",
    "sets": "Entering it turns the signal {} on.",
    "clears": "Entering it turns the signal {} off.",
    "holds": "The signal {} is on while the player or a box is on it.",
    "open_when": "It is solid unless the signal {} is on.",
    "shut_when": "It is solid while the signal {} is on.",
    "opens": "Entering it opens {} for good.",
}


def tileset_for(options: GameOptions, uses: Counter[str]) -> TileSet:
    """Returns the tiles of a game, with those of its ranges and of `other-tiles` that a level uses."""
    if (own := options.own_tiles(uses)) is not None:
        return own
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
    certain = [key for key, each in settings.items() if _is_floor(each)]
    unused = (chr(code) for code in range(ord("."), 0x110000) if chr(code) not in settings)
    empty = max(certain, key=uses.__getitem__) if certain else next(unused)
    entries = ((spelling, keys[spelling] if keys else spelling, each) for spelling, each in settings.items())
    return _drawn(tuple(entries), empty, player)


@lru_cache(maxsize=16)
def _drawn(
    entries: tuple[tuple[str, str | None, TileSetting], ...], empty: str, player: Movement | None
) -> TileSet:
    """Cached, since few keystrokes change the tiles and drawing them costs as much as reading a level."""
    links = dict.fromkeys(filter(None, (_link(each, spelling) for spelling, _, each in entries)))
    colors: dict[Hashable, str] = dict(zip(links, cycle(LINK_COLORS)))
    signals = (signal for *_, each in entries for signal in each.mechanism.signals)
    colors |= {signal: NAMED_COLORS[signal.lower()] for signal in signals if signal.lower() in NAMED_COLORS}
    floor = next((each for spelling, _, each in entries if spelling == empty), None)
    tiles = {}
    earlier = Counter([TileKind.OPEN])  # The empty tile is the first of its kind.
    ranks: dict[str | None, int] = {}
    for spelling, key, setting in entries:
        kind, chance = _kind(setting), _chance(setting)
        name, traits = setting.title, reduce(or_, (each.traits for each in setting.kinds))
        if spelling == empty or (setting.name and setting == floor) or (not spelling and _is_floor(setting)):
            tile = empty_tile(spelling, name)
        elif setting.mechanism or traits & PIECES:
            tile = piece_of(
                spelling,
                name,
                traits,
                setting.mechanism,
                setting.color or colors.get(_link(setting, spelling)),
            )
        elif kind is TileKind.SOLID and chance < 1:
            tile = tile_of(spelling, name, kind, setting.color, rare=True)
        else:
            if key not in ranks:
                ranks[key] = earlier[kind]
                earlier[kind] += 1
            tile = _told_apart(spelling, name, kind, setting.color, ranks[key])
        description = " ".join(_describe(setting, player))
        tiles[spelling] = replace(tile, traits=traits, description=description, chance=chance, key=key)
    return TileSet(tiles.values(), tiles.get(empty) or empty_tile(empty, "empty"))


def _kind(setting: TileSetting) -> TileKind:
    return setting.kinds[0]


def _is_floor(setting: TileSetting) -> bool:
    return setting.kinds == (TileKind.OPEN,) and _chance(setting) == 1 and not setting.mechanism


def _link(setting: TileSetting, spelling: str) -> Hashable:
    """Returns what a tile has in common with those that share its color: a key's locks, a teleport's end."""
    does = setting.mechanism
    if does.teleport is not None:
        return frozenset((spelling, does.teleport))
    return does.subject


def _chance(setting: TileSetting) -> float:
    return 1 if setting.chance is None else setting.chance


def _describe(setting: TileSetting, player: Movement | None) -> Iterator[str]:
    kinds, does, chance = setting.kinds, setting.mechanism, _chance(setting)
    if kinds != (TileKind.OPEN,) or not does:
        yield f"Kind: {listing([kind.value for kind in kinds])}."
    if player:
        effects = {_effect(kind, player): None for kind in kinds}
        if does or len(effects) > 1:
            effects.pop(TileKind.OPEN.effect, None)
        yield from effects
    if does.gives:
        yield f"It gives {listing([some(number, thing) for thing, number in does.gives])}, once."
    if does.needs:
        things = listing([some(number, thing) for thing, number in does.needs])
        yield f"It needs {things}, and is solid until the player holds that. Nothing is used up."
    if does.uses:
        yield f"It is solid until the player uses up {some(1, does.uses)} on it, and then stays open."
    if does.joined:
        yield "Its touching cells are one door."
    if does.teleport is not None:
        yield f"It teleports the player to the one other cell that is spelt {quote(does.teleport)}."
    if does.leads_to:
        arrival = quote(does.arrives) if does.arrives else "the start"
        yield f"It leads to {arrival} of the map {quote(does.leads_to)}."
    if does.one_way:
        yield f"It can be entered only by moving {does.one_way.value}."
    for key, sentence in _SWITCHING.items():
        yield from (sentence.format(quote(name)) for name in getattr(does, key))
    if does.spring:
        yield f"It throws the player up at a speed of {does.spring:g}."
    if chance < 1:
        yield f"It appears {percentage(chance)} of the time, and is otherwise empty."


def _effect(kind: TileKind, player: Movement) -> str:
    if player.physics and kind is TileKind.PLATFORM:
        return "The player can stand on it, and jump up through it."
    if player.has_gravity:
        return kind.effect
    if kind in (TileKind.SOLID, TileKind.HAZARD):
        return "The player cannot enter it."
    return TileKind.OPEN.effect if kind in (TileKind.PLATFORM, TileKind.LADDER) else kind.effect


def _told_apart(spelling: str, name: str, kind: TileKind, color: str | None, earlier: int) -> Tile:
    """Gives all but the first tile of a kind another color, and their own spelling as a glyph."""
    is_liquid = kind is TileKind.HAZARD and liquid_color(name, spelling)
    is_further = earlier > 0 and kind in _FURTHER_COLORS and not is_liquid
    if is_further and color is None:
        color = _FURTHER_COLORS[kind][(earlier - 1) % len(_FURTHER_COLORS[kind])]
    tile = tile_of(spelling, name, kind, color)
    if kind is TileKind.OPEN:
        return tile.restyled(icon=Icon.MARKER)  # The route passes through it, and would hide its character.
    if not is_further or spelling.isspace() or (own := short_form(spelling, name)) == "?" != spelling:
        return tile
    if kind is TileKind.SOLID:
        # A terminal draws any other glyph of a solid in the color that is behind it.
        glyph = (own * 2)[:2] if own.isascii() else tile.look.glyph
        return tile.restyled(glyph=glyph, label=own, figure=())
    return tile.restyled(glyph=own)
