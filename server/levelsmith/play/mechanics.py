"""What a level has beyond walls, such as keys, locks, teleports, boxes and springs."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.tilemap.board import Board
from levelsmith.tilemap.tile import Mechanism, Needs, Tile, Trait


class Door(NamedTuple):
    """A lock that uses up one of a thing, and then stays open in all of its places."""

    thing: str
    places: Sequence[int]


Signal = str | int
"""A signal by its name. An object that a switch `opens` follows one of its own, which is its first place."""


class Switch(NamedTuple):
    toggles: Sequence[Signal] = ()
    sets: Sequence[Signal] = ()
    clears: Sequence[Signal] = ()


class Shutter(NamedTuple):
    """A gate that is open while all of some signals are on, and none of some others."""

    open_when: Sequence[Signal] = ()
    shut_when: Sequence[Signal] = ()

    @property
    def signals(self) -> Sequence[Signal]:
        return (*self.open_when, *self.shut_when)


SIGNAL_KINDS = frozenset({"switches", "plates", "shutters"})


@dataclass(frozen=True, eq=False)
class Mechanics:
    """Where each mechanic stands. Every number is a place on the board."""

    gifts: Mapping[int, Needs] = field(default_factory=dict)
    gates: Mapping[int, Needs] = field(default_factory=dict)
    """A gate lets a player through who holds what it needs, and uses nothing up."""
    doors: Sequence[Door] = ()
    teleports: Mapping[int, int] = field(default_factory=dict)
    one_ways: Mapping[int, str] = field(default_factory=dict)
    """The letter of the one step that enters each."""
    ice: frozenset[int] = frozenset()
    boxes: Sequence[int] = ()
    springs: Mapping[int, float] = field(default_factory=dict)
    """The speed at which each throws the player up."""
    crumbling: frozenset[int] = frozenset()
    tracks: frozenset[int] = frozenset()
    """A board has these as platforms, and to cell jumps they are no more than that."""
    powers: frozenset[str] = frozenset()
    """The things that change how the player moves."""
    unpaired: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The teleports with no other end, or several, which count as floor."""
    doorways: Mapping[int, int] = field(default_factory=dict)
    """The first place of each wide teleport, by all its places. A step within one sets nothing off."""
    switches: Mapping[int, Switch] = field(default_factory=dict)
    plates: Mapping[int, Sequence[Signal]] = field(default_factory=dict)
    shutters: Mapping[int, Shutter] = field(default_factory=dict)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The names of the fields that bear on play here. A quick search lists those that it knows."""
        present = frozenset(each.name for each in fields(self) if getattr(self, each.name))
        return present - {"unpaired", "tracks"}

    def __bool__(self) -> bool:
        return bool(self.kinds)

    @cached_property
    def locks(self) -> Mapping[int, Needs]:
        """The gates and the doors, each with what a player must hold to enter it."""
        locks = dict(self.gates)
        for thing, places in self.doors:
            for place in places:
                locks[place] = tuple(dict([(thing, 1), *locks.get(place, ())]).items())
        return locks

    @cached_property
    def obstacles(self) -> frozenset[int]:
        """The places that no plain step enters."""
        return self.ice.union(self.barriers, self.teleports, self.one_ways, self.switches, self.plates)

    @cached_property
    def barriers(self) -> Mapping[int, Hashable]:
        """The places that are solid at times, each with what is equal for those that open alike."""
        return {
            place: (self.locks.get(place), self.shutters.get(place))
            for place in (*self.locks, *self.shutters)
        }

    def switches_of(self, signal: Signal) -> list[int]:
        """Return the places of the switches and plates that change a signal."""
        switches = [
            place for place, switch in self.switches.items() if any(signal in each for each in switch)
        ]
        return switches + [place for place, signals in self.plates.items() if signal in signals]

    @cached_property
    def keys(self) -> Mapping[int, Needs]:
        """The gifts that some lock asks for, or that are powers."""
        asked = {thing for needs in self.locks.values() for thing, _ in needs} | self.powers
        return {place: gift for place, gift in self.gifts.items() if not asked.isdisjoint(dict(gift))}

    @property
    def doors_shut_gates(self) -> bool:
        """Whether a door uses up what a gate needs, so that to open it may cut off the way back."""
        needed = {thing for needs in self.gates.values() for thing, _ in needs}
        return any(door.thing in needed for door in self.doors)

    def unlocked(self) -> "Mechanics":
        """Return the same mechanics with every lock open and every box gone."""
        powers = {place: gift for place, gift in self.gifts.items() if not self.powers.isdisjoint(dict(gift))}
        return replace(self, gifts=powers, gates={}, doors=(), boxes=(), switches={}, plates={}, shutters={})


NO_MECHANICS = Mechanics()


def mechanics_of(
    board: Board,
    tiles: Mapping[int, Tile],
    ends: Mapping[int, Sequence[int]],
    opened: Mapping[int, Sequence[Sequence[int]]],
) -> Mechanics:
    """Gather what some places' tiles do.

    `ends` has the places that each teleport could lead to, and `opened` those of what each switch opens.
    """
    does = {place: tile.mechanism for place, tile in tiles.items()}
    teleports = {place: others[0] for place, others in ends.items() if len(others) == 1}
    shutters = _shutters(does, opened)
    followed = {signal for shutter in shutters.values() for signal in shutter.signals}
    switches = {
        place: Switch(each.toggles, (*each.sets, *(thing[0] for thing in opened.get(place, ()))), each.clears)
        for place, each in does.items()
        if each.is_switch
    }
    return Mechanics(
        gifts={place: each.gives for place, each in does.items() if each.gives},
        gates={place: each.needs for place, each in does.items() if each.needs},
        doors=list(_doors(board, tiles)),
        teleports=teleports,
        one_ways={place: each.one_way.value[0] for place, each in does.items() if each.one_way},
        ice=frozenset(place for place, tile in tiles.items() if Trait.ICE in tile.traits),
        boxes=[place for place, tile in tiles.items() if Trait.BOX in tile.traits],
        springs={place: each.spring for place, each in does.items() if each.spring},
        crumbling=frozenset(place for place, tile in tiles.items() if Trait.CRUMBLING in tile.traits),
        tracks=frozenset(place for place, tile in tiles.items() if Trait.TRACK in tile.traits),
        unpaired={place: others for place, others in ends.items() if len(others) != 1},
        doorways={place: wide[0] for wide in touching(board, teleports) if len(wide) > 1 for place in wide},
        switches={place: each for place, each in switches.items() if any(map(followed.intersection, each))},
        plates={place: each.holds for place, each in does.items() if not followed.isdisjoint(each.holds)},
        shutters=shutters,
    )


def _shutters(
    does: Mapping[int, Mechanism], opened: Mapping[int, Sequence[Sequence[int]]]
) -> dict[int, Shutter]:
    shutters = {
        place: Shutter(each.open_when, each.shut_when)
        for place, each in does.items()
        if each.open_when or each.shut_when
    }
    things = {thing[0]: thing for each in opened.values() for thing in each}
    for signal, places in things.items():
        for place in places:
            own = shutters.get(place, Shutter())
            shutters[place] = own._replace(open_when=(*own.open_when, signal))
    return shutters


def _doors(board: Board, tiles: Mapping[int, Tile]) -> Iterator[Door]:
    doors = {
        at: (tile.key, tile.mechanism.uses) if tile.mechanism.joined else at for at, tile in tiles.items()
    }
    for places in touching(board, doors):
        if thing := tiles[places[0]].mechanism.uses:
            yield Door(thing, places)


def touching(board: Board, kinds: Mapping[int, Hashable]) -> Iterator[list[int]]:
    """Yield the groups of places that touch and are of one kind."""
    left = dict(kinds)
    for first, kind in kinds.items():
        if first not in left:
            continue
        del left[first]
        places = [first]
        for here in places:
            for there in (here - 1, here + 1, here - board.stride, here + board.stride):
                if there in left and left[there] == kind:
                    del left[there]
                    places.append(there)
        yield places
