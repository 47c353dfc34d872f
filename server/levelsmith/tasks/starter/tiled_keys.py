"""Guesses what the classes, object names and layers of Tiled maps are to their game."""

import re
from dataclasses import replace
from itertools import chain

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.tasks.starter.scanner import FoundGame
from levelsmith.tasks.starter.tile_kinds import UNKNOWN, Guess, by_word
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Trait

_MOST_NAMES = 50
"""A large game gives hundreds of its objects a name each, and only the commonest are worth a line."""


def guess_keys(game: FoundGame) -> list[Guess]:
    """What is listed hides what is under it, so an unknown key is in force only if it hides nothing."""
    guesses = {key: _by_name(game, key) for key in game.uses}
    known = {key: setting for key, setting in guesses.items() if setting is not UNKNOWN}
    for furniture in _layers_in_walls(game, known):
        del known[furniture]
    names = [key for key, _ in game.uses.most_common() if key not in known and not key.startswith(LAYER)]
    harmless = dict.fromkeys(names[:_MOST_NAMES], UNKNOWN)
    for rare in names[_MOST_NAMES:]:
        del guesses[rare]
    plain = game.maps_under(tiles=known)
    while harmless:
        maps = game.maps_under(tiles=known | harmless)
        idle = harmless.keys() - {key for each in maps for key in each.uses}
        spare = idle.union(*map(_hiding, plain, maps)) & harmless.keys()
        if not spare:
            break
        harmless = {key: UNKNOWN for key in harmless if key not in spare}
    listed = (
        Guess(key, each, game.uses[key], key in known or key in harmless) for key, each in guesses.items()
    )
    return sorted(listed, key=lambda guess: (not guess.is_in_force, guess.key.startswith(LAYER), -guess.uses))


def _by_name(game: FoundGame, key: str) -> TileSetting:
    name = key.removeprefix(LAYER)
    guess = by_word(game, re.sub(r"(?i)(?<!p)layer|tiles|\d", "", name), game.uses[key])
    if guess.kind is TileKind.OPEN or not game.uses[key]:
        return UNKNOWN
    return replace(guess, name=name)


def _layers_in_walls(game: FoundGame, tiles: dict[str, TileSetting]) -> set[str]:
    """A layer called `items` whose tiles lie on walls holds furniture, and nothing to pick up."""
    layers = [key for key, each in tiles.items() if key.startswith(LAYER) and each.kind is TileKind.ITEM]
    found = set()
    for written in game.maps_under(tiles=tiles):
        for key in layers:
            under = (written.tiles[written.rows[y][x]] for x, y in written.text.cells_of(key))
            if any(Trait.ITEM not in tile.traits for tile in under):
                found.add(key)
    return found


def _hiding(plain: WrittenMap, full: WrittenMap) -> set[str]:
    """Returns the spellings that stand where something else counted, or that may have widened the map."""
    if (plain.width, len(plain.rows)) != (full.width, len(full.rows)):
        return full.uses.keys() - plain.uses.keys()
    pairs = set(zip(chain.from_iterable(plain.rows), chain.from_iterable(full.rows), strict=True))
    return {now for before, now in pairs if before and before != now}
