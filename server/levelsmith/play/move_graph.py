"""The move graph is a quick form of `Game.moves`, for a game without boxes.

Most moves come nowhere near a lock, so they are the same in every state and are worked out once.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.play.effort import Budget
from levelsmith.play.game import Game, State
from levelsmith.play.movement import DOWN, STEPS, UP, Move
from levelsmith.play.walk_search import areas
from levelsmith.tilemap.board import BLOCKED, FLOOR, LADDER, SOLID
from levelsmith.tilemap.tile import Trait

Link = tuple[int, int]
"""A link is the place where a move ends, and the bits of all that it passes through."""

_MOVES_A_STATE = 500
"""To try this many jumps from one place costs as much as a state does."""


class Zone(NamedTuple):
    """A zone is plain ground on which a walker goes anywhere and back. Any other place is its own zone."""

    places: Sequence[int]
    bits: int
    rim: Sequence[int]
    """Only from these places can a move leave the zone."""


class MoveGraph:
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.finish = 1 << game.bit_count
        """A link has this bit if it passes through a goal."""
        self._goals = frozenset(game.goals or ())
        self._marked = self._goals.union(game.items, game.mechanics.gifts)
        self._offsets = [(move, move.dx * game.board.stride + move.dy) for move in STEPS]
        self._known: dict[int, Mapping[Link, Move]] = {}
        self._falls: dict[int, Link | None] = {}

    def links(self, place: int, collected: int) -> Mapping[Link, Move]:
        """Returns where the moves from a place lead, each with the shortest move that does it."""
        if place in self._known:
            return self._known[place]
        if place in self._near_obstacles:
            links: dict[Link, Move] = {}
            for move, step in self.game.endless.moves(State(place, collected)):
                links.setdefault((step.state.place, self._bits(step.path)), move)
        elif self.game.movement.has_gravity:
            links = self._jumps(place)
        else:
            cells, marked = self.game.board.cells, self._marked
            return {
                (there, self._bits([there]) if there in marked else 0): move
                for move, offset in self._offsets
                if not cells[there := place + offset] & BLOCKED
            }
        if place not in self.near_locks:
            self._known[place] = links
        return links

    def successors(self, state: State) -> Iterable[tuple[Move, State]]:
        """Returns each state that a move leads to, with the shortest such move. It is quick for a jump."""
        links = self.links(state.place, state.collected)
        if any(bits & (self.finish | self.game.item_bits) for _, bits in links):  # Such a move may win.
            return ((move, step.state) for move, step in self.game.moves(state))
        by_length = sorted(links.items(), key=lambda each: abs(each[1].dx) + abs(each[1].dy))
        return ((move, State(end, state.collected | bits)) for (end, bits), move in by_length)

    def wins(self, place: int, collected: int, move: Move) -> bool:
        step = self.game.step(State(place, collected), move)
        return step is not None and step.state.won

    def zone_of(self, place: int) -> int:
        """Returns the first place of a place's zone, which stands for it."""
        return self._zones[0].get(place, place)

    def zone(self, first: int) -> Zone:
        return self._zones[1].get(first) or Zone([first], 0, [first])

    @cached_property
    def near_locks(self) -> frozenset[int]:
        """The moves from these places depend on what the player holds."""
        mechanics = self.game.mechanics
        if not mechanics.locks:
            return frozenset()
        locks = [*mechanics.locks, *mechanics.teleports]
        return frozenset(self._in_range(locks) if self.game.movement.has_gravity else self._in_line(locks))

    @cached_property
    def choices(self) -> int:
        """These bits may be better left unset: the doors, and the keys to locks that are of use when shut."""
        game, locks = self.game, self.game.mechanics.locks
        things = {thing for place in useful_locks(game) for thing, _ in locks[place]}
        return game.door_bits | game.bits_of(
            at for at, gift in game.mechanics.gifts.items() if gift in things
        )

    def _bits(self, path: Sequence[int]) -> int:
        return self.game.bits_of(path) | (0 if self._goals.isdisjoint(path) else self.finish)

    @cached_property
    def _obstacles(self) -> frozenset[int]:
        return self.game.mechanics.obstacles.union(self.game.board.having(Trait.PORTAL))

    @cached_property
    def _near_obstacles(self) -> frozenset[int]:
        near = self._in_range if self.game.movement.has_gravity else self._beside
        return frozenset(near(self._obstacles))

    def _beside(self, places: Iterable[int]) -> set[int]:
        return {place + offset for place in places for offset in (0, *(step for _, step in self._offsets))}

    def _in_line(self, places: Iterable[int]) -> set[int]:
        """Returns the places from which a walker steps or slides to any of some places."""
        found = set()
        for _, offset in self._offsets:
            swept: set[int] = set()
            for place in places:
                while place not in swept:
                    swept.add(place)
                    found.add(place := place + offset)
                    if place not in self.game.mechanics.ice:
                        break
        return found

    def _in_range(self, places: Collection[int]) -> Iterator[int]:
        """Yields every place from which a jump, or the fall after it, may meet any of some places."""
        board, movement, done = self.game.board, self.game.movement, 0
        stride, run, rise = board.stride, max(movement.run, 1), max(movement.rise, 1)
        is_few = len(places) * run <= board.width
        for place in sorted(places):
            column, y = divmod(place, stride)
            first, last = max(column - run, 0), min(column + run, board.width)
            if is_few:
                shaft = place - 1
                while not board.cells[shaft] & BLOCKED:
                    shaft -= 1
                top, bottom = max(shaft - column * stride, 0), min(y + rise, board.height)
                for start in range(first * stride, (last + 1) * stride, stride):
                    yield from range(start + top, start + bottom + 1)
            else:  # Whole columns are yielded only once, however many of the places lie near them.
                yield from range(max(first, done) * stride, (done := last + 1) * stride)

    @cached_property
    def _zones(self) -> tuple[Mapping[int, int], Mapping[int, Zone]]:
        game = self.game
        firsts: dict[int, int] = {}
        zones: dict[int, Zone] = {}
        if game.movement.has_gravity:
            return firsts, zones
        chosen = (place for place in game.mechanics.gifts if game.bits_of([place]) & self.choices)
        apart = self._obstacles.union(self._goals, chosen)
        cells, rims = bytearray(game.board.cells), self._beside(apart)
        for place in apart:
            cells[place] = SOLID
        for places in areas(game.board._replace(cells=cells), range(len(cells))):
            self.budget.spend(0)
            firsts |= dict.fromkeys(places, places[0])
            bits = game.bits_of(self._marked.intersection(places))
            zones[places[0]] = Zone(places, bits, sorted(rims.intersection(places)))
        return firsts, zones

    def _jumps(self, place: int) -> dict[Link, Move]:
        """Returns the links of a platformer. Its moves share their rises and their falls."""
        board, movement, marked, falls = self.game.board, self.game.movement, self._marked, self._falls
        cells, tried = board.cells, 0
        links: dict[Link, Move] = {}
        if board.landing(place) is None:
            return links
        steps = [(DOWN, place + 1), (UP, place - 1)] if cells[place] & LADDER else [(DOWN, place + 1)]
        for move, end in steps:
            if not cells[end] & BLOCKED and (fall := self._fall(end)):
                links.setdefault(fall, move)
        risen = 0
        for top in range(place, place - movement.rise - 1, -1):
            if cells[top] & BLOCKED:
                break
            if top != place:
                risen |= self._bits([top]) if top in marked else 0
                if fall := self._fall(top):
                    links.setdefault((fall[0], fall[1] | risen), Move(0, top - place))
            needs_support = movement.headroom and top == place
            for stride in (-board.stride, board.stride):
                passed = risen
                for end in range(top + stride, top + stride * (movement.run + 1), stride):
                    if cells[end] & BLOCKED:
                        break
                    tried += 1
                    if end in marked:
                        passed |= self._bits([end])
                    fall = falls[end] if end in falls else self._fall(end)
                    if fall and (link := (fall[0], fall[1] | passed)) not in links:
                        links[link] = Move((end - top) // board.stride, top - place)
                    if needs_support and not (fall and fall[0] == end):
                        break
        self.budget.spend(tried // _MOVES_A_STATE)
        return links

    def _fall(self, top: int) -> Link | None:
        """Returns where a fall from a free place ends, and all its bits. A hazard gives None."""
        cells, falls, place = self.game.board.cells, self._falls, top
        while place not in falls:
            if cells[place] & BLOCKED:
                falls[place] = None
            elif cells[place + 1] & FLOOR or cells[place] & LADDER:
                falls[place] = place, self._bits([place]) if place in self._marked else 0
            else:
                place += 1
        fall = falls[place]
        for above in range(place - 1, top - 1, -1):
            if fall and above in self._marked:
                fall = fall[0], fall[1] | self._bits([above])
            falls[above] = fall
        return fall


def useful_locks(game: Game) -> list[int]:
    """Returns the locks that a player may want shut: a floor to stand on, or the wall that ends a slide.

    To open any other lock only adds moves, so its key can be picked up without a thought.
    """
    board, mechanics = game.board, game.mechanics
    gates, arrivals = mechanics.gates, set(mechanics.teleports.values())
    doors = {place: door.places[0] for door in mechanics.doors for place in door.places}

    def is_floor(place: int) -> bool:
        above = place - 1
        opens_with_it = (doors.get(above), gates.get(above)) == (doors.get(place), gates.get(place))
        return board.is_free(above) and not opens_with_it

    def ends_a_slide(place: int) -> bool:
        return not mechanics.ice.isdisjoint(
            (place - 1, place + 1, place - board.stride, place + board.stride)
        )

    is_useful = is_floor if game.movement.has_gravity else ends_a_slide
    return [place for place in mechanics.locks if place in arrivals or is_useful(place)]
