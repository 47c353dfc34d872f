"""The plain interpreter, which looks at one cell at a time. It defines what a turn is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from math import prod
from random import Random

from levelsmith.play.puzzlescript.engine.frame import Frame
from levelsmith.play.puzzlescript.engine.meter import Meter
from levelsmith.play.puzzlescript.model import (
    ACTION,
    CANCEL,
    CONDITIONS_MET,
    TICK,
    WAYS,
    Block,
    CellRule,
    Condition,
    Game,
    Group,
    Meaning,
    Rewrite,
    Row,
    Sort,
    any_motion,
    bits,
    motion,
    union,
)
from levelsmith.text.source import Word

Cells = Mapping[int, int]
"""The objects of each cell, by its index in the frame, in rising order."""
Observer = Callable[[Word | str, Cells, Cells], None]
"""Told of each rule or phase that has changed something, with the objects and the motions after it."""
_Match = list[tuple[int, CellRule]]
_CELLS_A_WORK = 8


def holds(meaning: Meaning, objects: int) -> bool:
    mask = meaning.mask
    return objects & mask == mask if meaning.sort is Sort.AGGREGATE else bool(objects & mask)


def meets_conditions(game: Game, cells: Cells) -> bool:
    def is_met(condition: Condition) -> bool:
        quantifier, subject, ground = condition
        found = [ground is None or holds(ground, each) for each in cells.values() if holds(subject, each)]
        return {"all": all(found), "some": any(found), "no": not any(found)}[quantifier]

    return bool(game.conditions) and all(map(is_met, game.conditions))


@dataclass
class Interpreter:
    game: Game
    frame: Frame
    meter: Meter
    dice: Random
    observe: Observer = lambda cause, cells, motions: None
    _cells: dict[int, int] = field(default_factory=dict)
    _motions: dict[int, int] = field(default_factory=dict)
    _rigid: dict[tuple[int, int], int] = field(default_factory=dict)
    """The number of the rigid group that answers for a layer of a cell."""
    _signals: int = 0
    _seen: int = 0
    """The objects that have been anywhere in this turn."""

    def turn(self, before: Cells, move: int) -> tuple[Cells, int]:
        """Return the cells after one turn, and its signals."""
        game, player = self.game, self.game.player
        players = [] if move == TICK else [at for at, objects in before.items() if holds(player, objects)]
        banned: set[int] = set()
        while True:
            self._cells, self._motions, self._rigid = dict(before), dict.fromkeys(before, 0), {}
            self._signals, self._seen = 0, union(before.values())
            for at in players:
                layers = (game.layer_of[number] for number in bits(before[at] & player.mask))
                self._motions[at] = union(motion(layer, move) for layer in layers)
            if players:
                self._tell(
                    "A rigid group is blocked, so the turn starts anew" if banned else "The key is pressed"
                )
            self._apply_blocks(game.early, banned)
            failed = self._move_objects() - banned
            if not failed:
                break
            banned |= failed
        self._apply_blocks(game.late, set())
        has_stayed = players and all(self._cells[at] & player.mask for at in players)
        if has_stayed and "require_player_movement" in game.settings:
            return before, CANCEL
        return self._cells, self._signals | (CONDITIONS_MET if meets_conditions(game, self._cells) else 0)

    def _tell(self, cause: Word | str) -> None:
        self.observe(cause, self._cells, self._motions)

    # Rules

    def _apply_blocks(self, blocks: Sequence[Block], banned: set[int]) -> None:
        """All loops share one count of passes, and the rest of the rules are skipped when that runs out."""
        passes = count()
        for groups, loop in blocks:
            allowed = [group for group in groups if group.rigid_number not in banned]
            while sum(map(self._apply_group, allowed)) and loop:
                if self.meter.is_past(next(passes), 1, loop):
                    return

    def _apply_group(self, group: Group) -> bool:
        if group.is_random:
            found = [(rewrite, match) for rewrite in group.rewrites for match in self._matches(rewrite)]
            if not found:
                return False
            rewrite, match = found[self._roll(len(found))]
            return self._apply(rewrite, [match], group)
        passes = 0
        while sum(self._apply(rewrite, self._matches(rewrite), group) for rewrite in group.rewrites):
            passes += 1
            if self.meter.is_past(passes, 1, group.rewrites[0].origin):
                break
        return passes > 0

    def _apply(self, rewrite: Rewrite, matches: Sequence[_Match], group: Group) -> bool:
        """Replace each match that still fits when its time comes, and say whether anything changed."""
        changes = 0
        for match in matches:
            self._signals |= rewrite.signals
            if all(self._fits(at, cell) for at, cell in match):
                rigid_number = group.rigid_number if rewrite.is_rigid else 0
                changes += sum(self._replace(at, cell, rigid_number) for at, cell in match)
        if changes or (matches and rewrite.signals):
            self._tell(rewrite.origin)
        return changes > 0

    def _matches(self, rewrite: Rewrite) -> list[_Match]:
        """Return the matches in order. Those of the first pair of brackets change fastest."""
        if any(cell.present & ~self._seen for cell in rewrite.cells):
            return []
        self.meter.spend(1 + len(self._cells) // _CELLS_A_WORK, rewrite.origin)
        step, rows = self.frame.steps[rewrite.way], []
        for row in rewrite.rows:
            first = row[0][0]
            starts = [at for at, objects in self._cells.items() if objects & first.present == first.present]
            ordered = self.frame.in_order(starts, rewrite.way)
            rows.append([match for at in ordered for match in self._placings(row, at, step)])
        self.meter.spend(3 * prod(map(len, rows)), rewrite.origin)
        return [[part for row in reversed(each) for part in row] for each in product(*reversed(rows))]

    def _placings(self, runs: Row, at: int, step: int) -> Iterator[_Match]:
        match = []
        for cell in runs[0]:
            if at not in self._cells or not self._fits(at, cell):
                return
            match.append((at, cell))
            at += step
        if len(runs) == 1:
            yield match
            return
        while at in self._cells:
            self.meter.spend(1)
            yield from (match + rest for rest in self._placings(runs[1:], at, step))
            at += step

    def _fits(self, at: int, cell: CellRule) -> bool:
        objects, motions = self._cells[at], self._motions[at]
        return (
            objects & (cell.present | cell.absent) == cell.present
            and motions & (cell.moving | cell.still) == cell.moving
            and all(objects & choice for choice in cell.choices)
        )

    def _replace(self, at: int, cell: CellRule, rigid_number: int) -> bool:
        clear, put, halt, push = cell.clear, cell.put, cell.halt, cell.push
        if cell.spawn:
            number = list(bits(cell.spawn))[self._roll(cell.spawn.bit_count())]
            layer = self.game.layer_of[number]
            clear, halt = clear | self.game.layers[layer], halt | any_motion(layer)
            put = put & ~self.game.layers[layer] | 1 << number
        for layer in cell.wander:
            push |= motion(layer, self._roll(ACTION))
        before = self._cells[at], self._motions[at]
        self._cells[at] = before[0] & ~clear | put
        self._motions[at] = before[1] & ~halt | push
        self._seen |= put
        if rigid_number and any((at, layer) not in self._rigid for layer in cell.steered):
            for layer in cell.steered:
                self._rigid[at, layer] = self._rigid.get((at, layer), 0) | rigid_number
            return True
        return before != (self._cells[at], self._motions[at])

    def _roll(self, sides: int) -> int:
        return int(self.dice.random() * sides)

    # Movement

    def _move_objects(self) -> set[int]:
        """Move all that can, column by column and over again. Return the rigid groups that were blocked."""
        waiting = [(at, *divmod(bit, len(WAYS))) for at, each in self._motions.items() for bit in bits(each)]
        had_motions = bool(waiting)
        while True:
            self.meter.spend(len(waiting))
            blocked = [each for each in waiting if not self._moves(*each)]
            if len(blocked) == len(waiting):
                break
            waiting = blocked
        self._motions = dict.fromkeys(self._cells, 0)
        if had_motions:
            self._tell("Things move, unless they are blocked")
        lowest = {
            at: self._rigid[at, layer] for at, layer, _ in reversed(blocked) if (at, layer) in self._rigid
        }
        return set(lowest.values())

    def _moves(self, at: int, layer: int, way: int) -> bool:
        if way == ACTION:
            return True
        there, mask = at + self.frame.steps[way], self.game.layers[layer]
        if there not in self._cells or self._cells[there] & mask:
            return False
        self._cells[there] |= self._cells[at] & mask
        self._cells[at] &= ~mask
        return True
