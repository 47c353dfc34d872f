"""What a game's rules can and cannot do, as far as that can be told without playing."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from levelsmith.play.puzzlescript.model import (
    TICK,
    WAYS,
    CellRule,
    Game,
    Rewrite,
    any_motion,
    bits,
    motion,
    rewrites_of,
    union,
)


class Effect(NamedTuple):
    """What a cell's rule may really change, given what its left side says of the cell."""

    cell: CellRule
    excluded: int
    """The objects that cannot be there."""
    resting: int
    """The motions that cannot be there."""
    removed: int
    added: int
    stopped: int
    started: int


class Prospect(NamedTuple):
    rewrites: set[Rewrite]
    """Those that may fire."""
    objects: int
    motions: int


class Analysis:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.effects: Mapping[Rewrite, Sequence[Effect]] = {
            each: self._effects(each) for each in game.rewrites
        }
        """For each cell of a rewrite, in order."""
        effects = [effect for each in self.effects.values() for effect in each]
        early = [effect for each in rewrites_of(game.early) for effect in self.effects[each]]
        self.added = union(each.added | each.cell.spawn for each in effects)
        spawning = union(game.layers[game.layer_of[n]] for each in effects for n in bits(each.cell.spawn))
        self.removed = union(each.removed for each in effects) | spawning
        self.movable = game.player.mask | union(self.pushed(each) | each.added for each in early)
        """An object that appears may take over the motion of another."""
        self.changing = self.added | self.removed | self.movable
        """All other objects stay as the level has them."""
        self.weight = sum(3 + (each.removed | each.added | each.cell.absent).bit_count() for each in effects)
        """About how many operations on boards all the rules come to."""

    def pushed(self, effect: Effect, way: int | None = None) -> int:
        """Return the objects to which a cell's rule may give a motion, or one of some direction."""
        layers = [*effect.cell.wander]
        for bit in bits(effect.started):
            layer, own_way = divmod(bit, len(WAYS))
            if way in (None, own_way):
                layers.append(layer)
        masks = (self._game.layers[layer] for layer in layers)
        return union(mask & effect.cell.put or mask & ~effect.excluded for mask in masks)

    def _effects(self, rewrite: Rewrite) -> list[Effect]:
        """Two pairs of brackets may match the same cell, so what an earlier one changes is not known."""
        game, effects = self._game, list[Effect]()
        for row in rewrite.rows:
            unsure = union(each.removed | each.added for each in effects)
            unsteady = union(each.stopped | each.started for each in effects)
            for cell in (cell for run in row for cell in run):
                masks = (*(1 << number for number in bits(cell.present)), *cell.choices)
                rivals = union(game.layers[game.layer_of[mask.bit_length() - 1]] ^ mask for mask in masks)
                other_ways = union(any_motion(bit // len(WAYS)) for bit in bits(cell.moving)) ^ cell.moving
                excluded, resting = (cell.absent | rivals) & ~unsure, (cell.still | other_ways) & ~unsteady
                removed, added = cell.clear & ~cell.put & ~excluded, cell.put & ~(cell.present & ~unsure)
                stopped, started = cell.halt & ~cell.push & ~resting, cell.push & ~(cell.moving & ~unsteady)
                effects.append(Effect(cell, excluded, resting, removed, added, stopped, started))
        return effects


analysis_of = lru_cache(maxsize=4)(Analysis)


def prospect(game: Game, moves: Iterable[int], objects: int = -1) -> Prospect:
    """Return what may come of some moves in a level that has some objects, or any."""
    layers = {game.layer_of[number] for number in game.player.objects}
    motions = union(motion(layer, move) for move in moves if move != TICK for layer in layers)
    live: set[Rewrite] = set()
    known = -1
    while known < len(live):
        known = len(live)
        for rewrite in game.rewrites:
            if rewrite not in live and all(_may_fit(cell, objects, motions) for cell in rewrite.cells):
                live.add(rewrite)
                for cell in rewrite.cells:
                    objects |= cell.put | cell.spawn
                    motions |= cell.push | union(map(any_motion, cell.wander))
    return Prospect(live, objects, motions)


def _may_fit(cell: CellRule, objects: int, motions: int) -> bool:
    if cell.present & ~objects or cell.moving & ~motions:
        return False
    return all(choice & objects & ~cell.absent for choice in cell.choices)
