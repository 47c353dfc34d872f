"""A PuzzleScript level as the judge, the routes and Play see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from levelsmith.play.effort import Budget
from levelsmith.play.map import Map
from levelsmith.play.puzzlescript.engine.interpreter import Cells
from levelsmith.play.puzzlescript.engine.machine import Machine, Position
from levelsmith.play.puzzlescript.model import LETTERS, WAYS, bits
from levelsmith.play.puzzlescript.search import PuzzleSearch
from levelsmith.play.puzzlescript.sprites import contents_of
from levelsmith.play.rules import Move, Rules, Stage, Step, View
from levelsmith.text.source import Word
from levelsmith.tilemap.board import Board

_MOST_STAGES = 200


@dataclass(frozen=True, eq=False)
class PuzzleRules(Rules[Position]):
    machine: Machine

    letters: ClassVar[str] = LETTERS
    notation: ClassVar[str] = "write u, d, l or r for a step, x for the action key, and . for a tick"
    is_scripted: ClassVar[bool] = True

    @classmethod
    def of(cls, machine: Machine, board: Board) -> "PuzzleRules":
        """The board only gives places. The goal is no place, and a game with chance has none to prove."""
        start = machine.frame.stride + machine.player_index(machine.first_boards)
        return cls(Map(board, [start], () if machine.game.is_provable else None), machine)

    def arrivals(self, start: int) -> list[Step[Position]]:
        return [self._step("", self.machine.opening)]

    def moves(self, state: Position) -> Iterator[Step[Position]]:
        for move in () if state.is_stuck else self.machine.game.moves:
            yield self._step(LETTERS[move], self.machine.move(state, move))

    def step(self, state: Position, move: Move) -> Step[Position] | None:
        """A tick can be played in any game, though only one in real time offers it. A lacking key is idle."""
        letter = move.lower()
        if state.is_stuck or len(letter) != 1 or letter not in LETTERS:
            return None
        is_idle = letter == "x" and "noaction" in self.machine.game.settings
        return self._step(letter, state if is_idle else self.machine.move(state, LETTERS.index(letter)))

    def repeated(self, move: Move, times: int) -> list[Move]:
        return list(move.strip("()")) * times

    def is_won(self, state: Position) -> bool:
        return state.is_won

    def view(self, state: Position) -> View:
        return self._view(self.machine.cells(state.boards))

    def stages(self, state: Position, move: Move) -> list[Stage]:
        stages: list[Stage] = []
        source, stride = self.machine.game.source, self.machine.frame.stride

        def observe(cause: Word | str, cells: Cells, motions: Cells) -> None:
            if len(stages) < _MOST_STAGES:
                if isinstance(cause, Word):
                    cause = f"Line {source.position(cause.start).line}: {cause.text}"
                ways = [(at + stride, WAYS[bit % len(WAYS)]) for at in motions for bit in bits(motions[at])]
                stages.append(Stage(cause, self._view(cells), ways))

        end = self.machine.move(state, LETTERS.index(move), observe=observe)
        words = "The move ends" if len(stages) < _MOST_STAGES else "After further steps, the move ends"
        return [*stages, Stage(end.endless.message(source) if end.endless else words, self.view(end))]

    def own_search(self, budget: Budget) -> PuzzleSearch:
        return PuzzleSearch(self, budget, self.machine)

    @property
    def traps_by_design(self) -> bool:
        return True

    @property
    def advice(self) -> str | None:
        return None if self.machine.game.can_be_won else "the game has no win condition, and no rule says win"

    def _step(self, move: Move, state: Position) -> Step[Position]:
        return Step(move, state, [self.machine.frame.stride + self.machine.player_index(state.boards)])

    def _view(self, cells: Cells) -> View:
        game, stride = self.machine.game, self.machine.frame.stride
        tiles = {at + stride: contents_of(game, objects) for at, objects in cells.items()}
        players = (at for at, objects in cells.items() if objects & game.player.mask)
        return View(stride + next(players, 0), cells=tiles)
