"""Tries all keys from many bodies at once, and goes on from only the best of those that are nearly alike.

Each body that is kept is one that its keys really lead to, so whatever is found can be played. Merging only
loses plays. It loses few, since the body that is kept is the one furthest ahead, fastest and highest.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.play.effort import STATES_TO_SOLVE, Budget
from levelsmith.play.physics.frame import (
    FLOOR,
    HATCH,
    LADDER,
    LIFTING,
    ON_GROUND,
    ON_LADDER,
    RELEASED,
    TRACK,
    WALL,
)
from levelsmith.play.physics.keys import DASH, DOWN, JUMP, LEFT, RIDE, RIGHT, UP
from levelsmith.play.physics.motion import BITS, CELL, Motion
from levelsmith.play.physics.rules import Moment, PhysicsRules, Progress
from levelsmith.play.physics.stages import IS_WON, LAYER, MOTION, OFFSET, RANK, STAGE, Stages
from levelsmith.play.physics.swarm import (
    AIR_JUMPS,
    DASHING,
    FIELDS,
    FOOTING,
    GRACE,
    HAS_DASHED,
    JUMP_KEY,
    RIDING,
    VX,
    VY,
    Flags,
    Numbers,
    Swarm,
    X,
    Y,
)

_NODE, _KEYS, _FRAMES, _TURNS, _TAKEOFF, _HAS_FLOWN = range(STAGE + 1, STAGE + 7)
"""The further rows of a flood's swarm: its last node, the keys held since then and for how long, how often
the keys have changed, the ledge last stood on, and whether it has been in the air."""
_BUCKET, _OLD_Y, _OLD_VX, _IS_BOUND = range(_HAS_FLOWN + 1, _HAS_FLOWN + 5)
"""The last node's bucket, height and speed, and whether its keys must stay as they are."""
_NODE_FIELDS = np.dtype(
    [
        *[("x", "i8"), ("y", "i8"), ("parent", "i4"), ("stage", "i4"), ("turns", "u2")],
        *[("keys", "u1"), ("frames", "u1"), ("footing", "u1"), ("is_still", "?")],
    ]
)
_WEIGHTS = np.array([Random(row).getrandbits(63) | 1 for row in range(16)])
"""A bucket is the sum of its parts times these, which wraps round."""
_WAYS = [(0, 0), (1, RIGHT), (-1, LEFT)]
_SLOPES = [(0, 0), (-1, UP), (1, DOWN)]
_STATES_A_BEAT, _BODIES_A_STATE = 10, 60
_USUAL_CELLS, _MOST_LEEWAY = 5_000, 3
"""A larger map may take more work before the limit, up to so many times more."""
_FORESIGHT = 0.2
"""A speed is worth the distance that it covers in this many seconds."""
_RUN_UP = 3 * CELL


class Grain(NamedTuple):
    """How alike two bodies must be to be merged. Lengths are in `CELL`s."""

    beats: tuple[int, int]
    """The keys may change at each landing and brink, and once a cell, within these times a second."""
    on_ground: int
    across: int
    up: int
    paces: int
    """The classes of speed from a stand to the top speed."""
    fall: float
    """The speeds up or down that count as one, in cells a second."""
    margin: int
    """A body must be about this much better than the one that is kept, to be tried too."""
    share: float = inf
    """After this share of the effort the flood ends, and the answer of a coarser one stands."""


