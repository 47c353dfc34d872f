"""The rules of a platformer in real time. A move is the keys of a flight, from landing to landing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, islice, pairwise, repeat
from typing import ClassVar, NamedTuple, Self

from levelsmith.caching import cached_property
from levelsmith.play.inventory import Inventory
from levelsmith.play.movement import Movement
from levelsmith.play.physics import frame
from levelsmith.play.physics.frame import Body, Terrain, advance, is_hurt
from levelsmith.play.physics.keys import DOWN, JUMP, LETTERS, UP, frames_of, spell
from levelsmith.play.physics.motion import BITS, CELL, Motion, motion_of, per_frame
from levelsmith.play.physics.table import Physics
from levelsmith.play.route import Point
from levelsmith.play.rules import Move, Rules, Step, View
from levelsmith.play.tile_rules import TileRules
from levelsmith.tilemap.tile import Trait

_LONGEST_WAIT = 30
"""The seconds for which a move goes on after its last key."""
_TERRAINS_KEPT = 64
_KINDS = {
    Trait.SOLID: frame.WALL | frame.GRIP,
    Trait.PLATFORM: frame.PLATFORM,
    Trait.LADDER: frame.LADDER,
    Trait.HAZARD: frame.HAZARD,
}
_KIND_OF_TRAITS = bytes(
    sum(kind for trait, kind in _KINDS.items() if traits & trait.value) for traits in range(256)
)


class Progress(NamedTuple):
    """What a play has done to the level."""

    collected: int = 0
    """The `Inventory` bits of what was picked up, opened and switched."""
    crumbled: frozenset[int] = frozenset()
    trodden: frozenset[int] = frozenset()
    """The crumbling tiles under the player's feet."""
    touched: frozenset[int] = frozenset()
    """The switches and plates that the body overlaps."""
    has_teleported: bool = False
    """Whether the player has yet to step out of the teleport that they came by."""
    won: bool = False


class Moment(NamedTuple):
    body: Body
    progress: Progress


class Box(NamedTuple):
    """The cells that a body overlaps: the upper left place, and how many lie beside and below it."""

    corner: int
    across: int
    down: int


class Meeting(NamedTuple):
    """What the cells that a body overlaps do to it."""

    progress: Progress
    throw: int = 0
    """The speed upwards that a spring gives."""
    arrival: Body | None = None
    """The body at the other end of a teleport."""


