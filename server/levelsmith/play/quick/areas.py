"""The search of a game without boxes, over areas: its strongly connected components.

Inside an area the player can fetch anything and come back, so all that does no harm counts as picked up.
What is left to choose is by which move to leave an area, and which door to open.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import STEPS_A_STATE
from levelsmith.play.quick.move_graph import Link, MoveGraph, useful_locks
from levelsmith.play.search import breadth_first, way_to
from levelsmith.play.tile_rules import TileState

_STEPS_A_ZONE = 12


@dataclass(eq=False)
class Area:
    zones: Collection[int]
    bits: int
    """The bits on the moves that stay inside."""
    exits: list[Link]
    """The moves that leave the area or make a choice. Each leads to a zone."""
    ahead: int
    """The bits that a play from here can get without making a choice or finding a key."""


class Position(NamedTuple):
    """All the states in one area with the same things collected."""

    area: Area
    collected: int


class Stage(NamedTuple):
    """In one stage of a play, the player picks up all that an area has, and then perhaps leaves it."""

    area: Area
    exit: Link | None = None


class AreaSearch:
    def __init__(self, graph: MoveGraph) -> None:
        self._graph = graph
        self._map, self._inventory = graph.rules.map, graph.rules.inventory
        self._needs = list(dict.fromkeys(self._map.mechanics.locks.values()))
        self._maps: dict[object, dict[int, Area]] = {}
        self._visited: set[int] = set()
        self._lost: set[Position] = set()
        self._won: dict[Position, Link | None] = {}
        """The link by which to leave each winnable position, or None if it is won where it is."""

    def can_win(self, state: TileState) -> bool:
        return self._can_win(self._settle(state.place, state.collected))

    def _can_win(self, first: Position) -> bool:
        trail: list[tuple[Position, Iterator[Link]]] = []
        taken: list[Link] = []
        position: Position | None = first
        while position:
            if position in self._won or self._is_won(position):
                self._won.setdefault(position, None)
                self._won |= {each: link for (each, _), link in zip(trail, taken, strict=True)}
                return True
            if position not in self._lost and not self._lost_items(position):
                self._charge(position)
                trail.append((position, iter(position.area.exits)))
                taken.append((0, 0))
            position = None
            while trail and not position:
                if link := next(trail[-1][1], None):
                    position, taken[-1] = self._follow(trail[-1][0], link), link
                else:
                    self._lost.add(trail.pop()[0])
                    taken.pop()
        return False

    def plan(self, state: TileState) -> Iterator[Stage]:
        """Yield the stages of a winning play, from a state for which `can_win` was true."""
        return self._stages(state, self._won)

    def _stages(self, state: TileState, exits: Mapping[Position, Link | None]) -> Iterator[Stage]:
        place, collected = state.place, state.collected
        while True:
            *earlier, last = self._widenings(place, collected)
            yield from (Stage(each.area) for each in earlier)
            link = exits.get(last)
            yield Stage(last.area, link)
            if link is None:
                return
            place, collected = link[0], last.collected | link[1] & ~self._graph.finish

    def first_loss(self, state: TileState) -> list[Stage] | None:
        """Return the stages of a play that picks up all that it can, and loses by the doors it opens."""

        def successors(position: Position) -> Iterator[Position]:
            if not self._is_won(position):
                self._charge(position)
                yield from (self._follow(position, link) for link in position.area.exits)

        came_from: dict[Position, Position | None] = {self._settle(state.place, state.collected): None}
        for lost in breadth_first(came_from, successors):
            if not self._can_win(lost):
                links = {
                    before: next(link for link in before.area.exits if self._follow(before, link) == after)
                    for before, after in pairwise(way_to(lost, came_from))
                }
                return list(self._stages(state, links))
        return None

    def dead_end(self, state: TileState) -> tuple[int, int]:
        """Play a lost game well. Return a place that it gets to, and the items then out of reach."""
        place, position = state.place, self._settle(state.place, state.collected)
        while not (lost := self._lost_items(position)) and position.area.exits:
            ways = ((link[0], self._follow(position, link)) for link in position.area.exits)
            place, position = min(ways, key=lambda way: self._lost_items(way[1]).bit_count())
        return place, lost or self._inventory.item_bits & ~position.collected

    def explore(self, starts: Iterable[TileState]) -> Iterator[Iterable[int]]:
        """Yield, a few at a time, all the places that any play passes through."""
        graph = self._graph
        waiting = list(dict.fromkeys(self._settle(start.place, start.collected) for start in starts))
        seen, shown = set(waiting), set[int]()
        while waiting:
            self._charge(position := waiting.pop())
            sources: list[int] = []
            for first in position.area.zones:
                zone = graph.zone(first)
                if first in shown:
                    sources += graph.near_locks.intersection(zone.rim)
                else:
                    shown.add(first)
                    sources += zone.rim
                    yield zone.places
            yield graph.passed(sources, position.collected)
            for link in position.area.exits:
                if (following := self._follow(position, link)) not in seen:
                    seen.add(following)
                    waiting.append(following)

    def _charge(self, position: Position) -> None:
        """The first visit to an area is free, as it is for a flood."""
        first = next(iter(position.area.zones))
        self._graph.budget.spend(first in self._visited)
        self._graph.budget.spend_steps(len(position.area.exits))
        self._visited.add(first)

    def _is_won(self, position: Position) -> bool:
        graph, (area, collected) = self._graph, position
        missing = self._inventory.item_bits & ~collected
        if self._map.goals is None:
            return not missing
        if area.bits & graph.finish and not missing:
            return True
        if not any(bits & graph.finish and not missing & ~bits for _, bits in area.exits):
            return False
        # The last item and the goal may lie on one move, and then their order counts.
        places = (place for zone in area.zones for place in graph.zone(zone).rim)
        return any(
            graph.wins(place, collected, link) for place in places for link in graph.links(place, collected)
        )

    def _lost_items(self, position: Position) -> int:
        """Return items that are still needed, and would be out of reach even if every lock stood open."""
        missing = self._inventory.item_bits & ~position.collected
        if not missing or self._unlocked is None:
            return 0
        return missing & ~self._unlocked._area(next(iter(position.area.zones)), 0).ahead

    @cached_property
    def _unlocked(self) -> "AreaSearch | None":
        rules, mechanics = self._graph.rules, self._map.mechanics
        if not mechanics.locks:
            return self
        if useful_locks(rules):
            return None
        unlocked = rules.on(replace(self._map, mechanics=mechanics.unlocked()))
        return AreaSearch(MoveGraph(unlocked, self._graph.budget))

    def _follow(self, position: Position, link: Link) -> Position:
        return self._settle(link[0], position.collected | link[1] & ~self._graph.finish)

    def _settle(self, place: int, collected: int) -> Position:
        return self._widenings(place, collected)[-1]

    def _widenings(self, place: int, collected: int) -> list[Position]:
        """Pick up what an area has, which may open gates and so widen it, until nothing is left."""
        positions: list[Position] = []
        area = self._area(place, collected)
        while not positions or area is not positions[-1].area:
            collected |= area.bits & ~self._graph.finish
            positions.append(Position(area, collected))
            area = self._area(place, collected)
        return positions

    def _area(self, place: int, collected: int) -> Area:
        passes = tuple([self._inventory.holds(needs, collected) for needs in self._needs])
        known = self._maps.setdefault((collected & self._graph.choices, passes), {})
        zone = self._graph.zone_of(place)
        if zone not in known:
            self._find_areas(zone, collected, known)
        return known[zone]

    def _find_areas(self, root: int, collected: int, known: dict[int, Area]) -> None:
        """Add the areas that a zone leads to, by Tarjan's search for strongly connected components."""
        open_choices = self._graph.choices & ~collected
        links = {root: self._links(root, collected)}
        low, unsorted = {root: 0}, [root]
        trail = [(root, 0, iter(links[root]))]
        while trail:
            zone, depth, remaining = trail[-1]
            for to, bits in remaining:
                if to in known or bits & open_choices:
                    continue
                if to not in low:
                    low[to], links[to] = len(unsorted), self._links(to, collected)
                    trail.append((to, len(unsorted), iter(links[to])))
                    unsorted.append(to)
                    break
                if low[to] < low[zone]:
                    low[zone] = low[to]
            else:
                trail.pop()
                if low[zone] < depth:
                    low[trail[-1][0]] = min(low[trail[-1][0]], low[zone])
                    continue
                members = {each: links.pop(each) for each in unsorted[depth:]}
                del unsorted[depth:]
                known |= dict.fromkeys(members, self._area_of(members, open_choices, known))

    def _area_of(
        self, members: dict[int, Collection[Link]], open_choices: int, known: dict[int, Area]
    ) -> Area:
        inside, ahead = 0, 0
        exits: dict[Link, None] = {}
        for zone, links in members.items():
            inside |= self._graph.zone(zone).bits
            for link in links:
                if link[0] not in members or link[1] & open_choices:
                    exits[link] = None
                elif link[1]:
                    inside |= link[1]
        for to, bits in exits:
            if not bits & open_choices:
                ahead |= bits | known[to].ahead
        richest_first = sorted(exits, key=lambda link: -(link[1] & ~inside).bit_count())
        return Area(dict.fromkeys(members), inside, richest_first, inside | ahead)

    def _links(self, zone: int, collected: int) -> Collection[Link]:
        graph = self._graph
        links = [link for place in graph.zone(zone).rim for link in graph.links(place, collected)]
        steps = 2 * len(links) + _STEPS_A_ZONE
        if collected & graph.choices:
            graph.budget.spend(steps / STEPS_A_STATE)
        else:
            graph.budget.spend_steps(steps)
        return {(graph.zone_of(to), bits): None for to, bits in links}
