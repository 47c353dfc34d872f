"""Reading written moves, and following them through the rules."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from levelsmith.errors import UsageError
from levelsmith.play.rules import Move, Rules, State, Step
from levelsmith.text.characters import quote

MOST_MOVES = 1_000_000
_TOKEN = re.compile(
    r"(?P<times>[0-9]{1,7})?(?P<move>[a-z.]|\([a-z.0-9]+\))|\([^()]{0,12}\)|\S", re.IGNORECASE | re.ASCII
)


@dataclass(frozen=True)
class Replay(Generic[State]):
    arrival: Step[State]
    steps: Sequence[Step[State]]
    won: bool
    refused: Move | None = None
    """The move that came next, and could not be made."""

    @property
    def start(self) -> int:
        return self.arrival.path[0]

    @property
    def end(self) -> State:
        return (self.steps[-1] if self.steps else self.arrival).state

    @property
    def places(self) -> list[int]:
        """The places that the player passes through, from the start on."""
        return [place for step in (self.arrival, *self.steps) for place in step.path]

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    @property
    def letters(self) -> str:
        return "".join(self.moves)

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    @property
    def pushes(self) -> int:
        return sum(move.isupper() for move in self.moves)


def replay(rules: Rules[State], arrival: Step[State], moves: Iterable[Move]) -> Replay[State]:
    """Make moves until they run out, one cannot be made, or the game is won."""
    steps: list[Step[State]] = []
    state = arrival.state
    for move in moves:
        if rules.is_won(state):
            break
        step = rules.step(state, move)
        if step is None:
            return Replay(arrival, steps, won=False, refused=move)
        steps.append(step)
        state = step.state
    return Replay(arrival, steps, rules.is_won(state))


def play(rules: Rules[Any], written: str) -> Replay[Any]:
    """Play written moves from the start where they win, or get furthest."""
    moves = read_moves(written, rules)
    arrivals = [arrival for start in rules.map.starts for arrival in rules.arrivals(start)]
    if not arrivals:
        raise UsageError("the level has no start to play the moves from")
    replays = (replay(rules, arrival, moves) for arrival in arrivals)
    return max(replays, key=lambda each: (each.won, len(each.steps)))


def read_moves(written: str, rules: Rules[Any]) -> list[Move]:
    """Letter case and blanks do not count. A number repeats the move after it."""
    moves: list[Move] = []
    for found in _TOKEN.finditer(written):
        move, times = (found["move"] or "").lower(), int(found["times"] or 1)
        if not move or not set(move.strip("()")) <= set(rules.letters):
            raise UsageError(f"{quote(found[0])} is not a move; {rules.notation}")
        if len(moves) + times * len(move) > MOST_MOVES:
            raise UsageError(f"the moves have more than {MOST_MOVES:,} letters, which is the limit")
        moves += rules.repeated(move, times)
    return moves
