"""The interface of a game's rules. The proof, the route and the preview all follow it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from levelsmith.play.map import Map
from levelsmith.play.route import Point
from levelsmith.tilemap.tile import Tile

if TYPE_CHECKING:
    from levelsmith.play.effort import Budget
    from levelsmith.play.search import Search

State = TypeVar("State", bound=Hashable)
"""All that decides how a play can go on. Only its rules look into it."""

Move = str
"""A move as `--moves` takes it: one letter, or several in brackets. A capital is a push."""


class Step(NamedTuple, Generic[State]):
    move: Move
    """The move that was made, which is empty for the arrival at a start."""
    state: State
    path: Sequence[int]
    """The places that the move enters, in order."""
    arc: Sequence[Point] = ()
    """In real time, the middle of the player before the move, and after each frame. A cell is 1 long."""
    seconds: float = 0


class View(NamedTuple):
    """What a player sees of a state."""

    place: int
    holding: Mapping[str, int] = {}
    cleared: Sequence[int] = ()
    """The places whose tile is gone, because it was taken or opened."""
    boxes: Sequence[int] = ()
    signals: Sequence[str] = ()
    """The signals that are on."""
    open_gates: Sequence[int] = ()
    """The places that signals hold open for now."""
    cells: Mapping[int, Tile] | None = None
    """What each place holds, the player too, where the rules may change any of them."""


class Stage(NamedTuple):
    """A moment within a move."""

    cause: str
    view: View
    motions: Sequence[tuple[int, str]] = ()
    """The places whose things are about to move, each with a direction, or with "action"."""


@dataclass(frozen=True, eq=False)
class Rules(ABC, Generic[State]):
    """How one map is played."""

    map: Map

    letters: ClassVar[str] = "urdl"
    """The letters that spell its moves."""
    notation: ClassVar[str] = "write u, r, d or l for a step, and (uurr) for a jump"
    is_real_time: ClassVar[bool] = False
    """Whether a move is keys held for frames."""
    is_scripted: ClassVar[bool] = False
    """Whether a game's own script says who the player is and what wins, so that no place does."""

    @abstractmethod
    def arrivals(self, start: int) -> Sequence[Step[State]]:
        """Return the ways in which a play from a start can begin. The last can still go on as any other."""

    @abstractmethod
    def moves(self, state: State) -> Iterable[Step[State]]:
        """Return a move to each state that can follow one which is not won, the simplest first."""

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def view(self, state: State) -> View: ...

    def step(self, state: State, move: Move) -> Step[State] | None:
        """Return what a move leads to, or None if it cannot be made. Letter case does not count."""
        return next((step for step in self.moves(state) if step.move.lower() == move.lower()), None)

    def stages(self, state: State, move: Move) -> Sequence[Stage]:
        """Return what happens within a move that can be made, if the rules are scripted."""
        return ()

    def own_search(self, budget: "Budget") -> "Search[State] | None":
        """Return a search that only these rules need, so that other games never import it."""
        return None

    def repeated(self, move: Move, times: int) -> list[Move]:
        """Return the moves that a written move stands for, with a number before it."""
        return [move] * times

    @property
    def has_gravity(self) -> bool:
        return False

    @property
    def traps_by_design(self) -> bool:
        """Whether getting stuck is part of the puzzle, so that a soft-lock is no mistake."""
        return False

    @property
    def advice(self) -> str | None:
        """How the player moves, for the help of a finding."""
        return None

    def on(self, map: Map) -> Self:
        """Return the same rules for another map."""
        return self if map is self.map else replace(self, map=map)

    def for_travel(self) -> Self:
        """Return rules under which the player gets to the same places, and play goes on past the goal."""
        return self.on(self.map.without_goal())

    def roughly(self) -> "Rules[Any]":
        """Return simpler rules that let the player get about as far, to tell which locks lie on a way."""
        return self

    def first_states(self, starts: Iterable[int] | None = None) -> list[State]:
        """Return the states in which a play from some starts, or from any, can begin."""
        places = self.map.starts if starts is None else starts
        return [step.state for start in places for step in self.arrivals(start)]
