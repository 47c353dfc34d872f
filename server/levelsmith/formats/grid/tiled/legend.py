"""The legend says what each tile and each object of a map is to the game, if it is anything."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields

import numpy as np

from levelsmith.formats.grid.tiled.keys import id_range
from levelsmith.formats.grid.tiled.layers import Layer, MapObject, Stack
from levelsmith.formats.grid.tiled.tilesets import SetTile
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.tilemap.kinds import TileKind, TileSetting

_KINDS = {"collides": TileKind.SOLID, **{kind.value: kind for kind in TileKind}}
_BLOCKING = (TileKind.SOLID, TileKind.HAZARD)


class Legend:
    """Each method returns a spelling, or None for decoration."""

    def __init__(self, options: GameOptions) -> None:
        self._options = options
        self._ranges = [(key, found) for key in options.tiles if (found := id_range(key))]
        self._ranges.sort(key=lambda each: ":" not in each[0])
        self._unlisted: dict[tuple[str, tuple[TileKind, ...]], str] = {}
        self.settings = {key: setting for key, setting in options.entries.items() if key is not None}
        """This gives the setting of each spelling. It grows as tiles turn up that describe themselves."""

    @property
    def options(self) -> GameOptions:
        """These are the format's options, with the tiles that this map adds."""
        given = {each.name: getattr(self._options, each.name) for each in fields(GameOptions)}
        given["tiles"] = self.settings
        return GameOptions(**given)

    def of_tile(self, tile: SetTile, layer: Layer) -> str | None:
        return self._spelling([tile.class_name], tile, layer)

    def of_object(self, thing: MapObject, layer: Layer) -> str | None:
        return self._spelling([thing.class_name, thing.name], thing.tile, layer)

    def is_blocking(self, spelling: str) -> bool:
        """An object of such a tile covers cells, where any other takes the one at its centre."""
        return self.settings[spelling].kinds[0] in _BLOCKING

    def _spelling(self, names: Sequence[str], tile: SetTile | None, layer: Layer) -> str | None:
        keys = (*names, *(self._ids(tile) if tile else ()), *(LAYER + name for name in layer.names))
        if listed := next((key for key in keys if key and key in self._options.tiles), None):
            return listed
        if tile is None:
            return None
        if kinds := self._possible(_kinds_of(tile)):
            # Tiles of many classes may share a kind's spelling, so only a tile with its own has a name.
            spelling = tile.properties.get("spelling")
            name = tile.class_name if spelling else ""
            return self._add(spelling or kinds[0].value, TileSetting(name or None, kinds))
        other = self._options.other_tiles
        return self._add(other.kinds[0].value, other) if other else None

    def _ids(self, tile: SetTile) -> Iterator[str]:
        yield from (tile.label, str(tile.id))
        for key, ids in self._ranges:
            if ids.first <= tile.id <= ids.last and key in (ids.key, f"{tile.tileset.name}:{ids.key}"):
                yield key

    def _possible(self, kinds: Sequence[TileKind]) -> tuple[TileKind, ...]:
        """Leaves out the kinds that a table could not give together, or not with this movement."""
        player, impossible = self._options.player, set()
        if player and player.has_gravity:
            impossible = {TileKind.ICE, TileKind.BOX}
        elif TileKind.START in kinds:
            impossible = {TileKind.BOX}
        blocking = tuple(kind for kind in kinds if kind in _BLOCKING)
        return blocking or tuple(kind for kind in kinds if kind not in impossible)

    def _add(self, wanted: str, setting: TileSetting) -> str:
        """A spelling stands for one tile, so a second tile that wants it gets a number after it."""
        if (wanted, setting.kinds) not in self._unlisted:
            spelling, number = wanted, 1
            if spelling in self.settings and self.settings[spelling].kinds == setting.kinds:
                return spelling
            while spelling in self.settings:
                spelling = f"{wanted} {(number := number + 1)}"
            self.settings[spelling], self._unlisted[wanted, setting.kinds] = setting, spelling
        return self._unlisted[wanted, setting.kinds]


def possible_keys(stack: Stack) -> Counter[str]:
    """A tile that has a kind of its own needs no key, and is left out."""
    keys: Counter[str] = Counter()
    for layer in stack.layers:
        gids: Counter[int] = Counter()
        for block in layer.blocks:
            gids.update(
                dict(zip(*(each.tolist() for each in np.unique(block.gids, return_counts=True)), strict=True))
            )
        tiles = ((tile, number) for gid, number in gids.items() if (tile := stack.catalogue.tile(gid)))
        things = [(tile, [tile.class_name], number) for tile, number in tiles]
        keys[LAYER + layer.name] += 0
        for tile, names, number in (
            *things,
            *((each.tile, [each.class_name, each.name], 1) for each in layer.objects),
        ):
            if not (tile and _kinds_of(tile)):
                keys.update(dict.fromkeys(list(filter(None, names)) or [LAYER + layer.name], number))
    return keys


def _kinds_of(tile: SetTile) -> list[TileKind]:
    """Returns the kinds that a tile's own properties give it."""
    true = {name.lower() for name, value in tile.properties.items() if value.lower() == "true"}
    return list(dict.fromkeys(kind for name, kind in _KINDS.items() if name in true))
