"""One level in play. A move is a turn, and all the turns that its commands set off."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.puzzlescript.analysis import analysis_of
from levelsmith.play.puzzlescript.engine.compiler import Boards, Turn, compiled
from levelsmith.play.puzzlescript.engine.frame import Frame
from levelsmith.play.puzzlescript.engine.interpreter import Cells, Interpreter, Observer, meets_conditions
from levelsmith.play.puzzlescript.engine.meter import Endless, Meter, RunawayError
from levelsmith.play.puzzlescript.model import (
    AGAIN,
    CANCEL,
    CHECKPOINT,
    CONDITIONS_MET,
    RESTART,
    TICK,
    WIN,
    Game,
    bits,
    union,
)
from levelsmith.text.source import Word

_MOST_COMPILED_WEIGHT = 150_000
"""Rules that change more boards than this would take longer to compile than to interpret."""
_WORK_A_TURN = 20
_MOST_WORK_TO_UNPACK = 500
_VISITS_BY_CHANCE = 50
"""With chance, turns that come back to a position may still end."""
_SEEDS = 2**32


class Position(NamedTuple):
    boards: Boards
    saved: Boards | None = None
    """The last checkpoint, in a game whose rules can restart."""
    is_won: bool = False
    is_stuck: bool = False
    """Whether its turns never end, so that the player gets no further move."""
    endless: Endless | None = None
    seed: int = 0
    """Decides the next move's dice, so that the same moves always give the same play."""


