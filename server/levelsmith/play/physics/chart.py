"""What a finished flood says about a level: where its nodes are, and which lead to which."""

from collections.abc import Collection

import numpy as np

from levelsmith.caching import cached_property
from levelsmith.play.physics.flood import Flood
from levelsmith.play.physics.frame import Body
from levelsmith.play.physics.motion import BITS
from levelsmith.play.physics.rules import Moment, Progress
from levelsmith.play.physics.stages import IS_WON
from levelsmith.play.physics.swarm import Flags, Numbers


class Chart:
    def __init__(self, flood: Flood) -> None:
        self.flood = flood
        self.nodes = flood.nodes
        self._board = flood.rules.map.board

    def moment(self, node: int) -> Moment:
        """Return a node as far as it is known without playing its keys: where it is, but not how fast."""
        x, y, stage, footing = self.nodes[["x", "y", "stage", "footing"]][node].tolist()
        return Moment(Body(x, y, footing=footing), self.flood.stages.progress[stage])

    @cached_property
    def has_won(self) -> Flags:
        has_won: Flags = self.flood.stages.facts[IS_WON].take(self.nodes["stage"]) != 0
        return has_won

    @cached_property
    def standing(self) -> Numbers:
        return self.nodes["footing"].nonzero()[0]

    def overlapping(self, places: Collection[int]) -> Flags:
        """Say which nodes overlap any of some places."""
        is_wanted = np.zeros(len(self._board.cells), np.bool_)
        is_wanted[list(places)] = True
        overlaps: Flags = np.take(is_wanted[self._boxes[0]].any(axis=0), self._boxes[1])
        return overlaps

    def places(self, is_counted: Flags) -> list[int]:
        """Return the places that some nodes overlap."""
        places, boxes = self._boxes
        is_met = np.zeros(places.shape[1], np.bool_)
        is_met[boxes[is_counted]] = True
        found: list[int] = np.unique(places[:, is_met]).tolist()
        return found

    def leading_to(self, is_end: Flags, known: Flags | None = None) -> Flags:
        """Return the nodes that lead to some, together with those `known`, whose sources are known too."""
        sources, firsts = self._sources
        found = is_end.copy() if known is None else is_end | known
        front = (is_end if known is None else is_end & ~known).nonzero()[0]
        claims = np.empty(len(found), np.int64)
        while len(front):
            counts = firsts[front + 1] - firsts[front]
            ends = counts.cumsum()
            before = sources[np.repeat(firsts[front] - ends + counts, counts) + np.arange(ends[-1])]
            before = before[~found[before]]
            claims[before] = order = np.arange(len(before))
            front = before[claims[before] == order]
            found[front] = True
        return found

    @cached_property
    def _sources(self) -> tuple[Numbers, Numbers]:
        """The first node of each edge, in the order of their second, and where those of each node begin."""
        before, after = self.flood.edges
        pairs = np.sort(after.astype(np.int64) << 32 | before)
        counts = np.bincount(after, minlength=len(self.nodes))
        return pairs & (1 << 32) - 1, np.concatenate([[0], counts.cumsum()])

    @cached_property
    def _boxes(self) -> tuple[Numbers, Numbers]:
        """The places of each box of cells that some node overlaps, in columns, and each node's box."""
        width, height = self.flood.rules.motion(Progress())[:2]
        x, y, stride = self.nodes["x"], self.nodes["y"], self._board.stride
        across, down = (width - 1 >> BITS), (height - 1 >> BITS)
        is_wider = (x + width - 1 >> BITS) - (x >> BITS) - across
        is_taller = (y + height - 1 >> BITS) - (y >> BITS) - down
        codes = ((x >> BITS) * stride + (y >> BITS)) * 4 + is_wider * 2 + is_taller
        is_used = np.bincount(codes) > 0
        used = is_used.nonzero()[0]
        places = [
            (used >> 2)
            + np.minimum(column, across + (used >> 1 & 1)) * stride
            + np.minimum(row, down + (used & 1))
            for column in range(across + 2)
            for row in range(down + 2)
        ]
        return np.array(places), (is_used.cumsum() - 1)[codes]
