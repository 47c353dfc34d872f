"""The quick search of a platformer in real time. A coarse flood wins most levels; finer ones follow."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.faults import WEAKER, Shortfall
from levelsmith.play.mechanics import SIGNAL_KINDS
from levelsmith.play.physics.chart import Chart
from levelsmith.play.physics.flood import COARSE, FINE, FINEST, Flood, Grain
from levelsmith.play.physics.focus import settled_places
from levelsmith.play.physics.misses import Misses
from levelsmith.play.physics.rules import Moment, PhysicsRules, Progress
from levelsmith.play.physics.swarm import Flags
from levelsmith.play.rules import Rules
from levelsmith.play.search import Search, Tour
from levelsmith.tilemap.tile import Trait

_KNOWN = {"gifts", "gates", "doors", "teleports", "springs", "doorways", "crumbling", "powers"} | SIGNAL_KINDS
_MOST_LEDGES_TRIED = 4
_COARSER = {FINE: (COARSE, 3), FINEST: (FINE, 1)}
"""The grain that each one refines, and the most cells by which its flights are taken to get further."""
_MANY_NODES = 15_000
_NODES_A_STATE = 2_000


class _Way(NamedTuple):
    start: Moment
    frames: Sequence[int]


class _Care(NamedTuple):
    """What a flood tells apart beyond keys, doors, signals and powers. Its bodies still carry the rest."""

    crumbling: bool = False
    items: int = 0
    """The `Inventory` bits of those that count."""


class PhysicsSearch(Search[Moment]):
    rules: PhysicsRules

    def __init__(self, rules: Rules[Moment], budget: Budget) -> None:
        super().__init__(rules.on(rules.map.without_extras()), budget)
        self.map, inventory = self.rules.map, self.rules.inventory
        mere_items = inventory.item_bits & ~inventory.bits_of(self.map.mechanics.keys)
        self._all, self._unlocking = _Care(bool(self.map.mechanics.crumbling), mere_items), ~mere_items
        self._sought = [*rules.map.items, *rules.map.mechanics.gifts, *self.map.board.having(Trait.EXIT)]
        self._seeks_traps = True
        self._fine_grains: Sequence[Grain] = (FINE, FINEST)
        self._wins: dict[tuple[Moment, ...], _Way | None] = {}
        self._floods: dict[Hashable, Flood] = {}
        self._flooded: tuple[Moment, ...] = ()

    @classmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        return type(rules) is PhysicsRules and rules.map.mechanics.kinds <= _KNOWN

    def reduced(self, state: Moment) -> Moment:
        collected = state.progress.collected & (1 << self.rules.inventory.size) - 1
        return state._replace(progress=state.progress._replace(collected=collected))

    # Winning

    def can_win(self, states: Sequence[Moment]) -> bool:
        return self._win(states) is not None

    def solve(self, states: Sequence[Moment], *, best: bool = True) -> Tour[Moment]:
        way = self._win(states)
        if way is None:
            raise ValueError("the states cannot be won")
        return self._tour(way)

    def _win(self, states: Sequence[Moment]) -> _Way | None:
        if tuple(states) not in self._wins:
            ends = ((flood, flood.until_won()) for flood in self._tries(states))
            ways = (_Way(*flood.way_to(winner)) for flood, winner in ends if winner is not None)
            self._wins[tuple(states)] = next(ways, None)
        return self._wins[tuple(states)]

    def _tries(self, states: Sequence[Moment]) -> Iterator[Flood]:
        """Yield floods, each more careful than the one that has just failed, while there is hope."""
        for grain in (COARSE, FINE):
            yield self._flood(states, grain, _Care(), is_greedy=bool(self._all.items))
        if any(self._all) and self._is_hopeless(states):
            return
        for grain in self._fine_grains:
            yield self._flood(states, grain, self._all)

    def _is_hopeless(self, states: Sequence[Moment]) -> bool:
        """Say whether a level is lost whatever is collected or crumbled in whichever order."""
        if not self.map.mechanics.crumbling:
            floods = (self._flood(states, grain, _Care(), is_greedy=True) for grain in self._fine_grains)
            charts = (Chart(each.finish()) for each in floods)
            needed = [[item] for item in self.map.items if not self._is_taken(item, states)]
            goals = [] if self.map.goals is None else [self.map.goals]
            return not any(all(chart.overlapping(each).any() for each in needed + goals) for chart in charts)
        return self._kinder is not None and not self._kinder.can_win(states)

    @cached_property
    def _kinder(self) -> "PhysicsSearch | None":
        """The search of the level with tracks for its crumbling tiles: they last, and are never in the way.

        There is none for a player who might need such a tile as a wall.
        """
        mechanics, board = self.map.mechanics, self.map.board
        if not mechanics.crumbling or any(each.wall_jump for each in self.rules.physics.variants()):
            return None
        cells = bytearray(board.cells)
        for place in mechanics.crumbling:
            cells[place] = 0
        kinder = replace(mechanics, crumbling=frozenset(), tracks=mechanics.tracks | mechanics.crumbling)
        map = replace(self.map, board=board._replace(cells=cells), mechanics=kinder)
        return self._aside(self.rules.on(map))

    def _is_taken(self, place: int, states: Sequence[Moment]) -> bool:
        return any(state.progress.collected & self.rules.inventory.bits_of([place]) for state in states)

    def _flood(
        self, states: Sequence[Moment], grain: Grain, care: _Care, *, is_greedy: bool = False
    ) -> Flood:
        """Return a flood, as far as it has got. Only those from the last states are remembered."""
        if tuple(states) != self._flooded:
            self._flooded, self._floods = tuple(states), {}
        if (key := (grain, care, is_greedy)) not in self._floods:
            starts = [state for state in states if not self.rules.is_stuck(state)]
            is_charted = not is_greedy and ((grain is COARSE and self._seeks_traps) or self.map.goals == ())
            layer_of = self._layer_of(care)
            flood = Flood(
                self.rules, starts, grain, layer_of, self.budget, is_charted=is_charted, is_greedy=is_greedy
            )
            if grain is FINEST or (grain is FINE and not is_greedy and not any(care)):
                coarser, near = _COARSER[grain]
                self._focus(flood, self._flood(states, coarser, care, is_greedy=is_greedy).finish(), near)
            self._floods[key] = flood
        return self._floods[key]

    def _focus(self, fine: Flood, coarse: Flood, near: int) -> None:
        """In a large level, a fine flood goes only where a coarse one has nearly got further."""
        if len(coarse.nodes) > _MANY_NODES:
            self.budget.spend(len(coarse.nodes) / _NODES_A_STATE)
            if (is_settled := settled_places(coarse, self._sought, near)) is not None:
                fine.refine(coarse, is_settled)

    def _aside(self, rules: PhysicsRules) -> "PhysicsSearch":
        """Return a search for a side question, which leaves the floods of this one as they are."""
        search = PhysicsSearch(rules, self.budget)
        search._sought, search._seeks_traps = self._sought, False
        return search

    def _layer_of(self, care: _Care) -> Callable[[Progress], Hashable]:
        def layer_of(progress: Progress) -> Hashable:
            crumbled = (progress.crumbled, progress.trodden) if care.crumbling else None
            collected = progress.collected & (self._unlocking | care.items)
            return collected, progress.touched, progress.has_teleported, crumbled

        return layer_of

    def _tour(self, way: _Way) -> Tour[Moment]:
        return Tour(way.start, self.rules.spelt(*way), is_best=False)

    def _spot(self, state: Moment) -> tuple[int, int, frozenset[int]]:
        """Return where a player stands, with what opens their way."""
        return (
            self.rules.place(state.body),
            state.progress.collected & self._unlocking,
            state.progress.crumbled,
        )

    # Losing for good

    def soft_lock(self, states: Sequence[Moment]) -> Tour[Moment] | None:
        """Only a player who has come to a stand is trapped. Each suspect is tried by a search of its own."""
        cares = dict.fromkeys([_Care(), _Care(self._all.crumbling)])
        for care in cares:
            chart = Chart(self._flood(states, COARSE, care).finish())
            if trap := self._trap(chart, self._at_goal(chart)):
                return self._tour(trap)
        # A jump near the limit may lead to ground on which the coarse flood never stood.
        fine = Chart(self._flood(states, FINE, _Care()).finish())
        if trap := self._trap(fine, fine.overlapping(chart.places(chart.nodes["footing"] != 0))):
            return self._tour(trap)
        for item in self.map.items:
            bit = self.rules.inventory.bits_of([item])
            if self._suspects(chart, self._leading_to(chart, chart.overlapping([item]))).any():
                apart = Chart(self._flood(states, COARSE, care._replace(items=bit)).finish())
                has_it = np.array([bool(each.collected & bit) for each in apart.flood.stages.progress])
                if trap := self._trap(apart, has_it[apart.nodes["stage"]] & (apart.nodes["footing"] != 0)):
                    return self._tour(trap)
                self._floods.clear()
        return None

    def _at_goal(self, chart: Chart) -> Flags:
        """With items to collect, a goal counts that the player can get to. Each item is asked about apart."""
        if self.map.goals is None:
            return np.ones(len(chart.nodes), np.bool_)
        return chart.has_won | chart.overlapping(self.map.goals)

    def _leading_to(self, chart: Chart, is_end: Flags, known: Flags | None = None) -> Flags:
        self.budget.spend(len(chart.nodes) / _NODES_A_STATE)
        return chart.leading_to(is_end, known)

    def _suspects(self, chart: Chart, is_safe: Flags) -> Flags:
        suspects: Flags = chart.nodes["is_still"] & ~is_safe
        return suspects

    def _trap(self, chart: Chart, is_end: Flags) -> _Way | None:
        """Return the way to the first stand that leads to none of some nodes, and is proved lost."""
        is_safe = self._leading_to(chart, is_end)
        while (suspects := self._suspects(chart, is_safe).nonzero()[0]).size:
            way = _Way(*chart.flood.way_to(suspects[0]))
            *_, stand = self.rules.played(*way)
            escape = self._aside(self.rules)._win([stand])
            if escape is None:
                return way
            passed = {self._spot(state) for state in self.rules.played(*escape) if state.body.footing}
            is_end = np.zeros(len(is_safe), np.bool_)
            is_end[[node for node in suspects.tolist() if self._spot(chart.moment(node)) in passed]] = True
            is_end[suspects[0]] = True
            is_safe = self._leading_to(chart, is_end, is_safe)
        return None

    # Getting to places

    def bound(self) -> Collection[int] | None:
        if self._kinder is None:
            return None
        return {*self.map.starts, *chain.from_iterable(self._kinder.explore(self.rules.first_states()))}

    def explore(self, states: Sequence[Moment]) -> Iterator[Iterable[int]]:
        """A place counts if the player can land afterwards, or leave by an exit."""
        travel = self._aside(self.rules.on(self.map.without_goal()))
        exits, care = self.map.board.having(Trait.EXIT), _Care(self._all.crumbling)
        for grain, each in dict.fromkeys([(COARSE, _Care()), (FINE, _Care()), (FINE, care), (FINEST, care)]):
            chart = Chart(travel._flood(states, grain, each).finish())
            is_end = (chart.nodes["footing"] != 0) | chart.overlapping(exits)
            yield chart.places(self._leading_to(chart, is_end))

    # Jumps at the limit

    def shortfall(self, states: Sequence[Moment]) -> Shortfall | None:
        """Return a near miss beyond which the level can be won, or else one nearer to the goal."""
        chart = self._furthest(states)
        if not len(chart.nodes) or not self.map.goals:
            return None
        progress = max(chart.flood.stages.progress, key=lambda each: each.collected.bit_count())
        misses = Misses(chart, progress)
        ledges = sorted(misses.of_ledges(), key=lambda miss: miss.cells)
        nearest = min(map(self._distance, misses.stood), default=0)
        nearer = [miss for miss in ledges if self._distance(miss.target - 1) < nearest]
        for miss in list(dict.fromkeys(nearer + ledges))[:_MOST_LEDGES_TRIED]:
            body = self.rules.standing_at(miss.target - 1, progress)
            beyond = self._aside(self.rules)
            if body and beyond._flood([Moment(body, progress)], COARSE, _Care()).until_won() is not None:
                return misses.measured(miss)
        others = [*nearer, *misses.of_things(self.map.goals)]
        return misses.measured(min(others, key=lambda miss: miss.cells)) if others else None

    def tight_jump(self, states: Sequence[Moment]) -> Sequence[int]:
        """Of the solution's jumps, that is the last which starts where the weaker player can still stand."""
        weaker, way = self._aside(replace(self.rules, strength=1 - WEAKER)), self._win(states)
        weaker._fine_grains = (FINE,)  # A jump that takes a trick is tight.
        if way is None or weaker.can_win(states):
            return ()
        chart = weaker._furthest(states)
        stood = {self._spot(chart.moment(node))[:2] for node in chart.standing.tolist()}
        stands = [each for each in self.rules.played(*way) if each.body.footing or each.progress.won]
        last = max((n for n, each in enumerate(stands[:-1]) if self._spot(each)[:2] in stood), default=-1)
        takeoff = stands[last] if last >= 0 else way.start
        return [self.rules.place(each.body) for each in (takeoff, stands[last + 1])]

    def _furthest(self, states: Sequence[Moment]) -> Chart:
        return Chart(self._flood(states, FINE, _Care(), is_greedy=bool(self._all.items)).finish())

    def _distance(self, place: int) -> int:
        """Return how many cells lie between a place and the nearest goal, as if there were no walls."""
        return int(np.abs(self._goal_cells - self.map.board.cell(place)).sum(axis=1).min())

    @cached_property
    def _goal_cells(self) -> Any:
        return np.array([self.map.board.cell(goal) for goal in self.map.goals or ()])
