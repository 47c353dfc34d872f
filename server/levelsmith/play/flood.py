"""Counts the moves across many small maps at once, as bitboards that share one integer."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from levelsmith.play.movement import Movement
from levelsmith.play.search import explore
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, Board

LARGEST_FLOOD = 10_000
"""Each move costs a flood the whole map, so past this many cells a search is quicker."""
_CELLS_TOGETHER = 48_000

_FREE = bitboard.selector(traits for traits in range(256) if not traits & BLOCKED)
_FLOOR = bitboard.selector(traits for traits in range(256) if traits & FLOOR)
_LADDER = bitboard.selector(traits for traits in range(256) if traits & LADDER)


class Crossing(NamedTuple):
    """A crossing asks how a player gets from any of some free places to any of some others."""

    board: Board
    starts: Sequence[int]
    goals: Sequence[int]


_Places = Iterable[tuple[int, int]]
"""Each is the number of a map, and a place on it."""

MoveCounter = Callable[[Sequence[Crossing], Movement], list[int | None]]
"""It gives the fewest moves of each of some crossings on maps of one size, or None where there is no way."""


def searched_moves(crossings: Sequence[Crossing], movement: Movement) -> list[int | None]:
    """Counts moves with one plain search for each crossing."""
    return [explore(board, movement, starts, goals).moves for board, starts, goals in crossings]


def fewest_moves(crossings: Sequence[Crossing], movement: Movement) -> list[int | None]:
    """Counts moves by floods where it can. The boards must have no portals."""
    answers: dict[int, int | None] = {}
    size = len(crossings[0].board.cells)
    # A goal above a hazard counts only for a move that goes on to safety, which a flood cannot tell.
    floodable = [
        index
        for index, (board, _, goals) in enumerate(crossings if size <= LARGEST_FLOOD else ())
        if not movement.has_gravity or None not in map(board.landing, goals)
    ]
    together = max(_CELLS_TOGETHER // size, 1)
    for first in range(0, len(floodable), together):
        indices = floodable[first : first + together]
        batch = [crossings[index] for index in indices]
        starts = ((number, place) for number, each in enumerate(batch) for place in each.starts)
        ends = ((number, place) for number, each in enumerate(batch) for place in each.goals)
        answers |= zip(indices, _flood([each.board for each in batch], starts, ends, movement), strict=True)
    return [
        answers[index] if index in answers else searched_moves([each], movement)[0]
        for index, each in enumerate(crossings)
    ]


def walkable_from(board: Board, starts: Iterable[int]) -> int:
    """Returns the bitboard of the places that a walker gets to. The board must have no portals."""
    free = bitboard.mask(bytes(board.cells), _FREE)
    return bitboard.flood(sum({1 << start for start in starts}) & free, free, board.stride)


def _flood(boards: Sequence[Board], starts: _Places, goals: _Places, movement: Movement) -> list[int | None]:
    size, stride = len(boards[0].cells), boards[0].stride
    cells = b"".join([board.cells for board in boards])
    free = unvisited = bitboard.mask(cells, _FREE)
    if movement.has_gravity:
        ladders = bitboard.mask(cells, _LADDER)
        unvisited &= bitboard.mask(cells, _FLOOR) >> 1 | ladders
    air = free ^ unvisited
    targets = _with_air_above(_bits(goals, size, len(cells)), air)
    ends = _bits(starts, size, len(cells))

    answers: list[int | None] = [None] * len(boards)
    moves, whole_board = 0, (1 << size) - 1
    while ends:
        arrived = ends & targets
        while arrived:
            number = (arrived.bit_length() - 1) // size
            answers[number] = moves
            finished = whole_board << number * size
            arrived ^= arrived & finished
            ends ^= ends & finished
        standing = _fallen(ends, air) & unvisited
        unvisited ^= standing
        if movement.has_gravity:
            ends = _jumps(standing, free, air, stride, movement)
            if not movement.rise:
                ends |= (standing & ladders) >> 1 & free
        else:
            ends = bitboard.neighbours(standing, stride) & free
        moves += 1
    return answers


def _jumps(standing: int, free: int, air: int, stride: int, movement: Movement) -> int:
    """Returns where one move can end, before its fall."""
    top, risen = standing, 0 if movement.headroom else standing
    for _ in range(movement.rise):
        if not (top := top >> 1 & free):
            break
        risen |= top
    ends = left = right = risen
    for _ in range(movement.run):
        left, right = left >> stride & free, right << stride & free
        if not (left or right):
            break
        ends |= left | right
    left = right = standing
    for _ in range(movement.run if movement.headroom else 0):
        left, right = (left & ~air) >> stride & free, (right & ~air) << stride & free
        if not (left or right):
            break
        ends |= left | right
    return ends | standing << 1 & free


def _fallen(cells: int, air: int) -> int:
    """Returns the cells, those under the columns of air that they are in, and some of that air.

    Adding a bit to a run of ones carries it to the first zero, and bits count downwards.
    """
    return cells | air + (cells & air)


def _with_air_above(cells: int, air: int) -> int:
    """Returns every cell whose fall passes through one of these."""
    top = cells
    while top := top >> 1 & air:
        cells |= top
    return cells


def _bits(places: _Places, size: int, total: int) -> int:
    bits = bytearray(total // 8 + 1)
    for number, place in places:
        byte, bit = divmod(number * size + place, 8)
        bits[byte] |= 1 << bit
    return int.from_bytes(bits, "little")
