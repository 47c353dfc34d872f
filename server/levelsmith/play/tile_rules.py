"""The rules that a table of tiles can state: walking or cell jumps, with the `Mechanics`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple, Self

from levelsmith.caching import cached_property
from levelsmith.play.inventory import Inventory
from levelsmith.play.movement import WALKING, Movement, Path
from levelsmith.play.rules import Move, Rules, Step, View
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import BLOCKED, PORTAL, SOLID, Board
from levelsmith.tilemap.tile import Trait

NO_ROOM_FOR_A_BOX = 0xFF ^ Trait.START.value
"""A box cannot be pushed on to a cell with any of these traits."""
_BOARDS_KEPT = 32


class TileState(NamedTuple):
    place: int
    collected: int = 0
    """The `Inventory` bits of what was picked up, opened and switched."""
    won: bool = False
    boxes: int = 0
    """The bitboard of the places that hold a box."""


TileStep = Step[TileState]


@dataclass(frozen=True, eq=False)
class TileRules(Rules[TileState]):
    movement: Movement = WALKING
    is_endless: bool = False
    """Whether play goes on through a goal."""

    def arrivals(self, start: int) -> Sequence[TileStep]:
        """A straight first fall is no move. One that is steered is a move from the start itself."""
        boxes = bitboard.of(self.map.mechanics.boxes)
        at_start = self._after("", 0, boxes, [start])
        if not self.has_gravity or at_start.state.won or self.is_supported(start, 0):
            return [at_start]
        board = self.board_with(0)
        straight = self._trace(board, start, "")
        if straight is None:
            return [at_start]
        landed = self._after("", 0, boxes, [start, *straight])
        can_steer = len(list(islice(self.moves(at_start.state), 2))) > 1
        return [landed, at_start] if can_steer else [landed]

    def moves(self, state: TileState) -> Iterable[TileStep]:
        if self._has_ended(state):
            return ()
        if self.has_gravity and state.place in self.map.mechanics.doorways:
            return self._within_doorway(state.place).moves(state)
        if self.has_gravity:
            return self._leaps(state, self._marks)
        return filter(None, [self._walk(state, move) for move in self.offsets])

    def step(self, state: TileState, move: Move) -> TileStep | None:
        """A platformer's move may be any path that the rules allow, and not only one that `moves` lists."""
        move = move.lower()
        if self._has_ended(state):
            return None
        if not self.has_gravity:
            return self._walk(state, move) if move in self.offsets else None
        if state.place in self.map.mechanics.doorways:
            return self._within_doorway(state.place).step(state, move)
        letters, collected = move.strip("()"), state.collected
        if not letters or not self.offsets.keys() >= set(letters):
            return None
        collected |= self._door_opened(state, state.place + self.offsets[letters[0]])
        path = self._trace(self.board_with(collected), state.place, letters)
        return next(self._leaps(state, frozenset(path), only=path), None) if path else None

    def repeated(self, move: Move, times: int) -> list[Move]:
        """A walker has no jumps, so brackets only group steps, as in Sokoban's `3(dr)`."""
        for diagonal in (move, f"({move[-2:0:-1]})"):
            if diagonal in self.offsets:
                return [diagonal] * times
        return [move] * times if self.has_gravity else [*move.strip("()")] * times

    def is_won(self, state: TileState) -> bool:
        return state.won

    def view(self, state: TileState) -> View:
        holding, cleared = self.inventory.holding(state.collected), self.inventory.cleared(state.collected)
        signals = self.inventory.signals
        gates = [place for place in signals.shutters if signals.is_open(place, state.collected)]
        boxes = bitboard.members(state.boxes)
        return View(state.place, holding, cleared, boxes, signals.lit(state.collected), gates)

    @property
    def has_gravity(self) -> bool:
        return self.movement.has_gravity

    @property
    def traps_by_design(self) -> bool:
        return bool(self.map.mechanics.boxes or self.map.mechanics.ice)

    @property
    def advice(self) -> str:
        return self.movement.advice

    def for_travel(self) -> Self:
        return self.on(self.map.for_travel())

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.map)

    @cached_property
    def offsets(self) -> Mapping[Move, int]:
        """The distance from a place to its neighbour, for each step."""
        stride = self.map.board.stride
        steps = {"l": -stride, "r": stride, "u": -1, "d": 1}
        if self.movement.diagonals:
            steps |= {f"({up}{side})": steps[up] + steps[side] for up in "ud" for side in "lr"}
        return steps

    def _has_ended(self, state: TileState) -> bool:
        has_left = self.map.board.cells[state.place] & PORTAL and state.place not in self.map.starts
        return state.won or bool(has_left)

    def _after(self, move: Move, collected: int, boxes: int, path: Sequence[int]) -> TileStep:
        """Follow a path as far as the play lasts: a win ends it, even in the middle of a move."""
        map, inventory, signals = self.map, self.inventory, self.inventory.signals
        needed = inventory.item_bits if map.collects else 0
        wins_anywhere = map.goals is None and bool(needed)
        for length, place in enumerate(path, start=1):
            if place in inventory.pickups or place in inventory.doors:
                collected |= inventory.bits_of([place])
            if place in signals.switches and self._is_entered(move, path, length - 1):
                collected = signals.entered(place, collected)
            is_at_goal = wins_anywhere or place in self._goals
            if is_at_goal and collected & needed == needed and not self.is_endless:
                return Step(move, TileState(place, collected, True, boxes), path[:length])
        if signals.plates:
            collected = signals.pressed(collected, path[-1], boxes)
        is_done = bool(map.targets) and boxes & self._targets == self._targets
        won = is_done and move.isupper() and not self.is_endless
        return Step(move, TileState(path[-1], collected, won, boxes), path)

    def _is_entered(self, move: Move, path: Sequence[int], index: int) -> bool:
        """Say whether a path steps into one of its places. To start or to arrive there sets nothing off."""
        if not index:
            return bool(move)
        return self.map.mechanics.teleports.get(path[index - 1]) != path[index]

    def _within_doorway(self, place: int) -> Self:
        """Return the rules for a move that begins in a doorway, which that move does not set off."""
        mechanics = self.map.mechanics
        first = mechanics.doorways[place]
        if first not in self._doorway_rules:
            others = {
                at: end for at, end in mechanics.teleports.items() if mechanics.doorways.get(at) != first
            }
            inert = replace(mechanics, teleports=others, doorways={})
            self._doorway_rules[first] = self.on(replace(self.map, mechanics=inert))
        return self._doorway_rules[first]

    @cached_property
    def _doorway_rules(self) -> dict[int, Self]:
        return {}

    @cached_property
    def _goals(self) -> frozenset[int]:
        return frozenset(self.map.goals or ())

    @cached_property
    def _targets(self) -> int:
        return bitboard.of(self.map.targets or ())

    # Walking

    def _walk(self, state: TileState, move: Move) -> TileStep | None:
        cells, mechanics, inventory = self.map.board.cells, self.map.mechanics, self.inventory
        place, collected, _, boxes = state
        offset, doorways = self.offsets[move], mechanics.doorways
        path: list[int] = []
        while self._admits(place := place + offset, move, collected):
            if boxes >> place & 1:
                if path or len(move) > 1 or not self._takes_a_box(place + offset, move, collected, boxes):
                    break
                boxes ^= 1 << place | 1 << place + offset
            path.append(place)
            if place in mechanics.teleports and doorways.get(place, place) != doorways.get(place - offset):
                end = mechanics.teleports[place]
                if boxes >> end & 1 or not self._admits(end, None, collected | inventory.bits_of([place])):
                    return None
                path.append(end)
                break
            if place not in mechanics.ice:
                break
            collected |= inventory.bits_of([place])
        else:
            if cells[place] & BLOCKED and not cells[place] & SOLID:
                return None  # A wall ends a slide, but a slide into a hazard is not made.
        if not path:
            return None
        return self._after(move if boxes == state.boxes else move.upper(), state.collected, boxes, path)

    def _admits(self, place: int, move: Move | None, collected: int) -> bool:
        """Say whether the player can enter a place. One who comes by a teleport makes no move."""
        mechanics = self.map.mechanics
        if self.map.board.cells[place] & BLOCKED or (move and mechanics.one_ways.get(place, move) != move):
            return False
        return place not in mechanics.barriers or self.inventory.unlocks(place, collected)

    def _takes_a_box(self, place: int, move: Move, collected: int, boxes: int) -> bool:
        if self.map.board.cells[place] & NO_ROOM_FOR_A_BOX or boxes >> place & 1:
            return False
        is_shut = place in self.inventory.doors and not self.inventory.has_opened(place, collected)
        return not is_shut and self._admits(place, move, collected)

    # Jumping

    @cached_property
    def board_with(self) -> Callable[[int | None], Board]:
        """The board as a platformer meets it, whose shut locks are solid. None shuts them all."""
        board, locks, inventory = self.map.board, self.map.mechanics.locks, self.inventory
        barriers = self.map.mechanics.barriers
        if not barriers:
            return lambda collected: board

        def is_open(place: int, collected: int) -> bool:
            if not inventory.signals.is_open(place, collected):
                return False
            if place in inventory.doors:
                return inventory.has_opened(place, collected)
            return inventory.holds(locks.get(place, ()), collected)

        @lru_cache(_BOARDS_KEPT)
        def board_with(collected: int | None) -> Board:
            cells = bytearray(board.cells)
            for place in barriers:
                if collected is None or not is_open(place, collected):
                    cells[place] = SOLID
            return board._replace(cells=cells)

        return board_with

    def is_supported(self, place: int, collected: int) -> bool:
        """A gate that opens under the player's feet holds until the next move."""
        return self.board_with(collected).is_supported(place) or self.board_with(None).is_supported(place)

    def falls(
        self, board: Board, takeoffs: Iterable[Path], marks: frozenset[int] = frozenset()
    ) -> Iterator[Path]:
        """Yield whole paths. A teleport ends a takeoff or a fall, and the player falls from its other end."""
        return self._falls(board, takeoffs, board.is_free, marks, ())

    def _falls(
        self,
        board: Board,
        takeoffs: Iterable[Path],
        is_free: Callable[[int], bool],
        marks: frozenset[int],
        used: Path,
    ) -> Iterator[Path]:
        teleports = self.map.mechanics.teleports
        if teleports:
            takeoffs = (path for path in takeoffs if teleports.keys().isdisjoint(path[:-1]))
        stops = teleports.keys() - {teleports[used[-1]]} if used else teleports
        for path in self.movement.falls(board, takeoffs, is_free, marks, stops):
            if path[-1] not in stops:
                yield path
            elif path[-1] not in used:
                onwards = self._falls(board, [(teleports[path[-1]],)], is_free, marks, (*used, path[-1]))
                yield from (path + rest for rest in onwards)

    def _leaps(self, state: TileState, marks: frozenset[int], only: Path | None = None) -> Iterator[TileStep]:
        """Yield a platformer's moves, or the one that takes `only` this path, whose places are the marks."""
        place, collected = state.place, state.collected
        board = self.board_with(collected)

        def is_free(there: int) -> bool:
            return not board.cells[there] & BLOCKED and (only is None or there in marks or there == place)

        def steps(paths: Iterable[Path], collected: int) -> Iterator[TileStep]:
            for path in paths:
                if only in (None, path):
                    yield self._after(self._spelling(place, path), collected, 0, path)

        if not self.is_supported(place, collected):
            yield from steps(
                (path[1:] for path in self._falls(board, [(place,)], is_free, marks, ())), collected
            )
            return
        takeoffs = self.movement.takeoffs(board, place, is_free)
        yield from steps(self._falls(board, takeoffs, is_free, marks, ()), collected)
        for beside in (place - board.stride, place + board.stride):
            if door := self._door_opened(state, beside):
                board = self.board_with(collected | door)
                yield from steps(self._falls(board, [(beside,)], is_free, marks, ()), collected | door)

    def _door_opened(self, state: TileState, beside: int) -> int:
        """Return the bit of a shut door that a step sideways into a place opens, or else 0."""
        inventory = self.inventory
        if beside not in inventory.doors or abs(beside - state.place) == 1 or not self.movement.run:
            return 0
        if inventory.has_opened(beside, state.collected) or not inventory.unlocks(beside, state.collected):
            return 0
        return 1 << inventory.doors[beside]

    @cached_property
    def _marks(self) -> frozenset[int]:
        """The places that make two paths to one landing differ."""
        return self._goals.union(self.inventory.pickups, self.map.mechanics.switches)

    def _trace(self, board: Board, place: int, letters: str) -> Path | None:
        """Return the places that some letters and a straight fall enter, unless one of them is not free."""
        teleports, path, used = self.map.mechanics.teleports, list[int](), set[int]()
        offsets = iter([self.offsets[letter] for letter in letters])
        while offset := next(offsets, 0 if board.is_supported(place) else 1):
            path.append(place := place + offset)
            if place in teleports and board.is_free(place):
                if place in used:
                    return None
                used.add(place)
                path.append(place := teleports[place])
            if not board.is_free(place):
                return None
        return tuple(path)

    def _spelling(self, start: int, path: Path) -> Move:
        """Spell a path without its last straight fall, or the hop of a teleport."""
        teleports, letters, hops = self.map.mechanics.teleports, "", False
        for here, there in pairwise((start, *path)):
            if not hops:
                letters += self._letters[there - here]
            hops = not hops and there in teleports
        letters = letters.rstrip("d") or "d"
        return letters if len(letters) == 1 else f"({letters})"

    @cached_property
    def _letters(self) -> Mapping[int, str]:
        return {offset: letter for letter, offset in self.offsets.items()}
