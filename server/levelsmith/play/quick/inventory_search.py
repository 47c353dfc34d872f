"""The searches of a game with things to pick up, open or be moved by, and no boxes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from levelsmith.caching import cached_property
from levelsmith.play.effort import STATES_TO_SAMPLE, PastLimitError
from levelsmith.play.quick.areas import AreaSearch
from levelsmith.play.quick.move_graph import MoveGraph
from levelsmith.play.quick.tile_search import MOST_PICKUPS, TileSearch
from levelsmith.play.quick.tours import greedy_tour, shortest_tour
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.play.walk_search import WalkSearch
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import PORTAL

MOST_PICKUPS_ORDERED = 12
"""The shortest way to pick things up is always sought for this many. Each one more doubles the work."""


class InventorySearch(TileSearch):
    mechanics = frozenset({"gifts", "gates", "doors", "teleports", "doorways", "one_ways", "ice"})

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return rules.map.targets is None and not (rules.has_gravity and rules.map.mechanics.doorways)

    def can_win(self, states: Sequence[TileState]) -> bool:
        return any(state.won for state in states) or any(map(self._areas.can_win, states))

    def solve(self, states: Sequence[TileState], *, best: bool = True) -> Tour[TileState]:
        if won := next((state for state in states if state.won), None):
            return Tour(won, [])
        if best and (tour := self._shortest(states)):
            return tour
        self.budget.renew(inf)  # The plan is known, and to follow it takes no search over states.
        start = next(filter(self._areas.can_win, states))
        return greedy_tour(self._graph, start, self._areas.plan(start))

    def soft_lock(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        """Past the limit, a play that is not the shortest will do."""
        graph = self._graph
        mechanics = self.map.mechanics
        is_flat = not self.rules.has_gravity and mechanics.kinds <= {"gifts", "gates", "doors"}
        only_doors = is_flat and not mechanics.doors_shut_gates
        wasteful = self._wasteful_tour(states) if only_doors else None
        if only_doors and wasteful is None:
            return None
        try:
            way = self._way_to_a_loss(states)
        except PastLimitError:
            if wasteful:
                return wasteful
            self.budget.renew(min(self.budget.effort.states, STATES_TO_SAMPLE))
            way = self.way_to_a_loss(
                states, graph.successors, lambda state: (state.place, state.collected & graph.choices)
            )
            if way is None:
                raise
        return self.tour_through(way) if way else None

    def explore(self, states: Sequence[TileState]) -> Iterator[Iterable[int]]:
        return self._areas.explore(states)

    def dead_end(self, state: TileState) -> tuple[int, int] | None:
        place, items = self._areas.dead_end(state)
        lost = self.map.items[bitboard.lowest(items)] if items else (self.map.goals or ())[0]
        return place, lost

    @cached_property
    def _graph(self) -> MoveGraph:
        if self.map.pickups > MOST_PICKUPS:
            raise PastLimitError
        return MoveGraph(self.rules, self.budget)

    @cached_property
    def _areas(self) -> AreaSearch:
        return AreaSearch(self._graph)

    def _shortest(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        graph, inventory, left = self._graph, self.rules.inventory, ~states[0].collected
        if (inventory.item_bits & left).bit_count() > MOST_PICKUPS_ORDERED:
            return None
        most: float = self.budget.effort.states
        if ((graph.finish - 1) & ~inventory.door_bits & left).bit_count() > MOST_PICKUPS_ORDERED:
            most = min(most, STATES_TO_SAMPLE)
        elif most >= STATES_TO_SAMPLE and not inventory.door_bits:
            most = inf
        self.budget.renew(most)
        with suppress(PastLimitError):
            return shortest_tour(graph, states)
        return None

    def _wasteful_tour(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        """Where a walker can undo all but the opening of doors, only their choice can lose the game."""
        for state in states:
            if not state.won and (stages := self._areas.first_loss(state)):
                return greedy_tour(self._graph, state, stages[:-1])
        return None

    def _way_to_a_loss(self, states: Sequence[TileState]) -> list[TileState] | None:
        """An item that is left lying never helps, so first try a player who picks none up."""
        inventory, successors = self.rules.inventory, self._graph.successors
        items = inventory.item_bits & ~inventory.bits_of(self.map.mechanics.gifts)
        if not items:
            return self.way_to_a_loss(states, successors)

        def without_items(before: TileState, after: TileState) -> TileState:
            return after._replace(collected=after.collected & ~items | before.collected)

        way = self.way_to_a_loss(
            states, lambda state: [without_items(state, each) for each in successors(state)]
        )
        if way is None:
            return None
        played = way[:1]
        for wanted in way[1:]:
            alike = (each for each in successors(played[-1]) if without_items(way[0], each) == wanted)
            played.append(
                min(alike, key=lambda each: each.collected.bit_count(), default=wanted._replace(won=True))
            )
            if played[-1].won:
                break
        return self.way_to_a_loss(states, successors) if self.can_win(played[-1:]) else played


class ReversibleSearch(InventorySearch):
    """A walker who can undo every move loses nothing by trying any, so a flood decides the game."""

    mechanics = frozenset({"gifts", "gates"})

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return super().suits(rules) and not rules.has_gravity

    def can_win(self, states: Sequence[TileState]) -> bool:
        return any(state.won or self._floods_to_a_win(state) for state in states)

    def soft_lock(self, states: Sequence[TileState]) -> None:
        return None

    def flood(self) -> Collection[int]:
        floods = {id(each): each for each in map(self._flood_from, self.rules.first_states())}
        return set[int]().union(*floods.values())

    def bound(self) -> None:
        return None

    def _floods_to_a_win(self, state: TileState) -> bool:
        if self.map.board.cells[state.place] & PORTAL and state.place not in self.map.starts:
            return False
        reached, taken = (
            self._flood_from(state),
            set(self.rules.view(state).cleared if state.collected else ()),
        )
        self.budget.spend_steps(len(self.map.items) // 10)
        if not all(place in reached or place in taken for place in self.map.items):
            return False
        return self.map.goals is None or any(place in reached for place in self.map.goals)

    def _flood_from(self, state: TileState) -> Collection[int]:
        if self.map.mechanics.gates:
            return self.hopeful_flood([state])
        known = next((flood for flood in self._floods if state.place in flood), None)
        if known is None:
            self.budget.spend_steps(len(self.map.board.cells) // 50)
            known = WalkSearch(self.map.board, [state.place]).reached
            self._floods.append(known)
        return known

    @cached_property
    def _floods(self) -> list[Collection[int]]:
        return []
