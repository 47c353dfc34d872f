"""The moves of a game without boxes, as a graph of places.

Most moves come nowhere near a lock, so they are the same in every state and are worked out once.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.quick.jumps import BoardJumps
from levelsmith.play.rules import Move
from levelsmith.play.tile_rules import TileRules, TileState, TileStep
from levelsmith.play.walk_search import areas
from levelsmith.tilemap.board import BLOCKED, SOLID
from levelsmith.tilemap.tile import Trait

Link = tuple[int, int]
"""The place where a move ends, and the bits of all that it passes through."""

_STEPS_A_MOVE = 6


class Zone(NamedTuple):
    """Plain ground on which a walker goes anywhere and back. Any other place is a zone of its own."""

    places: Sequence[int]
    bits: int
    rim: Sequence[int]
    """The places from which a move can leave the zone."""


class MoveGraph:
    def __init__(self, rules: TileRules, budget: Budget) -> None:
        self.rules = rules
        self.budget = budget
        self.finish = 1 << rules.inventory.size
        """The bit of a link that passes through a goal."""
        self._map, self._has_gravity = rules.map, rules.has_gravity
        self._endless = replace(rules, is_endless=True)
        self._goals = frozenset(rules.map.goals or ())
        self._marked = self._goals.union(rules.inventory.pickups, rules.inventory.doors)
        self._known: dict[int | tuple[int, int], Collection[Link]] = {}

    def links(self, place: int, collected: int) -> Collection[Link]:
        """Return where the moves from a place lead."""
        if place not in self._near_obstacles and not self._has_gravity:
            cells, locks, inventory = self._map.board.cells, self._map.mechanics.locks, self.rules.inventory
            return [
                (there, self._bits([there]) if there in self._marked else 0)
                for offset in self.rules.offsets.values()
                if not cells[there := place + offset] & BLOCKED
                and (there not in locks or inventory.unlocks(there, collected))
            ]
        key = (place, collected & self._lock_bits) if place in self.near_locks else place
        if key not in self._known:
            if place in self._near_obstacles:
                self._known[key] = dict.fromkeys(link for link, _ in self._moves(place, collected))
            else:
                self._known[key] = [(end, 0) for end in sorted(self._jumps.after([place])) if end != place]
        return self._known[key]

    def successors(self, state: TileState) -> list[TileState]:
        links = self.links(state.place, state.collected)
        if any(self._may_win(state.collected, bits) for _, bits in links):
            return [step.state for step in charged_moves(self.rules, state, self.budget)]
        return [TileState(end, state.collected | bits & ~self.finish) for end, bits in links]

    def wins(self, place: int, collected: int, link: Link) -> bool:
        if not self._may_win(collected, link[1]):
            return False
        return self.follow(TileState(place, collected), [link])[0].state.won

    def follow(self, state: TileState, links: Iterable[Link]) -> list[TileStep]:
        """Return the steps along some links, up to a win. Of a link's moves it takes one that wins."""
        steps = []
        for link in links:
            moves = [move for each, move in self._moves(state.place, state.collected) if each == link]
            made = filter(None, [self.rules.step(state, move) for move in moves])
            steps.append(max(made, key=lambda step: step.state.won))
            state = steps[-1].state
            if state.won:
                break
        return steps

    def passed(self, sources: Sequence[int], collected: int) -> set[int]:
        """Return the places that the moves from some others pass through."""
        near = (place for place in sources if not self._has_gravity or place in self._near_obstacles)
        passed = {each for place in near for step in self._steps(place, collected) for each in step.path}
        if not self._has_gravity:
            return passed
        # The rules list one path to each landing, and the others pass through more of the air.
        board, teleports = self.rules.board_with(collected), self._map.mechanics.teleports
        safe = {place for place in teleports if any(self.rules.falls(board, [(place,)]))}
        groups = [[place for place in sources if place not in teleports]]
        groups += ([place] for place in sources if place in teleports)
        entered: set[int] = set()
        for group in groups:
            jumps = BoardJumps(board, self.rules.movement, self.budget, teleports.keys() - group)
            flown = jumps.passed(group, safe)
            passed |= flown
            for place in flown.intersection(safe).difference(group, entered):
                entered.add(place)
                if not board.is_supported(teleports[place]):
                    groups.append([teleports[place]])
        return passed

    def zone_of(self, place: int) -> int:
        """Return the first place of a place's zone, which stands for it."""
        return self._zones[0].get(place, place)

    def zone(self, first: int) -> Zone:
        return self._zones[1].get(first) or Zone([first], 0, [first])

    @cached_property
    def near_locks(self) -> frozenset[int]:
        """The places whose moves depend on what the player holds."""
        mechanics = self._map.mechanics
        if not mechanics.locks:
            return frozenset()
        locks = [*mechanics.locks, *mechanics.teleports]
        if not self._has_gravity:
            return frozenset(self._in_line(locks))
        return frozenset(self._jumps.before_entering([*locks, *(place - 1 for place in mechanics.locks)]))

    @cached_property
    def choices(self) -> int:
        """The bits that may be better left unset: the doors, and the keys to locks that are of use shut."""
        mechanics, inventory = self._map.mechanics, self.rules.inventory
        things = {thing for place in useful_locks(self.rules) for thing, _ in mechanics.locks[place]}
        keys = (place for place, gift in mechanics.gifts.items() if not things.isdisjoint(dict(gift)))
        return inventory.door_bits | inventory.bits_of(keys)

    def _moves(self, place: int, collected: int) -> Iterator[tuple[Link, Move]]:
        for step in self._steps(place, collected):
            yield (step.state.place, self._bits(step.path)), step.move

    def _steps(self, place: int, collected: int) -> Iterator[TileStep]:
        return charged_moves(self._endless, TileState(place, collected), self.budget)

    @cached_property
    def _lock_bits(self) -> int:
        return self.rules.inventory.door_bits | self.rules.inventory.bits_of(self._map.mechanics.keys)

    def _may_win(self, collected: int, bits: int) -> bool:
        is_at_goal = self._map.goals is None or bits & self.finish
        return bool(is_at_goal) and not self.rules.inventory.item_bits & ~(collected | bits)

    def _bits(self, path: Sequence[int]) -> int:
        return self.rules.inventory.bits_of(path) | (0 if self._goals.isdisjoint(path) else self.finish)

    @cached_property
    def _jumps(self) -> BoardJumps:
        """The jumps with every lock open."""
        return BoardJumps(self._map.board, self.rules.movement, self.budget)

    @cached_property
    def _obstacles(self) -> frozenset[int]:
        return self._map.mechanics.obstacles.union(self._map.board.having(Trait.PORTAL))

    @cached_property
    def _near_obstacles(self) -> frozenset[int]:
        """The places whose moves only the rules themselves can tell."""
        if self._has_gravity:
            return self.near_locks.union(self._jumps.before_entering(self._obstacles | self._marked))
        mechanics = self._map.mechanics
        portals = self._map.board.having(Trait.PORTAL)
        return frozenset(self._beside([*mechanics.ice, *mechanics.teleports, *mechanics.one_ways, *portals]))

    def _beside(self, places: Collection[int]) -> set[int]:
        return {place + offset for offset in (0, *self.rules.offsets.values()) for place in places}

    def _in_line(self, places: Iterable[int]) -> set[int]:
        """Return the places from which a walker steps or slides to any of some places."""
        found = set()
        for offset in self.rules.offsets.values():
            swept: set[int] = set()
            for place in places:
                while place not in swept:
                    swept.add(place)
                    place += offset
                    found.add(place)
                    if place not in self._map.mechanics.ice:
                        break
        return found

    @cached_property
    def _zones(self) -> tuple[Mapping[int, int], Mapping[int, Zone]]:
        board, bits_of = self._map.board, self.rules.inventory.bits_of
        firsts: dict[int, int] = {}
        zones: dict[int, Zone] = {}
        if self._has_gravity:
            return firsts, zones
        chosen = (place for place in self._map.mechanics.gifts if bits_of([place]) & self.choices)
        apart = self._obstacles.union(self._goals, chosen)
        cells, rims = bytearray(board.cells), self._beside(apart)
        for place in apart:
            cells[place] = SOLID
        for places in areas(board._replace(cells=cells), range(len(cells))):
            self.budget.spend_steps(len(places))
            firsts |= dict.fromkeys(places, places[0])
            bits = bits_of(self._marked.intersection(places))
            zones[places[0]] = Zone(places, bits, sorted(rims.intersection(places)))
        return firsts, zones


