"""The legend says what each character means: the built-in tiles, then the comment, then the configuration."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from levelsmith.formats.rooms.syntax.legend import TileEntry
from levelsmith.kit.game.tiles import tileset_of
from levelsmith.kit.stitched.options import OwnStitchingOptions, StitchingOptions
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.look import Icon
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet

BUILT_IN = {"0": TileSetting("empty", TileKind.OPEN), "1": TileSetting("wall", TileKind.SOLID)}
_BRASS = "#9c7a12"
"""A tile that no word gives a kind is mostly treasure, and gets this color."""


class Legend:
    def __init__(self, entries: Iterable[TileEntry], options: StitchingOptions, uses: Counter[str]) -> None:
        self.entries = list(entries)
        self.described: dict[str, TileEntry] = {}
        """The entry that counts for each character, of perhaps several."""
        for entry in self.entries:
            earlier = self.described.get(entry.spelling)
            # Prose can look like an entry ("2 - Drop"), so one with a known word wins over one without.
            if earlier is None or (entry.kind and not earlier.kind):
                self.described[entry.spelling] = entry
        has_gravity = options.player.has_gravity
        settings = BUILT_IN | {key: _described(entry, has_gravity) for key, entry in self.described.items()}
        settings |= {key: _configured(settings.get(key), each) for key, each in options.tiles.items()}
        # A game with tiles of its own may know no `0` or `1`, so its commonest floor and wall count.
        if isinstance(options, OwnStitchingOptions):
            settings = dict(sorted(settings.items(), key=lambda item: item[0] not in options.tiles))
        else:
            uses = Counter()
        self.settings = settings
        drawn = tileset_of(settings, uses, options.player)
        self.tiles = TileSet(map(self._without_look_if_air, drawn.values()), drawn.empty)
        walls = [tile.spelling for tile in drawn.having(Trait.SOLID) if tile.chance == 1]
        self.wall = max(walls, key=uses.__getitem__, default=drawn.empty.spelling)

    def _without_look_if_air(self, tile: Tile) -> Tile:
        entry, is_open = self.described.get(tile.spelling), tile.traits is Trait.OPEN
        is_air = is_open and entry is not None and entry.kind is TileKind.OPEN
        return tile.restyled(icon=Icon.NONE, glyph="") if is_air and not tile.look.is_blank else tile


def _described(entry: TileEntry, has_gravity: bool) -> TileSetting:
    if built_in := BUILT_IN.get(entry.spelling):
        agrees = entry.kind in (None, built_in.kind) and entry.percent is None
        return replace(built_in, name=entry.name) if agrees else built_in
    chance = None if entry.percent is None else min(entry.percent / 100, 1)
    kind = TileKind.SOLID if entry.is_floor and has_gravity else entry.kind
    return TileSetting(entry.name, kind or TileKind.OPEN, None if kind else _BRASS, chance)


def _configured(earlier: TileSetting | None, setting: TileSetting) -> TileSetting:
    """What the setting leaves out stays as it was, but a name does not outlive a change of kind."""
    if earlier is None:
        return setting
    # A `key block` reads as solid, and a solid tile could not give anything.
    blocks = earlier.kind in (TileKind.SOLID, TileKind.HAZARD) and setting.mechanism
    kind = setting.kind or (None if blocks else earlier.kind)
    name = setting.name or (earlier.name if kind in (earlier.kind, None) else None)
    chance = earlier.chance if setting.chance is None else setting.chance
    return replace(setting, name=name, kind=kind, chance=chance)
