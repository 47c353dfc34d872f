"""Which lock or box keeps the player from a place that walls alone would let them get to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.judge import Verdict
from levelsmith.play.quick.move_graph import charged_moves
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing, some

_NEVER_PASSED = 1_000_000
"""A way takes any number of locks that some play opens, rather than one that none does."""
_LONGEST_CHAIN = 4


class Cause(NamedTuple):
    place: int
    words: str
    advice: str
    others: Sequence[int] = ()
    words_about_it: str = ""
    """The same words, for a message that has just named the place."""


class _Way(NamedTuple):
    """The cheapest way to a place if every lock stood open and no box were there."""

    cost: int
    barrier: int | None = None
    """The last lock or box on it."""
    before: "_Way | None" = None

    @property
    def barriers(self) -> list[int]:
        found, way = [], self
        while way.before and way.barrier:
            found.append(way.barrier)
            way = way.before
        return found[::-1]


class Causes:
    def __init__(self, verdict: Verdict, name: Callable[[int], str]) -> None:
        self._verdict, self._name = verdict, name
        self._mechanics, self._reaches = verdict.map.mechanics, verdict.reach.reaches

    def of(self, places: Sequence[int]) -> Cause | None:
        """Return what shuts the player off from the nearest of some places, or None if walls do."""
        if not (self._mechanics.barriers or self._mechanics.boxes):
            return None
        if not (ways := [self._ways[place] for place in places if place in self._ways]):
            return None
        way = min(ways, key=lambda each: each.cost).barriers
        shut = self._first_shut(way)
        if shut and not self._comes_up_to(shut):
            return None
        if shut and shut in self._mechanics.locks:
            return self._of_lock(shut, way)
        if shut and shut in self._mechanics.shutters:
            return self._of_shutter(shut)
        if boxes := [place for place in way if place not in self._mechanics.barriers]:
            box = shut or boxes[-1]
            words = f"the {self._name(box)} cannot be pushed out of the way"
            return Cause(box, words, "give it room to move, or open another way")
        return None

    def _of_lock(self, lock: int, way: Sequence[int]) -> Cause:
        mechanics, name = self._mechanics, self._name
        for thing, number in mechanics.locks[lock]:
            keys = self._keys(thing)
            doors = [
                each.places[0]
                for each in mechanics.doors
                if each.thing == thing and set(way) & {*each.places}
            ]
            supply = self._amount(thing, keys)
            if supply < number:
                wanted, has = some(number, thing), f"only {supply:,}" if keys else "none"
                words = f"the {name(lock)} needs {wanted}, and the level has {has}"
                return Cause(lock, words, f'add a tile with gives = "{thing}"', keys)
            if len(doors) > supply:
                words = f"there are {len(doors):,} doors on the way and {some(supply, thing, '1')}"
                return Cause(lock, words, f"add {some(1, thing)}, or take a door away", [*doors, *keys])
            lost = [key for key in keys if self._reaches(key) is False]
            if lost and supply - self._amount(thing, lost) < max(number, len(doors)):
                return self._of_lost_keys(lock, lost)
        needs = dict(mechanics.locks[lock])
        wanted = listing([some(number, thing) for thing, number in needs.items()])
        words = f"the {name(lock)} needs {wanted}, and no play brings that there"
        keys = [place for thing in needs for place in self._keys(thing)]
        return Cause(lock, words, "see that the player can fetch that, keep it, and come back here", keys)

    def _of_shutter(self, gate: int) -> Cause:
        mechanics, name = self._mechanics, self._name
        shutter = mechanics.shutters[gate]
        for signal in shutter.open_when:
            switches = mechanics.switches_of(signal)
            if not switches:
                words = f"the {name(gate)} opens when {quote(str(signal))} is on, and nothing turns that on"
                return Cause(gate, words, f'add a tile with toggles = "{signal}"')
            if all(self._reaches(switch) is False for switch in switches):
                words = (
                    f"the {name(gate)} is opened by the {name(switches[0])}, which the player cannot get to"
                )
                return Cause(gate, words, "move that to this side, or open a way to it", switches)
            if all(switch in mechanics.plates for switch in switches):
                words = f"the {name(gate)} is open only while the {name(switches[0])} is held down"
                return Cause(gate, words, "add a box that the player can push on to that", switches)
        switches = [switch for signal in shutter.signals for switch in mechanics.switches_of(signal)]
        words = f"the {name(gate)} is shut whenever the player gets to it"
        return Cause(gate, words, "move its switch, or add another on this side", switches)

    def _of_lost_keys(self, lock: int, keys: Sequence[int]) -> Cause:
        name = self._name
        for key in keys:
            if key in self._ways and lock in self._ways[key].barriers:
                behind = f"lies behind the {name(lock)}, which needs it"
                advice = "move it to this side, or open another way to it"
                return Cause(key, f"the {name(key)} {behind}", advice, [lock], f"it {behind}")
        chain, key = [lock, keys[0]], keys[0]
        words = f"the {name(lock)} needs the {name(key)}"
        for _ in range(_LONGEST_CHAIN):
            barrier = self._first_shut(self._ways[key].barriers) if key in self._ways else None
            needs = self._mechanics.locks.get(barrier or 0, ())
            lost = [each for thing, _ in needs for each in self._keys(thing) if self._reaches(each) is False]
            if not barrier or not lost:
                break
            key = lost[0]
            words += f", which lies behind the {name(barrier)}, which needs the {name(key)}"
            if key in chain:
                return Cause(
                    keys[0], words, "move one of them to this side of its lock", [lock, *chain[2:], barrier]
                )
            chain += [barrier, key]
        others = [place for place in chain if place != key]
        return Cause(key, f"{words}, which the player cannot get to", "open a way to it, or move it", others)

    def _comes_up_to(self, barrier: int) -> bool:
        """A way that is known only roughly may have a jump before its barrier that cannot be made."""
        stride = self._verdict.map.board.stride
        is_exact = type(self._verdict.rules) is TileRules
        return is_exact or any(self._reaches(barrier + offset) for offset in (-stride, stride, -1, 1))

    def _keys(self, thing: str) -> list[int]:
        return [place for place, gift in self._mechanics.gifts.items() if thing in dict(gift)]

    def _amount(self, thing: str, keys: Sequence[int]) -> int:
        return sum(dict(self._mechanics.gifts[key])[thing] for key in keys)

    def _first_shut(self, barriers: Sequence[int]) -> int | None:
        return next((place for place in barriers if self._reaches(place) is False), None)

    @cached_property
    def _ways(self) -> Mapping[int, _Way]:
        rules, budget = self._verdict.rules.roughly(), Budget(self._verdict.effort)
        if type(rules) is not TileRules:
            return {}
        return budget.ask(lambda: self._cheapest_ways(rules, budget)) or {}

    def _cheapest_ways(self, rules: TileRules, budget: Budget) -> Mapping[int, _Way]:
        barriers = {*self._mechanics.barriers, *self._mechanics.boxes}
        # As items, these places tell a platformer's paths apart.
        marks = [*barriers, *self._verdict.wanted] if rules.has_gravity else ()
        open_map = replace(rules.map, items=marks, mechanics=self._mechanics.unlocked())
        unlocked = replace(rules, map=open_map, is_endless=True)
        paths_from = _paths_from(rules, unlocked, budget)
        paths = [arrival.path for start in rules.map.starts for arrival in rules.arrivals(start)]
        ways: dict[int, _Way] = {}
        numbers, stood = count(), set[int]()
        queue = [(0, next(numbers), path, _Way(0)) for path in paths]
        while queue:
            cost, _, path, way = heappop(queue)
            for place in path:
                way = _Way(cost, place, way) if place in barriers else way
                ways.setdefault(place, way)
            if path[-1] not in stood:
                stood.add(path[-1])
                for onward in paths_from(path[-1]):
                    tolls = (1 if self._reaches(at) else _NEVER_PASSED for at in onward if at in barriers)
                    heappush(queue, (cost + sum(tolls), next(numbers), onward, way))
        return ways


def _paths_from(
    rules: TileRules, unlocked: TileRules, budget: Budget
) -> Callable[[int], list[Sequence[int]]]:
    """Return what gives the paths from a place. In a world they lead from zone to zone, past plain floor."""
    if rules.map.parts:
        from levelsmith.play.zones.graph import ZoneGraph
        from levelsmith.play.zones.search import ZoneSearch

        if ZoneSearch.accepts(rules):
            graph = ZoneGraph(rules, budget)
            return lambda place: [each.path for each in graph.exits[graph.ground.zone_of(place)]]
    return lambda place: [step.path for step in charged_moves(unlocked, TileState(place), budget)]
