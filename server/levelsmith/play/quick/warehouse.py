"""Deadlocks and corrals: which pushes are worth a try in a game of boxes and targets."""

from collections.abc import Iterable, Sequence

from levelsmith.play.map import Map
from levelsmith.play.tile_rules import NO_ROOM_FOR_A_BOX
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.bitboard import flood, neighbours, shifted
from levelsmith.tilemap.board import BLOCKED, Board

_ROOM = bitboard.selector(traits for traits in range(256) if not traits & NO_ROOM_FOR_A_BOX)


class Warehouse:
    """All its sets of places are bitboards. A region is the floor that the player can walk to.

    What it says of frozen boxes holds for any game with targets, since other mechanics only hinder a push.
    """

    def __init__(self, map: Map) -> None:
        board = map.board
        self.stride = board.stride
        self.offsets = [-board.stride, board.stride, -1, 1]
        self.free = free_cells(board)
        self.targets = bitboard.of(map.targets or ())
        self.spares = len(map.mechanics.boxes) - self.targets.bit_count()
        self._room = bitboard.mask(bytes(board.cells), _ROOM)
        if not self.spares:
            self._room &= ~bitboard.of(dead_cells(map))
        self._ways = [(each, shifted(self.free, each) & shifted(self._room, -each)) for each in self.offsets]
        """For each way, a lone box can be pushed from these places and not be lost."""
        left, right, up, down = (places for _, places in self._ways)
        self._not_across, self._not_along = ~(left | right), ~(up | down)

    def frozen(self, boxes: int) -> int:
        """Return the boxes that can never move, because each has a wall or another of them on both axes."""
        stride, before = self.stride, 0
        while boxes != before:
            before = boxes
            boxes &= boxes << 1 | boxes >> 1 | self._not_along
            boxes &= boxes << stride | boxes >> stride | self._not_across
        return boxes

    def is_jammed(self, boxes: int) -> bool:
        return (self.frozen(boxes) & ~self.targets).bit_count() > self.spares

    def pushes(self, boxes: int, region: int) -> Sequence[int]:
        """Return the boxes to push each way. If the game can be won, a best play starts with one of them."""
        stride, room = self.stride, self._room & ~boxes
        pushes = [
            boxes & region >> stride & room << stride,
            boxes & region << stride & room >> stride,
            boxes & region >> 1 & room << 1,
            boxes & region << 1 & room >> 1,
        ]
        shut = self.free & ~region & ~(boxes & neighbours(region, stride))
        untried = 0 if self.spares else shut
        while untried:
            corral = flood(untried & -untried, shut, stride)
            untried &= ~corral
            if fence := self._fence(corral, shut, boxes, region):
                inwards = [each & fence for each in pushes]
                if inwards != pushes:
                    return inwards
        return pushes

    def _fence(self, corral: int, shut: int, boxes: int, region: int) -> int:
        """Return some boxes round a corral of which one may as well be pushed next, or else 0.

        A corral is floor that boxes shut the player out of. Suppose that work is left in it, and that
        whatever could ever be done first to its fence is a push into it which can be made now. Then every
        solution makes one of those pushes, and to make it at once hinders nothing that came before it.
        """
        stride, fence = self.stride, 0
        while True:
            fence |= boxes & (corral | neighbours(corral, stride))
            outside, unblocked, hindrances = ~(corral | fence), ~fence, 0
            for offset, places in self._ways:
                ahead = shifted(fence & places & shifted(outside, offset), offset) & unblocked
                behind = shifted(ahead, -2 * offset)
                if ahead & region & shifted(behind & region, 2 * offset):
                    return 0
                hindrances |= behind & ~region | ahead & outside & ~region
            if not hindrances:
                return fence if fence & ~self.targets or corral & self.targets & ~boxes else 0
            fence |= hindrances & boxes
            corral |= flood(hindrances & shut, shut, stride)


def free_cells(board: Board) -> int:
    return bitboard.mask(bytes(board.cells), bitboard.FREE)


def pushes_to(board: Board, targets: Iterable[int]) -> dict[int, int]:
    """Return, for each place from which a lone box can be pushed to a target, at least how often."""
    cells, pushes = board.cells, dict.fromkeys(targets, 0)
    queue = list(pushes)
    for here in queue:
        if cells[here] & NO_ROOM_FOR_A_BOX:
            continue
        for offset in (-1, 1, -board.stride, board.stride):
            before = here + offset
            if before not in pushes and not cells[before] & BLOCKED and not cells[before + offset] & BLOCKED:
                pushes[before] = pushes[here] + 1
                queue.append(before)
    return pushes


def dead_cells(map: Map) -> list[int]:
    """Return the free places from which no push can ever bring a box to a target."""
    alive = pushes_to(map.board, map.targets or ())
    return [place for place in bitboard.members(free_cells(map.board)) if place not in alive]