def charged_moves(rules: TileRules, state: TileState, budget: Budget) -> Iterator[TileStep]:
    """Yield the moves from a state, and spend the work of listing them."""
    if rules.has_gravity:
        rise, run = (
            min(rules.movement.rise, rules.map.board.height),
            min(rules.movement.run, rules.map.board.width),
        )
        budget.spend_steps((rise + 1) * (2 * run + 1) * (_STEPS_A_MOVE + (rise + run) // 10))
    for step in rules.moves(state):
        budget.spend_steps(_STEPS_A_MOVE + 2 * len(step.path))
        yield step


def useful_locks(rules: TileRules) -> list[int]:
    """Return the locks that a player may want shut: a floor to stand on, or the wall that ends a slide.

    To open any other lock only adds moves, so its key can be picked up without a thought.
    """
    board, mechanics = rules.map.board, rules.map.mechanics
    gates, arrivals = mechanics.gates, set(mechanics.teleports.values())
    if not (arrivals or mechanics.ice or rules.has_gravity):
        return []
    doors = {place: door.places[0] for door in mechanics.doors for place in door.places}

    def is_floor(place: int) -> bool:
        above = place - 1
        opens_with_it = (doors.get(above), gates.get(above)) == (doors.get(place), gates.get(place))
        return board.is_free(above) and not opens_with_it

    def ends_a_slide(place: int) -> bool:
        return not mechanics.ice.isdisjoint([place + offset for offset in rules.offsets.values()])

    is_useful = is_floor if rules.has_gravity else ends_a_slide
    return [place for place in mechanics.locks if place in arrivals or is_useful(place)]
