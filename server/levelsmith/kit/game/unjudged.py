"""Tells from a level's tiles alone that the judge will have nothing to say."""

from collections.abc import Iterable

from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Unjudged
from levelsmith.tilemap.tile import Tile, Trait


def why_unjudged(options: GameOptions, known: Iterable[Tile], used: Iterable[Tile]) -> Unjudged | None:
    if options.player is None:
        return Unjudged.NO_MOVEMENT
    has_exit = any(Trait.EXIT in tile.traits for tile in known)
    if options.goal is Goal.TARGETS:
        wanted = Trait.TARGET
    elif options.goal is Goal.ITEMS or (options.goal is Goal.EXIT and not has_exit):
        wanted = Trait.ITEM
    else:
        return None
    return None if any(wanted in tile.traits and tile.chance for tile in used) else Unjudged.NOTHING_TO_WIN
