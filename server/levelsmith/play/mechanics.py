"""What a level has beyond walls: keys, locks, teleports, one-way tiles, ice and boxes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.tilemap.board import Board
from levelsmith.tilemap.tile import Needs, Tile, Trait


class Door(NamedTuple):
    """A lock that uses up one of a thing, and then stays open in all of its places."""

    thing: str
    places: Sequence[int]


@dataclass(frozen=True, eq=False)
class Mechanics:
    """Where each mechanic stands. Every number is a place on the board."""

    gifts: Mapping[int, str] = field(default_factory=dict)
    gates: Mapping[int, Needs] = field(default_factory=dict)
    """A gate lets a player through who holds what it needs, and uses nothing up."""
    doors: Sequence[Door] = ()
    teleports: Mapping[int, int] = field(default_factory=dict)
    one_ways: Mapping[int, str] = field(default_factory=dict)
    """The letter of the one step that enters each."""
    ice: frozenset[int] = frozenset()
    boxes: Sequence[int] = ()
    unpaired: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The teleports with no other end, or several, which count as floor."""

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The names of the fields that bear on play here. A quick search lists those that it knows."""
        return frozenset(each.name for each in fields(self) if getattr(self, each.name)) - {"unpaired"}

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
        return self.ice.union(self.locks, self.teleports, self.one_ways)

    @cached_property
    def keys(self) -> Mapping[int, str]:
        """The gifts that some lock asks for."""
        asked = {thing for needs in self.locks.values() for thing, _ in needs}
        return {place: thing for place, thing in self.gifts.items() if thing in asked}

    def unlocked(self) -> "Mechanics":
        """Return the same mechanics with every lock open and every box gone."""
        return replace(self, gifts={}, gates={}, doors=(), boxes=())


NO_MECHANICS = Mechanics()


def mechanics_of(board: Board, tiles: Mapping[int, Tile], ends: Callable[[int], Sequence[int]]) -> Mechanics:
    """Gather what some places' tiles do. `ends` gives the places that a teleport could lead to."""
    does = {place: tile.mechanism for place, tile in tiles.items()}
    leads = {place: ends(place) for place, each in does.items() if each.teleport is not None}
    return Mechanics(
        gifts={place: each.gives for place, each in does.items() if each.gives},
        gates={place: each.needs for place, each in does.items() if each.needs},
        doors=list(_doors(board, tiles)),
        teleports={place: others[0] for place, others in leads.items() if len(others) == 1},
        one_ways={place: each.one_way.value[0] for place, each in does.items() if each.one_way},
        ice=frozenset(place for place, tile in tiles.items() if Trait.ICE in tile.traits),
        boxes=[place for place, tile in tiles.items() if Trait.BOX in tile.traits],
        unpaired={place: others for place, others in leads.items() if len(others) != 1},
    )


def _doors(board: Board, tiles: Mapping[int, Tile]) -> Iterator[Door]:
    seen: set[int] = set()
    for first, tile in tiles.items():
        if tile.mechanism.uses and first not in seen:
            places = [first]
            seen.add(first)
            offsets = (-1, 1, -board.stride, board.stride) if tile.mechanism.joined else ()
            for here in places:
                for offset in offsets:
                    there = here + offset
                    if there not in seen and there in tiles and tiles[there].key == tile.key:
                        seen.add(there)
                        places.append(there)
            yield Door(tile.mechanism.uses, places)
