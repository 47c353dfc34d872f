"""The reach of a game is all the places that any play passes through, even after the goal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse

from levelsmith.play.area_search import AreaSearch
from levelsmith.play.effort import Budget, Effort, PastLimitError
from levelsmith.play.flood import LARGEST_FLOOD, walkable_from
from levelsmith.play.game import Game, State
from levelsmith.play.move_graph import MoveGraph, useful_locks
from levelsmith.play.push_search import PushSearch
from levelsmith.play.search import explore
from levelsmith.tilemap.board import BLOCKED


class Reach:
    """It searches only as far as the questions that it is asked make it."""

    def __init__(self, game: Game, effort: Effort) -> None:
        self._starts = game.starts
        self._game = game.aimless if game.mechanics else game
        self._budget = Budget(effort)
        self._found: set[int] = set()
        self._is_complete = self._is_given_up = False

    @property
    def reached(self) -> Collection[int]:
        """The player gets to these places, and to more only if the search met its limit."""
        if self.is_flood:
            return self._bound or ()
        self._search(lambda: self._bound is not None and len(self._found) == len(self._bound))
        return self._found

    def reaches(self, place: int) -> bool | None:
        """Returns None if the search met its limit before it knew."""
        if self._bound is not None and (self.is_flood or place not in self._bound):
            return place in self._bound
        self._search(lambda: place in self._found)
        return place in self._found or (False if self._is_complete else None)

    def may_reach(self, place: int) -> bool:
        """Says, without any search over states, whether a place is not ruled out."""
        return self._bound is None or place in self._bound

    def first_of(self, places: Sequence[int]) -> int | None:
        """Returns one of some places that the player is proved to get to, if there is any."""
        possible = list(filter(self.may_reach, places))
        if possible and not self.is_flood:
            self._search(lambda: not self._found.isdisjoint(possible))
            possible = list(filter(self._found.__contains__, possible))
        return possible[0] if possible else None

    def beyond(self, places: Iterable[int]) -> list[int]:
        """Returns those of some places that the player is proved not to get to."""
        if self._walkable is not None:
            return [place for place in places if not self._walkable >> place & 1]
        if self.is_flood:
            return list(filterfalse(self.reached.__contains__, places))
        return [place for place in places if self.reaches(place) is False]

    def _search(self, is_enough: Callable[[], bool]) -> None:
        try:
            with self._budget:
                while not (self._is_complete or self._is_given_up or is_enough()):
                    batch = next(self._batches, None)
                    self._is_complete = batch is None
                    self._found.update(batch or ())
        except PastLimitError:
            self._is_given_up = True

    @cached_property
    def _batches(self) -> Iterator[Iterable[int]]:
        game = self._game
        self._found.update(passed for place in self._starts for passed in game.arrival(place))
        return explore_from(game, [game.start(place) for place in self._starts], self._budget)

    @cached_property
    def is_flood(self) -> bool:
        """This says whether a flood finds the reach, with no search over states."""
        game, mechanics = self._game, self._game.mechanics
        if not mechanics.locks and not mechanics.boxes:
            return True
        is_simple = mechanics.is_reversible and not game.movement.has_gravity
        return is_simple and len(self._starts) == 1

    @cached_property
    def _walkable(self) -> int | None:
        """A plain walker's reach on a small map is quickest to find as a bitboard."""
        game = self._game
        is_plain = (
            not (game.mechanics or game.movement.has_gravity) and len(game.board.cells) <= LARGEST_FLOOD
        )
        return walkable_from(game.board, self._starts) if is_plain else None

    @cached_property
    def _bound(self) -> Collection[int] | None:
        """No play gets beyond these places. There is no bound where what is shut or pushed may be of help."""
        game = self._game
        if not game.mechanics:
            return explore(game.board, game.movement, self._starts).reached
        if useful_locks(game) or (game.mechanics.boxes and game.mechanics.ice):
            return None
        return _hopeful_flood(game, self._starts, self._budget)


def explore_from(game: Game, starts: Sequence[State], budget: Budget) -> Iterator[Iterable[int]]:
    """Yields, a few at a time, all the places that a play from some states passes through."""
    if game.mechanics.boxes:
        return PushSearch(game.endless, budget).explore(starts)
    return AreaSearch(MoveGraph(game, budget)).explore(starts)


def _hopeful_flood(game: Game, starts: Sequence[int], budget: Budget) -> set[int]:
    """Floods a game as if there were no boxes, and each key that anyone finds were held by all for good."""
    mechanics, cells, stride = game.mechanics, game.board.cells, game.board.stride
    unlocked = replace(game, mechanics=mechanics.unlocked())
    held: Counter[str] = Counter()
    waiting: defaultdict[tuple[str, int], list[Sequence[int]]] = defaultdict(list)
    paths = [game.arrival(place) for place in starts]
    reached: set[int] = set()
    stood: set[int] = set()
    while paths:
        path = paths.pop()
        needs = (need for place in path for need in mechanics.locks.get(place, ()))
        if lacking := next((need for need in needs if held[need[0]] < need[1]), None):
            waiting[lacking].append(path)
            continue
        for place in path:
            if place in mechanics.gifts and place not in reached:
                held[thing := mechanics.gifts[place]] += 1
                paths += waiting.pop((thing, held[thing]), ())
        reached.update(path)
        queue = [] if path[-1] in stood else [path[-1]]
        stood.add(path[-1])
        budget.spend(0)
        for here in queue:
            is_plain = not game.movement.has_gravity
            for there in (here - 1, here + 1, here - stride, here + stride) if is_plain else ():
                if there in mechanics.obstacles or there in mechanics.gifts:
                    is_plain = False
                elif there not in stood and not cells[there] & BLOCKED:
                    stood.add(there)
                    queue.append(there)
            if not is_plain:
                paths += (step.path for _, step in unlocked.moves(State(here)))
    return reached | stood
