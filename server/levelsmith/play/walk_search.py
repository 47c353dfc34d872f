"""The breadth-first search of a player who walks in four directions."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence

from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import BLOCKED, PORTAL, Board
from levelsmith.tilemap.grid import Cell, cells_of

UNREACHED = -1

# A search notes in one byte a place whether it is still open, or else by which step it was entered.
_CLOSED, _OPEN = 4, 5
_GROUND = bytes(_CLOSED if traits & BLOCKED else _OPEN for traits in range(256))
_GROUND_WITHOUT_PORTALS = bytes(_CLOSED if traits & (BLOCKED | PORTAL) else _OPEN for traits in range(256))
_IS_PORTAL = bytes(bool(traits & PORTAL) for traits in range(256))


class _Reached(Collection[int]):
    def __init__(self, order: "array[int]", distances: "array[int]") -> None:
        self._order, self._distances = order, distances

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and self._distances[place] != UNREACHED

    def __iter__(self) -> Iterator[int]:
        return iter(self._order)

    def __len__(self) -> int:
        return len(self._order)


class WalkSearch:
    """Explore from some places until it enters a goal. A portal is entered, but leads no further."""

    def __init__(
        self, board: Board, starts: Iterable[int], goals: Collection[int] = (), *, past_portals: bool = False
    ) -> None:
        self._board = board
        self._ground = ground = bytearray(board.cells.translate(_GROUND))
        self.distances = distances = array("i", [UNREACHED]) * len(ground)
        """The steps from the nearest start to each place."""
        order = array("i", dict.fromkeys(filter(board.is_free, starts)))
        self.reached: Collection[int] = _Reached(order, distances)
        """The places that the player gets to, the nearest first."""
        self.goal: int | None = None
        self.moves: int | None = None
        """The steps to the nearest goal, if any is reached."""

        portals = () if past_portals else cells_of(board.cells.translate(_IS_PORTAL), 1)
        self._portals = set(portals).difference(order)
        wanted, steps = frozenset(goals), tuple(enumerate(_steps(board)))
        stops = self._portals | wanted
        for start in order:
            ground[start], distances[start] = _CLOSED, 0
        for here in order:
            if here not in stops:
                distance = distances[here] + 1
                for number, step in steps:
                    if ground[there := here + step] == _OPEN:
                        ground[there], distances[there] = number, distance
                        order.append(there)
            elif here in wanted:
                self.moves = distances[here]
                self.goal = min(goal for goal in wanted if distances[goal] == self.moves)
                break

    def route(self) -> list[Cell]:
        """Return the first way that was found from a start to the goal, or no cells if there is none."""
        if self.goal is None:
            return []
        places, steps = [self.goal], _steps(self._board)
        while self.distances[places[-1]]:
            places.append(places[-1] - steps[self._ground[places[-1]]])
        return [self._board.cell(place) for place in reversed(places)]

    def straight_route(self, place: int) -> list[Cell]:
        """Return a shortest way from a start to a reached place, which keeps its heading wherever it can."""
        places, stride = [place], self._board.stride
        heading = stride
        for left in reversed(range(self.distances[place])):
            for step in (heading, -stride, -1, stride, 1):
                if self.distances[place + step] == left and place + step not in self._portals:
                    place, heading = place + step, step
                    break
            places.append(place)
        return [self._board.cell(each) for each in reversed(places)]


def walkable_from(board: Board, starts: Sequence[int]) -> Collection[int]:
    """Return the places that a walker gets to."""
    if len(board.cells) > bitboard.LARGEST_FLOOD or 1 in board.cells.translate(_IS_PORTAL):
        return WalkSearch(board, starts).reached
    free = bitboard.mask(bytes(board.cells), bitboard.FREE)
    return bitboard.Cells(bitboard.flood(bitboard.of(starts) & free, free, board.stride))


def areas(board: Board, places: Iterable[int]) -> Iterator[list[int]]:
    """Yield once each connected area of free cells that holds one of some places, with that place first.

    Portals part areas, as walls do.
    """
    ground, steps = bytearray(board.cells.translate(_GROUND_WITHOUT_PORTALS)), _steps(board)
    for first in places:
        if ground[first] == _OPEN:
            area, ground[first] = [first], _CLOSED
            for here in area:
                for step in steps:
                    if ground[there := here + step] == _OPEN:
                        ground[there] = _CLOSED
                        area.append(there)
            yield area


def _steps(board: Board) -> tuple[int, ...]:
    return -board.stride, board.stride, -1, 1
