"""A least number of moves that a position still needs, worked out from the rules and the win conditions.

It holds for pieces that the rules only ever set in motion, and never put anywhere. Such a piece gets one cell
a turn, and only where some rule could push it between the objects that never change.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from levelsmith.play.puzzlescript.analysis import Effect, prospect
from levelsmith.play.puzzlescript.engine.compiler import Boards
from levelsmith.play.puzzlescript.engine.machine import Machine
from levelsmith.play.puzzlescript.model import (
    ACTION,
    AGAIN,
    RESTART,
    WIN,
    CellRule,
    Meaning,
    Rewrite,
    Sort,
    bits,
    rewrites_of,
    union,
)

NEVER = 1 << 30
Bound = Callable[[Boards], int]
"""Gives `NEVER` for a position that is lost. One move lowers it by one at most."""
_MOST_CELLS = 10_000


def bound_for(machine: Machine) -> Bound | None:
    game = machine.game
    if game.signals & (WIN | RESTART) or machine.size > _MOST_CELLS:
        return None
    bounds = list(_Survey(machine).bounds())
    if len(bounds) > 1:
        return lambda boards: max([bound(boards) for bound in bounds])
    return bounds[0] if bounds else None


class _Survey:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._game, self._analysis = machine, machine.game, machine.analysis
        self._frame, self._fixed = machine.frame, machine.fixed
        self._early = rewrites_of(machine.game.early)

    def bounds(self) -> Iterator[Bound]:
        for quantifier, subject, ground in self._game.conditions:
            if ground is None or quantifier == "no" or Sort.AGGREGATE in (subject.sort, ground.sort):
                continue
            for pieces, goals in ((subject, ground), (ground, subject)):
                if goals.mask & self._analysis.changing or not self._only_slide(pieces):
                    continue
                cells = union(self._fixed[number] for number in goals.objects)
                if quantifier == "some":
                    yield self._bound(pieces, cells, 1)
                elif pieces is ground:
                    yield self._bound(pieces, cells, cells.bit_count())
                elif not pieces.mask & self._analysis.removed:
                    yield self._bound(pieces, cells, self._count(pieces.mask))

    def _count(self, objects: int) -> int:
        return sum((each & objects).bit_count() for each in self._machine.written.values())

    def _only_slide(self, pieces: Meaning) -> bool:
        """A motion that outlives its object could carry a piece a second cell, so there must be none."""
        layers = {self._game.layer_of[number] for number in pieces.objects}
        if len(layers) > 1 or pieces.mask & self._analysis.added:
            return False
        [layer] = layers
        mask = self._game.layers[layer]
        for rewrite in self._early:
            for effect in self._analysis.effects[rewrite]:
                is_tidy = len(rewrite.rows) == 1 and (effect.cell.put & mask or layer in effect.cell.steered)
                if effect.removed & mask and not is_tidy:
                    return False
        return True

    def _bound(self, pieces: Meaning, goals: int, needed: int) -> Bound:
        """Return the bound for getting some number of pieces on to as many goals."""
        rings, at_once = self._rings(pieces, goals), self._most_at_once(pieces)
        moving = [at for at, number in enumerate(self._machine.changing) if number in pieces.objects]
        resting = union(self._fixed.get(number, 0) for number in pieces.objects)
        counts_moves = not self._game.signals & AGAIN
        has_room = needed <= goals.bit_count()

        @cache
        def of_board(board: int) -> int:
            board, left, total = board | resting, needed, 0
            for distance, ring in enumerate(rings if has_room else ()):
                found = min((board & ring).bit_count(), left)
                left, total = left - found, total + found * distance
                if not left:
                    return max(distance, -(-total // at_once)) if counts_moves else 0
            return NEVER if needed else 0

        if len(moving) == 1:
            [only] = moving
            return lambda boards: of_board(boards[only])
        return lambda boards: of_board(sum([boards[at] for at in moving]))

    def _room(self, number: int) -> int:
        """Return the cells in which an object can ever be."""
        if number in self._fixed:
            return self._fixed[number]
        layer = self._game.layers[self._game.layer_of[number]]
        return self._frame.everywhere ^ union(self._fixed.get(each, 0) for each in bits(layer))

    def _rings(self, pieces: Meaning, goals: int) -> Sequence[int]:
        """Return the cells from which a piece needs no step to a goal, one step, two, and so on."""
        room = union(map(self._room, pieces.objects))
        launches = [self._launches(pieces.mask, way) & room for way in range(ACTION)]
        rings, seen = [goals & room], goals & room
        while (
            ring := union(self._frame.shifted(rings[-1], way, -1) & launches[way] for way in range(ACTION))
            & ~seen
        ):
            rings.append(ring)
            seen |= ring
        return rings

    def _launches(self, pieces: int, way: int) -> int:
        """Return the cells in which a piece may be set in motion one way."""
        frame = self._frame
        if pieces & self._game.player.mask:
            return frame.everywhere
        cells = 0
        for rewrite in self._early:
            effects = iter(self._analysis.effects[rewrite])
            for run in rewrite.runs:
                for offset in [
                    n for n in range(len(run)) if self._analysis.pushed(next(effects), way) & pieces
                ]:
                    possible = frame.everywhere
                    for number, cell in enumerate(run):
                        possible &= frame.shifted(self._may_fit(cell), rewrite.way, offset - number)
                    cells |= possible
        return cells

    def _may_fit(self, cell: CellRule) -> int:
        cells = self._frame.everywhere ^ union(self._fixed.get(number, 0) for number in bits(cell.absent))
        for choice in (*(1 << number for number in bits(cell.present)), *cell.choices):
            cells &= union(map(self._room, bits(choice)))
        return cells

    def _most_at_once(self, pieces: Meaning) -> int:
        """Return how many pieces can move in one turn. That is few where only a lone player pushes them."""
        player = self._game.player.mask
        if (pieces.mask | self._analysis.added) & player or self._count(player) > 1:
            return NEVER

        def is_player(effect: Effect) -> bool:
            return bool(effect.cell.present & player) or any(
                not each & ~player for each in effect.cell.choices
            )

        def pushes(rewrite: Rewrite) -> int:
            effects = self._analysis.effects[rewrite]
            number = sum(bool(self._analysis.pushed(each) & pieces.mask) for each in effects)
            return number if len(rewrite.runs) == 1 and any(map(is_player, effects)) else number * NEVER

        return max(1, *(sum(map(pushes, prospect(self._game, [move]).rewrites)) for move in self._game.moves))
