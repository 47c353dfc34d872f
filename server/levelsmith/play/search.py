"""The plain breadth-first search: for routes, for what a player reaches, and for maps too large to flood."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice

from levelsmith.play.movement import Movement
from levelsmith.play.sweeps import Sweeps
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, Board
from levelsmith.tilemap.grid import Cell

_SHORT_JUMP = 12
"""In cells that a jump can end on, to one side. Past this, `Sweeps` is quicker than trying each."""

_Move = tuple[int, int, int]
"""The places where it starts, where it stops rising, and where it starts to fall."""


class Search:
    """Explores from some places until a move passes through a goal, or until there is nowhere new to go.

    The fall of one who starts unsupported is not a move. If it ends in a hazard, only the start is reached.
    """

    def __init__(
        self, board: Board, movement: Movement, starts: Iterable[int], goals: Collection[int] = ()
    ) -> None:
        self._board = board
        self._movement = movement
        self._came: dict[int, _Move | None] = dict.fromkeys(filter(board.is_free, starts))
        self._landings: dict[int, int | None] = {}
        self.goal: int | None = None
        self.moves: int | None = None
        """The fewest that pass through a goal. None if no goal is reached."""

        advance: Callable[[list[int]], list[int]]
        frontier, advance = list(self._came), self._walk
        if movement.has_gravity:
            frontier, advance = self._settle(frontier), self._jump
            if (movement.rise + 1) * (movement.run + 1) > _SHORT_JUMP:
                advance = partial(self._leap, Sweeps(board, movement))
        moves, wanted = 0, frozenset(goals)
        seen = 0
        # Only the places that are new are looked at: there may be as many goals as moves.
        while wanted.isdisjoint(islice(reversed(self._came), len(self._came) - seen)):
            if not frontier:
                return
            seen = len(self._came)
            frontier = advance(frontier)
            moves += 1
        self.goal, self.moves = min(self._came.keys() & wanted), moves

    @property
    def reached(self) -> Collection[int]:
        """Every place passed through."""
        return self._came.keys()

    def route(self) -> list[Cell]:
        """From a start to the goal, each cell next to the one before. Empty if no goal is reached."""
        if self.goal is None:
            return []
        places = [self.goal]
        while move := self._came[places[-1]]:
            passed = []
            for place in self._path(move):
                if place == places[-1]:
                    break
                passed.append(place)
            places += reversed(passed)
        return [self._board.cell(place) for place in reversed(places)]

    def _path(self, move: _Move) -> Iterator[int]:
        start, top, end = move
        stride = self._board.stride
        yield from range(start, top, 1 if top > start else -1)
        yield from range(top, end, stride if end > top else -stride)
        yield from range(end, len(self._board.cells))

    def _walk(self, frontier: list[int]) -> list[int]:
        cells, stride, came, found = self._board.cells, self._board.stride, self._came, []
        for here in frontier:
            for top, end in ((here, here - stride), (here, here + stride), (here - 1,) * 2, (here + 1,) * 2):
                if not cells[end] & BLOCKED and end not in came:
                    came[end] = here, top, end
                    found.append(end)
        return found

    def _settle(self, starts: list[int]) -> list[int]:
        found = self._board.footholds(starts, gravity=True)
        for start in starts:
            self._fall((start, start, start), found)
        return found

    def _jump(self, frontier: list[int]) -> list[int]:
        cells, stride, came = self._board.cells, self._board.stride, self._came
        rise, run = self._movement.rise, self._movement.run
        found: list[int] = []
        for here in frontier:
            if not cells[here + 1] & BLOCKED:
                self._fall((here, here + 1, here + 1), found)
            for top in range(here, here - rise - 1, -1):
                if cells[top] & BLOCKED:
                    break
                self._fall((here, top, top), found)
                for step in (-stride, stride):
                    over_hazards: list[int] = []
                    for end in range(top + step, top + step * (run + 1), step):
                        if cells[end] & BLOCKED:
                            break
                        if not self._fall((here, top, end), found):
                            over_hazards.append(end)
                        while over_hazards and over_hazards[-1] != end:
                            came.setdefault(over_hazards.pop(), (here, top, end))
        return found

    def _leap(self, sweeps: Sweeps, frontier: list[int]) -> list[int]:
        """The same as `_jump`, in the same order."""
        found: list[int] = []
        for here in frontier:
            if not self._board.cells[here + 1] & BLOCKED:
                self._fall((here, here + 1, here + 1), found)
            for top in sweeps.tops(here):
                self._fall((here, top, top), found)
                for end in sweeps.ends(top):
                    if not self._fall((here, top, end), found):
                        self._came.setdefault(end, (here, top, end))
        return found

    def _fall(self, move: _Move, found: list[int]) -> bool:
        """Ends a move, and adds its landing to `found` if that is new. False if the move is not made."""
        cells, landings = self._board.cells, self._landings
        end = place = move[2]
        if end not in landings:
            # A fall that joins an earlier one ends as that did, so a tall shaft is scanned only once.
            while place not in landings:
                if cells[place] & BLOCKED:
                    landings[place] = None
                elif cells[place + 1] & FLOOR or cells[place] & LADDER:
                    landings[place] = place
                    if place not in self._came:
                        self._came[place] = move
                        found.append(place)
                else:
                    place += 1
            for passed in range(end, place):
                landings[passed] = landings[place]
                if landings[place] is not None:
                    self._came.setdefault(passed, move)
        return landings[end] is not None
