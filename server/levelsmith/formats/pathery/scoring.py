"""The route that Pathery takes, and so the score."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.distances import LARGEST_BITBOARD, Distances, DistanceTable, Terrain
from levelsmith.formats.pathery.tiles import CHECKPOINTS, FINISH, OTHER_END, TELEPORTS_IN
from levelsmith.generators.blockcode.dialect import Block
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.grid import Cell


@dataclass(frozen=True)
class Color:
    name: str
    start: Block
    barred: tuple[Block, ...]
    backwards: bool


COLORS = (
    Color("green", tiles.START, (*tiles.SOLIDS, tiles.RED_ONLY), backwards=False),
    Color("red", tiles.RED_START, (*tiles.SOLIDS, tiles.GREEN_ONLY), backwards=True),
)
_CHECKPOINT_NUMBERS = bytes.maketrans(bytes(CHECKPOINTS), bytes(range(1, len(CHECKPOINTS) + 1)))
_ALL_BUT_CHECKPOINTS = bytes(set(range(256)) - set(CHECKPOINTS))


def targets_of(color: Color, cells: bytes) -> tuple[Block, ...]:
    """Returns what a color must visit, in order. That includes any checkpoint that the map skips."""
    highest = max(cells.translate(_CHECKPOINT_NUMBERS, _ALL_BUT_CHECKPOINTS), default=0)
    return (*CHECKPOINTS[:highest][:: -1 if color.backwards else 1], FINISH)


def fenced_board(cells: bytes, width: int) -> bytes:
    """Returns a map with a fence after each row, and a row of fence above and below."""
    fence = bytes([tiles.VOID]) * (width + 1)
    return fence + bitboard.fenced(cells, width, tiles.VOID) + fence


@dataclass
class ColorRun:
    """One color's way, as far as it got. Cells are places on the fenced board."""

    color: Color
    legs: list[list[int]] = field(default_factory=list)
    """A leg ends at a target or a teleport. One that begins elsewhere than the last ended follows a jump.

    Only a traced score has every cell of them.
    """
    moves: int = 0
    blocked: str | None = None
    stuck_on: Block | None = None
    """The block that the run could not leave for its target: a start, a checkpoint or an exit."""


class Score:
    """Both colors' runs on one map. A color that has no start sits out.

    Unless it is traced, it takes only the steps that could land on a teleport: the rest cannot change it.
    """

    def __init__(self, cells: bytes, width: int, walls: Iterable[Cell] = (), *, traced: bool = False) -> None:
        self._traced = traced
        self._stride = stride = width + 1
        board = bytearray(fenced_board(cells, width))
        for x, y in walls:
            board[(y + 1) * stride + x] = tiles.WALL
        self._board = bytes(board)
        self.runs = [self._run(color, targets_of(color, cells)) for color in COLORS if color.start in cells]

    @property
    def blocked(self) -> str | None:
        """Says why the score is 0, if it is."""
        for run in self.runs:
            if run.blocked:
                return run.blocked
        return None if self.runs else "there is no start"

    @property
    def moves(self) -> int:
        return 0 if self.blocked else sum(run.moves for run in self.runs)

    def place(self, cell: int) -> Cell:
        return _locator(self._stride)(cell)

    def points(self, run: ColorRun) -> list[Cell]:
        """Returns every cell of a run. A jump shows as two cells in a row that are not neighbours."""
        cells: list[int] = []
        for leg in run.legs:
            cells += leg[1:] if cells and cells[-1] == leg[0] else leg
        return list(map(_locator(self._stride), cells))

    def reach(self, run: ColorRun) -> list[Cell]:
        """Returns the cells that a blocked run could still walk to."""
        board, origin = self._board, run.stuck_on
        if origin is None:
            return []
        if origin in CHECKPOINTS:  # It stands on one copy; the others may be walled off from it.
            cell, origin = run.legs[-1][-1], tiles.UNREADABLE
            board = board[:cell] + bytes([origin]) + board[cell + 1 :]
        table = DistanceTable(Terrain(board, self._stride, run.color.barred), origin)
        return [self.place(cell) for cell, moves in enumerate(table.moves) if moves >= 0]

    def _run(self, color: Color, targets: tuple[Block, ...]) -> ColorRun:
        run = ColorRun(color)
        terrain = Terrain(self._board, self._stride, color.barred)
        live = {block for block in TELEPORTS_IN if block in self._board}
        for target in targets:
            if target not in self._board:
                run.blocked = f"there is no {tiles.name(target)}"
            else:
                self._seek(run, target, terrain.distances(target), live)
            if run.blocked:
                break
        return run

    def _seek(self, run: ColorRun, target: Block, distances: Distances, live: set[Block]) -> None:
        """Goes to one target, through whatever teleports lie on the way."""
        cell = run.legs[-1][-1] if run.legs else None
        origin = run.color.start if cell is None else self._board[cell]
        found = distances.nearest(origin) if cell is None else distances.of(cell)
        while found is not None:
            cell, moves = found
            # Which copy of a checkpoint it ends on shows only by walking all the way.
            may_skip = not self._traced and (target == FINISH or self._board.count(target) == 1)
            until = distances.least(live, moves) if may_skip else 0
            leg = distances.walk(cell, moves, until, live)
            run.legs.append(leg)
            landed = self._board[leg[-1]]
            if landed not in live:
                run.moves += moves
                if landed != target:
                    leg.append(self._board.index(target))
                return
            run.moves += len(leg) - 1
            live.remove(landed)
            origin = OTHER_END[landed]
            found = distances.nearest(origin)
        run.stuck_on = origin
        if origin in self._board:
            run.blocked = f"{run.color.name} cannot reach {tiles.name(target)} from {tiles.name(origin)}"
        else:
            run.blocked = f"{run.color.name} lands on {tiles.name(OTHER_END[origin])}, which has no exit"


@lru_cache(maxsize=16)
def _locator(stride: int) -> Callable[[int], Cell]:
    """Returns a function from a place to its cell. Looking one up is quicker than working it out again."""
    return lru_cache(LARGEST_BITBOARD)(lambda place: (place % stride, place // stride - 1))