COARSE = Grain((15, 10), CELL // 2, CELL, CELL, 1, 8, CELL // 2)
FINE = Grain((30, 30), CELL // 4, CELL // 2, CELL // 4, 3, 3, CELL // 16)
FINEST = Grain((240, 240), CELL // 8, CELL // 8, CELL // 8, 6, 1, CELL // 32, share=0.25)


class Flood:
    """A node is a body from which the flood went on. Those that it starts from come first."""

    def __init__(
        self,
        rules: PhysicsRules,
        starts: Sequence[Moment],
        grain: Grain,
        layer_of: Callable[[Progress], Hashable],
        budget: Budget,
        *,
        is_charted: bool = False,
        is_greedy: bool = False,
        is_one_flight: bool = False,
    ) -> None:
        """A charted flood keeps its `edges`. In a greedy one, a body that has collected more is better."""
        self.rules, self.starts, self.stages = rules, starts, Stages(rules, layer_of, budget)
        self._grain, self._budget = grain, budget
        self._work_left = max(budget.effort.states, STATES_TO_SOLVE) * grain.share
        self._is_charted, self._is_greedy, self._is_one_flight = is_charted, is_greedy, is_one_flight
        self._size = rules.motion(Progress())[:2]
        a_cell = CELL / rules.motion(Progress()).speed
        shortest, longest = (rules.physics.fps / beats for beats in grain.beats)
        self._beat = max(round(min(max(a_cell, shortest), longest)), 1)
        self._ledges = ledges_of(rules, are_apart=is_charted)
        self._bodies_a_state = _BODIES_A_STATE * min(max(len(self._ledges) / _USUAL_CELLS, 1), _MOST_LEEWAY)
        self._slots: dict[int, int] = {}
        self._kept = np.zeros((2, 0), np.int64)
        """For each bucket that has been met, the merit of its best body, and that body's node."""
        self._nodes: list[NDArray[Any]] = [np.zeros(0, _NODE_FIELDS)]
        self._count = 0
        self._edges: list[NDArray[np.int32]] = [np.zeros((2, 0), np.int32)]
        self._waiting: defaultdict[tuple[int, int], list[Numbers]] = defaultdict(list)
        self._stands: list[Numbers] = []
        """The whole bodies of the nodes that have a footing, and of the starts."""
        self._is_settled: Flags | None = None
        self.winner: int | None = None
        """The first node that has won."""

        bodies = np.zeros((_IS_BOUND + 1, len(starts)), np.int64)
        for column, (body, progress) in enumerate(starts):
            bodies[: STAGE + 1, column] = *body, self.stages.number(progress)
        bodies[_NODE] = -1
        self._keep(bodies)

    def refine(self, coarse: "Flood", is_settled: Flags) -> None:
        """Take over all that a finished flood has found, and go on from where it stood but is not settled."""
        self.stages, self.winner = coarse.stages, coarse.winner
        self._nodes, self._edges, self._count = [coarse.nodes], [coarse.edges], len(coarse.nodes)
        self._is_settled = np.vstack([is_settled, np.zeros_like(is_settled[0])])
        self._waiting.clear()
        self._stands = [np.hstack(coarse._stands)]
        self._queue(self._stands[0])

    def until_won(self) -> int | None:
        while self.winner is None and self._waiting:
            self._go_on()
        return self.winner

    def finish(self) -> "Flood":
        while self._waiting:
            self._go_on()
        return self

    @property
    def nodes(self) -> NDArray[Any]:
        self._nodes[:] = [np.concatenate(self._nodes)] if len(self._nodes) > 1 else self._nodes
        return self._nodes[0]

    @property
    def edges(self) -> NDArray[np.int32]:
        """The nodes that some keys lead from, and those that they lead to or are merged with."""
        self._edges[:] = [np.hstack(self._edges)] if len(self._edges) > 1 else self._edges
        return self._edges[0]

    def way_to(self, node: int) -> tuple[Moment, list[int]]:
        """Return the start that leads to a node, and the keys of each frame."""
        parents, keys, lengths = (self.nodes[field] for field in ("parent", "keys", "frames"))
        frames: list[int] = []
        while parents[node] >= 0:
            frames += [int(keys[node])] * int(lengths[node])
            node = parents[node]
        return self.starts[node], frames[::-1]

    def _go_on(self) -> None:
        """Play one beat from the nodes that have collected most. The limit leaves a flood able to go on."""
        group = max(self._waiting)
        motion = self.stages.motions[group[1]]
        bodies = self._with_keys(np.hstack(self._waiting[group]), motion)
        work = _STATES_A_BEAT + bodies.shape[1] / self._bodies_a_state
        self._budget.spend(work)
        ends = np.hstack(list(self._play(bodies, motion)))
        del self._waiting[group]
        if ends.shape[1]:
            self._merge(ends, motion)
        self._work_left -= work
        if self._work_left < 0:
            self._waiting.clear()

    def _swarm(self, bodies: Numbers, motion: Motion) -> Swarm:
        offsets = self.stages.facts[OFFSET].take(bodies[STAGE])
        return Swarm(bodies, bodies[_KEYS], offsets, motion, self.stages.terrains)

    # Trying keys

    def _with_keys(self, nodes: Numbers, motion: Motion) -> Numbers:
        """Return a copy of each node for each set of keys that is worth trying there."""
        is_free = nodes[_IS_BOUND] + nodes[DASHING] + nodes[RIDING] == 0
        bound = (~is_free).nonzero()[0]
        chosen, keys = [bound], [nodes[_KEYS, bound]]
        for choices, is_useful in self._choices(nodes, motion):
            which = (is_useful & is_free).nonzero()[0]
            chosen += [which] * len(choices)
            keys.append(np.repeat(choices, len(which)))
        bodies, held = nodes.take(np.concatenate(chosen), axis=1), np.concatenate(keys)
        bodies[_TURNS] += held != bodies[_KEYS]
        bodies[_KEYS], bodies[_OLD_Y], bodies[_OLD_VX], bodies[_FRAMES] = held, bodies[Y], bodies[VX], 0
        return bodies

    def _choices(self, nodes: Numbers, motion: Motion) -> Iterator[tuple[list[int], Flags | bool]]:
        kinds, footing, jump_key = self.stages.terrains.kinds, nodes[FOOTING], nodes[JUMP_KEY]

        def with_each_way(keys: int) -> list[int]:
            return [keys | key for _, key in _WAYS]

        yield with_each_way(0), True
        can_jump = nodes[AIR_JUMPS] < motion.air_jumps
        if self._grain is COARSE:
            can_jump &= nodes[VY] > -motion.jump // 4  # An earlier jump in the air is seldom of use.
        can_jump |= nodes[GRACE] > 0
        if motion.wall_up:
            can_jump |= self._swarm(nodes, motion).away_from_wall() != 0
        yield with_each_way(JUMP), can_jump & (jump_key == RELEASED) | (jump_key == LIFTING)
        if motion.dash_frames:
            slopes = _SLOPES if motion.dash_diagonal else _SLOPES[:1]
            yield [DASH | way | slope for _, way in _WAYS for _, slope in slopes][1:], nodes[HAS_DASHED] == 0
        if not kinds & HATCH or not footing.any():
            return
        swarm, is_climbing = self._swarm(nodes, motion), footing == ON_LADDER
        under = swarm.at(nodes[X] + motion.width // 2, nodes[Y] + motion.height)
        yield with_each_way(UP), is_climbing
        yield with_each_way(DOWN), is_climbing | (footing == ON_GROUND) & (under & HATCH != 0)
        if (under & TRACK).any():
            for side, way in _WAYS:
                for down, slope in _SLOPES[1:]:
                    yield [RIDE | way | slope], swarm.can_ride(side, down)

    def _play(self, bodies: Numbers, motion: Motion) -> Iterator[Numbers]:
        """Yield the bodies at the end of a beat, and at each frame in it that is a last or first chance."""
        swarm, own_motion = self._swarm(bodies, motion), self.stages.motions.index(motion)
        is_alive, footing = np.ones(bodies.shape[1], np.bool_), bodies[FOOTING]
        for frames in range(1, self._beat + 1):
            was_in_air = footing == 0
            standing = (is_alive & ~was_in_air).nonzero()[0]
            before = bodies.take(standing, axis=1)
            bodies[_HAS_FLOWN] |= was_in_air
            swarm.advance()
            bodies[_FRAMES] = frames
            is_alive &= ~swarm.are_hurt()
            changed = self.stages.meet(swarm, is_alive)
            has_landed = was_in_air & (footing != 0)
            is_chance = has_landed.copy()
            if frames > 1 and len(standing):
                has_slipped = (footing[standing] == 0) & (bodies[VY, standing] >= 0)
                yield before.compress(has_slipped, axis=1)
            if frames < self._beat:
                is_chance[standing] |= self._straddles(before) & ~self._straddles(bodies[:1, standing])
                if motion.coyote:
                    is_chance |= bodies[GRACE] == 1
            is_chance[changed] = True
            yield bodies.compress(is_alive & is_chance if frames < self._beat else is_alive, axis=1)
            if len(changed):
                facts = self.stages.facts[:, bodies[STAGE, changed]]
                is_alive[changed] = (facts[IS_WON] == 0) & (facts[MOTION] == own_motion)
            if self._is_one_flight:
                is_alive &= ~has_landed

    def _straddles(self, bodies: Numbers, axis: int = X) -> Flags:
        """Say which bodies overlap one more column, or row, than they need to."""
        straddles: Flags = (bodies[axis] & CELL - 1) + (self._size[axis] - 1 & CELL - 1) >= CELL
        return straddles

    # Merging

    def _merge(self, ends: Numbers, motion: Motion) -> None:
        """Keep the best of each bucket, if it beats the one kept before."""
        feet = ends[Y] + (motion.height - 1)
        standing = ends[FOOTING].nonzero()[0]
        x, row, stride = ends[X, standing], feet[standing] >> BITS, self.stages.terrains.stride
        under = [self._ledges[(x + part >> BITS) * stride + row] for part in (0, motion.width - 1)]
        ends[_TAKEOFF, standing] = np.maximum(*under)
        paces = self._paces(ends[VX], motion)
        buckets, merits = self._buckets(ends, feet, paces, motion), self._merits(ends)

        order = buckets.argsort()
        in_order = buckets[order]
        is_first = np.concatenate([[True], in_order[1:] != in_order[:-1]])
        firsts = is_first.nonzero()[0]
        # One number holds the merit, then the fewest turns, and then the body, so that its maximum names it.
        tidiness = 255 - np.minimum(ends[_TURNS] - ends[_TURNS].min(), 255)
        ranks = ((merits - merits.min() << 8) + tidiness << 24) + np.arange(len(order))
        best = np.maximum.reduceat(ranks[order], firsts) & (1 << 24) - 1
        slots = self._slots_of(in_order[firsts])
        is_better = merits[best] > self._kept[0, slots]
        best, improved = best[is_better], slots[is_better]
        self._kept[:, improved] = merits[best], self._count + np.arange(len(best))

        # A body that has not left its bucket, or is still slowing down, would else never get anywhere.
        vx, old_vx, keys = ends[VX], ends[_OLD_VX], ends[_KEYS]
        is_under_way = buckets == ends[_BUCKET]
        if motion.acceleration:
            is_braking = np.where(keys & (LEFT | RIGHT), (keys & LEFT != 0) == (vx > 0), ends[FOOTING] != 0)
            is_under_way |= (
                is_braking & (np.abs(vx) < np.abs(old_vx)) & (paces == self._paces(old_vx, motion))
            )
        is_under_way &= (ends[_FRAMES] == self._beat) & ((vx != 0) | (ends[Y] != ends[_OLD_Y]))
        is_under_way[best] = False

        if self._is_charted:
            merged = np.empty(len(order), np.int64)
            merged[order] = self._kept[1, slots][is_first.cumsum() - 1]
            self._edges.append(np.array([ends[_NODE], merged], np.int32))
        ends[_BUCKET], ends[_IS_BOUND] = buckets, is_under_way
        kept = np.concatenate([best, is_under_way.nonzero()[0]])
        if self._is_charted:
            onward = np.arange(len(best), len(kept))
            self._edges.append(np.array([ends[_NODE, kept[onward]], self._count + onward], np.int32))
        self._keep(ends.take(kept, axis=1))

    def _paces(self, vx: Numbers, motion: Motion) -> Numbers:
        paces: Numbers = np.sign(vx)
        if motion.acceleration:
            paces *= -(np.abs(vx) // -(motion.speed // self._grain.paces + 1))
        return paces

    def _buckets(self, ends: Numbers, feet: Numbers, paces: Numbers, motion: Motion) -> Numbers:
        """Bodies in one bucket overlap the same cells, and have come from the same ledge."""
        grain, x = self._grain, ends[X]
        parts = [
            np.where(ends[FOOTING], x // grain.on_ground, x // grain.across),
            feet // grain.up,
            paces,
            ends[VY] // round(grain.fall * CELL / self.rules.physics.fps),
            self._straddles(ends) + 2 * self._straddles(ends, Y) + 4 * (ends[GRACE] > 0),
            self.stages.facts[LAYER].take(ends[STAGE]),
            ends[_TAKEOFF] * 2 + ends[_HAS_FLOWN] * self._is_one_flight,
        ]
        if motion.wall_up:
            parts.append(self._swarm(ends, motion).away_from_wall())
        buckets: Numbers = _WEIGHTS[: len(parts)] @ np.array(parts)
        buckets += _WEIGHTS[AIR_JUMPS - FIELDS :] @ ends[AIR_JUMPS:FIELDS] + _WEIGHTS[8] * ends[FOOTING]
        return buckets

    def _merits(self, ends: Numbers) -> Numbers:
        foresight = round(_FORESIGHT * self.rules.physics.fps)
        vx = ends[VX]
        lead = np.sign(vx) * (ends[X] & CELL - 1) - (ends[Y] + (self._size[Y] - 1) & CELL - 1)
        merits: Numbers = (lead + (np.abs(vx) - ends[VY]) * foresight) // self._grain.margin
        if self._is_greedy:
            merits += self.stages.facts[RANK].take(ends[STAGE]) << 14
        return merits

    def _slots_of(self, buckets: Numbers) -> Numbers:
        known = self._slots
        slots = np.array([known.setdefault(bucket, len(known)) for bucket in buckets.tolist()])
        if len(known) > self._kept.shape[1]:
            self._kept = np.hstack([self._kept, np.full((2, len(known)), np.iinfo(np.int64).min)])
        return slots

    def _keep(self, bodies: Numbers) -> None:
        """Make nodes of some bodies."""
        nodes = np.empty(bodies.shape[1], _NODE_FIELDS)
        rows = (X, Y, _NODE, STAGE, _TURNS, _KEYS, _FRAMES, FOOTING)
        for field, row in zip(_NODE_FIELDS.names or (), rows, strict=False):
            nodes[field] = bodies[row]
        nodes["is_still"] = (bodies[VX] == 0) & (bodies[FOOTING] != 0)
        self._nodes.append(nodes)
        bodies[_NODE] = np.arange(self._count, self._count + len(nodes))
        self._count += len(nodes)

        if self._grain is not FINEST:
            self._stands.append(bodies.compress((nodes["footing"] != 0) | (nodes["parent"] < 0), axis=1))
        self._queue(bodies)

    def _queue(self, bodies: Numbers) -> None:
        """Let those of some nodes wait their turn that can go on."""
        facts = self.stages.facts.take(bodies[STAGE], axis=1)
        is_over = facts[IS_WON] != 0
        if self.winner is None and is_over.any():
            self.winner = int(bodies[_NODE, is_over][bodies[_TURNS, is_over].argmin()])
        if self._is_one_flight:
            start = self.starts[0].body
            distance = np.abs(bodies[X] - start.x) + np.abs(bodies[Y] - start.y)
            is_over |= (bodies[FOOTING] != 0) & ((bodies[_HAS_FLOWN] != 0) | (distance > _RUN_UP))
        if self._is_settled is not None:
            feet = (bodies[X] >> BITS) * self.stages.terrains.stride + (bodies[Y] + self._size[Y] - 1 >> BITS)
            layers = np.minimum(facts[LAYER], len(self._is_settled) - 1)
            is_over |= self._is_settled[layers, feet] & (bodies[FOOTING] != 0)
        groups = np.where(is_over, -1, facts[RANK] * len(self.stages.motions) + facts[MOTION])
        for group in np.bincount(groups + 1)[1:].nonzero()[0].tolist():
            waiting = bodies.compress(groups == group, axis=1)
            self._waiting[divmod(group, len(self.stages.motions))].append(waiting)


def ledges_of(rules: PhysicsRules, *, are_apart: bool) -> Numbers:
    """Number the places in which a player can stand, so that those of one ledge, or one row, share a number.

    An edge to a body from another ledge would promise what only that ledge's flights can do.
    """
    terrain, mechanics = rules.terrain(Progress()), rules.map.mechanics
    cells, places = np.frombuffer(terrain.cells, np.uint8), np.arange(len(terrain.cells))
    if not are_apart:
        return places % terrain.stride
    is_stood = (cells & WALL == 0) & ((np.roll(cells, -1) & FLOOR != 0) | (cells & LADDER != 0))
    is_lasting = is_stood.copy()
    is_lasting[[place - 1 for place in (*mechanics.crumbling, *mechanics.barriers)]] = False
    is_first = ~(is_lasting & np.roll(is_lasting, terrain.stride))
    firsts = np.maximum.accumulate((places * is_first).reshape(-1, terrain.stride))
    ledges: Numbers = firsts.ravel() * is_stood
    return ledges
