"""The flood of a graph of zones, which carries every setting of the signals at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from levelsmith.play.zones.graph import Passage, Situation, ZoneGraph
from levelsmith.tilemap import bitboard


class Arrival(NamedTuple):
    """The states that a passage is the first to lead to."""

    after: Situation
    before: Situation | None = None
    passage: Passage | None = None
    is_won: bool = False


class Known:
    """Some states, which stand for all that hold more, or for all that hold less."""

    def __init__(self, graph: ZoneGraph) -> None:
        self._choices = graph.choices
        self._settings: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)

    def __iter__(self) -> Iterator[Situation]:
        for (zone, _), alike in self._settings.items():
            yield from (Situation(zone, held, settings) for held, settings in alike.items())

    def add(self, situation: Situation) -> None:
        alike = self._settings[situation.zone, situation.held & self._choices]
        alike[situation.held] = alike.get(situation.held, 0) | situation.settings

    def richer(self, situation: Situation) -> int:
        """Return the settings that are known for its zone with at least what it holds."""
        zone, held, _ = situation
        found = 0
        for other, settings in self._settings.get((zone, held & self._choices), {}).items():
            if not held & ~other:
                found |= settings
        return found

    def poorer(self, situation: Situation) -> int:
        """Return the settings that are known for its zone with at most what it holds."""
        zone, held, _ = situation
        found = 0
        for other, settings in self._settings.get((zone, held & self._choices), {}).items():
            if not other & ~held:
                found |= settings
        return found


class ZoneFlood:
    def __init__(
        self, graph: ZoneGraph, starts: Iterable[Situation], *, is_greedy: bool = True, ignored: int = 0
    ) -> None:
        """A greedy flood skips a state if it has been there with more. `ignored` bits are never picked up."""
        self._graph, self._is_greedy, self._ignored = graph, is_greedy, ignored
        self._starts = [Arrival(start) for start in starts]
        self.expanded = Known(graph)
        self._arrivals: defaultdict[tuple[int, int], list[Arrival]] = defaultdict(list)
        self._seen: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._waiting: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._queue: list[tuple[int, int, int, tuple[int, int]]] = []
        self._numbers = count()

    def __iter__(self) -> Iterator[Arrival]:
        """The zone with the most settings goes first, so that its wave overtakes those with fewer."""
        graph, visited = self._graph, set[int]()
        yield from filter(self._is_new, self._starts)
        while self._queue:
            key = heappop(self._queue)[-1]
            here = Situation(*key, self._waiting.pop(key, 0))
            if here.settings and self._is_greedy:
                here = Situation(*key, here.settings & ~self.expanded.richer(here))
            if not here.settings:
                continue
            self.expanded.add(here)
            graph.budget.spend(here.zone in visited)
            graph.budget.spend_steps(len(graph.exits[here.zone]))
            visited.add(here.zone)
            for passage in graph.exits[here.zone]:
                held, settings, is_won = graph.cross(passage, here.held, here.settings)
                if not is_won:
                    held &= ~self._ignored
                    settings &= ~self._seen.get((passage.to, held), 0)
                if settings:
                    arrival = Arrival(Situation(passage.to, held, settings), here, passage, is_won)
                    if is_won or self._is_new(arrival):
                        yield arrival

    def way_to(self, arrival: Arrival, settings: int) -> list[Arrival]:
        """Return the arrivals, of one setting each, from a start to the first of some settings of one."""
        way, setting = [], settings & -settings
        while True:
            after, before, passage, _ = arrival
            way.append(arrival._replace(after=after._replace(settings=setting)))
            if before is None or passage is None:
                return way[::-1]
            setting = self._setting_before(passage, before, setting)
            earlier = self._arrivals[before.zone, before.held]
            arrival = next(each for each in earlier if each.after.settings & setting)

    def _setting_before(self, passage: Passage, before: Situation, setting: int) -> int:
        """Find by halving one of a situation's settings that a passage turns into another."""
        candidates = before.settings
        if candidates & setting and self._graph.cross(passage, before.held, setting)[1] == setting:
            return setting
        while candidates.bit_count() > 1:
            middle = (bitboard.lowest(candidates) + candidates.bit_length()) // 2
            lower = candidates & (1 << middle) - 1
            is_lower = self._graph.cross(passage, before.held, lower)[1] & setting
            candidates = lower if is_lower else candidates ^ lower
        return candidates

    def _is_new(self, arrival: Arrival) -> bool:
        """Put an arrival's states in the queue, unless they have all been there."""
        zone, held, settings = arrival.after
        key = zone, held
        if not settings & ~self._seen[key]:
            return False
        self._seen[key] |= settings
        self._waiting[key] |= settings
        self._arrivals[key].append(arrival)
        wealth = -held.bit_count() if self._is_greedy else held.bit_count()
        heappush(self._queue, (wealth, -self._seen[key].bit_count(), next(self._numbers), key))
        return True
