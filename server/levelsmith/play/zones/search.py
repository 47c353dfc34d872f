"""The search of a walker without boxes or ice, over the zones of each map."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import chain
from math import inf

from levelsmith.caching import cached_property
from levelsmith.play.effort import STATES_TO_SAMPLE, PastLimitError
from levelsmith.play.mechanics import SIGNAL_KINDS
from levelsmith.play.quick.tile_search import MOST_PICKUPS, TileSearch
from levelsmith.play.replay import replay
from levelsmith.play.rules import Move, Step
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.play.zones.flood import Arrival, Known, ZoneFlood
from levelsmith.play.zones.graph import Passage, Situation, ZoneGraph
from levelsmith.play.zones.ground import Ground
from levelsmith.tilemap.tile import Trait

_Spot = tuple[int, int, int, bool]
"""A place, what is held, the number of the setting, and whether that is won."""
_PASSAGES_A_STATE = 8
_MOST_ITEMS = 24


class _ReachedZones(Collection[int]):
    def __init__(self, ground: Ground, zones: Collection[int]) -> None:
        self._ground, self.zones = ground, zones

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and self._ground.zone_of(place) in self.zones

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(map(self._ground.places_of, self.zones))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class ZoneSearch(TileSearch):
    mechanics = SIGNAL_KINDS | {"gifts", "gates", "doors", "teleports", "doorways", "one_ways"}
    knows_diagonals = True

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        """Without signals, a single map or a hoard of items is left to the searches that order items."""
        map = rules.map
        is_world = map.parts and not (map.collects and len(map.items) > _MOST_ITEMS)
        is_due = is_world or rules.movement.diagonals or map.mechanics.kinds & SIGNAL_KINDS
        if not is_due or rules.has_gravity or map.targets is not None:
            return False
        return not map.board.having(Trait.PORTAL)

    @cached_property
    def graph(self) -> ZoneGraph:
        if self.map.pickups > MOST_PICKUPS:
            raise PastLimitError
        return ZoneGraph(self.rules, self.budget)

    # Winning

    def can_win(self, states: Sequence[TileState]) -> bool:
        return any(state.won for state in states) or self._wins(self._situations(states))

    def solve(self, states: Sequence[TileState], *, best: bool = True) -> Tour[TileState]:
        if won := next((state for state in states if state.won), None):
            return Tour(won, [])
        if best:
            with suppress(PastLimitError):
                if tour := self._shortest(states, lambda arrival: arrival.is_won):
                    return tour
        self.budget.renew(inf)  # This flood has ended in a win before.
        flood = ZoneFlood(self.graph, self._situations(states))
        win = next(arrival for arrival in flood if arrival.is_won)
        return self._tour(states, flood.way_to(win, win.after.settings))

    def _wins(self, starts: Sequence[Situation]) -> bool:
        won, lost = self._known
        if all(not start.settings & ~lost.richer(start) for start in starts):
            return False
        flood = ZoneFlood(self.graph, starts)
        for arrival in flood:
            after = arrival.after
            if settings := after.settings if arrival.is_won else after.settings & won.poorer(after):
                for each in flood.way_to(arrival, settings)[:-1]:
                    won.add(each.after)
                return True
        for start in starts:
            lost.add(start)
        return False

    @cached_property
    def _known(self) -> tuple[Known, Known]:
        """The states that can be won, and those that cannot."""
        return Known(self.graph), Known(self.graph)

    # Losing for good

    def soft_lock(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        """Past the limit, a play that is not the shortest will do."""
        graph, inventory = self.graph, self.rules.inventory
        states = [state for state in states if not state.won]
        is_reversible = all(
            graph.can_undo(zone, each) for zone, exits in [*graph.exits.items()] for each in exits
        )
        is_reversible &= not self.map.mechanics.doors_shut_gates
        if is_reversible and not graph.doors:
            return None
        # An item that is left lying never helps, so first try a player who picks none up.
        items = 0 if is_reversible else inventory.item_bits & ~inventory.bits_of(self.map.mechanics.gifts)
        tour = self._any_loss(states, is_reversible, items)
        if tour and items:
            end = replay(self.rules, Step("", tour.start, ()), tour.moves).end
            if self.can_win([end]):
                tour = self._any_loss(states, is_reversible, 0)
        if tour is None:
            return None
        self.budget.renew(min(self.budget.effort.states, STATES_TO_SAMPLE))
        with suppress(PastLimitError):
            return self._shortest(states, lambda arrival: bool(self._lost_in(arrival)))
        return tour

    def _any_loss(
        self, states: Sequence[TileState], is_reversible: bool, ignored: int
    ) -> Tour[TileState] | None:
        """Where every move can be undone, all the states with the same doors open are won or lost alike."""
        flood = ZoneFlood(self.graph, self._situations(states), is_greedy=is_reversible, ignored=ignored)
        tried: set[int] = set()
        for arrival in flood:
            if is_reversible:
                zone, held, settings = arrival.after
                if arrival.is_won or held & self.graph.doors in tried:
                    continue
                tried.add(held & self.graph.doors)
                arrival = arrival._replace(after=Situation(zone, held, settings & -settings))
            if setting := self._lost_in(arrival):
                return self._tour(states, flood.way_to(arrival, setting))
        return None

    def _lost_in(self, arrival: Arrival) -> int:
        """Return a setting in which an arrival loses a game that could be won before, or else 0."""
        after, before, passage, is_won = arrival
        if is_won or before is None or passage is None:
            return 0
        has_spent = (after.held ^ before.held) & self.graph.doors
        if not has_spent and self.graph.can_undo(before.zone, passage):
            return 0
        won, left = self._known[0], after.settings
        while left := left & ~won.poorer(after):
            setting = left & -left
            self.budget.spend()
            if not self._wins([after._replace(settings=setting)]):
                return setting
            left ^= setting
        return 0

    # Getting to places

    def flood(self) -> Collection[int]:
        return self._reached

    def landmarks(self, flood: Collection[int]) -> Collection[int]:
        return self._reached.zones

    def bound(self) -> None:
        return None

    def explore(self, states: Sequence[TileState]) -> Iterator[Iterable[int]]:
        return map(self.graph.ground.places_of, self._zones_from(states))

    def is_the_only_way(self, lock: Sequence[int]) -> bool:
        graph, shut = self.graph, set(lock)
        zones = [start.zone for start in self._situations(self.rules.first_states())]
        seen = {*zones, *shut}
        for zone in zones:
            for passage in graph.exits[zone]:
                if shut.isdisjoint(passage.stops):
                    if passage.to not in seen:
                        zones.append(passage.to)
                    seen.update(passage.path, [passage.to])
        return not seen.issuperset(self._reached.zones)

    @cached_property
    def _reached(self) -> _ReachedZones:
        return _ReachedZones(self.graph.ground, dict.fromkeys(self._zones_from(self.rules.first_states())))

    def _zones_from(self, states: Sequence[TileState]) -> Iterator[int]:
        """Yield once each zone that a play gets to, and each teleport that it passes through."""
        graph, shown = self.graph, set[int]()
        flood = ZoneFlood(graph, self._situations(states))
        for arrival in flood:
            if arrival.after.zone not in shown:
                shown.add(arrival.after.zone)
                yield arrival.after.zone
        for here in flood.expanded:
            for passage in graph.exits[here.zone]:
                entrance = passage.path[0]
                is_new = len(passage.path) > 1 and entrance not in shown
                if is_new and graph.cross(passage, here.held, here.settings)[1]:
                    shown.add(entrance)
                    yield entrance

    # Plays

    def _situations(self, states: Iterable[TileState]) -> list[Situation]:
        return [self.graph.situation_of(state) for state in states]

    def _tour(self, states: Sequence[TileState], way: Sequence[Arrival]) -> Tour[TileState]:
        """Follow some arrivals, each by the nearest of the passages that do the same."""
        graph, start = self.graph, states[self._situations(states).index(way[0].after)]
        place, passages = start.place, []
        for _, before, passage, _ in way:
            if before and passage:
                effect, distances = graph.effect(passage), graph.ground.distances(place)
                alike = (each for each in graph.passages[before.zone] if graph.effect(each) == effect)
                passages.append(min(alike, key=lambda each: distances[each.origin]))
                place = passages[-1].path[-1]
        return Tour(start, self._moves(start.place, passages), is_best=False)

    def _moves(self, place: int, passages: Iterable[Passage]) -> list[Move]:
        moves: list[Move] = []
        for passage in passages:
            moves += [*self.graph.ground.walk(place, passage.origin), passage.move]
            place = passage.path[-1]
        return moves

    def _shortest(
        self, states: Sequence[TileState], ends: Callable[[Arrival], bool]
    ) -> Tour[TileState] | None:
        """Run Dijkstra's search from passage to passage, up to the first arrival that ends it."""
        graph, ground = self.graph, self.graph.ground
        starts: dict[_Spot, TileState] = {}
        for state, (_, held, setting) in zip(states, self._situations(states), strict=True):
            starts[state.place, held, setting.bit_length() - 1, False] = state
        lengths, queue = dict.fromkeys(starts, 0), sorted((0, spot) for spot in starts)
        came: dict[_Spot, tuple[_Spot, Passage]] = {}
        visited: set[int] = set()

        def situation(spot: _Spot) -> Situation:
            return Situation(ground.zone_of(spot[0]), spot[1], 1 << spot[2])

        while queue:
            length, spot = heappop(queue)
            if length > lengths[spot]:
                continue
            here, place, is_won = situation(spot), spot[0], spot[3]
            if spot in came and ends(Arrival(here, situation(came[spot][0]), came[spot][1], is_won)):
                passages = []
                while spot in came:
                    spot, passage = came[spot]
                    passages.append(passage)
                return Tour(starts[spot], self._moves(spot[0], reversed(passages)))
            if is_won:
                continue
            if place in visited:
                self.budget.spend(max(len(graph.passages[here.zone]) / _PASSAGES_A_STATE, 1))
            visited.add(place)
            distances = ground.distances(place)
            for passage in graph.passages[here.zone]:
                held, setting, is_won = graph.cross(passage, here.held, here.settings)
                after = passage.path[-1], held, setting.bit_length() - 1, is_won
                further = length + distances[passage.origin] + 1
                if setting and further < lengths.get(after, inf):
                    lengths[after], came[after] = further, (spot, passage)
                    heappush(queue, (further, after))
        return None
