"""Runs a program for one seed."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.engine.dice import pick, rolls
from levelsmith.engine.level import Ingredient
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.flaws import Flaw, FlawKind, highest_checkpoint, result_flaws
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import BaseMap, Command, Program, Target
from levelsmith.formats.pathery.schedule import Schedule
from levelsmith.formats.pathery.tiles import CHECKPOINTS, Block
from levelsmith.formats.pathery.writing import command_words
from levelsmith.tilemap.grid import cells_of

_CLEAR_SELECTORS = bytes(tiles.EMPTY if block in tiles.SELECTORS else block for block in range(256))
_FEW_CELLS = 16


class Plan(NamedTuple):
    """What the dice decided."""

    cells: bytes
    counts: Sequence[int]
    walls: int
    fired: Sequence[Command]
    writes: Sequence[tuple[Command, Sequence[int]]]
    """The cells that each command wrote; for `ReplacePoint`, one for each ToBlock in turn."""
    mishaps: dict[Flaw, tuple[Command, int]]
    """The commands that failed softly, each with the From cells that it found."""

    def flaws(self) -> list[Flaw]:
        return [*self.mishaps, *result_flaws(self.counts)]


class Generator:
    """A program made ready to run for many seeds."""

    def __init__(self, program: Program, base: BaseMap) -> None:
        self.program, self.base = program, base
        self.schedule = Schedule(program)

    @property
    def has_dice(self) -> bool:
        return self.schedule.rolls > 0

    @property
    def cost(self) -> int:
        """Roughly the microseconds that a plan takes. It sets budgets, which a clock would make vary."""
        sweeps = sum(c.verb in (Keyword.FILL, Keyword.SURROUND_BLOCK) for c in self.program.commands())
        steps = 2 * self.schedule.rolls + 3 * len(self.program.statements)
        return 15 + steps + len(self.base.cells) * (1 + 10 * sweeps) // 100

    @cached_property
    def ingredients(self) -> dict[int, Ingredient]:
        """By the command's offset."""
        return {
            each.span.start: Ingredient(each.span, command_words(each)) for each in self.program.commands()
        }

    @cached_property
    def base_pools(self) -> dict[Block, list[int]]:
        """The cells of each FromBlock in the base map."""
        sources = dict.fromkeys(command.source for command in self.program.commands())
        return {block: cells_of(self.base.cells, block) for block in sources if block is not None}

    @cached_property
    def highest_named(self) -> int:
        """The highest checkpoint that the map or a command names."""
        named = {target for command in self.program.commands() for target in command.targets}
        present = [count or block in named for block, count in enumerate(self.base.counts)]
        return max(highest_checkpoint(present), 1)  # SameWaypoint places the first where there is none.

    def plan(self, seed: int) -> Plan:
        dice = rolls(seed, self.schedule.rolls)
        board = _Board(self)
        walls: list[int] = []
        fired: list[Command] = []
        for command, first in self.schedule.firings(dice):
            fired.append(command)
            if command.source is not None:
                board.run(command, command.source, dice, first)
            elif command.walls:
                low, high = command.walls
                walls.append(low + (pick(dice[first], high - low + 1) if low < high else 0))
        cells = bytes(board.cells).translate(_CLEAR_SELECTORS)
        total = sum(walls) if walls else self.program.header.walls
        return Plan(cells, board.counts, total, fired, board.writes, board.mishaps)


class _Board:
    """The map while the commands work on it. A roll picks among the From cells in reading order."""

    def __init__(self, generator: Generator) -> None:
        self._width = generator.base.width
        self.cells = bytearray(generator.base.cells)
        self.counts = list(generator.base.counts)
        self.writes: list[tuple[Command, Sequence[int]]] = []
        self.mishaps: dict[Flaw, tuple[Command, int]] = {}
        self._pools = {block: pool.copy() for block, pool in generator.base_pools.items()}
        self._ceiling = generator.highest_named
        """No checkpoint on the map is higher."""

    def run(self, command: Command, source: Block, dice: Sequence[float], first: int) -> None:
        found = self.counts[source]
        if found < command.need:
            self.mishaps[Flaw(FlawKind.SHORTAGE, command.span.start)] = command, found
        if not found:
            return
        pool = self._pool(source)
        if command.verb is Keyword.REPLACE_POINT:
            self._replace_points(command, source, dice[first : first + min(found, command.need)])
            return
        if command.verb is Keyword.FILL:
            cells = pool.copy()
        elif command.verb is Keyword.SURROUND_POINT:
            cells = list(self._neighbours(pool[pick(dice[first], found)]))
        else:
            around = (neighbour for cell in pool for neighbour in self._neighbours(cell))
            cells = [cell for cell in dict.fromkeys(around) if self.cells[cell] != source]
        self._write(cells, self._resolve(command.targets[0], command))
        self.writes.append((command, cells))

    def _replace_points(self, command: Command, source: Block, dice: Sequence[float]) -> None:
        # All are picked first: a ToBlock that equals the FromBlock must not offer its cell again.
        pool = self._pools[source]
        picked = [pool.pop(pick(roll, len(pool))) for roll in dice]
        cells, counts, pools = self.cells, self.counts, self._pools
        for cell, target in zip(picked, command.targets, strict=False):
            block = target if isinstance(target, int) else self._resolve(target, command)
            cells[cell] = block
            counts[source] -= 1
            counts[block] += 1
            if block in pools:
                insort(pools[block], cell)
        self.writes.append((command, picked))

    def _resolve(self, target: Target, command: Command) -> Block:
        if isinstance(target, int):
            return target
        number = highest_checkpoint(self.counts, self._ceiling) + (target is Keyword.NEXT_WAYPOINT)
        if number > len(CHECKPOINTS):
            self.mishaps[Flaw(FlawKind.OVERFLOW, command.span.start)] = command, 0
        elif number > self._ceiling:
            self._ceiling = number
        return tiles.checkpoint(number)

    def _write(self, cells: Sequence[int], block: Block) -> None:
        if len(cells) > _FEW_CELLS:  # Finding the pools afresh beats mending them cell by cell.
            for stale in {block, *(self.cells[cell] for cell in cells)}:
                self._pools.pop(stale, None)
        for cell in cells:
            old, self.cells[cell] = self.cells[cell], block
            self.counts[old] -= 1
            self.counts[block] += 1
            if (pool := self._pools.get(old)) is not None:
                del pool[bisect_left(pool, cell)]
            if (pool := self._pools.get(block)) is not None:
                insort(pool, cell)

    def _pool(self, block: Block) -> list[int]:
        if block not in self._pools:
            self._pools[block] = cells_of(self.cells, block)
        return self._pools[block]

    def _neighbours(self, cell: int) -> Iterator[int]:
        width = self._width
        if cell >= width:
            yield cell - width
        if cell % width:
            yield cell - 1
        if (cell + 1) % width:
            yield cell + 1
        if cell + width < len(self.cells):
            yield cell + width
