"""Cell jumps in a level that changes as it is played: tiles crumble, and what is held changes the jump."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.movement import Movement
from levelsmith.play.rules import Move, Rules, Step, View
from levelsmith.play.search import PlainSearch
from levelsmith.play.tile_rules import TileRules, TileState, TileStep

_STAGES_KEPT = 256


class ChangingState(NamedTuple):
    tiles: TileState
    crumbled: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class _Stage(TileRules):
    """The rules of one move, during which nothing changes."""

    @cached_property
    def _marks(self) -> frozenset[int]:
        """A path that spares a crumbling tile differs from one that treads on it."""
        tops = (place - 1 for place in self.map.mechanics.crumbling)
        return TileRules(self.map, self.movement)._marks.union(tops)


@dataclass(frozen=True, eq=False)
class ChangingRules(Rules[ChangingState]):
    movement: Movement

    def arrivals(self, start: int) -> Sequence[Step[ChangingState]]:
        return [Step(step.move, ChangingState(step.state), step.path) for step in self.first.arrivals(start)]

    def moves(self, state: ChangingState) -> Iterable[Step[ChangingState]]:
        steps = [*self._now(state).moves(state.tiles), *self._rides(state)]
        return filter(None, (self._crumbling(state, step) for step in steps))

    def step(self, state: ChangingState, move: Move) -> Step[ChangingState] | None:
        rides = (ride for ride in self._rides(state) if ride.move == move.lower())
        step = self._now(state).step(state.tiles, move) or next(rides, None)
        return self._crumbling(state, step) if step else None

    def is_won(self, state: ChangingState) -> bool:
        return state.tiles.won

    def view(self, state: ChangingState) -> View:
        view = self.first.view(state.tiles)
        return view._replace(cleared=[*view.cleared, *sorted(state.crumbled)])

    @property
    def has_gravity(self) -> bool:
        return True

    @property
    def advice(self) -> str:
        return self.movement.advice

    def for_travel(self) -> Self:
        return self.on(self.map.for_travel())

    def roughly(self) -> TileRules:
        return TileRules(self.map, self.movement.holding(self.map.mechanics.powers))

    @cached_property
    def first(self) -> TileRules:
        """The rules before anything has changed."""
        return self._stages(self.movement, frozenset())

    def _now(self, state: ChangingState) -> TileRules:
        held, collected = self.first.inventory.held, state.tiles.collected
        things = [thing for thing in self.map.mechanics.powers if held(thing, collected)]
        return self._stages(self.movement.holding(things), state.crumbled)

    def _rides(self, state: ChangingState) -> Iterator[TileStep]:
        """A track is a platform to whoever can jump. It also takes up a player who cannot."""
        tracks, place = self.map.mechanics.tracks, state.tiles.place
        if place + 1 in tracks and not self._now(state).movement.rise:
            hops = self._stages(Movement(rise=1, run=1), state.crumbled).moves(state.tiles)
            yield from (hop for hop in hops if len(hop.path) <= 2 and hop.state.place + 1 in tracks)

    def _crumbling(self, state: ChangingState, step: TileStep) -> Step[ChangingState] | None:
        """No move ends on a tile that it has left."""
        under = (place + 1 for place in (state.tiles.place, *step.path[:-1]))
        crumbled = state.crumbled | self.map.mechanics.crumbling.intersection(under)
        if step.state.place + 1 in crumbled - state.crumbled and not step.state.won:
            return None
        return Step(step.move, ChangingState(step.state, crumbled), step.path)

    @cached_property
    def _stages(self) -> Callable[[Movement, frozenset[int]], TileRules]:
        @lru_cache(_STAGES_KEPT)
        def stage(movement: Movement, crumbled: frozenset[int]) -> TileRules:
            cells = bytearray(self.map.board.cells)
            for place in crumbled:
                cells[place] = 0
            return _Stage(replace(self.map, board=self.map.board._replace(cells=cells)), movement)

        return stage


class ChangingSearch(PlainSearch[ChangingState]):
    """The plain search, without the pickups that do not bear on winning."""

    rules: ChangingRules

    def __init__(self, rules: Rules[ChangingState], budget: Budget) -> None:
        super().__init__(rules.on(rules.map.without_extras()), budget)

    @classmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        return type(rules) is ChangingRules

    def reduced(self, state: ChangingState) -> ChangingState:
        collected = state.tiles.collected & (1 << self.rules.first.inventory.size) - 1
        return state._replace(tiles=state.tiles._replace(collected=collected))
