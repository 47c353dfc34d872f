"""The table of a game whose tiles are PuzzleScript objects."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from levelsmith.kit.game.options import GameOptions
from levelsmith.play.map import Map
from levelsmith.play.puzzlescript.engine.machine import Machine
from levelsmith.play.puzzlescript.model import Game, union
from levelsmith.play.puzzlescript.rules import PuzzleRules
from levelsmith.play.puzzlescript.sprites import look_of
from levelsmith.scene.looks import short_form
from levelsmith.text.phrases import listing
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet


@dataclass(frozen=True, kw_only=True)
class PuzzleOptions(GameOptions):
    game: Game
    ground: int = 0
    """The background that is drawn under a tile which names none, where that is not the game's first."""

    needs_start: ClassVar[bool] = False

    @property
    def is_played(self) -> bool:
        return True

    def own_tiles(self, uses: Counter[str]) -> TileSet:
        entries = self.entries
        listed = tuple((spelling, key, entries[key]) for spelling, key in self.keys_of(uses).items())
        return _tileset(self.game, listed, self.ground or self.game.backgrounds[0])

    def rules_for(self, map: Map, tile_at: Callable[[int], Tile]) -> PuzzleRules:
        board, (width, height) = map.board, map.board.size
        masks: dict[Tile, int] = {}

        def objects_at(x: int, y: int) -> int:
            tile = tile_at(board.place((x, y)))
            if tile not in masks:
                is_listed = tile.key is not None or tile.spelling != _NO_SPELLING
                masks[tile] = objects_of(self.game, self.entries[tile.key]) if is_listed else 0
            return masks[tile]

        rows = [[objects_at(x, y) for x in range(width)] for y in range(height)]
        return PuzzleRules.of(Machine(self.game, rows), board)


_NO_SPELLING = "\ufffd"
"""Spells the empty tile of a table that has none."""


def names_in(setting: TileSetting) -> tuple[str, ...]:
    """Return the names of a tile's objects. Without `objects`, its own name is one."""
    if setting.objects is not None:
        return setting.objects
    return (setting.name,) if setting.name else ()


def objects_of(game: Game, setting: TileSetting) -> int:
    return union(game.meanings[name.lower()].mask for name in names_in(setting))


def legend_table(game: Game) -> Mapping[str, TileSetting]:
    """Return the characters of a game's legend as a table of tiles."""
    names = {glyph: game.names_in(objects) or [glyph] for glyph, objects in game.glyphs.items()}
    return {glyph: TileSetting(listing(names[glyph]).lower(), objects=(glyph,)) for glyph in names}


@lru_cache(maxsize=16)
def _tileset(game: Game, entries: tuple[tuple[str, str | None, TileSetting], ...], ground: int) -> TileSet:
    tiles, floors, backgrounds = [], [], game.backgrounds[1]
    for spelling, key, setting in entries:
        objects = objects_of(game, setting)
        name = setting.name or listing(names_in(setting)) or "empty"
        is_floor = not objects & ~backgrounds
        glyph = "" if is_floor else short_form(spelling, name)
        look = look_of(game, objects if objects & backgrounds else objects | ground, glyph)
        tile = Tile(
            spelling,
            name,
            Trait.START if objects & game.player.mask else Trait.OPEN,
            Look(setting.color, Icon.FLAT, glyph) if setting.color else look,
            f"It holds {listing(game.names_in(objects)) or 'only the background'}.",
            1 if setting.chance is None else setting.chance,
            key,
        )
        tiles.append(tile)
        floors += [tile] if is_floor and tile.chance == 1 else []
    blank = Tile(_NO_SPELLING, "empty", look=look_of(game, ground))
    return TileSet(tiles, floors[0] if floors else blank)
