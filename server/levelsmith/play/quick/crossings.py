"""The searches of a crossing: a map on which the player has only to get to a goal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from math import inf

from levelsmith.caching import cached_property
from levelsmith.play.quick.jumps import BoardJumps
from levelsmith.play.quick.tile_search import TileSearch
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.play.walk_search import WalkSearch, walkable_from
from levelsmith.tilemap.board import LADDER, PORTAL


class CrossingSearch(TileSearch):
    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return rules.map.goals is not None and not (rules.map.needs_items and rules.map.items)

    def explore(self, states: Sequence[TileState]) -> Iterator[Iterable[int]]:
        yield self.reached_from([state.place for state in states])

    def flood(self) -> Collection[int]:
        return self.reached_from(self.map.starts)

    def reached_from(self, places: Sequence[int]) -> Collection[int]:
        return walkable_from(self.map.board, places)


class WalkCrossing(CrossingSearch):
    _latest: tuple[list[int], WalkSearch] | None = None

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return super().suits(rules) and not rules.has_gravity

    def can_win(self, states: Sequence[TileState]) -> bool:
        return any(place in self._winnable for place in self._places(states))

    def fewest_moves(self, states: Sequence[TileState]) -> int | None:
        return self._walk(states).moves

    def solve(self, states: Sequence[TileState], *, best: bool = True) -> Tour[TileState]:
        route = list(map(self.map.board.place, self._walk(states).route()))
        letters = {offset: letter for letter, offset in self.rules.offsets.items()}
        start = next(state for state in states if state.place == route[0])
        return Tour(start, [letters[there - here] for here, there in pairwise(route)])

    def soft_lock(self, states: Sequence[TileState]) -> None:
        return None

    def _walk(self, states: Sequence[TileState]) -> WalkSearch:
        """Return the search towards the goal. A route and its length are asked for in turn, and share it."""
        places, latest = self._places(states), self._latest
        if latest is None or latest[0] != places:
            latest = self._latest = places, WalkSearch(self.map.board, places, self.map.goals or ())
        return latest[1]

    def _places(self, states: Sequence[TileState]) -> list[int]:
        """Return the places of the players who have not left the map by a portal."""
        cells, starts = self.map.board.cells, self.map.starts
        return [place for place, _, won, _ in states if won or not cells[place] & PORTAL or place in starts]

    @cached_property
    def _winnable(self) -> Collection[int]:
        self.budget.spend_steps(len(self.map.board.cells) // 10)
        return self.reached_from(self.map.goals or ())


class JumpCrossing(CrossingSearch):
    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        return super().suits(rules) and rules.has_gravity

    def can_win(self, states: Sequence[TileState]) -> bool:
        return self.fewest_moves(states) is not None

    def fewest_moves(self, states: Sequence[TileState]) -> int | None:
        fewest = min(map(self._distance, states), default=inf)
        return None if fewest == inf else int(fewest)

    def solve(self, states: Sequence[TileState], *, best: bool = True) -> Tour[TileState]:
        start = state = min(states, key=self._distance)
        moves = []
        while not state.won:
            self.budget.spend(0)
            distance = self._distance(state)
            step = next(step for step in self.rules.moves(state) if self._distance(step.state) < distance)
            moves.append(step.move)
            state = step.state
        return Tour(start, moves)

    def soft_lock(self, states: Sequence[TileState]) -> Tour[TileState] | None:
        jumps = BoardJumps(self.map.board, self.rules.movement, self.budget, stops=self.map.goals or ())
        layers = []
        for layer in _layers(jumps, [state.place for state in states if not state.won]):
            layers.append(layer)
            if lost := [place for place in layer if place not in self._distances]:
                way = [min(lost)]
                for earlier in reversed(layers[:-1]):
                    way.append(min(jumps.before(way[-1:], layers[0]) & earlier))
                return self.tour_through([TileState(place) for place in reversed(way)])
        return None

    def reached_from(self, places: Sequence[int]) -> Collection[int]:
        layer, sources = set(places), set[int]()
        while layer:
            sources |= layer
            layer.update(self._climb_down(layer, sources))
            layer = self._jumps.after(layer) - sources
        return sources | self._jumps.passed(sources)

    def _climb_down(self, places: Iterable[int], seen: set[int]) -> list[int]:
        """Return the new rungs under some places, and add them to `seen`. That saves a pass for each."""
        board, rungs = self.map.board, []
        for place in places:
            below = place + 1
            while board.cells[below] & LADDER and board.is_free(below) and below not in seen:
                seen.add(below)
                rungs.append(below)
                below += 1
        return rungs

    def _distance(self, state: TileState) -> float:
        return 0 if state.won else self._distances.get(state.place, inf)

    @cached_property
    def _jumps(self) -> BoardJumps:
        return BoardJumps(self.map.board, self.rules.movement, self.budget)

    @cached_property
    def _distances(self) -> Mapping[int, int]:
        """The fewest moves that win from each foothold and start."""
        distances: dict[int, int] = {}
        airborne = [start for start in self.map.starts if not self.map.board.is_supported(start)]
        layer, moves = self._jumps.before_passing(self.map.goals or (), airborne), count(1)
        while layer:
            distances |= dict.fromkeys(layer, next(moves))
            layer = {place for place in self._jumps.before(layer, airborne) if place not in distances}
        return distances


def _layers(jumps: BoardJumps, sources: Iterable[int]) -> Iterator[set[int]]:
    """Yield some places, then the new landings after one move, after two, and so on."""
    layer, seen = set(sources), set[int]()
    while layer:
        yield layer
        seen |= layer
        layer = jumps.after(layer) - seen
