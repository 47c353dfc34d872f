"""A warehouse is a game of nothing but walls, boxes and targets. It knows which pushes are worth a try."""

from collections.abc import Iterable, Sequence

from levelsmith.play.game import NO_ROOM_FOR_A_BOX, Game
from levelsmith.play.movement import STEPS
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.bitboard import flood, neighbours, shifted
from levelsmith.tilemap.board import BLOCKED, Board

_FREE = bitboard.selector(traits for traits in range(256) if not traits & BLOCKED)
_ROOM = bitboard.selector(traits for traits in range(256) if not traits & NO_ROOM_FOR_A_BOX)


def is_warehouse(game: Game) -> bool:
    mechanics = game.mechanics
    return not mechanics.obstacles and 0 < len(game.targets or ()) <= len(mechanics.boxes)


class Warehouse:
    """All its sets of places are bitboards. A region is the floor that the player can walk to.

    What it says of frozen boxes holds for any game with targets, since other mechanics only hinder a push.
    """

    def __init__(self, game: Game) -> None:
        board = game.board
        self.stride = board.stride
        self.offsets = [move.dx * board.stride + move.dy for move in STEPS]
        self.free = free_cells(board)
        self.targets = bitboard.of(game.targets or ())
        self.spares = len(game.mechanics.boxes) - self.targets.bit_count()
        self._room = bitboard.mask(bytes(board.cells), _ROOM)
        if not self.spares:
            self._room &= ~bitboard.of(dead_cells(game))
        self._ways = [(each, shifted(self.free, each) & shifted(self._room, -each)) for each in self.offsets]
        """For each way, a lone box can be pushed from these places and not be lost."""
        left, right, up, down = (places for _, places in self._ways)
        self._not_across, self._not_along = ~(left | right), ~(up | down)

    def frozen(self, boxes: int) -> int:
        """Returns the boxes that can never move, because each has a wall or another of them on both axes."""
        stride, before = self.stride, 0
        while boxes != before:
            before = boxes
            boxes &= boxes << 1 | boxes >> 1 | self._not_along
            boxes &= boxes << stride | boxes >> stride | self._not_across
        return boxes

    def is_jammed(self, boxes: int) -> bool:
        return (self.frozen(boxes) & ~self.targets).bit_count() > self.spares

    def pushes(self, boxes: int, region: int) -> Sequence[int]:
        """Returns the boxes to push each way. If the game can be won, a best play starts with one of them."""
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
            untried &= ~(corral := flood(untried & -untried, shut, stride))
            if fence := self._fence(corral, shut, boxes, region):
                inwards = [each & fence for each in pushes]
                if inwards != pushes:
                    return inwards
        return pushes

    def _fence(self, corral: int, shut: int, boxes: int, region: int) -> int:
        """Returns some boxes round a corral of which one may as well be pushed next, or else 0.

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
    return bitboard.mask(bytes(board.cells), _FREE)


def pushes_to(board: Board, targets: Iterable[int]) -> dict[int, int]:
    """Returns, for each place from which a lone box can be pushed to a target, at least how often."""
    cells, pushes = board.cells, dict.fromkeys(targets, 0)
    queue = list(pushes)
    for here in queue:
        for offset in (-1, 1, -board.stride, board.stride) if not cells[here] & NO_ROOM_FOR_A_BOX else ():
            before = here + offset
            if before not in pushes and not cells[before] & BLOCKED and not cells[before + offset] & BLOCKED:
                pushes[before] = pushes[here] + 1
                queue.append(before)
    return pushes


def dead_cells(game: Game) -> list[int]:
    """Returns the free places from which no push can ever bring a box to a target."""
    alive = pushes_to(game.board, game.targets or ())
    return [place for place in bitboard.members(free_cells(game.board)) if place not in alive]
