"""What the quick searches share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.quick.move_graph import charged_moves, useful_locks
from levelsmith.play.rules import Rules
from levelsmith.play.search import Search, breadth_first, way_to
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.play.walk_search import WalkSearch
from levelsmith.tilemap.board import BLOCKED

MOST_PICKUPS = 10_000
"""A search over states tells at most this many items, keys and doors apart."""
_STEPS_A_PLACE = 10


class TileSearch(Search[TileState]):
    """A search of `TileRules` themselves. A subclass of those may move in any way, so none accepts it."""

    rules: TileRules
    mechanics: ClassVar[frozenset[str]] = frozenset()
    """The `Mechanics.kinds` that it knows."""
    knows_diagonals: ClassVar[bool] = False
    state_cost: ClassVar[float] = 1

    def __init__(self, rules: Rules[TileState], budget: Budget) -> None:
        self.map = rules.map.without_extras()
        super().__init__(rules.on(self.map), budget)

    @classmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        mechanics = rules.map.mechanics
        unknown = mechanics.kinds - cls.mechanics
        is_known = not unknown or (unknown == {"gifts"} and not mechanics.keys)
        if type(rules) is not TileRules or (rules.movement.diagonals and not cls.knows_diagonals):
            return False
        return is_known and cls.suits(rules)

    @classmethod
    def suits(cls, rules: TileRules) -> bool:
        """Say whether it knows the movement and the goal."""
        return True

    def reduced(self, state: TileState) -> TileState:
        if not state.collected:
            return state
        return state._replace(collected=state.collected & (1 << self.rules.inventory.size) - 1)

    def bound(self) -> Collection[int] | None:
        return self._bound

    def can_win_after(self, state: TileState, after: TileState) -> bool:
        """Say whether a move from a state that can be won leads to one that can."""
        return self.can_win([after])

    def way_to_a_loss(
        self,
        states: Sequence[TileState],
        successors: Callable[[TileState], Iterable[TileState]],
        key: Callable[[TileState], Hashable] | None = None,
    ) -> list[TileState] | None:
        """Search breadth first for a state that is lost."""
        visited: set[int] = set()

        def unfinished(state: TileState) -> list[TileState]:
            following = [after for after in successors(state) if not after.won]
            if state.place in visited:
                self.budget.spend(self.state_cost * max(len(following) / _STEPS_A_PLACE, 1))
            else:
                visited.add(state.place)
                self.budget.spend_steps(_STEPS_A_PLACE + len(following))
            return following

        came_from: dict[TileState, TileState | None] = {state: None for state in states if not state.won}
        for after in breadth_first(came_from, unfinished, key):
            if not self.can_win_after(came_from[after] or after, after):
                return way_to(after, came_from)
        return None

    def hopeful_flood(self, states: Sequence[TileState]) -> set[int]:
        """Flood a walker's map as if there were no boxes, and each key that is found were held for good."""
        mechanics, cells, inventory = self.map.mechanics, self.map.board.cells, self.rules.inventory
        unlocked = replace(self.rules, map=replace(self.map, mechanics=mechanics.unlocked()), is_endless=True)
        taken = {place for state in states for place in inventory.cleared(state.collected)}
        held: Counter[str] = Counter()
        for place in taken:
            held.update(dict(mechanics.gifts.get(place, ())))
        waiting: defaultdict[tuple[str, int], list[Sequence[int]]] = defaultdict(list)
        paths: list[Sequence[int]] = [[state.place] for state in states]
        reached: set[int] = set()
        stood: set[int] = set()
        while paths:
            path = paths.pop()
            needs = (need for place in path for need in mechanics.locks.get(place, ()))
            if lacking := next((need for need in needs if held[need[0]] < need[1]), None):
                waiting[lacking].append(path)
                continue
            for place in path:
                if place in mechanics.gifts and place not in taken:
                    taken.add(place)
                    held.update(dict(mechanics.gifts[place]))
                    for need in [need for need in waiting if held[need[0]] >= need[1]]:
                        paths += waiting.pop(need)
            reached.update(path)
            queue = [] if path[-1] in stood else [path[-1]]
            stood.add(path[-1])
            for here in queue:
                is_plain = True
                for offset in self.rules.offsets.values():
                    there = here + offset
                    if there in unlocked.map.mechanics.obstacles:
                        is_plain = False
                    elif there in stood or cells[there] & BLOCKED:
                        continue
                    elif there in mechanics.locks or there in mechanics.gifts:
                        paths.append([there])
                    else:
                        stood.add(there)
                        queue.append(there)
                if not is_plain:
                    paths += (step.path for step in charged_moves(unlocked, TileState(here), self.budget))
            self.budget.spend_steps(_STEPS_A_PLACE + 2 * len(queue))
        return reached | stood

    @cached_property
    def _bound(self) -> Collection[int] | None:
        """Where what is shut or pushed may be of help, only the walls bound a play."""
        mechanics = self.map.mechanics
        if not (mechanics.gates or mechanics.doors or mechanics.boxes):
            return None
        is_helped = useful_locks(self.rules) or (mechanics.ice and (mechanics.boxes or mechanics.shutters))
        if self.rules.has_gravity or is_helped or self.map.pickups > MOST_PICKUPS:
            return WalkSearch(self.map.board, [*self.map.starts, *mechanics.teleports.values()]).reached
        return self.hopeful_flood(self.rules.first_states())
