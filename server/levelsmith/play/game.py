"""A game is a level as it is played. Its `step` is what the proof, the route and the preview all follow."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from levelsmith.play.mechanics import NO_MECHANICS, Mechanics
from levelsmith.play.movement import LEFT, RIGHT, STEPS, Move, Movement
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.board import BLOCKED, PORTAL, SOLID, Board
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Needs, Trait

NO_ROOM_FOR_A_BOX = 0xFF ^ Trait.START.value
"""A box cannot be pushed on to a cell with any of these traits."""
_BOARDS_KEPT = 32


class State(NamedTuple):
    """A state is all that decides how a play can go on."""

    place: int
    collected: int = 0
    """This has a bit set for each thing that was picked up and each door that was opened."""
    won: bool = False
    boxes: int = 0
    """This is the bitboard of the places that hold a box."""


class Step(NamedTuple):
    state: State
    path: Sequence[int]
    """The move passes through these places after its start."""


@dataclass(frozen=True, eq=False)
class Game:
    board: Board
    movement: Movement
    starts: Sequence[int] = ()
    goals: Sequence[int] | None = None
    """To enter one of these places wins. Without this list or `targets`, to collect every item does."""
    items: Sequence[int] = ()
    mechanics: Mechanics = NO_MECHANICS
    needs_items: bool = False
    """The goals count only once every item has been picked up."""
    targets: Sequence[int] | None = None
    """The game is won when each of these places holds a box."""

    # Playing

    def start(self, place: int | None = None) -> State:
        """Returns the state after the player's first fall, from a place or else from the first start."""
        path = self.arrival(self.starts[0] if place is None else place)
        return self._after(0, bitboard.of(self.mechanics.boxes), path).state

    def arrival(self, place: int) -> Sequence[int]:
        """Returns a start, and the places of the fall from it unless that ends in a hazard."""
        board = self._board_with(0)
        return [place, *(self._through_teleports(board, self.movement.drop(board, place)) or ())]

    def step(self, state: State, move: Move) -> Step | None:
        """Returns what a move leads to, or None if it cannot be made."""
        if state.won or (self.board.cells[state.place] & PORTAL and state.place not in self.starts):
            return None
        return self._leap(state, move) if self.movement.has_gravity else self._walk(state, move)

    def moves(self, state: State) -> Iterator[tuple[Move, Step]]:
        """Yields every move that can be made, with what it leads to."""
        for move in self.movement.moves(self.board):
            if step := self.step(state, move):
                yield move, step

    def holding(self, state: State) -> Mapping[str, int]:
        """Returns how many of each thing the player holds. Items that give nothing count as "item"."""
        held = {thing: self.held(thing, state.collected) for thing in self._gift_bits}
        plain_items = self.item_bits & ~self.bits_of(self.mechanics.gifts)
        held["item"] = held.get("item", 0) + (state.collected & plain_items).bit_count()
        return {thing: number for thing, number in held.items() if number}

    def cleared(self, state: State) -> list[Cell]:
        """Returns the cells whose tile is gone, because the player took it or opened it."""
        done = set(bitboard.members(state.collected))
        numbered = (*self._pickups.items(), *self._doors.items())
        return [self.board.cell(place) for place, number in numbered if number in done]

    def boxes(self, state: State) -> list[Cell]:
        return [self.board.cell(place) for place in bitboard.members(state.boxes)]

    # What the searches need to know

    @cached_property
    def collects(self) -> bool:
        """This says whether every item must be picked up in one play."""
        return self.needs_items or (self.goals is None and self.targets is None)

    @cached_property
    def essentials(self) -> "Game":
        """This is the same game without what can be picked up to no purpose."""
        items = self.items if self.collects else ()
        if len(items) == len(self.items) and len(self.mechanics.keys) == len(self.mechanics.gifts):
            return self
        return replace(self, items=items, mechanics=replace(self.mechanics, gifts=self.mechanics.keys))

    @cached_property
    def endless(self) -> "Game":
        """This is the same game with no way to win, so that a play goes on past the goal."""
        return replace(self, goals=(), needs_items=self.collects, targets=None)

    @cached_property
    def aimless(self) -> "Game":
        """This is the game as far as it decides where the player can get: with no goal, and no items."""
        return replace(self, goals=(), needs_items=False, targets=None).essentials

    @cached_property
    def bit_count(self) -> int:
        """A state's `collected` has at most this many bits."""
        return len(self._numbers)

    @cached_property
    def item_bits(self) -> int:
        return bitboard.of(self._pickups[place] for place in self.items)

    @cached_property
    def door_bits(self) -> int:
        return bitboard.of(self._doors.values())

    def bits_of(self, places: Iterable[int]) -> int:
        """Returns the bits of `collected` that a player gets by passing through some places."""
        bits, pickups, doors = 0, self._pickups, self._doors
        for place in places:
            if place in pickups:
                bits |= 1 << pickups[place]
            if place in doors:
                bits |= 1 << doors[place]
        return bits

    def held(self, thing: str, collected: int) -> int:
        found, used = self._gift_bits.get(thing, 0), self._used_bits.get(thing, 0)
        return (collected & found).bit_count() - (collected & used).bit_count()

    def holds(self, needs: Needs, collected: int) -> bool:
        return all(self.held(thing, collected) >= number for thing, number in needs)

    @cached_property
    def _numbers(self) -> Mapping[int, int]:
        """This numbers the bits: a pickup by its place, and a door by its first place, negated.

        Those of the `essentials` come first, so that a state of this game is one of that game too.
        """
        mechanics, needed = self.mechanics, self.items if self.collects else ()
        doors = (-door.places[0] for door in mechanics.doors)
        order = dict.fromkeys([*needed, *mechanics.keys, *doors, *self.items, *mechanics.gifts])
        return {key: number for number, key in enumerate(order)}

    @cached_property
    def _pickups(self) -> Mapping[int, int]:
        return {place: number for place, number in self._numbers.items() if place > 0}

    @cached_property
    def _doors(self) -> Mapping[int, int]:
        return {at: self._numbers[-places[0]] for _, places in self.mechanics.doors for at in places}

    @cached_property
    def _gift_bits(self) -> Mapping[str, int]:
        return _by_thing((thing, self._pickups[place]) for place, thing in self.mechanics.gifts.items())

    @cached_property
    def _used_bits(self) -> Mapping[str, int]:
        return _by_thing((thing, self._doors[places[0]]) for thing, places in self.mechanics.doors)

    @cached_property
    def _goals(self) -> frozenset[int]:
        return frozenset(self.goals or ())

    @cached_property
    def _targets(self) -> int:
        return bitboard.of(self.targets or ())

    # The rule of movement

    def _walk(self, state: State, move: Move) -> Step | None:
        if move not in STEPS:
            return None
        cells, mechanics = self.board.cells, self.mechanics
        place, collected, _, boxes = state
        offset = move.dx * self.board.stride + move.dy
        path: list[int] = []
        while self._admits(place := place + offset, move, collected):
            if boxes >> place & 1:
                if path or not self._takes_a_box(place + offset, move, collected, boxes):
                    break
                boxes ^= 1 << place | 1 << place + offset
            path.append(place)
            if place in mechanics.teleports:
                end = mechanics.teleports[place]
                if boxes >> end & 1 or not self._admits(end, None, collected | self.bits_of([place])):
                    return None
                path.append(end)
                break
            if place not in mechanics.ice:
                break
            collected |= self.bits_of([place])
        else:
            if cells[place] & BLOCKED and not cells[place] & SOLID:
                return None  # A wall ends a slide, but a slide into a hazard is not made.
        return self._after(state.collected, boxes, path) if path else None

    def _leap(self, state: State, move: Move) -> Step | None:
        place, collected = state.place, state.collected
        if self._board_with(None).landing(place) is None or not self.movement.allows(self.board, place, move):
            return None
        beside = place + move.dx * self.board.stride
        if beside in self._doors and move in (LEFT, RIGHT) and self._admits(beside, move, collected):
            collected |= 1 << self._doors[beside]
        board = self._board_with(collected)
        path = self._through_teleports(board, self.movement.trail(board, place, move))
        return self._after(collected, 0, path) if path else None

    def _through_teleports(self, board: Board, trail: Iterator[int]) -> list[int] | None:
        """Follows a platformer's trail. A teleport ends it, and the player falls from the other end."""
        path: list[int] = []
        entered: set[int] = set()
        cells, teleports = board.cells, self.mechanics.teleports
        while (place := next(trail, None)) is not None:
            if cells[place] & BLOCKED:
                return None
            path.append(place)
            if place in teleports:
                if place in entered or cells[teleports[place]] & BLOCKED:
                    return None
                entered.add(place)
                path.append(teleports[place])
                trail = self.movement.drop(board, teleports[place])
        return path

    def _admits(self, place: int, move: Move | None, collected: int) -> bool:
        """Says whether the player can enter a place. One who comes by a teleport makes no move."""
        mechanics = self.mechanics
        if self.board.cells[place] & BLOCKED or (move and mechanics.one_ways.get(place, move) != move):
            return False
        needs = mechanics.locks.get(place)
        return not needs or self._is_opened(place, collected) or self.holds(needs, collected)

    def _is_opened(self, place: int, collected: int) -> bool:
        return place in self._doors and bool(collected >> self._doors[place] & 1)

    def _takes_a_box(self, place: int, move: Move, collected: int, boxes: int) -> bool:
        if self.board.cells[place] & NO_ROOM_FOR_A_BOX or boxes >> place & 1:
            return False
        is_shut = place in self._doors and not self._is_opened(place, collected)
        return not is_shut and self._admits(place, move, collected)

    @cached_property
    def _board_with(self) -> Callable[[int | None], Board]:
        """This gives the board as a platformer meets it, whose shut locks are solid. None shuts them all."""
        board, locks = self.board, self.mechanics.locks
        if not locks:
            return lambda collected: board

        def is_open(place: int, collected: int) -> bool:
            if place in self._doors:
                return self._is_opened(place, collected)
            return self.holds(locks[place], collected)

        @lru_cache(_BOARDS_KEPT)
        def board_with(collected: int | None) -> Board:
            cells = bytearray(board.cells)
            for place in locks:
                if collected is None or not is_open(place, collected):
                    cells[place] = SOLID
            return board._replace(cells=cells)

        return board_with

    def _after(self, collected: int, boxes: int, path: Sequence[int]) -> Step:
        """Follows a path as far as the play lasts: a win ends it, even in the middle of a move."""
        anywhere = self.goals is None and self.targets is None
        for length, place in enumerate(path, start=1):
            if place in self._pickups or place in self._doors:
                collected |= self.bits_of([place])
            is_at_goal = anywhere or place in self._goals
            if is_at_goal and (not self.collects or collected & self.item_bits == self.item_bits):
                return Step(State(place, collected, True, boxes), path[:length])
        won = self.targets is not None and boxes & self._targets == self._targets
        return Step(State(path[-1], collected, won, boxes), path)


def _by_thing(numbered: Iterable[tuple[str, int]]) -> dict[str, int]:
    numbers = defaultdict(list)
    for thing, number in numbered:
        numbers[thing].append(number)
    return {thing: bitboard.of(each) for thing, each in numbers.items()}
