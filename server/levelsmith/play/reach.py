"""All the places that any play passes through, even after the goal."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget, Effort
from levelsmith.play.rules import Rules
from levelsmith.play.search import Search
from levelsmith.play.solver import search_for


class Reach:
    """Searches only as far as its questions make it."""

    def __init__(self, rules: Rules[Any], effort: Effort, flood: Collection[int] | None = None) -> None:
        """`flood` is the whole answer, where that is known already."""
        self._known = flood
        self.budget = Budget(effort, len(rules.map.board.cells))
        self._played = rules
        self._found: set[int] = set()
        self._is_complete = self._is_given_up = False

    @property
    def reached(self) -> Collection[int]:
        """The places that the player gets to. There are more only if the search met its limit."""
        if self._flood is not None:
            return self._flood
        self._explore(lambda: self._bound is not None and len(self._found) == len(self._bound))
        return self._found

    def reaches(self, place: int) -> bool | None:
        """Return None if the search met its limit before it knew."""
        if self._flood is not None or not self.may_reach(place):
            return self.may_reach(place)
        self._explore(lambda: place in self._found)
        return place in self._found or (False if self._is_complete else None)

    def may_reach(self, place: int) -> bool:
        """Say, without any search over states, whether a place is not ruled out."""
        return self._bound is None or place in self._bound

    def first_of(self, places: Sequence[int]) -> int | None:
        """Return one of some places that the player is proved to get to, if there is any."""
        possible = list(filter(self.may_reach, places))
        if possible and self._flood is None:
            self._explore(lambda: not self._found.isdisjoint(possible))
            possible = list(filter(self._found.__contains__, possible))
        return possible[0] if possible else None

    def beyond(self, places: Iterable[int]) -> list[int]:
        """Return those of some places that the player is proved not to get to."""
        if (flood := self._flood) is not None:
            return [place for place in places if place not in flood]
        return [place for place in places if self.reaches(place) is False]

    @property
    def landmarks(self) -> Collection[int]:
        """Some of `reached`, with one at least of each map of a world that the player gets to."""
        return self.reached if self._flood is None else self._search.landmarks(self._flood)

    @property
    def is_whole(self) -> bool:
        """Whether `reached` has missed no place."""
        return not self._is_given_up

    def depends_on(self, lock: Sequence[int]) -> bool:
        """Say whether it is plain, with no search over states, that some place lies only behind a lock."""
        return bool(self.budget.go_on(lambda: self._search.is_the_only_way(lock)))

    def is_sure_of(self, places: Iterable[int]) -> bool:
        return self._flood is not None or None not in map(self.reaches, places)

    @cached_property
    def _rules(self) -> Rules[Any]:
        return self._played.for_travel()

    @cached_property
    def _search(self) -> Search[Any]:
        return search_for(self._rules, self.budget)

    @cached_property
    def _flood(self) -> Collection[int] | None:
        return self.budget.ask(self._search.flood) if self._known is None else self._known

    @cached_property
    def _bound(self) -> Collection[int] | None:
        return self.budget.ask(self._search.bound) if self._flood is None else self._flood

    def _explore(self, is_enough: Callable[[], bool]) -> None:
        def explore() -> None:
            while not is_enough() and next(self._exploration, False):
                pass

        self.budget.go_on(explore)
        if not (self._is_complete or is_enough()):
            self._is_given_up = True

    @cached_property
    def _exploration(self) -> Iterator[bool]:
        """Each step adds to `_found`. The limit, or a cancel, ends it for good before it is complete."""
        arrivals = [arrival for start in self._rules.map.starts for arrival in self._rules.arrivals(start)]
        self._found.update(place for arrival in arrivals for place in arrival.path)
        yield True
        for batch in self._search.explore([arrival.state for arrival in arrivals]):
            self._found.update(batch)
            yield True
        self._is_complete = True
