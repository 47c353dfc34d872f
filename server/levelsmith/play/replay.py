"""A replay follows some moves through `Game.step`. Moves are written as letters, and jumps in brackets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from levelsmith.errors import UsageError
from levelsmith.play.game import Game, State, Step
from levelsmith.play.movement import DOWN, LEFT, RIGHT, UP, Move
from levelsmith.text.characters import quote

_STEPS = {"u": UP, "r": RIGHT, "d": DOWN, "l": LEFT}
_LETTERS = {move: letter for letter, move in _STEPS.items()}
_MOVE = re.compile(r"[urdl]|\((?=[url])u*(?:r*|l*)\)|(?P<stray>\([^()]{0,12}\)|\S)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Replay:
    start: State
    moves: Sequence[Move]
    """These moves were made."""
    steps: Sequence[Step]
    refused: Move | None = None
    """This move came next, and could not be made."""

    @property
    def end(self) -> State:
        return self.steps[-1].state if self.steps else self.start

    @property
    def places(self) -> list[int]:
        """The player passes through these places, from the start on."""
        return [self.start.place, *(place for step in self.steps for place in step.path)]

    @property
    def pushes(self) -> int:
        return sum(self._is_push())

    @property
    def letters(self) -> str:
        """This spells the moves, with a capital for each push."""
        spelt = zip(map(letters_of, self.moves), self._is_push(), strict=True)
        return "".join(letters.upper() if is_push else letters for letters, is_push in spelt)

    def _is_push(self) -> Iterator[bool]:
        states = [self.start, *(step.state for step in self.steps)]
        return (before.boxes != after.boxes for before, after in pairwise(states))


def replay(game: Game, start: State, moves: Iterable[Move]) -> Replay:
    """Makes moves until they run out, one cannot be made, or the game is won."""
    made: list[Move] = []
    steps: list[Step] = []
    state = start
    for move in moves:
        if state.won:
            break
        if (step := game.step(state, move)) is None:
            return Replay(start, made, steps, move)
        made.append(move)
        steps.append(step)
        state = step.state
    return Replay(start, made, steps)


def play(game: Game, letters: str) -> Replay:
    """Plays written moves. Of several starts, it takes the one from which they win or get furthest."""
    moves = read_moves(letters)
    if not game.starts:
        raise UsageError("the level has no start to play the moves from")
    replays = (replay(game, game.start(place), moves) for place in game.starts)
    return max(replays, key=lambda each: (each.end.won, len(each.moves)))


def letters_of(move: Move) -> str:
    sideways = "r" * move.dx if move.dx > 0 else "l" * -move.dx
    return _LETTERS.get(move) or f"({'u' * -move.dy}{sideways})"


def read_moves(letters: str) -> list[Move]:
    """Letter case and blanks do not count."""
    moves = []
    for found in _MOVE.finditer(letters):
        if found["stray"]:
            raise UsageError(
                f"{quote(found[0])} is not a move; write u, r, d or l for a step, and (uurr) for a jump"
            )
        steps = [_STEPS[letter] for letter in found[0].strip("()").lower()]
        moves.append(Move(sum(step.dx for step in steps), sum(step.dy for step in steps)))
    return moves