class Machine:
    def __init__(self, game: Game, rows: Sequence[Sequence[int]], *, is_plain: bool = False) -> None:
        """`rows` hold the objects of each cell as it is written. A plain machine only interprets."""
        self.game = game
        self.frame = frame = Frame(len(rows[0]), len(rows))
        self.analysis = analysis = analysis_of(game)
        written = {frame.index((x, y)): row[x] for x in range(frame.width) for y, row in enumerate(rows)}
        ground, layer = background_of(game, rows), game.backgrounds[1]
        self.written: Cells = {at: each if each & layer else each | ground for at, each in written.items()}
        self.changing = list(bits(analysis.changing))
        self.size = len(written)
        self._is_plain = is_plain or game.has_chance or analysis.weight > _MOST_COMPILED_WEIGHT
        self._turns: dict[int, Turn] = {}

    # Cells and boards

    def boards(self, cells: Cells, objects: Sequence[int]) -> Boards:
        present, length = union(cells.values()), self.frame.width * self.frame.stride

        def board(number: int) -> int:
            return int("".join(["01"[cells.get(at, 0) >> number & 1] for at in reversed(range(length))]), 2)

        return tuple(board(number) if present >> number & 1 else 0 for number in objects)

    def cells(self, boards: Boards) -> Cells:
        cells = {at: objects & ~self.analysis.changing for at, objects in self.written.items()}
        for number, board in zip(self.changing, boards, strict=True):
            for at, digit in enumerate(reversed(f"{board:b}")):
                if digit == "1":
                    cells[at] |= 1 << number
        return cells

    @cached_property
    def fixed(self) -> dict[int, int]:
        """The board of each object that never changes."""
        objects = [number for number in range(len(self.game.objects)) if number not in self.changing]
        return dict(zip(objects, self.boards(self.written, objects), strict=True))

    @cached_property
    def first_boards(self) -> Boards:
        return self.boards(self.written, self.changing)

    def player_index(self, boards: Boards) -> int:
        """Return the cell of the first player by columns, or the first cell if there is none."""
        board = union(boards[self.changing.index(number)] for number in self.game.player.objects)
        return next(bits(board), 0)

    # Turns

    def turn(self, move: int) -> Turn:
        """Return the quickest form of a turn, for a game without chance."""
        if move not in self._turns:
            if self._is_plain:
                self._turns[move] = self._interpreted(move, Random(0))
            else:
                self._turns[move] = compiled(self.game, move)(self.frame, tuple(self.fixed.values()))
        return self._turns[move]

    def _interpreted(self, move: int, dice: Random, observe: Observer = lambda *_: None) -> Turn:
        def turn(boards: Boards, meter: Meter) -> tuple[Boards, int]:
            meter.spend(2 * min(self.size, _MOST_WORK_TO_UNPACK))
            cells, signals = Interpreter(self.game, self.frame, meter, dice, observe).turn(
                self.cells(boards), move
            )
            return self.boards(cells, self.changing), signals

        return turn

    # Moves

    @cached_property
    def opening(self) -> Position:
        """The position in which the player gets the level."""
        start = Position(self.first_boards)
        return self.move(start, None) if "run_rules_on_level_start" in self.game.settings else start

    def move(
        self,
        position: Position,
        move: int | None,
        meter: Meter | None = None,
        observe: Observer | None = None,
    ) -> Position:
        """Return the position after a move. None is the turn that opens a level, and cannot win it."""
        meter, turn = meter or Meter(self.size), self.turn
        dice = Random(position.seed) if self.game.has_chance or observe else None
        if dice:
            turn = lambda move: self._interpreted(move, dice, observe or (lambda *_: None))  # noqa: E731
        try:
            after, signals = turn(TICK if move is None else move)(position.boards, meter)
            if move is None:
                signals &= ~(WIN | CONDITIONS_MET | RESTART)
            end = self.follow(position.boards, after, signals, position.saved, meter, turn)
        except RunawayError as error:
            return position._replace(is_stuck=True, endless=error.endless)
        seed = int(dice.random() * _SEEDS) if dice and self.game.has_chance else 0
        return end._replace(endless=end.endless or meter.endless, seed=seed)

    def follow(
        self,
        before: Boards,
        after: Boards,
        signals: int,
        saved: Boards | None,
        meter: Meter,
        turn: Callable[[int], Turn],
    ) -> Position:
        """Carry out the signals of a turn, and of each that follows by `again`."""
        seen: dict[tuple[Boards, Boards | None], int] = {}
        while not signals & CANCEL:
            if signals & RESTART:
                before = saved or self.first_boards
                after, signals = self._restarted(before, meter, turn)
            if signals & (WIN | CONDITIONS_MET):
                return Position(after, is_won=True)
            if signals & CHECKPOINT:
                meter.checkpoints.add(after)
                saved = after if self.game.signals & RESTART else saved
            if not signals & AGAIN or after == before:
                return Position(after, saved)
            seen[after, saved] = visits = seen.get((after, saved), 0) + 1
            if visits > (_VISITS_BY_CHANCE if self.game.has_chance else 1):
                return Position(after, saved, is_stuck=True, endless=self._endless_again(after, meter))
            meter.spend(_WORK_A_TURN + len(self.game.rewrites) // 2, self._first_again)
            before = after
            after, signals = turn(TICK)(before, meter)
            if after == before:
                signals &= ~CONDITIONS_MET
        return Position(before, saved)

    def restart(self, checkpoint: Boards, meter: Meter) -> Position:
        """Return the position after the player's own restart from a checkpoint."""
        end = self.follow(checkpoint, checkpoint, RESTART, checkpoint, meter, self.turn)
        return end if self.game.signals & RESTART else end._replace(saved=None)

    def _restarted(self, boards: Boards, meter: Meter, turn: Callable[[int], Turn]) -> tuple[Boards, int]:
        after, signals = boards, 0
        if "run_rules_on_level_start" in self.game.settings:
            after, signals = turn(TICK)(boards, meter)
        if signals & CANCEL:
            after, signals = boards, 0
        meter.spend(self.size)
        is_met = meets_conditions(self.game, self.cells(after))
        return after, signals & (AGAIN | CHECKPOINT) | (CONDITIONS_MET if is_met else 0)

    @cached_property
    def _first_again(self) -> Word | None:
        return next((each.origin for each in self.game.rewrites if each.signals & AGAIN), None)

    def _endless_again(self, boards: Boards, meter: Meter) -> Endless:
        """Return the finding of a circle of turns. The rule at fault is asked of the interpreter."""
        asking = {each.origin for each in self.game.rewrites if each.signals & AGAIN}
        causes: list[Word | str] = []
        if len(asking) > 1:
            self._interpreted(TICK, Random(0), lambda cause, *_: causes.append(cause))(boards, meter)
        origin = next(
            (each for each in causes if isinstance(each, Word) and each in asking), self._first_again
        )
        return Endless(origin, "asks for another turn for ever", is_circle=True)


def background_of(game: Game, rows: Sequence[Sequence[int]]) -> int:
    """Return what lies under the cells that name no background: the first that one does, by columns."""
    default, layer = game.backgrounds
    return next((row[x] & layer for x in range(len(rows[0])) for row in rows if row[x] & layer), default)
