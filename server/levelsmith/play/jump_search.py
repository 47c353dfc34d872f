"""This is the breadth-first search of a player who jumps and falls."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice

from levelsmith.play.movement import Movement
from levelsmith.play.sweeps import Sweeps
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, Board
from levelsmith.tilemap.grid import Cell

_SHORT_JUMP = 12
"""When a jump can end on more cells than this to one side, `Sweeps` is quicker than trying each."""

_Move = tuple[int, int, int]
"""A move is known by the places where it starts, where it stops rising, and where it starts to fall."""


class JumpSearch:
    """It explores from some places until a move passes through a goal, or until there is nowhere new to go.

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
        """It takes this many moves to pass through a goal, if any is reached."""

        advance: Callable[[list[int]], list[int]] = self._jump
        if (movement.rise + 1) * (movement.run + 1) > _SHORT_JUMP:
            advance = partial(self._leap, Sweeps(board, movement))
        frontier = self._settle(list(self._came))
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
        """The player passes through these places."""
        return self._came.keys()

    def route(self) -> list[Cell]:
        """Returns each cell of the way from a start to the goal, or no cells if there is none."""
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

    def _settle(self, starts: list[int]) -> list[int]:
        found = self._board.footholds(starts, gravity=True)
        for start in starts:
            self._fall((start, start, start), found)
        return found

    def _jump(self, frontier: list[int]) -> list[int]:
        cells, stride, came = self._board.cells, self._board.stride, self._came
        rise, run, headroom = self._movement.rise, self._movement.run, self._movement.headroom
        found: list[int] = []
        for here in frontier:
            if not cells[here + 1] & BLOCKED:
                self._fall((here, here + 1, here + 1), found)
            if not rise:
                self._climb(here, found)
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
                        if headroom and top == here and not self._board.is_supported(end):
                            break
        return found

    def _leap(self, sweeps: Sweeps, frontier: list[int]) -> list[int]:
        """Finds the same places as `_jump`, in the same order."""
        found: list[int] = []
        for here in frontier:
            if not self._board.cells[here + 1] & BLOCKED:
                self._fall((here, here + 1, here + 1), found)
            if not self._movement.rise:
                self._climb(here, found)
            if self._movement.headroom:
                for end in sweeps.ends(here, needs_support=True):
                    self._fall((here, here, end), found)
            for top in sweeps.tops(here):
                self._fall((here, top, top), found)
                for end in sweeps.ends(top):
                    if not self._fall((here, top, end), found):
                        self._came.setdefault(end, (here, top, end))
        return found

    def _climb(self, here: int, found: list[int]) -> None:
        """Goes one cell up a ladder. A player who can jump gets there anyway."""
        cells = self._board.cells
        if cells[here] & LADDER and not cells[here - 1] & BLOCKED:
            self._fall((here, here - 1, here - 1), found)

    def _fall(self, move: _Move, found: list[int]) -> bool:
        """Ends a move, and adds its landing to `found` if that is new. Returns whether it is made."""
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