@dataclass(frozen=True, eq=False)
class PhysicsRules(Rules[Moment]):
    physics: Physics
    strength: float = 1
    """The share of the table's speed and jump height that the player has."""

    letters: ClassVar[str] = "lrudjxt.0123456789"
    notation: ClassVar[str] = (
        "write frames and the keys held in them, as in (12r8rj3.): "
        "l, r, u, d, j to jump, x to dash, t to ride a track, and . for none"
    )
    is_real_time: ClassVar[bool] = True

    def arrivals(self, start: int) -> Sequence[Step[Moment]]:
        """To start sets off no switch and no teleport. A player who starts in the air steers their fall."""
        body = self.standing_at(start, Progress())
        touched = self._touched(self.box(body)) if body else frozenset()
        state = self._after(body, Progress(touched=touched, has_teleported=True)) if body else None
        if state is None:
            return [Step("", Moment(self._centred(start), Progress()), [start])]
        settled = None if state.progress.won else self.tick(state, 0)
        if settled and settled.body.footing:
            state = settled
        return [Step("", state, [start], [self.centre(state.body)])]

    def moves(self, state: Moment) -> Iterable[Step[Moment]]:
        """Return a flight to each cell that one can end in, and not every way to fly there."""
        from levelsmith.play.physics.flights import flights

        return flights(self, state)

    def step(self, state: Moment, move: Move) -> Step[Moment] | None:
        """Keys that end in the air are let go until the player lands. A lone l, r, u or d goes one cell."""
        move = move.lower()
        frames = self._stroll(state, LETTERS[move]) if move in ("l", "r", "u", "d") else frames_of(move)
        if not frames or state.progress.won or self.is_stuck(state):
            return None
        moments = [state]
        for keys in chain(frames, repeat(0, _LONGEST_WAIT * self.physics.fps)):
            if (after := self.tick(moments[-1], keys)) is None:
                return None
            moments.append(after)
            if after.progress.won or (after.body.footing and len(moments) > len(frames)):
                arc = [self.centre(moment.body) for moment in moments]
                return Step(move, after, self._path(moments), arc, (len(moments) - 1) / self.physics.fps)
        return None

    def tick(self, state: Moment, keys: int) -> Moment | None:
        """Return the next frame, or None if the player does not survive it."""
        motion, terrain = self.motion(state.progress), self.terrain(state.progress)
        body = advance(state.body, keys, motion, terrain)
        return None if is_hurt(body, motion, terrain) else self._after(body, state.progress)

    def is_won(self, state: Moment) -> bool:
        return state.progress.won

    def view(self, state: Moment) -> View:
        collected = state.progress.collected
        cleared = [*self.inventory.cleared(collected), *sorted(state.progress.crumbled)]
        holding, signals = self.inventory.holding(collected), self.inventory.signals
        gates = [place for place in signals.shutters if signals.is_open(place, collected)]
        return View(self.place(state.body), holding, cleared, (), signals.lit(collected), gates)

    @property
    def has_gravity(self) -> bool:
        return True

    @property
    def advice(self) -> str:
        return self.physics.advice

    def for_travel(self) -> Self:
        """The pickups stay, so that the search knows where to look closely."""
        return self.on(replace(self.map, goals=(), needs_items=False))

    def roughly(self) -> TileRules:
        return TileRules(self.map, Movement(rise=self.physics.headroom, run=self.physics.span))

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.map)

    # Keys and moves

    def played(self, state: Moment, frames: Iterable[int]) -> Iterator[Moment]:
        """Yield a state, and each that follows it under some keys that a search has found."""
        yield state
        for keys in frames:
            if (after := self.tick(state, keys)) is None:
                raise AssertionError("the keys that were found lead into a hazard")
            state = after
            yield state

    def spelt(self, state: Moment, frames: Sequence[int]) -> list[Move]:
        """Return some frames as moves, each of which ends at a landing."""
        footings = pairwise(each.body.footing for each in self.played(state, frames))
        landings = [number for number, (before, after) in enumerate(footings, 1) if after and not before]
        return [spell(frames[first:end]) for first, end in pairwise(sorted({0, *landings, len(frames)}))]

    def braking(self, state: Moment) -> list[int] | None:
        """Return the keys that bring a player who has landed to a stand, if any do."""
        frames: list[int] = []
        while state.body.vx and not state.progress.won:
            gain, pace = self.motion(state.progress).acceleration, state.body.vx
            frames.append(LETTERS["l" if pace > 0 else "r"] if gain and abs(pace) > gain else 0)
            after = self.tick(state, frames[-1])
            if after is None or not after.body.footing or len(frames) > _LONGEST_WAIT * self.physics.fps:
                return None
            state = after
        return frames

    def _stroll(self, state: Moment, key: int) -> list[int] | None:
        """Return the keys that take the player to the middle of the next cell, where Up may be a jump."""
        if key == UP and state.body.footing != frame.ON_LADDER:
            motion = self.motion(state.progress)
            return [0] * bool(state.body.jump_key) + [JUMP] * (motion.jump // motion.gravity + 1)
        axis, sign = int(key in (UP, DOWN)), 1 if key in (LETTERS["r"], DOWN) else -1
        first = self.centre(state.body)[axis]
        target, frames = first // 1 + 0.5 + sign, list[int]()
        for after in islice(self._holding(state, key), 2 * self.physics.fps):
            frames.append(key)
            state, gain = after, self.motion(after.progress).acceleration
            skid = after.body.vx**2 / (2 * gain * CELL) if gain else 0
            if (target - self.centre(after.body)[axis]) * sign <= skid or after.progress.won:
                break
        if self.centre(state.body)[axis] == first:
            return None
        return frames + (self.braking(state) or [])

    def _holding(self, state: Moment, keys: int) -> Iterator[Moment]:
        while (after := self.tick(state, keys)) and after != state:
            state = after
            yield state

    # Where a body is

    def centre(self, body: Body) -> Point:
        width, height = self._size
        return (body.x + width / 2) / CELL - 1, (body.y + height / 2) / CELL - self.map.board.sky

    def place(self, body: Body) -> int:
        """Return the place of the feet. On the brink of a ledge, that is the one above the ledge."""
        width, height = self._size
        board, row = self.map.board, body.y + height - 1 >> BITS
        places = [(body.x + part >> BITS) * board.stride + row for part in (width // 2, 0, width - 1)]
        held = (place for place in places if self._bare[place + 1] & ~frame.HAZARD)
        return next(held, places[0]) if body.footing == frame.ON_GROUND else places[0]

    def box(self, body: Body) -> Box:
        width, height = self._size
        left, top = body.x >> BITS, body.y >> BITS
        right, bottom = body.x + width - 1 >> BITS, body.y + height - 1 >> BITS
        return Box(left * self.map.board.stride + top, right - left + 1, bottom - top + 1)

    def places_in(self, box: Box) -> list[int]:
        stride = self.map.board.stride
        return [box.corner + x * stride + y for x in range(box.across) for y in range(box.down)]

    def standing_at(self, place: int, progress: Progress) -> Body | None:
        """Return a body with its feet in a cell, moved as little as makes it fit. It may fit nowhere."""
        (width, height), middle = self._size, self._centred(place)
        spare_x, spare_y = max(width - CELL + 1, 0) // 2, max(height - CELL, 0)
        nudged = (
            Body(middle.x + across, middle.y + down)
            for down in (0, spare_y)
            for across in (0, spare_x, -spare_x)
        )
        return next((body for body in nudged if not self.is_stuck(Moment(body, progress))), None)

    def is_stuck(self, state: Moment) -> bool:
        """Say whether a body overlaps a wall, as at a start that is too small for it."""
        (width, height), (x, y) = self._size, state.body[:2]
        terrain = self.terrain(state.progress)
        if x < CELL or y < 0 or x + width > (self.map.board.width + 1) * CELL or y + height > terrain.depth:
            return True
        return bool(terrain.within(x, y, x + width - 1, y + height - 1) & frame.WALL)

    def _centred(self, place: int) -> Body:
        (width, height), (column, row) = self._size, divmod(place, self.map.board.stride)
        return Body(column * CELL + (CELL - width) // 2, (row + 1) * CELL - height)

    def _path(self, moments: Sequence[Moment]) -> list[int]:
        """Return the places that the feet pass through, with whatever else the body sets off on its way."""
        path, touched = [self.place(moments[0].body)], set(self.places_in(self.box(moments[0].body)))
        for body, _ in moments[1:]:
            met = [at for at in self.places_in(self.box(body)) if at in self.marks and at not in touched]
            touched.update(met)
            for place in (*met, self.place(body)):
                if place != path[-1]:
                    path.append(place)
        return path[1:] or path

    @cached_property
    def _size(self) -> tuple[int, int]:
        return self.motion(Progress())[:2]

    # What a body meets

    @cached_property
    def marks(self) -> frozenset[int]:
        """The places that do something to a body which overlaps them, or stands on them."""
        mechanics, inventory = self.map.mechanics, self.inventory
        pieces = (inventory.pickups, inventory.doors, mechanics.teleports, mechanics.springs)
        return mechanics.crumbling.union(self._goals, mechanics.switches, mechanics.plates, *pieces)

    def meet(self, progress: Progress, box: Box, is_on_ground: bool) -> Meeting | None:
        """Return None where a lock shuts on the body, or a teleport's other end has no room for it."""
        mechanics, inventory, places = self.map.mechanics, self.inventory, self.places_in(box)
        collected = progress.collected
        for place in places:
            if inventory.unlocks(place, collected):
                collected |= inventory.bits_of([place])
        touched = self._touched(box)
        if touched or progress.touched:
            collected = self._switched(collected, touched, progress.touched)
        needed = inventory.item_bits if self.map.collects else 0
        is_at_goal = bool(needed) if self.map.goals is None else not self._goals.isdisjoint(places)
        under = [place + 1 for place in places[box.down - 1 :: box.down]] if is_on_ground else []
        trodden = mechanics.crumbling.intersection(under) - progress.crumbled
        entered = [place for place in places if place in mechanics.teleports]
        after = Progress(
            collected,
            progress.crumbled | progress.trodden - trodden,
            trodden,
            touched,
            bool(entered),
            is_at_goal and collected & needed == needed,
        )
        if after.won:
            return Meeting(after)
        if not all(inventory.unlocks(place, collected) for place in places):
            return None
        if entered and not progress.has_teleported:
            arrival = self.standing_at(mechanics.teleports[entered[0]], after)
            if arrival is None:
                return None
            return Meeting(
                after._replace(touched=touched | self._touched(self.box(arrival))), arrival=arrival
            )
        return Meeting(after, per_frame(max(mechanics.springs.get(at, 0) for at in places), self.physics))

    def _touched(self, box: Box) -> frozenset[int]:
        switches, plates = self.map.mechanics.switches, self.map.mechanics.plates
        return frozenset(place for place in self.places_in(box) if place in switches or place in plates)

    def _switched(self, collected: int, touched: frozenset[int], before: frozenset[int]) -> int:
        signals = self.inventory.signals
        collected = signals.pressed(collected, player=0, boxes=0)
        for place in sorted(touched):
            collected |= signals.plates.get(place, 0)
            if place in signals.switches and place not in before:
                collected = signals.entered(place, collected)
        return collected

    def _after(self, body: Body, progress: Progress) -> Moment | None:
        meeting = self._meetings(progress, self.box(body), body.footing == frame.ON_GROUND)
        if meeting is None:
            return None
        if meeting.throw:
            body = Body(body.x, body.y, body.vx, -meeting.throw, jump_key=min(body.jump_key, frame.HELD))
        return Moment(meeting.arrival or body, meeting.progress)

    @cached_property
    def _meetings(self) -> Callable[[Progress, Box, bool], Meeting | None]:
        return lru_cache(4096)(self.meet)

    @cached_property
    def _goals(self) -> frozenset[int]:
        return frozenset(self.map.goals or ())

    # The level as a play has left it

    def motion(self, progress: Progress) -> Motion:
        return self._motions(progress.collected)

    def terrain(self, progress: Progress) -> Terrain:
        return self._terrains(progress.collected if self.map.mechanics.barriers else 0, progress.crumbled)

    @cached_property
    def _motions(self) -> Callable[[int], Motion]:
        @cache
        def with_things(things: tuple[str, ...]) -> Motion:
            return motion_of(self.physics.holding(things), self.strength)

        @lru_cache(_TERRAINS_KEPT)
        def motion(collected: int) -> Motion:
            return with_things(
                tuple(each for each in self.physics.with_ if self.inventory.held(each, collected))
            )

        return motion

    @cached_property
    def _terrains(self) -> Callable[[int, frozenset[int]], Terrain]:
        board = self.map.board

        @lru_cache(_TERRAINS_KEPT)
        def terrain(collected: int, crumbled: frozenset[int]) -> Terrain:
            cells = bytearray(self._bare)
            for place in self.map.mechanics.barriers:
                if not self.inventory.unlocks(place, collected):
                    cells[place] = _KINDS[Trait.SOLID]
            for place in crumbled:
                cells[place] = 0
            return Terrain(bytes(cells), board.stride, (board.height - board.pit) * CELL)

        return terrain

    @cached_property
    def _bare(self) -> bytes:
        """The cells with every lock open, and nothing crumbled."""
        board = self.map.board
        cells, stride = bytearray(board.cells.translate(_KIND_OF_TRAITS)), board.stride
        cells[:stride] = cells[-stride:] = [frame.WALL] * stride
        if board.pit:
            cells[board.height - 1 + stride : -stride : stride] = bytes(board.width)
        for place in board.having(Trait.LADDER):
            if not cells[place - 1] & frame.LADDER:
                cells[place] |= frame.HATCH
        for place in self.map.mechanics.tracks:
            cells[place] = cells[place] & ~frame.PLATFORM | frame.TRACK | frame.HATCH
        return bytes(cells)
