"""What leads where: the moves of a walker from zone to zone, and what each asks for and does."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.effort import Budget
from levelsmith.play.rules import Move
from levelsmith.play.tile_rules import TileRules, TileState
from levelsmith.play.zones.dials import MOST_DIALS, Dials
from levelsmith.play.zones.ground import Ground
from levelsmith.tilemap import bitboard

_STEPS_A_PASSAGE = 15


class Passage(NamedTuple):
    origin: int
    move: Move
    path: Sequence[int]
    to: int
    """The zone in which it ends."""
    stops: Sequence[int]
    """The places of its path that ask for something or do something."""


class Situation(NamedTuple):
    """Some states in one zone, which differ only in their signals."""

    zone: int
    held: int
    """The bits of `collected` that are not among the dials."""
    settings: int


class ZoneGraph:
    def __init__(self, rules: TileRules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self._map, self._mechanics = map, mechanics = rules.map, rules.map.mechanics
        self._inventory, self._signals = rules.inventory, rules.inventory.signals
        self._goals = frozenset(map.goals or ())
        self._stops = self._goals.union(self._inventory.pickups, mechanics.barriers, mechanics.switches)
        self._marked = self._stops | mechanics.obstacles
        self.ground = Ground(map.board, map.parts, self._marked, rules.offsets, budget)

        switches = self._signals.switches.values()
        toggled, put_on, put_off = (reduce(or_, (each[n] for each in switches), 0) for n in range(3))
        shutting = reduce(or_, (off for _, off in self._signals.shutters.values()), 0)
        self._turning = toggled | put_off | put_on & shutting
        """The signals that may be better off than on. Any other is as good as a key."""
        self.dials = Dials([1 << bit for bit in bitboard.members(self._turning)[:MOST_DIALS]])
        self.doors = self._inventory.door_bits & ~self._sole_doors()
        """The doors whose key may be needed elsewhere."""
        self.choices = self.doors | self._turning & ~self.dials.bits
        """The bits of `held` that may be better unset."""
        pickups = bitboard.of(self._inventory.pickups.values())
        self._kept = pickups | self.choices | put_on & ~self._turning
        self._shutters = {
            place: ([(bits, self.dials.with_any(bits)) for bits in on], off, ~self.dials.with_any(off))
            for place, (on, off) in self._signals.shutters.items()
        }
        self._undoable: dict[Hashable, bool] = {}

    def situation_of(self, state: TileState) -> Situation:
        zone = self.ground.zone_of(state.place)
        return Situation(zone, state.collected & self._kept, self.dials.setting_of(state.collected))

    @cached_property
    def passages(self) -> Mapping[int, Sequence[Passage]]:
        """Every move out of each zone, if all locks stood open."""
        board, zone_of = self._map.board, self.ground.zone_of
        passages: defaultdict[int, list[Passage]] = defaultdict(list)
        for origin, move, path in self._moves():
            self.budget.spend_steps(_STEPS_A_PASSAGE)
            if board.is_free(origin):
                stops = tuple(filter(self._stops.__contains__, path))
                passages[zone_of(origin)].append(Passage(origin, move, path, zone_of(path[-1]), stops))
        return passages

    @cached_property
    def exits(self) -> Mapping[int, Sequence[Passage]]:
        """The same, with one of all that differ only in where they cross."""
        exits: defaultdict[int, Sequence[Passage]] = defaultdict(list)
        for zone, passages in self.passages.items():
            exits[zone] = list({self.effect(each): each for each in passages}.values())
        return exits

    def effect(self, passage: Passage) -> Hashable:
        """Return what is equal for the passages from a zone that do the same."""
        return passage.to, *filter(self._marked.__contains__, passage.path)

    def cross(self, passage: Passage, held: int, settings: int) -> tuple[int, int, bool]:
        """Return what is held after a passage, in which settings, and if that wins. No setting is no way."""
        if not passage.stops:
            return held, settings, False
        inventory, is_won = self._inventory, False
        pressed = self._signals.plates.get(passage.origin, 0)
        for place in passage.stops:
            if place in self._shutters:
                settings &= self._open_in(place, held | pressed)
            needs = self._mechanics.locks.get(place)
            if needs and not (inventory.has_opened(place, held) or inventory.holds(needs, held)):
                return held, 0, False
            held |= inventory.bits_of([place]) & self._kept
            is_at_goal = self._map.goals is None or place in self._goals
            is_won |= is_at_goal and self._map.has_goal and not inventory.item_bits & ~held
        if switch := self._signals.switches.get(passage.path[0]):
            held = self._signals.entered(passage.path[0], held) & self._kept
            settings = self.dials.switched(settings, *switch)
        return held, settings, is_won

    def can_undo(self, zone: int, passage: Passage) -> bool:
        """Say whether a player can surely come back from a passage, with every signal as it was.

        Such a move loses no game, unless it spends a key.
        """
        key = zone, self.effect(passage)
        if key not in self._undoable:
            is_over = zone in self._goals and not self._inventory.item_bits
            self._undoable[key] = is_over or self._ends_play(passage) or self._has_way_back(zone, passage)
        return self._undoable[key]

    def _has_way_back(self, zone: int, passage: Passage) -> bool:
        """The way may pass the kinds of lock that the player has just passed."""
        if not self._keeps_signals(passage):
            return False
        passed = filter(self._stays_open, (zone, *passage.stops))
        known = {self._kind_of_lock(place) for place in passed}
        zones, seen = [passage.to], {passage.to}
        for here in zones:
            if zone in seen:
                break
            self.budget.spend_steps(3 * len(self.exits[here]))
            for each in self.exits[here]:
                if each.to in seen or self._ends_play(each) or not self._keeps_signals(each):
                    continue
                locks = filter(self._mechanics.barriers.__contains__, each.stops)
                if known.issuperset(map(self._kind_of_lock, locks)):
                    seen.add(each.to)
                    zones.append(each.to)
        return zone in seen

    def _kind_of_lock(self, place: int) -> Hashable:
        return self._mechanics.barriers.get(place), self._inventory.doors.get(place)

    def _stays_open(self, place: int) -> bool:
        """Say whether a lock that the player has just entered is sure to be open still."""
        mechanics = self._mechanics
        if place not in mechanics.shutters:
            return True
        if place in mechanics.switches or place in self._map.starts or self._has_switching_teleports:
            return False
        return self._held_signals.isdisjoint(mechanics.shutters[place].signals)

    @cached_property
    def _held_signals(self) -> frozenset[Hashable]:
        return frozenset(signal for signals in self._mechanics.plates.values() for signal in signals)

    @cached_property
    def _has_switching_teleports(self) -> bool:
        return not self._mechanics.teleports.keys().isdisjoint(self._mechanics.switches)

    def _keeps_signals(self, passage: Passage) -> bool:
        """A lever beside plain floor does, because the player can step off it and on again."""
        place = passage.path[0]
        toggles, sets, clears = self._signals.switches.get(place, (0, 0, 0))
        if not (toggles | sets | clears) & self._turning:
            return True
        mechanics = self._mechanics
        is_more = place in mechanics.barriers or place in mechanics.teleports or place in mechanics.one_ways
        has_floor = any(self.ground.floor[place + offset] for offset in self.rules.offsets.values())
        return has_floor and not is_more and not (sets | clears) & self._turning

    def _ends_play(self, passage: Passage) -> bool:
        return not self._inventory.item_bits and not self._goals.isdisjoint(passage.stops)

    def _open_in(self, place: int, held: int) -> int:
        """Return the settings in which a gate is open."""
        on, off, settings = self._shutters[place]
        for bits, with_bits in on:
            if not held & bits:
                settings &= with_bits
        return 0 if held & off else settings

    def _sole_doors(self) -> int:
        """Return the doors that alone ask for their key. Each is as good as a gate."""
        mechanics, askers = self._mechanics, defaultdict(list)
        for door in mechanics.doors:
            askers[door.thing].append(door.places)
        for place, needs in mechanics.gates.items():
            for thing, _ in needs:
                askers[thing].append([place])
        sole = (places for places, *others in askers.values() if not others)
        plain = (places for places in sole if mechanics.gates.keys().isdisjoint(places))
        return bitboard.of(self._inventory.doors[places[0]] for places in plain)

    def _moves(self) -> Iterator[tuple[int, Move, Sequence[int]]]:
        offsets = self.rules.offsets
        for origin, move in self.ground.crossings():
            yield origin, move, (origin + offsets[move],)
        open_map = replace(self._map, items=(), mechanics=self._mechanics.unlocked())
        unlocked = replace(self.rules, map=open_map, is_endless=True)
        for place in sorted(self._marked):
            for move, offset in offsets.items():
                origins = [place, place - offset] if self.ground.floor[place - offset] else [place]
                for origin in origins:
                    if step := unlocked.step(TileState(origin), move):
                        yield origin, move, step.path
